"""A text's telling details: tag them, seek each name everywhere else, and write the stand-ins."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import regex
from numpy.typing import NDArray

from ownhand.privacy.finding import DOUBTFUL
from ownhand.privacy.generalizer import Generalizer
from ownhand.privacy.last_stand_ins import LastStandIns
from ownhand.privacy.leaks.clue import Clue, listed
from ownhand.privacy.leaks.identifiers import public
from ownhand.privacy.leaks.identifiers.found import blot
from ownhand.privacy.mentions import Names, compounds, with_subjects
from ownhand.privacy.slots import Slot, edits_of, slots_of
from ownhand.privacy.stand_ins import Slots
from ownhand.privacy.tagger import Tagger
from ownhand.privacy.tags import LABELS, NAMES, Tag, joined, may_be_name, tags_of, words_of
from ownhand.progress import Checkpoint, stages, unwatched
from ownhand.text.edits import Span
from ownhand.text.lexicon import entry
from ownhand.text.sentences import count_words
from ownhand_resources import table

_CLEAR, _PHRASE = 0.5, 3
"""The least clarity and the most words of a gap that names its kind."""
_CONTEXT = 600
"""Characters that are read on each side of what the user wants hidden."""


class _Judged:
    """The words of a text, and the probabilities of their labels."""

    def __init__(self, text: str, tagger: Tagger, checkpoint: Checkpoint) -> None:
        self.text, self.words = text, words_of(text)
        self.probabilities = tagger.probabilities([w.of(text) for w in self.words], checkpoint)

    def at(self, span: Span) -> NDArray[np.float32]:
        first = bisect_right(self.words, span.start, key=lambda word: word.end)
        return self.probabilities[first : bisect_left(self.words, Span(span.end, span.end))]

    def settle(self, span: Span, label: str, probability: float = 1.0) -> None:
        row = np.zeros(len(LABELS))
        row[0] = 1 - probability
        row[LABELS.index(label)] += probability
        self.at(span)[:] = row

    def exclude(self, spans: Sequence[Span]) -> None:
        """No detail may reach into these, not even for a title or a bracket."""
        self.text = blot(self.text, ((span.start, span.end) for span in spans))
        for span in spans:
            self.settle(span, "none")

    def tags(self) -> list[Tag]:
        return tags_of(self.text, self.words, self.probabilities)


@dataclass(frozen=True)
class Details:
    tagger: Tagger
    generalizer: Generalizer | None
    """Without it, plain phrases stand in."""
    is_wary: bool = False
    """They stand in for unsure details too, so that none counts for less than it might with it."""
    last: LastStandIns | None = None

    def tagged(
        self,
        text: str,
        taken: Sequence[Span] = (),
        links: Sequence[Span] = (),
        locked: Sequence[Span] = (),
        checkpoint: Checkpoint = unwatched,
    ) -> tuple[list[Clue], Slots]:
        """What goes or stays whole, and what needs a stand-in, outside what is `taken`.

        Of the `links`, those go that hold a name.
        """
        judged = _Judged(text, self.tagger, checkpoint)
        judged.exclude([*taken, *links])
        names, free = Names(text, judged.tags()), judged.text
        direct = [Clue(s, "link_token", default="remove") for s in links if names.is_in(s.of(text))]
        for span in compounds(free):
            labels = judged.at(span)[:, [LABELS.index(label) for label in (*NAMES, "id")]]
            if names.is_in(span.of(text)) or labels.sum(1).max() > 0.5:
                direct.append(Clue(span, "identifier", default="remove"))
        for mention in names.mentions(free):
            rows = judged.at(mention.span)
            if (rows[:, 0] + rows[:, LABELS.index("point")]).max() > 0.5:
                judged.settle(mention.span, mention.label, 1.0 if mention.is_sure else 0.45)
        judged.exclude([clue.span for clue in direct])
        direct += _kept(judged, locked)
        judged.exclude(locked)
        tags = _unpublic(text, judged.tags())
        # A plain word beside an identifier often scores a little, and is none.
        ids = (t for t in tags if t.label == "id" and (t.is_sure or not _is_plain(t.span.of(text))))
        direct += [Clue(tag.span, "identifier", default="remove") for tag in ids]
        tags = with_subjects(text, joined(text, [tag for tag in tags if tag.label != "id"]))
        gone = [*taken, *(clue.span for clue in direct if clue.default == "remove")]
        # A link whose text is a detail goes with it.
        apart = [link for link in links if not text.endswith("](", 0, link.start)]
        return direct, Slots(text, slots_of(text, tags, [*gone, *apart, *locked]), gone)

    def chosen(self, text: str, span: Span, checkpoint: Checkpoint = unwatched) -> Clue:
        """For what the user wants hidden, whatever the tagger thinks of it."""
        start = max(0, span.start - _CONTEXT)
        text, span = text[start : span.end + _CONTEXT], span.shifted(-start)
        stage = stages(checkpoint, tagging=1, generalizing=4)
        judged = _Judged(text, self.tagger, stage["tagging"])
        labels = [label for label in LABELS if label not in ("none", "id")]
        label = max(labels, key=lambda label: judged.at(span)[:, LABELS.index(label)].sum())
        slots = Slots(text, slots_of(text, with_subjects(text, [Tag(span, label)])))
        clue = next(self.generalized(slots, stage["generalizing"]), Clue(span, "chosen"))
        detail = clue.reach.shifted(start)
        return replace(
            clue, span=span.shifted(start), detail=detail, kind="chosen", default="generalize"
        )

    def _may_tell(self, slot: Slot) -> bool:
        return self.is_wary and slot.tag.label not in ("self", "person")

    def generalized(self, slots: Slots, checkpoint: Checkpoint) -> Iterator[Clue]:
        stand_ins: Sequence[str | None]
        if self.generalizer and self.last:
            stand_ins = self.last.stand_ins(slots, self.generalizer, checkpoint)
        elif self.generalizer:
            stand_ins = self.generalizer.stand_ins(slots, checkpoint)
        else:
            stand_ins = [
                slots.plain(n) if s.tag.is_sure or self._may_tell(s) else None
                for n, s in enumerate(slots.slots)
            ]
        words = (
            _gap(s, slots.text) if w is None else w
            for s, w in zip(slots.slots, stand_ins, strict=True)
        )
        edits = edits_of(slots.text, slots.slots, words)
        for slot, edit, amounts, stand_in in zip(
            slots.slots, edits, slots.amounts, stand_ins, strict=True
        ):
            tag = slot.tag
            # A sure detail, or a name, is never kept for want of words.
            is_doubtful = stand_in is None and not (tag.is_sure or may_be_name(slots.text, tag))
            is_same = edit.replacement == edit.span.of(slots.text)
            if is_same or (is_doubtful and _is_empty(tag.span.of(slots.text))):
                continue
            yield Clue(
                tag.span,
                "time" if [*amounts] == ["hours"] else _kind(tag),
                edit.replacement,
                edit.span,
                "keep" if tag.label == "point" or is_doubtful else "generalize",
                tag.subject,
                DOUBTFUL if is_doubtful else None,
                is_left_out=not edit.replacement,
            )


def _unpublic(text: str, tags: Sequence[Tag]) -> list[Tag]:
    """Without those that hold only a code or a figure that is the same for everyone."""
    rest = cache(lambda is_id: public.blotted(text, with_moments=is_id))

    def is_public(tag: Tag) -> bool:
        is_id = tag.label == "id"
        if not (is_id or regex.search(r"\d", tag.span.of(text))):
            return False
        return _is_empty(tag.span.of(rest(is_id)))

    return [tag for tag in tags if not is_public(tag)]


def _is_plain(words: str) -> bool:
    return all(entry(word).is_ordinary for word in words.split())


def _is_empty(words: str) -> bool:
    """Whether they are all small words."""
    return {*regex.findall(r"\w+", words.lower())} <= listed("small_words")


def _gap(slot: Slot, text: str) -> str:
    """The slot with a placeholder for its detail. A gap that shows is better than a wrong word."""
    # Half a clause is no "[name]", nor is a word that the tagger cannot place.
    is_plain = slot.tag.clarity >= _CLEAR and count_words(slot.tag.span.of(text)) <= _PHRASE
    placeholder = table("leak_kinds")[_kind(slot.tag)]["placeholder"] if is_plain else "removed"
    owns = "'s" if slot.tag.span.of(text).endswith("'s") else ""
    before, after = ([word.of(text) for word in own] for own in (slot.before, slot.after))
    # In "Priya, our new grad, had", the second comma closes what the first opened.
    if after == [","] and "," not in before and slot.tag.span.of(text).count(",") % 2:
        after = []
    return " ".join([*before, f"[{placeholder}]{owns}{''.join(after)}"])


def _kept(judged: _Judged, locked: Sequence[Span]) -> Iterator[Clue]:
    """The details among the locked words. They stay, and still count against the post."""
    for span in locked:
        words = [word.shifted(span.start) for word in words_of(span.of(judged.text))]
        if len(words) == len(rows := judged.at(span)):
            yield from (Clue(tag.span, _kind(tag)) for tag in tags_of(judged.text, words, rows))


def _kind(tag: Tag) -> str:
    return str(table("stand_ins")["labels"][tag.label]["kind"])
