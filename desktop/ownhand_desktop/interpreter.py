"""Keeps the workers from holding the interpreter for so long that typing can feel it."""

import gc
import sys


def favour_the_window() -> None:
    sys.setswitchinterval(0.001)  # The default is 5 ms.
    # A full collection stops every thread. By default, a long draft brings one every few seconds.
    gc.set_threshold(10_000, 10, 20)
