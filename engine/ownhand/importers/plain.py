"""The form in which any text is kept."""

from ownhand.text.decoding import with_newlines


def as_sample(text: str) -> str:
    """Line ends and outer blank space come from the editor; everything else is the writer's."""
    return with_newlines(text).removesuffix("\x1a").strip()
