"""`ownhand-desktop`"""

import argparse
import signal
import sys

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from ownhand_desktop.window import Window
from ownhand_resources import ROOT


def main() -> None:
    argparse.ArgumentParser(
        prog="ownhand-desktop", description="Open Ownhand's window."
    ).parse_args()
    # The worker would otherwise hold the interpreter for 5 ms at a time, which typing can feel.
    sys.setswitchinterval(0.001)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Ownhand")
    application.setWindowIcon(QIcon(str(ROOT / "icons" / "ownhand.svg")))
    window = Window()
    window.show()
    sys.exit(application.exec())
