"""The reports on finished or unfinished runs. None of them needs an Engine."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from benchmarks.metrics import ratio_with_interval, with_interval
from benchmarks.protocol import POSTS, Posts
from benchmarks.rewriter import adversaries, facts, linking
from benchmarks.rewriter.records import Record, finished, read_records, results, run_file
from benchmarks.rewriter.reworded import pieces_reworded, reworded_sentences, share_reworded
from benchmarks.rewriter.studies import load_plan, published_outputs
from benchmarks.rewriter.views import View
from ownhand.errors import InputError


class Scoring:
    """Runs of one corpus and goal, on the authors that all of them have finished."""

    def __init__(
        self,
        corpora: Path,
        work: Path,
        corpus: str,
        goal: str,
        runs: Sequence[str],
        authors: int,
        skip: int = 0,
    ) -> None:
        self._corpora, self._cache, self._goal = corpora, work / "cache", goal
        self._plan = load_plan(corpora, corpus, goal, skip)
        self._records = {run: read_records(run_file(work, corpus, goal, run)) for run in runs}
        posts = [case.posts for case in self._plan.cases[:authors]]
        done = {run: finished(records, posts) for run, records in self._records.items()}
        self.authors = min([len(posts), *map(len, done.values())])
        if not self.authors:
            raise InputError("No author's posts are all written yet.")
        self._untouched = posts[: self.authors]
        self._runs = {run: own[: self.authors] for run, own in done.items()}
        peers = published_outputs(corpora) if corpus == "peers" else {}
        self._texts = {run: results(own) for run, own in self._runs.items()} | {
            name: outputs[: self.authors] for name, outputs in peers.items()
        }

    def records(self, run: str) -> list[Record]:
        return [record for own in self._runs[run] for record in own]

    def linking(self) -> None:
        study = self._plan.study
        for view in self._views:
            linker = linking.Linker(study, view, self._cache)
            if self._goal == "anonymize":
                linking.report_anonymize(linker, self._untouched, self._texts)
            else:
                own = [writer.targets for writer in study.scored[: self.authors]]
                linking.report_rewrite(linker, self._untouched, own, self._texts)

    def changes(self) -> None:
        print("reworded by the model: pieces, and words in those sentences")
        for run, authors in self._runs.items():
            own = [[done for r in records for done in pieces_reworded(r)] for records in authors]
            pieces = ratio_with_interval(np.array([*map(sum, own)]), np.array([*map(len, own)]))
            print(f"  {run:16} {pieces}  {share_reworded(self.records(run)):.0%}")

    def facts(self, *, is_listed: bool) -> None:
        print("posts in which a count of words finds something altered")
        for name in self._texts:
            found = [(pair, facts.alterations(*pair)) for pair in self._posts(name)]
            counts = Counter(change.kind for _, changes in found for change in changes)
            summary = ", ".join(f"{kind} {counts[kind]}" for kind in facts.KINDS)
            print(f"  {name:16} of {len(found)}: {summary}")
            for (old, new), changes in found:
                if changes and is_listed and name in self._runs:
                    listed = "; ".join(f"{c.kind} {c.lost} > {c.gained}" for c in changes)
                    print(f"    {listed}\n      - {old!r}\n      + {new!r}")

    def meaning(self, most: int) -> None:
        from benchmarks.rewriter import meaning  # Imports torch.

        print("similarity of a post")
        for name in self._texts:
            meaning.report_similarity(name, self._posts(name), self._cache)
        # The peers give no edits, so beside them whole posts are judged.
        by_post = len(self._texts) > len(self._runs)
        print(f"reworded {'posts' if by_post else 'sentences'} that entail both ways")
        for name in self._texts:
            pairs = self._posts(name) if by_post else self._sentences(name)
            meaning.report_entailment(name, pairs, most, self._cache)

    def adversaries(self) -> None:
        if self.authors < adversaries.FEWEST_AUTHORS:
            raise InputError(f"This needs {adversaries.FEWEST_AUTHORS} finished authors or more.")
        for run in self._runs:
            revised = self._texts[run]
            area = with_interval(adversaries.spotted(self._untouched, revised), self.authors)
            print(f"{run}\na classifier spots one revised post: AUC {area}")
            if self._goal == "anonymize":
                for view in (view for view in self._views if view.is_evened):
                    if len(revised[0]) == POSTS:
                        adversaries.report_mutual(view, self._untouched, revised)
                    self._informed(view, run)

    def drift(self) -> None:
        """The first run's drift in register, as a share of the second's."""
        from benchmarks.register_drift import DriftJudge  # Imports spaCy.

        if len(self._runs) != 2:
            raise InputError("Name two runs: one with the register expert, and one without.")
        judge = DriftJudge(self._untouched)
        kept, free = (judge.drifts(self._texts[run]) for run in self._runs)
        for name in kept:
            print(
                f"drift by pybiber, {name}: {kept[name].mean():.3f} of {free[name].mean():.3f}, "
                f"share left {ratio_with_interval(kept[name], free[name])}"
            )

    @cached_property
    def _views(self) -> list[View]:
        return linking.load_views(self._corpora, self._cache)

    def _posts(self, name: str) -> list[tuple[str, str]]:
        sides = zip(self._untouched, self._texts[name], strict=True)
        return [pair for old, new in sides for pair in zip(old, new, strict=True)]

    def _sentences(self, run: str) -> list[tuple[str, str]]:
        return [pair for record in self.records(run) for pair in reworded_sentences(record)]

    def _informed(self, view: View, run: str) -> None:
        known: list[Posts] = [writer.known for writer in self._plan.study.scored[: self.authors]]
        revised = results(finished(self._records[run], known, is_known=True))
        if (count := len(revised)) < adversaries.FEWEST_AUTHORS:
            print(f"{view.name}: too few known posts are revised; use `write --known`")
            return
        targets = self._untouched[:count], self._texts[run][:count]
        adversaries.report_informed(view, (known[:count], revised), targets)
