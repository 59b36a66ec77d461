"""The verdict: a few words, a meter, and what to do next. The numbers are a click away."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QMenu, QPushButton, QVBoxLayout, QWidget

from ownhand_desktop.dialogs import EntryDialog, box
from ownhand_desktop.review.describing import advice
from ownhand_desktop.session import Session
from ownhand_desktop.settings.theme import colour
from ownhand_desktop.widgets import button, label, row, set_look, text_view

# By the verdict's meter.
_LEVELS = (
    ("Risk not known", "muted"),
    ("Lower risk", "good"),
    ("Raised risk", "warning"),
    ("High risk", "danger"),
)
# By the view. Both show the original, and a verdict beside it would seem to be on that.
_NOT_JUDGED = {"original": "This is your original", "changes": "This shows your original too"}
_SEE_RESULT = "Nothing is hidden in it, so do not post it. Turn to Result for the verdict."
_GAP = 4
_EARLIER = (
    "Paste an earlier anonymous post, to see whether this draft links to it. It is not saved."
)
_NO_SUSPECTS = "Import each colleague's writing as a profile first"


class Meter(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.level, self._tone = 0, "muted"
        self.setFixedSize(96, 8)
        self.setAccessibleName("Risk")

    def show_level(self, level: int, tone: str) -> None:
        self.level, self._tone = level, tone
        self.setAccessibleDescription(_LEVELS[level][0])
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        parts = len(_LEVELS) - 1
        width = (self.width() - _GAP * (parts - 1)) / parts
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for part in range(parts):
                painter.setBrush(colour(self._tone if part < self.level else "line"))
                painter.drawRoundedRect(
                    QRectF(part * (width + _GAP), 0, width, self.height()), 3, 3
                )


class Verdict(QWidget):
    def __init__(self, session: Session, *, has_advice: bool = True) -> None:
        super().__init__()
        self._session, self._has_advice = session, has_advice
        self.headline, self.advice = label(size=1.25), label()
        self.meter, self.level = Meter(), label(is_heading=True)
        self.level.setWordWrap(False)
        self.numbers_button = button("Why?", lambda: Numbers(session), "quiet")
        scale = row(self.meter, self.level, self.numbers_button)
        scale.insertStretch(2)
        scale.setSpacing(8)
        scale.setContentsMargins(0, 0, 0, 0)
        self._scale = QWidget()
        self._scale.setLayout(scale)
        self.caution, self._see_result = label(size=1.25, look="warning"), label(_SEE_RESULT)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        for part in (self.headline, self._scale, self.advice, self.caution, self._see_result):
            layout.addWidget(part)
        self._show_view()
        session.checker.changed.connect(self._show)
        session.runner.changed.connect(self._show)
        session.reviewing.turned.connect(self._show_view)

    def _show(self) -> None:
        checker = self._session.checker
        verdict, is_running = checker.verdict, self._session.runner.is_running
        # Details that are left are bad news already. Good news waits for the whole check.
        is_known = verdict is not None and (checker.is_fresh or verdict.step == "details")
        self.numbers_button.setEnabled(checker.is_fresh)
        if verdict and is_known:
            words, tone = _LEVELS[verdict.meter]
            self.headline.setText(verdict.headline)
            self.advice.setText(advice(verdict))
        else:
            words, tone = "Checking…", "muted"
            if verdict is None or is_running:
                self.headline.setText("Not ready to post yet")
                self.advice.setText("Details are hidden first, then the wording is changed.")
        self.headline.setEnabled(is_known or verdict is None or is_running)
        self.meter.show_level(verdict.meter if verdict else 0, tone)
        self.level.setText(words)
        set_look(self.level, tone)

    def _show_view(self) -> None:
        caution = _NOT_JUDGED.get(self._session.reviewing.view, "")
        self.caution.setText(caution)
        for part in (self.headline, self._scale):
            part.setVisible(not caution)
        self.advice.setVisible(not caution and self._has_advice)
        for part in (self.caution, self._see_result):
            part.setVisible(bool(caution))


class Numbers(QDialog):
    """What the verdict rests on, and whom the writer is compared with."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.window)
        self.setWindowTitle("What the verdict rests on")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(560, 460)
        self._checker = session.checker
        self.report, self.suspects = text_view("Report"), QMenu(self)
        for name in (name for name in session.profiles.names if name != session.profile):
            entry = self.suspects.addAction(name.replace("&", "&&"))
            entry.setCheckable(True)
            entry.setChecked(name in self._checker.suspects)
            entry.toggled.connect(lambda _, name=name: self._toggle(name))
        if self.suspects.isEmpty():
            self.suspects.addAction(_NO_SUSPECTS).setEnabled(False)
        suspects_button = QPushButton("Compare with colleagues", autoDefault=False)
        suspects_button.setMenu(self.suspects)
        set_look(suspects_button, "menu")
        self.earlier_button = button("An earlier post…", self._ask_for_earlier)
        buttons = row(suspects_button, self.earlier_button, button("Close", self.reject))
        buttons.insertStretch(2)
        layout = QVBoxLayout(self)
        layout.addWidget(self.report)
        layout.addLayout(buttons)
        session.checker.changed.connect(self._show)
        session.draft_opened.connect(self.reject)
        self._show()
        self.open()

    def _show(self) -> None:
        if (verdict := self._checker.verdict) is None or not self._checker.is_fresh:
            self.report.setPlainText("Checking…")
            return
        parts = [
            f"{verdict.headline}.",
            verdict.details,
            "\n".join([verdict.style, *(f"• {p.reason}" for p in verdict.link.pointers)]),
            "\n".join([verdict.subject, *(f"• {p.reason}" for p in verdict.link.subject_words)]),
            verdict.numbers,
        ]
        self.report.setPlainText("\n\n".join(filter(None, parts)))

    def _toggle(self, name: str) -> None:
        self._checker.suspects ^= {name}
        self._checker.weigh_again()

    def _ask_for_earlier(self) -> None:
        def take(dialog: EntryDialog) -> None:
            (self._checker.earlier,) = dialog.values()
            dialog.accept()
            self._checker.weigh_again()

        field = box("Earlier post", self._checker.earlier)
        EntryDialog(self, "Earlier post", _EARLIER, [field], take)
