from contextlib import closing

import pytest
from network import serving
from windows import answer, message, select, visible
from writers import CASUAL, CASUAL_POST, FORMAL, FORMAL_POST

from ownhand.library import Library
from ownhand_desktop.dialogs import EntryDialog

SHOWN_FIRST = """
import sys
from PySide6.QtWidgets import QApplication
from ownhand_desktop.app import Window
application = QApplication([])
window = Window()
window.show()
print(window.isVisible(), {"torch", "transformers", "spacy"} & {*sys.modules})
window.close()
"""


def test_the_window_shows_before_torch_is_imported(python):
    assert python(SHOWN_FIRST) == "True set()"


def test_a_rewrite_changes_only_the_selection_and_not_code_around_it(window, reviewed):
    draft, editor = f"{FORMAL_POST}\n\n```\n\nI do not run.\n\n```", window.page.editor
    editor.setPlainText(draft)
    start = draft.index("I do not know")
    select(editor, start, draft.index("run."))
    reviewed(window, window.commands.rewrite)
    assert editor.text().startswith(draft[:start]) and "I do not know" not in editor.text()
    assert editor.text().endswith("I do not run.\n\n```")


def test_anonymize_takes_the_whole_draft_whatever_is_selected(window, reviewed):
    window.page.editor.setPlainText(CASUAL_POST)
    select(window.page.editor, 0, 5)
    reviewed(window, window.commands.anonymize)
    assert "ppl" not in window.page.editor.text()


def test_cancel_frees_the_window_before_the_worker_has_stopped(window, wait):
    window.page.editor.setPlainText(CASUAL_POST)
    window.commands.anonymize.trigger()
    assert window.side.review.status.isVisible()
    window.side.review.status.cancel_button.click()
    assert not window.side.isVisible() and not window.session.runner.is_running
    wait(lambda: window.session.workers.are_idle)
    assert window.page.editor.text() == CASUAL_POST and not window.side.isVisible()


def test_one_message_shows_at_a_time_and_a_problem_comes_before_advice(window, wait):
    wait(lambda: "recovery key" in message(window) or "download" in message(window))
    advice = message(window)
    window.commands.anonymize.trigger()
    assert message(window) == "The draft is empty. Write or paste something first."
    window.message_bar.dismiss_button.click()
    assert message(window) == advice


@pytest.mark.parametrize(
    ("text", "cause"), [("", "empty"), ("Это не английский текст.", "English")]
)
def test_bad_text_gets_a_message_and_stays(window, wait, text, cause):
    window.page.editor.setPlainText(text)
    window.commands.anonymize.trigger()
    wait(lambda: cause in message(window))
    assert window.page.editor.text() == text


def test_without_a_keyring_the_first_sample_asks_for_a_passphrase(open_window, wait, monkeypatch):
    monkeypatch.delenv("OWNHAND_PASSPHRASE")
    window = open_window()
    window.samples.paste_button.click()
    (paste,) = visible(window, EntryDialog)
    answer(paste, CASUAL[0])
    wait(lambda: visible(paste, EntryDialog))
    visible(paste, EntryDialog)[0].reject()
    assert paste.isVisible() and paste.values() == [CASUAL[0]]

    answer(paste, CASUAL[0])
    wait(lambda: visible(paste, EntryDialog))
    (asking,) = visible(paste, EntryDialog)
    answer(asking, "one", "another")
    assert "differ" in asking.problem.text()
    answer(asking, "one", "one")
    wait(lambda: window.session.profiles.samples)
    with closing(Library("one")) as library:
        assert [sample.text for sample in library.store.samples("Me")] == [CASUAL[0]]


def test_a_locked_store_asks_until_the_passphrase_is_right(stored, open_window, wait, monkeypatch):
    monkeypatch.delenv("OWNHAND_PASSPHRASE")
    window = open_window()
    wait(lambda: visible(window, EntryDialog))
    (dialog,) = visible(window, EntryDialog)
    answer(dialog, "wrong")
    wait(lambda: "does not open" in dialog.problem.text())
    answer(dialog, "a test passphrase")
    wait(lambda: len(window.session.profiles.samples) == len(CASUAL))


def test_with_only_the_tagger_the_window_says_so_and_still_anonymizes(
    model_folders, only_the_tagger, window, wait, reviewed
):
    assert "download" in message(window)
    review = reviewed(window, window.commands.anonymize, CASUAL_POST)
    assert "parser is not installed" in window.side.review.ready.rest.text()
    assert "ppl" not in review.result.text

    row = window.models.rows["parser"]
    row.install(model_folders["parser"])
    wait(lambda: row.state.text() == "Installed.")
    reviewed(window, window.commands.anonymize)
    assert "parser" not in window.side.review.ready.rest.text()


def test_a_failed_download_is_reported_and_can_be_tried_again(no_models, window, wait, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    row = window.models.rows["suggest"]
    with serving({}) as server:
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        assert row.download_button.text() == "Download 271 MB"
        row.download_button.click()
        wait(lambda: "Could not download" in row.state.text())
    assert row.download_button.isEnabled()


def test_rephrase_opens_a_card_of_wordings_for_the_sentence_at_the_cursor(window, reviewed):
    editor, card = window.page.editor, window.page.card
    first, second = "It rained.", "I think we should start the project soon because it is hard."
    editor.setPlainText(f"{first} {second} {first}")
    select(editor, 20, 20)
    reviewed(window, window.commands.rephrase)
    offered = card.wordings.texts()[0]
    assert card.isVisible() and second in card.was.text() and offered != second
    assert editor.text() == f"{first} {offered} {first}" and offered.endswith(".")
    card.mine_button.click()
    assert editor.text() == f"{first} {second} {first}"
    window.page.mark_actions[0].trigger()
    card.wordings.picked.emit(card.wordings.items[0])
    assert editor.text() == f"{first} {offered} {first}"


def test_sentences_appear_as_they_are_ready_with_the_time_left(rewriter, window, reviewed):
    session, status, seen = window.session, window.side.review.status, []
    window.toolbar.effort.setCurrentText("Balanced")

    def note():
        if review := session.reviewing.review:
            seen.append((review.stage, status.doing.text()))

    session.reviewing.changed.connect(note)
    session.runner._soon.setInterval(0)
    text = "I do not think that the bus will come today.\n\nIt is very cold at the stop."
    assert reviewed(window, window.commands.rewrite, text).result.text != text
    assert any(
        stage == "partial" and doing.startswith("Rewording…") and doing.endswith(" left")
        for stage, doing in seen
    )
    window.page.editor.undo()
    assert window.page.editor.text() == text


def test_a_pseudonym_holds_for_one_draft(window, reviewed):
    window.commands.pseudonym.trigger()
    answer(*visible(window, EntryDialog), "Heron")
    reviewed(window, window.commands.anonymize, CASUAL[0])
    assert "one pseudonym" in window.side.review.ready.rest.text()
    window.drafts.private_action.trigger()
    assert window.session.options.settings(None).pseudonym is None


def test_a_blend_aims_at_the_other_profile_too(stored, open_window, wait, reviewed):
    with closing(Library()) as library:
        library.store.add_samples("prim", [(sample, "test") for sample in FORMAL])
    window = open_window()
    wait(window.commands.blend.isEnabled)
    window.commands.blend.trigger()
    answer(*visible(window, EntryDialog), "prim", 75)
    reviewed(window, window.commands.rewrite, "we left early. it was cold")
    assert window.page.editor.text().startswith("We ")
