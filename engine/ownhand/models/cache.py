"""The downloaded models, each loaded at its first use."""

from collections.abc import Callable
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

from ownhand.models.catalogue import (
    Model,
    chosen_rewriter,
    language_models,
    locate,
    lookup,
    require,
)
from ownhand.models.deberta import Deberta
from ownhand.models.device import Device, choose_device
from ownhand.models.encoders import EntailmentModel
from ownhand.models.generator import Generator
from ownhand.models.language_model import LanguageModel
from ownhand.models.masked_model import MaskedModel
from ownhand.models.paraphrase_model import ParaphraseModel
from ownhand.models.parser import Parser
from ownhand.models.surprisal import Surprisal
from ownhand.models.t5 import T5
from ownhand.progress import Checkpoint, unwatched

T = TypeVar("T")


class ModelCache:
    """A model that is not installed raises `ModelError`."""

    def __init__(self, device: Device) -> None:
        self.device, self._free_gigabytes = device, device.free_gigabytes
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
                folders = map(locate, language_models(self._free_gigabytes))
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

    def generator(self, checkpoint: Checkpoint = unwatched) -> Generator | None:
        """The rewriter, if one is installed. Loading it takes a while, hence the checkpoint."""
        model = chosen_rewriter()
        if model is None or not self.has(model.name):
            return None
        fits = model.gpu_memory_gigabytes <= self._free_gigabytes
        device = self.device if fits else choose_device("cpu")
        return self._take(model.name, lambda folder, _: Generator(folder, device, checkpoint))

    def missing_for_rewording(self) -> list[Model]:
        """Nothing is missing for one who has turned the rewriter off."""
        if (rewriter := chosen_rewriter()) is None:
            return []
        needed = [*map(lookup, ("parser", "suggest", "entailment")), rewriter]
        return [model for model in needed if not self.has(model.name)]

    @property
    def surprisal(self) -> Surprisal:
        if "surprisal" not in self._loaded:
            self._loaded["surprisal"] = Surprisal(self.language)
        found: Surprisal = self._loaded["surprisal"]
        return found

    @property
    def entailment(self) -> EntailmentModel:
        return self._take("entailment", EntailmentModel)

    @property
    def encoder(self) -> Deberta:
        """The base of the tagger and the guards."""
        if "encoder" not in self._loaded:
            self._loaded["encoder"] = Deberta(require(lookup("entailment")), self.device)
        found: Deberta = self._loaded["encoder"]
        return found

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
