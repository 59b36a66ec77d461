from writers import CASUAL, CASUAL_POST, FORMAL_POST

from ownhand.style.register.reference import LANDMARKS, landmarks_for, nearest_landmark
from ownhand_desktop.insight.chart import DRAFT, Chart, Mark
from ownhand_desktop.settings.theme import colour


def highlighted(window):
    """With a background, unlike the marks of spelling."""
    tinted = (
        mark
        for mark in window.page.editor.extraSelections()
        if mark.format.background().style().value
    )
    return [mark.cursor.selectedText() for mark in tinted]


def marks(window):
    return {mark.name: mark for mark in window.side.insight.panel.chart.marks}


def test_the_panel_follows_the_draft_and_a_click_highlights(window, wait):
    panel = window.side.insight.panel
    window.side.insight.action.trigger()
    assert "Write or paste" in panel.status.text()
    window.page.editor.setPlainText(f"😀 {CASUAL_POST}")
    wait(lambda: len(marks(window)) == 2)
    assert marks(window)["This draft"].is_rough and "rough guide" in panel.status.text()
    habits = [habit.row for habit in panel.habits.items]
    assert all("lower case 100% of the time" in row.title for row in habits[:2])
    assert "You write “bc” for “because” 100% of the time." in [row.title for row in habits]
    assert "nouns" not in [use.feature.label for use in panel.features.items]
    assert habits[0].note.strip("…").replace("[", "").replace("]", "") in "\n".join(CASUAL)

    panel.features.picked.emit(next(u for u in panel.features.items if u.feature.name == "because"))
    assert highlighted(window) == ["bc", "bc"]
    window.page.editor.setPlainText(FORMAL_POST)
    wait(lambda: highlighted(window) == ["because"])
    window.side.insight.action.trigger()
    assert highlighted(window) == [] and window.page.editor.text() == FORMAL_POST

    window.side.insight.action.trigger()
    window.page.editor.setPlainText("Der Vermieter hat die Heizung immer noch nicht repariert.")
    wait(lambda: "English" in panel.status.text())
    assert list(marks(window)) == ["You"] and not panel.features.items


def test_an_entry_is_left_out_of_rewrite_until_it_is_turned_on_again(window, wait, reviewed):
    panel, key = window.side.insight.panel, "habit:pronoun_case=lower"
    for button, pronoun in (("Use this in Rewrite", "I"), ("Leave this out of Rewrite", "i")):
        window.side.insight.action.trigger()
        wait(lambda: panel.habits.items)
        assert not panel.turn_button.isEnabled()
        panel.habits.choose([own.entry and own.entry.key for own in panel.habits.items].index(key))
        panel.turn_button.click()
        wait(lambda text=button: panel.turn_button.text() == text)
        reviewed(window, window.commands.rewrite, "The shop was shut, so I went home.")
        assert f" {pronoun} went" in window.page.editor.text()
        window.commands.discard.trigger()


def test_a_chatty_text_is_never_set_beside_academic_prose():
    diary = [35.0, -3.0, 5.4, -1.6]
    assert "academic" in landmarks_for(0, [diary])
    assert not any("academic" in landmarks_for(line, [diary]) for line in (1, 2, 3))
    assert nearest_landmark(3, LANDMARKS["academic"]) == "academic"


def test_a_review_shows_how_the_tone_has_moved(window, wait, reviewed):
    insight, review = window.side.insight, window.side.review
    reviewed(window, window.commands.rewrite, FORMAL_POST)
    wait(lambda: "personal" in review.notes.text())
    review.wording.mine_button.click()
    wait(lambda: "personal" not in review.notes.text())

    review.wording.new_button.click()
    insight.action.trigger()
    wait(lambda: "Original" in marks(window))
    assert marks(window)["Original"].scores[0] < marks(window)["This draft"].scores[0]
    assert insight.panel.drift.text().startswith("Beside the original")

    window.drafts.new_action.trigger()
    assert not insight.panel.drift.text() and "Original" not in marks(window)


def test_a_mark_far_past_the_landmarks_is_drawn_on_the_chart(qtbot):
    chart = Chart()
    qtbot.addWidget(chart)
    chart.setFixedWidth(320)
    chart.show_marks([Mark("Draft", DRAFT, [90, 0, 0, 0], is_rough=False)])
    image, x = chart.grab().toImage(), round(chart.place(0, 90))
    assert 280 < x < 320
    assert colour(DRAFT.colour).name() in [
        image.pixelColor(x, y).name() for y in range(image.height() // 4)
    ]
    assert "chatty, near conversation" in chart.accessibleDescription()
