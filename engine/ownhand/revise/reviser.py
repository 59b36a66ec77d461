"""Sets up the search for Anonymize, Rewrite or Rephrase, with whatever models are installed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from ownhand.models.cache import ModelCache
from ownhand.progress import Checkpoint, each, held, stages, unwatched
from ownhand.revise import explain
from ownhand.revise.aims import Away, Toward
from ownhand.revise.branching import Branching
from ownhand.revise.candidate import REWORDING, Candidate, same_words
from ownhand.revise.decoy import Decoy
from ownhand.revise.energy import Energy, freshness
from ownhand.revise.guard.changes import ChangeGuard
from ownhand.revise.guard.judging import Guard
from ownhand.revise.offers import offers, reworded_sites
from ownhand.revise.pieces import Piece, cut, piece_at
from ownhand.revise.pipeline import Search, choose, finish_alone
from ownhand.revise.proposers.last_run import LastRun, Pieces
from ownhand.revise.proposers.own_server import OwnServer, readable
from ownhand.revise.proposers.own_table import OwnTable, suiting
from ownhand.revise.proposers.retouching import Retouching
from ownhand.revise.proposers.rewording import PLANS, Rewording
from ownhand.revise.rewriter import Rewriter
from ownhand.revise.settings import Settings
from ownhand.revise.steering import Steering
from ownhand.revise.style_expert import Target
from ownhand.revise.usage import Usage, plain_forms
from ownhand.revise.voices import plan_toward
from ownhand.style.habits.rates import HabitRates
from ownhand.style.habits.table import Entry, learn_table
from ownhand.style.panel import Panel
from ownhand.style.patterns import PatternRates
from ownhand.style.style import Style
from ownhand.style.views import split_all
from ownhand.suggest.guidance import pushes
from ownhand.text.edits import Edit, Span, apply_edits
from ownhand.text.revision import Revision, Verdict
from ownhand.text.sentences import count_words

_WORDINGS, _ATTEMPTS = 3, 6
_NOVELTY = 8.0
_GUIDANCE = 0.3
"""The future regressor's weight while the model rewords."""
_BOLDEST = 1.5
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
    server: OwnServer | None = None

    def anonymize(self, texts: Sequence[str], checkpoint: Checkpoint = unwatched) -> list[Revision]:
        notes = [explain.STYLE_ONLY, *[explain.RULES_ONLY] * (not self._may_reword)]
        notes += [explain.NO_PROFILE] * (not self.style)
        notes += [explain.KEPT_DECOY] * bool(self.settings.pseudonym)
        return self._revise(self._away(texts), texts, notes, checkpoint)

    def rewrite(self, texts: Sequence[str], checkpoint: Checkpoint = unwatched) -> list[Revision]:
        return self._revise(self._toward(texts), texts, [], checkpoint)

    def rephrase(self, text: str, checkpoint: Checkpoint = unwatched) -> list[Revision]:
        """Any change of wording is welcome, and the more so the less it is like those before it."""
        search = self._toward([text], takes_any_word=True)
        pieces = self._pieces(search, [text])
        stage = stages(checkpoint, rewording=9, finishing=1)
        allowed = self._wordings(search, [text], pieces, "rephrase", stage["rewording"])
        wordings = [wording for wording in allowed if wording.has_other_words]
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
        for _, turn in each(range(_ATTEMPTS), stage["finishing"]):
            (edits,) = choose(search, [text], _surest(wordings), turn)
            used.update({edit.replacement.lower() for edit in edits})
            shown += edits
            wordings = _unspent(wordings, edits)
            if (words := same_words(apply_edits(text, edits))) != same_words(text):
                (found[words],) = self._revisions([text], [edits], [], held(turn, 1))
            if len(found) == _WORDINGS:
                break
        return list(found.values())

    def more_wordings(
        self, text: str, span: Span, is_away: bool, known: Sequence[str], checkpoint: Checkpoint
    ) -> list[str]:
        """For `span` of `text`, without those that are `known`."""
        if (piece := piece_at(text, span, self.settings.locked)) is None:
            return []
        search = self._away([text]) if is_away else self._toward([text])
        piece = _in_plain_spellings(search, piece)
        stage = stages(checkpoint, rewording=1, finishing=0)
        wordings = self._wordings(search, [text], [(0, piece)], "rephrase", stage["rewording"])
        found = dict.fromkeys(map(same_words, (span.of(text), *known)), "")
        for wording in sorted(wordings, key=lambda wording: wording.judgement.doubt):
            finished = finish_alone(search, piece, wording.new, stage["finishing"])
            found.setdefault(same_words(finished), finished)
        return list(filter(None, found.values()))

    def _away(self, texts: Sequence[str]) -> Search:
        random, pseudonym = Random(self.settings.seed), self.settings.pseudonym
        aim = Away(self._rates("search"), Usage(self._samples), stop_at=-abs(random.gauss()))
        decoy = Decoy(pseudonym or str(random.random()), aim.rates, is_kept=bool(pseudonym))
        imitated = decoy if self.style or pseudonym else None
        energy = Energy(aim, self._target, self.settings, imitated, self.models.parser)
        table = self._table([*learn_table(texts), *self._entries], [], random)
        return Search(energy, self.models.parser, random, decoy.tastes, table)

    def _toward(self, texts: Sequence[str], takes_any_word: bool = False) -> Search:
        random, off = Random(self.settings.seed), self.style.off if self.style else frozenset()
        usage = Usage(self._samples, texts, plain_forms(self._entries, off))
        # The table that the user sees is of all the samples, and these rates are part of it.
        aim = Toward(self._rates("whole"), usage, random, off, takes_any_word)
        coming = suiting([own for own in self._entries if own.key not in off], texts)
        keys = {own.key for own in coming}
        table = self._table([e for e in learn_table(texts) if e.key not in keys], coming, random)
        energy = Energy(aim, self._target, self.settings)
        return Search(energy, self.models.parser, random, self._guidance, table)

    def _table(self, leaving: Sequence[Entry], coming: Sequence[Entry], random: Random) -> OwnTable:
        share = min(self.settings.pull, 1.0)
        plain = {own.form: own.plain for own in leaving if own.kind == "spelling" and share}
        return OwnTable(plain, coming, self.settings.locked, random, share)

    def _revise(
        self, search: Search, texts: Sequence[str], notes: Sequence[str], checkpoint: Checkpoint
    ) -> list[Revision]:
        """Propose and guard, then select and finish. What is doubtful is only offered."""
        stage = stages(checkpoint, rewording=19 * self._may_reword, finishing=1)
        effort, locked = self.settings.effort, self.settings.locked
        pieces = self._pieces(search, texts)
        wordings = self._wordings(search, texts, pieces, effort, stage["rewording"])
        sure = [wording for wording in wordings if wording.is_sure]
        edits = choose(search, texts, sure, stage["finishing"])
        reworded = reworded_sites(texts, sure, edits)
        if search.energy.aim.direction < 0 and (left := len(pieces) - len(reworded)):
            notes = [*notes, explain.left_alone(left, len(pieces))]
        unused = [wording for wording in wordings if wording.site not in reworded]
        done = held(stage["finishing"], 1)

        def finished(wording: Candidate) -> str:
            return finish_alone(search, pieces[wording.site][1], wording.new, done)

        return [
            replace(own, offers=offers(own, [w for w in unused if w.text == n], finished, locked))
            for n, own in enumerate(self._revisions(texts, edits, notes, done))
        ]

    def _pieces(self, search: Search, texts: Sequence[str]) -> Pieces:
        numbered = enumerate(texts if self._may_reword else ())
        found = ((n, piece) for n, text in numbered for piece in cut(text, self.settings.locked))
        return [(number, _in_plain_spellings(search, piece)) for number, piece in found]

    def _wordings(
        self,
        search: Search,
        texts: Sequence[str],
        pieces: Pieces,
        plan: str,
        checkpoint: Checkpoint,
    ) -> list[Candidate]:
        if not (pieces and self._may_reword):
            return []
        aim, settings = search.energy.aim, self.settings
        writer, encoder = self.models.writer, self.models.encoder
        # With no profile, a draft is all that is known of the writer's habits.
        rates = aim.usage.patterns if self.style or aim.direction > 0 else PatternRates(texts)
        pull = aim.direction * min(2 * settings.strength, _BOLDEST)
        is_rewrite = aim.direction > 0 and plan != "rephrase"
        return Rewording(
            Rewriter(writer, writer.adapter("rewriter")),
            Guard(encoder, encoder.adapter("guard")),
            plan_toward(aim.rates, plan) if is_rewrite else PLANS[plan],
            Steering(rates, pull, search.guide),
            aim,
            settings,
            search.random.getrandbits(32),
            self._recalled(aim.direction, plan),
            self.server,
            readable(texts, pieces, settings.withheld, aim.direction < 0) if self.server else (),
            self._retouching(search) if is_rewrite else None,
        ).propose(pieces, checkpoint)

    def _retouching(self, search: Search) -> Retouching:
        writer, encoder = self.models.writer, self.models.encoder
        return Retouching(
            Branching(writer, writer.adapter("rewriter")),
            ChangeGuard(encoder, encoder.adapter("change-guard")),
            search.energy,
        )

    def _recalled(self, direction: int, plan: str) -> LastRun:
        """A seed gives one result whatever came before, and Rephrase is asked for new wordings."""
        settings = self.settings
        if settings.seed is not None or plan == "rephrase":
            return LastRun()
        options = plan, settings.strength, settings.pseudonym, self.style and self.style.off
        server = self.server and self.server.server
        return self.last_run.for_purpose((direction, hash(tuple(self._samples)), options, server))

    def _guidance(self, written: str, options: Sequence[str]) -> Sequence[float]:
        """The future regressor (StyleMC, section 3.1) favours what leads to the writer's style."""
        vector = self.style.embeddings["search"].vectors["encoder"] if self.style else None
        return list(pushes([(written, options)], vector, _GUIDANCE)[0].tolist())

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
        if self.server:
            yield from self.server.notes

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
    def _may_reword(self) -> bool:
        settings = self.settings
        is_wanted = settings.effort != "quick" and settings.strength > 0 and not settings.is_hurried
        return is_wanted and self.models.may_reword

    @cached_property
    def _samples(self) -> Sequence[str]:
        """Without those that are held back for the verdict."""
        return self.style.search_samples if self.style else ()

    @cached_property
    def _entries(self) -> Sequence[Entry]:
        return self.style.table if self.style else ()

    def _rates(self, samples: str) -> HabitRates:
        counts = self.style.embeddings[samples].habits if self.style else {}
        return HabitRates(counts, self.panel.usual_habits)

    @cached_property
    def _target(self) -> Target | None:
        return Target(self.panel, self.style.embeddings["search"]) if self.style else None


def _in_plain_spellings(search: Search, piece: Piece) -> Piece:
    """The guard would take the "2" of "had 2 go" for a number that every wording loses."""
    return replace(piece, source=apply_edits(piece.source, search.table.plainly(piece.source)))


def _surest(wordings: Sequence[Candidate]) -> list[Candidate]:
    """The sure ones, and of a piece that has none, the least doubtful."""
    least = {w.site: w for w in sorted(wordings, key=lambda w: -w.judgement.doubt)}
    return [wording for wording in wordings if wording.is_sure or wording is least[wording.site]]


def _unspent(wordings: Sequence[Candidate], shown: Sequence[Edit]) -> list[Candidate]:
    """Without those that were shown, or they would be chosen again. A piece keeps its last."""
    left = list(wordings)
    for edit in (edit for edit in shown if edit.kind == REWORDING):
        own = [wording for wording in left if wording.edits[0].span.overlaps(edit.span)]
        if len(own) > 1:
            left.remove(min(own, key=lambda wording: freshness(wording.new, edit.replacement)))
    return left
