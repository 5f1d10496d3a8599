"""Frame times of the scenes that move in other ways than by the playhead. Each gives the seconds of its frames."""

from collections.abc import Callable
from dataclasses import replace

from pygame import Window

from benchmarks.stage import Stage
from mazeviz import Settings
from mazeviz.model.chapter import Chapter, Plane
from mazeviz.model.moment import Phase

USUAL, LARGEST = Chapter(Settings(seed=1)), Chapter(Settings(2000, 2000, 1))


def searching(chapter: Chapter, window: Window, share: float) -> Stage:
    stage = Stage(chapter, window)
    stage.finish("End Enter")
    stage.seek(Phase.SEARCH, share)
    return stage


def keyed(stage: Stage, chords: str, frames: int) -> list[float]:
    times = []
    for chord in chords.split():
        stage.press(chord)
        times += stage.play(frames)
    return times


def zoom(window: Window) -> list[float]:
    return keyed(searching(LARGEST, window, 0.5), "I " * 12 + "O " * 12, 20)


def engine_at_work(window: Window) -> list[float]:
    stage, times = Stage(LARGEST, window), []
    while not stage.state.timeline.complete:
        times += stage.play(1)
    return times


def four_boards(window: Window, chapter: Chapter = USUAL) -> list[float]:
    stage = Stage(replace(chapter, compare="solvers"), window)
    stage.finish()
    stage.seek(Phase.SEARCH, 0)
    return keyed(stage, "Space", 300)


def four_large_boards(window: Window) -> list[float]:
    return four_boards(window, Chapter(Settings(500, 500, 1)))


def unfolding(window: Window) -> list[float]:
    stage = searching(USUAL, window, 0.3)
    stage.press("Space")
    return keyed(stage, "Shift+U " * 3, 90)


def running(window: Window) -> list[float]:
    stage, times = Stage(Chapter(Plane(1)), window), []
    for _ in range(3):
        times += keyed(stage, " ".join(stage.arrows_to_beacon()), 2)
    return times


def panning(window: Window) -> list[float]:
    stage, times = Stage(Chapter(Plane(2)), window), []
    keyed(stage, "O O O", 10)
    for _ in range(400):
        stage.state.camera.pan(-24, -10)
        times += stage.play(1)
    return times


def zooming_out(window: Window) -> list[float]:
    return keyed(Stage(Chapter(Plane(3)), window), "O " * 12, 40)


SCENES: dict[str, Callable[[Window], list[float]]] = {
    "A zoom in and out of the search at 2000×2000": zoom,
    "Growth at 2000×2000 while the engine works": engine_at_work,
    "Four solvers at 28×16": four_boards,
    "Four solvers at 500×500": four_large_boards,
    "Unfolding at 28×16": unfolding,
    "Endless: running": running,
    "Endless: panning into fresh ground": panning,
    "Endless: zooming out into fresh ground": zooming_out,
}
