"""Links that say who was sent them, who shared them, or whose page they are."""

from collections.abc import Iterator
from urllib.parse import unquote

import regex

from ownhand.privacy.leaks.clue import TAKEN, Clue, listed, pattern
from ownhand.privacy.leaks.link_parts import Link, is_token
from ownhand.privacy.leaks.unwrapped import Unwrapped
from ownhand.text.edits import Span
from ownhand.text.lexicon import entry

_ENDINGS = r"(?:[a-z]{2}|<link_endings>)"
_LINK = rf"""(?:(?<![a-z\d])(?!(?:smb|afp|nfs|file|s3):)[a-z][a-z\d]{{1,15}}://|https?://|\bwww\.
      | (?<![\w@./\\-])
        (?=(?:[a-z0-9-]{{1,63}}\.){{1,8}}{_ENDINGS}(?::\d+)?[/?][\w@~+\#?$])(?!\d+\.))
    (?:(?![,;|]https?://)[^\s<>"()\[\]`{TAKEN}]|\([^\s<>"()]{{0,200}}\)|\[\w*\](?==))+
    (?<![.,;:!?'*|])"""
_SITE = rf"(?<![\w@./\\-])(?:[a-z0-9-]{{1,63}}\.){{1,4}}{_ENDINGS}(?![\w@/-]|\.\w)"
_OWN = r"""(?r)\b(?:(?:my|our)[ ](?:[\w-]+[ ]){0,2}<own_pages>
      | i[ ](?:blog|write|wrote|post|posted|stream|sell)(?:[ ](?:about[ ])?(?:it|this|them))?)\b
    (?:[ ](?:is|at|on|here|over|up|lives|link|url|called)){0,3}[ ,:(<\[\]-]{1,4}"""
_PROFILE = r"""(?:^|\.)<profile_hosts>/(?!<site_pages>/?$)[^/]+/?$
    | (?:^|\.)<blog_hosts>(?<!^(?:www\.)?<blog_hosts>)/?$
    | /(?:u|user)/[^/]+ | ^[^/]+/[@~]\w | /profile\.php | scholar\.google\.[\w.]+/citations
    | (?:^|\.)<profile_places>/."""
_MEMBER = r"/<profile_folders>/(?P<name>[^/]+)"
_POST = r"/(?:status|posts?|video|comments)/. | medium\.com/@[^/]+/. | /wiki/(?!user)"
_SHARED = (
    r"(?:^|\.)<share_hosts>/. | \b(?:maps?\b.*(?:/@-?\d|/dir/)|tiktok\.com/t/|reddit\.com/.*/s/)"
)
_OWN_FOLDER = r"/<own_folders>/(?![a-z]+(?:-[a-z]+){2})\w"
_SHARE_FOLDER = r"/<share_folders>(?:/|\.\w+$|$)"
_INTERNAL = r"""(?:^|\.)(?:intranet|internal|corp|local|lan)(?:[.:]|$) | \.<workplace_hosts>$
    | ^(?!127\.0\.0\.1|192\.168\.[01]\.1\b)[\d.:]+$ | ^(?!localhost)[\w-]+(?::\d+)?$"""
_PUBLIC = r"(?:^|\.)(?:<public_hosts>|gov(?:\.\w\w)?)$"
_COORDINATES = r"-?\d\d?\.\d{3,}(?:,|%2c|/|&\w+=)[+ ]?-?\d{1,3}\.\d{3,}"


def find_all(text: str) -> Iterator[Span]:
    unwrapped = Unwrapped(text)
    for match in pattern(_LINK).finditer(unwrapped.text):
        yield unwrapped.span(Span(*match.span()))


def find(text: str) -> Iterator[Clue]:
    unwrapped = Unwrapped(text)
    for match in pattern(_LINK).finditer(unwrapped.text):
        span = unwrapped.span(Span(*match.span()))
        if _is_called_own(match):
            yield Clue(span, "handle", default="remove")
        elif clue := _judged(match[0], span):
            yield clue
    for match in pattern(_SITE).finditer(unwrapped.text):
        is_site = not pattern(r"\.(?:<file_endings>|md|py|js|sh)$").search(match[0])
        if is_site and (_is_called_own(match) or pattern(_PROFILE).search(match[0])):
            yield Clue(unwrapped.span(Span(*match.span())), "handle", default="remove")


def _is_called_own(link: regex.Match[str]) -> bool:
    return bool(pattern(_OWN).match(link.string, max(0, link.start() - 80), link.start()))


def _judged(written: str, span: Span) -> Clue | None:
    link = Link.parse(written).target()
    place, is_web = link.host + link.path, link.scheme.lower() in ("", "http://", "https://")
    if is_web and pattern(_INTERNAL).search(link.host):
        return Clue(span, "link_token", "[internal link]", default="remove")
    if _is_shared(link):
        return Clue(span, "link_token", default="remove")
    if _is_profile(place):
        return Clue(span, "handle", default="remove")
    clean = link.cleaned()
    if clean is None:
        return Clue(span, "link_token", default="remove")
    if str(clean) != str(Link.parse(written)):
        return Clue(span, "link_token", str(clean), default="generalize")
    return None


def _is_profile(place: str) -> bool:
    member = pattern(_MEMBER).search(place)
    is_member = member and not entry(member["name"]).is_ordinary
    return bool(is_member or pattern(_PROFILE).search(place)) and not pattern(_POST).search(place)


def _is_shared(link: Link) -> bool:
    """Whether the link itself, and not only a field of it, was made for one person."""
    if pattern(_SHARED).search(link.host + link.path) or pattern(_COORDINATES).search(str(link)):
        return True
    if pattern(rf"\w@\w+\.\w | {_OWN_FOLDER}").search(unquote(link.path)):
        return True
    parts = [regex.sub(r";.*|\.\w+$", "", part) for part in link.path.split("/")]
    is_public = pattern(_PUBLIC).search(link.host) or pattern("/<page_folders>/").search(link.path)
    if folder := pattern(_SHARE_FOLDER).search(link.path):
        later = link.path[folder.end() :].split("/")
        values = [field.partition("=")[2] for field in link.fields if not link.is_tracker(field)]
        is_sure = folder[0].strip("/").lower() not in listed("short_folders")
        for value in (*later, *values) if is_sure else () if is_public else later[:1]:
            if is_token(value, 6) or (is_sure and regex.fullmatch(r"[A-Z-]*\d[\d-]{4,}", value)):
                return True
    return not is_public and any(is_token(part, 12) for part in parts)
