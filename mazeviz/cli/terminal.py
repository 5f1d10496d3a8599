"""The standard streams: output, notes and progress."""

import sys
from collections.abc import Callable, Generator
from contextlib import closing
from typing import BinaryIO, TypeVar

from mazeviz.engine.steps import run, watch
from mazeviz.view.graphics.printable import printable

Step = TypeVar("Step")
Result = TypeVar("Result")


def standard_output() -> BinaryIO:
    """Always buffered: under PYTHONUNBUFFERED, a write to `sys.stdout.buffer` may stop short in silence."""
    return open(sys.stdout.fileno(), "wb", closefd=False)


def tell(message: str) -> None:
    print("mazeviz:", printable(message), file=sys.stderr)


def with_progress(label: str, steps: Generator[Step, None, Result], share: Callable[[Step], float]) -> Result:
    """Run to the end. On a terminal, a bar appears if that takes a while."""
    with closing(steps):
        if not sys.stderr.isatty():
            return run(steps)
        from tqdm import tqdm

        layout = "{desc} {percentage:3.0f}% {bar} {elapsed}"
        with tqdm(desc=label, total=1000, delay=0.4, leave=False, miniters=0, bar_format=layout) as bar:
            return run(watch(steps, lambda step: bar.update(max(min(int(1000 * share(step)), 1000) - bar.n, 0))))
