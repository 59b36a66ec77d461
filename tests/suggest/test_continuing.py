from threading import Event

import pytest

import ownhand
from ownhand.style.style import Source
from ownhand.suggest.limits import VERBATIM_WORDS, Lists
from ownhand.text.sentences import sentences


def test_continuing_finishes_a_sentence_and_repeats_with_a_seed(engine, formal):
    added = engine.continue_text("I do not believe that the", formal, seed=1)
    assert added.startswith(" ") and added.endswith(".")
    assert added == engine.continue_text("I do not believe that the", formal, seed=1)


def test_a_paragraph_has_several_sentences_and_reports_progress(engine, formal):
    steps = []
    added = engine.continue_text(
        "The library is closing.", formal, seed=0, length="paragraph", progress=steps.append
    )
    assert 2 <= len(sentences(added)) <= 4 and "\n" not in added
    assert steps == sorted(steps) and steps[-1] == 1


def test_a_lower_case_writer_is_continued_in_lower_case(engine, casual):
    added = engine.continue_text("the bus was late again.", casual, seed=0)
    assert added.strip() and added == added.lower()


def test_continuing_completes_the_word_being_typed(engine):
    assert engine.continue_text("The President of the United Sta", seed=0).startswith("tes")


def test_continuing_obeys_the_never_list(engine):
    assert "much" in engine.continue_text("Thank you very", seed=0)
    assert "much" not in engine.continue_text("Thank you very", seed=0, never=["much"]).split()


def test_whole_words_are_shown_as_they_come(engine):
    shown = []
    added = engine.continue_text("The library is closing.", seed=0, on_piece=shown.append)
    assert shown[:2] == [" " + " ".join(added.split()[:count]) for count in (1, 2)]
    assert all(added.startswith(text) for text in shown)


def test_a_draft_is_not_echoed(engine):
    line = "The violinist tuned her strings before the concert."
    assert line not in engine.continue_text(f"{line} {line}", seed=0)


def test_an_unknown_length_and_a_cancel(engine):
    with pytest.raises(ownhand.InputError, match="sentence, paragraph"):
        engine.continue_text("It is", length="novel")
    cancel = Event()
    with pytest.raises(ownhand.Cancelled):
        engine.continue_text("It is", cancel=cancel, progress=lambda done: done and cancel.set())


def test_no_long_run_of_a_sample_is_continued(engine):
    motto = "Purple herons never wade upstream before the old mill bell has rung twice."
    voice, prefix = (
        engine.suggesting.voice([Source((motto,) * 3)], Lists()),
        "Purple herons never wade ",
    )
    written = prefix + engine.suggesting.write_on(prefix, voice, None, "sentence", 0)
    assert written.startswith(prefix + "upstream")
    assert " ".join(motto.split()[:VERBATIM_WORDS]) not in written


@pytest.mark.parametrize("prefix", ["", "so good 😀", "a\ud800b\n"])
def test_an_odd_draft_is_continued(engine, prefix):
    added = engine.continue_text(prefix, seed=0)
    assert added.strip() and added.isprintable()
