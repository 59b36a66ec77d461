"""Keeps the Insight panel up with the draft, the profile and the latest rewrite."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QColor, QKeySequence
from PySide6.QtWidgets import QDockWidget, QMainWindow, QScrollArea

from ownhand.errors import OwnhandError
from ownhand_desktop.editor.editor import Editor
from ownhand_desktop.insight import chart
from ownhand_desktop.insight.chart import Mark
from ownhand_desktop.insight.panel import InsightPanel
from ownhand_desktop.insight.requests import Analyze, MeasureDrift, Studied, StudyWriter
from ownhand_desktop.widgets import label
from ownhand_desktop.worker import Worker

if TYPE_CHECKING:
    from ownhand.style.register.analysis import Analysis
    from ownhand.style.register.drift import Drift

_PAUSE_MILLISECONDS = 500
_WIDTH = 340
_HIGHLIGHT = QColor(47, 125, 225, 70)
# Qt moves every highlight at every keystroke.
_MOST_HIGHLIGHTS = 2000
_NO_DRAFT = "Write or paste something to see its register."
_NO_PROFILE = "Add some of your writing to a profile to see your habits."
_HINT = "Click a row to see it in the draft."


@dataclass(frozen=True)
class _Rewrite:
    before: str = field(repr=False)
    after: str = field(repr=False)
    drift: "Drift"


class InsightController(QObject):
    """While its panel is closed it does no work, except for `drift_note`."""

    def __init__(self, window: QMainWindow, editor: Editor, worker: Worker) -> None:
        super().__init__(window)
        self._editor, self._worker = editor, worker
        self._profile: str | None = None
        self._studied: Studied | None = None
        self._analysis: Analysis | None = None
        self._analyzed = self._picked = ""
        self._rewrite: _Rewrite | None = None
        self.panel = InsightPanel()
        self.drift_note = label()
        """For the review panel."""
        self.drift_note.setVisible(False)
        self.dock = _dock(window, self.panel)
        self.action = self.dock.toggleViewAction()
        self.action.setShortcut(QKeySequence("Ctrl+I"))
        self.action.setToolTip("The register of the draft, and your habits (Ctrl+I)")
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._analyze)
        self.action.toggled.connect(self._toggle)
        self.panel.picked.connect(self._pick)
        editor.textChanged.connect(self._follow_draft)

    @property
    def profile(self) -> str | None:
        """Set it again whenever its samples change."""
        return self._profile

    @profile.setter
    def profile(self, name: str | None) -> None:
        if name != self._profile:
            self._show_writer(None, "Reading the profile…")
        self._profile = name
        self._study()

    def show_rewrite(self, before: str, after: str) -> None:
        """`before` is the draft, or a part of it."""

        def show(drift: "Drift | None") -> None:
            self._show_rewrite(_Rewrite(before, after, drift) if drift else None)

        self._worker.cancel_lane(MeasureDrift.lane)
        self._show_rewrite(None)
        if before != after:
            self._worker.submit(MeasureDrift(before, after), show)

    def reset(self) -> None:
        """Forget the last draft. Called when another is opened."""
        self.show_rewrite("", "")
        self._show_analysis("", None, "")
        self._analyze()

    def _toggle(self, is_open: bool) -> None:
        if not is_open:
            self.panel.habits.clearSelection()
            self._pick("")
        self._show_rewrite(self._rewrite)
        self._analyze()
        self._study()

    def _follow_draft(self) -> None:
        self._worker.cancel_lane(Analyze.lane)
        if self.action.isChecked():
            self._pause.start()

    def _analyze(self) -> None:
        self._worker.cancel_lane(Analyze.lane)
        if not self.action.isChecked():
            return
        draft = self._editor.text()
        if not draft.strip():
            self._show_analysis(draft, None, _NO_DRAFT)
            return
        self._worker.submit(
            Analyze(draft),
            lambda analysis: self._show_analysis(draft, analysis, analysis.warning or ""),
            lambda error: self._show_analysis(draft, None, str(error)),
        )

    def _study(self) -> None:
        def show(studied: Studied) -> None:
            warning = studied.writer.analysis.warning
            if studied is not self._studied:
                self._show_writer(studied, f"The profile is small. {warning}" if warning else "")

        def refuse(error: OwnhandError) -> None:
            self._show_writer(None, str(error))

        self._worker.cancel_lane(StudyWriter.lane)
        if self._profile is None:
            self._show_writer(None, _NO_PROFILE)
        elif self.action.isChecked():
            self._worker.submit(StudyWriter(self._profile, self._studied), show, refuse)

    def _show_analysis(self, draft: str, analysis: "Analysis | None", status: str) -> None:
        self._analyzed, self._analysis = draft, analysis
        self.panel.show_analysis(analysis, status, self._picked)
        self._highlight()
        self._draw()

    def _show_writer(self, studied: Studied | None, status: str) -> None:
        self._studied = studied
        self.panel.show_writer(studied.writer if studied else None, status)
        self._draw()

    def _show_rewrite(self, rewrite: _Rewrite | None) -> None:
        self._rewrite = rewrite
        self.drift_note.setText(f"Register: {rewrite.drift}" if rewrite else "")
        # The open panel says the same.
        self.drift_note.setVisible(rewrite is not None and not self.action.isChecked())
        self._draw()

    def _draw(self) -> None:
        marks, analysis, rewrite, draft = [], self._analysis, self._rewrite, self._analyzed
        if analysis:
            marks.append(Mark("Draft", chart.DRAFT, analysis.dimensions, bool(analysis.warning)))
        if self._studied:
            own = self._studied.writer.analysis
            marks.append(Mark("Profile", chart.PROFILE, own.dimensions, bool(own.warning)))
        if analysis and rewrite and draft in (rewrite.before, rewrite.after):
            name, sign = ("Rewritten", 1) if draft == rewrite.before else ("Original", -1)
            pairs = zip(analysis.dimensions, rewrite.drift.shifts, strict=True)
            scores = [score + sign * shift for score, shift in pairs]
            marks.append(Mark(name, chart.OTHER_VERSION, scores, rewrite.drift.is_rough))
        self.panel.chart.show_marks(marks)
        is_current = rewrite and (rewrite.before in draft or rewrite.after in draft)
        self.panel.show_drift(f"The rewrite: {rewrite.drift}" if rewrite and is_current else "")

    def _pick(self, feature: str) -> None:
        self._picked = feature
        self._highlight()

    def _highlight(self) -> None:
        # The spans of an older text would mark the wrong words; its analysis is on its way.
        analysis = self._analysis if self._analyzed == self._editor.text() else None
        spans = analysis.spans[self._picked] if analysis and self._picked else ()
        self._editor.highlight("insight", spans[:_MOST_HIGHLIGHTS], _HIGHLIGHT)
        hint = f"Highlighted in the draft: {len(spans):,}." if analysis and self._picked else _HINT
        if len(spans) > _MOST_HIGHLIGHTS:
            hint = f"Highlighted in the draft: the first {_MOST_HIGHLIGHTS:,} of {len(spans):,}."
        self.panel.hint.setText(hint)


def _dock(window: QMainWindow, panel: InsightPanel) -> QDockWidget:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QScrollArea.Shape.NoFrame)
    area.setMinimumWidth(_WIDTH)
    area.setWidget(panel)
    area.setAccessibleName("Insight")
    dock = QDockWidget("Insight", window)
    dock.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
    dock.setWidget(area)
    window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, dock)
    dock.hide()
    return dock
