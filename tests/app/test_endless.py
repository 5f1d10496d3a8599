"""Exploring the endless maze in the window."""

import shlex
from dataclasses import replace
from itertools import pairwise, product
from math import dist
from unittest.mock import patch

import numpy as np
import pygame
import pytest

from mazeviz import Endless
from mazeviz.app.commands.file import command_line
from mazeviz.cli.loading import load
from mazeviz.cli.options import parse
from mazeviz.engine.box import Box
from mazeviz.files.opening import open_latest_autosave
from mazeviz.model.beacon_course import BeaconCourse, treasure_places
from mazeviz.model.chapter import Chapter, Plane
from mazeviz.model.chunk_cache import PATCH, RING, ChunkCache
from mazeviz.model.moment import Phase
from mazeviz.model.walk import CourseProgress
from mazeviz.view.endless import draw_plane
from mazeviz.view.graphics.canvas import Canvas
from mazeviz.view.graphics.colour import rgb
from mazeviz.view.graphics.pixels import blank
from mazeviz.view.graphics.theme import load_theme
from mazeviz.view.search.panel import whereabouts
from tests.driver import Driver
from tests.picture import Picture
from tests.sight import Sight

WORLD = Endless(7)


def exploring(at=(0, 0), **look):
    driver = Driver(Chapter(Plane(7, at=at)), (900, 600), **look)
    driver.rest()
    return driver


def walk_to(driver, goal):
    return driver.walk_along(WORLD.route(driver.walker.position, goal)).rest()


@pytest.mark.parametrize("at", [(0, 0), (-3071, 3070), (2_000_000_000, -2_000_000_000 + 30)])
def test_it_opens_on_the_floor_and_shows_the_true_walls_anywhere(at):
    driver = exploring(at, colonies=False)
    x, y = start = WORLD.nearest_floor(at)
    assert driver.title == f"exploring at {x},{y} - seed 7 - mazeviz" and driver.walker.position == start
    sight, walls = Sight(driver), WORLD.walls(x - 9, y - 9, 7, 18)
    assert [sight.is_wall(x - 9 + u, y - 9 + v) for v, u in product(range(18), range(7))] == walls.ravel().tolist()


def test_ground_plays_its_own_history_as_it_comes_near():
    driver = Driver(Chapter(Plane(7)), (1280, 720), colonies=False, panel=False)
    ground, chunk_cache, kinds = WORLD.history(-6, -6, 12, 12), driver.board.chunk_cache, set()
    for _ in range(40):
        sight = Sight(driver.tick(0.04))
        for v, u in product(range(12), repeat=2):
            x, y = 2 * (u - 6), 2 * (v - 6)
            near = chunk_cache.clocks[
                np.ix_(*((np.arange(-1, 2) + side // PATCH) % (RING // PATCH) for side in (y, x)))
            ]
            role = sight.role(sight.colour(x + 0.1, y + 0.1), "untouched", "wall", "floor", "maybe_wall", "ember")
            if abs(x) > 3 and near.max() < ground.touched[v, u] - 1:
                assert role == "untouched"
            if abs(x) > 3 and near.min() > ground.decided[v, u] + 9:
                assert sight.is_wall(x, y) == ground.walls[2 * v, 2 * u] or ground.doors[2 * v, 2 * u]
            kinds.add(role)
    assert kinds == {"untouched", "wall", "floor", "maybe_wall", "ember"}


def test_what_has_been_seen_stays_grown_after_it_has_been_forgotten():
    driver = exploring(eased=False)
    before, chunk_cache = driver.picture(), driver.board.chunk_cache
    driver.camera.pan(-RING * driver.camera.scale, 0)
    driver.ui.mouse.cancel()
    driver.tick(0).rest()
    assert not chunk_cache.has((0, 0))
    driver.app.look = replace(driver.app.look, eased=True)
    driver.camera.pan(RING * driver.camera.scale, 0)
    driver.ui.mouse.cancel()
    driver.until(lambda: all(map(chunk_cache.has, product((-1, 0), repeat=2))), 0)
    assert np.mean(np.asarray(Picture(driver.tick(0).surface).image) != np.asarray(before.image)) < 0.05


def treasure_near(driver):
    x, y = driver.walker.position
    places = map(tuple, treasure_places(7, Box(x - 18, y - 18, 36, 36)).tolist())
    return min(filter(driver.mode.walk.course.is_floor, places), key=lambda place: len(WORLD.route((x, y), place)))


def test_the_seed_fixes_a_course_of_ever_longer_legs():
    driver = exploring()
    course = driver.mode.walk.course
    for _ in range(3):
        walk_to(driver, course.beacon)
    assert [leg.fewest for leg in course.legs] == sorted(WORLD.solve(*leg[:2]).length for leg in course.legs)
    assert course.score == 300 + 10 * len(course.taken)


def test_the_course_the_trail_and_the_map_are_resumed():
    first = exploring().run("walk.fog")
    walk_to(walk_to(first, first.mode.walk.course.beacon), treasure_near(first)).quit()
    again = Driver(open_latest_autosave(), (900, 600)).rest()
    assert again.chapter.walk == first.chapter.walk and again.walker.trail == first.walker.trail
    assert again.board_picture() == first.board_picture()


def test_the_caption_of_a_beacon_goes_with_the_next_move():
    driver = exploring()
    assert walk_to(driver, driver.mode.walk.course.beacon).caption.startswith("Beacon 1 in")
    assert driver.walk_along(driver.walker.trail[:-3:-1]).caption.startswith("Beacon 2 is")


def test_the_far_corner_has_a_way_to_its_beacon():
    driver = exploring((2_000_000_000, -2_000_000_000)).run("walk.answer").rest()
    assert driver.title.startswith("solved in 30 steps")


def test_the_inspector_knows_the_pointed_square():
    driver = exploring((500, -500))
    route = WORLD.route(driver.walker.position, WORLD.nearest_floor((512, -509)))
    scene = driver.click(driver.pixel(route[-1])).rest().point(route[3]).app.scene()
    assert scene.named(scene.pointed) == "{}, {}".format(*route[3])
    assert whereabouts(scene, driver.board.search, scene.pointed).startswith("is 3 steps away")


def test_a_click_spreads_the_tree_from_the_walker_and_leaves_a_guide():
    driver = exploring((500, -500))
    start, goal = driver.walker.position, WORLD.nearest_floor((512, -509))
    driver.click(driver.pixel(goal)).rest()
    route = WORLD.solve(start, goal).route
    assert driver.title.startswith(f"solved in {len(route) - 1} steps")
    sight = Sight(driver)
    assert all(
        sight.role(sight.colour(*square), "route", "search_floor", "tree_far") == "route"
        for square in route[2:-2]
        if driver.camera.box.holds(square)
    )
    assert driver.run("walk.toggle").walker.guide[-1] == goal


def test_a_goal_beyond_reach_is_refused_and_the_view_spans_2048_squares():
    driver = exploring().run("view.zoom_out " * 12)
    driver.rest()
    assert driver.camera.box.width in (2048, 2049)
    driver.click(np.add(driver.camera.area.topleft, 3))
    assert "reaches 1,000 squares" in driver.message
    driver.run("view.fit").rest()
    assert driver.camera.box.width < 100


def test_a_typed_position_is_gone_to():
    driver = exploring().run("endless.go_to").write("-123456, 789").press("Enter")
    assert driver.walker.position == WORLD.nearest_floor((-123456, 789))


def test_the_copied_command_comes_back_to_the_walker():
    driver = exploring()
    walk_to(driver, driver.mode.walk.course.beacon)
    _, options = parse(shlex.split(command_line(driver.mode.chapter_from_here()))[1:])
    assert load(options).chapter.plane == replace(driver.chapter.plane, at=driver.walker.position)


def test_each_mode_is_as_it_was_left():
    driver = Driver().run("play.end marker.treasure mode.endless")
    walk_to(driver, driver.mode.walk.course.beacon)
    assert driver.run("mode.maze").chapter.treasures and driver.run("mode.endless").mode.walk.course.beacons == 1


def test_the_loop_flies_on_and_leaves_the_users_course_alone():
    driver = exploring()
    walk = walk_to(driver, driver.mode.walk.course.beacon).chapter.walk
    driver.run("play.loop speed.16").until(lambda: dist(driver.walker.position, walk.progress.position) > 100)
    assert driver.run("walk.toggle").walker.position == walk.progress.position and driver.chapter.walk == walk


@pytest.mark.parametrize("other_maze", ["maze.new", "maze.sample Escape"])
def test_once_the_loop_has_left_a_walks_maze_a_command_acts_on_the_one_on_screen(other_maze):
    driver = exploring()
    walked = walk_to(driver, driver.mode.walk.course.beacon).chapter
    for name in ["play.loop", *other_maze.split()]:
        driver.run(name) if "." in name else driver.press(name)
    shown = driver.chapter
    driver.run("walk.toggle" if shown.plane else "tool.wall")
    assert driver.app.settings.seed == shown.origin.seed and bool(driver.chapter.plane) == bool(shown.plane)
    assert driver.run("edit.undo").chapter == walked


def test_all_in_view_finishes_growing_once_the_walker_rests():
    driver = exploring()
    plots = driver.camera.box.in_blocks(PATCH)
    rows, columns = np.arange(plots.y, plots.y + plots.height), np.arange(plots.x, plots.x + plots.width)
    chunk_cache = driver.board.chunk_cache
    assert chunk_cache.clocks[np.ix_(rows, columns)].min() == pytest.approx(chunk_cache.final_clock, abs=0.1)


def test_fog_shows_the_walkers_surroundings_in_its_very_first_frame():
    driver = exploring()
    driver.ui.run("walk.fog")
    x, y = driver.walker.position
    assert driver.board.chunk_cache.seen[y % RING, (x + 1) % RING]


def test_undoing_a_journey_brings_the_view_back():
    driver = exploring().run("endless.go_to").write("5000,-3000").press("Enter").run("edit.undo").rest()
    assert driver.camera.box.holds(WORLD.nearest_floor((0, 0)))


def test_a_beacon_is_celebrated_on_time_by_a_walker_who_hurries_on():
    driver = exploring()
    route = WORLD.route(driver.walker.position, driver.mode.walk.course.beacon)
    for move in pairwise(route + route[-2:-12:-1]):
        driver.walk_along(move).tick(0.04, draw=False)
    assert driver.walker.lag and 0.2 < driver.walker.since_arrival < 0.5


def test_a_detour_costs_points():
    driver = exploring()
    course, route = driver.mode.walk.course, WORLD.route(driver.walker.position, driver.mode.walk.course.beacon)
    driver.walk_along([*route[:4], *route[2::-1]]).walk_along(route)
    assert not course.taken and course.score == round(100 * (len(route) - 1) / (len(route) + 5))


def test_a_treasure_pays_only_once():
    driver = exploring()
    start, treasure = driver.walker.position, treasure_near(driver)
    once = walk_to(driver, treasure).mode.walk.course.score
    assert walk_to(walk_to(driver, start), treasure).mode.walk.course.score == once > 0


@pytest.mark.parametrize("seed", range(6))
def test_a_near_treasure_is_worth_its_detour(seed):
    plane, scores = Plane(seed), []
    for place in map(tuple, treasure_places(seed, Box(0, 0, 90, 90)).tolist()):
        start = plane.world.nearest_floor((place[0] + 2, place[1] + 1))
        if plane.world.nearest_floor(place) == place != start and len(way := plane.world.route(start, place)) <= 7:
            break
    for detour in [start], way + way[-2::-1]:
        course = BeaconCourse(plane, ChunkCache(plane.world), CourseProgress(start, start))
        for square in detour[1:] + plane.world.route(start, course.beacon)[1:]:
            course.enter(square, (0, 0))
        scores.append(course.score)
    assert scores[1] >= max(scores[0], 110)


def test_a_treasure_pays_for_a_detour_only_on_its_own_leg():
    driver = exploring()
    course = walk_to(driver, treasure_near(driver)).mode.walk.course
    route = WORLD.route(walk_to(driver, course.beacon).walker.position, course.beacon)
    taken = len(course.taken)
    driver.walk_along([*route[:16], *route[14::-1]]).walk_along(route)
    fewest, detour = len(route) - 1, 30 - 12 * (len(course.taken) - taken)
    assert course.legs[1].points == round(100 * fewest / (fewest + detour))


@pytest.mark.parametrize("help_taken", ["walk.hint", "walk.answer play.end walk.toggle"])
def test_a_leg_that_saw_the_way_scores_nothing(help_taken):
    driver = exploring().run(help_taken)
    assert walk_to(driver, driver.mode.walk.course.beacon).caption.startswith("Beacon 1 in")
    assert driver.mode.walk.course.legs[0].points == 0 and "with help" in driver.caption


@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_the_compass_stands_at_the_edge_towards_the_beacon(way):
    driver = exploring(colonies=False)
    driver.mode.walk.course.beacon = tuple(np.multiply(way, 300).tolist())
    sight, area = Sight(driver.tick(0)), driver.camera.area
    board = sight.pixels[area.left : area.right, area.top : area.bottom]
    middle = np.median(np.argwhere((abs(board - rgb(sight.theme.route)) < 8).all(axis=2)), axis=0)
    assert (2 * middle / area.size - 1).round().tolist() == list(way)


@pytest.mark.parametrize("at", [(2_000_000_000, 2_000_000_000), (-71, 40)])
@pytest.mark.parametrize(("size", "scale"), [((1280, 720), 8), ((1280, 720), 11), ((1001, 703), 13), ((800, 600), 22)])
def test_the_edge_of_a_searchs_cutout_does_not_show(at, size, scale):
    driver = Driver(Chapter(Plane(7, at=at)), size, eased=False).run("walk.answer").tick(0).hold(Phase.SEARCH, 1)
    camera, (left, top), (width, height) = driver.camera, driver.board.corner, driver.board.maze.size
    for x, y in (left, top), (left + width, top + height):
        camera.aim((x + 0.5, y + 0.5), scale)
        scene = driver.rest().app.scene()
        pictures = [blank(size), blank(size)]
        draw_plane(Canvas(pictures[0], load_theme("dark"), 1), scene, scene.board, camera)
        with patch("mazeviz.view.endless.draw_board"):
            draw_plane(Canvas(pictures[1], load_theme("dark"), 1), scene, scene.board, camera)
        corner = pygame.Rect(0, 0, 12 * scale, 12 * scale).move_to(center=camera.area.center)
        with_cutout, bare = (pygame.surfarray.array3d(each.subsurface(corner)).astype(int) for each in pictures)
        assert bare.std() > 5 and abs(with_cutout - bare).max() <= 3
