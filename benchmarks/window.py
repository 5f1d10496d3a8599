"""Frames, keys and launch, in a real 1920×1080 window. Run it on a display, or under `xvfb-run`."""

import os
import subprocess
import sys
from collections.abc import Iterator
from itertools import product
from time import perf_counter

import numpy as np
import pygame
from mazeviz.app.window.opening import open_window

from benchmarks.engine import Row, best
from benchmarks.scenes import SCENES
from benchmarks.stage import Stage
from mazeviz import Settings
from mazeviz.model.chapter import Chapter

FRAMES = 150
BARE = "import numpy, pygame; pygame.display.init(); w = pygame.Window(size=(1280, 720)); w.get_surface(); w.flip()"
FIRST_FRAME = "import os, mazeviz.app.app as a, mazeviz.cli as c; a.App.title = lambda _: os._exit(0); c.main([])"
# The maze is at the end of a phase, or still being worked out, when each of these comes.
KEYS = "Space X Z Shift+X Left Enter Enter End wait Home End Z End Enter X End wait A A Up T M H E Enter Escape Ctrl+Z"
KEYS += " wait I I I I O F C W Right Y D W PageUp PageDown K Enter Tab Escape N Ctrl+Z End wait Ctrl+C P F1 F1 N"


def baseline(window: pygame.Window) -> float:
    picture = pygame.image.frombuffer(np.random.default_rng(1).bytes(480 * 270), (480, 270), "P")
    picture.set_palette([(n, n, n) for n in range(256)])

    def chapter() -> None:
        window.get_surface().blit(pygame.transform.scale(picture, window.get_surface().size), (0, 0))
        window.flip()

    return float(np.median([best(chapter, 1) for _ in range(300)]))


def frames(window: pygame.Window, settings: Settings, scales: list[float]) -> Iterator[tuple[str, list[float]]]:
    """Frame times for each phase and zoom, playing and scrubbing."""
    stage, chance = Stage(Chapter(settings), window), np.random.default_rng(1)
    stage.finish("End Enter")
    state = stage.state
    for scale, phase, scrubbing in product(scales, state.timeline.tracks, (False, True)):
        state.camera.aim((state.chapter.size[0] / 2, state.chapter.size[1] / 2), scale, rate=1e6)
        times = []
        for share in chance.random(FRAMES) if scrubbing else np.arange(1, FRAMES + 1) / FRAMES:
            stage.seek(phase, share)
            times.append(stage.frame())
        how = "scrubbing" if scrubbing else "playing"
        yield f"{phase.name.lower()}, {state.camera.scale:.2g} px a square, {how}", times


def waits(window: pygame.Window, style: str) -> Iterator[float]:
    """A key may come just as a frame begins, so its wait is that frame, its action and the next frame."""
    stage = Stage(Chapter(Settings(2000, 2000, 1, style=style)), window)
    for chord in KEYS.split():
        before = stage.play(6)
        while chord == "wait" and stage.state.jobs.recording:
            before += stage.play(1)
        start = perf_counter()
        stage.press(chord)
        stage.frame()
        yield max(before) + perf_counter() - start
    stage.finish()


def goal_drags(window: pygame.Window) -> Iterator[float]:
    """Each move, with the frames until its route is on screen."""
    stage = Stage(Chapter(Settings(2000, 2000, 1)), window)
    stage.finish("End Enter End")
    stage.take_hold(stage.state.board.maze.goals[0])
    for back in range(3900, 1900, -50):
        start = perf_counter()
        stage.drag_to((back, back - 30))
        stage.state.session.wait()
        stage.frame()
        yield perf_counter() - start
    stage.let_go()


def rows() -> Iterator[Row]:
    window = open_window((1920, 1080))
    base = baseline(window)

    flip = f"8-bit flip, {1000 * base:.1f} ms"

    def row(work: str, seconds: float, target: int) -> Row:
        return work, f"{1000 * seconds:.1f} ms", flip, f"{seconds / base:.1f}×", f"at most {target}×"

    for settings, scales in (Settings(seed=1), [0, 64]), (Settings(2000, 2000, 1), [0, 0.5, 1, 3, 6, 16]):
        cases = dict(frames(window, settings, scales))
        size = f"{settings.width}×{settings.height}"
        for case, times in cases.items() if os.environ.get("EVERY_CASE") else ():
            print(
                size,
                case,
                *(f"{1000 * time:.1f}" for time in np.percentile(times, [50, 99])),
                file=sys.stderr,
            )
        for name, percent, target in ("median", 50, 3), ("99th percentile", 99, 6):
            seconds, case = max((np.percentile(times, percent), case) for case, times in cases.items())
            yield row(f"Frame at {size}, {name} of the worst case ({case})", seconds, target)
    for name, scene in SCENES.items():
        median, late = np.percentile(scene(window), [50, 99])
        ours, ratios = f"{1000 * median:.1f} and {1000 * late:.1f} ms", f"{median / base:.1f}× and {late / base:.1f}×"
        yield f"{name}: median and 99th percentile", ours, flip, ratios, "3× and 6×"
    for style in ("connected", "winding"):
        yield row(f"Longest wait for a key, `{style}` 2000×2000", max(waits(window, style)), 40)
    yield row("Slowest move of a dragged goal, 2000×2000", max(goal_drags(window)), 40)
    window.destroy()

    ours, bare = (
        best(lambda code=code: subprocess.run([sys.executable, "-c", code], check=True), 7)
        for code in (FIRST_FRAME, BARE + "; import os; os._exit(0)")
    )
    yield (
        "Launch to the first frame",
        f"{ours:.2f} s",
        f"bare window, {bare:.2f} s",
        f"{ours / bare:.1f}×",
        "at most 2×",
    )
