"""Exploring the endless maze in the window."""

import shlex
from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pygame
import pytest

from mazeviz import Endless, Settings, solve
from mazeviz.app.actions.clipboard import command
from mazeviz.cli.documents import document_of
from mazeviz.cli.options import parse
from mazeviz.engine.box import Box
from mazeviz.files.kept import kept
from mazeviz.files.opening import open_file
from mazeviz.model.chapter import Chapter, Plane
from mazeviz.model.chunk_cache import PATCH, RING
from mazeviz.model.course import treasure_places
from mazeviz.model.moment import Phase
from mazeviz.view.colour import rgb
from mazeviz.view.phases.table import caption_of
from tests.driver import Driver, key_event
from tests.sight import Sight

WORLD = Endless(7)
KEYS = {(1, 0): "Right", (-1, 0): "Left", (0, 1): "Down", (0, -1): "Up"}


def exploring(at=(0, 0), **look):
    driver = Driver(Chapter(Plane(7, at=at), stops=()), (900, 600), **look)
    driver.rest()
    return driver


def walk_to(driver, goal):
    for (x, y), (u, v) in pairwise(WORLD.solve(driver.state.walking.position, goal).route):
        driver.press(KEYS[u - x, v - y], draw=False)
    driver.rest()


@pytest.mark.parametrize("at", [(0, 0), (-3071, 3070), (2_000_000_000, -2_000_000_000 + 30)])
def test_it_opens_on_the_floor_and_shows_the_true_walls_anywhere(at):
    driver = exploring(at, colonies=False)
    x, y = start = WORLD.nearest_floor(at)
    assert driver.title == f"exploring at {x},{y} - seed 7 - mazeviz" and driver.state.walking.position == start
    sight, walls = Sight(driver), WORLD.walls(x - 9, y - 9, 7, 18)
    assert [sight.is_wall(x - 9 + u, y - 9 + v) for v, u in product(range(18), range(7))] == walls.ravel().tolist()


def test_ground_plays_its_own_history_as_it_comes_near():
    driver = Driver(Chapter(Plane(7), stops=()), (1280, 720), colonies=False, panel=False)
    ground, chunk_cache, kinds = WORLD.history(-6, -6, 12, 12), driver.state.board.chunk_cache, set()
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
    before, chunk_cache = driver.picture(), driver.state.board.chunk_cache
    driver.state.camera.pan(-RING * driver.state.camera.scale, 0)
    driver.app.pointer.cancel()
    driver.tick(0).rest()
    assert not chunk_cache.has((0, 0))
    driver.state.look = replace(driver.state.look, eased=True)
    driver.state.camera.pan(RING * driver.state.camera.scale, 0)
    driver.app.pointer.cancel()
    while not all(map(chunk_cache.has, product((-1, 0), repeat=2))):
        driver.tick(0)
    assert (
        np.mean(
            np.frombuffer(pygame.image.tobytes(driver.tick(0).surface, "RGB"), np.uint8)
            != np.frombuffer(before, np.uint8)
        )
        < 0.05
    )


def test_the_seed_fixes_a_course_that_is_scored_kept_and_resumed():
    driver, beacons = exploring(), []
    for number in 1, 2, 3:
        explorer = driver.state.walking
        start, beacon = explorer.position, explorer.beacon
        beacons.append(abs(np.subtract(beacon, start)).sum())
        walk_to(driver, beacon)
        assert caption_of(driver.app.scene()).startswith(
            f"Beacon {number} in {WORLD.solve(start, beacon).length} moves"
        )
    assert beacons == sorted(beacons) and explorer.score == 300 + 10 * len(explorer.taken)
    x, y = explorer.position
    places = map(tuple, treasure_places(7, Box(x, y, 40, 40)).tolist())
    treasure = next(place for place in places if explorer.is_floor(place) and place not in explorer.taken)
    walk_to(driver, treasure)
    assert treasure in explorer.taken
    driver.state.close()
    draw_cached = Driver(size=(900, 600)).press("Ctrl+O")
    draw_cached.rest()
    assert (
        draw_cached.state.walking.standing == explorer.standing and draw_cached.state.walking.beacon == explorer.beacon
    )


def test_a_click_spreads_the_tree_from_the_walker_and_leaves_a_guide():
    driver = exploring((500, -500))
    start, goal = driver.state.walking.position, WORLD.nearest_floor((512, -509))
    driver.click(driver.pixel(goal)).rest()
    route = WORLD.solve(start, goal).route
    assert driver.title.startswith(f"solved in {len(route) - 1} steps")
    sight = Sight(driver)
    assert all(
        sight.role(sight.colour(*square), "route", "search_floor", "tree_far") == "route"
        for square in route[2:-2]
        if driver.state.camera.box.holds(square)
    )
    assert driver.press("W").state.walking.guide[-1] == goal and driver.title.startswith("exploring")
    driver.state.close()
    assert not kept()


def test_a_goal_beyond_reach_is_refused_and_the_view_spans_2048_squares():
    driver = exploring().press("O " * 12)
    driver.rest()
    assert driver.state.camera.box.width in (2048, 2049)
    driver.click(np.add(driver.state.camera.area.topleft, 3))
    assert "reaches 1,000 squares" in driver.state.message.text
    driver.press("F").rest()
    assert driver.state.camera.box.width < 100


def test_a_typed_position_is_gone_to_and_the_copied_command_comes_back_to_it():
    driver = exploring().press("G").write("far away").press("Enter")
    assert "two whole numbers" in driver.state.message.text
    driver.press("Ctrl+U").write("-123456, 789").press("Enter")
    here = driver.state.walking.position
    assert here == WORLD.nearest_floor((-123456, 789))
    _, options = parse(shlex.split(command(driver.state.chapter, here))[1:])
    assert document_of(options, finished=False).chapter.plane == Plane(7, 2, here)


def test_keys_go_between_the_scenes_and_each_is_as_it_was_left():
    driver = Driver().press("End T 3")
    walk_to(driver, driver.state.walking.beacon)
    assert driver.press("1").state.chapter.treasures and driver.press("3").state.walking.beacons == 1
    assert "with an edge" in driver.press("T").state.message.text


def test_the_loop_flies_on_and_leaves_the_users_course_alone():
    driver, phases = exploring(), []
    walk_to(driver, driver.state.walking.beacon)
    standing = driver.state.walking.standing
    driver.press("L + + + +")
    while phases.count(Phase.TRACE) < 2:
        if phases[-1:] != [phase := driver.tick(0.05, draw=False).state.player.moment.phase]:
            phases.append(phase)
    assert driver.state.on_foot.position != standing.position
    assert driver.press("W").state.walking.standing == standing


def test_a_walk_ends_with_its_treasure_and_the_fog_stays_for_the_next_maze():
    driver = Driver(Chapter(Settings(3, 2, 1))).press("End").point((3, 3)).press("T D")
    walker = driver.state.walking
    for goal in driver.state.chapter.treasures + driver.state.chapter.goals:
        for (x, y), (u, v) in pairwise(solve(walker.maze, walker.position, goal).route):
            driver.press(KEYS[u - x, v - y])
    assert "with 1 of 1 treasure" in caption_of(driver.app.scene()) and walker.since_arrival == 0
    scene = driver.press("N").app.scene()
    assert scene.in_fog and scene.walker.moves == 0 and driver.title.startswith("walking")
    driver.state.close()
    assert any(open_file(path).walk == walker.walk for path in kept())


def test_all_in_view_finishes_growing_once_the_walker_rests():
    driver = exploring()
    plots = driver.state.camera.box.in_blocks(PATCH)
    rows, columns = np.arange(plots.y, plots.y + plots.height), np.arange(plots.x, plots.x + plots.width)
    chunk_cache = driver.state.board.chunk_cache
    assert chunk_cache.clocks[np.ix_(rows, columns)].min() == pytest.approx(chunk_cache.final_clock, abs=0.1)


def test_fog_shows_the_walkers_surroundings_in_its_very_first_frame():
    driver = exploring()
    driver.app.handle(key_event("D"))
    x, y = driver.state.walking.position
    assert driver.state.board.chunk_cache.seen[y % RING, (x + 1) % RING]


def test_undoing_a_journey_brings_the_view_back():
    driver = exploring().press("G").write("5000,-3000").press("Enter Ctrl+Z")
    driver.rest()
    assert driver.state.camera.box.holds(driver.state.walking.position)


def test_a_beacon_is_celebrated_on_time_by_a_walker_who_hurries_on():
    driver = exploring()
    explorer = driver.state.walking
    route = WORLD.solve(explorer.position, explorer.beacon).route
    for (x, y), (u, v) in pairwise(route + route[-2:-12:-1]):
        driver.press(KEYS[u - x, v - y], draw=False).tick(0.04, draw=False)
    assert explorer.lag and 0.2 < explorer.since_arrival < 0.5


def test_a_detour_costs_points_and_a_treasure_pays_only_once():
    driver = exploring()
    explorer = driver.state.walking
    start, beacon = explorer.position, explorer.beacon
    treasure = next(
        place for place in map(tuple, treasure_places(7, Box(-18, -18, 36, 36)).tolist()) if explorer.is_floor(place)
    )
    for square in (treasure, start, treasure):
        walk_to(driver, square)
    assert treasure in explorer.taken and explorer.score == 10 * len(explorer.taken) and not explorer.beacons
    moves = explorer.moves + WORLD.solve(treasure, beacon).length
    walk_to(driver, beacon)
    assert explorer.score - 10 * len(explorer.taken) == round(100 * WORLD.solve(start, beacon).length / moves) < 100


@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_the_compass_stands_at_the_edge_towards_the_beacon(way):
    driver = exploring(colonies=False)
    driver.state.walking.beacon = tuple(np.multiply(way, 300).tolist())
    sight, area = Sight(driver.tick(0)), driver.state.camera.area
    board = sight.pixels[area.left : area.right, area.top : area.bottom]
    middle = np.median(np.argwhere((board == rgb(sight.theme.route)).all(axis=2)), axis=0)
    assert (2 * middle / area.size - 1).round().tolist() == list(way)


def test_a_walk_that_is_refused_when_its_turn_comes_costs_only_a_message():
    driver = Driver().hold(Phase.GROW, 3)
    driver.state.wants_walk = True  # as after N in fog, if Home comes before the maze is known
    assert "still growing" in driver.tick(0).state.message.text and not driver.state.walking
