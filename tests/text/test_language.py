import tempfile

import pytest
from writers import CASUAL, FORMAL

from ownhand import InputError
from ownhand.text import language
from ownhand.text.language import is_english, require_english


@pytest.mark.parametrize(
    "text",
    [
        "Der Vermieter hat die Heizung immer noch nicht repariert.",
        "Le propriétaire n'a toujours pas réparé le chauffage.",
        "El casero todavía no ha arreglado la calefacción.",
        "De verhuurder heeft de verwarming nog steeds niet gemaakt.",
        "Хозяин до сих пор не починил отопление.",
        "大家さんはまだ暖房を直していません。",
    ],
)
def test_other_languages_are_refused(text):
    with pytest.raises(InputError, match="English"):
        require_english(text)


def test_slang_jargon_and_scraps_count_as_english():
    odd = ["lol", "42", "Kubernetes ingress controller configuration failed validation"]
    assert all(map(is_english, [*CASUAL, *FORMAL, *odd]))


def test_the_temporary_folder_is_not_needed(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    language._identifier.cache_clear()
    assert not is_english("Der Vermieter hat die Heizung immer noch nicht repariert.")
