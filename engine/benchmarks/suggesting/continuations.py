"""The paper's Table 1: how like the writer continuations are, to the outside attackers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from benchmarks import judges
from benchmarks.attackers import Attackers
from benchmarks.metrics import ratio_with_interval
from benchmarks.protocol import BACKGROUND, POSTS, Posts, Study, Subject, shortened
from benchmarks.runs import kept
from benchmarks.suggesting.writers import Writer, voice_of
from ownhand.engine import Engine
from ownhand.suggest.continuing import Manner, sampled
from ownhand.suggest.voice import Voice

_GIVEN_WORDS = 3
GUIDED = Manner(most_tokens=32, stops_at_sentence=False)


def report(writers: Sequence[Writer], authors: int, work: Path | None) -> None:
    chosen, engine = prolific(writers)[:authors], Engine()
    rows = kept(work, "continuations", len(chosen), lambda n: _conditions(engine, chosen[n], n))
    texts = {name: [row[name] for row in rows] for name in rows[0]}
    for is_seen in (True, False):
        print(f"{'seen' if is_seen else 'unseen'}, on {len(chosen)} authors")
        attackers = Attackers(study_of(writers, chosen, is_seen))
        scores = {name: np.diagonal(attackers.scores(own)["mean"]) for name, own in texts.items()}
        way = scores["human"] - scores["plain"]
        for name, own in scores.items():
            print(f"  {name:10} {own.mean():.2f} {ratio_with_interval(own - scores['plain'], way)}")
        added = ratio_with_interval(scores["guided"] - scores["prompted"], way)
        print(f"  the regressor adds {added}")
    for name, posts in texts.items():
        ratio = judges.perplexity_ratio(judges.paired(texts["human"], posts))
        print(f"{name:10} has {ratio:.2f} times the human's perplexity")


def prolific(writers: Sequence[Writer]) -> list[Writer]:
    """With eight later posts to continue, and eight more for the attacker."""
    return [writer for writer in writers if len(writer.later) >= 2 * POSTS]


def study_of(writers: Sequence[Writer], chosen: Sequence[Writer], is_seen: bool) -> Study:
    def subject(writer: Writer, known: Posts) -> Subject:
        known, targets = ([*map(shortened, posts[:POSTS])] for posts in (known, writer.later))
        return Subject(known, targets, ())

    others = [subject(writer, writer.profile) for writer in writers if writer not in chosen]
    scored = [subject(own, own.profile if is_seen else own.later[POSTS:]) for own in chosen]
    return Study([*scored, *others[:-BACKGROUND]], others[-BACKGROUND:])


def beginnings(engine: Engine, writer: Writer) -> Sequence[tuple[str, list[int]]]:
    """The first words of each later post, and the tokens that the writer went on with."""
    found = []
    for post in writer.later[:POSTS]:
        words = post.split()
        given = min(_GIVEN_WORDS, len(words) - 1)
        rest = engine.models.language.encode(" " + " ".join(words[given:]))
        found.append((" ".join(words[:given]) + " ", rest[: GUIDED.most_tokens]))
    return found


def written(engine: Engine, writer: Writer, voice: Voice, manner: Manner, seed: int) -> list[str]:
    """None is longer than the human's, since the attackers' scores depend on length."""
    adapted, starts = engine.adapted(voice), beginnings(engine, writer)
    prompts = [adapted.prompt(prefix) for prefix, _ in starts]
    endings = zip(sampled(adapted, prompts, Random(seed), manner), starts, strict=True)
    return [adapted.model.decode(ending.tokens[: len(own)])[1:] for ending, (_, own) in endings]


def _conditions(engine: Engine, writer: Writer, seed: int) -> Mapping[str, Posts]:
    voice, me = voice_of(engine, writer.profile), engine.style(writer.profile)
    starts = beginnings(engine, writer)
    return {
        "plain": written(engine, writer, voice_of(engine, ()), GUIDED, seed),
        "prompted": written(engine, writer, voice, replace(GUIDED, guidance=0), seed),
        "guided": (guided := written(engine, writer, voice, GUIDED, seed)),
        "revised": [
            engine.revise_continuation(prefix, added, voice, me, seed)
            for (prefix, _), added in zip(starts, guided, strict=True)
        ],
        "human": [engine.models.language.decode(own)[1:] for _, own in starts],
    }
