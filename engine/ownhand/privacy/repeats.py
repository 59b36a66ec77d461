"""Finds a known detail again, in another text."""

from collections.abc import Iterator
from dataclasses import replace

import regex

from ownhand.privacy.decisions import Mention
from ownhand.privacy.finding import Finding
from ownhand.privacy.result import cased, places
from ownhand.text.edits import Edit

_OPENING = regex.compile(r"(?<=(?:\A|[.!?]\s|\n)\s*)")


def repeats(mention: Mention, text: str) -> Iterator[Finding]:
    """The fullest form first. They may overlap, and all have the key of `mention`."""
    finding, source = mention.finding, mention.source
    proposal, name = finding.proposal or finding._removal, source.of(finding.span)
    alone = proposal.replacement.strip(" ,") or finding._removal.replacement
    forms = {source.of(proposal.span): proposal.replacement}
    if finding.kind in ("person", "chosen"):
        forms.setdefault(name, alone)
    if finding.kind == "person":
        forms |= {w: alone for w in name.split() if len(w) > 3 and w.istitle() and w not in forms}
    elif finding.kind in ("employer", "place", "name"):
        forms.setdefault(name, finding._removal.replacement)
    for words, general in forms.items():
        for span in places(words, text):
            is_opening = bool(text[span.start].isupper() and _OPENING.match(text, span.start))
            edit = Edit(span, cased(general, is_opening=is_opening), finding.kind, finding.reason)
            removal = replace(finding._removal, span=span)
            yield replace(finding, span=span, _general=edit, _removal=removal)
