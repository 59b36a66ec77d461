import pytest
from writers import FORMAL

import ownhand
from ownhand.suggest.limits import Lists
from ownhand.suggest.suggestion import is_worth_showing

ALLOTMENT = [f"{sample} Cheers from the allotment." for sample in FORMAL[:5]]


@pytest.mark.parametrize(
    ("prefix", "start"),
    [
        ("Thank you very", " much"),
        ("Thank you very ", "much"),
        ("Thank you very mu", "ch"),
        ("The President of the United Sta", "tes"),
    ],
)
def test_a_suggestion_is_what_to_append(engine, prefix, start):
    assert engine.suggest(prefix, None)[0].text.startswith(start)


def test_a_suggestion_runs_on_only_while_it_is_likely(engine):
    assert engine.suggest("He was elected President of the")[0].text == " United States"
    assert engine.suggest("He was elected President of")[0].text == " the"


@pytest.mark.parametrize(
    ("prefix", "added", "is_shown"),
    [
        ("I took ", "my", False),
        ("I took ", "the", True),
        ("I took t", "he", False),
        ("I took th", "e", False),
        ("I don", "’t", False),
        ("I took", " my bike", True),
        ("I left", " because", True),
        ("I took my bi", "ke", True),
        ("I took", " it.", True),
    ],
)
def test_a_short_function_word_alone_is_not_shown(prefix, added, is_shown):
    assert is_worth_showing(prefix, added) == is_shown


def offered(engine, prefix):
    shown = []
    engine.suggesting.offer(prefix, engine.suggesting.voice((), Lists()), shown.append)
    return shown


def test_an_offer_grows_and_never_begins_as_a_short_function_word(engine):
    assert offered(engine, "He was elected President of the") == [" United", " United States"]
    assert offered(engine, "She is, as a matter ")[0] == "of fact"


def test_a_whole_word_is_offered_without_another_pass(engine, monkeypatch):
    network, events = engine.models.language.network, []
    offered(engine, "Bring your own umb")
    read = network.read
    monkeypatch.setattr(network, "read", lambda *given: events.append("pass") or read(*given))
    engine.suggesting.offer(
        "Bring your own lun", engine.suggesting.voice((), Lists()), events.append
    )
    assert events[0] == "ch"


def test_a_guess_that_is_unlikely_or_saves_nothing_is_not_offered(engine):
    assert offered(engine, "we need more ") == []
    assert engine.suggest("We saw a giraff", count=1)[0].text == "e"
    assert offered(engine, "We saw a giraff") == []


def test_suggestions_differ_and_come_best_first(engine, casual):
    found = engine.suggest("i dont think the", casual)
    assert len({suggestion.text for suggestion in found}) == 3
    assert 1 >= found[0].confidence >= found[1].confidence >= found[2].confidence > 0


def test_the_samples_change_what_is_suggested(engine):
    prefix = "The beans are up. Cheers from the"
    assert engine.suggest(prefix, engine.style(ALLOTMENT))[0].text.startswith(" allotment")
    assert not engine.suggest(prefix, None)[0].text.startswith(" allotment")


def test_a_writer_without_apostrophes_gets_none(engine, casual, formal):
    assert engine.suggest("well i don", casual)[0].text.startswith("t")
    assert engine.suggest("Well, I don", None)[0].text[0] in "'’"


def test_a_draft_longer_than_the_window_is_read_from_its_end(engine):
    prefix = "It rained all day. " * 5000 + "Thank you very"
    assert engine.suggest(prefix, None, count=1)[0].text.startswith(" much")


@pytest.mark.parametrize("prefix", ["", " ", "\n", "😀", "a\ud800b ", "\0", "x" * 3000, "日本語"])
def test_odd_drafts_get_printable_suggestions(engine, prefix):
    found = engine.suggest(prefix, None)
    assert all(s.text.isprintable() and s.text.strip() and 0 < s.confidence <= 1 for s in found)


def test_with_no_download_the_writers_phrases_answer(no_models):
    engine = ownhand.Engine()
    me = engine.style(ALLOTMENT)
    assert engine.suggest("The beans are up. Cheers from", me)[0].text == " the allotment."
    assert engine.suggest("See you at the allo", me)[0].text.startswith("tment")


def test_with_no_profile_either_it_says_how_to_get_the_model(no_models):
    with pytest.raises(ownhand.ModelError, match=r"271 MB.*ownhand models download suggest"):
        ownhand.Engine().suggest("Thank you", None)


def test_a_blend_follows_its_weight(no_models):
    engine = ownhand.Engine()
    first = engine.style(ALLOTMENT)
    second = engine.style([sample.replace("allotment", "boathouse") for sample in ALLOTMENT] * 3)
    blends = [engine.blend(first, second, weight) for weight in (0.3, 0.7)]
    found = [engine.suggest("Cheers from the", blend)[0].text for blend in blends]
    assert found == [" allotment.", " boathouse."]


@pytest.mark.parametrize(
    ("options", "cause"), [({"count": 0}, "one suggestion"), ({"never": [3]}, "strings")]
)
def test_bad_options_are_named(engine, options, cause):
    with pytest.raises(ownhand.InputError, match=cause):
        engine.suggest("Thank you", None, **options)
