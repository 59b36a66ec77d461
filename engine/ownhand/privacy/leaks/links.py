"""Links that say who was sent them, who shared them, or whose page they are."""

from collections.abc import Iterator

import regex

from ownhand.privacy.leaks.clue import Clue, listed, pattern
from ownhand.text.edits import Span

_LINK = regex.compile(
    r"""(?:(?<![\w+.-])(?!(?:smb|afp|nfs|file|s3):)[a-z][a-z0-9+.-]{1,15}://|\bwww\.
      | (?<![\w@./\\-])(?=(?:[a-z0-9-]{1,63}\.){1,8}[a-z]{2,12}[/?][\w@~+\#?])
        (?=[^/?]*\.(?:[a-z]{2}|com|org|net|edu|gov|info|app|dev|example|social|link|page|site|gle
                      |xyz|biz|online|internal|local|corp)[/?]))
    (?:[^\s<>"()\[\]]|\([^\s<>"()]{0,200}\))+(?<![.,;:!?'”’*])""",
    regex.VERBOSE | regex.IGNORECASE,
)
_PARTS = regex.compile(
    r"(?P<scheme>[\w+.-]+://)?(?P<login>[^/?#]*@)?(?P<host>[^/?#]*)(?P<path>[^?#]*)"
    r"(?:\?(?P<query>[^#]*))?(?:#(?P<fragment>.*))?"
)
_RANDOM = regex.compile(r"(?=.*\d)(?:\d{6}|.*\d[A-Za-z]+\d|.*[a-z][A-Z])|(?:.*?[a-z][A-Z]){3}")
_PROFILE = r"(?:^|\.)<profile_hosts>/[^/]+/?$ | /(?:u|user|users|in|profile|people)/[^/]+ | /[@~]\w"
_SHARED = r"(?:^|\.)<share_hosts>/. | /<share_folders>/[^/]{5}"
_INTERNAL = r"(?:^|\.)(?:intranet|internal|corp|local|lan)(?:[.:]|$) | \.<workplace_hosts>$"


def find_all(text: str) -> Iterator[Span]:
    for match in _LINK.finditer(text):
        yield Span(*match.span())


def find(text: str) -> Iterator[Clue]:
    for match in _LINK.finditer(text):
        span, link = Span(*match.span()), match[0]
        parts = _PARTS.match(link)
        assert parts
        place = parts["host"] + parts["path"]
        segments = [s for s in parts["path"].split("/") if _is_random(s.rsplit(".", 1)[0])]
        if pattern(_INTERNAL).search(parts["host"]) or regex.fullmatch(r"[\d.:]+", parts["host"]):
            yield Clue(span, "link_token", "[internal link]", default="remove")
        elif (shared := pattern(_SHARED).search(place)) and (segments or shared[0][0] != "/"):
            yield Clue(span, "link_token", default="remove")
        elif pattern(_PROFILE).search(place) and not regex.search("/(?:status|posts?)/", place):
            yield Clue(span, "handle", default="remove")
        elif (cleaned := _without_tokens(parts)) != link:
            yield Clue(span, "link_token", cleaned, default="generalize")
        elif segments and not pattern(r"(?:^|\.)<public_hosts>$").search(parts["host"]):
            # It may be a token or only the page's own number, so the writer decides.
            yield Clue(span, "link_token")


def _without_tokens(parts: regex.Match[str]) -> str:
    link = (
        (parts["scheme"] or "") + parts["host"] + regex.sub(r";\w+=.*|/ref=.*", "", parts["path"])
    )
    for mark, fields in (("?", parts["query"]), ("#", parts["fragment"])):
        if fields is not None:
            kept = [field for field in fields.split("&") if not _is_token(field)]
            link += mark + "&".join(kept) if kept else ""
    return link


def _is_token(field: str) -> bool:
    name, is_pair, value = field.lower().removeprefix("amp;").partition("=")
    if not is_pair:
        return _is_random(field)
    if name in listed("tracking_fields") or name.startswith(tuple(listed("tracking_prefixes"))):
        return True
    if name == "t":
        # A time in a video, a forum's topic or a search range; on X, the token of a share.
        return not regex.fullmatch(r"[\d:.hms]*|[a-z]{1,5}", value)
    is_personal = name.endswith(("token", "clid", "key", "uid")) or "@" in value or "%40" in value
    return is_personal or (
        name not in listed("content_fields") and _is_random(field[len(name) + 1 :])
    )


def _is_random(value: str) -> bool:
    is_slug = len(regex.findall(r"(?<![^-_+])[A-Za-z][a-z]{2,}(?![^-_+])", value)) >= 2
    return len(value) >= 6 and not is_slug and bool(_RANDOM.match(value[:200]))
