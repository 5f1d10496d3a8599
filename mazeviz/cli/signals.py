"""Ctrl-C and its kin unwind the program, so that drafts are removed and work is kept."""

import signal
from _thread import interrupt_main
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer
from types import FrameType

# SIGBREAK is Ctrl-Break on Windows, which has no SIGHUP.
STOPPING = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
RETRY_SECONDS = 0.01


@contextmanager
def interruptible() -> Iterator[None]:
    """A signal that is ignored, as under nohup, stays so."""
    heeded = [number for number in STOPPING if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, interrupt) for number in heeded}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def interrupt(number: int, frame: FrameType | None) -> None:
    """An import is left to end: it would swallow the exception, or turn it into another."""
    if not is_importing(frame):
        raise KeyboardInterrupt
    retry = Timer(RETRY_SECONDS, interrupt_main, [number])
    retry.daemon = True
    retry.start()


def is_importing(frame: FrameType | None) -> bool:
    while frame and frame.f_code.co_filename != "<frozen importlib._bootstrap>":
        frame = frame.f_back
    return frame is not None
