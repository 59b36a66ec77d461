"""A post on its way to being published: what it gives away, and what is proposed."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from typing import Any

from ownhand.errors import InputError
from ownhand.privacy.decisions import KEEP, Choice, Decisions, Typed
from ownhand.privacy.finding import Finding
from ownhand.privacy.result import Result, assemble, reach
from ownhand.privacy.verdict import Assessment
from ownhand.text.edits import Edit, Span, apply_edits
from ownhand.text.revision import Verdict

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
        return any(finding.default != "keep" for finding in self.findings)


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
        return assemble(self.original, self.findings, self.wording, decisions or Decisions())

    def details(self, decisions: Decisions | None = None) -> list[Detail]:
        """The most telling first, with those in what the user has typed."""
        mentions = defaultdict[str, list[tuple[str, Finding]]](list)
        typed = [(t.text, t.findings or ()) for t in (decisions.typed if decisions else ())]
        for text, findings in ((self.original, self.findings), *typed):
            for finding in findings:
                mentions[finding.key].append((text, finding))
        details = []
        for key, own in mentions.items():
            text, first = own[0]
            span, edit = reach(first), first.proposal
            proposal = apply_edits(span.of(text), [edit.shifted(-span.start)]) if edit else None
            details.append(Detail(key, span.of(text), proposal, tuple(f for _, f in own)))
        return sorted(details, key=lambda d: (not d.is_telling, min(f.fits for f in d.findings)))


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


def _typed(saved: dict[str, Any]) -> Typed:
    findings = None if saved["findings"] is None else tuple(map(_finding, saved["findings"]))
    return Typed(Span(**saved["span"]), saved["text"], findings)
