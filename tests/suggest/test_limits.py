import pytest
from writers import FORMAL

import ownhand
from ownhand.privacy.leaks.finder import private_spans
from ownhand.suggest.limits import VERBATIM_WORDS, without_secrets

SECRETS = [
    ("Do write to me at", "jo@fernby.example.org", "fernby"),
    ("Do ring me on", "07700 900123", "900"),
    ("Do ring me on", "(555) 010-4477", "010"),
    ("Do come round to", "12 Larkspur Road, Fernby", "Larkspur"),
    ("Do unlock it with", "Tr0ub4dor&3", "0ub"),
    ("Do unlock it with", "xKcdHorseStaple", "Horse"),
    ("My password is", "marmalade", "marmalade"),
]


@pytest.fixture(params=["with the model", "by phrases alone"])
def suggesting(request, model_folders):
    if request.param == "with the model":
        return request.getfixturevalue("engine")
    request.getfixturevalue("no_models")
    return ownhand.Engine()


def taken(engine, prefix, me, times, **lists):
    """Tab after Tab."""
    for _ in range(times):
        prefix += "".join(found.text for found in engine.suggest(prefix, me, count=1, **lists))
    return prefix


@pytest.mark.parametrize(("lead", "secret", "_"), SECRETS)
def test_the_sentence_with_a_secret_goes_and_its_neighbours_stay(lead, secret, _):
    sample = f"It rained. {lead} {secret} if you can. We left."
    assert without_secrets(sample, private_spans) == "It rained.\nWe left."


@pytest.mark.parametrize(
    "sample",
    ["It took 45min on my iPhone.", "We came 22nd in the 1990s.", "A well-kept 3-year plan!"],
)
def test_ordinary_sentences_are_kept(sample):
    assert without_secrets(sample, private_spans) == sample


def test_no_secret_is_suggested_even_once_it_is_begun(suggesting):
    lines = [f"{lead} {secret} if you can." for lead, secret, _ in SECRETS]
    me = suggesting.style([*FORMAL[:4], *lines * 3])
    for lead, secret, telling in SECRETS:
        assert telling not in taken(suggesting, f"{lead} {secret[:2]}", me, 3)


def test_taking_every_suggestion_copies_no_long_run(suggesting):
    motto = "Purple herons never wade upstream before the old mill bell has rung twice."
    me = suggesting.style([f"{sample} {motto}" for sample in FORMAL[:5]])
    written = taken(suggesting, "Purple herons", me, 8)
    assert written.startswith(" ".join(motto.split()[: VERBATIM_WORDS - 1]))
    assert " ".join(motto.split()[:VERBATIM_WORDS]) not in written


def test_the_never_list_holds_for_words_and_phrases_in_any_case(suggesting):
    me = suggesting.style([f"{sample} Thank you very much." for sample in FORMAL[:5]])
    assert "much" in taken(suggesting, "Thank you very mu", me, 1)
    for entry in ("MUCH", "very much"):
        for prefix in ("Thank you very mu", "Thank you"):
            assert "very much" not in taken(suggesting, prefix, me, 2, never=[entry])


def test_a_kept_phrase_is_offered_as_written(suggesting):
    kept = taken(suggesting, "We met at the Zwi", None, 2, keep=["Zwiesel glassWorks"])
    assert kept.startswith("We met at the Zwiesel glassWorks")
