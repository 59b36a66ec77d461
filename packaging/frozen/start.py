"""Both frozen programs start here, and go by their own name."""

import multiprocessing
import sys
from pathlib import Path

multiprocessing.freeze_support()
if Path(sys.executable).stem == "ownhand-desktop":
    from ownhand_desktop.app import main
else:
    from ownhand.cli import main
main()
