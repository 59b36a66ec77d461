"""What is deleted is in no file, even for someone who has the key."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from stores import decrypted_bytes, raw_bytes
from writers import CASUAL

from ownhand.library import Library
from ownhand.store.records import Draft
from ownhand.store.store import Store

MARK = "zqxmarker"


@pytest.fixture
def library():
    with closing(Library()) as opened:
        posts = [(f"{CASUAL[n % 12]} {n}", "posts") for n in range(300)]
        opened.store.add_samples("me", [*posts[:150], (f"{MARK} " * 900, "a"), *posts[150:]])
        opened.store.add_samples("other", posts)
        yield opened


def is_found(library, home, mark=MARK):
    return mark.encode() in decrypted_bytes(home, library.store._database.key)


def marked(library):
    return next(sample.id for sample in library.store.samples("me") if MARK in sample.text)


@pytest.mark.parametrize(
    "delete",
    [
        lambda library: library.store.remove_samples("me", [marked(library)]),
        lambda library: library.edit_sample("me", marked(library), "Harmless."),
        lambda library: library.remove_profile("me"),
    ],
)
def test_a_sample_goes(library, home, delete):
    assert is_found(library, home) and MARK.encode() not in raw_bytes(home)
    delete(library)
    assert not is_found(library, home) and is_found(library, home, CASUAL[0][:20])


def test_a_draft_goes_with_its_versions(library, home):
    for text in ("zqxdraft " * 50, "Something else."):
        library.store.drafts.save(Draft("d", text))
    assert is_found(library, home, "zqxdraft") and b"zqxdraft" not in raw_bytes(home)
    library.store.drafts.remove("d")
    assert not is_found(library, home, "zqxdraft")


def test_what_was_learned_from_a_sample_goes_with_it(library, home, engine):
    library.style("me", engine)
    number = marked(library)
    holding = sa.text("SELECT data FROM sketches, json_each(sample_ids) WHERE value = :id")
    with library.store._database.reading() as session:
        piece = session.scalars(holding, {"id": number}).one()[40:72]
    assert piece in decrypted_bytes(home, library.store._database.key)
    library.store.remove_samples("me", [number])
    assert piece not in decrypted_bytes(home, library.store._database.key)


def test_a_migration_makes_a_backup_which_the_next_deletion_removes(home):
    home.mkdir()
    shutil.copy(Path(__file__).parent / "formats" / "1.db", home / "ownhand.db")
    with closing(Library("format one")) as library:
        (backup,) = home.glob("*backup*")
        (home / "restored").mkdir()
        shutil.copy(backup, home / "restored" / "ownhand.db")
        library.store.remove_samples("Zoë", [library.store.samples("Zoë")[0].id])
        assert not backup.exists() and not is_found(library, home, "first  sample")
    with closing(Store(home / "restored", "format one")) as restored:
        assert "first  sample 😀" in restored.texts("Zoë")
