"""Light and dark. The platform's own colours are used where it has them."""

from functools import cache

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

_LIGHT, _DARK = Qt.ColorScheme.Light, Qt.ColorScheme.Dark
_SCHEMES = {"system": Qt.ColorScheme.Unknown, "light": _LIGHT, "dark": _DARK}
_Role = QPalette.ColorRole
# Light, then dark.
_BUTTON, _WINDOW = ("#efefef", "#3d4046"), ("#efefef", "#2b2d31")
_COLOURS = {
    _Role.Base: ("#ffffff", "#1e1f22"),
    _Role.AlternateBase: ("#f5f5f5", "#27292d"),
    _Role.PlaceholderText: ("#767676", "#9196a0"),
    _Role.Highlight: ("#2f6fc9", "#2f6fc9"),
    _Role.HighlightedText: ("#ffffff", "#ffffff"),
    **dict.fromkeys((_Role.Text, _Role.WindowText, _Role.ButtonText), ("#000000", "#e6e7ea")),
}
_DISABLED = "#8a8d93"
# Qt would outline an empty box in a shade darker than the dark.
_DARK_BOXES = (
    "QCheckBox::indicator:unchecked, QAbstractItemView::indicator:unchecked "
    "{ border: 1px solid #9196a0; width: 12px; height: 12px; }"
)


class Theme(QObject):
    def __init__(self) -> None:
        super().__init__(QApplication.instance())
        self._name = "system"
        QApplication.styleHints().colorSchemeChanged.connect(self.follow)

    def choose(self, name: str) -> None:
        self._name = name
        QApplication.styleHints().setColorScheme(_SCHEMES[name])
        self.follow(QApplication.styleHints().colorScheme())

    def follow(self, system: Qt.ColorScheme) -> None:
        wanted = system if self._name == "system" else _SCHEMES[self._name]
        QApplication.setPalette(QPalette())
        is_dark = QApplication.palette().window().color().lightnessF() < 0.5
        is_own = wanted == (_LIGHT if is_dark else _DARK)
        sheet = _DARK_BOXES if is_own and not is_dark else ""
        if (
            isinstance(application := self.parent(), QApplication)
            and sheet != application.styleSheet()
        ):
            application.setStyleSheet(sheet)
        if is_own:
            QApplication.setPalette(_palette(is_dark=not is_dark))
        # A widget under a style sheet keeps its old colours until it is polished again.
        for widget in QApplication.allWidgets():
            widget.style().unpolish(widget)
            widget.style().polish(widget)


@cache
def application_theme() -> Theme:
    return Theme()


def _palette(*, is_dark: bool) -> QPalette:
    palette = QPalette(QColor(_BUTTON[is_dark]), QColor(_WINDOW[is_dark]))
    for role, colours in _COLOURS.items():
        palette.setColor(role, QColor(colours[is_dark]))
    for role in (_Role.Text, _Role.WindowText, _Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(_DISABLED))
    return palette
