"""Checks of what a caller hands to the Engine."""

from collections.abc import Iterable

from ownhand.errors import InputError
from ownhand.privacy.writer import Writer
from ownhand.style.style import Style
from ownhand.text.edits import Span
from ownhand.text.language import require_english
from ownhand.text.sentences import count_words

MOST_WORDS = 250_000


def as_style(style: Style) -> Style:
    if not isinstance(style, Style):
        raise InputError("This needs a profile: a Style from `Engine.style`.")
    return style


def as_writer(writer: Writer | Style | None) -> Writer:
    return writer if isinstance(writer, Writer) else Writer(writer and as_style(writer))


def as_span(span: Span, text: str) -> Span:
    if not (0 <= span.start < span.end <= len(as_text(text)) and span.of(text).strip()):
        raise InputError("The span is empty, or lies outside the text.")
    return span


def as_text(text: str) -> str:
    if not isinstance(text, str):
        raise InputError("The text must be a string.")
    return text


def within_limit(text: str) -> str:
    if (words := count_words(as_text(text))) > MOST_WORDS:
        raise InputError(
            f"The text has {words:,} words, and the limit is {MOST_WORDS:,}. Split it."
        )
    return text


def as_texts(texts: Iterable[str], name: str) -> list[str]:
    listed = list(texts)
    if isinstance(texts, str) or not all(isinstance(text, str) for text in listed):
        raise InputError(f"The {name} must be a list of strings.")
    return listed


def one_or_more(texts: Iterable[str], name: str) -> list[str]:
    return [texts] if isinstance(texts, str) else as_texts(texts, name)


def as_english(texts: Iterable[str]) -> list[str]:
    """Posts are judged together: one odd post among several is passed through, not refused."""
    texts = as_texts(texts, "texts")
    if not any(text.strip() for text in texts):
        raise InputError("The text is empty.")
    require_english("\n\n".join(map(within_limit, texts)))
    return texts
