"""`ownhand anonymize`."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Annotated

import typer

from ownhand import posting
from ownhand.cli import check
from ownhand.cli.console import (
    AsJson,
    DeviceName,
    File,
    ProfileOption,
    emit,
    emit_json,
    opened_library,
    say,
    showing_progress,
    text_of,
)
from ownhand.cli.texts import Effort, Locked, Seed, ServerAddress, ServerModel, Strength, own_server
from ownhand.privacy.decisions import Choice, Decisions
from ownhand.privacy.finding import Action, Finding
from ownhand.progress import unwatched
from ownhand.revise.settings import DEFAULT_EFFORT, DEFAULT_STRENGTH, Settings
from ownhand.text.revision import Revision

Kinds = Annotated[
    list[str] | None, typer.Option(metavar="KIND", help="A kind of finding, or all. Repeatable.")
]


def anonymize(
    file: File = None,
    profile: ProfileOption = None,
    effort: Effort = DEFAULT_EFFORT,
    strength: Strength = DEFAULT_STRENGTH,
    locked: Locked = None,
    seed: Seed = None,
    pseudonym: Annotated[
        str | None, typer.Option(help="Give this post the voice of others under this name.")
    ] = None,
    keep: Kinds = None,
    generalize: Kinds = None,
    remove: Kinds = None,
    terms: check.Terms = None,
    suspects: check.Suspects = None,
    earlier: check.Earlier = None,
    server: ServerAddress = None,
    server_model: ServerModel = None,
    device: DeviceName = "auto",
    as_json: AsJson = False,
) -> None:
    """Remove a post's identifiers, generalize its telling details, and change its style.

    --keep, --generalize and --remove decide otherwise for a kind of detail.
    """
    settings = Settings.checked(effort, seed, strength, locked or (), pseudonym)
    actions = check.actions_by_kind({"keep": keep, "generalize": generalize, "remove": remove})
    own, text = own_server(server, server_model), text_of(file)
    if pseudonym is not None:
        with opened_library() as library:
            settings = posting.under_pseudonym(library, settings)
    engine, writer = check.writer_of(profile, terms, suspects, earlier, device)
    engine.server, story = own, engine.anonymizing(writer)
    with showing_progress("Anonymizing") as checkpoint:
        post = story.post(text, settings, None, None, checkpoint)
    chosen = {finding: actions.get(finding.kind, finding.default) for finding in post.findings}
    decisions = Decisions({f.key: Choice(actions[f.kind]) for f in chosen if f.kind in actions})
    result = post.result(decisions)
    verdict = (story.judged(post, decisions, unwatched) if actions else post).verdict
    assert verdict
    drift = story.drift(text, result.text) if verdict.link.risk else None
    if as_json:
        before, after = engine.link(text, writer).risk, verdict.link.risk
        risks = (
            before
            and after
            and {
                "before": check.risk_json(before),
                "after": check.risk_json(after),
                "register": drift and str(drift),
            }
        )
        emit_json(
            {
                "text": result.text,
                **asdict(Revision(text, result.edits, post.notes, post.likeness)),
                "findings": check.findings_json(post, chosen),
                "risk": risks,
                "assessment": check.verdict_json(verdict),
            }
        )
    else:
        emit(result.text)
    judged = [str(verdict), verdict.numbers, f"Register: {drift}" if drift else ""]
    for line in (f"Changes: {len(result.edits)}.", *_account(chosen), *judged, *post.notes):
        if line:
            say(line)


def _account(chosen: Mapping[Finding, Action]) -> Iterator[str]:
    """By kind only: the standard error often ends up in a log, so it quotes none of the text."""
    changed, kept = Counter[str](), Counter[str]()
    for finding, action in chosen.items():
        (kept if action == "keep" else changed)[finding.kind] += 1
    advice = " `ownhand check` shows them."
    for title, kinds, end in (("Details changed", changed, ""), ("Still there", kept, advice)):
        if kinds:
            yield f"{title}: {', '.join(f'{kind} {n}' for kind, n in kinds.items())}.{end}"
