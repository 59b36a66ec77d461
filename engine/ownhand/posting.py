"""Before you post: the steps that the app and the command line share."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from ownhand.errors import InputError
from ownhand.privacy.finding import Finding
from ownhand.privacy.risk import Risk
from ownhand.progress import Checkpoint, part, unwatched
from ownhand.revise.settings import Settings
from ownhand.text.revision import Revision

if TYPE_CHECKING:
    from ownhand.engine import Engine
    from ownhand.library import Library
    from ownhand.style.register.drift import Drift
    from ownhand.style.style import Style

CHECK_LIMITS = (
    "The check can miss details. It cannot hide your account, the time you post, a work device or "
    "network, or facts that few people know."
)
LIMITS = f"This makes linking harder and does not prevent it. {CHECK_LIMITS}"
NO_REPORT = "There is no report on style without a profile of your writing."
_NOT_ENGLISH = "This does not look like English: rely only on the identifiers and hidden marks."
_TERMS, _DECOY_SECRET = "terms", "decoy-secret"


@dataclass(frozen=True)
class Writer:
    """Who posts, and whom they hide among."""

    style: "Style | None" = field(default=None, repr=False)
    suspects: "Sequence[Style]" = field(default=(), repr=False)
    terms: Sequence[str] = field(default=(), repr=False)
    earlier: Sequence[str] = field(default=(), repr=False)


@dataclass(frozen=True)
class Report:
    before: Risk
    after: Risk
    drift: "Drift | None"
    """None without the parser, or if the text is unchanged."""

    @property
    def lines(self) -> list[str]:
        return [str(self.after), *([f"Register: {self.drift}"] if self.drift else [])]

    @property
    def brief(self) -> str:
        if self.before is self.after:
            return self.after.brief
        return f"{self.before.brief} before; {self.after.brief} after"


def saved_terms(library: "Library", profile: str) -> list[str]:
    return list(library.store.preferences.get(_TERMS, [], profile=profile))


def save_terms(library: "Library", profile: str, terms: Iterable[str]) -> None:
    library.store.preferences.set(_TERMS, tidy_terms(terms), profile=profile)


def tidy_terms(terms: Iterable[str]) -> list[str]:
    spaced = (" ".join(term.split()) for term in terms)
    return list({term.casefold(): term for term in spaced if term}.values())


def under_pseudonym(library: "Library", settings: Settings) -> Settings:
    """Mix the pseudonym with a secret, since its readers know it. The name itself is not stored."""
    if settings.pseudonym is None:
        return settings
    secret = library.store.preferences.update(_DECOY_SECRET, lambda s: s or secrets.token_hex())
    return replace(
        settings, pseudonym=f"{secret} {' '.join(settings.pseudonym.casefold().split())}"
    )


def load_writer(
    library: "Library",
    engine: "Engine",
    profile: str,
    suspects: Sequence[str],
    checkpoint: Checkpoint = unwatched,
) -> Writer:
    if profile in suspects:
        raise InputError(f"“{profile}” is the writer, and cannot be a suspect too.")
    names, styles = [profile, *dict.fromkeys(suspects)], list["Style"]()
    for number, name in enumerate(names):
        share = number / len(names), (number + 1) / len(names)
        try:
            styles.append(library.style(name, engine, part(checkpoint, *share)))
        except InputError as error:
            if not number:
                raise
            raise InputError(f"The suspect “{name}” cannot be used. {error}") from error
    return Writer(styles[0], styles[1:], saved_terms(library, profile))


def is_checkable(text: str) -> bool:
    """Whether it is English, as the rules for names and the report on style need."""
    from ownhand.privacy.marks import Unmarked
    from ownhand.text.language import is_english

    return is_english(Unmarked(text).text)


def check_notes(text: str) -> tuple[str, ...]:
    return (CHECK_LIMITS,) if is_checkable(text) else (_NOT_ENGLISH, CHECK_LIMITS)


def propose(
    engine: "Engine",
    text: str,
    writer: Writer,
    settings: Settings,
    checkpoint: Checkpoint = unwatched,
) -> tuple[Revision, list[Finding]]:
    """The changes of style and the findings, both against `text`. `merged_edits` joins them."""
    from ownhand.privacy.marks import Unmarked
    from ownhand.revise.explain import STYLE_ONLY

    # Hidden marks would keep the rules from seeing the words that hold them.
    unmarked = Unmarked(text)
    (revision,) = engine.revise(
        "anonymize", [unmarked.text], writer.style, settings, part(checkpoint, 0.0, 0.7)
    )
    findings = engine.leaks(
        text,
        writer.style,
        terms=writer.terms,
        locked=settings.locked,
        progress=part(checkpoint, 0.7, 1.0),
    )
    edits = tuple(map(unmarked.edit, revision.edits))
    notes = (*(note for note in revision.notes if note != STYLE_ONLY), LIMITS)
    return replace(revision, original=text, edits=edits, notes=notes), findings


def report(
    engine: "Engine", before: str, after: str, writer: Writer, checkpoint: Checkpoint = unwatched
) -> Report | None:
    """None without a style to link to."""
    if (style := writer.style) is None:
        return None
    first = engine.risk(
        before, style, writer.suspects, earlier=writer.earlier, progress=part(checkpoint, 0.0, 0.35)
    )
    if after == before:
        return Report(first, first, None)
    second = engine.risk(
        after, style, writer.suspects, earlier=writer.earlier, progress=part(checkpoint, 0.35, 0.7)
    )
    drift = engine.revision_drift(before, after, part(checkpoint, 0.7, 1.0))
    return Report(first, second, drift)
