from writers import CASUAL, CASUAL_POST, FORMAL_POST

from ownhand_desktop.insight.chart import DRAFT, Chart, Mark


def highlighted(window):
    """With a background, unlike the marks of spelling."""
    tinted = (
        mark for mark in window.editor.extraSelections() if mark.format.background().style().value
    )
    return [mark.cursor.selectedText() for mark in tinted]


def marks(window):
    return {mark.name: mark for mark in window.insight.panel.chart.marks}


def test_the_panel_follows_the_draft_and_a_click_highlights(window, wait):
    panel = window.insight.panel
    window.insight.action.trigger()
    assert "Write or paste" in panel.status.text()
    window.editor.setPlainText(f"😀 {CASUAL_POST}")
    wait(lambda: len(marks(window)) == 2)
    assert marks(window)["Draft"].is_rough and "rough guide" in panel.status.text()
    habits = (panel.habits.item(row).text() for row in range(panel.habits.count()))
    example = next(habit for habit in habits if "\n" in habit).split("\n")[1]
    assert example.strip(" …").replace("[", "").replace("]", "") in "\n".join(CASUAL)

    panel.features.selectRow([use.feature.name for use in panel.features.rows].index("because"))
    assert highlighted(window) == ["bc", "bc"]
    window.editor.setPlainText(FORMAL_POST)
    wait(lambda: highlighted(window) == ["because"])
    window.insight.action.trigger()
    assert highlighted(window) == [] and window.editor.text() == FORMAL_POST

    window.insight.action.trigger()
    window.editor.setPlainText("Der Vermieter hat die Heizung immer noch nicht repariert.")
    wait(lambda: "English" in panel.status.text())
    assert list(marks(window)) == ["Profile"] and panel.features.count() == 0


def test_a_rewrite_shows_the_drift_of_the_ticked_changes(window, wait):
    insight = window.insight
    window.editor.setPlainText(FORMAL_POST)
    window.rewrite_action.trigger()
    wait(insight.drift_note.isVisible)
    assert "Register:" in insight.drift_note.text()
    window.review.edits.set_all(is_accepted=False)
    wait(lambda: not insight.drift_note.isVisible())

    window.review.edits.set_all(is_accepted=True)
    wait(insight.drift_note.isVisible)
    insight.action.trigger()
    assert not insight.drift_note.isVisible()
    wait(lambda: "Rewritten" in marks(window))
    assert marks(window)["Rewritten"].scores[0] > marks(window)["Draft"].scores[0]
    window.review.apply_button.click()
    wait(lambda: "Original" in marks(window))
    assert marks(window)["Original"].scores[0] < marks(window)["Draft"].scores[0]
    assert insight.panel.drift.isVisible()

    window.drafts.switched.emit()
    assert not insight.panel.drift.isVisible() and "Original" not in marks(window)


def test_a_mark_far_past_the_landmarks_is_drawn_on_the_chart(qtbot):
    chart = Chart()
    qtbot.addWidget(chart)
    chart.setFixedWidth(320)
    chart.show_marks([Mark("Draft", DRAFT, [90, 0, 0, 0], is_rough=False)])
    image, x = chart.grab().toImage(), round(chart.place(0, 90))
    assert 280 < x < 320
    assert DRAFT.colour in [image.pixelColor(x, y).name() for y in range(image.height() // 4)]
    assert "involved, near conversation" in chart.accessibleDescription()
