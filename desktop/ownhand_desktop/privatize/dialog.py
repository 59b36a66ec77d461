"""The terms, what they leave unprotected, and the result."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDoubleSpinBox,
    QFormLayout,
    QVBoxLayout,
    QWidget,
)

from ownhand.models.catalogue import locate, lookup
from ownhand.privacy.differential import terms
from ownhand.privacy.differential.terms import Privatized, Terms
from ownhand_desktop.clipboard import copy_text
from ownhand_desktop.progress import JobProgress
from ownhand_desktop.widgets import button, exact_text, label, row, text_view

_MECHANISMS = {"mlm": "Token for token (DP-MLM)", "paraphrase": "By paraphrase (DP-Paraphrase)"}
_PURPOSE = (
    "Draws the whole draft anew at random, with a mathematical limit, ε, on what the result can "
    "reveal about it. Lower is more private. Your draft is not changed."
)


class PrivatizeDialog(QDialog):
    run_wanted = Signal()
    models_wanted = Signal()

    def __init__(self, parent: QWidget, progress: JobProgress) -> None:
        super().__init__(parent)
        self.setWindowTitle("Formal privacy")
        self.resize(680, 660)
        self.mechanism = QComboBox()
        for name, title in _MECHANISMS.items():
            self.mechanism.addItem(title, name)
        self.epsilon = QDoubleSpinBox()
        self.epsilon.setRange(0.01, 1000)
        # By default a typed 0 would go back to the last, far weaker, value.
        self.epsilon.setCorrectionMode(QDoubleSpinBox.CorrectionMode.CorrectToNearestValue)
        self.epsilon.setSingleStep(5)
        self.epsilon.setValue(terms.DEFAULT_EPSILON)
        self.loose = QCheckBox("Loose form: let function words, punctuation and capitals through")
        self.unprotected, self.problem = label(), label(is_heading=True)
        self.budget, self.released, self.spent = label(is_heading=True), label(), label()
        self.output, self.progress = text_view("Result"), progress
        self.output.setPlaceholderText("The result appears here.")
        self.run_button = button("Rewrite the draft", self.run_wanted.emit)
        self.models_button = button("Models…", self.models_wanted.emit)
        self.copy_button = button(
            "Copy result", lambda: copy_text(exact_text(self.output.document()))
        )
        self._lay_out()
        self.mechanism.currentIndexChanged.connect(self.refresh)
        self.loose.toggled.connect(self.refresh)
        progress.cancel_button.clicked.connect(self.refresh)
        self.show_result(None)
        self.refresh()

    def terms(self) -> Terms:
        mechanism = self.mechanism.currentData()
        return Terms(self.epsilon.value(), mechanism, mechanism == "mlm" and self.loose.isChecked())

    def refuse(self, problem: object) -> None:
        self.refresh()
        self._tell(str(problem))

    def show_result(self, result: Privatized | None) -> None:
        """With its own terms, which stay true when the fields above are changed."""
        self.output.setPlainText(result.text if result else "")
        self.budget.setText(str(result or ""))
        self.released.setText(" ".join(["Unprotected:", *result.unprotected]) if result else "")
        for widget in (self.budget, self.released):
            widget.setVisible(result is not None)
        self.copy_button.setEnabled(bool(result and result.text))

    def refresh(self) -> None:
        chosen, is_idle = self.terms(), not self.progress.is_running
        model = lookup(terms.MODELS[chosen.mechanism])
        is_missing = locate(model) is None
        self.unprotected.setText(" ".join(chosen.unprotected))
        need = f"This needs {model.title}, a download of {model.size_text}."
        self._tell(need if is_missing else "")
        self.models_button.setVisible(is_missing)
        self.run_button.setEnabled(is_idle and not is_missing)
        self.loose.setEnabled(is_idle and chosen.mechanism == "mlm")
        for field in (self.mechanism, self.epsilon):
            field.setEnabled(is_idle)

    def _tell(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))

    def _lay_out(self) -> None:
        form = QFormLayout()
        form.addRow("&Method", self.mechanism)
        form.addRow("&Budget ε for each token", self.epsilon)
        form.addRow("", self.loose)
        form.addRow("Left unprotected", self.unprotected)
        running = row(self.run_button, self.models_button, self.progress)
        running.addStretch()
        closing = row(self.copy_button, button("Close", self.reject))
        closing.insertStretch(0)
        layout = QVBoxLayout(self)
        layout.addWidget(label(_PURPOSE))
        layout.addWidget(label(terms.WEAKNESS, is_heading=True))
        layout.addLayout(form)
        layout.addWidget(self.problem)
        layout.addLayout(running)
        layout.addWidget(self.output, 1)
        for widget in (self.budget, self.released, self.spent):
            layout.addWidget(widget)
        layout.addWidget(label(f"{terms.REPEATS} {terms.MEANING}"))
        layout.addLayout(closing)
