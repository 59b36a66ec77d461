from contextlib import closing

import pytest
from mixtures import in_pairs
from windows import answer, message
from writers import CASUAL, CASUAL_POST, FORMAL, FORMAL_POST

from ownhand.library import Library
from ownhand_desktop.compare.dialog import FILES, PASTED
from ownhand_desktop.dialogs import EntryDialog
from ownhand_desktop.messages import Topic


@pytest.fixture
def stored(one_salt):
    samples = [*in_pairs(CASUAL), *in_pairs(FORMAL[:10])]
    with closing(Library()) as library:
        library.store.add_samples("me", [(text, "test") for text in samples])


def test_splitting_comparing_and_the_better_fit(window, wait, shown, tmp_path):
    dialog, messages = window.comparing.dialog, window.session.messages
    messages.withdraw(Topic.MODELS)
    wait(lambda: "two different kinds" in message(window))
    window.message_bar.answers[0].click()
    entry = shown(window, EntryDialog)
    answer(entry, "me")
    wait(entry.problem.isVisible)
    answer(entry, "work")
    wait(lambda: len(window.session.profiles.samples) == 12)

    window.page.editor.setPlainText(FORMAL_POST)
    wait(lambda: "more like “work” than “me”" in message(window))
    assert Topic.SPLIT not in messages.waiting
    window.message_bar.answers[0].click()
    wait(lambda: len(window.session.profiles.samples) == 10)
    assert window.session.profile == "work" and window.page.editor.text() == FORMAL_POST

    window.comparing.compare_action.trigger()
    dialog.compare_button.click()
    wait(dialog.verdict.text)
    assert "They differ" in dialog.verdict.text()
    signs = [row for side in dialog.sides for row in side.findings.items]
    assert "A capital “I”" in [row.title for row in signs]
    assert not any(mark in row.title for row in signs for mark in ("␣", "‹", "characters"))
    assert all(1 >= row.bars[0][0] >= 2 * row.bars[1][0] for row in signs)

    second = dialog.sides[1]
    second.choice.setCurrentText(PASTED)
    assert not dialog.verdict.text() and not dialog.sides[0].findings.items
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
    assert not second.pasted.toPlainText() and not second.findings.items


def test_a_declined_split_is_not_offered_again_but_can_be_asked_for(window, wait, shown):
    session = window.session
    session.messages.withdraw(Topic.MODELS)
    wait(lambda: "two different kinds" in message(window))
    window.message_bar.answers[1].click()
    wait(lambda: session.workers.store.is_idle)
    session.profiles.choose(None)
    session.profiles.choose("me")
    wait(lambda: window.comparing.advisor._advice)
    assert Topic.SPLIT not in session.messages.waiting
    window.comparing.split_action.trigger()
    shown(window, EntryDialog).reject()
    assert len(window.session.profiles.samples) == 22
