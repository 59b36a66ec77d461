"""The model's part of a revision, with the smallest real model and the real guard."""

import math
import re
import threading

import pytest
from writers import CASUAL

import ownhand
from ownhand.models.generator import Generator
from ownhand.progress import unwatched
from ownhand.revise.guard import Guard
from ownhand.revise.pieces import cut
from ownhand.revise.proposers.prompts import voice_prompt
from ownhand.revise.steering import Steering
from ownhand.revise.vocabulary import Vocabulary
from ownhand.style.word_rates import WordRates
from ownhand.text.edits import Span, apply_edits

POST = (
    "# The flat\r\n\r\n"
    "- We bought 3 heaters because the flat is very cold.\r\n"
    "- It is hard to sleep when the windows are open.\r\n"
    "- Dana has started to look for a different place.\r\n\r\n"
    "If the rent goes up, we will leave in the spring.\r\n"
)
pytestmark = pytest.mark.usefixtures("rewriter")


@pytest.fixture
def saying(monkeypatch):
    """For what a small model seldom writes: its answers are replaced, and the rest is real."""

    def say(*answers):
        def stream(generator, prompt, requests, checkpoint=unwatched):
            return enumerate(list(answers) for _ in requests)

        monkeypatch.setattr(Generator, "stream", stream)

    return say


def rewordings(revision):
    return [edit for edit in revision.edits if edit.kind == "rewording"]


def test_anonymize_rewords_sentences_as_they_come_and_keeps_facts_and_layout(engine, formal):
    seen, shares = [], []
    revision = engine.anonymize(POST, formal, seed=0, on_piece=seen.append, progress=shares.append)
    pieces, reworded = {piece.span for piece in cut(POST)}, rewordings(revision)
    assert reworded and all(edit.span in pieces and edit.reason for edit in reworded)
    pairs = [(e.span.of(POST), new) for e in reworded for new in (e.replacement, *e.alternatives)]
    guard = Guard(engine.models.parser, engine.models.entailment, is_exact=True)
    assert [pair for pair, why in zip(pairs, guard.check(pairs), strict=True) if why] == []
    assert re.fullmatch(r"# The flat\r\n\r\n(- .+\r\n){3}\r\n.+\r\n", revision.text)
    assert "Dana" in revision.text and re.search(r"\b(3|three)\b", revision.text)
    assert len(seen) >= len(pieces) and len(seen[0].edits) <= 1 <= len(seen[-1].edits)
    assert all(partial.seconds_left >= 0 for partial in seen) and shares == sorted(shares)


def test_rephrase_gives_wordings_that_differ_in_their_words(engine):
    text = "If the rent goes up, we will look for a different place."
    found = [revision.text for revision in engine.rephrase(text, seed=0)]
    assert found
    assert len({tuple(re.findall(r"\w+", own.lower())) for own in (text, *found)}) == len(found) + 1


def test_rephrase_gives_three_different_wordings_in_the_writers_voice(engine, casual, saying):
    text = "I think we should start the project soon because it is really hard."
    saying(
        "Since it is really difficult, I think we should start the project soon.",
        "It is really tough, so I believe we should start the project soon.",
        "I believe we ought to start the project soon, as it is very hard.",
    )
    texts = [revision.text for revision in engine.rephrase(text, casual, seed=0, locked=["start"])]
    assert len({tuple(re.findall(r"\w+", own.lower())) for own in (text, *texts)}) == 4
    assert all(own.islower() and "start the project" in own for own in texts)


def test_rephrase_offers_each_wording_though_one_suits_the_writer_best(engine, casual, saying):
    saying(
        "the landlord is still not fixing the heater... we asked him three times.",
        "the landlord is still not fixing the heat.. we asked him 3 times..",
        "the landlord is still not fixing the heater.. we've asked him 3 times..",
    )
    text = "The landlord still has not fixed the heating, and we have asked him three times."
    texts = [revision.text for revision in engine.rephrase(text, casual, seed=0)]
    assert len(texts) == 3 and all("not fixing" in own or "n't fixing" in own for own in texts)


def test_rephrase_goes_on_without_the_voice_where_that_derails_every_answer(
    engine, casual, monkeypatch
):
    def stream(generator, prompt, requests, checkpoint=unwatched):
        sound = "Since it is really difficult, I think we should start the project soon."
        return enumerate([sound if prompt.is_public else "we gotta get crackin"] for _ in requests)

    monkeypatch.setattr(Generator, "stream", stream)
    text = "I think we should start the project soon because it is really hard."
    first, *_ = engine.rephrase(text, casual, seed=0)
    assert rewordings(first) and first.text.islower() and first.text.endswith(("soon", "soon."))


def test_no_passage_is_copied_from_the_samples(engine, saying):
    passage = "as far as I can tell the flat"
    me = engine.style([f"Well, {passage} upstairs is empty {n} days a week." for n in range(8)])
    text, same = (
        "From what I can see, the flat is cold.",
        "The flat is chilly, from what I can tell.",
    )
    saying(f"{passage.capitalize().replace(' i ', ' I ')} is cold.", same)
    found = engine.more_wordings(text, Span(0, len(text)), me, goal="rewrite")
    assert same in found and not any("as far as i can tell the" in own.lower() for own in found)


def test_a_voice_is_learned_once_and_only_from_samples_that_the_verdict_does_not_use(engine):
    casual = engine.style(CASUAL)
    prompt = voice_prompt(engine.models.generator(), casual, unwatched)
    assert len(prompt.examples) > 2 and voice_prompt(None, casual, unwatched) is prompt
    held_back = set(CASUAL) - set(casual.search_samples)
    for _, own in prompt.examples:
        assert any(own in sample for sample in casual.search_samples)
        assert not any(own in sample for sample in held_back)


def test_a_vetoed_wording_gives_way_to_a_runner_up(engine, formal, saying):
    good = [
        "Since the flat is chilly, we purchased 3 heaters.",
        "Because the flat is chilly, we bought 3 heaters.",
    ]
    saying("Since the flat is chilly, we purchased 4 heaters.", "Sure! Buy more heaters.", *good)
    text = "We bought 3 heaters because the flat is cold."
    (edit,) = engine.anonymize(text, formal, seed=0).edits
    assert edit.span == Span(0, len(text)) and len(edit.alternatives) == 1
    assert all(
        "3 heaters" in own and "chilly" in own for own in (edit.replacement, *edit.alternatives)
    )
    more = engine.more_wordings(text, edit.span, formal, known=good[:1])
    assert len(more) == 1 and "3 heaters" in more[0]


def test_the_sound_part_of_a_refused_wording_is_kept(engine, saying):
    saying("Many people began to complain in June, and we paid for 4 months.")
    text = "Lots of people started to complain in June, and we paid for 3 months."
    (edit,) = rewordings(engine.anonymize(text, seed=0, strength=1))
    assert "Many people" in edit.replacement and re.search(r"\b(3|three) months", edit.replacement)


@pytest.mark.parametrize("job", ["anonymize", "rewrite"])
def test_a_near_synonym_is_offered_on_request_and_never_applied_unasked(
    engine, formal, saying, job
):
    text = "We bought 3 heaters because the flat is cold."
    near = "We got 3 heaters because the flat is cold."
    saying(near)
    assert "got" not in getattr(engine, job)(text, formal, seed=0, strength=1).text
    (offered,) = engine.more_wordings(text, Span(0, len(text)), formal, goal=job)
    assert "got" in offered


def test_a_splice_drops_no_word_of_force(engine, saying):
    text = "Lots of people started to complain, and they are paying for 3 months right now."
    saying("Many people began to complain, and they are paying for 4 months.")
    (edit,) = rewordings(engine.anonymize(text, seed=0, strength=1))
    assert "Many people" in edit.replacement and re.search(
        r"\bnow|currently|moment", edit.replacement
    )


def test_anonymize_takes_no_wording_that_reads_much_worse(engine, formal, saying):
    text, odd = (
        "The school sends the letters in May.",
        "In May the institution dispatches the letters.",
    )
    assert Guard(engine.models.parser, engine.models.entailment).check([(text, odd)]) == [None]
    saying(odd)
    revision = engine.anonymize(text, formal, seed=0, strength=1)
    assert not rewordings(revision) and any("1 of 1 passages" in note for note in revision.notes)


def test_the_model_is_asked_to_replace_what_has_equivalents_and_is_no_name_or_locked(
    engine, monkeypatch
):
    asked = []

    def stream(generator, prompt, requests, checkpoint=unwatched):
        asked.extend(request.text for request in requests)
        return enumerate([] for _ in requests)

    monkeypatch.setattr(Generator, "stream", stream)
    me = engine.style(
        [f"Really, a huge weird school bus came to Green Lane {n}." for n in range(12)]
    )
    text = "The school bus to Green Lane is really slow, and it has a huge and weird engine."
    engine.anonymize(text, me, seed=0, locked=["weird"])
    assert set(asked) == {f"Text: {text}\nReplace: really, slow, huge"}


def test_runners_up_keep_the_conventions_of_the_result(engine, casual, saying):
    saying(
        "I bought heaters because the flat is really cold.",
        "I bought heaters since the flat is so cold.",
    )
    text = "Because the flat is very chilly, I purchased heaters."
    (edit,) = engine.rewrite(text, casual, seed=0).edits
    assert edit.alternatives and all(
        own.islower() for own in (edit.replacement, *edit.alternatives)
    )


@pytest.mark.parametrize(
    "answer",
    [
        "Since the apartment is chilly, we purchased *new* heaters from [1].",
        "Since the flat is chilly, we purchased new heaters from [1].",
        "Since the flat is chilly, we purchased *new* heaters from [2].",
        "Since the flat is chilly,\n\nwe purchased *new* heaters from [1].",
        "- Since the flat is chilly, we purchased *new* heaters from [1].",
    ],
)
def test_locked_words_links_and_markup_come_back_exactly(engine, formal, saying, answer):
    link = "https://example.org/shop/heaters?size=2"
    text = f"We bought *new* heaters from {link} because the flat is cold."
    saying(answer)
    revision = engine.anonymize(text, formal, seed=0, locked=["flat"])
    for own in (revision.text, *(new for edit in revision.edits for new in edit.alternatives)):
        assert re.fullmatch(r"\w.+", own) and "flat" in own and f"*new* heaters from {link}" in own


def test_a_wording_that_moves_what_is_protected_is_taken(engine, formal, saying):
    link = "https://example.org/shop/heaters?size=2"
    text = f"We bought *new* heaters from {link} because the flat is cold."
    saying("Since the flat is chilly, we purchased *new* heaters from [1].")
    result = engine.anonymize(text, formal, seed=0, locked=["flat"]).text
    assert result.endswith(f"*new* heaters from {link}.")


def test_hurrying_keeps_the_pieces_that_are_done(engine, formal, saying):
    hurry, line = threading.Event(), "We bought heaters because the flat is cold.\n\n"
    saying("Since the flat is chilly, we purchased heaters.")
    revision = engine.anonymize(
        line * 3, formal, seed=0, hurry=hurry, on_piece=lambda _: hurry.set()
    )
    assert len(rewordings(revision)) == 1 and any("stopped early" in n for n in revision.notes)
    assert apply_edits(line * 3, revision.edits).count("\n\n") == 3


def test_after_a_change_only_the_changed_sentence_is_reworded_again(
    engine, formal, casual, monkeypatch
):
    asked, kept = [], "We bought heaters because the flat is cold."

    def stream(generator, prompt, requests, checkpoint=unwatched):
        asked.extend(request.text for request in requests)
        return enumerate(["Since the flat is chilly, we purchased heaters."] for _ in requests)

    def is_asked_again(first, style=formal, **options):
        asked.clear()
        revision = engine.anonymize(f"{first}\n\n{kept}", style, **options)
        (edit,) = rewordings(revision)
        assert edit.span.of(revision.original) == kept and any(first in own for own in asked)
        return any(kept in own for own in asked)

    monkeypatch.setattr(Generator, "stream", stream)
    assert is_asked_again("The rent went up in May.", locked=["rent"])
    assert not is_asked_again("The rent went up again in June.", locked=["rent"])
    # The same text, another list of locked words, another profile, and a seed.
    assert is_asked_again("The rent went up again in June.", locked=["rent"])
    assert is_asked_again("The rent went up in July.")
    assert is_asked_again("The rent went up in March.", casual)
    assert is_asked_again("The rent went up in April.", casual, seed=0)


def test_a_span_outside_the_text_is_refused(engine):
    with pytest.raises(ownhand.InputError, match="outside"):
        engine.more_wordings("Short.", Span(2, 40))


@pytest.mark.parametrize(
    ("text", "sources"),
    [
        ("Oh no. The van broke down again.", ["Oh no. The van broke down again."]),
        (
            "Thanks!\n\n1. Turn the water off first.\n# Not this long heading",
            ["Turn the water off first."],
        ),
        (
            "Dear team and all our friends\nWe are moving next week",
            ["Dear team and all our friends", "We are moving next week"],
        ),
        ("> Someone else wrote all of this.\n\n```\nprint it out for me now\n```", []),
        (
            'In the end she told us "It is over. Go home now and rest."',
            ['In the end she told us "[1]"'],
        ),
        (
            "This line was wrapped by a mail program that likes short\r\nlines of text.",
            ["This line was wrapped by a mail program that likes short lines of text."],
        ),
    ],
)
def test_pieces_hold_the_writers_prose_and_none_of_the_layout(text, sources):
    pieces = cut(text)
    assert [piece.source for piece in pieces] == sources
    assert all(p.restored(p.source).split() == p.span.of(text).split() for p in pieces)


def test_steering_leaves_the_source_and_the_writers_words_but_not_its_facts():
    rates = WordRates(["it was really odd, really"] * 9)
    steer = Steering("We saw that Okafor was quite late.", 1.0, rates, -1.0)
    same, other, habit, she = steer("We saw", [" that", " how", " really", " she"])
    assert max(same, habit) < other - 0.5 and she == -math.inf
    assert steer("We saw that", [" Okafor"]) == [0]
    assert steer("We saw", [""])[0] < 0 < steer("Okafor was quite late, we saw.", [""])[0]


def test_steering_for_an_exact_wording_allows_the_source_and_its_equivalents(parser):
    guard, source = Guard(parser, None), "We start to buy maps."
    vocabulary = Vocabulary(guard.read(source), guard.lemmas)
    steer = Steering(source, 0.0, WordRates([]), 0.0, vocabulary=vocabulary)
    own, irregular, half, stray = steer("We", [" start", " began", " comm", " hope"])
    assert min(irregular, half) > own > stray == -math.inf
    assert steer("We", [" hope"])[0] > -math.inf
