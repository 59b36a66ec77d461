"""Light and dark: one palette and one style sheet, from the colours of `theme.toml`."""

import tomllib
from functools import cache
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from ownhand_resources import ROOT

_SCHEMES = {
    "system": Qt.ColorScheme.Unknown,
    "light": Qt.ColorScheme.Light,
    "dark": Qt.ColorScheme.Dark,
}
_Role = QPalette.ColorRole
_INKS = (_Role.Text, _Role.WindowText, _Role.ButtonText)
_ROLES = {
    _Role.Base: "page",
    _Role.AlternateBase: "chrome",
    _Role.PlaceholderText: "muted",
    _Role.Highlight: "selection",
    _Role.HighlightedText: "text",
    _Role.Accent: "accent",
    **dict.fromkeys(_INKS, "text"),
}


class Theme(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__(QApplication.instance())
        self.colours: dict[str, str] = {}
        self._name = "system"
        self._pairs = tomllib.loads((ROOT / "theme.toml").read_text(encoding="utf-8"))
        # The platforms' own styles each ignore some part of a style sheet.
        QApplication.setStyle("Fusion")
        QApplication.styleHints().colorSchemeChanged.connect(self._follow)
        self.choose(self._name)

    def choose(self, name: str) -> None:
        self._name = name
        QApplication.styleHints().setColorScheme(_SCHEMES[name])
        self._follow(QApplication.styleHints().colorScheme())

    def _follow(self, system: Qt.ColorScheme) -> None:
        wanted = system if self._name == "system" else _SCHEMES[self._name]
        colours = {name: pair[wanted == _SCHEMES["dark"]] for name, pair in self._pairs.items()}
        if colours == self.colours or not isinstance(application := self.parent(), QApplication):
            return
        self.colours = colours
        palette = QPalette(QColor(colours["raised"]), QColor(colours["chrome"]))
        for role, name in _ROLES.items():
            palette.setColor(role, QColor(colours[name]))
        for role in _INKS:
            palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours["disabled"]))
        application.setPalette(palette)
        sheet = Template((ROOT / "window.qss").read_text(encoding="utf-8"))
        application.setStyleSheet(sheet.substitute(colours, icons=(ROOT / "icons").as_posix()))
        self.changed.emit()


@cache
def application_theme() -> Theme:
    return Theme()


def colour(name: str) -> QColor:
    return QColor(application_theme().colours[name])
