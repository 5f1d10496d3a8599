import gc
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pygame
import pytest

from benchmarks.peers import backtracker
from mazeviz import Maze, Settings
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import MAZE_READY, Moment, Phase
from mazeviz.model.stop import Shot
from mazeviz.view.camera import Camera
from mazeviz.view.graphics import canvas as canvas_module
from mazeviz.view.graphics.pixels import blank, pixels_of
from mazeviz.view.graphics.theme import load_theme
from mazeviz.view.layout import lay_out
from mazeviz.view.picture import picture_of
from mazeviz.view.renderer import Renderer
from tests.driver import WAYS, Driver
from tests.picture import Picture

DARK = load_theme("dark")
TOUR = [
    "play.toggle play.forward play.forward play.forward play.forward cursor.left",
    *("cursor.activate", "maze.settings", "maze.weights", "maze.shape", "maze.blank", "play.end play.back play.back"),
    *("play.end", "marker.treasure cursor.left cursor.activate play.forward play.forward", "play.end", "tool.paint"),
    *("view.escape search.code play.back", "search.code search.no_visited_set", "search.no_visited_set search.unfold"),
    *("view.escape mode.compare play.end", "mode.compare play.end", "mode.endless", "daily.today", "daily.choose"),
    *("mode.maze mode.maze play.end", "walk.toggle", "help.keys", "help.palette", "help.menus", "file.open"),
    *("file.save_as", "file.export", "talk.add_card", "talk.outline", "talk.present", "talk.stop walk.toggle"),
]


def tour(driver):
    for commands in TOUR:
        driver.app.dialogs.close_all()
        yield driver.run(commands)


def pixels(driver, rect):
    return pygame.surfarray.array2d(driver.surface.subsurface(rect)).T & 0xFFFFFF


@pytest.mark.parametrize("window", [(1280, 720), (700, 900)])
@pytest.mark.parametrize("size", [(9, 5), (70, 30), (80, 45), (140, 90)])
def test_the_maze_fills_the_board(size, window):
    driver = Driver(Chapter(Settings(*size, 3)), window, colonies=False).hold(Phase.GOAL, 1)
    camera = driver.camera
    assert max(np.divide(camera.rect(0, 0, *camera.size).size, camera.area.size)) >= 0.9


def test_from_afar_a_regular_maze_is_an_even_tone_and_its_route_shows():
    driver = Driver(Chapter.of(Maze(backtracker(400), goals=[(799, 799)]), "regular"))
    driver.player.hold(MAZE_READY)
    driver.rest()
    inner = driver.camera.rect(40, 40, 720, 720)
    blue = pixels(driver, inner) & 255
    assert abs(blue.mean() - ((DARK.wall & 255) + (DARK.floor & 255)) / 2) < 3
    assert blue.mean(axis=0).std() < 3 and blue.mean(axis=1).std() < 3
    driver.run("play.end")
    assert (pixels(driver, inner) == DARK.route).mean() > 0.01


def test_from_afar_the_tree_shows_its_living_trunks_and_nothing_beyond_its_frontier():
    driver = Driver(Chapter(Settings(700, 700, 1))).run("play.end cursor.activate").hold(Phase.SEARCH, 1200)
    camera, tree = driver.camera, driver.board.search.tree
    whole = camera.rect(0, 0, *camera.size)
    green = pixels(driver, whole) >> 8 & 255
    trunk = tree.squares(tree.path_to(tree.position(tree.layer(1199)[len(tree.layer(1199)) // 2])))[100:-300]
    x, y = (camera.centres(trunk) - whole.topleft).astype(int).T
    assert np.median(green[y, x]) > 150 > 70 > np.median(green[: whole.h // 4, : whole.w // 4])
    assert green[-whole.h // 3 : -30, -whole.w // 3 : -30].max() < 45


@pytest.mark.parametrize("size", [(14, 8), (400, 300)])
def test_a_moment_looks_the_same_however_it_was_reached(size):
    chapter = Chapter(Settings(*size, 7, style="winding"))
    wanderer = Driver(chapter).run("play.end cursor.activate play.toggle")
    wanderer.mode.cursor.hide()
    for phase in Phase:
        moment = Moment(phase, wanderer.app.timeline.tracks[phase].length // 2 + 1)
        wanderer.player.hold(moment)
        wanderer.run(
            "play.forward play.forward play.back play.fine_back play.back play.forward view.zoom_in view.zoom_out"
        )
        wanderer.player.hold(moment)
        wanderer.run("view.fit").mode.cursor.hide()
        direct = Driver(wanderer.chapter)
        direct.player.hold(moment)
        assert wanderer.board_picture() == direct.board_picture(), phase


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
    for _ in tour(driver):
        scene = driver.ui.scene()
        written.clear()
        Renderer().draw(driver.surface, replace(scene, controls=replace(scene.controls, dialogs=())))
        layers = [written.copy()]
        if driver.dialog:  # it hides whatever is under it
            written.clear()
            layout = lay_out(size, scene.look, scene.caption)
            driver.dialog.draw(canvas_module.Canvas(driver.surface, DARK, layout.unit), layout)
            layers.append(written)
        for layer in layers:
            assert [text for text, rect in layer if not driver.surface.get_rect().contains(rect)] == []
            assert [(one, other) for (one, a), (other, b) in combinations(layer, 2) if a.colliderect(b)] == []


@pytest.mark.parametrize("size", [(1, 1), (40, 900), (900, 30), (321, 221), (500, 300)])
def test_any_smaller_window_survives(size):
    *_, driver = tour(Driver(size=size))
    assert driver.title.startswith("walking")


@pytest.mark.parametrize("window", [(1, 1), (200, 200), (900, 30)])
def test_a_picture_can_be_exported_from_a_tiny_window(window):
    driver = Driver(size=window).run("mode.endless").rest()
    assert max(picture_of(driver.app.scene(), window, 3840).size) == 3840


def test_a_close_up_from_a_tiny_window_can_be_shown_in_a_large_one():
    driver = Driver(size=(1920, 1080)).run("play.end")
    driver.camera.take(Shot(5, 5, 0.01))
    assert driver.rest().camera.scale <= driver.camera.area.h


def test_a_close_up_that_would_only_cut_off_the_border_shows_the_whole_maze():
    camera = Camera()
    camera.frame(pygame.Rect(0, 0, 1000, 735), (29, 17))
    camera.close_up((10, 9), 9.5)
    assert camera.fitted
    camera.close_up((10, 9), 4)
    assert not camera.fitted


def test_the_map_shows_what_a_move_in_fog_has_revealed_at_once():
    driver = Driver(Chapter(Settings(28, 16, 7))).run("play.end cursor.activate play.end").rest()
    route = driver.board.solution.route
    driver.run("walk.toggle walk.fog view.zoom_in view.zoom_in").rest()
    for (x, y), (u, v) in pairwise(route[:6]):
        driver.ui.run(f"walk.{WAYS[u - x, v - y]}")  # with no update, so the walker is drawn where it was
        kept, fresh = blank((1280, 720)), blank((1280, 720))
        driver.ui.renderer.draw(kept, driver.app.scene())
        Renderer().draw(fresh, driver.app.scene())
        assert Picture(kept) == Picture(fresh)
        driver.rest()


def test_two_threads_can_draw_at_once():
    """A recording does. Every size needs new glyphs, and FreeType is not safe to share."""

    def frames(driver, sizes):
        for size in sizes:
            driver.surface = pygame.Surface((size * 2, size), 0, 32)
            driver.tick(0)
        return driver.picture()

    drivers, sizes = [Driver().run("play.end") for _ in range(2)], range(1100, 500, -20)
    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(frames, drivers, ([*sizes, 400], [*sizes[::-1], 400]))
    assert one == other


@pytest.mark.parametrize("window", [(800, 600), (1280, 720), (1920, 1080)])
def test_a_long_message_leaves_the_board_and_the_hints_in_view(window):
    driver = Driver(Chapter(Settings(9, 5, 3)), window).hold(Phase.GOAL, 1)
    board, whole = driver.camera.area, driver.surface.get_rect()
    board_before, whole_before = pixels(driver, board), pixels(driver, whole)
    driver.app.say("maze.txt: took 1 for wall and 0 for floor; no start is marked; no goal is marked. " * 3)
    driver.rest()
    assert (pixels(driver, whole) != whole_before).any()
    assert (pixels(driver, board) == board_before).all()
    assert (pixels(driver, whole)[-30:] == whole_before[-30:]).all()


def test_the_renderer_lets_go_of_a_maze_in_the_first_frame_without_it():
    driver = Driver().run("play.end cursor.activate play.end")
    history = weakref.ref(driver.board.search.history)
    driver.run("maze.new")
    gc.collect()
    assert history() is None


@pytest.mark.parametrize("size", [(40, 20), (154, 188), (400, 600)])
def test_a_box_hides_what_is_under_it(size):
    canvas = canvas_module.Canvas(blank(size), DARK, 1)
    canvas.surface.fill("magenta")
    canvas.box(canvas.surface.get_rect(), DARK.panel, 5)
    assert (pixels_of(canvas.surface)[5:-5] == DARK.panel).all()
