import pickle
from dataclasses import replace

import numpy as np
import pytest
import torch
from writers import CASUAL, CASUAL_POST, FORMAL, FORMAL_POST

import ownhand
from ownhand.style.calibration import LINEUPS
from ownhand.style.habits.choice import habits
from ownhand.style.panel import BUNDLED
from ownhand.style.views import split_all

# Openings of reports, which have nothing in common but being news.
NEWS = [
    "Police said on Monday that a man had been arrested after a fire at a warehouse in Denby.",
    "Orlin Group, the country's largest maker of glass, has reported its first loss in nine years.",
    "A teenager is in a serious condition after his bicycle was hit by a van on the coast road.",
    "Talks between the rail unions and ministers will resume next week, officials have confirmed.",
    "Heavy rain closed dozens of schools across the county yesterday, and left 400 homes dark.",
    "The mayor of Calder resigned late Tuesday amid an inquiry into how contracts were awarded.",
    "Two fishermen were rescued by helicopter when their boat sank off Marl Point at the weekend.",
    "Plans to rebuild the harbour wall at a cost of £4m have been approved by the council.",
    "Nurses at three hospitals have voted to strike over pay, in the first such action since 1988.",
    "A former bank clerk who stole from elderly customers was jailed for five years on Friday.",
]


def encode(engine, text):
    scorer = engine.panel.bundled["encoder"]
    return scorer.profiles(scorer.count(split_all([text])))[0]


def test_a_new_post_is_linked_to_its_writer(engine, casual, formal):
    assert (
        engine.likeness([CASUAL_POST], casual) > 0.8 > 0.4 > engine.likeness([CASUAL_POST], formal)
    )
    assert (
        engine.likeness([FORMAL_POST], formal) > 0.8 > 0.4 > engine.likeness([FORMAL_POST], casual)
    )


def test_a_shared_register_is_not_taken_for_a_shared_hand(engine):
    me, second = engine.style(NEWS[:5]), NEWS[5:]
    unadjusted = engine.panel.likeness(
        engine.panel.read(split_all(second), "no_parser"), me.embeddings["whole"]
    )
    assert unadjusted > 0.8 and engine.likeness(second, me) < 0.5


def test_more_text_gives_more_certainty(engine):
    me = engine.style(CASUAL[:6])
    assert engine.likeness(CASUAL[6:], me) > engine.likeness(["i dont know"], me)


@pytest.mark.parametrize(
    "restyled",
    [
        "i think the garden is lovely. we should go.",
        "I think the garden is lovely!! We should go...",
        "I think the garden is lovely.  We should go.",
        "I think the garden is lovely 😂 We should go.",
    ],
    ids=["case", "punctuation", "spacing", "emoji"],
)
def test_the_encoder_sees_style_and_not_the_subject(engine, restyled):
    original = encode(engine, "I think the garden is lovely. We should go.")
    assert original @ encode(engine, "I think the reactor is deadly. We should go.") > 0.999
    assert original @ encode(engine, restyled) < 0.98


def test_the_verdict_has_a_scorer_and_samples_of_its_own(casual):
    assert not set(LINEUPS["verdict"]) & set(LINEUPS["search"])
    whole, search, verdict = (casual.embeddings[p].words for p in ("whole", "search", "verdict"))
    assert 0 < verdict < search and search + verdict == whole


def test_held_back_samples_do_not_steer_the_search(engine, casual):
    swapped = [FORMAL[i] if i % 4 == 3 else sample for i, sample in enumerate(CASUAL)]
    first, second = (
        engine.anonymize(CASUAL_POST, s, seed=1) for s in (casual, engine.style(swapped))
    )
    assert first.edits == second.edits
    assert engine.likeness([CASUAL_POST], casual) != engine.likeness(
        [CASUAL_POST], engine.style(swapped)
    )


def test_a_style_has_a_vector_and_habits_and_does_not_print_its_samples(casual):
    assert np.linalg.norm(casual.vector) == pytest.approx(1, abs=1e-3)
    assert casual.habits["sentence_case"] == {"lower": 1.0}
    assert "bus" not in repr(casual)


@pytest.mark.parametrize(
    "round_trip",
    [lambda s: ownhand.Style.from_bytes(s.to_bytes()), lambda s: pickle.loads(pickle.dumps(s))],
    ids=["bytes", "pickle"],
)
def test_a_style_survives_serializing(engine, casual, round_trip):
    loaded = round_trip(casual)
    assert loaded.samples == tuple(CASUAL)
    assert engine.likeness([FORMAL_POST], loaded) == engine.likeness([FORMAL_POST], casual)


def test_damaged_bytes_are_refused(casual):
    with pytest.raises(ownhand.InputError, match="damaged"):
        ownhand.Style.from_bytes(casual.to_bytes()[:200])


def test_a_style_from_another_panel_is_learned_again(engine, casual, formal):
    mixed = engine.blend(casual, formal, 0.3)
    outdated = replace(mixed, embeddings={}, panel_version="older")
    expected = engine.likeness([CASUAL_POST], mixed)
    assert engine.likeness([CASUAL_POST], outdated) == pytest.approx(expected)


def test_a_blend_follows_its_weight(engine, casual, formal):
    scores = [engine.likeness([FORMAL_POST], engine.blend(casual, formal, w)) for w in (0, 0.5, 1)]
    assert scores[0] < scores[1] < scores[2]
    assert scores[0] == pytest.approx(engine.likeness([FORMAL_POST], casual), rel=1e-3)


@pytest.mark.parametrize("samples", [[], ["Just one short post."], ["a", "b", "c"], [" "] * 9])
def test_too_few_samples(engine, samples):
    with pytest.raises(ownhand.InputError, match="Too few samples"):
        engine.style(samples)


def test_one_long_text_is_enough(engine):
    assert engine.likeness([FORMAL_POST], engine.style([" ".join(FORMAL)])) > 0.8


def test_the_bundle_knows_every_habit_and_stays_small(engine):
    usual = engine.panel.usual_habits
    assert {n: set(v) for n, v in usual.items()} == {
        n: set(h.variants) for n, h in habits().items()
    }
    assert sum(file.stat().st_size for file in BUNDLED.iterdir()) < 30_000_000


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="no CUDA device")
def test_cuda_agrees_with_the_cpu():
    gpu, cpu = ownhand.Engine("cuda"), ownhand.Engine("cpu")
    assert gpu.device.dtype == torch.float16
    scores = [each.likeness([CASUAL_POST], each.style(FORMAL)) for each in (gpu, cpu)]
    assert scores[0] == pytest.approx(scores[1], abs=0.01)
    assert gpu.suggest("Thank you very")[0].text == cpu.suggest("Thank you very")[0].text
