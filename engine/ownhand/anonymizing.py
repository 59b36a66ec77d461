"""The story of a post: its details go first, and then its wording changes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ownhand.arguments import as_english, within_limit
from ownhand.privacy.details import Details
from ownhand.privacy.generalized import Generalized
from ownhand.privacy.leaks.finder import find_leaks
from ownhand.privacy.post import Post
from ownhand.privacy.writer import LIMITS, Writer
from ownhand.progress import Checkpoint, part
from ownhand.revise.explain import STYLE_ONLY
from ownhand.revise.settings import Settings
from ownhand.text.revision import Partial, Revision

Reword = Callable[[Sequence[str], Settings, Checkpoint], list[Revision]]
Show = Callable[[Post, float | None], object]
"""Takes the post so far, and the seconds left if they are known."""

_TAGGED, _GENERALIZED = 0.1, 0.3
_PLAIN_PHRASES = "Plain phrases stand in for the details, and some will read badly."
_DOWNLOAD = "For better ones, run `ownhand models download writer`, or see Models in the app."


class _Hurried(Exception):
    pass


@dataclass(frozen=True)
class Anonymizer:
    writer: Writer
    details: Details
    reword: Reword

    def anonymize(
        self, texts: Sequence[str], settings: Settings, show: Show | None, checkpoint: Checkpoint
    ) -> list[Post]:
        """The texts are reworded together. `show` follows the first."""
        # Plain phrases come at once, and the generalizer's stand-ins take their place.
        plain = replace(self, details=replace(self.details, generalizer=None))
        shares = _shares(part(checkpoint, 0.0, _TAGGED), len(texts))
        posts = [plain.found(text, settings.locked, next(shares)) for text in texts]
        as_english(Generalized(post).text for post in posts)
        if show:
            show(posts[0], None)
        shares = _shares(part(checkpoint, _TAGGED, _GENERALIZED), len(texts))
        posts = [self._generalized(post, settings, next(shares)) for post in posts]
        if show and self.details.generalizer:
            show(posts[0], None)
        general = [*map(Generalized, posts)]

        def show_piece(piece: Partial) -> None:
            if show:
                show(replace(posts[0], wording=general[0].lifted(piece.edits)), piece.seconds_left)

        left = (words for one in general for words in one.left)
        withheld = (*settings.locked, *(settings.withheld or ()), *left)
        settings = replace(settings, withheld=withheld)
        kept = (*settings.locked, *(words for one in general for words in one.stand_ins))
        settings = replace(settings, locked=kept, on_piece=show_piece if show else None)
        share = part(checkpoint, _GENERALIZED, 1.0)
        revisions = self.reword([one.text for one in general], settings, share)
        return [*map(_reworded, posts, general, revisions)]

    def found(self, text: str, locked: Iterable[str], checkpoint: Checkpoint) -> Post:
        """A post with its details and their stand-ins."""
        samples = self.writer.style.samples if self.writer.style else ()
        text = within_limit(text)
        findings = find_leaks(text, samples, self.writer.terms, locked, self.details, checkpoint)
        return Post(text, tuple(findings))

    def _generalized(self, post: Post, settings: Settings, checkpoint: Checkpoint) -> Post:
        if not any(finding.default == "generalize" for finding in post.findings):
            return post
        if self.details.generalizer is None:
            return replace(post, notes=(f"{_PLAIN_PHRASES} {_DOWNLOAD}",))

        def unless_hurried(done: float) -> None:
            checkpoint(done)
            if settings.is_hurried:
                raise _Hurried

        try:
            return self.found(post.original, settings.locked, unless_hurried)
        except _Hurried:
            return replace(post, notes=(_PLAIN_PHRASES,))


def _shares(checkpoint: Checkpoint, count: int) -> Iterator[Checkpoint]:
    return (part(checkpoint, number / count, (number + 1) / count) for number in range(count))


def as_revision(post: Post) -> Revision:
    return Revision(post.original, post.result().edits, post.notes, post.likeness, post.offers)


def _reworded(post: Post, general: Generalized, revision: Revision) -> Post:
    return replace(
        post,
        wording=general.lifted(revision.edits),
        offers=general.lifted(revision.offers),
        notes=(*post.notes, *(note for note in revision.notes if note != STYLE_ONLY), LIMITS),
        likeness=revision.verdict,
    )
