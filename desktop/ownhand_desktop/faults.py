"""Keeps the user's text out of what a fault leaves behind."""

import logging
import sys
import threading
import traceback

_log = logging.getLogger(__name__)


def log_fault(error: BaseException | None) -> None:
    """An exception's own message may quote the user's text, so only its place is logged."""
    place = "".join(traceback.format_tb(error.__traceback__)) if error else ""
    _log.error("%s at:\n%s", type(error).__name__, place)


def guard_process() -> None:
    """A desktop keeps an app's standard error in its journal, and a crash's memory in a file."""
    sys.excepthook = lambda _kind, error, _traceback: log_fault(error)
    sys.unraisablehook = lambda fault: log_fault(fault.exc_value)
    threading.excepthook = lambda fault: log_fault(fault.exc_value)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
