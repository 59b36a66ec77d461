import sys
from io import StringIO

import pytest
from servers import stub

from ownhand.cli import suggest
from ownhand.models import install
from ownhand.models.catalogue import lookup


def test_continue_prints_what_to_append(ownhand, me):
    result = ownhand("continue --profile me --seed 0", "the bus was late and\n")
    assert result.code == 0 and result.out.startswith(" ") and result.out.count("\n") == 1
    assert "sentence, paragraph" in ownhand("continue --length novel", "It is").err


@pytest.mark.parametrize(
    ("is_terminal", "typed", "is_fetched"),
    [(True, "y\n", True), (True, "n\n", False), (False, "y\n", False)],
)
def test_continue_fetches_its_model_only_if_a_person_agrees(
    monkeypatch, capsys, is_terminal, typed, is_fetched
):
    fetched, model = [], lookup("gpu-large")
    monkeypatch.setattr(install, "download", lambda model, _: fetched.append(model))
    monkeypatch.setattr(sys, "stdin", StringIO(typed))
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: is_terminal)
    suggest._offer(model)
    assert fetched == [model] * is_fetched
    assert ("ownhand models download gpu-large" in capsys.readouterr().err) != is_fetched


def test_lists_are_changed_printed_and_obeyed(ownhand, me):
    assert ownhand("lists --profile me --keep 'wee bit' --never much").out == (
        "keep: wee bit\nnever: much\n"
    )
    assert " much" not in ownhand("suggest --profile me", "thank you so").out
    assert ownhand("lists --profile me --keep MUCH --remove 'wee bit'").out == "keep: MUCH\n"
    refused = ownhand("lists --profile me --never lol --remove other")
    assert refused.code == 1 and "neither list" in refused.err
    assert ownhand("lists --profile me").out == "keep: MUCH\n"


def test_a_blend_needs_two_profiles_and_a_share(ownhand, me):
    assert "--profile" in ownhand("suggest --blend me", "It is").err
    assert "weight" in ownhand("suggest --profile me --blend me --weight 2", "It is").err


def test_continue_can_use_a_server_on_this_computer_and_no_other(ownhand):
    with stub("to the shop.") as own:
        result = ownhand(f"continue --server {own.url} --server-model big", "We went")
    assert (result.code, result.out, result.err) == (0, " to the shop.\n", "")
    for command in ("continue", "rephrase", "anonymize", "rewrite --profile me"):
        refused = ownhand(f"{command} --server http://192.0.2.7:11434", "We went")
        assert refused.code == 1 and "must be on this computer" in refused.err
    assert "needs --server" in ownhand("continue --server-model big", "We went").err
