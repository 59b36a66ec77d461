from random import Random

import pytest
from mixtures import in_pairs
from writers import CASUAL, CASUAL_POST, CHATTY, FORMAL, FORMAL_POST

import ownhand
from ownhand.style.comparison.fitting import better_fit, find_rivals
from ownhand.style.comparison.grams import ParsedPassage
from ownhand.style.comparison.kinds import find_kinds
from ownhand.style.comparison.validation import interval

SENTENCES = [part for sample in FORMAL for part in sample.split("  ")]


def test_two_styles_are_told_apart_with_their_own_examples(engine):
    comparison = engine.compare(CASUAL, FORMAL)
    assert comparison.is_distinct and comparison.accuracy >= 0.9
    assert "50% by chance" in str(comparison)
    assert {"a small “i”", "the word “lol”"} <= {sign.label for sign in comparison.first.signs}
    assert "a capital “I”" in [sign.label for sign in comparison.second.signs]
    for traits, texts in ((comparison.first, CASUAL), (comparison.second, FORMAL)):
        assert traits.signs
        for sign in traits.signs:
            assert sign.rate >= 2 * sign.other_rate
            assert sign.example.after.strip("…") in "\n".join(texts)


def test_marks_go_by_their_names(engine):
    comparison = engine.compare(CHATTY, FORMAL)
    assert {"trailing dots", "the word “wuz”"} <= {sign.label for sign in comparison.first.signs}
    assert "full stops" in [sign.label for sign in comparison.second.signs]


def test_one_style_cut_at_random_is_not(engine):
    mixed = Random(0).sample([*CASUAL, *FORMAL], 24)
    comparison = engine.compare(mixed[:12], mixed[12:])
    assert not comparison.is_distinct and "No difference" in str(comparison)
    assert comparison.first.signs == comparison.second.signs == ()


def test_copies_of_a_post_cannot_give_the_answer_away(engine):
    mixed = Random(0).sample([*CASUAL, *FORMAL], 24)
    assert engine.compare(mixed[:12] * 5, mixed[12:]) == engine.compare(mixed[:12], mixed[12:])


def test_one_long_text_is_cut_and_the_result_says_so(engine):
    essay = " ".join(Random(0).choices(SENTENCES, k=60))
    assert any("runs high" in note for note in engine.compare([essay], CASUAL).notes)
    assert engine.compare(FORMAL, CASUAL).notes == ()


def test_word_grams_hide_the_subject(parser):
    texts = "The cat ate the fish.", "The judge signed the order."
    first, second = (
        {run for kind, run in ParsedPassage(text, parser.parse(text)).counts if kind == "words"}
        for text in texts
    )
    assert first == second and "The ‹NN› ‹VBD› the ‹NN›" in first


def test_the_interval_is_wilsons():
    assert interval(0.8, 50, 50) == pytest.approx((0.7112, 0.8666), abs=1e-4)


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (FORMAL[:3], "second side is too short"),
        ([], "second side is too short"),
        (CASUAL[::-1], "same writing"),
        (FORMAL_POST, "list of strings"),
        (["Der Vermieter hat die Heizung immer noch nicht repariert."] * 9, "English"),
    ],
)
def test_bad_input_names_its_cause(engine, other, cause):
    with pytest.raises(ownhand.InputError, match=cause):
        engine.compare(CASUAL, other)


def test_two_kinds_of_writing_are_found_and_one_is_left_whole():
    kinds = find_kinds([*in_pairs(CASUAL), *in_pairs(FORMAL[:10])])
    assert [kind.members for kind in kinds] == [tuple(range(12)), tuple(range(12, 22))]
    random = Random(0)
    assert find_kinds([" ".join(random.sample(SENTENCES, 4)) for _ in range(40)]) is None
    assert find_kinds(CASUAL) is find_kinds([]) is None


def test_samples_of_one_shape_are_no_two_kinds():
    assert (
        find_kinds(
            [f"Order {n} was sent to the depot on the day after it came in." for n in range(30)]
        )
        is None
    )


def test_a_draft_is_sent_only_to_a_profile_that_it_fits_better(parser):
    others = {"tiny": FORMAL[:2], "twin": CASUAL, "work": FORMAL}
    rivals = find_rivals(CASUAL, others, parser)
    assert [rival.name for rival in rivals] == ["work"]
    assert better_fit(FORMAL_POST, rivals, parser) == "work"
    assert better_fit(CASUAL_POST, rivals, parser) is None
    assert better_fit("I do not believe it.", rivals, parser) is None
