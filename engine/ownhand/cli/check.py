"""`ownhand check`, `terms` and `own`, and what `anonymize` shares with them."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import regex
import typer

from ownhand import posting
from ownhand.cli.console import (
    AsJson,
    DeviceName,
    File,
    ProfileOption,
    emit,
    emit_json,
    new_engine,
    opened_library,
    printable,
    say,
    showing_progress,
    text_of,
)
from ownhand.errors import InputError
from ownhand.privacy.finding import Action, Finding
from ownhand.privacy.post import Post
from ownhand.privacy.risk import Risk
from ownhand.privacy.verdict import Assessment
from ownhand.privacy.writer import Writer
from ownhand.text.decoding import read_text
from ownhand_resources import table

if TYPE_CHECKING:
    from ownhand.engine import Engine

Terms = Annotated[
    list[str] | None, typer.Option("--term", help="Words that must not appear. Repeatable.")
]
Suspects = Annotated[
    list[str] | None,
    typer.Option("--suspect", help="The profile of someone you hide among. Repeatable."),
]
Earlier = Annotated[
    list[Path] | None,
    typer.Option(readable=False, help="An earlier post that this must not link to. Repeatable."),
]


def check(
    file: File = None,
    profile: ProfileOption = None,
    terms: Terms = None,
    suspects: Suspects = None,
    earlier: Earlier = None,
    device: DeviceName = "auto",
    as_json: AsJson = False,
) -> None:
    """List what a text gives away, the most telling first, and give a verdict on it."""
    text = text_of(file)
    engine, writer = writer_of(profile, terms, suspects, earlier, device)
    with showing_progress("Checking") as checkpoint:
        story = replace(engine.anonymizing(writer), shows_stand_ins=as_json)
        post = story.checked(text, (), checkpoint)
    verdict = post.verdict
    assert verdict
    risk = verdict.link.risk
    notes = list(dict.fromkeys(filter(None, ("" if risk else str(verdict.link), *post.notes))))
    if as_json:
        found = findings_json(post, {finding: finding.default for finding in post.findings})
        judged = {"risk": risk and risk_json(risk), "assessment": verdict_json(verdict)}
        emit_json({"findings": found, **judged, "notes": notes})
    else:
        ranked = [finding for detail in post.details() for finding in detail.findings]
        lines = [*finding_lines(text, ranked)] or ["The check found no details."]
        if risk:
            lines += ["", str(risk), *(f"- Style: {p.reason}" for p in risk.pointers)]
            lines += [f"- Subject: {pointer.reason}" for pointer in risk.subject_words]
        emit(printable("\n".join(lines) + "\n"))
    for note in (str(verdict), *(note for note in notes if note != verdict.style)):
        say(note)


def own(
    add: Annotated[list[str] | None, typer.Option(help="A profile of yours. Repeatable.")] = None,
    remove: Annotated[list[str] | None, typer.Option(help="One that is not. Repeatable.")] = None,
) -> None:
    """Print or change which profiles are your own. A post is judged against all of them."""
    marks = {**dict.fromkeys(add or (), True), **dict.fromkeys(remove or (), False)}
    with opened_library() as library:
        for name in marks:
            library.store.revision(name)  # Refuses an unknown name before anything is changed.
        for name, is_own in marks.items():
            posting.mark_own(library, name, is_own)
        emit(printable("".join(f"{name}\n" for name in posting.own_profiles(library))))


def terms(
    profile: Annotated[str, typer.Option(help="Whose list it is.")],
    add: Annotated[list[str] | None, typer.Option(help="A term to add. Repeatable.")] = None,
    remove: Annotated[list[str] | None, typer.Option(help="A term to drop. Repeatable.")] = None,
) -> None:
    """Print or change a profile's list of words that `check` and `anonymize` look for."""
    dropped = {term.casefold() for term in posting.tidy_terms(remove or ())}
    with opened_library() as library:
        listed = posting.tidy_terms([*posting.saved_terms(library, profile), *(add or ())])
        if dropped - {term.casefold() for term in listed}:
            raise InputError("A term to remove is not on the list. Nothing was changed.")
        listed = [term for term in listed if term.casefold() not in dropped]
        if add or remove:
            posting.save_terms(library, profile, listed)
    emit(printable("".join(f"{term}\n" for term in listed)))


def writer_of(
    profile: str | None,
    terms: Sequence[str] | None,
    suspects: Sequence[str] | None,
    earlier: Sequence[Path] | None,
    device: str,
) -> "tuple[Engine, Writer]":
    """Without a profile, the store is not opened."""
    if profile is None:
        if suspects or earlier:
            raise InputError("--suspect and --earlier need your own samples. Add --profile.")
        return new_engine(device), Writer(terms=terms or ())
    posts = [read_text(path) for path in earlier or ()]
    with opened_library() as library:
        engine = new_engine(device)
        with showing_progress("Learning the style") as checkpoint:
            writer = posting.load_writer(library, engine, profile, suspects or (), checkpoint)
    return engine, replace(writer, terms=[*writer.terms, *(terms or ())], earlier=posts)


def actions_by_kind(asked: Mapping[Action, Sequence[str] | None]) -> dict[str, Action]:
    """What is asked for one kind goes before what is asked for "all"."""
    kinds, actions = list(table("leak_kinds")), dict[str, Action]()
    for action, named in asked.items():
        for kind in named or ():
            if kind not in (*kinds, "all"):
                raise InputError(f"Unknown kind {kind!r}. Choose from: all, {', '.join(kinds)}.")
            if actions.setdefault(kind, action) != action:
                raise InputError(f"Both --{actions[kind]} and --{action} name {kind}.")
    return {**dict.fromkeys(kinds, actions.pop("all")), **actions} if "all" in actions else actions


def finding_lines(text: str, findings: Sequence[Finding]) -> Iterator[str]:
    starts = [0, *(end.end() for end in regex.finditer(r"\r\n?|\n", text))]
    for finding in findings:
        line = bisect_right(starts, finding.span.start)
        column = finding.span.start - starts[line - 1] + 1
        yield f"{line}:{column}\t{finding.kind}\t{finding.shown(text)}\t{finding.reason}"


def findings_json(post: Post, actions: Mapping[Finding, Action]) -> list[dict[str, object]]:
    """In the order of the text."""
    ranks = {detail.key: rank for rank, detail in enumerate(post.details(), start=1)}
    return [
        {
            "span": asdict(finding.span),
            "text": finding.span.of(post.original),
            "kind": finding.kind,
            "reason": finding.reason,
            "action": actions[finding],
            "proposal": finding.proposal and finding.proposal.replacement,
            "rank": ranks[finding.key],
        }
        for finding in post.findings
    ]


def verdict_json(verdict: Assessment) -> dict[str, object]:
    words = {name: value for name, value in vars(verdict).items() if name != "link"}
    subjects = [asdict(pointer) for pointer in verdict.link.subject_words]
    return {**words, "profile": verdict.link.profile, "subject_words": subjects}


def risk_json(risk: Risk) -> dict[str, object]:
    public, names = asdict(risk), ("band", "rank", "among", "pointers", "links_to_earlier")
    return {**{name: public[name] for name in names}, "summary": str(risk)}
