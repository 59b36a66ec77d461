"""A link taken apart: where it really leads, and which of its fields only track its reader."""

import base64
import binascii
from dataclasses import dataclass, replace
from urllib.parse import quote, unquote

import regex

from ownhand.privacy.leaks.clue import listed, pattern

_PARTS = regex.compile(
    r"(?s)(?P<scheme>[\w+.-]+://)?(?P<login>[^/?#]*@)?(?P<host>[^/?#]*)(?P<path>[^?#]*)"
    r"(?:\?(?P<query>[^#]*))?(?:#(?P<fragment>.*))?"
)
_MOST_WRAPPERS = 8
_WRAPPER = r"(?:^|\.)<wrapper_hosts>/ | /<wrapper_pages>(?:\.\w+|/\w{0,3})?$"
_IN_PATH = r"""(?:/v3/__(?P<it>.+?)__(?:;.*)?$ | /(?P<quoted>https?(?::|%3a)%2f%2f[^/]+)
    | (?:google\.[\w.]+/amp|\.cdn\.ampproject\.org/[cv])/s/(?P<bare>.+)
    | ^(?:href\.li|anonym\.to)/\?(?P<it>https?://.+))"""
_PATH_TRACKER = (
    r""";\w+=.* | /ref=.* | (?<=(?:stack\w+|superuser|serverfault|askubuntu)\.com/[aq]/\d+)/\d+$"""
)
_PAGE_NUMBER = r"(?:p_)?<page_kinds>_?(?:id|no|num|number|code|key|ref)?"
_NAMELESS_PATH = r"(?:^|/)(?:<script_pages>|[^/]*\.(?:php|aspx?|jsp|cgi|cfm|do|pl)|[^/]{0,3})/?$"


@dataclass(frozen=True)
class Link:
    scheme: str
    login: str
    host: str
    path: str
    fields: tuple[str, ...]
    fragment: str

    @classmethod
    def parse(cls, written: str) -> "Link":
        """Markdown's and HTML's escapes are undone."""
        parts = _PARTS.fullmatch(regex.sub(r"\\(?=[_&#*~-])|(?<=&)amp;", "", written))
        assert parts
        scheme, login, host, path, query, fragment = parts.groups("")
        return cls(scheme, login, host, path, tuple(filter(None, query.split("&"))), fragment)

    def __str__(self) -> str:
        query = "?" + "&".join(self.fields) if self.fields else ""
        fragment = "#" + self.fragment if self.fragment else ""
        return f"{self.scheme}{self.login}{self.host}{self.path}{query}{fragment}"

    def target(self) -> "Link":
        """Where a mail filter's or a site's redirect leads; otherwise the link itself."""
        link = self
        for _ in range(_MOST_WRAPPERS):
            if (inner := link._wrapped()) is None:
                break
            link = Link.parse(regex.sub(r'[\s<>"\p{C}]', lambda m: quote(m[0]), inner))
        return link

    def cleaned(self) -> "Link | None":
        """Without what tracks. None if nothing but a token names the page."""
        path = pattern(_PATH_TRACKER).sub("", self.host + self.path).removeprefix(self.host)
        fields = [field for field in self.fields if not self.is_tracker(field)]
        doubtful = [field for field in fields if _is_doubtful(field)]
        is_named = any(map(_names_page, fields))
        if is_named or not pattern(_NAMELESS_PATH).search(path):
            fields = [field for field in fields if field not in doubtful]
        elif any(is_token(field.partition("=")[2] or field, 12) for field in doubtful):
            return None
        route, mark, query = self.fragment.rpartition("?")
        notes = [f for f in query.split("&") if not self.is_tracker(f) and not _is_note(f)]
        fragment = route + mark + "&".join(notes) if notes else route
        kept = tuple(map(_with_clean_link, fields))
        return replace(self, login="", path=path, fields=kept, fragment=fragment)

    def is_tracker(self, field: str) -> bool:
        name, value = _name(field), unquote(field.partition("=")[2])
        if not value:
            return name.startswith("utm_")
        if name in listed("tracking_fields") or name.startswith(tuple(listed("tracking_prefixes"))):
            return True
        if pattern(r"(?:^|\.)(?:x|twitter)\.com$").search(self.host) and name in ("s", "t"):
            return True
        is_mail = not _is_link(value) and regex.search(r"\w@[\w-]+\.\w", unquote(value))
        return bool(is_mail) or name.endswith(tuple(listed("tracking_endings")))

    def _wrapped(self) -> str | None:
        if found := pattern(_IN_PATH).search(str(replace(self, scheme=""))):
            if found["bare"]:
                return "https://" + found["bare"]
            # Proofpoint's third form has a star for each character that it has moved to the end.
            inner = unquote(found["quoted"]) if found["quoted"] else found["it"].split("*")[0]
            return regex.sub(r"^(https?:/)(?!/)", r"\1/", inner)
        if not pattern(_WRAPPER).search(self.host + (self.path or "/")):
            return None
        values = (_decoded(field.partition("=")[2]) for field in self.fields)
        return next(filter(_is_link, values), None)


def is_token(value: str, shortest: int) -> bool:
    """Whether it looks drawn at random, unlike words, a date or a serial number."""
    value = value[:200]
    words = regex.findall(
        r"(?<![^-_+ ])[A-Za-z][a-z]{2,}(?![^-_+ .])|[A-Z][a-z]{3,}", unquote(value)
    )
    if len(value) < shortest or len(words) >= 2 or regex.search(r"[:%]", value):
        return False
    turns = len(regex.findall(r"\d(?=[A-Za-z])|[A-Za-z](?=\d)|[a-z](?=[A-Z])", value))
    return turns >= (3 if shortest > 6 else 2)


def _name(field: str) -> str:
    return field.partition("=")[0].lower()


def _names_page(field: str) -> bool:
    name = _name(field)
    return name in listed("content_fields") or bool(pattern(_PAGE_NUMBER).fullmatch(name))


def _is_link(value: str) -> bool:
    return bool(regex.match(r"(?i)https?://\w|www\.\w", value))


def _is_doubtful(field: str) -> bool:
    """It tracks on some sites, and names the page on others."""
    name, value = _name(field), field.partition("=")[2]
    if _names_page(field) or name in listed("setting_fields") or _is_link(unquote(value)):
        return False
    is_serial = bool(regex.fullmatch(r"\d{6,}", value))
    return name in listed("doubtful_fields") or is_serial or is_token(value or field, 8)


def _is_note(field: str) -> bool:
    """Whether this part of a fragment is a token, and not a heading's name."""
    return _is_doubtful(field) if "=" in field else is_token(field, 11)


def _with_clean_link(field: str) -> str:
    """A field that holds a link holds that link's trackers too."""
    name, _, value = field.partition("=")
    if not _is_link(unquote(value)):
        return field
    inner = Link.parse(unquote(value))
    kept = tuple(field for field in inner.fields if not inner.is_tracker(field))
    if kept == inner.fields:
        return field
    return f"{name}={quote(str(replace(inner, fields=kept)), safe='')}"


def _decoded(value: str) -> str:
    if regex.match(r"https?-3A__", value):  # Proofpoint's second form.
        return unquote(value.replace("-", "%").replace("_", "/"))
    if encoded := regex.fullmatch(r"(?:a1)?(aHR0c[\w-]+)(?:=|%3[dD])*", value):
        try:
            return base64.urlsafe_b64decode(encoded[1] + "==").decode(errors="replace")
        except binascii.Error:
            return ""
    value = unquote(value)
    return unquote(value) if regex.match(r"(?i)https?%3a", value) else value
