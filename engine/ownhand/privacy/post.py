"""A post on its way to being published: what it gives away, and what is proposed."""

import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from ownhand.errors import InputError
from ownhand.privacy.decisions import KEEP, Choice, Decisions, Excerpt, Mention, Typed
from ownhand.privacy.finding import HIDDEN_MARK, Finding
from ownhand.privacy.repeats import repeats
from ownhand.privacy.result import Result, assemble, mention_of, reach
from ownhand.privacy.verdict import Assessment
from ownhand.text.edits import Edit, Span, apply_edits, enclosing, numbers_at
from ownhand.text.revision import Verdict
from ownhand.text.sentences import sentences

_FORMAT = 2


@dataclass(frozen=True)
class Detail:
    """One thing, with all its mentions. One choice covers them."""

    key: str = field(repr=False)
    text: str = field(repr=False)
    """The words that a choice replaces, at the first mention."""
    proposal: str | None = field(repr=False)
    """What replaces `text`: "" leaves it out, and None means that no natural words are known."""
    findings: tuple[Finding, ...]

    @property
    def is_telling(self) -> bool:
        """If not, it is only worth a look, and stays by default."""
        return any(finding.is_telling for finding in self.findings)


@dataclass(frozen=True)
class Post:
    original: str = field(repr=False)
    findings: tuple[Finding, ...] = field(repr=False)
    wording: tuple[Edit, ...] = field(default=(), repr=False)
    """Against `original`. Their replacements and alternatives hold the details' stand-ins."""
    notes: tuple[str, ...] = ()
    verdict: Assessment | None = None
    """For the decisions that the post was made with. None while the work goes on."""
    likeness: Verdict | None = field(default=None, repr=False)
    """As in `Revision.verdict`, for the changes of wording alone."""
    offers: tuple[Edit, ...] = field(default=(), repr=False)
    """Like `wording`, but they may shift the meaning, so only `Decisions.with_wording` uses one."""

    @property
    def text(self) -> str:
        """With every proposal taken."""
        return self.result().text

    @property
    def untouched(self) -> Decisions:
        """Those that keep every detail."""
        return Decisions().with_details((finding.key for finding in self.findings), KEEP)

    def result(self, decisions: Decisions | None = None) -> Result:
        decisions = decisions or Decisions()
        return assemble(self.original, self._findings(decisions), self.wording, decisions)

    def mentions(self, decisions: Decisions) -> list[Mention]:
        """Of the original, and then those that the user has typed or picked out in a wording."""
        original = Excerpt(self.original)
        found = [mention_of(finding, original) for finding in self._findings(decisions)]
        known = {mention.finding.key for mention in found}
        typed = (mention for piece in decisions.typed for mention in piece.mentions)
        return [*found, *(m for m in typed if m.is_new or m.finding.key not in known)]

    def details(self, decisions: Decisions | None = None) -> list[Detail]:
        """The most telling first, with those in what the user has typed."""
        by_key = defaultdict[str, list[Mention]](list)
        for mention in self.mentions(decisions or Decisions()):
            by_key[mention.finding.key].append(mention)
        details = []
        for key, own in by_key.items():
            source, edit = own[0].source, own[0].finding.proposal
            proposal = apply_edits(source.text, [edit.shifted(-source.start)]) if edit else None
            details.append(Detail(key, source.text, proposal, tuple(m.finding for m in own)))
        return sorted(details, key=lambda d: (not d.is_telling, min(f.fits for f in d.findings)))

    def decided(self, decisions: Decisions, keys: Collection[str], choice: Choice) -> Decisions:
        """Like `Decisions.with_details`, but a dropped sentence takes its typed words along."""
        if choice.action == "drop" and decisions.typed:
            result = self.result(decisions)
            text, marks = result.text, result.marks
            starts = [sentence.start for sentence in sentences(text)]
            spaced = [*map(Span, starts, [*starts[1:], len(text)])]
            for mark in (mark for mark in marks if mark.finding and mark.finding.key in keys):
                whole = enclosing([mark.span, *(spaced[n] for n in numbers_at(spaced, mark.span))])
                if any(other.kind == "typed" and other.span.touches(whole) for other in marks):
                    breaks = len(whole.of(text)) - len(whole.of(text).rstrip("\n"))
                    decisions = self.result(decisions).noted(Span(whole.start, whole.end - breaks))
        return decisions.with_details(keys, choice)

    def _findings(self, decisions: Decisions) -> list[Finding]:
        """With what the user has picked out. That takes the place of what is only listed."""
        hidden = [finding for finding in self.findings if finding.kind == HIDDEN_MARK]
        details = [finding for finding in self.findings if finding.kind != HIDDEN_MARK]
        spans = [*map(reach, details)] if decisions.chosen else []
        for finding in (f for chosen in decisions.chosen for f in repeats(chosen, self.original)):
            met = numbers_at(spans, finding.span)
            others = details[met.start : met.stop]
            if all(not f.is_telling and decisions.choice(f) == KEEP for f in others):
                details[met.start : met.stop] = [finding]
                spans[met.start : met.stop] = [finding.span]
        return [*details, *hidden]


def dumps(post: Post, decisions: Decisions) -> str:
    """A review as JSON, without its verdict. It holds the original, so keep it as private."""
    return json.dumps(
        {
            "format": _FORMAT,
            "original": post.original,
            "findings": [asdict(finding) for finding in post.findings],
            "wording": [asdict(edit) for edit in post.wording],
            "offers": [asdict(edit) for edit in post.offers],
            "notes": post.notes,
            "details": {key: asdict(choice) for key, choice in decisions.details.items()},
            "wordings": [[asdict(span), text] for span, text in decisions.wordings.items()],
            "typed": [asdict(typed) for typed in decisions.typed],
            "chosen": [asdict(mention) for mention in decisions.chosen],
            "declined": [asdict(span) for span in sorted(decisions.declined)],
        }
    )


def loads(text: str) -> tuple[Post, Decisions]:
    try:
        saved = json.loads(text)
        if saved["format"] > _FORMAT:
            raise InputError("This review was saved by a newer Ownhand. Please upgrade.")
        findings, wording = map(_finding, saved["findings"]), map(_edit, saved["wording"])
        decisions = Decisions(
            {key: Choice(**choice) for key, choice in saved["details"].items()},
            {Span(**span): chosen for span, chosen in saved["wordings"]},
            tuple(map(_typed, saved["typed"])),
            tuple(map(_mention, saved.get("chosen", ()))),
            frozenset(Span(**span) for span in saved.get("declined", ())),
        )
        notes, offers = tuple(saved["notes"]), tuple(map(_edit, saved.get("offers", ())))
        return Post(saved["original"], (*findings,), (*wording,), notes, offers=offers), decisions
    except (json.JSONDecodeError, KeyError, TypeError) as error:
        raise InputError("The saved review is damaged.") from error


def _edit(saved: dict[str, Any]) -> Edit:
    fields: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in saved.items()}
    fields["span"] = Span(**saved["span"])
    return Edit(**fields)


def _finding(saved: dict[str, Any]) -> Finding:
    edits = {name: saved[name] and _edit(saved[name]) for name in ("_general", "_removal")}
    return Finding(**{**saved, **edits, "span": Span(**saved["span"])})


def _mention(saved: dict[str, Any]) -> Mention:
    source = Excerpt(**{**saved["source"], "edits": tuple(map(_edit, saved["source"]["edits"]))})
    parts = {"span": Span(**saved["span"]), "finding": _finding(saved["finding"]), "source": source}
    return Mention(**{**saved, **parts})


def _typed(saved: dict[str, Any]) -> Typed:
    span, text = Span(**saved["span"]), saved["text"]
    if "mentions" in saved:
        return Typed(span, text, tuple(map(_mention, saved["mentions"])), saved["is_checked"])
    # The first format had only the details that were found in the typed text itself.
    found = sorted(map(_finding, saved["findings"] or ()), key=lambda f: f.kind == HIDDEN_MARK)
    mentions = tuple(replace(mention_of(f, Excerpt(text)), is_new=True) for f in found)
    return Typed(span, text, mentions, saved["findings"] is not None)
