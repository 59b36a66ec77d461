"""Shows the linkability report."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QListWidget, QMenu, QPushButton, QVBoxLayout

from ownhand.posting import Report
from ownhand_desktop.widgets import button, label, row, text_view

_TITLE = "Link by style"
_ADVICE = "Import each colleague's writing as a profile first"
_LINES, _STACKED_LINES = (9, 6), (7, 3)
_NARROW_LETTERS = 60


class RiskPanel(QFrame):
    suspects_changed = Signal()
    earlier_wanted = Signal()
    dismissed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.suspects: set[str] = set()
        self.heading, self.summary = label(is_heading=True), text_view("Report")
        self.legend, self.pointers = label(), QListWidget()
        self.pointers.setWordWrap(True)
        self.pointers.setAccessibleName("Words and habits that point to you")
        self.suspects_menu = QMenu(self)
        suspects_button = QPushButton("Suspects")
        suspects_button.setMenu(self.suspects_menu)
        self.earlier_button = button("Earlier post…", self.earlier_wanted.emit)
        views = self._views = row(self.summary)
        views.setStretch(0, 3)
        views.addLayout(pointing := QVBoxLayout(), 2)
        pointing.addWidget(self.legend)
        pointing.addWidget(self.pointers)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 6, 0, 0)
        layout.addWidget(self.heading)
        layout.addLayout(views)
        layout.addLayout(
            row(suspects_button, self.earlier_button, button("Close", self.dismissed.emit))
        )
        self.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Side by side in a narrow column, each view would hold two words to a line."""
        metrics, way = self.fontMetrics(), QBoxLayout.Direction
        is_narrow = self.width() < metrics.averageCharWidth() * _NARROW_LETTERS
        self._views.setDirection(way.TopToBottom if is_narrow else way.LeftToRight)
        heights = _STACKED_LINES if is_narrow else _LINES
        for view, lines in zip((self.summary, self.pointers), heights, strict=True):
            view.setFixedHeight(metrics.lineSpacing() * lines)

    def offer_suspects(self, names: Sequence[str]) -> None:
        self.suspects &= set(names)
        self.suspects_menu.clear()
        for name in names:
            entry = self.suspects_menu.addAction(name.replace("&", "&&"))
            entry.setCheckable(True)
            entry.setChecked(name in self.suspects)
            entry.toggled.connect(lambda _, name=name: self._toggle(name))
        if not names:
            self.suspects_menu.addAction(_ADVICE).setEnabled(False)

    def show_waiting(self) -> None:
        """A verdict on an older text must not pass for one on this."""
        self.heading.setText(f"{_TITLE}: weighing…")
        self.summary.setEnabled(False)
        self.pointers.setEnabled(False)

    def show_problem(self, message: str) -> None:
        self._show("no report", [message], [])
        self.legend.hide()

    def show_report(self, report: Report) -> None:
        reasons = [pointer.reason for pointer in report.after.pointers]
        self._show(report.brief, report.lines, reasons)
        self.legend.setText("Marked words point to you." + " These remain:" * bool(reasons))
        self.legend.setVisible(bool(reasons or report.before.pointers))

    def _show(self, verdict: str, lines: Sequence[str], reasons: Sequence[str]) -> None:
        self.heading.setText(f"{_TITLE}: {verdict}")
        self.summary.setPlainText("\n".join(lines))
        self.summary.setEnabled(True)
        self.pointers.clear()
        self.pointers.addItems(reasons)
        self.pointers.setEnabled(True)
        self.pointers.setVisible(bool(reasons))

    def _toggle(self, name: str) -> None:
        self.suspects ^= {name}
        self.suspects_changed.emit()
