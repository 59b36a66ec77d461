"""Shows Markdown's marks lightly. Nothing is hidden, and the tints suit both themes."""

import regex
from PySide6.QtGui import QColor, QFont, QSyntaxHighlighter, QTextCharFormat, QTextDocument

from ownhand_desktop.editor.offsets import all_to_qt

IN_CODE = 1
"""The state of a paragraph after which a fenced block is still open."""

_FENCE = regex.compile(r" {0,3}(?:```[^`]*$|~~~)")
_MARKS = regex.compile(
    r"""(?P<code>`[^`]{1,500}`)
    | (?P<bold>^\#{1,6}\ .* | (?P<double>\*\*|(?<!\w)__)\S.{0,500}?(?P=double))
    | (?P<italic>^>.* | (?<![\w*])(?P<single>[*_])[^\s*_][^*_]{0,500}(?<!\s)(?P=single)(?![\w*]))
    | (?P<link>\[[^\]]{1,500}\]\(\S{1,2000}?\) | \bhttps?://\S+)""",
    regex.VERBOSE,
)


class Markdown(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self._looks = {kind: QTextCharFormat() for kind in ("code", "bold", "italic", "link")}
        self._looks["code"].setBackground(QColor(128, 128, 128, 45))
        self._looks["bold"].setFontWeight(QFont.Weight.Bold)
        self._looks["italic"].setFontItalic(True)
        self._looks["link"].setFontUnderline(True)

    def highlightBlock(self, text: str) -> None:
        was_open, is_fence = self.previousBlockState() == IN_CODE, bool(_FENCE.match(text))
        self.setCurrentBlockState(IN_CODE if was_open != is_fence else 0)
        if was_open or is_fence:
            self.setFormat(0, self.currentBlock().length(), self._looks["code"])
        elif found := list(_MARKS.finditer(text)):
            places = all_to_qt(text, [place for match in found for place in match.span()])
            for match, start, end in zip(found, places[::2], places[1::2], strict=True):
                look = next(look for kind, look in self._looks.items() if match[kind])
                self.setFormat(start, end - start, look)
