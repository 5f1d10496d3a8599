"""What the window shows, square by square, beside what the plain rules say."""

from itertools import pairwise, product

import numpy as np
import pygame
import pytest
from PIL import Image

from mazeviz import Settings, build
from mazeviz.engine.generate import generate_with_colonies
from mazeviz.engine.tiles import members
from mazeviz.engine.wfc import GrowthStep
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import Phase
from mazeviz.view.colour import rgb
from mazeviz.view.theme import THEMES
from tests import plain
from tests.driver import Driver
from tests.sight import Sight, apart

SETTINGS = Settings(15, 8, 5)
MAZE = build(SETTINGS)
START, GOAL = MAZE.default_start, MAZE.default_goal

SQUARES = list(product(*map(range, MAZE.size)))


def searched(**look):
    return Driver(Chapter(SETTINGS, goals=(GOAL,)), eased=False, **look)


@pytest.mark.parametrize("theme", THEMES)
def test_the_finished_maze_shows_its_walls(theme):
    sight = Sight(searched(theme=theme).hold(Phase.GOAL, 1))
    squares = [square for square in SQUARES if min(apart(square, end) for end in (START, GOAL)) > 2]
    assert [sight.is_wall(x, y) for x, y in squares] == [MAZE.walls[y, x] for x, y in squares]


@pytest.mark.parametrize("size", [(1280, 720), (330, 250)])
def test_fog_hides_all_that_the_walker_has_not_seen(size):
    driver = Driver(Chapter(Settings(40, 20, 5)), size, eased=False).press("End D F")
    sight, maze, seen = Sight(driver), driver.state.board.maze, driver.state.session.walker.seen
    unseen = [(x, y) for y, x in np.argwhere(~seen) if apart((x, y), maze.start) > 12 < apart((x, y), maze.goals[0])]
    assert len(unseen) > 2000 and len({tuple(sight.colour(x, y)) for x, y in unseen}) == 1
    assert not driver.press("D").app.scene().in_fog
    assert len({tuple(colour) for colour in map(Sight(driver).colour, *zip(*unseen, strict=True))}) > 1


@pytest.mark.parametrize("sweeps", [4, 8, 11])
def test_a_superposed_cell_shows_how_many_tiles_it_has(sweeps):
    settings = Settings(28, 16, 11)
    pictures = list(plain.grow(settings))
    changes = 1 + sum((before != after).any() for before, after in pairwise(pictures[:sweeps]))
    sight, counts = (
        Sight(Driver(Chapter(settings)).hold(Phase.GROW, 1 + changes)),
        np.bitwise_count(pictures[sweeps - 1]),
    )
    shown = {(x, y): sight.digit(2 * x + 1.5, 2 * y + 1.5) for y, x in np.argwhere(counts > 1).tolist()}
    assert shown and shown == {(x, y): counts[y, x] for x, y in shown}


def test_walls_of_one_colony_share_a_hue_unless_plain_walls_are_asked_for():
    settings = Settings(100, 56, 11)
    colonies = np.zeros((56, 100), int)
    for step in generate_with_colonies(settings):
        if isinstance(step, GrowthStep):
            colonies[step.y, step.x] = step.colonies
    driver = Driver(Chapter(settings)).hold(Phase.GOAL, 1)
    sight, walls = Sight(driver), driver.state.board.maze.walls
    for colony in np.argsort(-np.bincount(colonies.ravel()))[:4]:
        squares = np.argwhere(np.pad((colonies == colony).repeat(2, 0).repeat(2, 1), 1) & walls)
        hue = np.median([pygame.Color(*sight.colour(x, y).tolist()).hsva[0] for y, x in squares[::5]])
        assert abs(hue - pygame.Color(rgb(sight.theme.colonies[colony % 8])).hsva[0]) < 14
    sight = Sight(driver.press("Shift+C"))
    assert {tuple(sight.colour(x, y)) for y, x in np.argwhere(walls)[2000::97]} == {rgb(sight.theme.wall)}


@pytest.mark.parametrize("sweeps", [1, 2, 5])
def test_close_up_a_superposed_cell_shows_just_its_own_tiles(sweeps):
    settings = Settings(6, 4, 7)
    cells = list(plain.grow(settings))[sweeps - 1]
    sight = Sight(Driver(Chapter(settings), (1920, 1080)).hold(Phase.GROW, 1 + sweeps))
    assert (np.bitwise_count(cells) > 1).any()
    for y, x in np.argwhere(np.bitwise_count(cells) > 1).tolist():
        shown = set()
        for across, down in set(product((-0.64, 0, 0.64), repeat=2)) - {(0, 0)}:
            inks = {
                (u, v): sight.colour(2 * x + 1.5 + across + (u - 0.5) / 8, 2 * y + 1.5 + down + (v - 0.5) / 8)
                for u, v in product((0, 1), repeat=2)
            }
            shown.add(
                frozenset(
                    at for at, ink in inks.items() if sight.role(ink, "maybe_wall", "maybe_floor") == "maybe_wall"
                )
            )
        assert shown - {frozenset()} == {frozenset(plain.WALLS[tile]) for tile in members(cells[y, x])}


def test_a_clean_board_fills_the_window_and_puts_an_idle_cursor_away():
    driver = Driver(clean=True).press("End")
    assert driver.state.camera.area == driver.surface.get_rect() and driver.app.scene().cursor
    driver.rest()
    assert not driver.app.scene().cursor and [target.kind for _, target in driver.app.pointer.targets] == ["board"]
    assert driver.press("Left").app.scene().cursor and driver.press("Shift+P").target("bar")


def test_a_picture_fades_into_the_maze_that_was_read_from_it():
    driver = Driver().drop(str(plain.DATA / "pictures" / "tinted.png"))
    paper = Image.open(plain.DATA / "pictures" / "tinted.png").convert("RGB").getpixel((0, 0))
    assert tuple(Sight(driver.hold(Phase.GOAL, 0.1)).colour(5, 5)) == paper
    sight = Sight(driver.hold(Phase.GOAL, 1))
    assert tuple(sight.colour(5, 5)) == rgb(sight.theme.floor)
