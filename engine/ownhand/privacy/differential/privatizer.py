"""Chooses the mechanism, and the bounds of its logits."""

from ownhand.errors import InputError
from ownhand.models.cache import ModelCache
from ownhand.privacy.differential import masked, paraphrase
from ownhand.privacy.differential.passages import single_line
from ownhand.privacy.differential.sampler import Sampler
from ownhand.privacy.differential.terms import Privatized, Terms
from ownhand.progress import Checkpoint, unwatched
from ownhand.text.language import require_english


def privatize(
    text: str, terms: Terms, models: ModelCache, checkpoint: Checkpoint = unwatched
) -> Privatized:
    if not single_line(text):
        raise InputError("The text is empty.")
    require_english(text)
    if terms.mechanism == "mlm":
        sampler = Sampler(terms.epsilon, masked.BOUNDS)
        return masked.rewrite(
            models.masked, text, sampler, loose=terms.loose, checkpoint=checkpoint
        )
    sampler = Sampler(terms.epsilon, paraphrase.BOUNDS)
    return paraphrase.rewrite(models.paraphrase, [text], sampler, checkpoint=checkpoint)[0]
