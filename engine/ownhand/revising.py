"""The story of a revision: of whole texts, or of some sentences in a review."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Literal, TypeAlias

from ownhand.arguments import as_english, as_span
from ownhand.errors import InputError
from ownhand.privacy.post import Post
from ownhand.progress import Checkpoint, unwatched
from ownhand.revise.candidate import REWORDING
from ownhand.revise.proposers.own_server import OwnServer
from ownhand.revise.pseudonyms import decoy_key
from ownhand.revise.reviser import Reviser
from ownhand.revise.settings import Settings
from ownhand.style.style import Style
from ownhand.text.edits import Edit, Span, apply_edits, enclosing
from ownhand.text.protected import protected_regions
from ownhand.text.revision import NO_WORDING, PROPOSED, Partial, Revision
from ownhand.toolkit import Story, or_on_cpu

Goal: TypeAlias = Literal["anonymize", "rewrite", "rephrase"]
Show: TypeAlias = Callable[[Post, float | None], object]
"""Takes the post so far, and the seconds left if they are known."""

_STOPS = ".!?"
_ASKED_FOR = "You asked for other wordings."


class Revising(Story):
    @or_on_cpu
    def revise(
        self,
        goal: Goal,
        texts: Sequence[str],
        style: Style | None,
        settings: Settings,
        checkpoint: Checkpoint = unwatched,
    ) -> list[Revision]:
        """One Revision for each text, or for "rephrase" several of its one text."""
        if goal == "rewrite" and style is None:
            raise InputError("Rewriting needs a profile to aim at.")
        texts, reviser = as_english(texts), self.reviser(style, settings, checkpoint)
        if server := self.tools.server:
            reviser = replace(reviser, server=OwnServer(server, self.tools.notify))
        if goal == "rephrase":
            return reviser.rephrase(texts[0], checkpoint)
        return (reviser.anonymize if goal == "anonymize" else reviser.rewrite)(texts, checkpoint)

    @or_on_cpu
    def more_wordings(
        self,
        goal: Goal,
        text: str,
        span: Span,
        known: Sequence[str],
        style: Style | None,
        settings: Settings,
        checkpoint: Checkpoint = unwatched,
    ) -> list[str]:
        """Other than the `known` ones. They always come from the model, at the usual strength."""
        settings = Settings.checked(
            locked=settings.locked, pseudonym=settings.pseudonym, secret=settings.secret
        )
        span, reviser = as_span(span, text), self.reviser(style, settings, checkpoint)
        return reviser.more_wordings(text, span, goal == "anonymize", known, checkpoint)

    def rewritten(
        self,
        last: Post,
        span: Span | None,
        show: Show,
        style: Style | None,
        settings: Settings,
        checkpoint: Checkpoint,
    ) -> Post:
        """`last` with the sentences at `span` rewritten, or all of them. Other changes stay."""
        original, part = last.original, span or Span(0, len(last.original))

        def post(edits: Iterable[Edit], offers: Iterable[Edit] = ()) -> Post:
            wording = _displacing(last.wording, part, _placed(original, part, edits))
            asked = _displacing(last.offers, part, _placed(original, part, offers))
            return Post(original, (), wording, offers=asked)

        def show_piece(piece: Partial) -> None:
            show(post(piece.edits), piece.seconds_left)

        settings = replace(settings, on_piece=show_piece)
        (revision,) = self.revise("rewrite", [part.of(original)], style, settings, checkpoint)
        likeness = [str(revision.verdict)] if revision.verdict and not span else []
        return replace(post(revision.edits, revision.offers), notes=(*likeness, *revision.notes))

    def rephrased(
        self,
        post: Post,
        span: Span,
        style: Style | None,
        settings: Settings,
        checkpoint: Checkpoint,
    ) -> Post:
        """With more wordings of `span`, after those that it has."""
        original, inside = post.original, [e for e in post.wording if e.span.overlaps(span)]
        span = enclosing([span, *(edit.span for edit in inside)])
        own, found, notes = span.of(original), list[str](), [*post.notes]

        def reading(edits: Iterable[Edit]) -> str:
            return apply_edits(own, [edit.shifted(-span.start) for edit in edits])

        known = [reading(inside), *(a for e in inside if e.span == span for a in e.alternatives)]
        if inside and style and settings.effort != "quick":
            found = self.more_wordings(
                "rewrite", original, span, known, style, settings, checkpoint
            )
        if not found:
            revisions = self.revise("rephrase", [own], style, settings, checkpoint)
            found = [reading(_placed(original, span, revision.edits)) for revision in revisions]
            notes += (note for one in revisions for note in one.notes if note.endswith(PROPOSED))
        if {*found} <= {*known, own}:
            raise InputError(NO_WORDING)
        wordings = [wording for wording in dict.fromkeys([*known, *found]) if wording != own]
        post = with_wordings(post, span, wordings, inside[0] if inside else None)
        return replace(post, notes=tuple(dict.fromkeys(notes)))

    def reviser(self, style: Style | None, settings: Settings, checkpoint: Checkpoint) -> Reviser:
        tools, settings = self.tools, replace(settings, pseudonym=decoy_key(settings))
        style = None if style is None else tools.current(style, checkpoint)
        return Reviser(tools.panel, tools.models, style, settings, tools.last_run)


def with_wordings(post: Post, span: Span, wordings: Sequence[str], old: Edit | None) -> Post:
    """With `wordings` for `span`, the first of them applied, for the reason of the `old` edit."""
    edit = Edit(span, wordings[0], REWORDING, old.reason if old else _ASKED_FOR, (*wordings[1:],))
    return replace(post, wording=_displacing(post.wording, span, [edit]))


def _displacing(old: Iterable[Edit], span: Span, new: Iterable[Edit]) -> tuple[Edit, ...]:
    others = (edit for edit in old if not edit.span.overlaps(span))
    return tuple(sorted([*others, *new], key=lambda edit: edit.span))


def _placed(text: str, span: Span, edits: Iterable[Edit]) -> list[Edit]:
    """Edits of `span` alone, as edits of all of `text`."""

    placed = [edit.shifted(span.start) for edit in edits]
    if span.of(text).strip() == text.strip():
        return placed
    # The sentences alone do not show that they lie in a block of code or a quotation.
    around = [r for r in protected_regions(text) if r.start < span.start or span.end < r.end]
    free = [edit for edit in placed if not any(map(edit.span.overlaps, around))]
    stop = text[span.end - 1 : span.end]
    if stop not in _STOPS or not text[span.end :].strip():
        return free
    # The engine takes the last sentence for the text's end, and may drop its full stop.
    return [_stopped(edit, stop) if edit.span.end == span.end else edit for edit in free]


def _stopped(edit: Edit, stop: str) -> Edit:
    first, *rest = (
        wording + stop * (not wording or wording[-1].isalnum())
        for wording in (edit.replacement, *edit.alternatives)
    )
    return replace(edit, replacement=first, alternatives=tuple(rest))
