import os
import sys
import time
from contextlib import closing
from threading import Event

import pytest
from PySide6.QtCore import Qt
from windows import answer, visible
from writers import FORMAL, FORMAL_POST

from ownhand.library import Library
from ownhand.models.catalogue import lookup
from ownhand.revising import Revising
from ownhand_desktop.dialogs import EntryDialog
from ownhand_desktop.editor import commands
from ownhand_desktop.messages import Topic
from ownhand_desktop.requests import Request


@pytest.fixture
def offered(qtbot, wait):
    """Types into an empty draft, and returns the ghost text once nothing more is coming."""

    def type_in(window, text):
        window.session.document.load("")
        qtbot.keyClicks(window.page.editor, text)
        wait(
            lambda: (
                window.page.suggester.voice and all(w.is_idle for w in window.session.workers.all)
            )
        )
        return window.page.editor.ghost

    return type_in


def test_a_key_cycles_through_the_alternatives(window, offered, qtbot, wait):
    editor, first = window.page.editor, offered(window, "i went to the lib")
    qtbot.keyClick(editor, Qt.Key.Key_Down, Qt.KeyboardModifier.AltModifier)
    wait(lambda: editor.ghost != first)
    assert first and editor.ghost and editor.text() == "i went to the lib"
    qtbot.keyClick(editor, Qt.Key.Key_Up, Qt.KeyboardModifier.AltModifier)
    assert editor.ghost == first


def test_nothing_shows_when_confidence_is_low(window, offered, engine, casual):
    assert offered(window, "thank you so ").startswith("much")
    assert engine.suggest("we need more ", casual)[0].confidence < 0.08
    assert offered(window, "we need more ") == ""


@pytest.mark.skipif(sys.platform != "linux", reason="only there has a thread its own niceness")
def test_long_jobs_give_way_to_suggestions(window, wait):
    class Niceness(Request):
        def job(self, backend, checkpoint):
            return os.nice(0)

    workers, found = window.session.workers, {}
    for worker in (workers.engine, workers.suggesting):
        worker.submit(Niceness(), lambda own, worker=worker: found.update({worker: own}))
    wait(lambda: len(found) == 2)
    assert found[workers.suggesting] == os.nice(0)
    assert found[workers.engine] == min(os.nice(0) + 10, 19)


def test_continue_is_ghost_text_until_it_is_taken(window, qtbot, wait):
    window.page.editor.insertPlainText("the bus was late and")
    window.page.suggesting.takes_small_model = True
    window.page.suggesting.sentence_action.trigger()
    wait(lambda: window.page.editor.hint)
    ghost = window.page.editor.ghost
    assert all(key in window.page.editor.hint for key in ("Tab", "Ctrl+Return", "Esc"))
    assert len(ghost.split()) > 1 and window.page.editor.text() == "the bus was late and"
    qtbot.keyClick(window.page.editor, Qt.Key.Key_Tab)
    assert window.page.editor.text() == f"the bus was late and{ghost}"


def test_continue_shows_its_words_as_they_come(window, wait, monkeypatch):
    editor, ghosts, show = window.page.editor, [], window.page.editor.show_ghost
    editor.insertPlainText("the bus was late and")
    monkeypatch.setattr(editor, "show_ghost", lambda *parts: (ghosts.append(parts), show(*parts)))
    window.page.suggesting.takes_small_model = True
    window.page.suggesting.paragraph_action.trigger()
    wait(lambda: editor.hint)
    early = [text for text, *hint in ghosts if text and not hint]
    assert len(early[0].split()) == 1 < len(early) and early[-1].startswith(early[0])


def test_a_long_job_waits_while_a_key_is_answered(window, wait):
    class Step(Request):
        def job(self, backend, checkpoint):
            begun.set()
            checkpoint(0.0)
            return backend.answering_key.locked()

    worker, begun, found = window.session.workers.engine, Event(), []
    wait(lambda: window.session.workers.are_idle)
    with worker.backend.answering_key:
        worker.submit(Step(), found.append)
        wait(begun.is_set)
    wait(lambda: found)
    assert found == [False]


def test_continue_asks_for_its_model_and_uses_the_small_one_only_if_told(window, wait, monkeypatch):
    monkeypatch.setattr(commands, "missing_for_continue", lambda: lookup("gpu-large"))
    editor, messages = window.page.editor, window.session.messages
    editor.insertPlainText("the bus was late and")
    window.page.suggesting.sentence_action.trigger()
    wait(lambda: window.session.workers.are_idle)
    assert [*messages.waiting[Topic.MODELS].answers] == ["Download 3.4 GB", "Use the small one"]
    assert not editor.hint and window.models.rows["gpu-large"].percent is None
    window.message_bar.answers[1].click()
    wait(lambda: editor.hint)
    window.page.suggesting.sentence_action.trigger()
    assert Topic.MODELS not in messages.waiting


def test_escape_stops_continue(window, qtbot, wait):
    window.page.editor.insertPlainText("the bus was late and")
    window.page.suggesting.takes_small_model = True
    window.page.suggesting.paragraph_action.trigger()
    qtbot.keyClick(window.page.editor, Qt.Key.Key_Escape)
    wait(lambda: window.session.workers.engine.is_idle)
    assert window.page.editor.ghost == ""


def test_the_model_answers_in_the_middle_of_a_long_rewrite(window, qtbot, wait, monkeypatch):
    rewrite, is_halfway = Revising.revise, Event()

    def endless(story, *arguments):
        *arguments, progress = arguments

        def linger(done):
            while done >= 0.5:
                is_halfway.set()
                progress(done)  # Until the window closes, which cancels it.
                time.sleep(0.01)

        return rewrite(story, *arguments, linger)

    monkeypatch.setattr(Revising, "revise", endless)
    window.page.editor.insertPlainText(f"{FORMAL_POST}\n\n")
    wait(lambda: window.page.suggester.voice)
    window.commands.rewrite.trigger()
    wait(is_halfway.is_set)
    with qtbot.waitSignal(window.page.suggester.answered, timeout=90_000):
        qtbot.keyClicks(window.page.editor, "thank you so ")
    wait(lambda: window.page.editor.ghost)
    assert window.page.editor.ghost.startswith("much") and window.session.runner.is_running


def test_the_lists_are_stored_and_obeyed(window, offered, shown, wait):
    window.page.suggesting.lists_action.trigger()
    answer(shown(window, EntryDialog), "Zwiesel glass", "much\n\n")
    wait(lambda: window.page.suggester.voice and window.page.suggester.voice.lists.never)
    assert "much" not in offered(window, "thank you so ")
    assert offered(window, "we got some Zwi").startswith("esel glass")
    with closing(Library()) as library:
        assert library.lists("me").never == ("much",)


def test_with_no_models_a_phrase_shows_as_the_key_goes_down(no_models, window, qtbot, wait):
    wait(lambda: window.page.suggester.voice)
    qtbot.keyClicks(window.page.editor, "that cafe is overp")
    assert window.page.editor.ghost.startswith("riced")


def test_a_private_draft_is_offered_nothing_from_the_samples(no_models, window, offered, wait):
    assert offered(window, "that cafe is overp")
    window.drafts.private_action.trigger()
    wait(lambda: window.session.is_private)
    assert offered(window, "that cafe is overp") == ""


def test_the_slider_of_a_blend_brings_in_the_other_profile(
    no_models, stored, open_window, offered, shown, wait
):
    with closing(Library()) as library:
        library.store.add_samples("prim", [(sample, "test") for sample in FORMAL])
    window = open_window()
    wait(window.commands.blend.isEnabled)
    assert offered(window, "the exhib") == ""
    window.commands.blend.trigger()
    answer(shown(window, EntryDialog), "prim", 60)
    wait(lambda: window.page.suggester.voice and not visible(window, EntryDialog))
    assert offered(window, "the exhib").startswith("ition")
