"""Routes on the plane that take long to find, as the beacon course and the search meet them."""

from mazeviz.engine import endless_route
from mazeviz.engine.steps import run
from mazeviz.model import beacon_course
from mazeviz.model.chapter import Plane
from mazeviz.model.chunk_cache import ChunkCache
from mazeviz.model.endless_board import cut_out
from mazeviz.model.walk import CourseProgress

PLANE = Plane(3, weights="across")
START = PLANE.world.nearest_floor((0, 0))


def first_leg():
    beacons = beacon_course.BeaconCourse(PLANE, ChunkCache(PLANE.world), CourseProgress(START, START))
    return beacons, PLANE.world.route(START, beacons.beacon)[1:]


def walk_and_catch_up(beacons, route):
    for square in route:
        beacons.enter(square, (0, 0))
    run(beacons.best.compute())
    beacons.score_late_legs()


def test_a_beacon_does_not_wait_for_a_slow_route(monkeypatch):
    monkeypatch.setattr(beacon_course, "LONGEST_WAIT", -1)
    beacons, route = first_leg()
    for square in route:
        beacons.enter(square, (0, 0))
    assert (beacons.beacons, beacons.legs, beacons.just_walked) == (1, [], None)


def test_a_leg_that_is_scored_late_scores_the_same(monkeypatch):
    (prompt, route), (late, _) = first_leg(), first_leg()
    walk_and_catch_up(prompt, route)
    monkeypatch.setattr(beacon_course, "LONGEST_WAIT", -1)
    walk_and_catch_up(late, route)
    assert late.just_walked == prompt.just_walked and late.score == prompt.score >= 100


def test_the_walker_sets_the_standard_where_no_route_can_be_found(monkeypatch):
    beacons, route = first_leg()
    monkeypatch.setattr(endless_route, "MAX_SEARCHED", 0)
    walk_and_catch_up(beacons, [route[0], START, *route])
    assert beacons.just_walked.fewest == len(route) + 2


def test_a_cutout_holds_both_ends_of_a_route_that_is_wider_than_it(monkeypatch):
    monkeypatch.setattr("mazeviz.model.endless_board.MAX_SQUARES", 32)
    plane = Plane(3, weights="0,0,0,0,9,0,0,0")
    ends = [plane.world.nearest_floor(square) for square in [(0, 0), (10, 12)]]
    maze, (left, top) = run(cut_out(plane, *ends))
    assert all(maze.is_floor((x - left, y - top)) for x, y in ends)
