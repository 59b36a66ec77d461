"""The page in the middle of the window: the editor, and all that is drawn on it or over it."""

from functools import partial
from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QStackedWidget, QVBoxLayout, QWidget

from ownhand.text.edits import Span
from ownhand_desktop.editor.commands import SuggestionCommands
from ownhand_desktop.editor.editor import Editor, Line, look
from ownhand_desktop.editor.find_bar import FindBar
from ownhand_desktop.editor.proofreading import MistakeCard, Proofreading
from ownhand_desktop.editor.suggester import Suggester
from ownhand_desktop.review.card import Card
from ownhand_desktop.review.comparison import Comparison
from ownhand_desktop.review.marks import Legend, Marks
from ownhand_desktop.review.reviewing import View
from ownhand_desktop.session import Session
from ownhand_desktop.widgets import action, label, row, set_look, tab_bar

_VIEWS: tuple[View, ...] = get_args(View)
_CAPTIONS = {
    "result": "Copy takes this text. Click a mark to change it.",
    "changes": "Only to read. Copy takes the Result.",
    "original": "As you wrote it. Copy takes the Result.",
}
_ORDINARY = "Write or paste here. Tab takes a grey suggestion."
_PRIVATE = (
    "Write or paste here. This draft is private: it is in memory only, and goes when you leave "
    "it. Suggestions do not use your profile, and nothing is learned from it."
)


class DraftPage(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        set_look(self, "page")
        self._session, reviewing = session, session.reviewing
        self.editor, self.comparison = Editor(session.document), Comparison(reviewing)
        self.find_bar = FindBar(self.editor)
        self.suggester = Suggester(session, self.editor)
        self.proofreading = Proofreading(session, self.editor, self.suggester)
        self.suggesting = SuggestionCommands(session, self.editor, self.suggester)
        self.views = tab_bar("What is shown", [view.title() for view in _VIEWS], "switch")
        self.caption, self._header, self._texts = label(look="muted"), QWidget(), QStackedWidget()
        self._lay_out()
        Marks(session, self.editor)
        self.card = Card(session, self.editor, self)
        self.mistake_card = MistakeCard(session, self.proofreading, self.editor, self)
        self.view_actions = [
            action(self, view.title(), f"Ctrl+{number}", partial(reviewing.turn, view))
            for number, view in enumerate(_VIEWS, 1)
        ]
        self.mark_actions: list[QAction] = [
            action(self, "Next mark", "F8", lambda: self._card().open_next(1)),
            action(self, "Previous mark", "Shift+F8", lambda: self._card().open_next(-1)),
            action(
                self, "Choices at the cursor", "Alt+Return", lambda: self._card().open_at_cursor()
            ),
        ]
        self.views.currentChanged.connect(lambda number: reviewing.turn(_VIEWS[number]))
        reviewing.changed.connect(self._show_view)
        reviewing.turned.connect(self._show_view)
        session.draft_opened.connect(self._begin_draft)
        session.highlighted.connect(self._highlight)
        session.choices.changed.connect(self._zoom)
        self._zoom()
        self._begin_draft()
        self._show_view()

    def _zoom(self, name: str = "zoom") -> None:
        if name == "zoom":
            for text in (self.editor, self.comparison):
                text.set_zoom(int(self._session.choices[name]) / 100)

    def _card(self) -> Card | MistakeCard:
        return self.card if self._session.reviewing.review else self.mistake_card

    def _lay_out(self) -> None:
        self.caption.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        header = row(self.views, self.caption)
        header.setStretch(1, 1)
        header.setContentsMargins(20, 10, 20, 2)
        self._header.setLayout(header)
        for text in (self.editor, self.comparison):
            self._texts.addWidget(text)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self._header)
        layout.addWidget(self._texts, 1)
        layout.addWidget(Legend(self._session))
        layout.addWidget(self.find_bar)

    def _show_view(self) -> None:
        review, view = self._session.reviewing.review, self._session.reviewing.view
        self._header.setVisible(review is not None)
        self.views.setCurrentIndex(_VIEWS.index(view))
        is_begun = review is not None and review.stage == "begun"
        if review and is_begun and review.is_for_posting and not review.decisions.typed:
            self.editor.scroll_to_top()
        self.caption.setText("Still as you wrote it." if is_begun else _CAPTIONS[view])
        for each in self.view_actions:
            each.setEnabled(review is not None)
        shown = self.editor if view == "result" else self.comparison
        if (last := self._texts.currentWidget()) and last is not shown:
            had_focus = last.hasFocus()
            self._texts.setCurrentWidget(shown)
            if had_focus:
                shown.setFocus()

    def _begin_draft(self) -> None:
        self.editor.setPlaceholderText(_PRIVATE if self._session.is_private else _ORDINARY)
        self.find_bar.reset()
        self.editor.setFocus()

    def _highlight(self, spans: list[Span]) -> None:
        self.editor.highlight("insight", [(spans, look("selection", "accent", Line.DotLine))])
