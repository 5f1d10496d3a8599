"""Peak memory of the real app, each case in a process of its own. Linux only."""

import re
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pygame

from benchmarks.engine import Row
from benchmarks.window import started
from mazeviz import Settings


def peak() -> float:
    """In megabytes."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024 / 1e6


def largest(style: str) -> float:
    app, surface = started(Settings(2000, 2000, 1, style=style)), pygame.Surface((1920, 1080), 0, 32)
    app.state.session.wants_goal = True
    for share in range(100, -1, -1):
        app.update(0)
        app.state.session.wait(everything=True)
        app.state.player.hold(app.state.timeline.at(share / 100, app.state.timeline.share))
        app.draw(surface)
    return peak()


def looped(mazes: int) -> tuple[float, float]:
    """The peak after a tenth of the mazes, and after all."""
    app, surface = started(Settings()), pygame.Surface((1280, 720), 0, 32)
    app.state.looping, app.state.player.speed = True, 16
    peaks, settings = [], app.state.show.settings
    while len(peaks) < mazes:
        app.update(0.1)
        app.draw(surface)
        if settings is not (settings := app.state.show.settings):
            peaks.append(peak())
    return peaks[mazes // 10 - 1], peaks[-1]


def rows() -> Iterator[Row]:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for style in ("connected", "winding"):
            megabytes = pool.submit(largest, style).result()
            yield (
                f"Peak memory, `{style}` 2000×2000, solved and rewound",
                f"{megabytes:.0f} MB",
                "",
                "",
                "under 1 GB",
            )
        early, late = pool.submit(looped, 1000).result()
        yield (
            "Peak memory after 1,000 mazes of `--loop`",
            f"{late:.0f} MB",
            f"after 100, {early:.0f} MB",
            f"{late / early:.2f}×",
            "flat",
        )
