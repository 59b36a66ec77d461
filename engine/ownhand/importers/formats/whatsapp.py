"""WhatsApp's “Export chat”: `[date, time] Name: text` or `date, time - Name: text`.

The `chat.md` that signal-export writes has the first layout, with notices of its own.
"""

from collections.abc import Iterator

import regex

from ownhand.importers.cleaning import CleanedText, typed
from ownhand.importers.dates import Dates
from ownhand.importers.file import File
from ownhand.importers.harvest import Dropped, Found, Reason
from ownhand.importers.phrases import is_foreign, is_unknown, phrase
from ownhand.text.edits import Span

_DATE = r"\d{1,4}\p{Cf}?[-/.年] ?(?:\d{1,2}|\p{L}{3,4})\p{Cf}?[-/.月] ?\d{1,4}[.日]?"
_TIME = r"[^\d\n\[\]]{0,12}\d{1,2}(?:[:.]| h )\d\d(?:[:.]\d\d)?[^\d\n\[\]–-]{0,20}?"
_STAMP = rf"(?|({_DATE})(?!\d){_TIME}|{_TIME},? ({_DATE}))"
_LAYOUTS = tuple(
    regex.compile(rf"^\p{{Cf}}*{layout}", regex.MULTILINE)
    for layout in (
        rf"\[{_STAMP}\]\p{{Zs}}",
        rf"{_STAMP}\p{{Zs}}[-–]\p{{Zs}}",
        # Copied messages have no year, and so no date.
        rf"\[\d\d?[-/.]\d\d?\.?,? (){_TIME}\]\p{{Zs}}",
    )
)
_SPEAKER = regex.compile(r"([^:\n]{1,100}):(?:\p{Zs}|$|(?=\n))")
_MARKS = regex.compile(r"[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_TWO_WORDS = regex.compile(r"(\p{Lu}\p{Ll}{4,}) (\p{Ll}{5,})\.?")
_MOST_TITLE_LINES = 5
_IOS_NOTICE = "\u200e"
_NOTICES = (
    ("signal_attachment", Reason.ATTACHMENT),
    ("signal_deleted", Reason.DELETED),
    ("signal_automatic", Reason.AUTOMATIC),
    ("whatsapp_edited", Reason.AUTOMATIC),
    ("whatsapp_deleted", Reason.DELETED),
    ("whatsapp_attachment", Reason.ATTACHMENT),
    ("whatsapp_automatic", Reason.AUTOMATIC),
    ("whatsapp_forwarded", Reason.FORWARD),
)
# The shapes of notices in any language. They count only if their words are not English.
_FOREIGN_NOTICES = tuple(
    (regex.compile(shape), reason)
    for shape, reason in (
        (
            r"\u200e?<(?!\p{Latin}++>)(?P<words>\p{L}[\p{L}\p{M} '’]{4,60})[.。]?>\Z",
            Reason.AUTOMATIC,
        ),
        (
            r"\A\u200e?.{1,200}\.\w{2,5} \((?P<words>[\p{L}\p{M} ]{2,40})\)(?=\n|\Z)",
            Reason.ATTACHMENT,
        ),
        (r"\A(?P<words>\p{L}{2,25})\s?: https?://\S*maps\S*\Z", Reason.ATTACHMENT),
        (r"(?<=\S )\u200e(?P<words>[\p{L}\p{M} ]{2,40})\Z", Reason.ATTACHMENT),
    )
)


def recognizes(file: File) -> bool:
    text = file.start.lstrip()
    stamps = list(_layout(text).finditer(text))
    if not any(_SPEAKER.match(text, stamp.end()) for stamp in stamps):
        return False
    # An essay may quote a line or two of a chat.
    return text.count("\n", 0, stamps[0].start()) <= min(_MOST_TITLE_LINES, len(stamps) - 1)


def read(file: File) -> Iterator[Found]:
    text = file.text().lstrip()
    title, *parts = _layout(text).split(text)
    if title.strip():
        yield Dropped(title.strip(), file.name, Reason.LAYOUT)
    dates = Dates(parts[::2])
    for stamp, message in file.each(list(zip(parts[::2], parts[1::2], strict=True))):
        named = _SPEAKER.match(message)
        if not named or phrase("whatsapp_event").search(named[1]):
            yield Dropped(message.strip(), file.name, Reason.AUTOMATIC)
            continue
        speaker = " ".join(_MARKS.sub("", named[1]).split()).removeprefix("~ ")
        body = message[named.end() :].strip()
        cleaned = _own_words(body)
        if body.startswith(_IOS_NOTICE) and not cleaned.removed:
            # These stand under the name of the group, which is no speaker.
            yield Dropped(cleaned.text, file.name, Reason.AUTOMATIC)
        else:
            yield from cleaned.found(file.name, dates[stamp], speaker)
    yield from dates.notes()


def _own_words(body: str) -> CleanedText:
    cleaned = typed(body)
    for name, reason in _NOTICES:
        cleaned.cut(phrase(name), reason)
    for shape, reason in _FOREIGN_NOTICES:
        if (notice := shape.search(cleaned.text)) and is_foreign(notice["words"]):
            cleaned.cut_spans([(Span(*notice.span()), reason)])
    # Two words are too few for the check of language, and “Message deleted” is often two.
    if (pair := _TWO_WORDS.fullmatch(cleaned.text)) and all(map(is_unknown, pair.groups())):
        cleaned.cut_from(0, Reason.LANGUAGE)
    cleaned.text = _MARKS.sub("", cleaned.text)
    return cleaned


def _layout(text: str) -> regex.Pattern[str]:
    """That of the first message, so that lines pasted in the other layout start no message."""
    start = text[:10_000]
    return min(
        _LAYOUTS, key=lambda layout: m.start() if (m := layout.search(start)) else len(start)
    )
