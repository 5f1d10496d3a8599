"""`python -m benchmarks [engine] [window] [memory]` prints the rows of docs/performance.md."""

import os
import sys

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

from benchmarks import engine, memory, window

GROUPS = {"engine": engine.rows, "window": window.rows, "memory": memory.rows}

print("| Work | Ours | Beside | Ratio | Target |\n| --- | --- | --- | --- | --- |")
for group in sys.argv[1:] or GROUPS:
    for row in GROUPS[group]():
        print("|", " | ".join(row), "|", flush=True)
