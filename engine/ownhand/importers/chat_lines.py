"""Messages that were copied out of a chat and pasted into something else. They are anyone's."""

import regex

_CLOCK = r"\d\d?[:.]\d\d(?::\d\d)?(?:\p{Zs}?[AaPp]\.?\p{Zs}?[Mm]\.?)?"
_DAY = r"\d{1,4}[./-] ?\d\d?(?:[./-] ?\d{1,4})?\.?"
_STAMP = rf"(?:{_DAY}[,،]? {_CLOCK}|{_CLOCK},? {_DAY})"
_NAME = r"[^:\n]{1,60}:(?: |$)"
_WHATSAPP = rf"(?:\[(?:{_STAMP}|{_CLOCK})\]|{_STAMP} [-–])\p{{Zs}}{_NAME}"
_TELEGRAM = rf"[^\n\[]{{1,60}}+(?<=, )\[(?:{_STAMP}|\d\d? \p{{L}}{{3}} \d{{4}} .{{4,15}})\]:? *\n"
_DISCORD = rf"[^\n—]{{1,40}}+— (?:{_DAY},?|Today at|Yesterday at) {_CLOCK} *\n"
_FIRST_LINE = rf"^\p{{Cf}}*(?:{_WHATSAPP}|{_TELEGRAM}|{_DISCORD}).*+"

MESSAGES = regex.compile(
    rf"(?:{_FIRST_LINE}|\[{_STAMP}\]\p{{Zs}}{_NAME}.*+)(?:\n.++)*+\n?", regex.MULTILINE
)
"""Each with the lines under it, up to an empty one. The first may follow words of the writer's."""
RUNS = regex.compile(rf"{_FIRST_LINE}(?:\n(?:.++\n){{0,5}}?\n?{_FIRST_LINE})+\n?", regex.MULTILINE)
"""Two or more in a row, up to the end of the last one's line."""
