from ownhand.style.patterns import PatternRates, patterns


def test_only_small_words_capitals_and_marks_are_left_of_a_text():
    found = patterns("Oslo isn’t cheap — the rent!", {"isn't", "the"})
    assert found[:7] == ["X", "isn't", "x", "-", "the", "x", "!"]
    assert {". X", "the x", "#capital", "#apostrophe"} <= set(found)


def test_a_shift_toward_a_habit_is_positive_and_the_subject_does_not_count():
    rates = PatternRates(["The ferry sank; the crew swam; the gulls screamed."] * 20)
    plain, joined = "The kiln cracked. The glaze ran.", "The kiln cracked; the glaze ran."
    assert rates.shift(plain, joined) == -rates.shift(joined, plain) > 3
    assert rates.shift(plain, plain.replace("kiln", "ferry")) == 0
    assert PatternRates([]).shift(plain, joined) == 0
