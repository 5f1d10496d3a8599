"""What the window shows, square by square, beside what the plain rules say."""

import re
from itertools import pairwise, product

import numpy as np
import pytest

from mazeviz import Settings, build
from mazeviz.playback.moment import Phase
from mazeviz.playback.show import Show
from mazeviz.view.paint.colour import rgb
from mazeviz.view.phases.search.panel import whereabouts
from mazeviz.view.phases.table import caption_of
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
    return Driver(Show(SETTINGS, goals=(GOAL,)), eased=False, **look)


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
    driver = Driver(Show(Settings(40, 20, 5)), size, eased=False).press("End D F")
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
    sight, counts = Sight(Driver(Show(settings)).hold(Phase.GROW, 1 + changes)), np.bitwise_count(pictures[sweeps - 1])
    shown = {(x, y): sight.digit(2 * x + 1.5, 2 * y + 1.5) for y, x in np.argwhere(counts > 1).tolist()}
    assert shown and shown == {(x, y): counts[y, x] for x, y in shown}
