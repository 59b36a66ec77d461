"""Files in the layouts that programs really write. All are invented and model-labelled."""

import json
import re
from contextlib import suppress
from pathlib import Path

import pytest

HERE = Path(__file__).parent
CASES = [json.loads(line) for line in (HERE / "cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [(None, None), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")],
)
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["path"])
def test_the_writers_words_get_in_and_no_others(read, case, encoding, line_end):
    def saved(file):
        data = file.read_bytes()
        if encoding and file.suffix not in (".docx", ".pdf"):
            text = re.sub(r"\r?\n", line_end, data.decode())
            with suppress(UnicodeEncodeError):
                return text.encode(encoding)
        return data

    path = HERE / "cases" / case["path"]
    files = {str(it.relative_to(path)): saved(it) for it in path.rglob("*") if it.is_file()}
    text = "\n\n".join(read(files or saved(path), path.name, speakers=case["flags"][1:]).texts)
    assert [pattern for pattern in case["must_keep"] if not re.search(pattern, text)] == []
    assert [pattern for pattern in case["must_not"] if re.search(pattern, text)] == []
