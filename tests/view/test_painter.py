"""The short cuts that make frames quick must not change what they show."""

from itertools import combinations

import numpy as np
import pygame
import pytest

from mazeviz import Settings
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import Moment, Phase
from mazeviz.view.graphics.pixels import blank, pixels_of
from mazeviz.view.layers.ground import block_counts
from mazeviz.view.renderer import Renderer
from mazeviz.view.search.branches import draw_links
from tests.driver import Driver


def solved():
    return Driver(Chapter(Settings(200, 150, 7))).run("play.end cursor.activate")


@pytest.mark.parametrize("scale", [4, 8, 16, 64])
def test_a_picture_that_was_scrolled_and_patched_equals_a_fresh_one(scale):
    driver, random = solved(), np.random.default_rng(scale)
    driver.camera.aim((0, 0), scale)
    for phase in Phase.GROW, Phase.SEARCH:
        middle = driver.app.timeline.tracks[phase].length / 2
        for step in middle + np.arange(0, 1.5, 0.3):
            driver.player.hold(Moment(phase, float(step)))
            driver.camera.pan(*random.integers(-90, 40, 2).tolist())
            patched, fresh, scene = driver.tick(0).surface, blank(driver.surface.size), driver.ui.scene()
            Renderer().draw(fresh, scene)
            boards = (pygame.surfarray.array3d(each.subsurface(driver.camera.area)) for each in (patched, fresh))
            assert np.array_equal(*boards)


def test_during_a_zoom_the_small_walls_of_a_search_stay_on_their_squares():
    driver = solved()
    driver.camera.aim((200, 150), 4)
    driver.hold(Phase.SEARCH, 100).camera.aim((200, 150), 6)
    camera = driver.tick(0.08).camera
    assert 4.5 < camera.scale < 5.8
    ys, xs = np.mgrid[120:180, 170:230].reshape(2, -1)
    across, down = camera.centres(np.stack([xs, ys], axis=1)).astype(int).T
    blue = pixels_of(driver.surface)[down, across] & 255
    assert np.array_equal(blue > (blue.min() + blue.max()) / 2, driver.board.maze.walls[ys, xs])


def test_blocks_counted_from_smaller_blocks_equal_those_counted_from_squares():
    walls = (np.random.default_rng(1).random((301, 259)) < 0.95).view(np.uint8)
    for finer, side in combinations([2, 4, 16, 32, 128], 2):
        counts = block_counts(block_counts(walls, finer), side, finer)
        assert np.array_equal(counts, block_counts(walls, side))
        assert counts[0, 0] == walls[:side, :side].sum()


@pytest.mark.parametrize("reach", [60, 170])
def test_links_are_rectangles_cut_to_the_clip(reach):
    ys, xs = np.mgrid[0:200:12, 0:200:12].reshape(2, -1)
    starts, colours = np.stack([xs, ys], axis=1), np.arange(1, xs.size + 1, dtype=np.uint32)
    lengths = np.where(colours[:, None] % 2, (6, 0), (0, 6))
    drawn, filled = blank((190, 180)), blank((190, 180))
    for surface in drawn, filled:
        surface.set_clip(14, 14, reach, reach - 12)
    draw_links(drawn, starts + 0.5, starts + lengths + 0.5, np.full(xs.size, 3), colours)
    for start, length, colour in zip(starts, lengths, colours.tolist(), strict=True):
        filled.fill(colour, filled.get_clip().clip((start - 1).tolist(), (length + 3).tolist()))
    assert np.array_equal(pixels_of(drawn), pixels_of(filled))
