import json

import pytest
from writers import CASUAL_POST, FORMAL

POST = f"{CASUAL_POST}. mail me at jo@example.com abo\u200but project nightjar"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_check_lists_findings_with_their_places_and_needs_no_profile(ownhand, home, end):
    result = ownhand("check --term nightjar", f"First line.{end}{POST}")
    rows = {row[1]: row for row in (line.split("\t") for line in result.out.splitlines())}
    assert rows["email"][::2] == [f"2:{POST.index('jo@') + 1}", "jo@example.com"]
    assert "U+200B" in rows["hidden_mark"][2] and rows["term"][2] == "nightjar"
    assert result.code == 0 and "no report on style" in result.err and not home.exists()


def test_check_does_not_load_the_generalizer_for_stand_ins_that_it_does_not_print(
    ownhand, rewriter, monkeypatch
):
    monkeypatch.delattr("ownhand.models.cache.T5")
    assert "\tperson\t" in ownhand("check", "Sandra from the Leeds office broke the gate.").out


def test_check_ranks_the_writer_among_suspects(ownhand, me):
    for sample in FORMAL:
        ownhand("profile add boss -", sample)
    risk = json.loads(ownhand("check --profile me --suspect boss --json", POST).out)["risk"]
    assert (risk["rank"], risk["among"]) == (1, 2) and risk["pointers"]


def test_anonymize_removes_identifiers_and_names_unless_told(ownhand, me):
    ownhand("terms --profile me --add Nightjar")
    usual = ownhand("anonymize --profile me", POST)
    assert "Details changed" in usual.err and "person" in usual.err
    for gone in ("okafor", "jo@", "\u200b", "nightjar"):
        assert gone not in usual.out.lower() + usual.err.lower()
    told = ownhand("anonymize --keep person --keep email", POST).out
    assert "Okafor" in told and "jo@example.com" in told


def test_terms_are_kept_with_the_profile(ownhand, me):
    assert (
        ownhand("terms --profile me --add 'Team  Six' --add nightjar").out == "Team Six\nnightjar\n"
    )
    assert ownhand("terms --profile me --remove other").code == 1
    ownhand("terms --profile me --remove NIGHTJAR")
    assert ownhand("terms --profile me").out == "Team Six\n"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("check --suspect boss", "--profile"),
        ("check --profile me --suspect me", "cannot be a suspect"),
        ("check --profile me --suspect nobody", "nobody"),
        ("anonymize --keep colour", "Unknown kind"),
        ("anonymize --keep email --remove email", "Both"),
    ],
)
def test_bad_options_name_the_cause(ownhand, me, command, cause):
    result = ownhand(command, POST)
    assert (result.code, result.out) == (1, "") and cause in result.err


def test_a_post_is_judged_against_every_profile_marked_as_ones_own(ownhand, me):
    for sample in FORMAL:
        ownhand("profile add work -", sample)
    assert ownhand("own --add work --add nobody").code == 1 and ownhand("own").out == "me\n"
    verdict = json.loads(ownhand("check --profile work --json", POST).out)["assessment"]
    assert (verdict["profile"], verdict["step"]) == ("me", "details")
    assert ownhand("own --add work --remove me").out == "work\n"
