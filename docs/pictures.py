"""Draws the pictures of algorithm.md with the product's own renderer."""

from dataclasses import replace
from math import inf
from pathlib import Path

import pygame

from mazeviz import Settings, build
from mazeviz.playback.lens import Lens
from mazeviz.playback.moment import BEGINNING, END, Moment, Phase
from mazeviz.playback.show import Show
from mazeviz.playback.timeline import Timeline
from mazeviz.view.layout import Look
from mazeviz.view.paint.pixels import blank
from mazeviz.view.renderer import Renderer
from mazeviz.view.scene import Scene

BARE = Look(panel=False, captions=False, hints=False)


def scenes(settings: Settings, *moments: Moment) -> list[Scene]:
    timeline = Timeline(Show(settings, goals=(build(settings).default_goal,)))
    list(timeline.work())
    list(timeline.board.answer.shares.record())
    return [Scene(timeline, timeline.clamp(moment), BARE) for moment in moments]


def save(name: str, row: list[Scene], size: tuple[int, int]) -> None:
    """The boards of these scenes, side by side."""
    frame, boards = blank(size), []
    for scene in row:
        Renderer().draw(frame, scene)
        maze = scene.camera.rect(0, 0, *scene.camera.size).inflate(12, 8)
        boards.append(frame.subsurface(scene.camera.area if scene.intro else maze).copy())
    strip = blank((sum(board.width for board in boards), boards[0].height))
    strip.blits([(board, (index * board.width, 0)) for index, board in enumerate(boards)])
    pygame.image.save(strip, Path(__file__).parent / "images" / f"{name}.png")


small, large = Settings(4, 4, 7), Settings(12, 10, 21, style="winding")
save("tiles", [replace(scenes(small, BEGINNING)[0], intro=True)], (900, 490))
save("round", scenes(small, *(Moment(Phase.GROW, step) for step in (1, 2, 3, 4))), (500, 306))
save(
    "finish",
    scenes(large, Moment(Phase.DOORS, 1), Moment(Phase.DOORS, inf), Moment(Phase.JOINS, inf)),
    (500, 335),
)
spreading, traced = scenes(replace(large, style="connected"), Moment(Phase.SEARCH, 30), END)
save("search", [spreading, traced, replace(traced, lens=Lens(all_routes=True))], (500, 335))
