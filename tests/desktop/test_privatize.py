import pytest
from PySide6.QtWidgets import QApplication
from windows import message

from ownhand_desktop.privatize.ledger import Ledger

DRAFT = "My landlord never fixed the <b>heating</b>."


@pytest.fixture
def opened(open_window):
    window = open_window()
    window.page.editor.setPlainText(DRAFT)
    window.privatizing.action.trigger()
    return window, window.privatizing.dialog


def test_each_run_shows_its_budget_and_adds_to_the_drafts_sum(opened, wait):
    window, dialog = opened
    dialog.epsilon.setValue(2)
    for runs in (1, 2):
        dialog.run_button.click()
        wait(dialog.copy_button.isEnabled)
        assert dialog.budget.text() == "ε for each token: 2. Tokens charged: 13. Total ε: 26."
        assert f"adds up to {26 * runs}." in dialog.spent.text()
    dialog.copy_button.click()
    assert QApplication.clipboard().text() == dialog.output.toPlainText() != ""
    assert window.page.editor.text() == DRAFT and "landlord" not in dialog.output.toPlainText()

    dialog.loose.setChecked(True)
    assert "Function words" in dialog.unprotected.text()
    assert "Function words" not in dialog.released.text()

    window.page.editor.setPlainText(f"{DRAFT} " * 2000)
    dialog.run_button.click()
    wait(dialog.progress.isVisible)
    dialog.progress.cancel_button.click()
    assert dialog.run_button.isEnabled() and "adds up to 52." in dialog.spent.text()

    dialog.run_button.click()
    window.drafts.new_action.trigger()
    assert not dialog.progress.is_running and "adds up" not in dialog.spent.text()
    dialog.run_button.click()
    wait(lambda: "empty" in dialog.problem.text())
    assert dialog.output.toPlainText() == ""


def test_a_missing_model_is_named_and_never_pushed_at_start_up(no_models, opened):
    window, dialog = opened
    assert "500 MB" in dialog.problem.text() and not dialog.run_button.isEnabled()
    assert "download" in message(window) and "masked" not in [
        m.name for m in window.models.missing()
    ]
    dialog.loose.setChecked(True)
    dialog.mechanism.setCurrentIndex(1)
    assert "993 MB" in dialog.problem.text() and "rounded up" in dialog.unprotected.text()
    assert not dialog.terms().loose
    dialog.models_button.click()
    assert window.models.isVisible()


def test_the_sum_follows_a_draft_through_edits_and_its_text_into_another_draft():
    ledger = Ledger()
    ledger.charge("a", "first", 100, is_loose=False)
    ledger.charge("a", "edited", 20, is_loose=False)
    ledger.charge("b", "other", 3, is_loose=True)
    assert ledger.statement("a", "edited again").endswith("adds up to 120.")
    assert ledger.statement("purged", "edited").endswith("adds up to 120.")
    assert "loose form" in ledger.statement("b", "other")
    assert "adds up" not in ledger.statement("c", "new")
