"""The text to post, under any decisions."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from posts import finder
from reports import WORKPLACE_REPORT

from ownhand import Edit, InputError, Span
from ownhand.privacy.decisions import DROP, KEEP, PROPOSAL, Choice, Decisions
from ownhand.privacy.generalized import Generalized
from ownhand.privacy.leaks.finder import find_leaks
from ownhand.privacy.post import Post, dumps, loads
from ownhand.privacy.rechecking import recheck
from ownhand.progress import unwatched
from ownhand.text.edits import apply_edits
from ownhand.text.sentences import sentences

TEXT = "It is bad. My manager, Denise Okoro, has had me here for eleven years. I told Denise no."

DETAILS = {
    "My manager, Denise Okoro,": ("person", "My manager"),
    "eleven years": ("tenure", "many years"),
}


def found_in(text):
    """Denise is one person, wherever she is named."""
    stand_in = "someone" if "\u200b" in text else "my manager"
    names = {"Denise": ("person", stand_in), "Den\u200bise": ("person", stand_in)}
    found = [*find_leaks(text), *finder(DETAILS)(text)]
    found += [
        f
        for f in finder(names)(text)
        if not any(f.span.overlaps(o.span) for o in found if o.kind == "person")
    ]
    found = [replace(f, _subject="denise") if f.kind == "person" else f for f in found]
    return sorted(found, key=lambda finding: finding.span)


def reworded(text, wording, find=found_in):
    """`wording` gives the new words for a sentence of the generalized text, or None."""
    post = Post(text, tuple(find(text)))
    general = Generalized(post)
    news = ((span, wording(span.of(general.text))) for span in sentences(general.text))
    edits = [Edit(span, new, "rewording", "") for span, new in news if new]
    return Post(text, post.findings, general.lifted(edits))


@pytest.fixture(scope="module")
def post():
    return reworded(TEXT, {"I told my manager no.": "My manager heard no from me."}.get)


def decided(post, kind, choice):
    return Decisions().with_details([f.key for f in post.findings if f.kind == kind], choice)


def test_a_choice_is_carried_into_a_reworded_sentence(post):
    assert post.text.endswith("for many years. My manager heard no from me.")
    assert post.result(decided(post, "person", KEEP)).text.endswith(" Denise heard no from me.")
    own = post.result(decided(post, "person", Choice("own", "the boss"))).text
    assert own.endswith("the boss has had me here for many years. The boss heard no from me.")


def test_keeping_ones_own_wording_does_not_bring_a_detail_back(post):
    (edit,) = post.wording
    assert edit.span.of(TEXT) == "I told Denise no."
    assert post.result(Decisions().with_wording(edit.span, None)).text.endswith(
        "told my manager no."
    )


def test_keeping_ones_own_words_does_not_bring_a_hidden_mark_back():
    post = reworded("I to\u200bld Den\u200bise no.", lambda old: "No is what I told someone.")
    decisions = decided(post, "person", KEEP)
    assert post.result(decisions).text == "No is what I told Denise."
    own = decisions.with_wording(post.wording[0].span, None)
    assert post.result(own).text == "I told Denise no."


def test_a_wording_that_holds_a_hidden_detail_is_not_used(post):
    decisions = Decisions().with_wording(post.wording[0].span, "DENISE heard no.")
    assert post.result(decisions).text.endswith("I told my manager no.")


def test_a_phrase_that_is_only_listed_does_not_shield_its_words_from_rewording():
    text = "idk what ppl do about the landlord and the heating."
    findings = tuple(find_leaks(text, [f"{text} Really."]))
    post = Post(text, findings, (Edit(Span(9, 12), "people", "abbreviation", ""),))
    assert any(f.kind == "rare_phrase" and "what ppl" in f.span.of(text) for f in findings)
    assert post.text == text.replace("ppl", "people")
    removed = post.result(decided(post, "rare_phrase", Choice("remove"))).text
    assert "[removed]" in removed and "people" not in removed


def test_dropping_takes_each_sentence_with_its_space(post):
    assert post.result(decided(post, "person", DROP)).text == "It is bad."
    assert (
        post.result(decided(post, "tenure", DROP)).text == "It is bad. My manager heard no from me."
    )


def test_what_is_typed_stays_as_typed_and_its_details_are_exposed(post):
    result = post.result()
    end = len(result.text)
    decisions = result.typed(Span(end, end), " Ask Denise or jo@example.com")
    assert not post.result(decisions).is_checked
    decisions = recheck(post, decisions, found_in, unwatched)
    typed = post.result(decisions)
    assert typed.is_checked and typed.text == f"{result.text} Ask Denise or jo@example.com"
    assert [finding.kind for finding in typed.exposed] == ["email", "person"]
    hidden = decisions.with_details([finding.key for finding in typed.exposed], PROPOSAL)
    assert post.result(hidden).text.lower().endswith("ask my manager or [removed]")


def test_a_review_survives_saving(post):
    decisions = post.result(decided(post, "tenure", Choice("own", "ages"))).typed(
        Span(0, 2), "\ud83d 555"
    )
    decisions = recheck(
        post, decisions.with_wording(post.wording[0].span, None), found_in, unwatched
    )
    assert loads(dumps(post, decisions)) == (post, decisions)
    with pytest.raises(InputError, match="damaged"):
        loads("{}")


@pytest.fixture(scope="module")
def report(engine):
    return reworded(
        WORKPLACE_REPORT, lambda old: f"Well, {old}" if len(old) % 3 else None, engine.leaks
    )


@given(st.data())
def test_no_decisions_and_no_typing_bring_back_what_is_hidden(report, data):
    decisions, details = Decisions(), [d for d in report.details() if d.is_telling]
    for detail in data.draw(st.lists(st.sampled_from(details), max_size=8)):
        choice = data.draw(st.sampled_from([PROPOSAL, KEEP, DROP, Choice("own", "x")]))
        decisions = decisions.with_details([detail.key], choice)
    for edit in data.draw(st.lists(st.sampled_from(report.wording), max_size=3)):
        decisions = decisions.with_wording(edit.span, None)
    result = report.result(decisions)
    for detail in details:
        words = detail.findings[0].span.of(WORKPLACE_REPORT)
        assert decisions.choice(detail.findings[0]) == KEEP or words not in result.text
    for _ in range(data.draw(st.integers(0, 4))):
        start = data.draw(st.integers(0, len(result.text)))
        end = min(len(result.text), start + data.draw(st.sampled_from([0, 1, 40, 300])))
        typed = data.draw(st.sampled_from(["", "a", ". B", "\n\n"]))
        expected = result.text[:start] + typed + result.text[end:]
        result = report.result(result.typed(Span(start, end), typed))
        assert result.text == expected == apply_edits(WORKPLACE_REPORT, result.edits)
    assert all(0 <= mark.span.start <= mark.span.end <= len(result.text) for mark in result.marks)
