"""Each writer's first 16 posts are the profile, and later ones the test."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from benchmarks.protocol import Posts, authors_of
from benchmarks.suggesting.batched import Batched
from ownhand.engine import Engine
from ownhand.models.catalogue import lookup, require
from ownhand.style.style import Source
from ownhand.suggest.adapted import Adapted
from ownhand.suggest.limits import Lists
from ownhand.suggest.voice import Voice

PROFILE_POSTS = 16


@dataclass(frozen=True)
class Writer:
    profile: Posts
    later: Posts


def load_writers(corpora: Path, name: str) -> list[Writer]:
    posts = ([" ".join(post.rows) for post in author.posts] for author in authors_of(corpora, name))
    return [Writer(own[:PROFILE_POSTS], own[PROFILE_POSTS:]) for own in posts]


def voice_of(*sources: Source) -> Voice:
    return _engine().suggesting.voice(sources, Lists())


def adapted_to(samples: Sequence[str]) -> Adapted:
    return Adapted(batched(), voice_of(Source(tuple(samples))))


@cache
def batched() -> Batched:
    return Batched(require(lookup("suggest")), _engine().device)


@cache
def _engine() -> Engine:
    return Engine()
