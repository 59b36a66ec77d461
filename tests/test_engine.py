import gc
import json
import weakref

from writers import CASUAL, CASUAL_POST, FORMAL

import ownhand

# An audit hook sees every socket that Python code makes, whichever library makes it.
OFFLINE = """
import json, sys
attempts = []
def block(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        attempts.append(event)
        raise OSError("blocked")
sys.addaudithook(block)

import ownhand
from ownhand.library import Library
samples, others, post = json.loads(sys.argv[1])
Library().add_text("me", post)
engine = ownhand.Engine()
me = engine.style(samples)
assert engine.anonymize(post, me, "quick").edits and engine.suggest(post, me)
engine.rewrite(post, me, "quick"), engine.likeness([post], me), engine.check_post(post, me)
engine.analyze(post), engine.compare(samples, others)
assert not engine.models.missing_for_rewording()
engine.anonymize_post("The gate was left open again.", me), engine.privatize("Thank you.")
print(attempts)

import socket
try:
    socket.getaddrinfo("localhost", None)
except OSError:
    print(attempts)
"""


def test_nothing_opens_a_connection(python, model_folders, rewriter):
    during, control = python(OFFLINE, json.dumps([CASUAL, FORMAL, CASUAL_POST])).splitlines()
    assert during == "[]"
    assert control == "['socket.getaddrinfo']"


def test_importing_ownhand_brings_in_neither_torch_nor_qt(python):
    program = (
        "import sys, ownhand.cli, ownhand.library; print({'torch', 'PySide6'} & {*sys.modules})"
    )
    assert python(program) == "set()"


def test_every_public_name_exists():
    assert [getattr(ownhand, name).__name__ for name in ownhand.__all__] == ownhand.__all__


def test_with_no_download_quick_works_and_says_what_is_missing(no_models):
    engine = ownhand.Engine()
    me = engine.style(CASUAL)
    revision = engine.anonymize(CASUAL_POST, me, "quick", seed=0, details=False)
    assert "ppl" not in revision.text
    assert any("parser is not installed" in note for note in revision.notes)
    assert engine.likeness([CASUAL_POST], me) > 0.8 > engine.likeness(FORMAL, me)


def test_a_dropped_engine_frees_its_models_without_the_collector(model_folders):
    gc.disable()
    try:
        engine = ownhand.Engine()
        me = engine.style(CASUAL)
        engine.likeness([CASUAL_POST], me), engine.suggest(CASUAL_POST, me)
        engine.anonymize(CASUAL_POST, me)
        model = weakref.ref(engine.models.language)
        assert model() is not None
        del engine
        assert model() is None
    finally:
        gc.enable()
