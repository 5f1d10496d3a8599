"""Peak memory of the real app, each case in a process of its own. Linux only."""

import random
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from benchmarks.engine import Row
from benchmarks.stage import Stage
from mazeviz import Settings
from mazeviz.model.chapter import Chapter, Plane


def peak() -> float:
    """In megabytes."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text(encoding="utf-8"))[0]) * 1024 / 1e6


def largest(style: str) -> float:
    stage = Stage(Chapter(Settings(2000, 2000, 1, style=style)))
    stage.finish("End Enter")
    for phase in reversed(stage.state.timeline.tracks):
        for share in range(20, -1, -1):
            stage.seek(phase, share / 20)
            stage.finish()
    return peak()


def reworked() -> float:
    stage = Stage(Chapter(Settings(2000, 2000, 1, style="winding")))
    stage.finish("End Enter End E Up Enter Left Enter Up Enter Escape")
    stage.finish("Home X X Enter Enter End N End Ctrl+Z End Ctrl+Z End")
    return peak()


def stroked() -> float:
    stage, chance = Stage(Chapter(Settings(100, 100, 1)), size=(1280, 720)), random.Random(1)
    stage.finish("End Enter End E")
    for _ in range(1200):
        x, y = chance.randrange(5, 190), chance.randrange(5, 190)
        stage.take_hold((x, y))
        stage.drag_to((x + 4, y))
        stage.let_go()
        stage.finish()
    return peak()


def looped(mazes: int = 120) -> tuple[float, float]:
    """The peak after a fifth of the mazes, and after all."""
    stage, peaks = Stage(Chapter(Settings()), size=(1280, 720)), []
    stage.state.looping, stage.state.player.speed = True, 16
    while len(peaks) < mazes:
        settings = stage.state.chapter.settings
        stage.state.session.wait(everything=True)
        stage.frame(0.1)
        if settings is not stage.state.chapter.settings:
            peaks.append(peak())
    return peaks[mazes // 5 - 1], peaks[-1]


def travelled() -> tuple[float, float]:
    """The peak after ten thousand squares and after a million, with all the ground on the way grown and drawn."""
    stage, peaks = Stage(Chapter(Plane(1)), size=(1280, 720)), {}
    for x in range(0, 1_000_001, 200):
        stage.state.camera.aim((x, x / 9), 4, rate=1e6)
        stage.frame()
        stage.finish()
        stage.frame(0.1)
        peaks[x] = peak()
    return peaks[10_000], peaks[1_000_000]


PEAKS: list[tuple[str, Callable[[], float], str]] = [
    ("`connected` 2000×2000, solved and rewound", partial(largest, "connected"), "under 1 GB"),
    ("`winding` 2000×2000, solved and rewound", partial(largest, "winding"), "under 1 GB"),
    ("`winding` 2000×2000 through edits, a pick, N and undo", reworked, "under 1 GB"),
    ("1,200 wall strokes at 100×100", stroked, "under 120 MB"),
]
GROWTH = [
    ("120 mazes of `--loop`", looped, "24", "flat"),
    ("a million squares of the endless maze", travelled, "ten thousand", "1.2×, under 400 MB"),
]


def rows() -> Iterator[Row]:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for work, job, target in PEAKS:
            yield f"Peak memory, {work}", f"{pool.submit(job).result():.0f} MB", "", "", target
        for work, journey, sooner, target in GROWTH:
            early, late = pool.submit(journey).result()
            beside = f"after {sooner}, {early:.0f} MB"
            yield f"Peak memory after {work}", f"{late:.0f} MB", beside, f"{late / early:.2f}×", target
