"""Fills a round's lattice: asks every proposer, and keeps what the aim and the guard allow."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from ownhand.models.cache import ModelCache
from ownhand.models.parser import Parser, read_document
from ownhand.progress import Checkpoint, part, unwatched
from ownhand.revise.aims import Aim, Places
from ownhand.revise.context import Contexts
from ownhand.revise.guard import Guard
from ownhand.revise.lattice import Option
from ownhand.revise.proposers import models
from ownhand.revise.proposers.ornaments import ornaments
from ownhand.revise.proposers.surface import propose
from ownhand.revise.proposers.swap import Swap
from ownhand.revise.proposers.thesaurus import synonyms
from ownhand.revise.rounds import Round
from ownhand.revise.settings import Settings
from ownhand.revise.vetting import Vetting
from ownhand.style.habits.choice import Choice
from ownhand.style.habits.finder import PHRASING, find_choices
from ownhand.text.document import Document
from ownhand.text.edits import Edit, Span


@dataclass(frozen=True)
class Proposing:
    aim: Aim
    parser: Parser | None
    models: ModelCache
    settings: Settings
    guard: Guard
    vetting: Vetting | None
    """None without the models, when only the rules may propose."""

    def lattice(
        self,
        contexts: Sequence[Contexts],
        turn: Round,
        settled: Sequence[Sequence[Span]],
        checkpoint: Checkpoint = unwatched,
    ) -> list[Option]:
        """No swap touches the `settled` spans of a text: a synonym's synonym may be none."""
        ruled: list[Option] = []
        swapped: list[Option] = []
        choices: list[Choice] = []
        sites, sentences = count(), 0
        for number, context in enumerate(contexts):
            checkpoint(start := number / len(contexts))
            document = self._document(context.text, turn, part(checkpoint, start, start))
            found = find_choices(document, turn.rules, part(checkpoint, start, start))
            choices, sentences = choices + found, sentences + len(document.sentences)
            added = ornaments(document, self.aim.usage) if turn.rules is PHRASING else []
            for option in propose(document, found + added, self.aim, number, sites):
                ruled += self._allowed(context, option, part(checkpoint, start, start))
            swaps = self._swaps(
                document, turn.swaps, part(checkpoint, start, (number + 1) / len(contexts))
            )
            taken = (
                {_outcome(context, e) for o in ruled if o.text == number for e in o.edits}
                if swaps
                else set()
            )
            places: dict[Span, int] = {}
            for swap in swaps:
                checkpoint((number + 1) / len(contexts))
                reason = self.aim.word_reason(swap.old, swap.new)
                edit = Edit(swap.span, swap.replacement, "wording", reason)
                is_new = _outcome(context, edit) not in taken
                is_free = not any(swap.span.overlaps(span) for span in settled[number])
                if is_new and is_free and self._welcomes(document, context, swap, edit):
                    taken.add(_outcome(context, edit))
                    site = places.setdefault(swap.span, next(sites))
                    swapped.append(
                        Option(number, site, "", (swap.old,), swap.new, (edit,), swap.family)
                    )
        return [*self.aim.ration(ruled, Places(choices, sentences)), *swapped]

    def _document(self, text: str, turn: Round, checkpoint: Checkpoint) -> Document:
        parser = None if turn.is_conventions else self.parser
        change = ("apostrophe", "straight", "curly")
        is_curly = self.aim.allows(*change, Document("")) and self.aim.gain(*change) > 0
        return read_document(
            text, parser, self.settings.locked, "’" if is_curly else "'", checkpoint
        )

    def _allowed(self, context: Contexts, option: Option, checkpoint: Checkpoint) -> list[Option]:
        """With only those of its edits that the guard allows alone."""
        kept = []
        for index, edit in enumerate(option.edits):
            checkpoint(index / len(option.edits))
            if not self.guard.objection(*context.around([edit])):
                kept.append(index)
        if not kept or option.family not in self.settings.families:
            return []
        old, edits = [option.old[i] for i in kept], [option.edits[i] for i in kept]
        return [replace(option, old=tuple(old), edits=tuple(edits))]

    def _swaps(
        self, document: Document, families: Sequence[str], checkpoint: Checkpoint
    ) -> list[Swap]:
        swaps: list[Swap] = []
        wanted = [f for f in families if f in self.settings.families and self.vetting]
        for done, family in enumerate(wanted):
            share = done / len(wanted), (done + 1) / len(wanted)
            if family == "thesaurus":
                swaps += list(synonyms(document))
            elif self.models.has(family):
                swaps += self._unless_hurried(document, family, part(checkpoint, *share))
        return swaps

    def _unless_hurried(
        self, document: Document, family: str, checkpoint: Checkpoint
    ) -> list[Swap]:
        if self.settings.is_hurried:
            return []
        if family == "masked":
            return models.masked_words(document, self.models.masked, checkpoint)
        if family == "infill":
            return models.infills(document, self.models.infill, checkpoint)
        return models.paraphrases(document, self.models.paraphrase, checkpoint)

    def _welcomes(self, document: Document, context: Contexts, swap: Swap, edit: Edit) -> bool:
        # "So so good" and "very, very" stay as they are, and none is made.
        neighbours = {document.word_before(swap.span.start), document.word_after(swap.span.end)}
        if document.is_protected(swap.span) or neighbours & {swap.old, swap.new}:
            return False
        if swap.is_casual and not self.aim.allows_casual(swap.new, document):
            return False
        sentences = context.around([edit])
        # These two come from lists of synonyms, and cannot have changed another word.
        if swap.family in ("thesaurus", "masked") or self.vetting is None:
            return self.guard.objection(*sentences) is None
        return self.vetting.first_objection(*sentences) is None


def _outcome(context: Contexts, edit: Edit) -> tuple[int, str]:
    """The same for two edits with the same result."""
    sentence = context.sentences_of(edit.span)
    return sentence.start, context.within(sentence, [edit])[1]
