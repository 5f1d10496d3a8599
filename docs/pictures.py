"""Draws the manual's pictures and the README's clip, with the product's own renderer."""

import os
from dataclasses import replace
from datetime import date
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from mazeviz.app.daily_run import DailyRun
from mazeviz.app.presenter_window import PresenterWindow
from mazeviz.cli import main
from mazeviz.engine.settings import Settings
from mazeviz.files.shapes import mask_of_words
from mazeviz.files.video.stills import as_image
from mazeviz.model.built_in_talk import SEED
from mazeviz.model.chapter import Chapter
from mazeviz.model.edits import with_user_solver
from mazeviz.model.moment import BEGINNING, END, MAZE_READY, Moment, Phase
from mazeviz.model.stop import Overlays
from mazeviz.model.timeline import Timeline
from mazeviz.usercode.script import read_script
from mazeviz.usercode.solver import UserSolver
from mazeviz.view.graphics.pixels import blank
from mazeviz.view.layout import Look
from mazeviz.view.renderer import Renderer
from mazeviz.view.scene import Card, Scene
from tests.driver import Driver
from tests.usercode.scripts import changed

IMAGES = Path(__file__).parent / "images"
CLIP = "record --size 44x24 --seed 11 --clean --seconds 11 --fps 20 --resolution 900x500 --force -o"


def scenes(chapter: Chapter, *moments: Moment) -> list[Scene]:
    timeline = Timeline(replace(chapter, takes_default_goal=True))
    list(timeline.work())
    if answer := timeline.board.answer:
        list(answer.shares.compute())
    return [Scene(timeline, timeline.clamp(moment), Look(clean=True)) for moment in moments]


def save(name: str, surface: pygame.Surface) -> None:
    as_image(surface).save(IMAGES / f"{name}.png", optimize=True)


def save_row(name: str, row: list[Scene], size: tuple[int, int]) -> None:
    """The boards of these scenes, side by side."""
    strip, frame = blank((size[0] * len(row), size[1])), blank(size)
    for index, scene in enumerate(row):
        Renderer().draw(frame, scene)
        strip.blit(frame, (index * size[0], 0))
    save(name, strip)


def draw_boards() -> None:
    small, winding = Chapter(Settings(4, 4, 7)), Chapter(Settings(12, 10, 21, style="winding"))
    save_row("tiles", [replace(scenes(small, BEGINNING)[0], card=Card(figure="tiles"))], (900, 440))
    save_row("round", scenes(small, *(Moment(Phase.GROW, step) for step in (1, 2, 3, 4))), (320, 300))
    finishes = Moment(Phase.DOORS, 1), Moment(Phase.DOORS, inf), Moment(Phase.JOINS, inf)
    save_row("finish", scenes(winding, *finishes), (360, 290))
    spreading, traced = scenes(Chapter(Settings(12, 10, 21)), Moment(Phase.SEARCH, 30), END)
    save_row("search", [spreading, traced, replace(traced, overlays=Overlays(all_routes=True))], (360, 290))
    presets = (Chapter(Settings(16, 16, SEED, weights=name)) for name in ("posts", "across", "rooms", "weave"))
    save_row("weights", [scenes(each, MAZE_READY)[0] for each in presets], (320, 306))
    mask = mask_of_words("MAZE")
    save_row("shape", scenes(Chapter(Settings(*mask.shape[::-1], SEED, mask=mask)), MAZE_READY), (1224, 330))


def window(commands: str = "") -> Driver:
    return Driver(Chapter(Settings(seed=SEED))).run(commands)


def draw_windows() -> None:
    save("window", window().hold(Phase.GROW, 18).surface)
    save("sample", Driver(Chapter(Settings(seed=5, sample="spirals"))).hold(Phase.GROW, 118).surface)
    searched = "play.end cursor.activate"
    save("why", window("play.end").point((23, 14)).rest().surface)
    save("export", window(f"{searched} play.end file.export").rest().surface)
    save("inside", window(f"{searched} solver.astar search.code").hold(Phase.SEARCH, 150).surface)
    save("unfolded", window(f"{searched} search.unfold").hold(Phase.SEARCH, 72).surface)
    save("compare", window("mode.compare play.end").hold(Phase.TRACE, inf).surface)
    save("costs", window("example.swamp view.panel").rest().surface)

    mine = Path(os.environ["XDG_STATE_HOME"], "mine.py")
    mine.write_text(changed("astar", "return abs(", "return 5 * abs(").source, "utf-8")
    own = with_user_solver(Chapter(Settings(20, 13, SEED), terrain_seed=3), UserSolver.running(read_script(mine)))
    save("own-search", Driver(own).run(searched).hold(Phase.TRACE, inf).surface)

    daily = window()
    daily.app.hand_to(DailyRun(daily.app, date(2027, 1, 1)))
    first, second, *_ = (leg.route for leg in daily.mode.walk.course.plan)
    save("daily", daily.walk_along(first + second[1:14]).rest().press("Y").rest().surface)

    stage = (talk := window("talk.present")).app.controller
    stage.has_notes_window = True
    stage.go_to(7, 2)
    PresenterWindow(talk.app, stage).draw(desk := blank((1280, 720)), talk.rest().rest().surface, is_moving=False)
    save("presenter", desk)


with TemporaryDirectory() as os.environ["XDG_STATE_HOME"]:  # so that nothing done here is autosaved for real
    draw_boards()
    draw_windows()
    main([*CLIP.split(), str(IMAGES / "show.gif")])
