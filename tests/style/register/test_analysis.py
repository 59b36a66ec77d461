import math

import pytest
from writers import CASUAL, CASUAL_POST, FORMAL

import ownhand
from ownhand.style.register.analysis import analyze
from ownhand.style.register.counting import count_features
from ownhand.style.register.examples import example_at
from ownhand.style.register.features import FEATURES, MEASURES, VARIETY
from ownhand.style.register.writer import study_writer

PLEA = (
    "Can you help me? I really don't know what I should do, because I can't pay you now. I think "
    "you'll understand if I ask you to wait, and you must believe that I want to fix it. "
)
REPORT = (
    "The payment of the outstanding balance was delayed by a temporary reduction in household "
    "income. An extension of the original agreement was requested in writing by the tenant. "
)
STORY = (
    "She had left before he woke. He said nothing, walked to the station and asked where she had "
    "gone, but they told him that no train had come. "
)


def test_each_kind_of_writing_lands_at_its_pole(engine):
    plea, report, story = (engine.analyze(text * 8).dimensions for text in (PLEA, REPORT, STORY))
    assert plea[0] > 20 and report[0] < -10
    assert story[1] > 5 > max(plea[1], report[1])
    assert plea[3] > 5 > max(report[3], story[3])


def test_a_rate_is_per_100_words_and_a_contraction_is_one_word(engine):
    analysis = engine.analyze("I don't see you.")
    assert analysis.words == 4
    assert list(analysis.features) == [feature.name for feature in FEATURES]
    assert analysis.features["second_person_pronouns"] == 25
    assert analysis.features["mean_word_length"] == 11 / 4


def test_a_short_text_is_warned_of_and_pulled_toward_the_average(engine):
    short, long = engine.analyze(PLEA), engine.analyze(PLEA * 8)
    assert "rough" in short.warning and long.warning is None
    assert 0 < short.dimensions[3] < long.dimensions[3] / 2


def test_spans_hold_to_the_end_of_a_long_text_and_skip_code(engine):
    text = "😀 " + STORY * 40 + "\n\n```\nyou = you\n```\n\nThank you."
    (span,) = engine.analyze(text).spans["second_person_pronouns"]
    assert (span.start, span.end) == (len(text) - 4, len(text) - 1)


def test_the_counts_for_the_search_are_those_of_the_analysis(engine, parser):
    counts, words = count_features(CASUAL_POST, parser.parse(CASUAL_POST))
    analysis = engine.analyze(CASUAL_POST)
    assert words == analysis.words
    for feature, count in zip(FEATURES, counts, strict=True):
        assert feature.name in MEASURES or count == len(analysis.spans[feature.name])


def test_a_text_in_many_parts_counts_as_it_would_whole(parser):
    text = (PLEA + REPORT + STORY) * 30
    assert len(list(parser.parse_parts(text))) > 2
    analysis, (counts, words) = analyze(text, parser), count_features(text, parser.parse(text))
    assert words == analysis.words
    for feature, count in zip(FEATURES, counts, strict=True):
        assert feature.name in MEASURES or count == len(analysis.spans[feature.name])
    first_uses = [span.of(text).lower() for span in analysis.spans[VARIETY]]
    assert len(first_uses) == len(set(first_uses))


def test_remembered_passages_are_right_where_an_edit_has_moved_them(parser):
    text = "\n\n".join(FORMAL)
    parser.parse(text)
    edited = f"Well. {text}"
    assert parser.parse(edited) == parser.parse(edited)


@pytest.mark.parametrize("text", ["", "?!", "\ud83d\x00 i̇", "a" * 30_000, "- " * 3000])
def test_odd_text_has_finite_scores(parser, text):
    analysis = analyze(text, parser)
    assert all(map(math.isfinite, [*analysis.dimensions, *analysis.features.values()]))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("```\nx = 1\n```", "no words"),
        ("Der Vermieter hat die Heizung immer noch nicht repariert.", "English"),
    ],
)
def test_bad_input_names_its_cause(engine, text, cause):
    with pytest.raises(ownhand.InputError, match=cause):
        engine.analyze(text)


def test_without_the_parser_it_says_how_to_get_it(no_models):
    with pytest.raises(ownhand.ModelError, match="models download parser"):
        ownhand.Engine().analyze(PLEA)


def test_a_plea_made_into_a_report_has_drifted(engine):
    drift = engine.drift(PLEA * 8, REPORT * 8)
    assert {"much less personal", "much less persuasive"} <= set(
        drift.summary.lower().rstrip(".").split(", ")
    )
    lost = {change.feature.name: (change.before, change.after) for change in drift.lost}
    assert lost["second_person_pronouns"] == (40, 0)
    assert "by_passives" in [change.feature.name for change in drift.gained]
    assert drift.ratios["second_person_pronouns"] == 0 and "by_passives" not in drift.ratios
    assert drift.delta == engine.drift(REPORT * 8, PLEA * 8).delta
    assert drift.delta > 5 * engine.drift(PLEA * 8, PLEA * 7 + REPORT).delta > 0


def test_the_same_text_has_not_drifted(engine):
    drift = engine.drift(PLEA, PLEA)
    assert (drift.distance, drift.delta, drift.lost) == (0, 0, ())
    assert set(drift.ratios.values()) == {1}
    assert str(drift) == "Much the same tone (a rough guide: the text is short)."


def test_habits_come_with_the_writers_own_examples(parser):
    samples = [f"Maybe {sample}" for sample in CASUAL]
    habits = study_writer(samples, parser).habits
    assert str(habits[0]).startswith("You use hedges")
    assert len(habits[0].examples) == 2
    for example in (example for habit in habits for example in habit.examples):
        assert f"{example.before}{example.match}{example.after}".strip("…") in "\n".join(samples)


def test_one_use_is_no_habit_and_no_writing_is_an_error(parser):
    assert study_writer([f"Maybe {FORMAL[0]}"], parser).habits == ()
    with pytest.raises(ownhand.InputError, match="no writing"):
        study_writer([], parser)


def test_an_example_is_whole_words_from_one_line():
    text = "first line\n" + "alpha " * 10 + "HERE, and on\nlast line"
    example = example_at(text, ownhand.Span(text.index("HERE"), text.index(",")))
    assert str(example) == "…" + "alpha " * 6 + "[HERE], and on"
