"""Draws the manual's pictures and the README's clip, with the product's own renderer."""

import os
from dataclasses import replace
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from benchmarks.stage import Stage
from mazeviz.model.lecture import SEED

from mazeviz import Settings, build
from mazeviz.cli import main
from mazeviz.model.chapter import Chapter, Plane
from mazeviz.model.moment import BEGINNING, END, Moment, Phase
from mazeviz.model.stop import Overlays
from mazeviz.model.timeline import Timeline
from mazeviz.view.graphics.pixels import blank
from mazeviz.view.layout import Look
from mazeviz.view.renderer import Renderer
from mazeviz.view.scene import Card, Scene

IMAGES = Path(__file__).parent / "images"
CLIP = "record --size 104x58 --seed 11 --clean --seconds 11 --fps 20 --resolution 848x480 --force -o"


def scenes(settings: Settings, *moments: Moment) -> list[Scene]:
    timeline = Timeline(Chapter(settings, goals=(build(settings).default_goal,)))
    list(timeline.work())
    list(timeline.board.answer.shares.record())
    return [Scene(timeline, timeline.clamp(moment), Look(clean=True)) for moment in moments]


def save_row(name: str, row: list[Scene], size: tuple[int, int]) -> None:
    """The boards of these scenes, side by side."""
    strip, frame = blank((size[0] * len(row), size[1])), blank(size)
    for index, scene in enumerate(row):
        Renderer().draw(frame, scene)
        strip.blit(frame, (index * size[0], 0))
    pygame.image.save(strip, IMAGES / f"{name}.png")


def draw_rules() -> None:
    small, large = Settings(4, 4, 7), Settings(12, 10, 21, style="winding")
    save_row("tiles", [replace(scenes(small, BEGINNING)[0], card=Card(figure="tiles"))], (900, 440))
    save_row("round", scenes(small, *(Moment(Phase.GROW, step) for step in (1, 2, 3, 4))), (320, 300))
    finishes = Moment(Phase.DOORS, 1), Moment(Phase.DOORS, inf), Moment(Phase.JOINS, inf)
    save_row("finish", scenes(large, *finishes), (360, 290))
    spreading, traced = scenes(replace(large, style="connected"), Moment(Phase.SEARCH, 30), END)
    save_row("search", [spreading, traced, replace(traced, overlays=Overlays(all_routes=True))], (360, 290))


def save_window(name: str, stage: Stage, frames: int = 40) -> None:
    for _ in range(frames):
        stage.frame(0.1)
    stage.state.say("")
    stage.finish()
    pygame.image.save(stage.surface, IMAGES / f"{name}.png")


def paused(chords: str, moment: Moment) -> Stage:
    stage = Stage(Chapter(Settings(seed=SEED)), size=(1280, 720))
    stage.finish(chords)
    stage.state.player.hold(moment)
    stage.state.cursor = None
    return stage


def draw_windows() -> None:
    growing = paused("", Moment(Phase.GROW, 15))
    growing.state.cursor = growing.state.track.part_at(Moment(Phase.GROW, 14, 1))
    save_window("window", growing)
    save_window("inside", paused("End Enter Q Q Shift+I", Moment(Phase.SEARCH, 150)))
    save_window("unfolded", paused("End Enter Shift+U", Moment(Phase.SEARCH, 72)))
    save_window("compare", paused("2", END))
    walking = Stage(Chapter(Plane(7), stops=()), size=(1280, 720))
    walking.finish()
    for _ in range(2):
        for arrow in walking.arrows_to_beacon()[:40]:
            walking.finish(arrow)
            walking.frame(0.04)
    save_window("endless", walking, 1)


with TemporaryDirectory() as os.environ["XDG_STATE_HOME"]:  # so that nothing done here is kept as work
    draw_rules()
    draw_windows()
    main([*CLIP.split(), str(IMAGES / "show.gif")])
