from contextlib import closing

import pytest
from mixtures import in_pairs
from windows import answer
from writers import CASUAL, CASUAL_POST, FORMAL, FORMAL_POST

from ownhand.library import Library
from ownhand_desktop.compare.dialog import FILES, PASTED
from ownhand_desktop.dialogs import EntryDialog


@pytest.fixture
def stored(one_salt):
    samples = [*in_pairs(CASUAL), *in_pairs(FORMAL[:10])]
    with closing(Library()) as library:
        library.store.add_samples("me", [(text, "test") for text in samples])


def test_splitting_comparing_and_the_better_fit(window, wait, shown, tmp_path):
    advisor, dialog = window.comparing.advisor, window.comparing.dialog
    wait(advisor.split_notice.isVisible)
    advisor.split_notice.offer_button.click()
    entry = shown(window, EntryDialog)
    answer(entry, "me")
    wait(entry.problem.isVisible)
    answer(entry, "work")
    wait(lambda: window.profiles.samples.count() == 12)

    window.editor.setPlainText(FORMAL_POST)
    wait(advisor.fit_notice.isVisible)
    assert "more like “work” than “me”" in advisor.fit_notice.message.text()
    assert not advisor.split_notice.isVisible()
    advisor.fit_notice.offer_button.click()
    wait(lambda: window.profiles.samples.count() == 10)
    assert window.profiles.profile == "work" and window.editor.text() == FORMAL_POST

    window.comparing.compare_action.trigger()
    dialog.compare_button.click()
    wait(dialog.verdict.text)
    assert "They differ" in dialog.verdict.text()
    assert "‹start› I" in dialog.sides[0].findings.toPlainText()

    second = dialog.sides[1]
    second.choice.setCurrentText(PASTED)
    assert dialog.verdict.text() == dialog.sides[0].findings.toPlainText() == ""
    second.pasted.setPlainText(CASUAL_POST)
    dialog.compare_button.click()
    wait(lambda: "The pasted text is too short" in dialog.verdict.text())

    paths = [tmp_path / f"{number}.txt" for number in range(13)]
    for path, text in zip(paths, CASUAL, strict=False):
        path.write_text(text)
    second.choice.setCurrentText(FILES)
    second.choose_files(paths)
    dialog.compare_button.click()
    wait(dialog.verdict.text)
    assert "They differ" in dialog.verdict.text() and "12.txt" in dialog.notes.text()
    dialog.reject()
    assert second.pasted.toPlainText() == second.findings.toPlainText() == ""


def test_a_declined_split_is_not_offered_again_but_can_be_asked_for(window, wait, shown):
    advisor = window.comparing.advisor
    wait(advisor.split_notice.isVisible)
    advisor.decline_button.click()
    wait(lambda: window.store_worker.is_idle)
    window.comparing.profile = None
    window.comparing.profile = "me"
    wait(lambda: advisor._advice)
    assert not advisor.split_notice.isVisible()
    window.comparing.split_action.trigger()
    shown(window, EntryDialog).reject()
    assert window.profiles.samples.count() == 22
