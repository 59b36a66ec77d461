"""The downloaded models, each loaded at its first use."""

from collections.abc import Callable
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

from ownhand.models.catalogue import (
    Model,
    is_rewriter_on,
    language_models,
    locate,
    lookup,
    require,
)
from ownhand.models.deberta import Deberta
from ownhand.models.device import Device, choose_device
from ownhand.models.language_model import LanguageModel
from ownhand.models.masked_model import MaskedModel
from ownhand.models.paraphrase_model import ParaphraseModel
from ownhand.models.parser import Parser
from ownhand.models.t5 import T5

T = TypeVar("T")
_SHORT_WINDOW = 1024
"""In tokens. A large model on the CPU would take too long to read more samples."""


class ModelCache:
    """A model that is not installed raises `ModelError`."""

    def __init__(self, device: Device) -> None:
        self.device, self._spare = device, device.spare_gigabytes
        self._loaded: dict[str, Any] = {}
        self._loading_language = Lock()

    def has(self, name: str) -> bool:
        """Looked for at each use, so that a download takes effect at once."""
        return name in self._loaded or locate(lookup(name)) is not None

    @property
    def language(self) -> LanguageModel:
        """The largest that is installed, and fits."""
        # Suggestions and long jobs share it, each from its own thread.
        with self._loading_language:
            if "suggest" not in self._loaded:
                folders = map(locate, language_models(self._spare))
                folder = next(filter(None, folders), None) or require(lookup("suggest"))
                self._loaded["suggest"] = LanguageModel(folder, self.device)
        found: LanguageModel = self._loaded["suggest"]
        return found

    @property
    def parser(self) -> Parser | None:
        return self.required_parser if self.has("parser") else None

    @property
    def required_parser(self) -> Parser:
        return self._take("parser", lambda folder, _: Parser(folder))

    @property
    def continuing(self) -> LanguageModel:
        """For Continue, which can wait: the largest installed, on the CPU unless a GPU has room."""
        if (model := self._too_large()) is None:
            if "twin" not in self._loaded:
                self._loaded["twin"] = self.language.twin()
            twin: LanguageModel = self._loaded["twin"]
            return twin
        cpu = choose_device("cpu")
        return self._take(model.name, lambda folder, _: LanguageModel(folder, cpu, _SHORT_WINDOW))

    def _too_large(self) -> Model | None:
        largest = next((model for model in language_models() if self.has(model.name)), None)
        return largest if largest and largest.gpu_gigabytes > self._spare else None

    @property
    def place(self) -> str:
        """Where the work runs, for the user."""
        is_split = not self.device.is_cpu and self._too_large()
        return f"{self.device}; Continue on the CPU" if is_split else str(self.device)

    @property
    def may_reword(self) -> bool:
        return is_rewriter_on() and not self.missing_for_rewording()

    def missing_for_rewording(self) -> list[Model]:
        """Nothing is missing for one who has turned the rewriter off."""
        names = ("entailment", "writer") if is_rewriter_on() else ()
        return [lookup(name) for name in names if not self.has(name)]

    @property
    def encoder(self) -> Deberta:
        """The base of the tagger and the guards."""
        return self._take("entailment", Deberta)

    @property
    def writer(self) -> T5:
        """The base of the rewriter and the generalizer."""
        return self._take("writer", T5)

    @property
    def masked(self) -> MaskedModel:
        return self._take("masked", MaskedModel)

    @property
    def paraphrase(self) -> ParaphraseModel:
        return self._take("paraphrase", ParaphraseModel)

    def _take(self, name: str, load: Callable[[Path, Device], T]) -> T:
        if name not in self._loaded:
            self._loaded[name] = load(require(lookup(name)), self.device)
        model: T = self._loaded[name]
        return model
