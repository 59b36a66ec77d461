"""What the store knows of who posts: their profiles, their terms and their pseudonyms."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ownhand.errors import InputError
from ownhand.privacy.writer import NO_REPORT, Writer
from ownhand.progress import Checkpoint, each, unwatched
from ownhand.revise.settings import Settings

if TYPE_CHECKING:
    from ownhand.engine import Engine
    from ownhand.library import Library
    from ownhand.style.style import Style

_TERMS, _OWN, _DECOY_SECRET = "terms", "is-own", "decoy-secret"
MADE_UP = "made up"
"""The source of the examples' samples, which are nobody's own."""


def saved_terms(library: "Library", profile: str) -> list[str]:
    return list(library.store.preferences.get(_TERMS, [], profile=profile))


def save_terms(library: "Library", profile: str, terms: Iterable[str]) -> None:
    library.store.preferences.set(_TERMS, tidy_terms(terms), profile=profile)


def tidy_terms(terms: Iterable[str]) -> list[str]:
    spaced = (" ".join(term.split()) for term in terms)
    return list({term.casefold(): term for term in spaced if term}.values())


def under_pseudonym(library: "Library", settings: Settings) -> Settings:
    """With the store's secret, so that the window and the command line give one voice."""
    if settings.pseudonym is None:
        return settings
    secret = library.store.preferences.update(_DECOY_SECRET, lambda s: s or secrets.token_hex())
    return replace(settings, secret=secret)


def own_profiles(library: "Library") -> list[str]:
    """Those that are marked as the user's own writing. The first is, unless they say otherwise."""
    store, profiles = library.store, library.store.profiles()
    real = (p.name for p in profiles if store.sources(p.name).keys() - {MADE_UP})
    first = next(real, None)
    return [
        p.name for p in profiles if store.preferences.get(_OWN, p.name == first, profile=p.name)
    ]


def mark_own(library: "Library", profile: str, is_own: bool) -> None:
    library.store.preferences.set(_OWN, is_own, profile=profile)


def merge_profiles(library: "Library", name: str, into: str) -> int:
    """Counts the samples moved. If they were the user's own, so is `into` from now on."""
    is_own, moved = name in own_profiles(library), library.merge_profiles(name, into)
    if is_own:
        mark_own(library, into, True)
    return moved


def load_writer(
    library: "Library",
    engine: "Engine",
    profile: str,
    suspects: Sequence[str],
    checkpoint: Checkpoint = unwatched,
) -> Writer:
    """With every profile that is the user's own. One that is too small is passed over."""
    if profile in suspects:
        raise InputError(f"“{profile}” is the writer, and cannot be a suspect too.")
    own = [
        name for name in dict.fromkeys([profile, *own_profiles(library)]) if name not in suspects
    ]
    # This also refuses a profile that does not exist.
    terms = tidy_terms(term for name in own for term in saved_terms(library, name))
    names, styles, obstacle = [*own, *dict.fromkeys(suspects)], dict[str, "Style"](), NO_REPORT
    for name, share in each(names, checkpoint):
        try:
            styles[name] = library.style(name, engine, share)
        except InputError as error:
            if name in suspects:
                raise InputError(f"The suspect “{name}” cannot be used. {error}") from error
            obstacle = f"The profile “{name}” cannot be used to judge the style. {error}"
    others = {name: styles[name] for name in own[1:] if name in styles}
    hidden_among = [styles[name] for name in dict.fromkeys(suspects)]
    return Writer(styles.get(profile), hidden_among, terms, (), profile, others, obstacle)
