"""Telling details, through the shipped tagger and generalizer. Every input is invented."""

import json
import re
from pathlib import Path

import pytest
from reports import MESSY_REPORT, WORKPLACE_REPORT

from ownhand import Engine, InputError, ModelError, Span
from ownhand.privacy.post import Post
from ownhand.privacy.verdict import assess
from ownhand.text.language import is_english, require_english

CASES, POSTS = (
    [*map(json.loads, (Path(__file__).parent / f"{name}.jsonl").read_bytes().splitlines())]
    for name in ("names", "posts")
)


@pytest.fixture
def checked(engine):
    return lambda text, **options: Post(text, tuple(engine.leaks(text, **options)))


def left_of(words, text):
    return [word for word in words.split("|") if re.search(rf"\b{word}\b", text, re.IGNORECASE)]


def test_a_report_keeps_its_case_and_names_nobody(checked, rewriter):
    post = checked(WORKPLACE_REPORT)
    telling = (
        "4 West|Brendan|Fresno|eleven years|only night|Tagalog|March|Denise|Kowalczyk|2:40|Alvarez|"
        "412|82|Priya|February|Okafor|knee|Davis|marisol|0142"
    )
    assert left_of(telling, post.text) == []
    for fact in (
        "we had 31 patients and three nurses",
        "Nobody found him for 40 minutes.",
        "19 of the last 24 shifts",
        "asked me to change the assignment sheet",
        "CDPH",
    ):
        assert fact in post.text
    assert post.text.count("[removed]") == 2 and ", had eleven" not in post.text
    kinds = [detail.findings[0].kind for detail in post.details()]
    assert kinds[:2] == ["email", "phone"] and kinds.index("person") < kinds.index("employer")


def test_a_messy_report_keeps_its_case_and_names_nobody(checked, rewriter):
    post = checked(MESSY_REPORT)
    text = post.text
    assert all(detail.proposal != detail.text for detail in post.details())
    telling = (
        "willowbrook|leeds|kirkstall|2019|only bloke|sandra|xmas|jmcallister88|jamie|tues|priya|"
        "henshaw|12|91|kev|skilled worker|march|limp"
    )
    assert left_of(telling, text) == [] and "me and " in text
    for fact in ("frayed strap", "broke his hip", "say he fell out of bed", "38 residents", "CQC"):
        assert fact in text


def test_a_report_needs_no_gap_but_for_its_identifiers(checked, rewriter):
    assert checked(WORKPLACE_REPORT).text.count("[") == 2


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_a_name_goes_wherever_it_stands(checked, rewriter, case, request):
    if "eponym" in case["kind"]:
        request.applymarker(
            pytest.mark.xfail(reason="The tagger takes it for a name.", strict=True)
        )
    text = checked(case["input"]).text
    assert [pattern for pattern in case["must_keep"] if not re.search(pattern, text)] == []
    assert [pattern for pattern in case["must_not"] if re.search(pattern, text)] == []


@pytest.mark.parametrize("case", POSTS, ids=[case["kind"] for case in POSTS])
def test_a_post_that_once_went_wrong_holds(engine, casual, case):
    if case["job"] == "check":
        text = "\n".join(finding.span.of(case["input"]) for finding in engine.leaks(case["input"]))
    else:
        text = getattr(engine, case["job"])(case["input"], casual, "quick", 0).text
    assert [pattern for pattern in case["must_keep"] if not re.search(pattern, text)] == []
    assert [pattern for pattern in case["must_not"] if re.search(pattern, text)] == []


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
def test_names_are_found_in_any_case(checked, case):
    text = case("I work at Brenmoor Freight in Leeds, and Priya told me to keep quiet.")
    result = checked(text).text
    assert left_of("brenmoor|leeds|priya", result) == [] and case("to keep quiet.") in result


def test_a_name_does_not_take_the_end_of_an_address_for_its_title(checked):
    post = checked("I live at 4410 Birch Dr. Denise Okoro is my landlady, and she knows it.")
    assert [finding.kind for finding in post.findings] == ["address", "person"]
    assert left_of("4410|Birch|Denise|Okoro", post.text) == []


def test_a_text_of_many_windows_is_read_to_its_end(checked):
    filler = "The heating is still broken, and nobody has come to look at it. " * 30
    text = f"My landlord Gus Papadakis lied. {filler}I told Ngozi about it. {filler}So did Sipho."
    found = [finding.span.of(text) for finding in checked(text).findings]
    assert found == ["Gus Papadakis", "Ngozi", "Sipho"]


@pytest.mark.parametrize(
    "text",
    [
        "I agree that Steve Jobs was right about Ruby.",
        "I was billed $2,340 for 19 days without heat.",
        'My boss says the handbook says "reasonable notice is given".',
        "My boss says I have 47 children on my caseload.",
        "i work at big companies and my boss is fine",
        "My boss cites Gruber & Saez (2002).",
        "It crashes with error 0x80070005.",
        "The shift is 0900-1730.",
        "Will you mark the date? May I hope for an answer?",
        "It broke again.\n\nAny ideas",
    ],
)
def test_what_is_public_or_common_stays(checked, text):
    assert checked(text).text == text


@pytest.mark.parametrize(
    ("before", "name", "after"),
    [
        ("I said no.\n\nThanks in advance,\n", "Amir Haddad", ""),
        ("I said no.\n\n", "Amir Haddad", "\n"),
        ("I said no.\n\nRegards,\n", "张伟", ""),
        ("I said no.\n\nSincerely,\n", "Ольга Петрова", ""),
        ("I said no.\r\rThanks,\r", "Ana Lopez", "\r"),
        ("I said no.\r\n\r\nBest,\r\n", "Jan van der Berg", "\r\nNight shift"),
        ("I said no.\n\nRegards,\n", "José María García-López", ""),
        ("I said no.\n\ncheers\n", "kofi", ""),
        ("I said no. Regards, ", "Niamh O'Rourke", ""),
        ("I said no.\n\n— ", "Tomasz W.", ""),
        ("I said no.\n\nYours,\n", "Dr. Ada Nwosu", "\n\nPS do not ring me."),
        ("I, ", "Margaret Ellison", ", declare that this is true."),
    ],
)
def test_the_writers_own_name_goes_from_any_sign_off(checked, rewriter, before, name, after):
    text = before + name + after
    result = checked(text).text
    assert left_of("|".join(re.findall(r"\w{3,}|[^\x00-\x7f]+", name)), result) == []
    assert "said no." in result or "declare that this is true." in result
    require_english(text)


def test_the_writers_name_goes_wherever_else_it_stands(checked):
    text = "They call me Haddad at work. See amirhaddad_notes.txt.\n\nRegards,\nAmir Haddad"
    assert "haddad" not in checked(text).text.lower()


@pytest.mark.parametrize(
    "text",
    [
        "Он сказал, что всё хорошо, ok",
        "Der Vermieter hat die Heizung nicht repariert.",
        "我们的经理不让我们休息",
    ],
)
def test_another_language_is_still_not_english(text):
    assert not is_english(text)


def test_a_locked_name_stays_and_counts_against_the_post(engine, casual):
    text = "I work at Brenmoor Freight, and they have not paid any of us for our overtime. " * 2
    post = engine.anonymize_post(text, casual, "quick", locked=["Brenmoor Freight"])
    assert post.text.count("Brenmoor Freight") == 2
    assert post.verdict.step == "details" and post.verdict.level != "lower"


def test_the_verdict_does_not_say_that_none_is_left_beside_a_list(engine):
    post = engine.check_post("The colour of the water was wrong.")
    assert [finding.kind for finding in post.findings] == ["regional"]
    assert post.verdict.details.startswith("1 listed thing stays.")
    typed = post.result(post.result().typed(Span(0, 0), "Ask Denise. "))
    assert assess(typed, post.verdict.link).headline == "What you typed is not yet checked"


def test_the_library_removes_details_unless_told_not_to(engine):
    text = "My manager Denise Okoro changed the records, so write to jo@example.com about it."
    revisions = [
        engine.anonymize(text, effort="quick"),
        *engine.anonymize_all([text], None, "quick"),
    ]
    for revision in revisions:
        assert revision.original == text and left_of("Denise|Okoro|jo", revision.text) == []
    assert "Denise Okoro" in engine.anonymize(text, effort="quick", details=False).text


def test_any_words_can_be_given_a_stand_in(engine, rewriter):
    text = "Nobody listened. I keep the list in a green notebook at work."
    finding = engine.stand_in(text, Span(text.index("green"), text.index(" at work")))
    result = Post(text, (finding,)).text
    assert finding.is_telling and "green notebook" not in result
    assert result.startswith("Nobody listened. I keep the list ") and result.endswith(" at work.")
    with pytest.raises(InputError, match="empty"):
        engine.stand_in(text, Span(6, 7))


def test_without_the_tagger_nothing_is_called_checked(no_models):
    for job in (Engine.leaks, Engine.check_post, Engine.anonymize_post, Engine.anonymize):
        with pytest.raises(ModelError, match="models download entailment"):
            job(Engine(), "My manager Denise Okoro changed the records.")


def test_a_text_over_the_limit_is_refused_with_its_size(engine):
    for job in (engine.leaks, engine.anonymize_post, engine.analyze):
        with pytest.raises(InputError, match="250,001 words, and the limit is 250,000"):
            job("word " * 250_001)


def test_where_no_stand_in_is_sound_a_gap_shows(engine, checked, rewriter, monkeypatch):
    monkeypatch.setattr("ownhand.privacy.choosing._LEAST", 99.0)
    post = checked("I told Denise Okoro about it in Leeds, and it was Priya's idea.")
    assert post.text == "I told [name] about it in [place], and it was [name]'s idea."
    again = engine.check_post(post.text)
    assert again.findings == () and "Fill the 3 gaps" in again.verdict.advice
