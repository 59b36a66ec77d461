"""Offers the models that are missing, and tells the session when one has come."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from ownhand.models.catalogue import Model
from ownhand_desktop.messages import Topic
from ownhand_desktop.models_dialog import ModelsDialog, size_text
from ownhand_desktop.requests import ReloadModels
from ownhand_desktop.session import Session

_REWRITER = (
    "Without the rewriter, Anonymize reads badly, changes little of your style and protects much "
    "less. It is a download of {}{}. You can work meanwhile."
)
_OTHERS = (
    "Suggestions, Rewrite and Anonymize need {} of models to do their best. You can work while "
    "they download."
)
_CONTINUE = (
    "Continue needs a model of its own, {}. With the small one for suggestions, half of what it "
    "writes is nonsense. You can work while it downloads."
)


class ModelsOffer(QObject):
    def __init__(self, session: Session, models: ModelsDialog) -> None:
        super().__init__(session)
        self._session, self._models = session, models
        models.installed.connect(self._reload)
        models.failed.connect(
            lambda problem: session.messages.post(Topic.MODELS, problem, {"Models…": models.show})
        )
        self._offer()

    def offer_for_continue(self, model: Model, go_without: Callable[[], object]) -> None:
        """Only those who use Continue need so large a download."""
        row, answers = self._models.rows[model.name], {"Use the small one": go_without}
        if row.percent is None:
            answers = {f"Download {model.size_text}": row.install, **answers}
        self._session.messages.post(Topic.MODELS, _CONTINUE.format(model.title), answers)

    def _offer(self) -> None:
        models, missing = self._models, self._models.missing()
        if not missing:
            self._session.messages.withdraw(Topic.MODELS)
            return
        whole = sum(model.size for model in missing)
        text = _OTHERS.format(size_text(whole))
        if rewriter := sum(model.size for model in missing if model.kind == "writer"):
            others = f", and the other models add {size_text(whole - rewriter)}"
            text = _REWRITER.format(size_text(rewriter), others * (whole > rewriter))
        answers = {f"Download {size_text(whole)}": models.download_missing, "Choose…": models.show}
        self._session.messages.post(Topic.MODELS, text, answers)

    def _reload(self) -> None:
        self._session.workers.engine.submit(ReloadModels())
        self._offer()
        self._session.models_changed.emit()
