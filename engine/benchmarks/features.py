"""CPU seconds for each feature on a short and a long text, in the library and as a command.

The library has its models loaded, and a command starts cold. `speed` times Anonymize with T5.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from itertools import islice

from benchmarks.speed import invented, posts
from ownhand import Engine

_SHORT = 150


def report(longest: int) -> None:
    os.environ["OWNHAND_REWRITER"] = "none"
    engine, samples = Engine(), invented()[:16]
    me = engine.style(samples)
    features: dict[str, Callable[[str], object]] = {
        "profile add other -": lambda text: engine.style(text.split("\n\n") + samples),
        "anonymize --profile me --effort quick": lambda t: engine.anonymize_post(t, me, "quick"),
        "check --profile me": lambda text: engine.check_post(text, me),
        "rewrite --profile me --effort quick": lambda text: engine.rewrite(text, me, "quick"),
        "rephrase --profile me --effort quick": lambda text: engine.rephrase(text, me, "quick"),
        "suggest --profile me": lambda text: engine.suggest(text, me),
        "continue --profile me": lambda text: engine.continue_text(text, me),
        "analyze": engine.analyze,
    }
    print(f"{'':40}{_SHORT:>8,}{longest:>8,} command")
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(OWNHAND_HOME=home, OWNHAND_PASSPHRASE="only for timing")
        _command("profile add me -", "\n\n".join(samples))
        # Each has texts of its own, since the models remember their answers.
        texts = iter(posts(*[_SHORT, _SHORT, longest] * len(features)))
        for command, call in features.items():
            first, short, long = islice(texts, 3)
            call(first)
            jobs = partial(call, short), partial(call, long), partial(_command, command, short)
            print(f"{command:40}" + "".join(f"{_seconds(job):8.2f}" for job in jobs), flush=True)


def _command(arguments: str, text: str) -> None:
    command = [sys.executable, "-m", "ownhand", *arguments.split()]
    subprocess.run(command, input=text.encode(), capture_output=True, check=True)


def _seconds(job: Callable[[], object]) -> float:
    start = sum(os.times()[:4])
    job()
    return sum(os.times()[:4]) - start
