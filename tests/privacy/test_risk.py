from dataclasses import replace

import pytest
import regex
from writers import CASUAL, CASUAL_POST, FORMAL_POST

from ownhand import InputError
from ownhand.privacy.bands import BANDS, bundled_bands
from ownhand.privacy.weighing import weigh

PROMISES = regex.compile(r"anonymous|\bsafe|untraceable", regex.IGNORECASE)


def test_a_writers_own_text_ranks_first_and_anothers_does_not(engine, casual, formal):
    own, other = (engine.risk(text, casual, [formal]) for text in (CASUAL_POST, FORMAL_POST))
    assert (own.band, own.rank, own.among) == ("higher", 1, 2)
    assert other.rank == 2 and BANDS.index(other.band) < BANDS.index(own.band)
    assert "a guess alone finds you 1 time in 2" in str(own)
    assert engine.risk(CASUAL_POST, casual).among == 12
    assert not PROMISES.search(f"{own} {other}")


def test_the_likeliest_suspect_is_never_in_the_lower_band(engine, casual, formal, monkeypatch):
    lenient = replace(bundled_bands(), cut=1e3)
    monkeypatch.setattr("ownhand.privacy.linkability.bundled_bands", lambda: lenient)
    assert engine.risk(CASUAL_POST, casual).band == "lower"
    assert engine.risk(CASUAL_POST, casual, [formal]).band == "middle"


def test_a_short_text_or_profile_is_not_judged(engine, casual):
    for risk in (
        engine.risk("idk what ppl want lol", casual),
        engine.risk(CASUAL_POST, engine.style(CASUAL[:3])),
    ):
        assert (risk.band, risk.rank) == (None, None) and "too short to judge" in str(risk)


def test_pointers_mark_the_writers_habits_in_the_text_as_given(engine, casual):
    text = f"😀\u200b {CASUAL_POST}"
    marked = {span.of(text) for p in engine.risk(text, casual).pointers for span in p.spans}
    assert {"idk", "tbh"} <= marked and "landlord" not in marked


def test_hidden_marks_and_stand_ins_do_not_lower_the_score(engine, casual):
    padded = CASUAL_POST.replace("e", "e\u200b") + " [email address] [removed]" * 20
    plain, disguised = (weigh(engine.panel, text) for text in (CASUAL_POST, padded))
    assert disguised.z_score(casual) == pytest.approx(plain.z_score(casual))


def test_a_draft_links_to_an_earlier_post_in_the_same_style(engine, casual):
    def link(*earlier):
        return engine.risk(CASUAL_POST, casual, earlier=earlier).links_to_earlier

    assert link(" ".join(CASUAL[:6])) is True
    assert link("The committee met in the morning and approved the budget. " * 4) is False
    assert link("Too short.") is None and link() is None


@pytest.mark.parametrize("text", ["", "\u200b", "Der Vermieter hat die Heizung nicht repariert."])
def test_unusable_text_is_refused(engine, casual, text):
    with pytest.raises(InputError, match=r"empty|English"):
        engine.risk(text, casual)


def test_a_suspect_must_be_a_style(engine, casual):
    with pytest.raises(InputError, match="Style"):
        engine.risk(CASUAL_POST, casual, ["a colleague's text"])


def test_stand_ins_are_no_words_to_the_register(engine):
    after = CASUAL_POST + " [email address] [removed]"
    assert engine.anonymizing().drift(CASUAL_POST, after) == engine.anonymizing().drift(
        CASUAL_POST, CASUAL_POST
    )
