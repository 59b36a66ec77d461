import itertools
from dataclasses import dataclass

import pytest

from ownhand.importers.harvest import Harvest
from ownhand.importers.reading import read_paths


@dataclass
class Result:
    harvest: Harvest

    @property
    def texts(self):
        assert not self.harvest.problems
        return [item.text for item in self.harvest.kept]

    @property
    def dates(self):
        return [item.date and item.date.isoformat() for item in self.harvest.kept]

    @property
    def speakers(self):
        return {option.name: option.count for option in self.harvest.speakers}

    @property
    def problem(self):
        (only,) = self.harvest.problems
        return only

    def dropped(self, reason):
        return [piece.text for piece in self.harvest.dropped if piece.reason is reason]


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Reads one file, which by default has no telling name, or a dict of files as a folder."""
    top, numbers = tmp_path_factory.mktemp("importing"), itertools.count()

    def read_files(content, name="file", *, speakers=(), columns=()):
        path = top / str(next(numbers)) / name
        files = content if isinstance(content, dict) else {"": content}
        for inner, data in files.items():
            (path / inner).parent.mkdir(parents=True, exist_ok=True)
            (path / inner).write_bytes(data.encode() if isinstance(data, str) else data)
        return Result(read_paths([path]).choose(speakers, columns))

    return read_files
