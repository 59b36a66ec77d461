"""Keeps the Insight panel up with the draft, the profile and the open review."""

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from ownhand.errors import OwnhandError
from ownhand_desktop.insight import chart
from ownhand_desktop.insight.chart import Mark
from ownhand_desktop.insight.panel import InsightPanel
from ownhand_desktop.insight.requests import Analyze, Studied, StudyWriter
from ownhand_desktop.profiles.requests import Change
from ownhand_desktop.session import Session
from ownhand_desktop.settings.theme import application_theme
from ownhand_desktop.widgets import action

if TYPE_CHECKING:
    from ownhand.style.register.analysis import Analysis

_PAUSE_MILLISECONDS = 500
# Qt moves every highlight at every keystroke.
_MOST_HIGHLIGHTS = 2000
_NO_DRAFT = "Write or paste something to see its tone."
_NO_PROFILE = "Add some of your writing to a profile to see your habits."
_HINT = "Click a row to see it in the draft."


class InsightController(QObject):
    """While its panel is closed it does no work."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session, self._document = session, session.document
        self._worker = session.workers.engine
        self._profile: str | None = None
        self._studied: Studied | None = None
        self._analysis: Analysis | None = None
        self._analyzed = self._picked = ""
        self.panel = InsightPanel()
        self.action = action(
            self,
            "Insight",
            "Ctrl+I",
            lambda: session.show_page("draft"),
            "Insight: your habits, and the draft's tone",
        )
        self.action.setCheckable(True)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._analyze)
        self.action.toggled.connect(self._toggle)
        self.panel.picked.connect(self._pick)
        self.panel.turned.connect(self._turn)
        self.panel.dismissed.connect(self.action.trigger)
        session.document.contentsChanged.connect(self._follow_draft)
        session.draft_opened.connect(self._begin_draft)
        session.profile_changed.connect(self._study)
        session.checker.changed.connect(self._draw)
        application_theme().changed.connect(self._highlight)

    def _begin_draft(self) -> None:
        self._show_analysis("", None, "")
        self._analyze()

    def _toggle(self, is_open: bool) -> None:
        if not is_open:
            self.panel.habits.clearSelection()
            self._pick("")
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
        draft = self._document.text()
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
        if self._profile != self._session.profile:
            self._profile = self._session.profile
            self._show_writer(None, "Reading the profile…")
        if self._profile is None:
            self._show_writer(None, _NO_PROFILE)
        elif self.action.isChecked():
            self._worker.submit(StudyWriter(self._profile, self._studied), show, refuse)

    def _turn(self, key: str, is_on: bool) -> None:
        """The row changes once the store has it."""
        if (profile := self._profile) is None:
            return

        def show(_: None) -> None:
            if self._studied and profile == self._profile:
                table = [
                    replace(e, is_on=is_on) if e.key == key else e for e in self._studied.table
                ]
                self._studied = replace(self._studied, table=table)
                self.panel.update_habits(self._studied)

        turn = Change(lambda library: library.turn_entry(profile, key, is_on))
        self._session.profiles.submit(turn, show)

    def _show_analysis(self, draft: str, analysis: "Analysis | None", status: str) -> None:
        self._analyzed, self._analysis = draft, analysis
        self.panel.show_analysis(analysis, status, self._picked)
        self._highlight()
        self._draw()

    def _show_writer(self, studied: Studied | None, status: str) -> None:
        self._studied = studied
        self.panel.show_writer(studied, status)
        self._draw()

    def _draw(self) -> None:
        marks, analysis, review = [], self._analysis, self._session.reviewing.review
        drift = (
            self._session.checker.drift if review and review.result.text == self._analyzed else None
        )
        if analysis:
            marks.append(
                Mark("This draft", chart.DRAFT, analysis.dimensions, bool(analysis.warning))
            )
        if self._studied:
            own = self._studied.writer.analysis
            marks.append(Mark("You", chart.PROFILE, own.dimensions, bool(own.warning)))
        if analysis and drift:
            scores = [
                now - shift for now, shift in zip(analysis.dimensions, drift.shifts, strict=True)
            ]
            marks.append(Mark("Original", chart.OTHER_VERSION, scores, drift.is_rough))
        self.panel.chart.show_marks(marks)
        self.panel.show_drift(f"Beside the original: {drift}" if drift else "")

    def _pick(self, feature: str) -> None:
        self._picked = feature
        self._highlight()

    def _highlight(self) -> None:
        # The spans of an older text would mark the wrong words; its analysis is on its way.
        analysis = self._analysis if self._analyzed == self._document.text() else None
        spans = analysis.spans[self._picked] if analysis and self._picked else ()
        self._session.highlighted.emit(spans[:_MOST_HIGHLIGHTS])
        hint = f"Highlighted in the draft: {len(spans):,}." if analysis and self._picked else _HINT
        if len(spans) > _MOST_HIGHLIGHTS:
            hint = f"Highlighted in the draft: the first {_MOST_HIGHLIGHTS:,} of {len(spans):,}."
        self.panel.hint.setText(hint)
