"""Chooses the mechanism, and holds its model once that is loaded."""

from functools import cached_property

from ownhand.errors import InputError
from ownhand.jobs import Job
from ownhand.models.catalogue import lookup, require
from ownhand.models.masked_model import MaskedModel
from ownhand.models.paraphrase_model import ParaphraseModel
from ownhand.models.shelf import Shelf
from ownhand.privacy.differential import masked, paraphrase
from ownhand.privacy.differential.passages import plain
from ownhand.privacy.differential.sampler import Sampler
from ownhand.privacy.differential.terms import MODELS, Privatized, Terms
from ownhand.text.language import requiring_english


class Privatizer:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    def privatize(self, text: str, terms: Terms) -> Job[Privatized]:
        if not isinstance(text, str):
            raise InputError("The text must be a string.")
        if not plain(text):
            raise InputError("The text is empty.")
        yield from requiring_english(text)
        if terms.mechanism == "mlm":
            sampler = Sampler(terms.epsilon, masked.BOUNDS)
            return (yield from masked.rewrite(self.masked_model, text, sampler, loose=terms.loose))
        sampler = Sampler(terms.epsilon, paraphrase.BOUNDS)
        return (yield from paraphrase.rewrite(self.paraphrase_model, [text], sampler))[0]

    @property
    def masked_model(self) -> MaskedModel:
        return self._shelf.masked

    @cached_property
    def paraphrase_model(self) -> ParaphraseModel:
        return ParaphraseModel(require(lookup(MODELS["paraphrase"])), self._shelf.device)
