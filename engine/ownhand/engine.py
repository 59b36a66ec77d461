"""The door for programs: each call checks its arguments, and hands them to one story."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from threading import Event
from typing import Any, Literal, TypedDict, Unpack

from ownhand.anonymizing import Anonymizing
from ownhand.arguments import as_english, as_text, as_texts, as_writer, one_or_more
from ownhand.errors import InputError
from ownhand.models.catalogue import missing_for_continue, small_model_warning
from ownhand.privacy.decisions import Decisions
from ownhand.privacy.differential.privatizer import privatize
from ownhand.privacy.differential.terms import DEFAULT_EPSILON, Privatized, Terms
from ownhand.privacy.finding import Finding
from ownhand.privacy.marks import Unmarked
from ownhand.privacy.post import Post
from ownhand.privacy.risk import Risk
from ownhand.privacy.writer import Writer
from ownhand.progress import Checkpoint, held, watched
from ownhand.revise.settings import Settings
from ownhand.revising import Revising, Show
from ownhand.style import blending
from ownhand.style.comparison.comparing import SIDE_NAMES, Comparison, compare
from ownhand.style.habits.notable import shown_table
from ownhand.style.habits.rates import HabitRates
from ownhand.style.habits.table import Entry
from ownhand.style.learning import CountsCache, learn
from ownhand.style.register.analysis import Analysis, analyze
from ownhand.style.register.drift import Drift, drift
from ownhand.style.style import Style
from ownhand.suggest.limits import Lists
from ownhand.suggest.suggestion import Suggestion
from ownhand.suggesting import Suggesting
from ownhand.text.edits import Span
from ownhand.text.language import require_english
from ownhand.text.revision import Partial, Revision
from ownhand.toolkit import Toolkit, or_on_cpu


class Watch(TypedDict, total=False):
    progress: Checkpoint | None
    """Called with the share of the work that is done."""
    cancel: Event | None
    """Once this event is set, the call raises `Cancelled`."""


class Options(Watch, total=False):
    """Of the calls that revise. They become one `Settings`."""

    strength: float
    """From 0 (change nothing) to 1 (change all that helps)."""
    locked: Iterable[str]
    """Words or phrases that must stay as they are, in any letter case."""
    pseudonym: str | None
    """Anonymize draws a decoy to imitate. Calls with one pseudonym share one."""
    secret: str | None
    """What the pseudonym is mixed with; by default, one that is kept on this computer."""
    hurry: Event | None
    """Once this event is set, the call asks the models for no more, and returns its best."""


@contextmanager
def _settled(
    progress: Checkpoint | None = None, cancel: Event | None = None, **options: Any
) -> Iterator[tuple[Settings, Checkpoint]]:
    settings = Settings.checked(**options)
    with watched(progress, cancel) as checkpoint:
        yield settings, checkpoint


class Engine(Toolkit):
    """Models load on first use. Use an Engine from one thread at a time; one more may `suggest`.

    A `server` of the user's own adds wordings, and writes for `continue_text`. If it fails, the
    built-in model goes on and `notify` is told. An Engine never opens the store.

    An `effort` of "quick" uses rules alone, "balanced" has a model reword whole sentences, and
    "thorough" draws more wordings. A `seed` makes the result repeatable. Without one, a call draws
    afresh, but after an edit the unchanged sentences keep the wordings of the last call.
    """

    # The stories, which the window and the command line call with their own `Settings`

    def anonymizing(self, writer: Writer | Style | None = None) -> Anonymizing:
        return Anonymizing(self, as_writer(writer))

    @property
    def revising(self) -> Revising:
        return Revising(self)

    @property
    def suggesting(self) -> Suggesting:
        return Suggesting(self)

    # Styles

    @or_on_cpu
    def style(
        self, samples: Sequence[str], *, cache: CountsCache | None = None, **watch: Unpack[Watch]
    ) -> Style:
        """Learn a writer's style from samples of their writing, oldest first."""
        kept = [sample for sample in as_texts(samples, "samples") if sample.strip()]
        require_english("\n\n".join(sample[:500] for sample in kept[-200:]), "The profile")
        with watched(**watch) as checkpoint:
            return learn(kept, self.panel, self.models.parser, cache, checkpoint)

    def table(self, me: Style, **watch: Unpack[Watch]) -> list[Entry]:
        """The spellings, marks, openers and words of `me`, with what stands out most first."""
        with watched(**watch) as checkpoint:
            me = self.current(me, checkpoint)
            rates = HabitRates(me.embeddings["whole"].habits, self.panel.usual_habits)
            return shown_table(me, rates, checkpoint)

    def blend(self, me: Style, other: Style, weight: float) -> Style:
        """A style between two: `me` at weight 0, and `other` at 1."""
        blending.checked_weight(weight)
        return blending.blend(self.current(me), self.current(other), weight)

    @or_on_cpu
    def likeness(self, texts: Sequence[str], me: Style) -> float:
        """The probability that `me` wrote `texts`, if that was as likely as not beforehand."""
        me, texts = self.current(me), as_english(one_or_more(texts, "texts"))
        return self.likeness_model.probability(texts, me, self.models.parser)

    # Posts

    def anonymize_post(
        self,
        text: str,
        writer: Writer | Style | None = None,
        effort: str = "balanced",
        seed: int | None = None,
        *,
        decisions: Decisions | None = None,
        on_piece: Show | None = None,
        **options: Unpack[Options],
    ) -> Post:
        """Generalize the details of `text`, then change its wording, then judge the result.

        `on_piece` gets the post so far and the seconds left: once the details are found, and as
        sentences are reworded.
        """
        with _settled(effort=effort, seed=seed, **options) as (settings, checkpoint):
            return self.anonymizing(writer).post(text, settings, decisions, on_piece, checkpoint)

    def reword_post(
        self,
        post: Post,
        span: Span,
        writer: Writer | Style | None = None,
        **options: Unpack[Options],
    ) -> Post:
        """With any further wordings that are found for the sentences at `span` of the original."""
        with _settled(**options) as (settings, checkpoint):
            return self.anonymizing(writer).with_more_wordings(post, span, settings, checkpoint)

    def check_post(
        self,
        text: str,
        writer: Writer | Style | None = None,
        *,
        locked: Iterable[str] = (),
        **watch: Unpack[Watch],
    ) -> Post:
        """The details of `text`, in any language, and the verdict on it as it is."""
        with watched(**watch) as checkpoint:
            return self.anonymizing(writer).checked(text, locked, checkpoint)

    def recheck(
        self,
        post: Post,
        decisions: Decisions,
        writer: Writer | Style | None = None,
        **watch: Unpack[Watch],
    ) -> Decisions:
        """With the details of what the user has typed since the last check."""
        with watched(**watch) as checkpoint:
            return self.anonymizing(writer).rechecked(post, decisions, checkpoint)

    def link(self, text: str, writer: Writer | Style | None = None, **watch: Unpack[Watch]) -> Risk:
        """How `text` links to the writer, by the worst of their profiles. It refuses no text."""
        with watched(**watch) as checkpoint:
            return self.anonymizing(writer).link(text, checkpoint)

    def leaks(
        self,
        text: str,
        me: Style | None = None,
        *,
        terms: Iterable[str] = (),
        locked: Iterable[str] = (),
        **watch: Unpack[Watch],
    ) -> list[Finding]:
        """What `text` gives away besides its style, in the order of the text.

        With `me`, also the rare phrases and misspellings that it shares with the samples. `terms`
        are further words to look for. Identifiers and hidden marks are found in any language.
        """
        writer = Writer(as_writer(me).style, terms=one_or_more(terms, "terms"))
        with watched(**watch) as checkpoint:
            return self.anonymizing(writer).leaks(text, locked, checkpoint)

    def stand_in(self, text: str, span: Span, **watch: Unpack[Watch]) -> Finding:
        """A finding for what the user wants hidden at `span`, with a proposal."""
        with watched(**watch) as checkpoint:
            return self.anonymizing().stand_in(text, span, checkpoint)

    def risk(
        self,
        text: str,
        me: Style,
        suspects: Sequence[Style] = (),
        *,
        earlier: Sequence[str] = (),
        **watch: Unpack[Watch],
    ) -> Risk:
        """How well the style of `text` links it to `me`, and to any `earlier` anonymous posts.

        The rank is among `suspects`, or without them among the cohort.
        """
        as_english([Unmarked(as_text(text)).text])
        suspects = [suspects] if isinstance(suspects, Style) else suspects
        writer = Writer(me, suspects, earlier=one_or_more(earlier, "earlier posts"))
        with watched(**watch) as checkpoint:
            return self.anonymizing(writer).risk(text, me, checkpoint)

    # Revisions

    def anonymize(
        self,
        text: str,
        me: Style | None = None,
        effort: str = "balanced",
        seed: int | None = None,
        *,
        details: bool = True,
        on_piece: Callable[[Partial], object] | None = None,
        **options: Unpack[Options],
    ) -> Revision:
        """`text` without its identifiers and telling details, in a style away from `me`.

        Without `me` it moves toward the crowd. `details=False` changes the style alone.
        """
        with _settled(effort=effort, seed=seed, on_piece=on_piece, **options) as work:
            return self._anonymized([text], me, details, *work)[0]

    def anonymize_all(
        self,
        texts: Sequence[str],
        me: Style | None = None,
        effort: str = "balanced",
        seed: int | None = None,
        *,
        details: bool = True,
        **options: Unpack[Options],
    ) -> list[Revision]:
        """Like `anonymize`, for several posts that are scored together."""
        with _settled(effort=effort, seed=seed, **options) as work:
            return self._anonymized(texts, me, details, *work)

    def _anonymized(
        self,
        texts: Sequence[str],
        me: Style | None,
        details: bool,
        settings: Settings,
        checkpoint: Checkpoint,
    ) -> list[Revision]:
        if details:
            return self.anonymizing(me).revisions(texts, settings, checkpoint)
        return self.revising.revise("anonymize", texts, me, settings, checkpoint)

    def rewrite(
        self,
        text: str,
        target: Style,
        effort: str = "balanced",
        seed: int | None = None,
        *,
        on_piece: Callable[[Partial], object] | None = None,
        **options: Unpack[Options],
    ) -> Revision:
        """Change the style of `text` toward `target`."""
        with _settled(effort=effort, seed=seed, on_piece=on_piece, **options) as work:
            return self.revising.revise("rewrite", [text], target, *work)[0]

    def rewrite_all(
        self,
        texts: Sequence[str],
        target: Style,
        effort: str = "balanced",
        seed: int | None = None,
        **options: Unpack[Options],
    ) -> list[Revision]:
        """Like `rewrite`, for several posts that are scored together."""
        with _settled(effort=effort, seed=seed, **options) as work:
            return self.revising.revise("rewrite", texts, target, *work)

    def rephrase(
        self,
        text: str,
        me: Style | None = None,
        effort: str = "balanced",
        seed: int | None = None,
        **options: Unpack[Options],
    ) -> list[Revision]:
        """Three other wordings of `text` in the voice of `me`; fewer if it has no more."""
        with _settled(effort=effort, seed=seed, **options) as work:
            return self.revising.revise("rephrase", [text], me, *work)

    def more_wordings(
        self,
        text: str,
        span: Span,
        me: Style | None = None,
        *,
        goal: Literal["anonymize", "rewrite"] = "anonymize",
        known: Sequence[str] = (),
        **options: Unpack[Options],
    ) -> list[str]:
        """Further wordings of `span` in `text`, other than the `known` ones. There may be none."""
        with _settled(**options) as work:
            return self.revising.more_wordings(goal, text, span, known, me, *work)

    @or_on_cpu
    def privatize(
        self,
        text: str,
        epsilon: float = DEFAULT_EPSILON,
        mechanism: str = "mlm",
        *,
        loose: bool = False,
        **watch: Unpack[Watch],
    ) -> Privatized:
        """Draw `text` anew under differential privacy, at `epsilon` for each token.

        The meaning can change. `mechanism` is "mlm" or "paraphrase". `loose` lets function words,
        punctuation and capitals through unprotected. There is no seed: it would void the guarantee.
        """
        terms = Terms(epsilon, mechanism, loose)
        with watched(**watch) as checkpoint:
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
        voice = self.suggesting.voice_of(me, Lists.checked(keep, never))
        return self.suggesting.next_words(prefix, voice, count)

    def continue_text(
        self,
        prefix: str,
        me: Style | None = None,
        *,
        seed: int | None = None,
        length: str = "sentence",
        keep: Iterable[str] = (),
        never: Iterable[str] = (),
        on_piece: Callable[[str], object] | None = None,
        **watch: Unpack[Watch],
    ) -> str:
        """What finishes a "sentence" or a "paragraph" after `prefix`, revised toward `me`.

        `on_piece` gets the words so far, before they are revised.
        """
        if not self.server and (missing := missing_for_continue()):
            self.notify(small_model_warning(missing))
        with watched(**watch) as checkpoint:
            voice = self.suggesting.voice_of(me, Lists.checked(keep, never), held(checkpoint, 0))
            return self.suggesting.write_on(prefix, voice, me, length, seed, checkpoint, on_piece)

    # Register and comparison

    def analyze(self, text: str, **watch: Unpack[Watch]) -> Analysis:
        """The register of `text`: Biber's 67 features and six dimensions."""
        as_english([text])
        with watched(**watch) as checkpoint:
            analysis = analyze(text, self.models.required_parser, checkpoint)
        if not analysis.words:
            raise InputError("The text has no words to analyze, outside its code and links.")
        return analysis

    def drift(self, before: str, after: str) -> Drift:
        """How the register of `after` differs from that of `before`."""
        return drift(self.analyze(before), self.analyze(after))

    def compare(
        self,
        first: Sequence[str],
        second: Sequence[str],
        *,
        names: Sequence[str] = SIDE_NAMES,
        **watch: Unpack[Watch],
    ) -> Comparison:
        """How well two sets of writing can be told apart by style, and by what."""
        first, second = as_texts(first, "texts"), as_texts(second, "texts")
        with watched(**watch) as checkpoint:
            return compare(first, second, self.models.required_parser, names, checkpoint)
