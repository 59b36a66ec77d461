import pytest
from hypothesis import given
from hypothesis import strategies as st

from ownhand.errors import InputError
from ownhand.privacy.decisions import Choice, Decisions
from ownhand.privacy.leaks.finder import find_leaks
from ownhand.privacy.post import Post


def found(text, **options):
    return [(f.kind, f.span.of(text)) for f in find_leaks(text, **options)]


def treated(text, action=None, **options):
    findings = find_leaks(text, **options)
    choices = {finding.key: Choice(action) for finding in findings if action}
    return Post(text, tuple(findings)).result(Decisions(choices)).text


@pytest.mark.parametrize(
    ("kind", "before", "leak", "after"),
    [
        ("email", "Write to ", "jo.birch@example.com", "."),
        ("email", "Write to ", "jo (at) example (dot) org", " please"),
        ("phone", "Ring ", "+44 7700 900123", " after six."),
        ("phone", "text me ", "(312) 555-0188", ""),
        ("handle", "I post as ", "@birch_tree", " there."),
        ("handle", "my discord is ", "birch.tree77", ""),
        ("address", "It was left at ", "12 Alder Road, Flat 3", " again."),
        ("account", "My staff number is ", "88213", "."),
        ("plate", "The van, reg ", "KX19 TRV", ", has no brakes."),
        ("ticket", "They closed ", "INC0048213", " unread."),
        ("ip", "It came from ", "198.51.100.7", "."),
        ("ip", "It came from ", "2001:db8::8a2e:370", "."),
        ("path", "It is in ", r"C:\Users\jbirch\notes.txt", "."),
        ("path", "It is in ", "/home/jbirch/notes", "."),
    ],
)
def test_a_direct_identifier_goes_by_default(kind, before, leak, after):
    text = before + leak + after
    assert found(text) == [(kind, leak)]
    assert treated(text) == f"{before}[removed]{after}"


def test_a_regional_spelling_is_flagged_and_left():
    text = "The colour was wrong."
    assert found(text) == [("regional", "colour")]
    assert (treated(text), treated(text, "generalize")) == (text, "The color was wrong.")


@pytest.mark.parametrize(
    "text",
    [
        "Will you mark the date? May I hope for an answer by Monday?",
        "She has worked there for six years, and her manager is 34.",
        "Version 1.2.3.4 fixed it, in 2019-2021, for 10-15% of 2,000 people.",
        "See https://en.wikipedia.org/wiki/Whistleblower and /usr/bin/env at 10:30.",
        "They took him off the project, and it made me sad.",
        "I think the soup was cold, and I want a refund.",
    ],
)
def test_ordinary_text_has_no_finding(text):
    assert found(text) == []


def test_a_link_loses_its_tokens_and_keeps_its_page():
    link = "https://video.example.com/watch?v=abc&si=Zk81hPq0LwYb&utm_source=mail&t=40"
    assert treated(f"See {link}.") == "See https://video.example.com/watch?v=abc&t=40."
    assert treated("https://x.com/a/status/12?s=20&t=abcDEF123") == "https://x.com/a/status/12"
    assert treated("See https://docs.example.com/d/1BxiMVs0XRA5nFMdK/edit") == "See [removed]"


def test_terms_are_found_in_any_case_and_inside_links():
    text = "BLUE HERON is late, see https://example.com/blue-heron/plan, the heron is fine"
    assert treated(text, terms=["Blue Heron"]) == (
        "[removed] is late, see https://example.com/[removed]/plan, the heron is fine"
    )


def test_a_lock_keeps_a_finding_but_not_an_address_around_it():
    text = "Ask @helpdesk or jo@helpdesk.example."
    assert treated(text, locked=["@helpdesk", "helpdesk"]) == "Ask @helpdesk or [removed]."


def test_only_what_the_samples_share_is_an_echo():
    text = "It is definately a gilded turnip situation, and at the end of the day it is wierd."
    samples = ["definately another gilded turnip situation", "at the end of the day we left"]
    assert found(text) == []
    assert found(text, samples=samples) == [
        ("misspelling", "definately"),
        ("rare_phrase", "gilded turnip situation"),
    ]


def test_an_unknown_action_is_refused():
    with pytest.raises(InputError, match="keep, generalize, remove"):
        treated("Write to jo@example.com", "hide")


PIECES = "I'm|34|my|son|Dr|Okoro|at|in|Leeds|jo@example.com|"
PIECES += "\u200b|\u0430|\u00a0|😀|\n|.|,|İ|ß|#4471|/a/b|**|(|)|-|\ud83d"


@given(st.lists(st.sampled_from([*PIECES.split("|"), " ", " ", " "]), max_size=25).map("".join))
def test_any_choice_gives_edits_that_fit(engine, text):
    findings = engine.leaks(text, terms=["leeds"])
    assert all(0 <= f.span.start < f.span.end <= len(text) for f in findings)
    for action in ("keep", None, "generalize", "remove"):
        choices = {finding.key: Choice(action) for finding in findings if action}
        result = Post(text, tuple(findings)).result(Decisions(choices)).text
        assert result == text if action == "keep" else "\u200b" not in result
