import json

import pytest
from writers import CASUAL

CHAT = """\
13/02/2024, 09:15 - Ana: are we still on for the walk tomorrow
13/02/2024, 09:16 - Ben Ode: yes!!  bring the flask 😀
14/03/2024, 09:17 - Ben Ode: it is raining again
"""


@pytest.fixture
def texts(ownhand):
    def listed(options):
        return [
            each["text"] for each in json.loads(ownhand(f"profile samples {options} --json").out)
        ]

    return listed


@pytest.fixture
def chat(tmp_path):
    (tmp_path / "chat.txt").write_text(CHAT)


def test_several_speakers_are_listed_and_nothing_is_made(ownhand, chat, home):
    refused = ownhand("profile add me chat.txt")
    assert refused.code == 1 and "“Ben Ode” (2), “Ana” (1)" in refused.err
    assert "no speaker “Cy”" in ownhand("profile add me chat.txt --speaker Cy").err
    assert not home.exists()


def test_a_speakers_accent_matches_in_either_unicode_form(ownhand, tmp_path):
    (tmp_path / "chat.txt").write_text(CHAT.replace("Ana", "Zoe\u0308"))
    assert "Added 1" in ownhand("profile add me chat.txt --speaker Zo\u00eb").err


def test_a_preview_says_why_and_adds_nothing(ownhand, chat, home):
    lines = ownhand("profile add me chat.txt --speaker ana --preview").out.splitlines()
    assert lines[0] == "keep\tchat.txt\tare we still on for the walk tomorrow"
    assert lines[2] == "drop: someone else wrote it\tchat.txt\tit is raining again"
    assert not home.exists()


def test_filters(ownhand, me, chat, texts):
    assert "Added 2" in ownhand("profile add me chat.txt --speaker 'ben ode'").err
    assert texts("me --source chat.txt") == ["yes!!  bring the flask 😀", "it is raining again"]
    assert texts("me --since 2024-03-14") == texts("me --search 'IS RAINING A'")
    assert texts("me --until 2024-02-13") == ["yes!!  bring the flask 😀"]


def test_editing_and_excluding_change_the_strength(ownhand, me, texts):
    ownhand("profile edit me 1", "Edited.\r\nTwice.\n")
    assert texts("me") == ["Edited.\nTwice.", *CASUAL[1:]]
    assert "already has" in ownhand("profile edit me 1", CASUAL[1]).err
    before = json.loads(ownhand("profile review me --json").out)["accuracy"]
    ownhand("profile exclude me 2 3 4 5 6 7")
    ownhand("profile include me 2")
    assert ownhand("profile samples me").out.count("(excluded)") == 5
    assert json.loads(ownhand("profile review me --json").out)["accuracy"] < before


def test_suggestions_do_not_use_excluded_samples(ownhand, me):
    assert ownhand("profile exclude me 2 3 4 5 6 7 8 9 10 11 12").code == 0
    assert "Too few samples to learn a style: 1," in ownhand("suggest --profile me", "so i").err


def test_rename_duplicate_and_merge(ownhand, me, texts):
    ownhand("profile duplicate me copy")
    ownhand("profile add copy -", "One more sample.")
    assert "already a profile" in ownhand("profile rename copy me").err
    ownhand("profile rename copy work")
    assert "itself" in ownhand("profile merge me me").err
    assert ownhand("profile merge work me").err == "Moved 1 sample.\n"
    assert ownhand("profile list").out == "me\t13\n"


def test_export_and_import(ownhand, me, texts, tmp_path, monkeypatch):
    monkeypatch.setenv("OWNHAND_EXPORT_PASSPHRASE", "sesame")
    assert ownhand("profile export me out").code == 0
    assert CASUAL[0].encode() not in (tmp_path / "out").read_bytes()
    assert "--force" in ownhand("profile export me out").err
    assert "already a profile" in ownhand("profile import out").err
    assert "profile import" in ownhand("profile add other out").err
    ownhand("profile import out --name back")
    assert texts("back") == CASUAL
    monkeypatch.delenv("OWNHAND_EXPORT_PASSPHRASE")
    assert "does not open" in ownhand("profile import out --name again").err


def test_a_recovery_key_gives_the_store_a_new_passphrase(ownhand, me, monkeypatch):
    key = ownhand("store recovery-key").out
    monkeypatch.setenv("OWNHAND_PASSPHRASE", "a new one")
    assert ownhand("profile list").code == 1
    assert "a letter is wrong" in ownhand("store recover", key[1:]).err
    assert ownhand("store recover", key).code == 0
    assert ownhand("profile list").out == "me\t12\n"


def test_a_new_passphrase_shuts_out_the_old_one(ownhand, me, monkeypatch):
    assert "OWNHAND_NEW_PASSPHRASE" in ownhand("store passphrase").err
    monkeypatch.setenv("OWNHAND_NEW_PASSPHRASE", "a new one")
    assert "new recovery key" in ownhand("store passphrase").err
    assert "does not open" in ownhand("profile list").err
    monkeypatch.setenv("OWNHAND_PASSPHRASE", "a new one")
    assert ownhand("profile list").out == "me\t12\n"


def test_the_table_is_listed_and_an_entry_can_be_turned_off_and_on(ownhand, me):
    line = "spelling:bc\t{}You write “bc” for “because” 100% of the time."
    text = "We left the hall because it was cold."
    assert line.format("") in ownhand("profile table me").out
    assert line.format("(off) ") in ownhand("profile table me --off spelling:bc").out
    assert " because " in ownhand("rewrite --profile me --seed 0", text).out
    rows = json.loads(ownhand("profile table me --on spelling:bc --json").out)
    assert all(row["on"] for row in rows)
    assert " bc " in ownhand("rewrite --profile me --seed 0", text).out
    result = ownhand("profile table me --off spelling:wuz")
    assert result.code == 1 and "no entry “spelling:wuz”" in result.err
