"""The archive of X: `tweets.js` and `note-tweet.js`, which are JSON after an assignment."""

from collections.abc import Iterator, Sequence

import regex

from ownhand.importers.dates import single_date
from ownhand.importers.file import File, NotWriting
from ownhand.importers.harvest import Found, Item, Reason
from ownhand.importers.passage import Passage, whole
from ownhand.importers.values import at, list_at, parse_json, text_at
from ownhand.text.decoding import with_newlines

_ASSIGNMENT = regex.compile(r"\s*window\.YTD\.(\w+)\.part\d+\s*=")
_POSTS = ("tweet", "tweets", "note_tweet", "community_tweet")
_REPOST = regex.compile(r"\s*RT @\w")
_COMMENTED_REPOST = regex.compile(r"\bRT @\w+:(?s:.*)")
_SHORTENED = regex.compile(r"…(?: https?://\S+)?$")
_SHORTEST_EXCERPT = 60


def recognizes(file: File) -> bool:
    return bool(_ASSIGNMENT.match(file.start))


def read(file: File) -> Iterator[Found]:
    named = _ASSIGNMENT.match(file.start)
    if not named or named[1] not in _POSTS:
        raise NotWriting("this part of an X archive holds no posts of yours. Add tweets.js")
    text = file.text()
    return read_posts(file, parse_json(text.rstrip().removesuffix(";"), text.index("=") + 1))


def holds(value: object) -> bool:
    first = next(iter(list_at(value)), None)
    return bool(text_at(first, "tweet", "full_text") or at(first, "noteTweet"))


def read_posts(file: File, value: object) -> Iterator[Found]:
    for entry in file.each(list_at(value)):
        post = at(entry, "tweet") or at(entry, "noteTweet") or entry
        text = text_at(post, "full_text") or text_at(post, "core", "text") or text_at(post, "text")
        # X rewrites each link, and adds one for each picture.
        for link in list_at(post, "entities", "urls"):
            if (short := text_at(link, "url")) and (typed := text_at(link, "expanded_url")):
                text = text.replace(short, typed, 1)
        passage = own_words(with_newlines(text))
        for picture in list_at(post, "entities", "media"):
            if short := text_at(picture, "url"):
                passage.cut(
                    regex.compile(regex.escape(short), cache_pattern=False), Reason.ATTACHMENT
                )
        date = single_date(at(post, "created_at") or at(post, "createdAt"))
        yield from passage.found(file.name, date)


def owns(keys: set[str]) -> bool:
    return not keys.isdisjoint({"fulltext", "tweetid", "tweet"})


def is_repost(text: str) -> bool:
    return bool(_REPOST.match(text))


def own_words(text: str) -> Passage:
    text = text.replace("&gt;", ">").replace("&lt;", "<").replace("&amp;", "&")
    if is_repost(text):
        return whole(text, Reason.REPOST)
    passage = Passage(text)
    passage.cut(_COMMENTED_REPOST, Reason.REPOST)
    passage.cut_leading_mentions()
    return passage


def shortened(items: Sequence[Item]) -> set[Item]:
    """`tweets.js` has the beginning of each long post that `note-tweet.js` has whole."""
    ends = ((item, _SHORTENED.search(item.text)) for item in items if "…" in item.text)
    cut = {item: item.text[: end.start()] for item, end in ends if end}
    starts = {text[:_SHORTEST_EXCERPT] for text in cut.values() if len(text) >= _SHORTEST_EXCERPT}
    full = {
        item.text[:_SHORTEST_EXCERPT]: item
        for item in items
        if item.text[:_SHORTEST_EXCERPT] in starts and item not in cut
    }
    return {
        item
        for item, text in cut.items()
        if (other := full.get(text[:_SHORTEST_EXCERPT]))
        and other.source != item.source
        and other.text.startswith(text.rstrip())
    }
