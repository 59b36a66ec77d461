"""The Compare view: two sides to choose, and what tells each from the other."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QDialog, QFileDialog, QVBoxLayout, QWidget

from ownhand.errors import OwnhandError
from ownhand_desktop.compare.requests import Compare, Source
from ownhand_desktop.dialogs import box, file_dialog
from ownhand_desktop.progress import JobProgress
from ownhand_desktop.rows import Row, Rows
from ownhand_desktop.widgets import button, exact_text, label, row

if TYPE_CHECKING:
    from ownhand.style.comparison.comparing import Comparison, Traits
    from ownhand.style.comparison.signs import Sign

DRAFT, PASTED, FILES = "The draft", "Pasted text", "Files"
_PROMPT = (
    "Choose two sets of writing, such as your mail and your chat, or your text and a machine's. "
    "Each needs 8 posts, or about 400 words. Nothing that you paste or open here is kept."
)
_LEGEND = "The bars are uses in 100 words, and [brackets] mark one in an example."


class SidePicker(QWidget):
    changed = Signal()

    def __init__(self, name: str, draft: Callable[[], str]) -> None:
        super().__init__()
        self._draft = draft
        self._paths: tuple[Path, ...] = ()
        self.choice, self.pasted = QComboBox(), box(f"{name}: pasted text")
        self.choice.setAccessibleName(name)
        self.choice.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.pasted.setPlaceholderText("Paste here.")
        self.files_button = button("Choose files…", self._ask_for_files)
        self.summary = label(look="muted")
        self.findings = Rows[Row](f"{name}: what tells it apart", lambda own: own, wraps=True)
        self.findings.setSelectionMode(Rows.SelectionMode.NoSelection)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.choice)
        layout.addWidget(self.files_button)
        layout.addWidget(self.pasted, 1)
        layout.addWidget(self.summary)
        layout.addWidget(self.findings, 3)
        self.choice.currentIndexChanged.connect(self._show_choice)
        self.pasted.textChanged.connect(self.changed)

    def offer(self, profiles: Sequence[str], default: str | None) -> None:
        """The choice stays if it can. A `default` of None is pasted text."""
        chosen = self.choice.findText
        last = self.choice.currentText()
        self.choice.clear()
        for name in profiles:
            self.choice.addItem(_title(name), name)
        self.choice.addItems([DRAFT, PASTED, FILES])
        first = chosen(PASTED if default is None else _title(default))
        self.choice.setCurrentIndex(chosen(last) if chosen(last) >= 0 else first)

    def choose_files(self, paths: Sequence[Path]) -> None:
        self._paths = tuple(paths)
        self.files_button.setText(f"Files chosen: {len(paths):,}…" if paths else "Choose files…")
        self.changed.emit()

    def source(self) -> Source:
        title = self.choice.currentText()
        if title == FILES:
            return Source("The set of files", paths=self._paths)
        if title == PASTED:
            return Source("The pasted text", text=exact_text(self.pasted.document()))
        if title == DRAFT:
            return Source(title, text=self._draft())
        return Source(title, profile=self.choice.currentData())

    def show_traits(self, traits: "Traits | None") -> None:
        self.summary.setText(f"{traits}." if traits else "")
        signs = traits.signs if traits else ()
        self.findings.show_items([_describe(sign, max(s.rate for s in signs)) for sign in signs])

    def _show_choice(self) -> None:
        self.pasted.setVisible(self.choice.currentText() == PASTED)
        self.files_button.setVisible(self.choice.currentText() == FILES)
        self.changed.emit()

    def _ask_for_files(self) -> None:
        dialog = file_dialog(self, "Files to compare", "", self.choose_files)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        dialog.open()


def _describe(sign: "Sign", highest: float) -> Row:
    here = sign.rate / highest, f"{sign.rate:.1f} on this side", "accent"
    there = sign.other_rate / highest, f"{sign.other_rate:.1f} on the other", "outline"
    return Row(sign.label[:1].upper() + sign.label[1:], str(sign.example), bars=[here, there])


def _title(profile: str) -> str:
    return f"The profile “{profile}”"


class CompareDialog(QDialog):
    def __init__(self, parent: QWidget, progress: JobProgress, draft: Callable[[], str]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Compare")
        self.resize(900, 640)
        self.progress = progress
        self.sides = SidePicker("First side", draft), SidePicker("Second side", draft)
        self.verdict, self.notes = label(is_heading=True), label(look="muted")
        self.compare_button = button("&Compare", self._compare, "primary")
        layout = QVBoxLayout(self)
        layout.addWidget(label(_PROMPT, look="muted"))
        layout.addLayout(row(*self.sides), 1)
        for widget in (self.verdict, self.notes, progress):
            layout.addWidget(widget)
        buttons = row(self.compare_button, button("Close", self.reject))
        buttons.insertStretch(0)
        layout.addLayout(buttons)
        for side in self.sides:
            side.changed.connect(self.clear)
        self.rejected.connect(self._forget)

    def clear(self) -> None:
        """A result must not stand beside sides that it is not of."""
        self.progress.cancel()
        self._show(None)

    def _compare(self) -> None:
        self.clear()
        self.progress.run(
            Compare(*(side.source() for side in self.sides)), self._show, self._refuse
        )

    def _show(self, comparison: "Comparison | None") -> None:
        self.verdict.setText(str(comparison or ""))
        self.notes.setText(" ".join([*comparison.notes, _LEGEND]) if comparison else "")
        self.sides[0].show_traits(comparison.first if comparison else None)
        self.sides[1].show_traits(comparison.second if comparison else None)

    def _refuse(self, error: OwnhandError) -> None:
        self.verdict.setText(str(error))

    def _forget(self) -> None:
        for side in self.sides:
            side.pasted.clear()
            side.choose_files(())
