"""The real window, and the loop that feeds the app."""

from mazeviz.app.window.loop import SWITCH_SECONDS, run_window
from mazeviz.app.window.opening import open_window

__all__ = ["SWITCH_SECONDS", "open_window", "run_window"]
