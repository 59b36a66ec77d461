"""Sets up a search for Anonymize, Rewrite or Rephrase, with whatever models are installed."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from ownhand.models.cache import ModelCache
from ownhand.models.catalogue import lookup
from ownhand.models.parser import Parser
from ownhand.progress import Checkpoint, part, unwatched
from ownhand.revise.aims import Away, Toward
from ownhand.revise.cheap_experts import CheapExperts
from ownhand.revise.decoy import Decoy
from ownhand.revise.guard import Guard, spelled_out
from ownhand.revise.lattice import Option
from ownhand.revise.neural_experts import Adaptation
from ownhand.revise.proposing import Proposing
from ownhand.revise.rounds import ROUNDS
from ownhand.revise.search import Search
from ownhand.revise.settings import Settings
from ownhand.revise.style_expert import Target
from ownhand.revise.usage import Usage
from ownhand.revise.vetting import Vetting
from ownhand.style.habits.rates import HabitRates
from ownhand.style.panel import Panel
from ownhand.style.published import Member
from ownhand.style.style import Style
from ownhand.style.views import split_all
from ownhand.suggest.prompt import sample_tokens
from ownhand.text.edits import Edit, apply_edits
from ownhand.text.revision import Revision, Verdict
from ownhand.text.sentences import count_words

_WORDINGS = 3
_ATTEMPTS = 6
_NOVELTY = 8.0
_JUDGES = ("suggest", "entailment", "similarity")
_VOICE_TOKENS = 192
_FEWEST_WORDS_TO_JUDGE = 60
_THIN_PROFILE_WORDS = 250

STYLE_ONLY = (
    "Only the style was changed, which makes linking harder and does not prevent it. Names, dates "
    "and other details are still there."
)
_NO_PARSER = (
    "The parser is not installed, so only the rules and scorers that need no grammar were used. "
    "Fetch it with `ownhand models download parser`, or under Models in the app."
)
_NO_PROFILE = "With no profile, Ownhand cannot know your habits, and removes only unusual ones."
_THIN_PROFILE = "The profile is small, so some habits are unknown. More samples would help."
_KEPT_DECOY = "Posts under one pseudonym get one voice, so they may be linked to each other."
_HURRIED = "The search was stopped early, so it changed less than it could."


@dataclass(frozen=True)
class Reviser:
    """For one call. `style` is the writer to move toward or away from."""

    panel: Panel
    parser: Parser | None
    models: ModelCache
    style: Style | None
    settings: Settings

    def anonymize(self, texts: Sequence[str], checkpoint: Checkpoint = unwatched) -> list[Revision]:
        random, pseudonym = Random(self.settings.seed), self.settings.pseudonym
        aim = Away(self._rates, self._usage, stop_at=-abs(random.gauss()))
        decoy = Decoy(pseudonym or str(random.random()), self._rates, is_kept=bool(pseudonym))
        experts = CheapExperts(
            aim,
            self._target,
            self.settings,
            decoy if self.style or pseudonym else None,
            self.parser,
        )
        edits = self._search(experts, random, is_adapted=False).run(texts, checkpoint)
        notes = [STYLE_ONLY, *[_NO_PROFILE] * (not self.style), *[_KEPT_DECOY] * bool(pseudonym)]
        return self._revisions(texts, edits, notes, part(checkpoint, 1, 1))

    def rewrite(self, texts: Sequence[str], checkpoint: Checkpoint = unwatched) -> list[Revision]:
        edits = self._toward(Random(self.settings.seed)).run(texts, checkpoint)
        return self._revisions(texts, edits, [], part(checkpoint, 1, 1))

    def rephrase(self, text: str, checkpoint: Checkpoint = unwatched) -> list[Revision]:
        """Any change of wording is welcome, and less so each time that it has been used."""
        random, used = Random(self.settings.seed), Counter[str]()
        found: dict[str, Revision] = {}
        offered: set[str] = set()

        def novelty(option: Option) -> float:
            if option.is_convention:
                return 0.0
            offered.add(new := option.edits[0].replacement)
            return _NOVELTY * (
                random.uniform(0.7, 1.3) - used[new.lower()] * random.uniform(0.5, 2)
            )

        for attempt in range(_ATTEMPTS):
            (edits,) = self._toward(random, novelty).run(
                [text], part(checkpoint, 1 - 0.5**attempt, end := 1 - 0.5 ** (attempt + 1))
            )
            used.update({edit.replacement.lower() for edit in edits})
            if (wording := _wording(apply_edits(text, edits))) != _wording(text):
                (found[wording],) = self._revisions([text], [edits], [], part(checkpoint, end, end))
            if len(found) == _WORDINGS or not offered:
                break
        return list(found.values())

    def _toward(self, random: Random, novelty: Callable[[Option], float] | None = None) -> Search:
        aim = Toward(self._rates, self._usage, random, is_rephrasing=novelty is not None)
        experts = CheapExperts(aim, self._target, self.settings, novelty=novelty)
        return self._search(experts, random, is_adapted=True)

    def _search(self, experts: CheapExperts, random: Random, is_adapted: bool) -> Search:
        guard, vetting = Guard(self.settings.locked), None
        adaptation = self._adaptation if is_adapted else self._no_adaptation
        if self.parser and self._effort != "quick":
            vetting = Vetting(guard, self.parser, self.models)
        proposing = Proposing(experts.aim, self.parser, self.models, self.settings, guard, vetting)
        return Search(ROUNDS[self._effort], proposing, experts, adaptation, random)

    def _no_adaptation(self) -> Adaptation:
        return Adaptation((self.models.language.start,))

    def _adaptation(self) -> Adaptation:
        model = self.models.language
        context = (model.start, *sample_tokens(model, self._samples, _VOICE_TOKENS))
        vector = self.style.embeddings["search"].vectors["encoder"] if self.style else None
        return Adaptation(context, vector)

    def _revisions(
        self,
        texts: Sequence[str],
        edits: Sequence[Sequence[Edit]],
        notes: Sequence[str],
        checkpoint: Checkpoint,
    ) -> list[Revision]:
        revised = [apply_edits(*pair) for pair in zip(texts, edits, strict=True)]
        notes, verdict = (*notes, *self._caveats()), self._verdict(texts, revised, checkpoint)
        return [
            Revision(t, tuple(own), notes, verdict) for t, own in zip(texts, edits, strict=True)
        ]

    def _caveats(self) -> Iterator[str]:
        if self.style and self.style.embeddings["whole"].words < _THIN_PROFILE_WORDS:
            yield _THIN_PROFILE
        if self.parser is None:
            yield _NO_PARSER
        asked = self.settings.effort
        proposers = {name for turn in ROUNDS[asked] for name in turn.swaps} - {"thesaurus"}
        needed = [*_JUDGES, *sorted(proposers)] if asked != "quick" else []
        if missing := [name for name in needed if not self.models.has(name)]:
            size = sum(lookup(name).size for name in missing) / 1e6
            outcome = "ran as “quick”" if self._effort == "quick" else "had fewer words to offer"
            yield (
                f"Effort “{asked}” {outcome}, for lack of models. Fetch them ({size:.0f} MB) with "
                f"`ownhand models download {' '.join(missing)}`, or under Models in the app."
            )
        if self.settings.is_hurried and self._effort != "quick":
            yield _HURRIED

    def _verdict(
        self, before: Sequence[str], after: Sequence[str], checkpoint: Checkpoint
    ) -> Verdict | None:
        if self.style is None:
            return None
        embedding = self.style.embeddings["verdict"]
        if min(sum(map(count_words, before)), embedding.words) < _FEWEST_WORDS_TO_JUDGE:
            return None
        likenesses = []
        for texts in (before, after):
            reading = self.panel.read(split_all(texts), "verdict", checkpoint)
            likenesses.append(self.panel.likeness(reading, embedding))
        return Verdict(*likenesses)

    @cached_property
    def _effort(self) -> str:
        is_able = self.parser is not None and all(map(self.models.has, _JUDGES))
        return self.settings.effort if is_able else "quick"

    @cached_property
    def _samples(self) -> Sequence[str]:
        return self.style.search_samples if self.style else ()

    @cached_property
    def _usage(self) -> Usage:
        return Usage(self.style.samples if self.style else ())

    @cached_property
    def _rates(self) -> HabitRates:
        counts = self.style.embeddings["search"].habits if self.style else {}
        return HabitRates(counts, self.panel.usual_habits)

    @cached_property
    def _target(self) -> Target | None:
        if self.style is None:
            return None
        models = self.models.style_models if self.settings.effort != "quick" else []
        members = [Member(model, self._samples) for model in models]
        return Target(self.panel, self.style.embeddings["search"], members)


def _wording(text: str) -> str:
    """The same for texts that differ only in case, punctuation and contractions."""
    return "".join(filter(str.isalnum, spelled_out(text)))
