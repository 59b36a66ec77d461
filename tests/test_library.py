from contextlib import closing

import pytest
from writers import CASUAL, FORMAL, FORMAL_POST

from ownhand.library import Library
from ownhand.store.records import Draft
from ownhand.style import learning
from ownhand.style.flags import Flag


def test_a_style_is_cached_until_anyone_changes_the_samples(engine):
    with closing(Library()) as library, closing(Library()) as other:
        for sample in CASUAL[:4]:
            library.add_text("me", sample)
        first = library.style("me", engine)
        assert library.style("me", engine) is first
        other.add_text("me", CASUAL[4])
        assert library.style("me", engine).samples == tuple(CASUAL[:5])


@pytest.fixture
def large(monkeypatch):
    """With runs of 35 posts at most, a small profile is cached as a large one is."""
    monkeypatch.setattr(learning, "_RUN_CHARACTERS", 1000)
    with closing(Library()) as library:
        posts = (f"{CASUAL[n % 12]} {n}" for n in range(120))
        library.store.add_samples("me", [(post, "posts") for post in posts])
        yield library


@pytest.fixture
def pieces_read(monkeypatch):
    read, sketch = [], learning._count

    def counting(pieces, *rest):
        read.extend(pieces)
        return sketch(pieces, *rest)

    monkeypatch.setattr(learning, "_count", counting)
    return read


def test_only_what_is_new_is_read_again_and_the_style_is_the_same(large, engine, pieces_read):
    large.style("me", engine)
    assert len(pieces_read) == 120
    pieces_read.clear()
    large.add_text("me", FORMAL[0])
    with closing(Library()) as restarted:
        cached = restarted.style("me", engine)
    assert FORMAL[0] in pieces_read and len(pieces_read) < 40
    assert cached.vector == pytest.approx(engine.style(cached.samples).vector)


def test_of_a_large_profile_only_a_part_is_read_and_the_verdicts_share_stays_apart(
    large, engine, pieces_read, monkeypatch
):
    monkeypatch.setattr(learning, "_READ_CHARACTERS", 3000)
    style = large.style("me", engine)
    assert 30 <= len(pieces_read) < 80 and len(style.samples) == 120
    held_back = [piece for piece in pieces_read if piece not in style.search_samples]
    assert style.embeddings["verdict"].words == len(" ".join(held_back).split())


def test_another_encoder_rebuilds_the_cache(engine, pieces_read, monkeypatch):
    with closing(Library()) as library:
        library.store.add_samples("me", [(sample, "posts") for sample in CASUAL])
        library.style("me", engine)
        monkeypatch.setattr(engine.panel, "version", "a later one")
        library.style("me", engine)
    assert pieces_read == CASUAL * 2


def test_nothing_is_learned_from_ownhands_own_output_unless_it_is_included():
    with closing(Library()) as library:
        library.store.drafts.save(Draft("d", FORMAL[0], is_assisted=True))
        assert "Excluded 1" in str(library.add_text("me", FORMAL[0] + "\n"))
        assert library.store.selection("me").texts == []
        library.store.exclude_samples("me", [library.store.samples("me")[0].id], False)
        assert library.store.selection("me").texts == FORMAL[:1]


def test_a_strangers_post_and_a_machines_are_flagged(engine):
    machine = "As an AI language model, I cannot browse."
    own = [f"{first} {second}" for first, second in zip(CASUAL, CASUAL[::-1], strict=True)]
    with closing(Library()) as library:
        library.store.add_samples("me", [(text, "") for text in (*own, FORMAL_POST, machine)])
        flags = library.flags("me", engine)
        found = {s.text: flags[s.id] for s in library.store.samples("me") if s.id in flags}
    assert found == {FORMAL_POST: Flag.STRANGER, machine: Flag.MACHINE}
