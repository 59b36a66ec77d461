from contextlib import closing

from PySide6.QtWidgets import QApplication
from windows import answer
from writers import CASUAL, CASUAL_POST, FORMAL, FORMAL_POST

from ownhand.library import Library
from ownhand_desktop.dialogs import EntryDialog

POST = f"{CASUAL_POST}. Mr Okafor knows. mail jo@example.com abo\u200but nightjar"


def verdict(window, wait):
    heading = window.risk.panel.heading
    wait(lambda: heading.isVisible() and "weighing" not in heading.text())
    return heading.text().split(": ")[1]


def reviewed(window, wait, action, text=POST):
    window.editor.setPlainText(text)
    action.trigger()
    wait(window.review.isVisible)
    return {finding.span.of(text): box for finding, box in window.review.findings.boxes.items()}


def test_one_review_holds_the_details_the_style_and_the_report(window, wait):
    boxes = reviewed(window, wait, window.anonymize_action)
    assert "does not prevent" in window.review.notes.text()
    assert "abo¤ut" in window.review.diff.toPlainText()
    window.review.copy_button.click()
    copied = QApplication.clipboard().text()
    assert "Okafor" in copied and not any(gone in copied for gone in ("jo@", "\u200b", "ppl"))
    assert not QApplication.clipboard().mimeData().hasHtml()

    next(box for text, box in boxes.items() if "Okafor" in text).setCurrentText("Generalize")
    assert verdict(window, wait).startswith("higher, 1st of 12 before;")
    assert "ppl" in [mark.cursor.selectedText() for mark in window.editor.extraSelections()]
    window.review.apply_button.click()
    assert window.editor.text().count("[Person A]") == 2


def test_the_report_follows_edits_by_hand_and_the_chosen_suspects(window, wait, shown):
    with closing(Library()) as library:
        library.store.add_samples("<b>R&D</b>", [(sample, "test") for sample in FORMAL])
    window.profiles.reload("me")
    wait(lambda: len(window.profiles.keeper.names) == 2)
    reviewed(window, wait, window.revising.check_action, CASUAL_POST)
    assert verdict(window, wait) == "higher, 1st of 12" and not window.review.edits.rows

    (suspect,) = window.risk.panel.suspects_menu.actions()
    suspect.trigger()
    window.editor.setPlainText(FORMAL_POST)
    assert verdict(window, wait).endswith("2nd of 2 after")
    window.editor.setPlainText("Too short.")
    assert verdict(window, wait).endswith("too short to judge after")

    window.editor.setPlainText(CASUAL_POST)
    window.risk.panel.earlier_button.click()
    answer(shown(window, EntryDialog), " ".join(CASUAL[:6]))
    verdict(window, wait)
    assert "the earlier post" in window.risk.panel.summary.toPlainText()
    window.drafts.new_action.trigger()
    assert not window.risk.panel.isVisible() and not window.risk.panel.summary.toPlainText()


def test_the_users_terms_are_saved_and_removed(window, wait, shown):
    window.risk.terms_action.trigger()
    answer(shown(window, EntryDialog), "Nightjar\n\n")
    wait(lambda: window.store_worker.is_idle)
    assert reviewed(window, wait, window.anonymize_action)["nightjar"].currentText() != "Keep"


def test_without_a_profile_the_details_are_still_checked(open_window, wait):
    window = open_window()
    assert (
        reviewed(window, wait, window.anonymize_action)["jo@example.com"].currentText() == "Remove"
    )
    assert verdict(window, wait) == "no report"
