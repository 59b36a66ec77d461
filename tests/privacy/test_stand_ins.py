"""What surrounds the two models: slots, the checks of a stand-in, arithmetic and mentions.

A detail is marked here as ⟦label:words⟧.
"""

import re
from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ownhand.privacy import arithmetic
from ownhand.privacy.generalizer import sources
from ownhand.privacy.mentions import Names, compounds, with_subjects
from ownhand.privacy.slots import edits_of, slots_of
from ownhand.privacy.stand_ins import Slots
from ownhand.privacy.tags import LABELS, Tag, joined, tags_of, trimmed, words_of
from ownhand.text.edits import Span, apply_edits


def parsed(marked):
    text, tags = "", []
    for plain, label, words in re.findall(r"([^⟦]*)(?:⟦(\w+):([^⟧]*)⟧)?", marked):
        text += plain + words
        tags += [Tag(Span(len(text) - len(words), len(text)), label)] * bool(label)
    return text, tags


def slots_in(marked):
    text, tags = parsed(marked)
    return Slots(text, slots_of(text, tags))


def tagged(text, **likely):
    """The details of a text whose words are a place with these probabilities, or all but none."""
    spans, place = words_of(text), LABELS.index("place")
    rows = np.zeros((len(spans), len(LABELS)), np.float32)
    rows[:, place] = [likely.get(span.of(text), 1e-4) for span in spans]
    rows[:, 0] = 1 - rows[:, place]
    return [tag.span.of(text) for tag in tags_of(text, spans, rows)]


def test_a_likely_word_takes_the_rest_of_its_phrase_along():
    museum = {"air": 0.2, "and": 0.08, "space": 0.06, "museum": 0.05}
    assert tagged("we saw the air and space museum today", **museum) == ["air and space museum"]
    assert tagged("we saw the air museum today", air=0.9, museum=0.05) == ["air"]
    assert tagged("it opens at 6.30 daily", **{"6": 0.9}) == ["6.30"]


def filled(slots, stand_ins):
    return apply_edits(slots.text, edits_of(slots.text, slots.slots, stand_ins))


@pytest.mark.parametrize(
    ("marked", "stand_ins", "expected"),
    [
        ("My landlord, ⟦person:Gus⟧, kept it.", [""], "My landlord kept it."),
        ("My boss ⟦person:Marcus\nFeldman⟧ lied.", [""], "My boss lied."),
        ("My boss **⟦person:Denise⟧** lied.", [""], "My boss lied."),
        ("Ask [⟦person:Jo⟧](https://example.org/a) why.", ["my boss"], "Ask my boss why."),
        ("Ask <b>`⟦person:Jo⟧`</b> why.", ["my boss"], "Ask my boss why."),
        ("⟦self:Denise here⟧, long time lurker.", [""], "Long time lurker."),
        ("⟦self:denise here⟧, long time lurker.", [""], "long time lurker."),
        ("Hello. My ⟦self:name is Tess⟧. It broke.", [""], "Hello. It broke."),
        ("It broke.\n\nRegards,\n⟦self:Ana⟧", [""], "It broke.\n\nRegards"),
        ("It broke.\n\n⟦self:Ana⟧", [""], "It broke."),
        ("It broke. -⟦self:ana⟧", [""], "It broke."),
        ("On ⟦date:March 14⟧ we had 31.", ["one day"], "One day we had 31."),
        ("I (⟦age:34F⟧) said no.", [""], "I said no."),
        ("I (⟦age:34F⟧) said no.", ["(30s)"], "I (30s) said no."),
        ("I work at\nthe ⟦org:Elm⟧ depot.", ["at the local"], "I work at\nthe local depot."),
        ("⟦self:Jo here⟧, ⟦role:a vet⟧ of sorts.", ["", "a worker"], "A worker of sorts."),
        ("On ⟦date:May 2⟧ at ⟦place:Elm⟧ it broke.", ["", ""], "It broke."),
        ("I saw ⟦person:Jo⟧ in ⟦place:Hull⟧.", ["her", ""], "I saw her."),
        (
            "Our vet, ⟦person:Jo⟧, at ⟦date:2 am⟧ left.",
            ["", "one night"],
            "Our vet one night left.",
        ),
    ],
)
def test_a_stand_in_takes_the_small_words_and_marks_along(marked, stand_ins, expected):
    assert filled(slots_in(marked), stand_ins) == expected


@pytest.mark.parametrize(
    ("marked", "allowed", "refused"),
    [
        ("My boss shouts. ⟦person:Denise⟧ lied.", "My boss", "My wife"),
        ("I saw ⟦person:Dr. Okafor⟧.", "a doctor", "Dr. Okafor"),
        ("I told ⟦person:Will⟧.", "someone", "Will"),
        ("I saw ⟦person:Corinne⟧.", "someone I know", "Karen"),
        ("I work at ⟦org:Brenmoor Freight⟧.", "at a company", "at a Brenmoor firm"),
        ("I am ⟦age:68⟧.", "in my 60s", "in my mid-twenties"),
        ("I am ⟦age:thirty-four⟧.", "in my thirties", "elderly"),
        ("I am ⟦age:34⟧.", "in my 30s", "about 35"),
        ("I stayed for ⟦tenure:eleven years⟧.", "for many years", "for a few years"),
        ("I stayed for ⟦tenure:five months⟧.", "for some months", "for several years"),
        ("I stayed for ⟦tenure:14 mnths⟧.", "for a while", "for many years"),
        ("I rang at ⟦date:2:40 am⟧.", "one night", "one afternoon"),
        ("I rang ⟦date:last tues⟧.", "last week", "last tues"),
        ("I rang at ⟦date:4⟧.", "at one point", "at four"),
        ("I rang in ⟦date:July⟧.", "a while ago", "in the summer"),
        ("I fell on ⟦date:May 2⟧ and left on ⟦date:9 May⟧.", "a week later", "the next day"),
        ("Ours is ⟦date:June 30⟧ and hers ⟦date:July 1⟧.", "the next day", "weeks later"),
        ("I have ⟦health:type 1 diabetes⟧.", "a health problem", "a type of diabetes"),
        ("I saw ⟦person:Jo⟧.", "someone", "someone (I know"),
    ],
)
def test_a_stand_in_makes_up_no_role_name_or_quantity(marked, allowed, refused):
    slots = slots_in(marked)
    last = len(slots.slots) - 1
    assert slots.allows(last, allowed) and not slots.allows(last, refused)


def test_the_years_since_a_year_are_counted_from_today():
    text, tags = parsed(f"I have been here since ⟦tenure:{date.today().year - 4}⟧.")
    assert [*map(arithmetic.hint, arithmetic.amounts(text, tags))] == ["several years"]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("My manager ⟦person:Denise⟧ lied to ⟦person:Jo⟧.", "My manager lied to someone."),
        ("It was ⟦person:Nkechi's⟧ idea.", "It was someone's idea."),
        ("I work at ⟦org:Elm⟧ since ⟦tenure:2011⟧.", "I work at an organization for some time."),
        ("On ⟦date:May 2⟧ I went to a ⟦event:bris⟧.", "At some point I went to an event."),
        ("I am ⟦age:34⟧, and he is ⟦age:84⟧.", "I am 30-something, and he is elderly."),
    ],
)
def test_without_the_generalizer_a_plain_phrase_stands_in(marked, expected):
    slots = slots_in(marked)
    assert filled(slots, map(slots.plain, range(len(slots.slots)))) == expected


def test_the_generalizer_reads_every_slot_of_a_long_text_once():
    slots = slots_in("I told ⟦person:Jo⟧ on ⟦date:May 2⟧ that the [old] strap was frayed.\n" * 70)
    parts = [*sources(slots)]
    assert [number for part in parts for number in part.slots] == [*range(140)]
    assert all(part.text.count("[") == len(part.slots) <= 24 for part in parts)
    assert parts[0].text.startswith("I told [1 person: Jo] [2 date: on May 2] that the (old) strap")


def test_a_list_of_names_is_one_detail_and_two_clauses_are_not():
    text, tags = parsed(
        "⟦person:Al⟧, ⟦person:Bo⟧ and ⟦person:Cy⟧ left. I saw ⟦person:Di⟧, and ⟦person:Ed⟧ ran."
    )
    assert [tag.span.of(text) for tag in joined(text, tags)] == ["Al, Bo and Cy", "Di", "Ed"]


def test_a_name_is_sought_in_its_other_forms():
    text, tags = parsed(
        "⟦person:Mark Okoro⟧ runs ⟦org:Blue Heron⟧. Mark my words, okoro's cousins, the Okoros, "
        "will mark it and tell Mark at Blue\nHeron, as blue as it is."
    )
    found = [tag.span.of(text) for tag in Names(text, tags).mentions(text)]
    assert found[2:] == ["okoro's", "Okoros", "Mark", "Blue\nHeron"]


def test_a_name_is_sought_inside_files_tags_and_links():
    text, tags = parsed(
        "⟦self:Tessa Marlow⟧: TessaMarlow-CV.pdf, #firemarlow, t_marlow, marlow88, notes_final.pdf"
    )
    names = Names(text, tags)
    held = [span.of(text) for span in compounds(text) if names.is_in(span.of(text))]
    assert held == ["TessaMarlow-CV.pdf", "#firemarlow", "t_marlow", "marlow88"]
    assert names.is_in("https://example.com/tessamarlow") and not names.is_in("example.com/mars")


def test_the_forms_of_one_name_share_a_subject():
    text, tags = parsed(
        "⟦person:Denise Okoro⟧, ⟦person:denise⟧, ⟦person:Ms Denise's⟧, ⟦person:Sam Okoro⟧"
    )
    subjects = [tag.subject for tag in with_subjects(text, tags)]
    assert subjects == ["denise okoro"] * 3 + ["sam okoro"]


PIECES = ["⟦person:Jo⟧", "⟦self:Al⟧", "⟦date:May 2⟧", "on", "the", "it", *'  ,.-("*)\n']


@given(st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join), st.data())
def test_the_edits_of_neighbours_never_overlap_and_each_takes_its_detail(marked, data):
    slots = slots_in(marked)
    some = st.sampled_from(["", "on", "the one", ", x,", "(x)", ","])
    text = filled(slots, [data.draw(some) for _ in slots.slots])
    assert not re.search("Jo|Al|May", text)
    assert text.lower().count("it") == marked.count("it")


@pytest.mark.parametrize(
    ("found", "name"),
    [("me and priya", "priya"), ("Priya n me", "Priya"), ("N", "N"), ("Tom N", "Tom N")],
)
def test_a_name_leaves_the_writer_out_and_keeps_its_initials(found, name):
    assert trimmed(found, Span(0, len(found)), "person").of(found) == name
