"""How soon a real 1920×1080 window answers a key or a drag, and how soon it opens."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from time import perf_counter

import numpy as np
import pygame
from pygame import Window

from benchmarks.driver import FRAME, Driver
from benchmarks.engine import Row, best, slower
from benchmarks.frames import LARGEST, USUAL, bare_flip
from mazeviz import Settings
from mazeviz.app.desktop import open_window
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import Phase

BARE_WINDOW = """import os, numpy, pygame
pygame.display.init(); window = pygame.Window(size=(1280, 720)); window.get_surface(); window.flip(); os._exit(0)"""
# The window first sleeps once it has shown a frame.
FIRST_FRAME = """import os, time, mazeviz.cli
time.sleep = lambda _: os._exit(0); mazeviz.cli.main(["--resolution", "1280x720"])"""
# The maze is at the end of a phase, or still being worked out, when each of these comes.
KEYS = "Space X Z Shift+X Left Enter Enter End wait Home End Z End Enter X End wait A A Up T M H E Enter Escape Ctrl+Z"
KEYS += " wait I I I I O F C W Right Y D W PageUp PageDown K Enter Tab Escape N Ctrl+Z End wait Ctrl+C P F1 F1 N"


def key_waits(window: Window, style: str) -> Iterator[float]:
    """A key may come just as a frame begins, so its wait is that frame, its action and the next frame."""
    driver = Driver(window, Chapter(Settings(2000, 2000, 1, style=style)))
    for chord in KEYS.split():
        before = driver.play(6)
        while chord == "wait" and driver.app.jobs.running:
            before += driver.play(1)
        start = perf_counter()
        with driver.interface.handling_input():
            driver.interface.press(chord)
        driver.frame()
        yield max(before) + perf_counter() - start
    driver.finish()


def goal_drags(window: Window) -> Iterator[float]:
    driver = Driver(window, LARGEST).solve().finish("play.end")
    camera = driver.app.mode.camera
    driver.mouse_down(camera.centre(driver.app.session.board.maze.goals[0]))
    yield from (driver.drag_to(camera.centre((x, x - 30))) for x in range(3900, 1900, -50))
    driver.mouse_up()


def slider_drags(window: Window) -> Iterator[float]:
    """Every move changes a weight, half way through growth."""
    driver = Driver(window, USUAL).finish().seek(Phase.GROW, 0.5).finish("maze.weights")
    for tile in range(1, 9):
        rail = driver.interface.mouse.rect_of(f"Tile {tile}")
        driver.mouse_down(rail.midleft)
        yield from (driver.drag_to((x, rail.centery)) for x in np.linspace(rail.left, rail.right, 7)[1:].tolist())
        driver.mouse_up()


def sample_strokes(window: Window) -> Iterator[float]:
    """Every click changes a square of the sample under a finished maze, and lasts until the next frame."""
    driver = Driver(window, Chapter(Settings(seed=1, sample="dungeon"))).finish("play.end maze.sample")
    drawing = driver.interface.mouse.rect_of("Sample")
    for across, down in np.random.default_rng(1).random((30, 2)).tolist():
        pixel = drawing.x + across * drawing.w, drawing.y + down * drawing.h
        yield driver.frame(FRAME, pygame.Event(pygame.MOUSEBUTTONDOWN, pos=pixel, button=1))
        driver.mouse_up()
        driver.finish()


def frame_intervals(window: Window) -> Iterator[float]:
    """From one flip to the next, as the main loop paces them."""
    driver, last = Driver(window, USUAL).finish(), None
    for _ in range(600):
        driver.frame()
        now = perf_counter()
        yield from [now - last] if last else []
        last = now
        driver.loop.screen.pace()


def launch(code: str) -> float:
    """With compiled modules, as after an install."""
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    return best(partial(subprocess.run, [sys.executable, "-c", code], env=environment, check=True), 9)


def rows() -> Iterator[Row]:
    window = open_window((1920, 1080))
    flip = bare_flip(window)

    def row(work: str, seconds: float, target: int) -> Row:
        beside = f"a bare flip, {1000 * flip:.1f} ms"
        return work, f"{1000 * seconds:.1f} ms", beside, f"{seconds / flip:.1f}×", f"at most {target}×"

    for style in "connected", "winding":
        yield row(f"Longest wait for a key, `{style}` 2000×2000", max(key_waits(window, style)), 40)
    yield row("Slowest move of a dragged goal, 2000×2000", max(goal_drags(window)), 40)
    yield row("Median move of a weight's slider, 28×16", float(np.median(list(slider_drags(window)))), 12)
    yield row("Slowest stroke on a sample, to the first new frame", max(sample_strokes(window)), 40)
    early, late = 1000 * np.percentile(list(frame_intervals(window)), [1, 99])
    yield "From flip to flip, 98% of frames", f"{early:.1f} to {late:.1f} ms", f"{1000 * FRAME:.1f} ms", "", ""
    window.destroy()

    ours, bare = launch(FIRST_FRAME), launch(BARE_WINDOW)
    yield slower("Launch to the first frame", ours, "a bare window", bare, "at most 1.8×")
