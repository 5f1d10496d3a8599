"""Frame times in a real window at two sizes, as multiples of a bare flip. Each scene gives the times of its frames.

`SCENE=WORD python -m benchmarks frames` times only the scenes with that word in their name.
"""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise, product

import numpy as np
import pygame
from pygame import Window

from benchmarks.driver import FRAME, Driver, Times
from benchmarks.engine import Row, best
from mazeviz import Settings
from mazeviz.app.desktop import open_window
from mazeviz.model.chapter import Chapter, Plane
from mazeviz.model.edits import with_user_solver
from mazeviz.model.moment import Moment, Phase
from mazeviz.model.stop import MAX_CAPTION, MAX_STOPS, Stop
from mazeviz.model.talk import MAX_CHAPTERS, Talk
from mazeviz.usercode.script import Script, built_in_script
from mazeviz.usercode.solver import UserSolver

SIZES = (1920, 1080), (3840, 2160)
HEADINGS = "Scene", "1920×1080: median", "99th percentile", "3840×2160: median", "99th percentile"
USUAL, LARGEST = Chapter(Settings(seed=1)), Chapter(Settings(2000, 2000, 1))
LARGEST_FROM_SAMPLE = Settings(128, 128, 1, sample="maze")
CASE_FRAMES = 150
WALKS = {(1, 0): "walk.right", (-1, 0): "walk.left", (0, 1): "walk.down", (0, -1): "walk.up"}


def bare_flip(window: Window) -> float:
    """The seconds that it takes to scale an 8-bit picture to the window and flip."""
    picture = pygame.image.frombuffer(np.random.default_rng(1).bytes(480 * 270), (480, 270), "P")
    picture.set_palette([(n, n, n) for n in range(256)])

    def flip() -> None:
        window.get_surface().blit(pygame.transform.scale(picture, window.get_surface().size), (0, 0))
        window.flip()

    return float(np.median([best(flip, 1) for _ in range(100)]))


def every_phase(chapter: Chapter, scales: list[float], window: Window) -> Iterator[Times]:
    """A case for each phase at each zoom, playing and scrubbing. A scale of 0 fits the maze to the board."""
    driver, random = Driver(window, chapter).solve(), np.random.default_rng(1)
    for scale, phase in product(scales, driver.app.timeline.tracks):
        driver.app.mode.camera.aim((chapter.size[0] / 2, chapter.size[1] / 2), scale, rate=1e6)
        driver.frame()
        for shares in np.linspace(0, 1, CASE_FRAMES), random.random(CASE_FRAMES):
            yield [driver.seek(phase, share).frame() for share in shares]


def from_a_sample(settings: Settings, scales: list[float], window: Window) -> Iterator[Times]:
    """A case for each zoom, playing and scrubbing."""
    driver, random = Driver(window, Chapter(settings)).finish(), np.random.default_rng(1)
    for scale in scales:
        driver.app.mode.camera.aim((settings.width + 1, settings.height + 1), scale, rate=1e6)
        driver.seek(Phase.GROW, 0).frame(0, "play.toggle")
        yield [driver.frame(3 * FRAME) for _ in range(2 * CASE_FRAMES)]
        yield [driver.seek(Phase.GROW, share).frame() for share in random.random(CASE_FRAMES)]


def zoom(window: Window) -> Iterator[Times]:
    driver = Driver(window, LARGEST).solve().seek(Phase.SEARCH, 0.5)
    yield driver.play_each("view.zoom_in " * 12 + "view.zoom_out " * 12, 20)


def engine_at_work(chapter: Chapter, window: Window) -> Iterator[Times]:
    driver, times = Driver(window, chapter), []
    while not driver.app.timeline.complete:
        times += driver.play(1)
    yield times


def four_boards(chapter: Chapter, window: Window) -> Iterator[Times]:
    driver = Driver(window, replace(chapter, compare="solvers")).finish().seek(Phase.SEARCH, 0)
    yield driver.play(300, "play.toggle")


def unfolding(window: Window) -> Iterator[Times]:
    driver = Driver(window, USUAL).solve().seek(Phase.SEARCH, 0.3)
    driver.frame(0, "play.toggle")
    yield driver.play_each("search.unfold " * 3, 90)


def with_costs(window: Window) -> Iterator[Times]:
    driver = Driver(window, replace(USUAL, terrain_seed=1, solver="dijkstra")).solve()
    yield [driver.seek(Phase.SEARCH, share).frame() for share in np.linspace(0, 1, 300)]


def with_code(chapter: Chapter, script: Script, window: Window) -> Iterator[Times]:
    """A search of the user's own: playing, and then paused at random moments, which shows its variables."""
    driver = Driver(window, with_user_solver(chapter, UserSolver.running(script))).solve().seek(Phase.SEARCH, 0)
    yield driver.play(300, "play.toggle")
    yield [driver.seek(Phase.SEARCH, share).frame() for share in np.random.default_rng(1).random(CASE_FRAMES)]


def built_in_code(window: Window) -> Iterator[Times]:
    driver = Driver(window, replace(USUAL, solver="astar")).solve().finish("search.code").seek(Phase.SEARCH, 0)
    yield driver.play(300, "play.toggle")


def walk_along(driver: Driver, route: list[tuple[int, int]]) -> Times:
    return driver.play_each(" ".join(WALKS[u - x, v - y] for (x, y), (u, v) in pairwise(route)), 4)


def walking_in_fog(window: Window) -> Iterator[Times]:
    driver = Driver(window, USUAL).solve().finish("play.end")
    route = driver.app.session.board.solution.route
    yield walk_along(driver.finish("walk.toggle walk.fog"), route)


def walking_endlessly(command_ids: str, window: Window) -> Iterator[Times]:
    driver, times = Driver(window, Chapter(Plane(1))).finish(command_ids), []
    walker = driver.app.mode.walk.walker
    for _ in range(2):
        times += walk_along(driver, walker.course.plane.world.solve(walker.position, walker.course.beacon).route)
    yield times


def panning(window: Window) -> Iterator[Times]:
    driver, times = Driver(window, Chapter(Plane(2))), []
    driver.play_each("view.zoom_out " * 3, 10)
    for _ in range(300):
        driver.app.mode.camera.pan(-24, -10)
        times += driver.play(1)
    yield times


def zooming_out(window: Window) -> Iterator[Times]:
    yield Driver(window, Chapter(Plane(3))).play_each("view.zoom_out " * 12, 40)


def largest_talk() -> Talk:
    caption = ("Every stop has a long caption. " * 40)[: MAX_CAPTION - 100]
    stops = tuple(Stop(Moment(Phase.GROW, number / 25), f"{number} {caption}") for number in range(MAX_STOPS))
    return Talk(tuple(Chapter(Settings(seed=seed), stops=stops) for seed in range(MAX_CHAPTERS)))


def outline(window: Window) -> Iterator[Times]:
    driver = Driver(window, largest_talk()).finish("talk.outline")
    down = pygame.Event(pygame.KEYDOWN, key=pygame.K_DOWN, mod=0, unicode="", scancode=pygame.KSCAN_DOWN)
    yield [driver.frame(FRAME, down) for _ in range(200)]


def typing(window: Window) -> Iterator[Times]:
    driver = Driver(window, largest_talk()).finish("talk.next talk.next talk.edit_stop")
    letters = [pygame.Event(pygame.TEXTINPUT, text=letter) for letter in "and some more words " * 4]
    yield [driver.frame(6 * FRAME, letter) for letter in letters]


def presenting(window: Window) -> Iterator[Times]:
    driver = Driver(window, USUAL).finish()
    driver.app.want_notes(True)
    driver.finish("talk.present").loop.second.screen.window.size = SIZES[0]
    yield driver.play_each("talk.next " * 30, 30)
    driver.loop.close_presenter_window()


SCENES: dict[str, Callable[[Window], Iterator[Times]]] = {
    "Every phase at 28×16, the worst case": partial(every_phase, USUAL, [0, 64]),
    "Every phase at 2000×2000, the worst case": partial(every_phase, LARGEST, [0, 0.5, 1, 3, 6, 16]),
    "A zoom in and out of the search at 2000×2000": zoom,
    "Growth at 2000×2000 while the engine works": partial(engine_at_work, LARGEST),
    "Growth from a sample at 28×16, the worst case": partial(from_a_sample, Settings(seed=1, sample="tangle"), [0, 40]),
    "Growth from a sample at 128×128, the worst case": partial(from_a_sample, LARGEST_FROM_SAMPLE, [0, 5, 16]),
    "Growth from a sample while the engine works": partial(engine_at_work, Chapter(LARGEST_FROM_SAMPLE)),
    "Four solvers at 28×16": partial(four_boards, USUAL),
    "Four solvers at 500×500": partial(four_boards, Chapter(Settings(500, 500, 1))),
    "Unfolding at 28×16": unfolding,
    "Dijkstra on a board with costs": with_costs,
    "The code panel of A*": built_in_code,
    "The user's own code at 28×16": partial(with_code, USUAL, built_in_script("astar")),
    "The user's own code at 500×500": partial(with_code, Chapter(Settings(500, 500, 1)), built_in_script("bfs")),
    "Walking in fog": walking_in_fog,
    "Endless: walking": partial(walking_endlessly, ""),
    "Endless: walking in fog": partial(walking_endlessly, "walk.fog"),
    "Endless: panning into fresh ground": panning,
    "Endless: zooming out into fresh ground": zooming_out,
    "The outline of 100 chapters of 1,000 stops": outline,
    "Typing in that talk": typing,
    "The built-in talk, with the presenter's window": presenting,
}


def worst_percentiles(scene: Callable[[Window], Iterator[Times]], size: tuple[int, int]) -> tuple[float, float, float]:
    """The highest median and 99th percentile of the scene's cases, and a bare flip, in seconds."""
    window = open_window(size)
    median, late = np.max([np.percentile(times, [50, 99]) for times in scene(window)], axis=0)
    flip = bare_flip(window)
    window.destroy()
    return median, late, flip


def rows() -> Iterator[Row]:
    flips: dict[tuple[int, int], Times] = {size: [] for size in SIZES}
    for name, scene in SCENES.items():
        if os.environ.get("SCENE", "").lower() in name.lower():
            cells = []
            for size in SIZES:
                median, late, flip = worst_percentiles(scene, size)
                flips[size].append(flip)
                cells += [f"{1000 * seconds:.1f} ms, {seconds / flip:.1f}×" for seconds in (median, late)]
            yield name, *cells
    small, large = (f"{1000 * np.median(times):.1f} ms" for times in flips.values())
    yield "A bare flip", small, "", large, ""
    yield "Target", "3×", "6×", "2.5×", "5×"
