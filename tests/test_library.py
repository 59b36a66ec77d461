from contextlib import closing

from writers import CASUAL

from ownhand.jobs import run
from ownhand.library import Library


def test_a_style_is_cached_until_anyone_changes_the_samples(engine):
    with closing(Library()) as library, closing(Library()) as other:
        for sample in CASUAL[:4]:
            library.add_text("me", sample)
        first = run(library.style("me", engine._tasks))
        assert run(library.style("me", engine._tasks)) is first
        other.add_text("me", CASUAL[4])
        assert run(library.style("me", engine._tasks)).samples == tuple(CASUAL[:5])
