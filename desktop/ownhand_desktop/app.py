"""`ownhand-desktop`"""

import argparse
import signal
import sys
from contextlib import closing

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from ownhand.errors import OwnhandError
from ownhand_desktop.faults import guard_process
from ownhand_desktop.instance import ANONYMIZE, REWRITE, SHOW, Instance
from ownhand_desktop.interpreter import favour_the_window
from ownhand_desktop.window import Window
from ownhand_resources import ROOT


def main() -> None:
    parser = argparse.ArgumentParser(prog="ownhand-desktop", description="Open Ownhand's window.")
    parser.add_argument(
        "--clipboard",
        nargs="?",
        const=ANONYMIZE,
        choices=[ANONYMIZE, REWRITE],
        help="anonymize the clipboard's text, or rewrite it in your voice, in a private draft of "
        "the running app or a new one",
    )
    wish = parser.parse_args().clipboard or SHOW
    guard_process()
    favour_the_window()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Ownhand")
    application.setDesktopFileName("ownhand")
    application.setWindowIcon(QIcon(str(ROOT / "icons" / "ownhand.svg")))
    with closing(Instance()) as instance:
        try:
            if instance.hand_over(wish):
                return
        except OwnhandError as error:
            sys.exit(f"ownhand-desktop: {error}")
        window = Window()

        def grant(wish: str) -> None:
            window.come_forward()
            if wish != SHOW:
                window.drafts.revise_clipboard("rewrite" if wish == REWRITE else "anonymize")

        instance.wished.connect(grant)
        grant(wish)
        sys.exit(application.exec())
