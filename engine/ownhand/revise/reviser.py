"""Sets up the search for Anonymize, Rewrite or Rephrase, with whatever models are installed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from random import Random

from ownhand.models.cache import ModelCache
from ownhand.models.generator import Prompt, Steer
from ownhand.progress import Checkpoint, part, unwatched
from ownhand.revise import explain
from ownhand.revise.aims import Aim, Away, Toward
from ownhand.revise.candidate import REWORDING, Candidate, same_words
from ownhand.revise.decoy import Decoy
from ownhand.revise.energy import Energy, freshness
from ownhand.revise.guard import Guard
from ownhand.revise.pieces import cut, kept_spans, piece_at
from ownhand.revise.pipeline import Search, choose, revise
from ownhand.revise.proposers.last_run import LastRun
from ownhand.revise.proposers.prompts import plain_prompt, voice_prompt
from ownhand.revise.proposers.rewording import DRAWS, Draw, Plan, Rewording
from ownhand.revise.settings import Settings
from ownhand.revise.style_expert import Target
from ownhand.revise.usage import Usage
from ownhand.style.habits.rates import HabitRates
from ownhand.style.panel import Panel
from ownhand.style.style import Style
from ownhand.style.views import split_all
from ownhand.suggest.guidance import pushes
from ownhand.suggest.prompt import sample_tokens
from ownhand.text.edits import Edit, Span, apply_edits
from ownhand.text.revision import Revision, Verdict
from ownhand.text.sentences import count_words
from ownhand.text.surrogates import without_surrogates

_WORDINGS, _ATTEMPTS = 3, 6
_NOVELTY = 8.0
_VOICE_TOKENS = 192
_GUIDANCE = 0.3
"""The future regressor's weight while the model rewords."""
_FEWEST_WORDS_TO_JUDGE = 60
_THIN_PROFILE_WORDS = 250


@dataclass(frozen=True)
class Reviser:
    """For one call. `style` is the writer to move toward or away from."""

    panel: Panel
    models: ModelCache
    style: Style | None
    settings: Settings
    last_run: LastRun

    def anonymize(self, texts: Sequence[str], checkpoint: Checkpoint = unwatched) -> list[Revision]:
        search, _ = self._away(DRAWS[self.settings.effort], checkpoint)
        edits = revise(search, texts, checkpoint)
        notes = [explain.STYLE_ONLY, *self._what_stays(search, texts, edits)]
        notes += [explain.NO_PROFILE] * (not self.style)
        notes += [explain.KEPT_DECOY] * bool(self.settings.pseudonym)
        return self._revisions(texts, edits, notes, part(checkpoint, 1, 1))

    def rewrite(self, texts: Sequence[str], checkpoint: Checkpoint = unwatched) -> list[Revision]:
        search, _ = self._toward(DRAWS[self.settings.effort], checkpoint)
        return self._revisions(texts, revise(search, texts, checkpoint), [], part(checkpoint, 1, 1))

    def rephrase(self, text: str, checkpoint: Checkpoint = unwatched) -> list[Revision]:
        """Any change of wording is welcome, and the more so the less it is like those before it."""
        search, rewriter = self._toward(DRAWS["rephrase"], checkpoint)
        wordings = rewriter.propose([text], part(checkpoint, 0.0, 0.9)) if rewriter else []
        random, used, shown = search.random, Counter[str](), list[Edit]()

        def novelty(candidate: Candidate) -> float:
            edit = candidate.edits[0]
            if candidate.is_rewording:
                earlier = [*candidate.old, *(e.replacement for e in shown if e.span == edit.span)]
                return _NOVELTY**2 * min(freshness(old, candidate.new) for old in earlier)
            if candidate.is_convention or wordings:
                return 0.0
            uses = used[edit.replacement.lower()]
            return _NOVELTY * (random.uniform(0.7, 1.3) - uses * random.uniform(0.5, 2))

        search = replace(search, energy=replace(search.energy, novelty=novelty))
        found: dict[str, Revision] = {}
        for attempt in range(_ATTEMPTS):
            turn = part(checkpoint, *(1 - 0.1 * 0.5**n for n in (attempt, attempt + 1)))
            (edits,) = choose(search, [text], wordings, turn)
            used.update({edit.replacement.lower() for edit in edits})
            shown += edits
            wordings = _unspent(wordings, edits)
            if (words := same_words(apply_edits(text, edits))) != same_words(text):
                (found[words],) = self._revisions([text], [edits], [], part(turn, 1, 1))
            if len(found) == _WORDINGS:
                break
        return list(found.values())

    def more_wordings(
        self, text: str, span: Span, is_away: bool, known: Sequence[str], checkpoint: Checkpoint
    ) -> list[str]:
        """For `span` of `text`, without those that are `known`."""
        search, rewriter = (self._away if is_away else self._toward)(DRAWS["rephrase"], checkpoint)
        piece = piece_at(text, span, kept_spans(text, self.settings.locked))
        if rewriter is None or piece is None:
            return []
        wordings = rewriter.reword([(0, piece)], part(checkpoint, 0.0, 0.95))
        found = dict.fromkeys(map(same_words, (span.of(text), *known)), "")
        for wording in sorted(wordings, key=lambda wording: wording.doubt):
            (edits,) = choose(search, [wording.new], [], part(checkpoint, 0.95, 0.95))
            finished = apply_edits(wording.new, edits)
            found.setdefault(same_words(finished), finished)
        return list(filter(None, found.values()))

    def _away(self, plan: Plan, checkpoint: Checkpoint) -> tuple[Search, Rewording | None]:
        random, pseudonym = Random(self.settings.seed), self.settings.pseudonym
        aim = Away(self._rates, self._usage, stop_at=-abs(random.gauss()))
        decoy = Decoy(pseudonym or str(random.random()), self._rates, is_kept=bool(pseudonym))
        rewriter = self._rewriter(aim, plan, decoy.tastes, random, checkpoint)
        energy = Energy(
            aim,
            self._target,
            self.settings,
            decoy if self.style or pseudonym else None,
            self.models.parser,
            rewriter.surprises if rewriter else None,
        )
        return Search(rewriter, energy, self.models.parser, random), rewriter

    def _toward(self, plan: Plan, checkpoint: Checkpoint) -> tuple[Search, Rewording | None]:
        random = Random(self.settings.seed)
        aim = Toward(self._rates, self._usage, random)
        rewriter = self._rewriter(aim, plan, self._guidance, random, checkpoint)
        surprises = rewriter.surprises if rewriter else None
        energy = Energy(aim, self._target, self.settings, surprises=surprises)
        return Search(rewriter, energy, self.models.parser, random), rewriter

    def _rewriter(
        self, aim: Aim, plan: Plan, guide: Steer, random: Random, checkpoint: Checkpoint
    ) -> Rewording | None:
        settings, models, style = self.settings, self.models, self.style
        is_wanted = settings.effort != "quick" and settings.strength and not settings.is_hurried
        if not is_wanted or models.missing_for_rewording():
            return None
        generator = models.generator(part(checkpoint, 0.0, 0.0))
        if generator is None:
            return None
        guard = Guard(models.parser, models.entailment, is_exact=not plan.is_offered)

        def prompt(draw: Draw, pause: Checkpoint) -> Prompt:
            if style and aim.direction > 0 and draw.is_voiced:
                return voice_prompt(generator, style, pause)
            return plain_prompt()

        seed = random.getrandbits(32)
        surprises = partial(self._surprises, self._samples if aim.direction > 0 else ())
        last_run = self._recalled(aim, plan)
        return Rewording(
            generator, prompt, plan.draws, guard, surprises, aim, guide, settings, seed, last_run
        )

    def _recalled(self, aim: Aim, plan: Plan) -> LastRun:
        """A seed gives one result whatever came before, and Rephrase is asked for new wordings."""
        settings = self.settings
        if settings.seed is not None or plan.is_offered:
            return LastRun()
        options = plan, settings.strength, settings.locked, settings.pseudonym
        return self.last_run.for_purpose((aim.direction, hash(tuple(self._samples)), options))

    def _guidance(self, written: str, options: Sequence[str]) -> Sequence[float]:
        """The future regressor (StyleMC, section 3.1) favours what leads to the writer's style."""
        vector = self.style.embeddings["search"].vectors["encoder"] if self.style else None
        return list(pushes([(written, options)], vector, _GUIDANCE)[0].tolist())

    def _surprises(
        self, samples: Sequence[str], passage: str, variants: Sequence[str]
    ) -> Sequence[float]:
        """After the language model has read some of `samples`."""
        model = self.models.language
        context = (model.start, *sample_tokens(model, samples, _VOICE_TOKENS))
        passage, *variants = map(without_surrogates, (passage, *variants))
        return self.models.surprisal.rises(context, passage, variants)

    def _what_stays(
        self, search: Search, texts: Sequence[str], edits: Sequence[Sequence[Edit]]
    ) -> Iterator[str]:
        if search.rewriter is None:
            yield explain.RULES_ONLY
            return
        pieces = sum(len(cut(text, self.settings.locked)) for text in texts)
        if left := pieces - sum(edit.kind == REWORDING for own in edits for edit in own):
            yield explain.left_alone(left, pieces)

    def _revisions(
        self,
        texts: Sequence[str],
        edits: Sequence[Sequence[Edit]],
        notes: Sequence[str],
        checkpoint: Checkpoint,
    ) -> list[Revision]:
        revised = [*map(apply_edits, texts, edits)]
        notes, verdict = (*notes, *self._caveats()), self._verdict(texts, revised, checkpoint)
        return [
            Revision(t, tuple(own), notes, verdict) for t, own in zip(texts, edits, strict=True)
        ]

    def _caveats(self) -> Iterator[str]:
        if self.style and self.style.embeddings["whole"].words < _THIN_PROFILE_WORDS:
            yield explain.THIN_PROFILE
        if self.models.parser is None:
            yield explain.NO_PARSER
        if self.settings.effort == "quick":
            return
        if missing := self.models.missing_for_rewording():
            yield explain.missing_models(self.settings.effort, missing)
        if self.settings.is_hurried:
            yield explain.HURRIED

    def _verdict(
        self, before: Sequence[str], after: Sequence[str], checkpoint: Checkpoint
    ) -> Verdict | None:
        if self.style is None:
            return None
        embedding = self.style.embeddings["verdict"]
        if min(sum(map(count_words, before)), embedding.words) < _FEWEST_WORDS_TO_JUDGE:
            return None
        readings = (self.panel.read(split_all(t), "verdict", checkpoint) for t in (before, after))
        return Verdict(*(self.panel.likeness(reading, embedding) for reading in readings))

    @cached_property
    def _samples(self) -> Sequence[str]:
        """Without those that are held back for the verdict."""
        return self.style.search_samples if self.style else ()

    @cached_property
    def _usage(self) -> Usage:
        return Usage(self._samples)

    @cached_property
    def _rates(self) -> HabitRates:
        counts = self.style.embeddings["search"].habits if self.style else {}
        return HabitRates(counts, self.panel.usual_habits)

    @cached_property
    def _target(self) -> Target | None:
        return Target(self.panel, self.style.embeddings["search"]) if self.style else None


def _unspent(wordings: Sequence[Candidate], shown: Sequence[Edit]) -> list[Candidate]:
    """Without the one behind each edit, whose style would win again. A piece keeps its last."""
    left = list(wordings)
    for edit in (edit for edit in shown if edit.kind == REWORDING):
        own = [wording for wording in left if wording.edits[0].span.overlaps(edit.span)]
        if len(own) > 1:
            left.remove(min(own, key=lambda wording: freshness(wording.new, edit.replacement)))
    return left
