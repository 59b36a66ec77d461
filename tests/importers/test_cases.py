"""Files in the layouts that programs really write. All are invented and model-labelled."""

import json
import re
from pathlib import Path

import pytest

HERE = Path(__file__).parent
CASES = [json.loads(line) for line in (HERE / "cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["path"])
def test_the_writers_words_get_in_and_no_others(read, case):
    path = HERE / "cases" / case["path"]
    files = {str(it.relative_to(path)): it.read_bytes() for it in path.rglob("*") if it.is_file()}
    text = "\n\n".join(read(files or path.read_bytes(), path.name).texts)
    assert [pattern for pattern in case["must_keep"] if not re.search(pattern, text)] == []
    assert [pattern for pattern in case["must_not"] if re.search(pattern, text)] == []
