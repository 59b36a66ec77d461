"""The paper's Table 1: how like the writer continuations are, to the outside attackers."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks import judges
from benchmarks.metrics import ratio_with_interval
from benchmarks.protocol import BACKGROUND, POSTS, Posts, Study, Subject, shortened
from benchmarks.rewriter.linking import Linker, load_views
from benchmarks.runs import kept
from benchmarks.suggesting.writers import Writer, adapted_to, batched
from ownhand.suggest.adapted import Adapted
from ownhand.suggest.continuing import GUIDANCE, drawn

_GIVEN_WORDS = 3
_DRAWS = 2
"""Of each continuation. Their scores are averaged, since one draw is mostly luck."""
_JUDGED_AUTHORS = 10
_TOKENS = 32


def report(corpora: Path, writers: Sequence[Writer], authors: int, work: Path | None) -> None:
    chosen = prolific(writers)[:authors]
    rows = kept(work, "continuations", len(chosen), lambda n: conditions(chosen[n], n))
    # For each condition and each draw, each author's posts.
    texts = {name: [*zip(*(row[name] for row in rows), strict=True)] for name in rows[0]}
    with TemporaryDirectory() as cache:
        views = [view for view in load_views(corpora, Path(cache)) if view.is_evened]
    for view in views:
        print(f"{view.name}, unseen, on {len(chosen)} authors: the writer's score")
        linker = Linker(study_of(writers, chosen), view)
        scores = {
            name: np.mean([np.diagonal(linker.scores(draw)) for draw in own], axis=0)
            for name, own in texts.items()
        }
        scores["the regressor adds"] = scores["guided"] - scores["prompted"]
        for name, own in scores.items():
            print(f"  {name:18} {ratio_with_interval(own, np.ones(len(own)))}")
    human = texts["human"][0][:_JUDGED_AUTHORS]
    for name in ("prompted", "guided"):
        ratio = judges.perplexity_ratio(judges.paired(human, texts[name][0][:_JUDGED_AUTHORS]))
        print(f"{name} has {ratio:.2f} times the human's perplexity, on {len(human)} authors")


def prolific(writers: Sequence[Writer]) -> list[Writer]:
    """With eight later posts to continue, and eight more for the attacker."""
    return [writer for writer in writers if len(writer.later) >= 2 * POSTS]


def study_of(writers: Sequence[Writer], chosen: Sequence[Writer]) -> Study:
    def subject(writer: Writer, known: Posts) -> Subject:
        known, targets = ([*map(shortened, posts[:POSTS])] for posts in (known, writer.later))
        return Subject(known, targets, ())

    others = [subject(writer, writer.profile) for writer in writers if writer not in chosen]
    scored = [subject(own, own.later[POSTS:]) for own in chosen]
    return Study([*scored, *others[:-BACKGROUND]], others[-BACKGROUND:])


def beginnings(writer: Writer) -> Sequence[tuple[str, list[int]]]:
    """The first words of each later post, and the tokens that the writer went on with."""
    found = []
    for post in writer.later[:POSTS]:
        words = post.split()
        given = min(_GIVEN_WORDS, len(words) - 1)
        rest = batched().encode(" " + " ".join(words[given:]))
        found.append((" ".join(words[:given]) + " ", rest[:_TOKENS]))
    return found


def written(
    adapted: Adapted, writer: Writer, guidance: float, seed: int, draws: int = 1
) -> list[str]:
    """None is longer than the human's, since the attackers' scores depend on length."""

    def write(number: int, prefix: str, tokens: int) -> str:
        random = Random(f"{seed} {number}")
        texts = drawn(adapted, adapted.prompt(prefix), random, _TOKENS, guidance)
        return ["", *islice(texts, tokens)][-1]

    starts = enumerate([*beginnings(writer)] * draws)
    jobs = [partial(write, number, prefix, len(own)) for number, (prefix, own) in starts]
    return batched().run_all(adapted.prompt("").tokens, jobs)


def conditions(writer: Writer, seed: int) -> Mapping[str, Sequence[Posts]]:
    """They share the seed, so that luck counts less in their differences."""
    adapted = adapted_to(writer.profile)

    def draws(guidance: float) -> list[Posts]:
        texts = written(adapted, writer, guidance, seed, _DRAWS)
        return [texts[start : start + POSTS] for start in range(0, len(texts), POSTS)]

    return {
        "prompted": draws(0),
        "guided": draws(GUIDANCE),
        "human": [[batched().decode(own)[1:] for _, own in beginnings(writer)]],
    }
