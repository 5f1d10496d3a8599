"""Peak memory of the real app, each case in a process of its own. Linux only."""

import random
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from benchmarks.driver import Driver, unseen_window
from benchmarks.engine import Row
from mazeviz import Settings
from mazeviz.model.chapter import Chapter, Plane


def peak() -> float:
    """In megabytes."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text(encoding="utf-8"))[0]) * 1024 / 1e6


def solved_and_rewound(settings: Settings) -> float:
    driver = Driver(unseen_window((1920, 1080)), Chapter(settings)).solve()
    for phase in reversed(driver.app.timeline.tracks):
        for share in range(20, -1, -1):
            driver.seek(phase, share / 20).finish()
    return peak()


def reworked() -> float:
    driver = Driver(unseen_window((1920, 1080)), Chapter(Settings(2000, 2000, 1, style="winding"))).solve()
    driver.finish("play.end tool.wall" + " cursor.up cursor.activate cursor.left cursor.activate" * 2)
    driver.finish("view.escape play.beginning play.end maze.new play.end edit.undo play.end edit.undo play.end")
    return peak()


def stroked() -> float:
    driver, chance = Driver(unseen_window(), Chapter(Settings(100, 100, 1))), random.Random(1)
    camera = driver.solve().finish("play.end tool.wall").app.mode.camera
    for _ in range(1200):
        x, y = chance.randrange(5, 190), chance.randrange(5, 190)
        driver.mouse_down(camera.centre((x, y)))
        driver.drag_to(camera.centre((x + 4, y)))
        driver.mouse_up()
        driver.finish()
    return peak()


def looped(mazes: int = 120) -> tuple[float, float]:
    """The peak after a fifth of the mazes, and after all."""
    driver, peaks = Driver(unseen_window(), Chapter(Settings())).finish("play.loop speed.16"), []
    while len(peaks) < mazes:
        origin = driver.app.chapter.origin
        driver.app.session.wait(everything=True)
        driver.frame(0.1)
        if origin != driver.app.chapter.origin:
            peaks.append(peak())
    return peaks[mazes // 5 - 1], peaks[-1]


def travelled() -> tuple[float, float]:
    """The peak after ten thousand squares and after a million, with all the ground on the way grown and drawn."""
    driver, peaks = Driver(unseen_window(), Chapter(Plane(1))), {}
    for x in range(0, 1_000_001, 200):
        driver.app.mode.camera.aim((x, x / 9), 4, rate=1e6)
        driver.frame()
        driver.finish().frame(0.1)
        peaks[x] = peak()
    return peaks[10_000], peaks[1_000_000]


PEAKS: list[tuple[str, Callable[[], float], str]] = [
    (
        "`connected` 2000×2000, solved and rewound",
        partial(solved_and_rewound, Settings(2000, 2000, 1, style="connected")),
        "under 1 GB",
    ),
    (
        "`winding` 2000×2000, solved and rewound",
        partial(solved_and_rewound, Settings(2000, 2000, 1, style="winding")),
        "under 1 GB",
    ),
    ("`winding` 2000×2000 through edits, N and undo", reworked, "under 1 GB"),
    (
        "128×128 from `maze`, solved and rewound",
        partial(solved_and_rewound, Settings(128, 128, 1, sample="maze")),
        "under 400 MB",
    ),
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
