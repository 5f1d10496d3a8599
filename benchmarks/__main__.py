"""`python -m benchmarks [GROUP…]` prints the rows of docs/performance.md."""

import os
import sys
from tempfile import TemporaryDirectory

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

from benchmarks import corners, endless, engine, memory, recording, search, window

GROUPS = {
    group.__name__.split(".")[-1]: group.rows for group in (engine, search, endless, corners, window, memory, recording)
}

print("| Work | Ours | Beside | Ratio | Target |\n| --- | --- | --- | --- | --- |")
with TemporaryDirectory() as os.environ["XDG_STATE_HOME"]:  # so that the edits made here are not kept as work
    for group in sys.argv[1:] or GROUPS:
        for row in GROUPS[group]():
            print("|", " | ".join(row), "|", flush=True)
