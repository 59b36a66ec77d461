"""Mastodon's `outbox.json`."""

from collections.abc import Iterator

from ownhand.importers.dates import single_date
from ownhand.importers.file import File
from ownhand.importers.formats import html
from ownhand.importers.harvest import Dropped, Found, Reason
from ownhand.importers.values import at, list_at, text_at
from ownhand.text.decoding import with_newlines


def holds(value: object) -> bool:
    return at(value, "orderedItems") is not None


def read_posts(file: File, value: object) -> Iterator[Found]:
    for activity in file.each(list_at(value, "orderedItems")):
        post = at(activity, "object")
        if text_at(activity, "type").lower() == "announce":
            yield Dropped(text_at(post) or text_at(post, "id"), file.name, Reason.REPOST)
        elif content := text_at(post, "content"):
            cleaned = html.fragment(with_newlines(content))
            cleaned.cut_leading_mentions()
            # The content warning is typed too.
            cleaned.text = f"{text_at(post, 'summary')}\n\n{cleaned.text}"
            cleaned.cut_code()
            cleaned.cut_quoted_lines()
            date = single_date(at(post, "published") or at(activity, "published"))
            yield from cleaned.found(file.name, date)
