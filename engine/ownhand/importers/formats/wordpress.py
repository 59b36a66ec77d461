"""WordPress's export (WXR): an RSS feed with each post's HTML and its comments."""

from collections.abc import Iterator
from html import unescape

import regex

from ownhand.importers.cleaning import CleanedText, whole
from ownhand.importers.dates import single_date
from ownhand.importers.file import File
from ownhand.importers.formats import html
from ownhand.importers.harvest import Dropped, Found, Reason
from ownhand.importers.phrases import phrase
from ownhand.importers.trees import Element, parse_xml

_START = regex.compile(r"\s*+(?:<[?!][^>]*+>\s*+)*+<rss\s[^>]*wordpress\.org/export/")
# WordPress copies control characters from a post into the file, though XML forbids them.
_NOT_XML = regex.compile(r"\A\s+|[\x00-\x08\x0b\x0c\x0e-\x1f]")


def recognizes(file: File) -> bool:
    return bool(_START.match(file.start))


def read(file: File) -> Iterator[Found]:
    root = parse_xml(_NOT_XML.sub("", file.text()).encode(), "utf-8")
    speakers, by_number = {}, {}
    for author in root.iterfind("channel/{*}author"):
        login, name = _field(author, "author_login"), _field(author, "author_display_name")
        speakers[login] = f"{name} <{login}>" if name and name != login else login
        by_number[_field(author, "author_id")] = speakers[login]
    for item in file.each(root.findall("channel/item")):
        login, date = _field(item, "creator"), single_date(_field(item, "post_date"))
        content = item.findtext("{http://purl.org/rss/1.0/modules/content/}encoded", "")
        is_post = _field(item, "post_type") in ("post", "page")
        if is_post and not phrase("wordpress_sample").search(content):
            yield from _post(item, content).found(file.name, date, speakers.get(login, login))
        elif content:
            yield Dropped(content, file.name, Reason.LAYOUT)
        for comment in item.iterfind("{*}comment"):
            text, number = _field(comment, "comment_content"), _field(comment, "comment_user_id")
            # Anyone can sign a comment with any name, so only an author's account counts.
            if number and number in by_number and _field(comment, "comment_approved") == "1":
                date = single_date(_field(comment, "comment_date"))
                yield from _own_words(text).found(file.name, date, by_number[number])
            else:
                yield Dropped(text, file.name, Reason.SPEAKER)


def _field(element: Element, name: str) -> str:
    return element.findtext(f"{{*}}{name}", "").strip()


def _post(item: Element, content: str) -> CleanedText:
    cleaned = _own_words(content)
    cleaned.text = f"{unescape(item.findtext('title', ''))}\n\n{cleaned.text}"
    is_deleted = _field(item, "status") in ("trash", "auto-draft")
    return whole(cleaned.text, Reason.DELETED) if is_deleted else cleaned


def _own_words(content: str) -> CleanedText:
    """The classic editor stores line breaks as they were typed, and no <p> or <br>."""
    marked = CleanedText(regex.sub(r"<br ?/?>\n", "\n", content))
    marked.cut(phrase("wordpress_code"), Reason.CODE)
    marked.cut(phrase("wordpress_shortcode"), Reason.LAYOUT)
    cleaned = html.fragment(marked.text, keeps_lines=True)
    cleaned.text = regex.sub(r"\n{3,}", "\n\n", cleaned.text)
    cleaned.removed += marked.removed
    return cleaned
