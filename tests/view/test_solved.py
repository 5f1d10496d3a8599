"""The last frame of the show."""

import numpy as np
import pytest

from mazeviz import Maze
from mazeviz.engine.settings import Settings
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import Phase
from mazeviz.view.graphics.colour import rgb
from mazeviz.view.graphics.theme import THEMES
from tests.driver import Driver
from tests.sight import Sight, apart, words_on
from tests.view.test_themes import contrast


def colourfulness(driver):
    area = driver.camera.area
    return np.ptp(Sight(driver).pixels[area.left : area.right, area.top : area.bottom], axis=2).mean()


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("size", [(8, 5), (28, 16), (90, 52), (300, 170)])
def test_the_walls_get_their_colours_back(size, theme):
    driver = Driver(Chapter(Settings(*size, 7)), theme=theme).run("play.end")
    grown = colourfulness(driver)
    assert colourfulness(driver.run("cursor.activate play.end")) > 0.7 * grown


def test_the_route_lights_the_floor_beside_it():
    driver = Driver().run("play.end cursor.activate play.end")
    route, sight = driver.board.solution.route, Sight(driver)
    x, y = next(here for before, here, after in zip(route, route[1:], route[2:], strict=False) if before[1] == after[1])
    gold = rgb(sight.theme.route)
    assert apart(sight.colour(x, y + 0.35), gold) < 0.75 * apart(rgb(sight.theme.floor), gold)


def test_the_panel_gives_the_result(monkeypatch):
    driver = Driver().run("play.end cursor.activate play.end")
    written, solution = words_on(driver, monkeypatch), driver.board.solution
    for label, value in ("Steps", solution.length), ("Squares expanded", solution.expanded):
        assert written[written.index(label) - 1] == f"{value:,}"


def test_the_panel_counts_one_in_the_singular(monkeypatch):
    corridor = Maze(np.array([[True] * 4, [True, False, False, True], [True] * 4]), (1, 1), goals=((2, 1),))
    driver = Driver(Chapter.of(corridor, "corridor")).run("play.end").rest().run("play.end").rest()
    assert {"Step", "Shortest route"} <= set(words_on(driver, monkeypatch))


@pytest.mark.parametrize("theme", THEMES)
def test_the_walls_of_a_race_show_on_explored_floor(theme):
    driver = Driver(Chapter(Settings(28, 16, 7)), theme=theme).run("compare.solvers play.end")
    sight, maze = Sight(driver), driver.board.maze
    middles = {(x, y): int.from_bytes(bytes(sight.colour(x, y).tolist())) for x in range(20, 30) for y in range(2, 12)}
    wall, floor = (np.median([c for at, c in middles.items() if maze.is_floor(at) == kind]) for kind in (False, True))
    assert contrast(int(wall), int(floor)) > 1.35


@pytest.mark.parametrize(("step", "part"), [(30, 0), (30, 2), (70, 0)])
def test_the_frontier_has_one_count(step, part, monkeypatch):
    driver = Driver(Chapter(Settings(28, 16, 7))).run("play.end search.no_visited_set").hold(Phase.SEARCH, step, part)
    written = words_on(driver, monkeypatch)
    counts = {written[written.index(label) + 1] for label in ("Frontier", "With it")}
    assert len(counts) == 1 and f"holds {counts.pop()} squares" in driver.caption
