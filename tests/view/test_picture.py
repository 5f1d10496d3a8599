"""What the window shows, square by square, beside what the plain rules say."""

import re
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
from mazeviz.view.phases.table import caption_of
from mazeviz.view.search.inspector import whereabouts
from mazeviz.view.theme import THEMES
from tests import plain
from tests.driver import Driver
from tests.sight import Sight, apart

SETTINGS = Settings(15, 8, 5)
MAZE = build(SETTINGS)
START, GOAL = MAZE.default_start, MAZE.default_goal
PARENTS = plain.queue_search(MAZE, START)
SQUARES = list(product(*map(range, MAZE.size)))
CLEAR = {square for square in PARENTS if min(apart(square, end) for end in (START, GOAL)) > 2}  # of the markers


def way_home(square):
    return [square, *way_home(PARENTS[square])] if square else []


def links(pairs):
    return {frozenset(pair) for pair in pairs if set(pair) <= CLEAR}


def searched(**look):
    return Driver(Chapter(SETTINGS, goals=(GOAL,)), eased=False, **look)


@pytest.mark.parametrize("theme", THEMES)
def test_the_finished_maze_shows_its_walls(theme):
    sight = Sight(searched(theme=theme).hold(Phase.GOAL, 1))
    squares = [square for square in SQUARES if min(apart(square, end) for end in (START, GOAL)) > 2]
    assert [sight.is_wall(x, y) for x, y in squares] == [MAZE.walls[y, x] for x, y in squares]


@pytest.mark.parametrize("distance", [9, 20, 33])
def test_the_tree_links_each_square_to_its_parent_and_the_caption_counts_the_layer(distance):
    driver = searched().hold(Phase.SEARCH, distance + 1)
    reached = {square: len(way_home(square)) - 1 for square in PARENTS if len(way_home(square)) - 1 <= distance}
    assert set(Sight(driver).links(CLEAR)) == links((square, PARENTS[square]) for square in reached)
    figures = [int(figure) for figure in re.findall(r"\d+", caption_of(driver.app.scene()))]
    assert figures == [distance, list(reached.values()).count(distance), distance]


@pytest.mark.parametrize("moves", [8, 25])
def test_the_route_is_traced_from_the_goal_back(moves):
    driver, route = searched().hold(Phase.TRACE, moves), way_home(GOAL)
    sight = Sight(driver)
    lit = {pair for pair, ink in sight.links(CLEAR).items() if apart(ink, rgb(sight.theme.route)) < 90}
    assert links(pairwise(route[:moves])) <= lit <= links(pairwise(route[: moves + 1]))
    assert f" {len(route) - 1} steps" in caption_of(driver.app.scene())
    assert f" {len(route) - 1} steps" in caption_of(driver.press("End").app.scene())


def test_the_inspector_gives_each_squares_distance_and_parent():
    driver = searched().press("End")
    for square in sorted(square for square in CLEAR if len(way_home(square)) < len(way_home(GOAL)))[::23]:
        said = whereabouts(driver.app.scene(), driver.state.board.search, square)
        assert [int(figure) for figure in re.findall(r"\d+", said)] == [len(way_home(square)) - 1, *PARENTS[square]]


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


def test_branches_that_lead_to_the_frontier_are_brighter_than_those_long_dead():
    distance = 30
    frontier = [square for square in PARENTS if len(way_home(square)) - 1 == distance]
    lately = [square for square in PARENTS if distance - 4 <= len(way_home(square)) - 1 <= distance]
    alive, warm = ({square for tip in tips for square in way_home(tip)} for tips in (frontier, lately))
    inks = Sight(searched().hold(Phase.SEARCH, distance + 1)).links(CLEAR)
    living = [ink.sum() for pair, ink in inks.items() if pair <= alive]
    dead = [ink.sum() for pair, ink in inks.items() if not pair <= warm]
    assert min(living) > np.median(dead) and np.median(living) > max(dead)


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


def test_close_up_each_square_shows_its_distance():
    settings = Settings(5, 3, 7)
    driver = Driver(Chapter(settings), (1920, 1080)).press("End Enter").hold(Phase.SEARCH, 11)
    sight, tree = Sight(driver), driver.state.board.search.tree
    squares = [tree.position(place) for distance in range(2, 10) for place in tree.layer(distance)]
    assert [sight.digit(*square, reach=0.2) for square in squares] == [tree.distance(square) for square in squares]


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
