"""Engine, the one door to computation. It never touches the store, or another computer."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial, wraps
from random import Random
from threading import Event
from typing import Concatenate, Literal, ParamSpec, TypeAlias, TypeVar
from weakref import WeakKeyDictionary

from scipy.special import expit

from ownhand.anonymizing import Anonymizer, as_revision
from ownhand.arguments import as_english, as_style, as_text, as_texts, within_limit
from ownhand.errors import InputError, ModelError
from ownhand.models.cache import ModelCache
from ownhand.models.catalogue import is_rewriter_on
from ownhand.models.device import Device, choose_device, is_out_of_memory
from ownhand.models.parser import Parser
from ownhand.models.server import Server, fell_back
from ownhand.privacy.decisions import Decisions
from ownhand.privacy.details import Details
from ownhand.privacy.differential.privatizer import privatize
from ownhand.privacy.differential.terms import DEFAULT_EPSILON, Privatized, Terms
from ownhand.privacy.finding import Finding
from ownhand.privacy.generalized import Generalized, taken_out
from ownhand.privacy.generalizer import Generalizer
from ownhand.privacy.leaks.finder import find_chosen, find_leaks, private_spans
from ownhand.privacy.linkability import measure_risk
from ownhand.privacy.marks import Unmarked
from ownhand.privacy.pointers import find_subjects
from ownhand.privacy.post import Post
from ownhand.privacy.rechecking import recheck
from ownhand.privacy.risk import Risk
from ownhand.privacy.stand_in_guard import StandInGuard
from ownhand.privacy.tagger import Tagger
from ownhand.privacy.verdict import Link, assess
from ownhand.privacy.weighing import own_words
from ownhand.privacy.writer import NOT_ENGLISH, Writer, check_notes, is_checkable
from ownhand.progress import Checkpoint, part, unwatched, watched
from ownhand.revise.candidate import REWORDING
from ownhand.revise.proposers.last_run import LastRun
from ownhand.revise.proposers.own_server import OwnServer
from ownhand.revise.reviser import Reviser
from ownhand.revise.settings import DEFAULT_STRENGTH, Settings
from ownhand.style import blending
from ownhand.style.comparison.comparing import SIDE_NAMES, Comparison, compare
from ownhand.style.learning import CountsCache, learn, lineup_for, panel_version, relearn
from ownhand.style.likeness import Likeness
from ownhand.style.panel import Panel, Reading
from ownhand.style.register.analysis import Analysis, analyze
from ownhand.style.register.drift import Drift, drift
from ownhand.style.style import Source, Style
from ownhand.style.views import split_all
from ownhand.suggest.adapted import Adapted
from ownhand.suggest.continuing import continuation, revised, sentences_in
from ownhand.suggest.decoding import offers, suggestions
from ownhand.suggest.limits import Lists
from ownhand.suggest.own_server import written_on
from ownhand.suggest.suggestion import Suggestion
from ownhand.suggest.voice import Voice, learn_voice
from ownhand.text.edits import Edit, Span
from ownhand.text.language import require_english
from ownhand.text.revision import Partial, Revision

Goal: TypeAlias = Literal["anonymize", "rewrite", "rephrase"]
P = ParamSpec("P")
T = TypeVar("T")

_TEXTS_REMEMBERED = 512
_CONTINUING = Settings("quick", strength=0.8)
"""Stronger than Rewrite, since the words are not yet the user's."""
_ASKED_FOR = "You asked for another wording."
_FELL_BACK = (
    "The GPU ran out of memory, so Ownhand goes on more slowly on the CPU. Close other programs "
    "that use the GPU before you start it again."
)


def _or_on_cpu(
    work: Callable[Concatenate["Engine", P], T],
) -> Callable[Concatenate["Engine", P], T]:
    """Begin again on the CPU when even the smallest batch does not fit in the GPU."""

    @wraps(work)
    def guarded(engine: "Engine", /, *arguments: P.args, **options: P.kwargs) -> T:
        device = engine.device
        try:
            return work(engine, *arguments, **options)
        except RuntimeError as error:
            if device.is_cpu or not is_out_of_memory(error):
                raise
        # The other thread may have fallen back already.
        if not engine.device.is_cpu:
            engine.move_to(choose_device("cpu"))
            engine.notify(_FELL_BACK)
        return work(engine, *arguments, **options)

    return guarded


class Engine:
    """Models load on first use. Use an Engine from one thread at a time.

    One more thread may call `suggest` meanwhile, but not `continue_text`.

    A `server` of the user's own adds wordings, and writes for `continue_text`. If it fails, the
    built-in model goes on and `notify` is told.

    The calls that revise share these options:

    - `effort`: "quick" uses rules alone, "balanced" has a model reword whole sentences, and
      "thorough" draws more wordings. If a model is missing, `Revision.notes` says what ran instead.
    - `seed`: makes the result repeatable. Without one, a call draws afresh, but after an edit the
      unchanged sentences keep the wordings of the last call.
    - `strength`: from 0 (change nothing) to 1 (change all that helps).
    - `locked`: words or phrases that must stay as they are, in any letter case.
    - `progress`: called with the share of the work that is done.
    - `cancel`: once this event is set, the call raises `Cancelled`.
    - `hurry`: once this event is set, the call asks the models for no more, and returns its best.
    - `on_piece`: called with a `Partial` each time that the model has finished a piece.
    """

    def __init__(
        self,
        device: str = "auto",
        notify: Callable[[str], object] = warnings.warn,
        *,
        server: Server | None = None,
    ) -> None:
        self.device: Device = choose_device(device)
        self.notify, self.server = notify, server
        if self.device.notice:
            notify(self.device.notice)
        self.models = ModelCache(self.device)
        self._adapted: Adapted | None = None
        self._last_run = LastRun()
        self._relearned: WeakKeyDictionary[Style, Style] = WeakKeyDictionary()
        self._voices: WeakKeyDictionary[Style, Voice] = WeakKeyDictionary()
        # A text that is compared with many styles is parsed once. Caching a method instead would
        # make a cycle, and keep the models in memory after this object is dropped.
        self._read = lru_cache(maxsize=_TEXTS_REMEMBERED)(_read)

    # Styles

    @_or_on_cpu
    def style(
        self,
        samples: Sequence[str],
        *,
        cache: CountsCache | None = None,
        progress: Checkpoint | None = None,
        cancel: Event | None = None,
    ) -> Style:
        """Learn a writer's style from samples of their writing, oldest first."""
        kept = [sample for sample in as_texts(samples, "samples") if sample.strip()]
        require_english("\n\n".join(sample[:500] for sample in kept[-200:]), "The profile")
        with watched(progress, cancel) as checkpoint:
            return learn(kept, self.panel, self.models.parser, cache, checkpoint)

    def blend(self, me: Style, other: Style, weight: float) -> Style:
        """A style between two: `me` at weight 0, and `other` at 1."""
        blending.checked_weight(weight)
        return blending.blend(self._current(me), self._current(other), weight)

    @_or_on_cpu
    def likeness(self, texts: Sequence[str], me: Style) -> float:
        """The probability that `me` wrote `texts`, if that was as likely as not beforehand."""
        embedding, model = self._current(me).embeddings["whole"], self._likeness
        texts = [texts] if isinstance(texts, str) else as_texts(texts, "texts")
        reading = self._read(tuple(texts), self.panel, self.models.parser)
        scale = self.panel.scale(reading.lineup, reading.words, embedding)
        z_score = float(scale.z_score(self.panel.scores(reading.counts, embedding))[0])
        sides = model.side(texts), model.side(me.samples)
        return float(expit(model.log_odds(z_score, *sides, reading.words, embedding.words)))

    # What a text gives away

    @_or_on_cpu
    def leaks(
        self,
        text: str,
        me: Style | None = None,
        *,
        terms: Iterable[str] = (),
        locked: Iterable[str] = (),
        progress: Checkpoint | None = None,
        cancel: Event | None = None,
    ) -> list[Finding]:
        """What `text` gives away besides its style, in the order of the text.

        With `me`, also the rare phrases and misspellings that it shares with the samples. `terms`
        are further words to look for. Identifiers and hidden marks are found in any language.
        """
        samples = () if me is None else as_style(me).samples
        terms = [terms] if isinstance(terms, str) else as_texts(terms, "terms")
        with watched(progress, cancel) as checkpoint:
            return find_leaks(within_limit(text), samples, terms, locked, self._details, checkpoint)

    @_or_on_cpu
    def stand_in(
        self,
        text: str,
        span: Span,
        *,
        progress: Checkpoint | None = None,
        cancel: Event | None = None,
    ) -> Finding:
        """A finding for what the user wants hidden at `span`, with a proposal."""
        if not (0 <= span.start < span.end <= len(as_text(text)) and span.of(text).strip()):
            raise InputError("The span is empty, or lies outside the text.")
        with watched(progress, cancel) as checkpoint:
            return find_chosen(text, span, self._details, checkpoint)

    def risk(
        self,
        text: str,
        me: Style,
        suspects: Sequence[Style] = (),
        *,
        earlier: Sequence[str] = (),
        progress: Checkpoint | None = None,
        cancel: Event | None = None,
    ) -> Risk:
        """How well the style of `text` links it to `me`, and to any `earlier` anonymous posts.

        The rank is among `suspects`, or without them among the cohort.
        """
        as_english([Unmarked(as_text(text)).text])
        suspects = [suspects] if isinstance(suspects, Style) else suspects
        posts = [earlier] if isinstance(earlier, str) else as_texts(earlier, "earlier posts")
        with watched(progress, cancel) as checkpoint:
            return self._risk(text, me, suspects, posts, checkpoint)

    @_or_on_cpu
    def _risk(
        self,
        text: str,
        me: Style,
        suspects: Sequence[Style],
        earlier: Sequence[str],
        checkpoint: Checkpoint,
    ) -> Risk:
        me, *others = (self._current(style, checkpoint) for style in (me, *suspects))
        return measure_risk(text, me, others, earlier, self.panel, self.models.parser, checkpoint)

    # Posts

    @_or_on_cpu
    def anonymize_post(
        self,
        text: str,
        writer: Writer | Style | None = None,
        effort: str = "balanced",
        seed: int | None = None,
        *,
        strength: float = DEFAULT_STRENGTH,
        locked: Iterable[str] = (),
        pseudonym: str | None = None,
        decisions: Decisions | None = None,
        on_piece: Callable[[Post, float | None], object] | None = None,
        progress: Checkpoint | None = None,
        cancel: Event | None = None,
        hurry: Event | None = None,
    ) -> Post:
        """Generalize the details of `text`, then change its wording, then judge the result.

        `on_piece` gets the post so far and the seconds left: once the details are found, and as
        sentences are reworded.
        """
        settings = Settings.checked(effort, seed, strength, locked, pseudonym, hurry)
        writer = _as_writer(writer)
        with watched(progress, cancel) as checkpoint:
            settings = replace(settings, withheld=taken_out(text, decisions or Decisions()))
            share = part(checkpoint, 0.0, 0.95)
            (post,) = self._anonymizer(writer).anonymize([text], settings, on_piece, share)
            return self._judged(post, decisions, writer, part(checkpoint, 0.95, 1.0))

    def reword_post(
        self,
        post: Post,
        span: Span,
        writer: Writer | Style | None = None,
        *,
        locked: Iterable[str] = (),
        pseudonym: str | None = None,
        progress: Checkpoint | None = None,
        cancel: Event | None = None,
    ) -> Post:
        """With any further wordings that are found for the sentences at `span` of the original."""
        general = Generalized(post)
        edit = next((e for e in post.wording if e.span == span and e.kind == REWORDING), None)
        known = [edit.replacement, *edit.alternatives] if edit else []
        found = self.more_wordings(
            general.text,
            general.span(span),
            _as_writer(writer).style,
            known=known,
            locked=(*locked, *general.stand_ins),
            pseudonym=pseudonym,
            progress=progress,
            cancel=cancel,
        )
        if not found:
            return post
        first, *others = (*known, *found)
        edit = Edit(span, first, REWORDING, edit.reason if edit else _ASKED_FOR, tuple(others))
        wording = [edit, *(other for other in post.wording if not other.span.overlaps(span))]
        return replace(post, wording=tuple(sorted(wording, key=lambda edit: edit.span)))

    @_or_on_cpu
    def check_post(
        self,
        text: str,
        writer: Writer | Style | None = None,
        *,
        locked: Iterable[str] = (),
        progress: Checkpoint | None = None,
        cancel: Event | None = None,
    ) -> Post:
        """The details of `text`, in any language, and the verdict on it as it is."""
        if not as_text(text).strip():
            raise InputError("The text is empty.")
        writer = _as_writer(writer)
        with watched(progress, cancel) as checkpoint:
            post = self._anonymizer(writer).found(text, locked, part(checkpoint, 0.0, 0.5))
            post = replace(post, notes=check_notes(text))
            return self._judged(post, post.untouched, writer, part(checkpoint, 0.5, 1.0))

    def recheck(
        self,
        post: Post,
        decisions: Decisions,
        writer: Writer | Style | None = None,
        *,
        progress: Checkpoint | None = None,
        cancel: Event | None = None,
    ) -> Decisions:
        """With the details of what the user has typed since the last check."""
        writer = _as_writer(writer)
        find = partial(self.leaks, me=writer.style, terms=writer.terms, cancel=cancel)
        with watched(progress, cancel) as checkpoint:
            return recheck(post, decisions, find, checkpoint)

    def link(
        self,
        text: str,
        writer: Writer | Style | None = None,
        *,
        progress: Checkpoint | None = None,
        cancel: Event | None = None,
    ) -> Link:
        """How `text` links to the writer, by the worst of their profiles. It refuses no text."""
        writer = _as_writer(writer)
        styles = [(writer.name, writer.style), *writer.other_styles.items()]
        own = {name: style for name, style in styles if style}
        if not own:
            return Link(text, obstacle=writer.obstacle)
        if not is_checkable(as_text(text)):
            return Link(text, obstacle=NOT_ENGLISH)
        links = []
        with watched(progress, cancel) as checkpoint:
            for number, (name, style) in enumerate(own.items()):
                share = part(checkpoint, number / len(own), (number + 1) / len(own))
                risk = self._risk(text, style, writer.suspects, writer.earlier, share)
                subjects = tuple(find_subjects(text, style))
                links.append(Link(text, name, risk, "", subjects, bool(writer.earlier)))
        return max(links, key=lambda link: link.severity)

    def _anonymizer(self, writer: Writer) -> Anonymizer:
        return Anonymizer(
            writer,
            self._details,
            lambda texts, *rest: self.revise("anonymize", texts, writer.style, *rest),
        )

    def _judged(
        self, post: Post, decisions: Decisions | None, writer: Writer, checkpoint: Checkpoint
    ) -> Post:
        result = post.result(decisions)
        return replace(
            post, verdict=assess(result, self.link(result.text, writer, progress=checkpoint))
        )

    # Register and comparison

    def analyze(
        self, text: str, *, progress: Checkpoint | None = None, cancel: Event | None = None
    ) -> Analysis:
        """The register of `text`: Biber's 67 features and six dimensions."""
        as_english([text])
        with watched(progress, cancel) as checkpoint:
            analysis = analyze(text, self.models.required_parser, checkpoint)
        if not analysis.words:
            raise InputError("The text has no words to analyze, outside its code and links.")
        return analysis

    def drift(self, before: str, after: str) -> Drift:
        """How the register of `after` differs from that of `before`."""
        return drift(self.analyze(before), self.analyze(after))

    def revision_drift(
        self, before: str, after: str, checkpoint: Checkpoint = unwatched
    ) -> Drift | None:
        """Like `drift`, for beside a revision: it refuses no text. None without the parser."""
        if (parser := self.models.parser) is None:
            return None
        first = analyze(own_words(before), parser, part(checkpoint, 0.0, 0.5))
        return drift(first, analyze(own_words(after), parser, part(checkpoint, 0.5, 1.0)))

    def compare(
        self,
        first: Sequence[str],
        second: Sequence[str],
        *,
        names: Sequence[str] = SIDE_NAMES,
        progress: Checkpoint | None = None,
        cancel: Event | None = None,
    ) -> Comparison:
        """How well two sets of writing can be told apart by style, and by what."""
        first, second = as_texts(first, "texts"), as_texts(second, "texts")
        with watched(progress, cancel) as checkpoint:
            return compare(first, second, self.models.required_parser, names, checkpoint)

    # Formal privacy

    @_or_on_cpu
    def privatize(
        self,
        text: str,
        epsilon: float = DEFAULT_EPSILON,
        mechanism: str = "mlm",
        *,
        loose: bool = False,
        progress: Checkpoint | None = None,
        cancel: Event | None = None,
    ) -> Privatized:
        """Draw `text` anew under differential privacy, at `epsilon` for each token.

        The meaning can change. `mechanism` is "mlm" or "paraphrase". `loose` lets function words,
        punctuation and capitals through unprotected. There is no seed: it would void the guarantee.
        """
        terms = Terms(epsilon, mechanism, loose)
        with watched(progress, cancel) as checkpoint:
            return privatize(as_text(text), terms, self.models, checkpoint)

    # Suggestions

    def suggest(
        self,
        prefix: str,
        me: Style | None = None,
        *,
        count: int = 3,
        keep: Iterable[str] = (),
        never: Iterable[str] = (),
    ) -> list[Suggestion]:
        """Up to `count` ways to go on from `prefix`, best first.

        The words and phrases of `keep` are offered as written, and those of `never` are not.
        Without the language model, the phrases of `me` answer alone.
        """
        return self.next_words(prefix, self._voice_of(me, Lists.checked(keep, never)), count)

    def continue_text(
        self,
        prefix: str,
        me: Style | None = None,
        *,
        seed: int | None = None,
        length: str = "sentence",
        keep: Iterable[str] = (),
        never: Iterable[str] = (),
        progress: Checkpoint | None = None,
        cancel: Event | None = None,
    ) -> str:
        """What finishes a "sentence" or a "paragraph" after `prefix`, revised toward `me`."""
        with watched(progress, cancel) as checkpoint:
            voice = self._voice_of(me, Lists.checked(keep, never), part(checkpoint, 0.0, 0.0))
            return self.write_on(prefix, voice, me, length, seed, checkpoint)

    @_or_on_cpu
    def voice(
        self, sources: Sequence[Source], lists: Lists, checkpoint: Checkpoint = unwatched
    ) -> Voice:
        """What suggestions need of a writer. It is much quicker to learn than a Style."""
        return learn_voice(sources, self.panel.scorers["encoder"], lists, private_spans, checkpoint)

    @_or_on_cpu
    def next_words(
        self,
        prefix: str,
        voice: Voice,
        count: int,
        subject: str | None = None,
        checkpoint: Checkpoint = unwatched,
    ) -> list[Suggestion]:
        """`suggest` for a Voice. `subject` is one that `read_samples` has prepared."""
        if count < 1:
            raise InputError("Ask for one suggestion or more.")
        prefix = as_text(prefix)
        if not (voice.phrases.is_empty or self.models.has("suggest")):
            return voice.suggest(prefix, count)
        adapted = self.adapted(voice)
        return suggestions(adapted, adapted.prompt(prefix, subject), count, checkpoint=checkpoint)

    @_or_on_cpu
    def offer(
        self,
        prefix: str,
        voice: Voice,
        subject: str,
        show: Callable[[str], object],
        checkpoint: Checkpoint = unwatched,
    ) -> None:
        """Call `show` with the editor's grey text, if any is worth it, and again as it grows."""
        adapted = self.adapted(voice)
        for added in offers(adapted, adapted.prompt(prefix, subject), checkpoint):
            show(added)

    @_or_on_cpu
    def read_samples(
        self, voice: Voice, prefix: str = "", checkpoint: Checkpoint = unwatched
    ) -> None:
        """Have the language model read, ahead of the next key, the samples that suit `prefix`."""
        adapted = self.adapted(voice)
        if prefix:
            adapted.model.read_ahead(adapted.prompt(prefix).tokens, checkpoint)
        else:
            suggestions(adapted, adapted.prompt(""), 1, 1, checkpoint)

    @_or_on_cpu
    def write_on(
        self,
        prefix: str,
        voice: Voice,
        me: Style | None,
        length: str,
        seed: int | None,
        checkpoint: Checkpoint = unwatched,
    ) -> str:
        """`continue_text` for a Voice. `me` is its style, toward which the text is revised."""
        count, prefix = sentences_in(length), as_text(prefix)
        added, random, writing = "", Random(seed), part(checkpoint, 0.0, 0.8)
        if self.server:
            try:
                added = written_on(self.server, prefix, count, voice.limits, random, writing)
            except ModelError as error:
                self.notify(fell_back(error))
        if not added:
            adapted = Adapted(self.models.continuing, voice)
            added = continuation(adapted, prefix, count, random, writing)
        if me is None:
            return added
        settings = replace(_CONTINUING, seed=seed, locked=voice.lists.keep)
        checkpoint = part(checkpoint, 0.8, 1.0)
        rewrite = self._reviser(me, settings, checkpoint).rewrite
        return revised(prefix, added, voice, lambda text: rewrite([text], checkpoint)[0].edits)

    def adapted(self, voice: Voice) -> Adapted:
        adapted = self._adapted
        if adapted is None or adapted.voice is not voice:
            self._adapted = adapted = Adapted(self.models.language, voice)
        return adapted

    def _voice_of(
        self, me: Style | None, lists: Lists, checkpoint: Checkpoint = unwatched
    ) -> Voice:
        if me is None:
            return self.voice((), lists, checkpoint)
        if as_style(me) not in self._voices or self._voices[me].lists != lists:
            self._voices[me] = self.voice(me.sources, lists, checkpoint)
        return self._voices[me]

    # Revising

    def anonymize(
        self,
        text: str,
        me: Style | None = None,
        effort: str = "balanced",
        seed: int | None = None,
        *,
        strength: float = DEFAULT_STRENGTH,
        locked: Iterable[str] = (),
        pseudonym: str | None = None,
        details: bool = True,
        progress: Checkpoint | None = None,
        cancel: Event | None = None,
        hurry: Event | None = None,
        on_piece: Callable[[Partial], object] | None = None,
    ) -> Revision:
        """`text` without its identifiers and telling details, in a style away from `me`.

        Without `me` it moves toward the crowd. `details=False` changes the style alone.

        Each call imitates a decoy that is drawn afresh. Calls with the same `pseudonym` share one,
        so that their posts have one voice. Whoever guesses that string can work the decoy out.
        """
        settings = Settings.checked(effort, seed, strength, locked, pseudonym, hurry, on_piece)
        with watched(progress, cancel) as checkpoint:
            return self._anonymized([text], me, settings, details, checkpoint)[0]

    def anonymize_all(
        self,
        texts: Sequence[str],
        me: Style | None = None,
        effort: str = "balanced",
        seed: int | None = None,
        *,
        strength: float = DEFAULT_STRENGTH,
        locked: Iterable[str] = (),
        pseudonym: str | None = None,
        details: bool = True,
        progress: Checkpoint | None = None,
        cancel: Event | None = None,
        hurry: Event | None = None,
    ) -> list[Revision]:
        """Like `anonymize`, for several posts that are scored together."""
        settings = Settings.checked(effort, seed, strength, locked, pseudonym, hurry)
        with watched(progress, cancel) as checkpoint:
            return self._anonymized(texts, me, settings, details, checkpoint)

    @_or_on_cpu
    def _anonymized(
        self,
        texts: Sequence[str],
        me: Style | None,
        settings: Settings,
        details: bool,
        checkpoint: Checkpoint,
    ) -> list[Revision]:
        if not (details and (texts := as_texts(texts, "texts"))):
            return self.revise("anonymize", texts, me, settings, checkpoint)

        def show(post: Post, seconds_left: float | None) -> None:
            if settings.on_piece and seconds_left is not None:
                settings.on_piece(Partial(post.result().edits, seconds_left))

        anonymizer = self._anonymizer(_as_writer(me))
        posts = anonymizer.anonymize(texts, settings, settings.on_piece and show, checkpoint)
        return [*map(as_revision, posts)]

    def rewrite(
        self,
        text: str,
        target: Style,
        effort: str = "balanced",
        seed: int | None = None,
        *,
        strength: float = DEFAULT_STRENGTH,
        locked: Iterable[str] = (),
        progress: Checkpoint | None = None,
        cancel: Event | None = None,
        hurry: Event | None = None,
        on_piece: Callable[[Partial], object] | None = None,
    ) -> Revision:
        """Change the style of `text` toward `target`."""
        settings = Settings.checked(effort, seed, strength, locked, None, hurry, on_piece)
        with watched(progress, cancel) as checkpoint:
            return self.revise("rewrite", [text], target, settings, checkpoint)[0]

    def rewrite_all(
        self,
        texts: Sequence[str],
        target: Style,
        effort: str = "balanced",
        seed: int | None = None,
        *,
        strength: float = DEFAULT_STRENGTH,
        locked: Iterable[str] = (),
        progress: Checkpoint | None = None,
        cancel: Event | None = None,
        hurry: Event | None = None,
    ) -> list[Revision]:
        """Like `rewrite`, for several posts that are scored together."""
        settings = Settings.checked(effort, seed, strength, locked, hurry=hurry)
        with watched(progress, cancel) as checkpoint:
            return self.revise("rewrite", texts, target, settings, checkpoint)

    def rephrase(
        self,
        text: str,
        me: Style | None = None,
        effort: str = "balanced",
        seed: int | None = None,
        *,
        strength: float = DEFAULT_STRENGTH,
        locked: Iterable[str] = (),
        progress: Checkpoint | None = None,
        cancel: Event | None = None,
        hurry: Event | None = None,
    ) -> list[Revision]:
        """Three other wordings of `text` in the voice of `me`; fewer if it has no more."""
        settings = Settings.checked(effort, seed, strength, locked, hurry=hurry)
        with watched(progress, cancel) as checkpoint:
            return self.revise("rephrase", [text], me, settings, checkpoint)

    @_or_on_cpu
    def more_wordings(
        self,
        text: str,
        span: Span,
        me: Style | None = None,
        *,
        goal: Literal["anonymize", "rewrite"] = "anonymize",
        known: Sequence[str] = (),
        locked: Iterable[str] = (),
        pseudonym: str | None = None,
        progress: Checkpoint | None = None,
        cancel: Event | None = None,
    ) -> list[str]:
        """Further wordings of `span` in `text`, other than the `known` ones. There may be none."""
        if not 0 <= span.start < span.end <= len(as_text(text)):
            raise InputError("The span is empty, or lies outside the text.")
        settings = Settings.checked("balanced", None, DEFAULT_STRENGTH, locked, pseudonym)
        with watched(progress, cancel) as checkpoint:
            reviser = self._reviser(me, settings, checkpoint)
            return reviser.more_wordings(text, span, goal == "anonymize", known, checkpoint)

    @_or_on_cpu
    def revise(
        self,
        goal: Goal,
        texts: Sequence[str],
        style: Style | None,
        settings: Settings,
        checkpoint: Checkpoint = unwatched,
    ) -> list[Revision]:
        """One Revision for each text, or for "rephrase" several of its one text."""
        if goal == "rewrite" and style is None:
            raise InputError("Rewriting needs a profile to aim at.")
        texts = as_english(texts)
        reviser = self._reviser(style, settings, checkpoint)
        if self.server:
            reviser = replace(reviser, server=OwnServer(self.server, self.notify))
        if goal == "rephrase":
            return reviser.rephrase(texts[0], checkpoint)
        return (reviser.anonymize if goal == "anonymize" else reviser.rewrite)(texts, checkpoint)

    def _reviser(self, style: Style | None, settings: Settings, checkpoint: Checkpoint) -> Reviser:
        style = None if style is None else self._current(style, checkpoint)
        return Reviser(self.panel, self.models, style, settings, self._last_run)

    # Models and the device

    @cached_property
    def panel(self) -> Panel:
        return Panel(self.device)

    @cached_property
    def _likeness(self) -> Likeness:
        return Likeness(self.panel)

    @property
    def _details(self) -> Details:
        may_write = self.models.has("writer") and is_rewriter_on()
        return Details(self._tagger, self._generalizer if may_write else None)

    @cached_property
    def _tagger(self) -> Tagger:
        return Tagger(self.models.encoder)

    @cached_property
    def _generalizer(self) -> Generalizer:
        models = self.models
        return Generalizer(lambda: models.writer, StandInGuard(models.encoder))

    def move_to(self, device: Device) -> None:
        """Work that is under way finishes where it began."""
        self.device = device
        vars(self).pop("panel", None)
        vars(self).pop("_likeness", None)
        self._read.cache_clear()
        self.forget_models()

    def forget_models(self) -> None:
        """Load them anew at the next use, after one has been replaced."""
        self.models = ModelCache(self.device)
        vars(self).pop("_tagger", None)
        vars(self).pop("_generalizer", None)
        self._adapted, self._last_run = None, LastRun()

    def _current(self, style: Style, checkpoint: Checkpoint = unwatched) -> Style:
        """A Style from another version of the panel is learned again from its samples."""
        known, parser = self._relearned.get(as_style(style), style), self.models.parser
        if known.panel_version != panel_version(self.panel, parser):
            known = relearn(style, self.panel, parser, part(checkpoint, 0.0, 0.0))
            self._relearned[style] = known
        return known


def _as_writer(writer: Writer | Style | None) -> Writer:
    return writer if isinstance(writer, Writer) else Writer(writer and as_style(writer))


def _read(texts: Sequence[str], panel: Panel, parser: Parser | None) -> Reading:
    return panel.read(split_all(as_english(texts), parser), lineup_for(parser))
