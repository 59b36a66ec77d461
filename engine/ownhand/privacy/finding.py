"""Something in a text that could give its writer away, and what can be done about it."""

import unicodedata
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import regex

from ownhand.errors import InputError
from ownhand.text.edits import Edit, Span
from ownhand_resources import table

Action: TypeAlias = Literal["keep", "generalize", "remove"]
HIDDEN_MARK = "hidden_mark"
REMOVED = "[removed]"
IDENTIFIER_FITS = 0.001
DOUBTFUL = 0.5
"""The `fits` of what is more likely no detail at all."""
_NOUNS = "|".join(k["placeholder"] for k in table("leak_kinds").values() if "placeholder" in k)
PLACEHOLDER = regex.compile(rf"\[(?:{_NOUNS}|removed|internal link)\](?!\()")
"""What stands in for an identifier, or for a detail with no sound stand-in."""


@dataclass(frozen=True)
class Finding:
    """Findings never overlap, except that a hidden mark may lie inside another."""

    span: Span
    kind: str
    reason: str
    default: Action
    """What Anonymize does unless it is told otherwise."""
    _general: Edit | None = field(repr=False)
    _removal: Edit = field(repr=False)
    _subject: str = field(repr=False)
    """The same for every mention of one thing."""
    fits: float = 1.0
    """A rough guess at the share of the people around the writer whom it fits. It only ranks."""

    @property
    def key(self) -> str:
        """Names the thing across its mentions, and across runs on the same text."""
        return f"{self.kind}:{self._subject}"

    @property
    def is_telling(self) -> bool:
        """Whether it counts against the post while it is there. If not, it is only worth a look."""
        is_likely = "telling" in table("leak_kinds")[self.kind] or self.fits <= IDENTIFIER_FITS
        return (is_likely and self.fits != DOUBTFUL) or self.default != "keep"

    @property
    def proposal(self) -> Edit | None:
        """What Ownhand would put in its place; None if it knows no natural words for it."""
        return self._removal if self.default == "remove" else self._general

    def shown(self, text: str) -> str:
        """On one line. A hidden mark is spelled out, as in "U+200B zero width space"."""
        found = self.span.of(text)
        if self.kind != HIDDEN_MARK:
            return " ".join(found.split())
        name = f"U+{ord(found[0]):04X} {unicodedata.name(found[0], '').lower()}".rstrip()
        return name if len(found) == 1 else f"{name} and {len(found) - 1} more"

    def edit(self, action: Action | None = None) -> Edit | None:
        """The edit for `action`, or for the default; None to keep.

        What has no general form is removed.
        """
        edits = {
            "keep": None,
            "generalize": self._general or self._removal,
            "remove": self._removal,
        }
        if (action or self.default) not in edits:
            raise InputError(f"Unknown action {action!r}. Choose from: {', '.join(edits)}.")
        return edits[action or self.default]
