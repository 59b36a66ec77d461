"""The Engine's work, as jobs that pause. `Engine` runs each whole; the app interleaves them."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, wraps
from pathlib import Path
from random import Random
from typing import Concatenate, ParamSpec, TypeAlias
from weakref import WeakKeyDictionary

from ownhand.errors import InputError
from ownhand.jobs import Job, T, run, stage
from ownhand.models.catalogue import locate, lookup, require
from ownhand.models.device import Device, choose_device, is_out_of_memory
from ownhand.models.parser import Parser
from ownhand.models.shelf import Shelf
from ownhand.privacy.differential.privatizer import Privatizer
from ownhand.privacy.differential.terms import Privatized, Terms
from ownhand.privacy.finding import Finding
from ownhand.privacy.leaks.finder import find_leaks, private_spans
from ownhand.privacy.linkability import assess
from ownhand.privacy.marks import Unmarked
from ownhand.privacy.risk import Risk
from ownhand.privacy.weighing import own_words
from ownhand.revise.reviser import Reviser
from ownhand.revise.settings import Settings
from ownhand.style import blending
from ownhand.style.comparison.comparing import Comparison, compare
from ownhand.style.learning import SketchCache, learn, lineup_for, panel_version
from ownhand.style.panel import Panel, Reading
from ownhand.style.register.analysis import Analysis, analyze
from ownhand.style.register.drift import Drift, drift
from ownhand.style.style import Source, Style
from ownhand.style.views import split_all
from ownhand.suggest.adapted import Adapted
from ownhand.suggest.continuing import continuation, sentences_in
from ownhand.suggest.decoding import suggestions
from ownhand.suggest.limits import Lists
from ownhand.suggest.suggestion import MOST_WORDS, Suggestion
from ownhand.suggest.voice import Voice, learn_voice
from ownhand.text.edits import apply_edits
from ownhand.text.language import require_english, requiring_english
from ownhand.text.revision import Revision

Revisions: TypeAlias = Job[list[Revision]]
P = ParamSpec("P")

_TEXTS_REMEMBERED = 512
_CONTINUING = Settings("balanced", strength=0.8)
"""Stronger than Rewrite, since the words are not yet the user's."""
_FELL_BACK = (
    "The GPU ran out of memory, so Ownhand goes on more slowly on the CPU. Close other programs "
    "that use the GPU before you start it again."
)


def _or_on_cpu(
    work: Callable[Concatenate["Tasks", P], Job[T]],
) -> Callable[Concatenate["Tasks", P], Job[T]]:
    """Begin again on the CPU when even the smallest batch does not fit in the GPU."""

    @wraps(work)
    def guarded(tasks: "Tasks", /, *arguments: P.args, **options: P.kwargs) -> Job[T]:
        device = tasks.device
        try:
            return (yield from work(tasks, *arguments, **options))
        except RuntimeError as error:
            if device.is_cpu or not is_out_of_memory(error):
                raise
        # Another job may have fallen back already.
        if not tasks.device.is_cpu:
            tasks.move_to(choose_device("cpu"))
            tasks.notify(_FELL_BACK)
        return (yield from work(tasks, *arguments, **options))

    return guarded


class Tasks:
    def __init__(
        self, device: str = "auto", notify: Callable[[str], object] = warnings.warn
    ) -> None:
        self.device: Device = choose_device(device)
        self.notify = notify
        self.forget_models()
        self._refreshed: WeakKeyDictionary[Style, Style] = WeakKeyDictionary()
        self._voices: WeakKeyDictionary[Style, Voice] = WeakKeyDictionary()
        # A text that is compared with many styles is parsed once. Caching a method instead would
        # make a cycle, and keep the models in memory after this object is dropped.
        self._read = lru_cache(maxsize=_TEXTS_REMEMBERED)(_read)

    def move_to(self, device: Device) -> None:
        """Jobs that are under way finish where they began."""
        self.device = device
        vars(self).pop("panel", None)
        self._read.cache_clear()
        self.forget_models()

    def forget_models(self) -> None:
        """Load them anew at the next use, after one has been replaced."""
        self._loaded_parser: Parser | None = None
        self._adapted: Adapted | None = None
        self.shelf = Shelf(self.device)
        self._privatizer = Privatizer(self.shelf)

    @_or_on_cpu
    def style(self, samples: Sequence[str], cache: SketchCache | None = None) -> Job[Style]:
        kept = [sample for sample in _as_texts(samples, "samples") if sample.strip()]
        require_english("\n\n".join(sample[:500] for sample in kept[-200:]), "The profile")
        return (yield from learn(kept, self.panel, self.parser, cache))

    def blend(self, me: Style, other: Style, weight: float) -> Job[Style]:
        blending.checked_weight(weight)
        return blending.blend((yield from self._fresh(me)), (yield from self._fresh(other)), weight)

    @_or_on_cpu
    def likeness(self, texts: Sequence[str], me: Style) -> Job[float]:
        portrait = (yield from self._fresh(me))._portraits["whole"]
        texts = [texts] if isinstance(texts, str) else _as_texts(texts, "texts")
        return self.panel.likeness(self._read(tuple(texts), self.panel, self.parser), portrait)

    def analyze(self, text: str) -> Job[Analysis]:
        yield from _usable([text])
        analysis = yield from analyze(text, self.required_parser)
        if not analysis.words:
            raise InputError("The text has no words to analyze, outside its code and links.")
        return analysis

    def drift(self, before: str, after: str) -> Job[Drift | None]:
        """For showing beside a revision, so it refuses nothing. None without the parser."""
        if (parser := self.parser) is None:
            return None
        before, after = own_words(before), own_words(after)
        first = yield from stage(analyze(before, parser), 0.0, 0.5)
        return drift(first, (yield from stage(analyze(after, parser), 0.5, 1.0)))

    def compare(self, first: Sequence[str], second: Sequence[str]) -> Job[Comparison]:
        return compare(_as_texts(first, "texts"), _as_texts(second, "texts"), self.required_parser)

    @_or_on_cpu
    def privatize(self, text: str, terms: Terms) -> Job[Privatized]:
        return self._privatizer.privatize(text, terms)

    def leaks(
        self, text: str, me: Style | None, terms: Iterable[str], locked: Iterable[str] = ()
    ) -> Job[list[Finding]]:
        """In any language: an address or a hidden mark is one wherever it stands."""
        samples = () if me is None else _checked(me).samples
        terms = [terms] if isinstance(terms, str) else _as_texts(list(terms), "terms")
        return find_leaks(_as_text(text), samples, terms, locked)

    @_or_on_cpu
    def risk(
        self, text: str, me: Style, suspects: Sequence[Style], earlier: Sequence[str]
    ) -> Job[Risk]:
        yield from _usable([Unmarked(_as_text(text)).text])
        styles = []
        for style in (me, *([suspects] if isinstance(suspects, Style) else suspects)):
            styles.append((yield from stage(self._fresh(style), 0.0, 0.0)))
        posts = [earlier] if isinstance(earlier, str) else _as_texts(earlier, "earlier posts")
        return (yield from assess(text, styles[0], styles[1:], posts, self.panel, self.parser))

    @_or_on_cpu
    def voice(self, sources: Sequence[Source], lists: Lists) -> Job[Voice]:
        return learn_voice(sources, self.panel.scorers["encoder"], lists, private_spans)

    def voice_of(self, me: Style | None, lists: Lists) -> Job[Voice]:
        if me is None:
            return (yield from self.voice((), lists))
        if _checked(me) not in self._voices or self._voices[me].lists != lists:
            self._voices[me] = yield from self.voice(me._sources, lists)
        return self._voices[me]

    def adapted(self, voice: Voice) -> Adapted:
        if self._adapted is None or self._adapted.voice is not voice:
            self._adapted = Adapted(self.shelf.language, voice)
        return self._adapted

    @_or_on_cpu
    def suggest(
        self, prefix: str, voice: Voice, count: int, most_words: int = MOST_WORDS, least: float = 0
    ) -> Job[list[Suggestion]]:
        if count < 1:
            raise InputError("Ask for one suggestion or more.")
        if not (voice.phrases.is_empty or self.shelf.has("suggest")):
            return voice.suggest(_as_text(prefix), count)
        return (
            yield from suggestions(self.adapted(voice), _as_text(prefix), count, most_words, least)
        )

    @_or_on_cpu
    def read_samples(self, voice: Voice) -> Job[None]:
        """Fill the language model's cache ahead of the first keystroke."""
        yield from suggestions(self.adapted(voice), "", 1)

    @_or_on_cpu
    def continue_text(
        self, prefix: str, voice: Voice, me: Style | None, length: str, seed: int | None
    ) -> Job[str]:
        """`me` is the style of `voice`, toward which the text is revised."""
        count = sentences_in(length)
        writing = continuation(self.adapted(voice), _as_text(prefix), count, Random(seed))
        added = yield from stage(writing, 0.0, 0.8)
        if me is None:
            return added
        return (yield from stage(self.revise_continuation(prefix, added, voice, me, seed), 0.8, 1))

    def revise_continuation(
        self, prefix: str, added: str, voice: Voice, me: Style, seed: int | None
    ) -> Job[str]:
        if not added.strip():
            return added
        lead = prefix[-300:]
        reviser = yield from self._reviser(
            me, replace(_CONTINUING, seed=seed, locked=voice.lists.keep)
        )
        (revision,) = yield from reviser.rewrite([lead + added])
        own = (edit.shifted(-len(lead)) for edit in revision.edits if edit.span.start >= len(lead))
        revised = apply_edits(added, own)
        return revised if voice.limits.allows(prefix, revised) else added

    @_or_on_cpu
    def anonymize(self, texts: Sequence[str], me: Style | None, settings: Settings) -> Revisions:
        texts = yield from _usable(texts)
        return (yield from (yield from self._reviser(me, settings)).anonymize(texts))

    @_or_on_cpu
    def rewrite(self, texts: Sequence[str], target: Style | None, settings: Settings) -> Revisions:
        if target is None:
            raise InputError("Rewriting needs a profile to aim at.")
        texts = yield from _usable(texts)
        return (yield from (yield from self._reviser(target, settings)).rewrite(texts))

    @_or_on_cpu
    def rephrase(self, text: str, me: Style | None, settings: Settings) -> Revisions:
        yield from _usable([_as_text(text)])
        return (yield from (yield from self._reviser(me, settings)).rephrase(text))

    def _reviser(self, style: Style | None, settings: Settings) -> Job[Reviser]:
        style = None if style is None else (yield from stage(self._fresh(style), 0.0, 0.0))
        return Reviser(self.panel, self.parser, self.shelf, style, settings)

    def _fresh(self, style: Style) -> Job[Style]:
        """A Style from another version of the panel is learned again from its samples."""
        version = panel_version(self.panel, self.parser)
        known = self._refreshed.get(_checked(style), style)
        if known._panel == version:
            return known
        first, *others = style._sources
        rebuilt = yield from learn(first.samples, self.panel, self.parser)
        share = first.weight
        for source in others:
            share += source.weight
            part = yield from learn(source.samples, self.panel, self.parser)
            rebuilt = blending.blend(rebuilt, part, source.weight / share if share else 0.0)
        self._refreshed[style] = rebuilt
        return rebuilt

    @cached_property
    def panel(self) -> Panel:
        return Panel(self.device)

    @property
    def parser(self) -> Parser | None:
        """Looked for at each use until found, so that a download takes effect at once."""
        folder: Path | None = None if self._loaded_parser else locate(lookup("parser"))
        if folder:
            self._loaded_parser = Parser(folder)
        return self._loaded_parser

    @property
    def required_parser(self) -> Parser:
        return self.parser or Parser(require(lookup("parser")))


def _read(texts: Sequence[str], panel: Panel, parser: Parser | None) -> Reading:
    return panel.read(split_all(run(_usable(texts)), parser), lineup_for(parser))


def _checked(style: Style) -> Style:
    if not isinstance(style, Style):
        raise InputError("This needs a profile: a Style from `Engine.style`.")
    return style


def _as_text(text: str) -> str:
    if not isinstance(text, str):
        raise InputError("The text must be a string.")
    return text


def _as_texts(texts: Sequence[str], name: str) -> list[str]:
    if isinstance(texts, str) or not all(isinstance(text, str) for text in texts):
        raise InputError(f"The {name} must be a list of strings.")
    return list(texts)


def _usable(texts: Sequence[str]) -> Job[list[str]]:
    """Posts are judged together: one odd post among several is passed through, not refused."""
    texts = _as_texts(texts, "texts")
    if not any(text.strip() for text in texts):
        raise InputError("The text is empty.")
    yield from requiring_english("\n\n".join(texts))
    return texts
