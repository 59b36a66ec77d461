import pytest
from hypothesis import given
from hypothesis import strategies as st

from ownhand.jobs import run
from ownhand.privacy import scanning
from ownhand.privacy.leaks import echoes
from ownhand.privacy.leaks.clue import pattern
from ownhand.privacy.leaks.finder import find_leaks

POST = (
    "I'm 34 and have worked at Brenmoor Freight for six years.\u200b My manager Priya said no on "
    "14 March.\nIt is definately a gilded turnip situation: ticket no. 48213, ring 07700 900123, "
    "12 Alder Road, Flat 3, https://example.com/a?utm_source=b. I am the only welder on nights.\n"
)
SAMPLES = ["definately another gilded turnip situation"]


def spans(source, text, overlapped):
    def search():
        yield from (yield from scanning.matches(pattern(source), text, overlapped=overlapped))

    return [match.span() for match in scanning.unpaused(search())]


@pytest.mark.parametrize("source", [r"a+b", r"(?<=ab)a(?=b+$)", r"^a|b\b", r"a[ ]*\Kb+", r"(.)\1"])
@given(text=st.text("ab \n", max_size=40), reach=st.integers(1, 5), overlapped=st.booleans())
def test_a_search_in_steps_finds_what_an_unbroken_one_does(source, text, reach, overlapped):
    overlapped = overlapped and r"\K" not in source
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scanning, "_REACH", reach)
        found = spans(source, text, overlapped)
    assert found == [m.span() for m in pattern(source).finditer(text, overlapped=overlapped)]


def test_the_findings_do_not_depend_on_where_the_steps_end(monkeypatch):
    whole = run(find_leaks(POST * 2, SAMPLES, ["turnip"]))
    monkeypatch.setattr(scanning, "_REACH", 7)
    assert run(find_leaks(POST * 2, SAMPLES, ["turnip"])) == whole


def test_text_and_samples_without_a_finding_can_be_paused_all_through(monkeypatch):
    monkeypatch.setattr(scanning, "_STEP_SECONDS", 0)
    filler = "the soup was cold " * 200
    short, long = list(find_leaks("It rained.", ["soup"])), list(find_leaks(filler, ["soup"]))
    assert len(long) > len(short) + 800 < len(list(find_leaks("It rained.", [filler * 2])))
    assert long == sorted(long)


def test_samples_that_were_left_half_read_are_read_again():
    samples = ["one two three four five", *SAMPLES]
    search = echoes.find_rare_phrases(POST, samples)
    next(search)
    search.close()
    assert [clue.span.of(POST) for clue in echoes.rare_phrases(POST, samples)] == [
        "gilded turnip situation"
    ]
