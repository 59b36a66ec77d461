import json

import pytest

from ownhand.models.catalogue import home_of, lookup

POST = "My landlord never fixed the heating."


def test_the_text_goes_to_the_output_and_the_terms_to_the_error(ownhand):
    result = ownhand("privatize --epsilon 0.5", POST)
    assert result.code == 0 and result.out.strip() and "ε for" not in result.out
    for fact in ("Total ε: 3.5.", "length in tokens", "guarantee is weak", "add up"):
        assert fact in result.err


def test_json_has_the_terms_and_nothing_of_the_original(ownhand):
    result = ownhand("privatize --epsilon 0.5 --loose --json", POST)
    detail = json.loads(result.out)
    assert set(detail) == {"text", "epsilon", "tokens", "epsilon_total", "unprotected"}
    assert detail["epsilon_total"] == 1.5 and len(detail["unprotected"]) == 2
    assert " never" in detail["text"] and "landlord" not in result.out + result.err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--epsilon 0", "above 0"),
        ("--epsilon nan", "above 0"),
        ("--mechanism words", "no mechanism"),
        ("--mechanism paraphrase", "models download paraphrase"),
    ],
)
def test_a_refusal_prints_no_text(ownhand, no_models, options, cause):
    result = ownhand(f"privatize {options}", POST)
    assert (result.code, result.out) == (1, "") and cause in result.err


def test_set_up_can_leave_out_the_optional_models(ownhand, no_models):
    for name in ("parser", "suggest", "entailment"):
        home_of(lookup(name)).mkdir(parents=True)
    result = ownhand("models download --skip-optional")
    assert (result.code, result.err) == (0, "")
    assert ["masked", "optional"] in (row.split()[:2] for row in ownhand("models").out.splitlines())
