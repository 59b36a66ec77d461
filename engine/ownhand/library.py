"""Profiles and drafts: joins the importers, the store and the Engine, and caches each Style."""

import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from ownhand.importers.harvest import Harvest, Item, Reason
from ownhand.importers.plain import as_sample
from ownhand.importers.reading import read_pasted
from ownhand.paths import data_folder
from ownhand.progress import Checkpoint, stages, unwatched
from ownhand.store.database import FILE_NAME
from ownhand.store.exports import write_export
from ownhand.store.records import NewSample, digest, profile_name
from ownhand.store.store import Store
from ownhand.style.strength import Strength, strength_of
from ownhand.suggest.limits import Lists

if TYPE_CHECKING:
    from ownhand.engine import Engine
    from ownhand.style.flags import Flag
    from ownhand.style.style import Style
    from ownhand.suggest.voice import Voice

_SAMPLES_A_STEP = 5000
_RECENT_SAMPLES = 2000
_LISTS, _ENTRIES_OFF = "suggestion-lists", "table-entries-off"

Blend: TypeAlias = tuple[str, float]
"""A second profile, and its share."""


@dataclass(frozen=True)
class Added:
    new: int
    duplicates: int
    set_aside: int = 0
    """Of the new ones, those that Ownhand had a hand in."""

    def __str__(self) -> str:
        known = f" Skipped {self.duplicates:,} already there." if self.duplicates else ""
        own = f" Excluded {self.set_aside:,} that Ownhand helped to write." * bool(self.set_aside)
        return f"Added {counted(self.new, 'sample')}.{known}{own}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def store_exists() -> bool:
    return os.path.lexists(data_folder() / FILE_NAME)


class Library:
    """Any thread may use it. What takes an `engine` follows that one's rules for threads."""

    def __init__(self, passphrase: str | None = None) -> None:
        self.store = Store(data_folder(), passphrase or os.environ.get("OWNHAND_PASSPHRASE"))
        self._styles: dict[int, tuple[tuple[int, int], Style]] = {}
        self._voice: tuple[object, Voice] | None = None

    def close(self) -> None:
        self.store.close()

    def add(self, profile: str, items: Sequence[Item], checkpoint: Checkpoint = unwatched) -> Added:
        """All or nothing. What matches a draft that Ownhand revised goes in excluded."""
        profile_name(profile)
        assisted, samples = self.store.drafts.assisted(), []
        for number, item in enumerate(items):
            if number % _SAMPLES_A_STEP == 0:
                checkpoint(number / len(items))
            samples.append(
                NewSample(item.text, item.source, item.date, digest(item.text) in assisted)
            )
        set_aside = {sample.text for sample in samples if sample.is_excluded}
        if set_aside:
            set_aside -= self.store.texts(profile)
        # With no checkpoint: all the samples go in, in one short transaction.
        new = self.store.add_samples(profile, samples) if samples else 0
        return Added(new, len(samples) - new, set_aside=len(set_aside))

    def add_harvest(
        self, profile: str, harvest: Harvest, checkpoint: Checkpoint = unwatched
    ) -> Added:
        harvest.require_speaker()
        added = self.add(profile, harvest.kept, checkpoint)
        return replace(
            added, duplicates=added.duplicates + harvest.count(Reason.DUPLICATE, Reason.KNOWN)
        )

    def add_text(self, profile: str, text: str) -> Added:
        return self.add(profile, read_pasted(text).kept)

    def edit_sample(self, profile: str, id: int, text: str) -> None:
        self.store.edit_sample(profile, id, as_sample(text))

    def merge_profiles(self, name: str, into: str) -> int:
        self._styles.pop(self.store.revision(name)[0], None)
        return self.store.merge_profiles(name, into)

    def remove_profile(self, name: str) -> None:
        self._styles.pop(self.store.revision(name)[0], None)
        self.store.remove_profile(name)

    def export_profile(self, profile: str, path: Path, passphrase: str | None) -> None:
        """With None for a passphrase, anyone can read the file."""
        write_export(path, profile_name(profile), self.store.samples(profile), passphrase)

    def restore_profile(self, name: str, samples: Sequence[NewSample]) -> Added:
        """Always a new profile, from what `read_export` gave."""
        new = self.store.create_profile(name, samples)
        return Added(new, len(samples) - new)

    def lists(self, profile: str) -> Lists:
        return Lists.checked(**self.store.preferences.get(_LISTS, asdict(Lists()), profile=profile))

    def save_lists(self, profile: str, lists: Lists) -> None:
        self.store.preferences.set(_LISTS, asdict(lists), profile=profile)

    def voice(
        self,
        profile: str,
        blend: Blend | None,
        engine: "Engine",
        checkpoint: Checkpoint = unwatched,
    ) -> "Voice":
        """From the latest included samples, with the lists of `profile`."""
        from ownhand.style.blending import checked_weight
        from ownhand.style.style import Source

        shares = [(profile, 1 - checked_weight(blend[1])), blend] if blend else [(profile, 1.0)]
        lists = self.lists(profile)
        key = [(self.store.revision(name), share) for name, share in shares], lists
        # Read once, since the other thread may be learning another voice.
        known = self._voice
        if known is None or known[0] != key:
            sources = [
                Source(tuple(self.store.latest_texts(name, _RECENT_SAMPLES)), share)
                for name, share in shares
            ]
            self._voice = known = key, engine.suggesting.voice(sources, lists, checkpoint)
        return known[1]

    def blended(
        self,
        profile: str,
        blend: Blend | None,
        engine: "Engine",
        checkpoint: Checkpoint = unwatched,
    ) -> "Style":
        stage = stages(checkpoint, own=1, other=bool(blend))
        style = self.style(profile, engine, stage["own"])
        if blend is None:
            return style
        other = self.style(blend[0], engine, stage["other"])
        return engine.blend(style, other, blend[1])

    def strength(self, profile: str) -> Strength:
        return strength_of(self.store.selection(profile).texts)

    def style(self, profile: str, engine: "Engine", checkpoint: Checkpoint = unwatched) -> "Style":
        """Reads only the samples that are new to this panel. A cancelled job keeps its gains."""
        from ownhand.style.learning import panel_version

        revision, off = self.store.revision(profile), self.entries_off(profile)
        learned_at, style = self._styles.get(revision[0], (None, None))
        version = panel_version(engine.panel, engine.models.parser)
        if not (style and learned_at == revision and style.panel_version == version):
            selection = self.store.selection(profile)
            style = engine.style(selection.texts, cache=selection, progress=checkpoint)
            revision = selection.revision
        style = style if style.off == off else style.without(off)
        self._styles[revision[0]] = revision, style
        return style

    def entries_off(self, profile: str) -> frozenset[str]:
        return frozenset(self.store.preferences.get(_ENTRIES_OFF, (), profile=profile))

    def turn_entry(self, profile: str, key: str, is_on: bool) -> None:
        """Whether Rewrite uses this entry of the profile's table."""

        def change(off: list[str]) -> list[str]:
            return sorted({*off} - {key} if is_on else {*off, key})

        self.store.preferences.update(_ENTRIES_OFF, change, [], profile=profile)

    def flags(
        self, profile: str, engine: "Engine", checkpoint: Checkpoint = unwatched
    ) -> "dict[int, Flag]":
        """By id, the included samples that look like someone else's or a machine's."""
        from ownhand.style.flags import flag_samples

        selection = self.store.selection(profile)
        found = flag_samples(selection.texts, engine.panel, checkpoint)
        return {selection.ids[index]: flag for index, flag in found.items()}
