"""The archive of X: `tweets.js` and `note-tweet.js`, which are JSON after an assignment."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import regex

from ownhand.importers.cleaning import CleanedText, whole
from ownhand.importers.dates import single_date
from ownhand.importers.file import File, NotWriting
from ownhand.importers.harvest import Found, Item, Reason
from ownhand.importers.values import at, list_at, parse_json, text_at, unescaped
from ownhand.text.decoding import with_newlines

_ASSIGNMENT = regex.compile(r"\s*window\.YTD\.(\w+)\.part\d+\s*=")
_POSTS = ("tweet", "tweets", "note_tweet", "community_tweet")
_REPOST = regex.compile(r"\s*RT @\w")
_COMMENTED_REPOST = regex.compile(r"\bRT @\w+:(?s:.*)")
_LONG_POSTS = regex.compile(r"note.tweet[^/]*$", regex.IGNORECASE)
_LINK = regex.compile(r"https?://\S*")
_SHORTEST_EXCERPT = 50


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
        for link in (*list_at(post, "entities", "urls"), *list_at(post, "core", "urls")):
            short = text_at(link, "url") or text_at(link, "shortUrl")
            if short and (typed := text_at(link, "expanded_url") or text_at(link, "expandedUrl")):
                text = text.replace(short, typed, 1)
        cleaned = own_words(with_newlines(text))
        for picture in list_at(post, "entities", "media"):
            if short := text_at(picture, "url"):
                cleaned.cut(
                    regex.compile(regex.escape(short), cache_pattern=False), Reason.ATTACHMENT
                )
        date = single_date(at(post, "created_at") or at(post, "createdAt"))
        yield from cleaned.found(file.name, date)


def owns(keys: set[str]) -> bool:
    return not keys.isdisjoint({"fulltext", "tweetid", "tweet"})


def is_repost(text: str) -> bool:
    return bool(_REPOST.match(text))


def own_words(text: str) -> CleanedText:
    text = unescaped(text)
    if is_repost(text):
        return whole(text, Reason.REPOST)
    cleaned = CleanedText(text)
    cleaned.cut(_COMMENTED_REPOST, Reason.REPOST)
    cleaned.cut_leading_mentions()
    return cleaned


def shortened(items: Sequence[Item]) -> set[Item]:
    """`tweets.js` has the beginning of each long post that `note-tweet.js` has whole."""
    long = [item for item in items if _LONG_POSTS.search(item.source)]
    whole_posts: defaultdict[str, list[str]] = defaultdict(list)
    for text in (_compared(item.text) for item in long):
        whole_posts[text[:_SHORTEST_EXCERPT]].append(text)
    return {
        item
        for item in (items if long else ())
        if not _LONG_POSTS.search(item.source)
        and len(start := _compared(item.text)) >= _SHORTEST_EXCERPT
        and any(text.startswith(start) for text in whole_posts.get(start[:_SHORTEST_EXCERPT], ()))
    }


def _compared(text: str) -> str:
    """The two files differ in their links, their spacing and the mark at the cut."""
    return "".join(_LINK.sub("", text).split()).rstrip("….")
