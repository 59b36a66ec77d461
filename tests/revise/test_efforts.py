"""What the models add to a search, and the decoy, Rephrase and hurrying."""

import re
import threading

import pytest
from writers import CASUAL, CASUAL_POST, FORMAL, FORMAL_POST

import ownhand
from ownhand.models.catalogue import lookup, require
from ownhand.revise.decoy import Decoy
from ownhand.revise.settings import Settings, Weights
from ownhand.style.habits.choice import habits
from ownhand.style.habits.rates import HabitRates

PLAIN = "I think we should start the project soon because it is really hard."


def test_balanced_moves_further_than_quick_with_words_that_it_explains(engine, formal):
    quick, balanced = (engine.anonymize(FORMAL_POST, formal, e, 0) for e in ("quick", "balanced"))
    assert engine.likeness([balanced.text], formal) < engine.likeness([quick.text], formal)
    assert any(edit.kind == "wording" and "“" in edit.reason for edit in balanced.edits)
    assert not any("Effort" in note for note in balanced.notes)


def test_thorough_keeps_every_noun_and_number(engine, casual):
    text = "I think that we should begin the repairs in 3 days, because the roof is very bad."
    revision = engine.anonymize(text, casual, "thorough", 0, strength=1)
    assert revision.edits and re.search("repairs.*3 days.*roof", revision.text)


def test_a_reason_says_how_much_more_often(engine, casual):
    reasons = {edit.reason for edit in engine.anonymize(CASUAL_POST, casual, "quick", 0).edits}
    assert any(re.search(r"“ppl” (about|over) \w+ times as often as most", r) for r in reasons)


def test_the_fluency_expert_refuses_the_wrong_sense(engine, casual):
    def result(weights):
        settings = Settings("balanced", 0, 1.0, weights=weights)
        wordings = engine.revise(
            "rephrase", ["He is a hard drinker and a fast friend."], None, settings
        )
        return " ".join(wording.text for wording in wordings)

    unjudged = Weights(fluency=0, similarity=0)
    assert "difficult drinker" in result(unjudged) or "challenging drinker" in result(unjudged)
    assert not re.search("(difficult|challenging) drinker", result(Weights()))


def test_without_its_models_balanced_runs_as_quick_and_says_so(tmp_path, monkeypatch):
    parser = require(lookup("parser"))
    (tmp_path / "parser").symlink_to(parser)
    monkeypatch.setenv("OWNHAND_MODELS", str(tmp_path))
    engine = ownhand.Engine()
    me = engine.style(FORMAL)
    revision = engine.anonymize(FORMAL_POST, me, seed=0)
    assert revision.edits == engine.anonymize(FORMAL_POST, me, "quick", 0).edits
    assert any("ran as “quick”" in note and "entailment" in note for note in revision.notes)


def test_a_hurried_search_asks_no_model_and_still_mends(model_folders, casual):
    engine, hurry = ownhand.Engine(), threading.Event()
    hurry.set()
    revision = engine.anonymize(CASUAL_POST, casual, seed=0, hurry=hurry)
    assert "ppl" not in revision.text and any("stopped early" in n for n in revision.notes)
    assert set(engine.models._loaded) == {"parser"}


def test_rephrase_gives_three_different_wordings_in_the_writers_voice(engine, casual):
    texts = [revision.text for revision in engine.rephrase(PLAIN, casual, seed=0, locked=["start"])]
    assert len({tuple(re.findall(r"\w+", text.lower())) for text in (PLAIN, *texts)}) == 4
    assert all(text.islower() and "start the project" in text for text in texts)


def test_rephrase_gives_nothing_rather_than_a_change_of_meaning(engine, formal):
    assert engine.rephrase("Dana paid Lee.", formal) == []


def test_no_passage_is_copied_from_the_samples(engine, casual):
    def runs(text):
        words = re.findall(r"\w+", text.lower())
        return {tuple(words[at : at + 6]) for at in range(len(words) - 5)}

    text = "The cafe is expensive and I would not return. My sister is coming this weekend."
    revisions = [engine.rewrite(text, casual, seed=0, strength=1), *engine.rephrase(text, casual)]
    assert not {run for revision in revisions for run in runs(revision.text)} & runs(
        " ".join(CASUAL)
    )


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
            engine.anonymize(p, formal, "quick", n, pseudonym=pseudonym)
            for n, p in enumerate(posts)
        )
        return {re.search(r"(?:hall|cold)(\W+)far", revision.text)[1] for revision in revised}

    voices = [dashes(name) for name in ("heron", "otter", "wren", "vole", "moth", "newt")]
    assert all(len(voice) == 1 for voice in voices) and len(set.union(*voices)) > 1
    with pytest.raises(ownhand.InputError, match="pseudonym"):
        engine.anonymize(posts[0], pseudonym=" ")
