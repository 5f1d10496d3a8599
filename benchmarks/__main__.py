"""`python -m benchmarks [GROUP…]` prints the tables of docs/performance.md."""

import os
import sys
from importlib import import_module
from tempfile import TemporaryDirectory

GROUPS = "engine", "samples", "search", "endless", "corners", "recording", "frames", "window", "memory"
HEADINGS = "Work", "Ours", "Beside", "Ratio", "Target"

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
with TemporaryDirectory() as os.environ["XDG_STATE_HOME"]:  # so that the edits made here are not kept as work
    for name in sys.argv[1:] or GROUPS:
        group = import_module(f"benchmarks.{name}")
        print("\n|", " | ".join(getattr(group, "HEADINGS", HEADINGS)), "|\n| --- | --- | --- | --- | --- |")
        for row in group.rows():
            print("|", " | ".join(row), "|", flush=True)
