"""The rules without the models, and the decoy, Rephrase and hurrying."""

import re
import threading

import pytest
from writers import CASUAL, CASUAL_POST, FORMAL, FORMAL_POST

import ownhand
from ownhand.revise.decoy import Decoy
from ownhand.style.habits.choice import habits
from ownhand.style.habits.rates import HabitRates

PLAIN = "I think we should start the project soon because it is really hard."


def test_a_reason_says_how_much_more_often(engine, casual):
    reasons = {
        edit.reason
        for edit in engine.anonymize(CASUAL_POST, casual, "quick", 0, details=False).edits
    }
    assert any(re.search(r"“ppl” (about|over) \w+ times as often as most", r) for r in reasons)


def test_without_its_models_balanced_runs_as_quick_and_says_so(
    model_folders, tmp_path, monkeypatch
):
    (tmp_path / "parser").symlink_to(model_folders["parser"])
    monkeypatch.setenv("OWNHAND_MODELS", str(tmp_path))
    monkeypatch.delenv("OWNHAND_REWRITER")
    engine = ownhand.Engine()
    me = engine.style(FORMAL)
    revision = engine.anonymize(FORMAL_POST, me, seed=0, details=False)
    assert revision.edits == engine.anonymize(FORMAL_POST, me, "quick", 0, details=False).edits
    assert any("ran as “quick”" in note and "entailment writer" in note for note in revision.notes)
    assert any("protect much less" in note for note in revision.notes)


def test_a_hurried_search_asks_no_model_and_still_corrects(rewriter, casual):
    engine, hurry = ownhand.Engine(), threading.Event()
    hurry.set()
    revision = engine.anonymize(CASUAL_POST, casual, seed=0, hurry=hurry, details=False)
    assert "ppl" not in revision.text and any("stopped early" in n for n in revision.notes)
    assert set(engine.models._loaded) == {"parser"}


def test_without_a_model_rephrase_offers_what_the_rules_can(engine, casual):
    texts = [revision.text for revision in engine.rephrase(PLAIN, casual, seed=0, locked=["start"])]
    wordings = {tuple(re.findall(r"\w+", text.lower())) for text in (PLAIN, *texts)}
    assert texts and len(wordings) == len(texts) + 1
    assert all(text.islower() and "start the project" in text for text in texts)


def test_rephrase_gives_nothing_rather_than_a_change_of_meaning(engine, formal):
    assert engine.rephrase("Dana paid Lee.", formal) == []


def test_a_rewrite_toward_a_blend_follows_its_weight(engine, casual, formal):
    starts = [
        engine.rewrite(
            "I do not think so. We left.", engine.blend(casual, formal, weight), "quick", 0
        ).text[0]
        for weight in (0.1, 0.9)
    ]
    assert starts == ["i", "I"]


def test_the_search_never_sees_the_samples_of_the_verdict(casual):
    assert [*casual.search_samples] == [sample for n, sample in enumerate(CASUAL) if n % 4 != 3]


def test_a_decoy_makes_no_mistakes_and_has_none_of_the_writers_habits(engine, casual):
    rates = HabitRates(casual.embeddings["search"].habits, engine.panel.usual_habits)
    decoys = [Decoy(str(secret), rates) for secret in range(20)]
    assert all(d.favourite(name) not in h.sloppy for d in decoys for name, h in habits().items())
    assert "dots" not in {decoy.favourite("trailing_off") for decoy in decoys}
    assert len({decoy.favourite("dash") for decoy in decoys}) > 1


def test_a_pseudonym_keeps_one_voice_and_others_differ(engine, formal):
    posts = ["We left the hall - far too late.", "The tea was cold—far too cold."]

    def dashes(pseudonym):
        revised = (
            engine.anonymize(p, formal, "quick", n, pseudonym=pseudonym, secret="s", details=False)
            for n, p in enumerate(posts)
        )
        return {re.search(r"(?:hall|cold)(\W+)far", revision.text)[1] for revision in revised}

    voices = [dashes(name) for name in ("heron", "otter", "wren", "vole", "moth", "newt")]
    assert all(len(voice) == 1 for voice in voices) and len(set.union(*voices)) > 1
    with pytest.raises(ownhand.InputError, match="pseudonym"):
        engine.anonymize(posts[0], pseudonym=" ", details=False)
