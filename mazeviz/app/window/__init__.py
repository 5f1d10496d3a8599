"""The real window, and the loop that feeds the app."""

from mazeviz.app.window.loop import run_window, tune_interpreter
from mazeviz.app.window.opening import open_window

__all__ = ["open_window", "run_window", "tune_interpreter"]
