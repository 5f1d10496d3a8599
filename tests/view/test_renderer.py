from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import numpy as np
import pygame
import pytest

from benchmarks.peers import backtracker
from mazeviz import Maze, Settings
from mazeviz.engine.tiles import members
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import FINISHED, Moment, Phase
from mazeviz.view import canvas as canvas_module
from mazeviz.view.growth_panel import ARROWS, arrows, explain
from mazeviz.view.theme import load_theme
from tests import plain
from tests.driver import Driver

DARK = load_theme("dark")
TOUR = [
    "Space X X X X X Left",
    "Enter",
    "Escape Tab",
    "Escape End Z Z",
    "End",
    "T Left Left Enter X X X",
    "End",
    "Shift+I Z Z",
    "Shift+I Shift+V",
    "Shift+V Shift+U",
    "Escape 2 End",
    "2 End",
    "3",
    "1 1 End",
    "W",
    "F1",
]


def pixels(driver, rect):
    return pygame.surfarray.array2d(driver.surface.subsurface(rect)).T & 0xFFFFFF


@pytest.mark.parametrize("window", [(1280, 720), (700, 900)])
@pytest.mark.parametrize("size", [(9, 5), (70, 30), (80, 45), (140, 90)])
def test_the_maze_fills_the_board(size, window):
    driver = Driver(Chapter(Settings(*size, 3)), window, colonies=False).hold(Phase.GOAL, 1)
    camera = driver.state.camera
    assert max(np.divide(camera.rect(0, 0, *camera.size).size, camera.area.size)) >= 0.9


def test_from_afar_a_regular_maze_is_an_even_tone_and_its_route_shows():
    driver = Driver(Chapter.of(Maze(backtracker(400), goals=[(799, 799)]), "regular"))
    driver.state.player.hold(FINISHED)
    driver.rest()
    inner = driver.state.camera.rect(40, 40, 720, 720)
    blue = pixels(driver, inner) & 255
    assert abs(blue.mean() - ((DARK.wall & 255) + (DARK.floor & 255)) / 2) < 3
    assert blue.mean(axis=0).std() < 3 and blue.mean(axis=1).std() < 3
    driver.press("End")
    assert (pixels(driver, inner) == DARK.route).mean() > 0.01


def test_from_afar_the_tree_shows_its_living_trunks_and_nothing_beyond_its_frontier():
    driver = Driver(Chapter(Settings(700, 700, 1))).press("End Enter").hold(Phase.SEARCH, 1200)
    camera, tree = driver.state.camera, driver.state.board.search.tree
    whole = camera.rect(0, 0, *camera.size)
    green = pixels(driver, whole) >> 8 & 255
    trunk = tree.squares(tree.path_to(tree.position(tree.layer(1199)[len(tree.layer(1199)) // 2])))[100:-300]
    x, y = (camera.centres(trunk) - whole.topleft).astype(int).T
    assert np.median(green[y, x]) > 150 > 70 > np.median(green[: whole.h // 4, : whole.w // 4])
    assert green[-whole.h // 3 : -30, -whole.w // 3 : -30].max() < 45


@pytest.mark.parametrize("size", [(14, 8), (400, 300)])
def test_a_moment_looks_the_same_however_it_was_reached(size):
    chapter = Chapter(Settings(*size, 7, style="winding"))
    wanderer = Driver(chapter).press("End Enter Space")
    wanderer.state.cursor = None
    for phase in Phase:
        moment = Moment(phase, wanderer.state.timeline.tracks[phase].length // 2 + 1)
        wanderer.state.player.hold(moment)
        wanderer.press("X X Z Shift+Z Z X I O")
        wanderer.state.player.hold(moment)
        wanderer.press("F").state.cursor = None
        direct = Driver(wanderer.state.chapter)
        direct.state.player.hold(moment)
        assert wanderer.picture() == direct.picture(), phase


@pytest.mark.parametrize("text_size", [1, 1.5])
@pytest.mark.parametrize("size", [(800, 600), (1024, 768), (1280, 720), (3840, 2160)])
def test_no_text_is_clipped_or_overlaps(size, text_size, monkeypatch):
    written, write = [], canvas_module.Canvas.text

    def spy(self, text, at, points, colour, weight=canvas_module.REGULAR, align=0):
        width, height = self.width(text, points, weight), self.px(points)
        written.append((text, pygame.Rect(at[0] - align * width, at[1] - 0.4 * height, width, 0.8 * height)))
        return write(self, text, at, points, colour, weight, align)

    monkeypatch.setattr(canvas_module.Canvas, "text", spy)
    driver = Driver(Chapter(Settings(28, 16, 2**64 - 1, style="winding")), size, text_size=text_size, eased=False)
    for keys in TOUR:
        driver.press(keys).state.say("")
        written.clear()
        driver.tick(0)
        assert all(driver.surface.get_rect().contains(rect) for _, rect in written)
        assert [(one, other) for (one, a), (other, b) in combinations(written, 2) if a.colliderect(b)] == []


@pytest.mark.parametrize("size", [(1, 1), (40, 900), (900, 30), (321, 221), (500, 300)])
def test_any_smaller_window_survives(size):
    driver = Driver(size=size)
    for keys in TOUR:
        driver.press(keys)
    assert driver.title.startswith("walking")


@pytest.mark.parametrize("depth", [1, 2, 5])
def test_the_inspector_explains_each_set_from_the_neighbours_as_they_were(depth):
    growing = Driver(Chapter(Settings(12, 7, 5, depth))).state.board.growth
    for y, x in np.argwhere(growing.history.sets).tolist():
        cell = growing.cell((x, y), FINISHED)
        assert [tile for tile in range(8) if arrows(cell, tile)] == members(cell.first)
        before = Moment(Phase.GROW, growing.history.touched[y, x] - 1)
        for (dx, dy), arrow in ARROWS.items():
            if 0 <= x + dx < 12 and 0 <= y + dy < 7:
                theirs = members(growing.cell((x + dx, y + dy), before).tiles)
                for tile in range(8):
                    assert (arrow in arrows(cell, tile)) == any((tile, t, dx, dy) in plain.JOINED for t in theirs)
        assert explain(growing, (x, y), FINISHED)[0].startswith(f"Chosen in round {cell.touched.round},")


def test_two_threads_can_draw_at_once():
    """A recording does. Every size needs new glyphs, and FreeType is not safe to share."""

    def frames(driver, sizes):
        for size in sizes:
            driver.surface = pygame.Surface((size * 2, size), 0, 32)
            driver.tick(0)
        return driver.picture()

    drivers, sizes = [Driver().press("End") for _ in range(2)], range(1100, 500, -20)
    with ThreadPoolExecutor(2) as pool:
        assert len(set(pool.map(frames, drivers, ([*sizes, 400], [*sizes[::-1], 400])))) == 1


@pytest.mark.parametrize("window", [(800, 600), (1280, 720), (1920, 1080)])
def test_a_long_notice_leaves_the_board_in_view(window):
    driver = Driver(Chapter(Settings(9, 5, 3)), window).hold(Phase.GOAL, 1)
    board, whole = driver.state.camera.area, driver.surface.get_rect()
    board_before, whole_before = pixels(driver, board), pixels(driver, whole)
    driver.state.say("maze.txt: took 1 for wall and 0 for floor; no start is marked; no goal is marked. " * 3)
    driver.rest()
    assert (pixels(driver, whole) != whole_before).any()
    assert (pixels(driver, board) == board_before).all()


@pytest.mark.parametrize("height", [668, 695])
def test_a_click_on_a_long_notice_only_dismisses_it(height):
    driver = Driver(Chapter(Settings(9, 5, 3)), (1280, 720)).hold(Phase.GOAL, 1)
    whole = driver.surface.get_rect()
    before = pixels(driver, whole)
    driver.state.say("maze.txt: took 1 for wall and 0 for floor; no start is marked; no goal is marked. " * 3)
    driver.rest()
    driver.click((60, height))
    driver.rest()
    assert (pixels(driver, whole) == before).all()
