"""The user's own server in each job: stubs for what it reads and says, and llama.cpp itself."""

import shutil
import sys
from pathlib import Path

import pytest
from servers import CHAT, llama_server, stub, write_gguf
from writers import FORMAL

import ownhand
from ownhand.privacy.decisions import Excerpt, Typed
from ownhand.privacy.result import mention_of
from ownhand.revise.rewriter import Rewriter

COLD = "We bought 3 heaters because the flat is cold."
SOUND = "We purchased 3 heaters because the flat is cold."
LLAMA_SERVER = shutil.which("llama-server", path=Path(sys.prefix, "llama.cpp", "bin"))
LLAMA_SERVER = LLAMA_SERVER or shutil.which("llama-server")


@pytest.fixture
def told(engine, monkeypatch):
    monkeypatch.setattr(engine, "notify", (notices := []).append)
    return notices


@pytest.fixture
def built_in(rewriter, monkeypatch):
    """What the built-in rewriter says, so that all else is the server's. The guard is real."""
    said = []

    def write(_, requests, checkpoint):
        return ((number, said) for number in range(len(requests)))

    monkeypatch.setattr(Rewriter, "write", write)
    return said


@pytest.fixture
def own(engine, told, built_in, monkeypatch):
    with stub(SOUND) as server:
        monkeypatch.setattr(engine, "server", ownhand.Server(server.url))
        yield server


def test_its_wordings_pass_the_guard_and_the_result_names_it(engine, formal, own, told):
    own.reply = (
        "Here are three:\n1. We purchased 4 heaters because the flat is cold.\n"
        "2. The flat is cold because we bought 3 heaters.\n"
        f"We bought 3 heaters, as the flat is\u200b cold.\n3. {SOUND}"
    )
    (revision,) = engine.rephrase(COLD, formal, seed=0)
    assert revision.text == SOUND and not revision.edits[0].alternatives and not told
    assert "big:latest" in revision.edits[0].reason and "big:latest" in revision.notes[-1]
    engine.rewrite(COLD, formal, seed=0)
    assert [chat["messages"][1]["content"] for chat in own.chats] == [COLD, COLD]
    assert not any(sample[:30] in own.read for sample in FORMAL)


def test_it_is_not_asked_at_quick_or_where_the_details_are_still_there(engine, formal, own):
    engine.rewrite(COLD, formal, "quick")
    engine.anonymize(COLD, formal, details=False)
    engine.more_wordings(COLD, ownhand.Span(0, len(COLD)))
    assert not own.paths


def test_in_anonymize_it_reads_no_detail(engine, own):
    text = (
        "My manager Dana Whitlock told us to stay quiet about it. "
        "You can write to jo@example.org if you saw the same thing. "
        "Nobody has heard from Okafor since the meeting. "
        "We all know that the blue folder has gone missing. "
        "They keep the spare key under the old printer. "
        "I was the only one who saw it happen. "
        "I do not think that anyone will listen to us."
    )
    start = text.index("blue folder")
    chosen = engine.stand_in(text, ownhand.Span(start, start + 11))
    start = text.index("old printer")
    decisions = ownhand.Decisions(
        chosen=(mention_of(chosen, Excerpt(text)),),
        typed=(Typed(ownhand.Span(start, start + 11), "old cupboard"),),
    )
    post = engine.anonymize_post(text, locked=["Okafor"], decisions=decisions)
    assert "stay quiet" in own.read and "will listen" in own.read
    for detail in ("Dana", "Whitlock", "jo@", "Okafor", "blue folder", "printer"):
        assert detail not in own.read
    assert not any(finding.span.of(text) in own.read for finding in post.findings)
    assert any("big:latest" in note for note in post.notes)


def test_if_it_fails_the_built_in_models_go_on_and_say_so(engine, own, told, built_in):
    own.odd[CHAT] = 500, {}, ""
    built_in.append(SOUND)
    revision = engine.rephrase(f"{COLD}\n\n{COLD}", seed=0)[0]
    assert SOUND in revision.text and not any("server" in note for note in revision.notes)
    assert len(own.chats) == len(told) == 1 and "built-in model went on" in told[0]
    assert engine.continue_text("The flat is cold, so", seed=0).strip() and len(told) == 2


@pytest.mark.parametrize(
    ("draft", "reply", "added"),
    [
        ("We went to the sh", "went to the shop. It was shut.", "op."),
        ("We went to the ", "We went to the shop.", "shop."),
        ("We went to the", "shop\u200b at\nonce.", " shop at once."),
        ("We met at a", "appointed hour.", " appointed hour."),
        ("It was late.\n\n", "It was late. We left.", "We left."),
    ],
)
def test_it_writes_for_continue(engine, own, told, draft, reply, added):
    own.reply = reply
    assert engine.continue_text(draft) == added and not told


def test_continue_keeps_to_the_words_that_are_never_suggested(engine, own, told):
    own.reply = "to the casino."
    assert "casino" not in engine.continue_text("We went", seed=0, never=["casino"])
    assert "nothing that may be suggested" in told[0]


@pytest.mark.skipif(not LLAMA_SERVER, reason="needs llama.cpp: the set-up gets it with micromamba")
def test_a_real_llama_cpp_server(engine, told, built_in, model_folders, tmp_path, monkeypatch):
    write_gguf(model_folders["suggest"], file := tmp_path / "smol.gguf")
    try:
        with llama_server(LLAMA_SERVER, file) as server:
            monkeypatch.setattr(engine, "server", server)
            assert server.models() == {"smol.gguf": True}
            assert engine.continue_text("The flat is cold, so we", seed=0).strip()
            assert any("smol.gguf" in note for note in engine.anonymize(COLD, seed=0).notes)
            assert not told
    finally:
        file.unlink()
    engine.anonymize(COLD, seed=0)
    assert "Nothing answers" in told[0]
