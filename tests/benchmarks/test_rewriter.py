import json
from dataclasses import asdict

import numpy as np
import pytest
from corpora import write_corpus

from benchmarks.rewriter import adversaries, reading
from benchmarks.rewriter.facts import alterations
from benchmarks.rewriter.linking import Linker, distance_closed, share_removed
from benchmarks.rewriter.records import Record, finished, read_records
from benchmarks.rewriter.reworded import reworded_sentences
from benchmarks.rewriter.studies import load_plan
from benchmarks.rewriter.views import common_words, four_views
from benchmarks.rewriter.writing import write
from ownhand import InputError
from ownhand.revise.settings import Settings
from ownhand.text.edits import Edit, Span, apply_edits

FULL = four_views(())[-1]
EVERYONE = np.arange(12)


@pytest.fixture
def corpora(tmp_path):
    write_corpus(tmp_path, "made-up", authors=12, posts=48)
    return tmp_path


def record_of(text, *changes, kind="rewording"):
    spans = {Span(text.index(old), text.index(old) + len(old)): new for old, new in changes}
    edits = [Edit(span, new, kind, "") for span, new in spans.items()]
    return Record(
        0, 0, False, "quick", 0, text, apply_edits(text, edits), [*map(asdict, edits)], []
    )


def test_the_four_views():
    common = common_words(["the cat isn't in", "The dog isn’t"])[:2]
    assert [view.of(["The  Heron isn’t “late” — 12"])[0] for view in four_views(common)] == [
        'The X isn\'t "x" - x',
        "The  X isn’t “x” — x",
        'The Heron isn\'t "late" - 12',
        "The  Heron isn’t “late” — 12",
    ]


@pytest.mark.parametrize("goal", ["anonymize", "rewrite"])
def test_the_profile_holds_nothing_that_is_known_or_revised(corpora, goal):
    plan = load_plan(corpora, "made-up", goal)
    for writer, case in zip(plan.study.scored, plan.cases, strict=True):
        assert case.profile == writer.others
        assert not {*writer.known, *case.posts} & set(case.profile)
        assert (case.posts == writer.targets) == (goal == "anonymize")


def test_a_strangers_posts_remove_the_score_and_the_targets_own_close_the_distance(corpora):
    plan = load_plan(corpora, "made-up", "rewrite")
    linker = Linker(plan.study, FULL, corpora / "cache")
    own = linker.scores([writer.targets for writer in plan.study.scored])
    others = linker.scores([case.posts for case in plan.cases])
    assert share_removed(own, others)(EVERYONE) == pytest.approx(1, abs=0.3)
    assert distance_closed(others, (others + 3 * own) / 4, own)(EVERYONE) == pytest.approx(0.75)
    cached = Linker(plan.study, FULL, corpora / "cache")
    assert cached.scores([case.posts for case in plan.cases]) == pytest.approx(others)


def test_a_run_that_was_cut_off_goes_on_to_the_same_result(corpora, engine):
    plan, file = load_plan(corpora, "made-up", "anonymize"), corpora / "work" / "run.jsonl"
    write(engine, plan, "anonymize", file, 2, Settings("quick"), False)
    whole, posts = read_records(file), [case.posts for case in plan.cases]
    assert any(record.result != record.original for record in whole)
    file.write_bytes(file.read_bytes()[:-20])
    assert len(finished(read_records(file), posts)) == 1
    write(engine, plan, "anonymize", file, 2, Settings("quick"), False)
    assert [record.result for record in read_records(file)] == [r.result for r in whole]
    with pytest.raises(InputError, match="quick effort"):
        write(engine, plan, "anonymize", file, 2, Settings("balanced"), False)
    with pytest.raises(InputError, match="other posts"):
        finished(whole, posts[1:])


def test_the_adversaries_see_what_is_there_and_no_more(corpora):
    posts = [case.posts for case in load_plan(corpora, "made-up", "anonymize").cases]
    marked = [[f"Moreover; {post}" for post in own] for own in posts]
    assert adversaries.spotted(posts, marked)(EVERYONE) > 0.95
    assert adversaries.spotted(posts, posts)(EVERYONE) == pytest.approx(0.5)
    mixed = [own[:4] + other[4:] for own, other in zip(posts, posts[1:] + posts[:1], strict=True)]
    assert adversaries.mutual_error(FULL, posts, 4)(EVERYONE) < 0.2
    assert adversaries.mutual_error(FULL, mixed, 4)(EVERYONE) > 0.3


@pytest.mark.parametrize(
    ("old", "new", "kinds"),
    [
        ("12", "20", ["number"]),
        ("12", "twelve", []),
        ("Dana", "someone", ["name"]),
        ("Dana", "dana", []),
        ("the ATM", "the machine", ["name"]),
        ("don’t", "do", ["negation"]),
        ("don’t", "do not", []),
        ("We", "I", ["person"]),
        ("`cash`", "`card`", ["protected"]),
        ("so sorry", "very sorry", ["protected"]),
    ],
)
def test_the_count_of_facts(old, new, kinds):
    text = "We paid Dana 12 pounds at the ATM, said “so sorry”, and don’t need `cash`."
    assert [change.kind for change in alterations(text, text.replace(old, new))] == kinds


def test_only_sentences_with_another_word_of_the_models_count_as_reworded():
    text = "it rained. I don't mind. It is big. We left. The shed fell."
    changes = ("it r", "It r"), ("don't", "do not"), ("big. We", "large, so we"), ("fell", "sank")
    assert reworded_sentences(record_of(text, *changes)) == [
        ("It is big. We left.", "It is large, so we left."),
        ("The shed fell.", "The shed sank."),
    ]
    assert reworded_sentences(record_of(text, *changes, kind="synonym")) == []


def test_sentences_that_a_dash_joins_are_shown_together():
    text = "The shed fell. I saw it. We left."
    assert reworded_sentences(record_of(text, ("fell.", "sank -"))) == [
        ("The shed fell. I saw it.", "The shed sank - I saw it.")
    ]


def test_a_sample_is_counted_once_it_is_labelled(tmp_path, capsys):
    records = [record_of(f"Shed {n} fell.", ("fell", "sank")) for n in range(30)]
    reading.draw(records, 20, 0, file := tmp_path / "sample.jsonl")
    with pytest.raises(InputError, match="needs a `label`"):
        reading.tally(file)
    with pytest.raises(InputError, match="may hold labels"):
        reading.draw(records, 20, 0, file)
    rows = map(json.loads, file.read_text().splitlines())
    labels = ["changed", "nuance", *["same"] * 18]
    file.write_text("\n".join(json.dumps({**row, "label": labels.pop()}) for row in rows))
    reading.tally(file)
    assert "changed or nuance: 2 of 20, 10.0% (2.8%-30.1%)" in capsys.readouterr().out
