"""The story of a post: its details go first, then its wording changes, and then it is judged."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ownhand.arguments import as_english, as_span, as_text, as_texts, within_limit
from ownhand.errors import InputError
from ownhand.privacy.decisions import Decisions
from ownhand.privacy.finding import Finding
from ownhand.privacy.generalized import Generalized, taken_out
from ownhand.privacy.leaks.finder import Leaks, find_chosen, find_leaks
from ownhand.privacy.linkability import measure_risk
from ownhand.privacy.post import Post
from ownhand.privacy.rechecking import recheck
from ownhand.privacy.risk import Risk
from ownhand.privacy.verdict import assess
from ownhand.privacy.weighing import own_words
from ownhand.privacy.writer import LIMITS, NOT_ENGLISH, Writer, check_notes, is_checkable
from ownhand.progress import Checkpoint, each, held, stages, unwatched
from ownhand.revise.candidate import REWORDING
from ownhand.revise.explain import STYLE_ONLY
from ownhand.revise.settings import Settings
from ownhand.revising import Revising, Show, with_wordings
from ownhand.style.register.analysis import analyze
from ownhand.style.register.drift import Drift, drift
from ownhand.style.style import Style
from ownhand.text.edits import Span
from ownhand.text.revision import Partial, Revision
from ownhand.toolkit import Story, or_on_cpu

_PLAIN_PHRASES = "Plain phrases stand in for the details, and some will read badly."
_DOWNLOAD = "For better ones, run `ownhand models download writer`, or see Models in the app."


class _Hurried(Exception):
    pass


@dataclass(frozen=True)
class Anonymizing(Story):
    writer: Writer
    shows_stand_ins: bool = True
    """If not, a check need not wait for the generalizer."""

    def post(
        self,
        text: str,
        settings: Settings,
        decisions: Decisions | None,
        show: Show | None,
        checkpoint: Checkpoint,
    ) -> Post:
        """With the verdict on what `decisions` make of it."""
        stage = stages(checkpoint, changing=19, judging=1)
        settings = replace(settings, withheld=taken_out(text, decisions or Decisions()))
        (post,) = self._anonymized([text], settings, show, stage["changing"])
        return self.judged(post, decisions, stage["judging"])

    def revisions(
        self, texts: Sequence[str], settings: Settings, checkpoint: Checkpoint
    ) -> list[Revision]:
        """With every proposal taken, and no verdict on the risk."""

        def show(post: Post, seconds_left: float | None) -> None:
            if settings.on_piece and seconds_left is not None:
                settings.on_piece(Partial(post.result().edits, seconds_left))

        texts = as_texts(texts, "texts")
        posts = self._anonymized(texts, settings, settings.on_piece and show, checkpoint)
        return [
            Revision(p.original, p.result().edits, p.notes, p.likeness, p.offers) for p in posts
        ]

    @or_on_cpu
    def _anonymized(
        self, texts: Sequence[str], settings: Settings, show: Show | None, checkpoint: Checkpoint
    ) -> list[Post]:
        """The texts are reworded together. `show` follows the first."""
        stage = stages(checkpoint, tagging=1, generalizing=2, rewording=7)
        details, samples, terms = self.tools.details, self._samples, self.writer.terms
        leaks = [
            Leaks(within_limit(text), samples, terms, settings.locked, details, share)
            for text, share in each(texts, stage["tagging"])
        ]
        # Plain phrases come at once, and the generalizer's stand-ins take their place.
        plain, waiting = replace(details, generalizer=None), held(stage["tagging"], 1)
        posts = [Post(own.text, (*own.findings(plain, waiting),)) for own in leaks]
        as_english(Generalized(post).text for post in posts)
        if show:
            show(posts[0], None)
        for number, share in each(range(len(posts)), stage["generalizing"]):
            posts[number] = self._generalized(posts[number], leaks[number], settings, share)
        if show and details.generalizer:
            show(posts[0], None)
        return self._reworded(posts, settings, show, stage["rewording"])

    def _generalized(
        self, post: Post, leaks: Leaks, settings: Settings, checkpoint: Checkpoint
    ) -> Post:
        if not any(finding.default == "generalize" for finding in post.findings):
            return post
        if (details := self.tools.details).generalizer is None:
            return replace(post, notes=(f"{_PLAIN_PHRASES} {_DOWNLOAD}",))
        if settings.seed is None:
            details = replace(details, last=self.tools.last_stand_ins)

        def unless_hurried(done: float) -> None:
            checkpoint(done)
            if settings.is_hurried:
                raise _Hurried

        try:
            return replace(post, findings=(*leaks.findings(details, unless_hurried),))
        except _Hurried:
            return replace(post, notes=(_PLAIN_PHRASES,))

    def _reworded(
        self, posts: Sequence[Post], settings: Settings, show: Show | None, checkpoint: Checkpoint
    ) -> list[Post]:
        """The rewriter reads the posts with their stand-ins, and leaves those alone."""
        general = [*map(Generalized, posts)]

        def show_piece(piece: Partial) -> None:
            if show:
                show(replace(posts[0], wording=general[0].lifted(piece.edits)), piece.seconds_left)

        left = (words for one in general for words in one.left)
        settings = replace(
            settings,
            withheld=(*settings.locked, *(settings.withheld or ()), *left),
            locked=(*settings.locked, *(words for one in general for words in one.stand_ins)),
            on_piece=show_piece if show else None,
        )
        texts, style = [one.text for one in general], self.writer.style
        revisions = Revising(self.tools).revise("anonymize", texts, style, settings, checkpoint)
        return [
            replace(
                post,
                wording=one.lifted(revision.edits),
                offers=one.lifted(revision.offers),
                notes=(*post.notes, *(n for n in revision.notes if n != STYLE_ONLY), LIMITS),
                likeness=revision.verdict,
            )
            for post, one, revision in zip(posts, general, revisions, strict=True)
        ]

    def with_more_wordings(
        self, post: Post, span: Span, settings: Settings, checkpoint: Checkpoint
    ) -> Post:
        """For the sentences at `span` of the original. Unchanged if none are found."""
        general, style = Generalized(post), self.writer.style
        edit = next((e for e in post.wording if e.span == span and e.kind == REWORDING), None)
        known = [edit.replacement, *edit.alternatives] if edit else []
        settings = replace(settings, locked=(*settings.locked, *general.stand_ins))
        found = Revising(self.tools).more_wordings(
            "anonymize", general.text, general.span(span), known, style, settings, checkpoint
        )
        return with_wordings(post, span, [*known, *found], edit) if found else post

    # Details alone

    @or_on_cpu
    def leaks(
        self, text: str, locked: Iterable[str], checkpoint: Checkpoint, *, recalls: bool = False
    ) -> list[Finding]:
        text, terms = within_limit(text), self.writer.terms
        details = replace(self.tools.details, last=self.tools.last_stand_ins if recalls else None)
        if not self.shows_stand_ins:
            details = replace(details, generalizer=None, is_wary=True)
        return find_leaks(text, self._samples, terms, locked, details, checkpoint)

    @or_on_cpu
    def stand_in(self, text: str, span: Span, checkpoint: Checkpoint) -> Finding:
        return find_chosen(text, as_span(span, text), self.tools.details, checkpoint)

    def checked(
        self, text: str, locked: Iterable[str], checkpoint: Checkpoint, last: Post | None = None
    ) -> Post:
        """Judged as it is. The wording of `last` stays if it was made for the same details."""
        if not as_text(text).strip():
            raise InputError("The text is empty.")
        stage = stages(checkpoint, finding=1, judging=1)
        findings = self.leaks(text, locked, stage["finding"], recalls=last is not None)
        post = Post(text, tuple(findings), notes=check_notes(text))
        post = self.judged(post, post.untouched, stage["judging"])
        if last and (last.original, last.findings) == (text, post.findings):
            return replace(post, wording=last.wording, offers=last.offers)
        return post

    def rechecked(self, post: Post, decisions: Decisions, checkpoint: Checkpoint) -> Decisions:
        waiting = held(checkpoint, 0)
        return recheck(post, decisions, lambda text: self.leaks(text, (), waiting), waiting)

    # The verdict

    def judged(self, post: Post, decisions: Decisions | None, checkpoint: Checkpoint) -> Post:
        result = post.result(decisions)
        return replace(post, verdict=assess(result, self.link(result.text, checkpoint)))

    def link(self, text: str, checkpoint: Checkpoint = unwatched) -> Risk:
        """By the worst of the writer's profiles. It refuses no text."""
        styles = [(self.writer.name, self.writer.style), *self.writer.other_styles.items()]
        if not (own := [(name, style) for name, style in styles if style]):
            return Risk(text, self.writer.obstacle)
        if not is_checkable(as_text(text)):
            return Risk(text, NOT_ENGLISH)
        risks = (
            replace(self.risk(text, style, share), profile=name)
            for (name, style), share in each(own, checkpoint)
        )
        return max(risks, key=lambda risk: risk.severity)

    @or_on_cpu
    def risk(self, text: str, me: Style, checkpoint: Checkpoint) -> Risk:
        tools, earlier = self.tools, self.writer.earlier
        me, *others = (tools.current(style, checkpoint) for style in (me, *self.writer.suspects))
        return measure_risk(text, me, others, earlier, tools.panel, tools.models.parser, checkpoint)

    def drift(self, before: str, after: str, checkpoint: Checkpoint = unwatched) -> Drift | None:
        """Of the register. It refuses no text, and is None without the parser."""
        if (parser := self.tools.models.parser) is None:
            return None
        sides = each([before, after], checkpoint)
        return drift(*(analyze(own_words(text), parser, share) for text, share in sides))

    @property
    def _samples(self) -> Sequence[str]:
        return self.writer.style.samples if self.writer.style else ()
