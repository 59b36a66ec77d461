"""`ownhand-desktop`"""

import argparse
import os
import signal
import sys
from contextlib import closing

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from ownhand.errors import OwnhandError
from ownhand_desktop.faults import guard_process
from ownhand_desktop.instance import (
    ANONYMIZE,
    QUICK,
    REVIEW,
    REWRITE,
    SHOW,
    TOKEN_VARIABLE,
    Instance,
)
from ownhand_desktop.interpreter import favour_the_window
from ownhand_desktop.window import Window
from ownhand_resources import ROOT


def main() -> None:
    parser = argparse.ArgumentParser(prog="ownhand-desktop", description="Open Ownhand's window.")
    wishes = parser.add_mutually_exclusive_group()
    for wish, place in ((QUICK, "a small window"), (REVIEW, "the full review")):
        about = f"anonymize the selected text, or else the clipboard's, in {place}"
        wishes.add_argument(f"--{wish}", dest="wish", action="store_const", const=wish, help=about)
    wishes.add_argument(
        "--clipboard",
        dest="wish",
        nargs="?",
        const=ANONYMIZE,
        choices=[ANONYMIZE, REWRITE],
        help="anonymize the clipboard's text, or rewrite it in your voice, in a private draft of "
        "the running app or a new one",
    )
    wish, token = parser.parse_args().wish or SHOW, os.environ.get(TOKEN_VARIABLE, "")
    guard_process()
    favour_the_window()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Ownhand")
    application.setDesktopFileName("ownhand")
    application.setWindowIcon(QIcon(str(ROOT / "icons" / "ownhand.svg")))
    application.setQuitOnLastWindowClosed(False)
    with closing(Instance()) as instance:
        try:
            if instance.hand_over(wish, token):
                return
        except OwnhandError as error:
            sys.exit(f"ownhand-desktop: {error}")
        window = Window()
        window.closed.connect(application.exit)
        # The system may end an app that is in the tray without closing its window.
        application.aboutToQuit.connect(window.discard_and_close)
        instance.wished.connect(window.anywhere.grant)
        window.show()
        window.anywhere.grant(wish)
        sys.exit(application.exec())
