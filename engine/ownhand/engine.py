"""Engine, the one door to computation. It never touches the store or the network."""

from collections.abc import Iterable, Sequence
from threading import Event

from ownhand.jobs import ProgressCallback, run
from ownhand.privacy.differential.terms import DEFAULT_EPSILON, Privatized, Terms
from ownhand.privacy.finding import Finding
from ownhand.privacy.risk import Risk
from ownhand.revise.settings import DEFAULT_STRENGTH, Settings
from ownhand.style.comparison.comparing import Comparison
from ownhand.style.register.analysis import Analysis
from ownhand.style.register.drift import Drift, drift
from ownhand.style.style import Style
from ownhand.suggest.limits import Lists
from ownhand.suggest.suggestion import Suggestion
from ownhand.tasks import Tasks
from ownhand.text.revision import Revision


class Engine:
    """Models load on first use. Use an Engine from one thread at a time.

    The calls that revise share these options:

    - `effort`: "quick" uses rules alone, "balanced" also swaps words, and "thorough" also tries
      phrases and sentences. If a model is missing, `Revision.notes` says what ran instead.
    - `seed`: makes the result repeatable. Without one, each call draws afresh.
    - `strength`: from 0 (change nothing) to 1 (change all that helps).
    - `locked`: words or phrases that must stay as they are, in any letter case.
    - `progress`: called with the share of the work that is done.
    - `cancel`: once this event is set, the call raises `Cancelled`.
    - `hurry`: once this event is set, the call asks the models for no more, and returns its best.
    """

    def __init__(self, device: str = "auto") -> None:
        self._tasks = Tasks(device)

    def style(
        self,
        samples: Sequence[str],
        *,
        progress: ProgressCallback | None = None,
        cancel: Event | None = None,
    ) -> Style:
        """Learn a writer's style from samples of their writing, oldest first."""
        return run(self._tasks.style(samples), progress, cancel)

    def blend(self, me: Style, other: Style, weight: float) -> Style:
        """A style between two: `me` at weight 0, and `other` at 1."""
        return run(self._tasks.blend(me, other, weight))

    def likeness(self, texts: Sequence[str], me: Style) -> float:
        """The probability that `me` wrote `texts`, if that was as likely as not beforehand."""
        return run(self._tasks.likeness(texts, me))

    def leaks(
        self, text: str, me: Style | None = None, *, terms: Iterable[str] = ()
    ) -> list[Finding]:
        """What `text` gives away besides its style, in the order of the text.

        With `me`, also the rare phrases and misspellings that it shares with the samples. `terms`
        are further words to look for.
        """
        return run(self._tasks.leaks(text, me, terms))

    def risk(
        self, text: str, me: Style, suspects: Sequence[Style] = (), *, earlier: Sequence[str] = ()
    ) -> Risk:
        """How well the style of `text` links it to `me`, and to any `earlier` anonymous posts.

        The rank is among `suspects`, or without them among the cohort.
        """
        return run(self._tasks.risk(text, me, suspects, earlier))

    def analyze(self, text: str) -> Analysis:
        """The register of `text`: Biber's 67 features and six dimensions."""
        return run(self._tasks.analyze(text))

    def drift(self, before: str, after: str) -> Drift:
        """How the register of `after` differs from that of `before`."""
        return drift(self.analyze(before), self.analyze(after))

    def compare(
        self,
        first: Sequence[str],
        second: Sequence[str],
        *,
        progress: ProgressCallback | None = None,
        cancel: Event | None = None,
    ) -> Comparison:
        """How well two sets of writing can be told apart by style, and by what."""
        return run(self._tasks.compare(first, second), progress, cancel)

    def privatize(
        self,
        text: str,
        epsilon: float = DEFAULT_EPSILON,
        mechanism: str = "mlm",
        *,
        loose: bool = False,
        progress: ProgressCallback | None = None,
        cancel: Event | None = None,
    ) -> Privatized:
        """Draw `text` anew under differential privacy, at `epsilon` for each token.

        The meaning can change. `mechanism` is "mlm" or "paraphrase". `loose` lets function words,
        punctuation and capitals through unprotected. There is no seed: it would void the guarantee.
        """
        return run(self._tasks.privatize(text, Terms(epsilon, mechanism, loose)), progress, cancel)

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
        voice = run(self._tasks.voice_of(me, Lists.checked(keep, never)))
        return run(self._tasks.suggest(prefix, voice, count))

    def continue_text(
        self,
        prefix: str,
        me: Style | None = None,
        *,
        seed: int | None = None,
        length: str = "sentence",
        keep: Iterable[str] = (),
        never: Iterable[str] = (),
        progress: ProgressCallback | None = None,
        cancel: Event | None = None,
    ) -> str:
        """What finishes a "sentence" or a "paragraph" after `prefix`, revised toward `me`."""
        voice = run(self._tasks.voice_of(me, Lists.checked(keep, never)), cancel=cancel)
        return run(self._tasks.continue_text(prefix, voice, me, length, seed), progress, cancel)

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
        progress: ProgressCallback | None = None,
        cancel: Event | None = None,
        hurry: Event | None = None,
    ) -> Revision:
        """Change the style of `text` away from `me`, or toward the crowd. Its content stays.

        Each call imitates a decoy that is drawn afresh. Calls with the same `pseudonym` share one,
        so that their posts have one voice. Whoever guesses that string can work the decoy out.
        """
        settings = Settings.checked(effort, seed, strength, locked, pseudonym, hurry)
        return run(self._tasks.anonymize([text], me, settings), progress, cancel)[0]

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
        progress: ProgressCallback | None = None,
        cancel: Event | None = None,
        hurry: Event | None = None,
    ) -> list[Revision]:
        """Like `anonymize`, for several posts that are scored together."""
        settings = Settings.checked(effort, seed, strength, locked, pseudonym, hurry)
        return run(self._tasks.anonymize(texts, me, settings), progress, cancel)

    def rewrite(
        self,
        text: str,
        target: Style,
        effort: str = "balanced",
        seed: int | None = None,
        *,
        strength: float = DEFAULT_STRENGTH,
        locked: Iterable[str] = (),
        progress: ProgressCallback | None = None,
        cancel: Event | None = None,
        hurry: Event | None = None,
    ) -> Revision:
        """Change the style of `text` toward `target`."""
        settings = Settings.checked(effort, seed, strength, locked, hurry=hurry)
        return run(self._tasks.rewrite([text], target, settings), progress, cancel)[0]

    def rewrite_all(
        self,
        texts: Sequence[str],
        target: Style,
        effort: str = "balanced",
        seed: int | None = None,
        *,
        strength: float = DEFAULT_STRENGTH,
        locked: Iterable[str] = (),
        progress: ProgressCallback | None = None,
        cancel: Event | None = None,
        hurry: Event | None = None,
    ) -> list[Revision]:
        """Like `rewrite`, for several posts that are scored together."""
        settings = Settings.checked(effort, seed, strength, locked, hurry=hurry)
        return run(self._tasks.rewrite(texts, target, settings), progress, cancel)

    def rephrase(
        self,
        text: str,
        me: Style | None = None,
        effort: str = "balanced",
        seed: int | None = None,
        *,
        strength: float = DEFAULT_STRENGTH,
        locked: Iterable[str] = (),
        progress: ProgressCallback | None = None,
        cancel: Event | None = None,
        hurry: Event | None = None,
    ) -> list[Revision]:
        """Three other wordings of `text` in the voice of `me`; fewer if it has no more."""
        settings = Settings.checked(effort, seed, strength, locked, hurry=hurry)
        return run(self._tasks.rephrase(text, me, settings), progress, cancel)
