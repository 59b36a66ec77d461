"""All that the store holds, for tests of what must not be in it."""

from contextlib import closing

import sqlalchemy as sa

from ownhand.library import Library


def every_row():
    with closing(Library()) as library, library.store._database.reading() as session:
        names = session.scalars(sa.text("SELECT name FROM sqlite_master WHERE type = 'table'"))
        return repr([session.execute(sa.text(f'SELECT * FROM "{n}"')).all() for n in list(names)])
