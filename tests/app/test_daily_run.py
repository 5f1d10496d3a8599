"""The daily run."""

import re
from datetime import date, timedelta

import numpy as np
import pygame
import pytest

from mazeviz.app.daily_run import DailyRun
from mazeviz.engine.box import Box
from mazeviz.engine.maze import Maze
from mazeviz.engine.solve import solve
from mazeviz.files.autosave import autosave_folder, make_autosave_folder
from mazeviz.files.daily_records import DayRecord, load_records, records_path, save_record
from mazeviz.model.daily import daily_chapter, planned_legs
from tests.driver import Driver

DAY = date(2027, 1, 1)
BEACONS = [(22, -1), (61, -2), (101, -17), (155, 24), (149, 54)]  # of that day, in every release


def running(day=DAY):
    driver = Driver(size=(900, 600))
    driver.app.hand_to(DailyRun(driver.app, day))
    return driver.tick(0)


def walk_legs(driver, legs=range(5)):
    for number in legs:
        driver.walk_along(driver.mode.walk.course.plan[number].route)
    return driver


def best():
    return load_records()[0][DAY].best


def test_the_title_names_the_day():
    assert re.fullmatch(r"exploring at -?\d+,-?\d+ - daily 2027-01-01 - mazeviz", running().title)


@pytest.mark.parametrize("day", [date.min, date.max, *(DAY + timedelta(61 * n) for n in range(6))])
def test_any_day_has_five_true_shortest_routes_of_a_fair_length(day):
    plane = daily_chapter(day).plane
    routes = [leg.route for leg in planned_legs(plane)]
    assert [len(plane.world.route(route[0], route[-1])) for route in routes] == list(map(len, routes))
    assert len(routes) == 5 and 320 <= sum(map(len, routes)) <= 485


def test_the_earliest_day_can_be_played():
    assert len(running(date.min).app.scene().week) == 1


def test_quitting_and_coming_back_resumes_it():
    first = walk_legs(running(), range(2)).run("walk.hint walk.left walk.up").quit()
    again = running()
    assert again.walker.trail == first.walker.trail and again.mode.walk.course.helped
    assert again.mode.walk.course.progress_at((0, 0)) == first.mode.walk.course.progress_at((0, 0))


def test_the_best_result_of_the_day_is_kept_and_shown():
    driver = walk_legs(running())
    score = driver.mode.walk.course.score
    driver.run("daily.restart")
    walk_legs(driver.walk_along([*(route := driver.mode.walk.course.plan[0].route)[:9], *route[7::-1]])).quit()
    assert (
        driver.mode.walk.course.score
        < score
        == best()
        == next(each.score for each in running().app.scene().week if each.day == DAY)
    )


def test_a_helped_run_sets_no_record():
    driver = walk_legs(running().run("walk.hint")).quit()
    assert driver.mode.walk.course.legs[0].points == 0 and best() is None


def test_nothing_lifts_the_fog_before_the_end():
    driver = running().press("D Escape W Enter Space End S A T N Escape")
    assert (
        driver.app.scene().in_fog and not driver.mode.walk.course.helped and isinstance(driver.app.controller, DailyRun)
    )


def test_the_ending_shows_the_whole_trail_and_each_legs_figures():
    driver = walk_legs(running()).rest()
    scene, world = driver.app.scene(), driver.chapter.plane.world
    assert not scene.in_fog and all(map(driver.camera.box.holds, driver.walker.trail))
    for result, leg in zip(scene.results.legs, driver.mode.walk.course.legs, strict=True):
        box = Box(*leg.start, 1, 1).widened(200)
        maze, goal = Maze(world.walls_in(box)), tuple(np.subtract(leg.beacon, box.corner).tolist())
        expanded = [solve(maze, (200, 200), goal, solver=name).expanded for name in ("bfs", "astar")]
        assert result == (leg.fewest, leg.fewest, leg.fewest + 1, *expanded, False)


def test_the_copied_result_is_one_line_with_the_command(monkeypatch):
    monkeypatch.setattr(pygame.scrap, "put_text", (copied := []).append)
    walk_legs(running()).run("edit.copy")
    assert "\n" not in copied[0] and "points" in copied[0] and copied[0].endswith("mazeviz --daily 2027-01-01")


@pytest.mark.parametrize("damage", [b"", b"{", b'{"2027-01-01": {"best": "high"}}', b"\xff\xfe"])
def test_damaged_records_are_set_apart_and_never_overwritten(damage):
    for _ in range(2):
        make_autosave_folder()
        records_path().write_bytes(damage)
        driver = running()
        assert "set apart" in driver.message
        driver.run("walk.hint").quit()
    assert [path.read_bytes() for path in autosave_folder().glob("daily-damaged*")] == [damage] * 2


def test_a_command_that_would_change_the_run_is_refused():
    driver = running()
    chapter = driver.chapter
    assert driver.run("maze.new").chapter is chapter and "no part of the daily run" in driver.message


def test_a_better_score_from_another_window_stays():
    save_record(DAY, DayRecord(best=400))
    save_record(DAY, DayRecord(best=300))
    assert best() == 400


def test_the_document_waits_during_a_run():
    driver = Driver().add_stop("Mine")
    talk = driver.talk
    assert driver.run("daily.today walk.right walk.down mode.maze").app.session.talk == talk


def test_the_date_alone_gives_the_run():
    plane = daily_chapter(DAY).plane
    assert (plane.seed, [leg.route[-1] for leg in planned_legs(plane)]) == (20270101, BEACONS)


@pytest.mark.parametrize("before", ["walk.hint", "walk.left walk.up walk.right walk.down"])
def test_a_run_that_is_begun_again_is_practice_and_says_so(before, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "put_text", (copied := []).append)
    running().run(f"{before} daily.restart").click_on("Start again").quit()
    driver = running()
    assert driver.ui.scene().controls.document.state == "practice" and not driver.walker.moves
    assert "practice" in walk_legs(driver).rest().caption and driver.run("edit.copy").quit()
    assert "practice" in copied[0] and best() is None


def test_a_run_after_the_ending_sets_no_record():
    driver = running()
    walk_legs(driver.walk_along([*(route := driver.mode.walk.course.plan[0].route)[:9], *route[7::-1]]))
    score = driver.mode.walk.course.score
    walk_legs(driver.run("daily.restart")).quit()
    assert driver.mode.walk.course.score > score == best()


def test_of_two_windows_the_run_that_has_gone_further_is_kept():
    first, second = running(), running()
    walk_legs(first, range(2)).rest()
    assert "gone further" in second.walk_along(second.mode.walk.course.plan[0].route[:2]).rest().message
    assert second.quit() and running().walker.trail == first.walker.trail


def test_and_a_first_run_over_any_practice():
    first = walk_legs(running(), [0]).rest()
    second = running().run("daily.restart").click_on("Start again").rest()
    walk_legs(first, [1]).rest()
    walk_legs(second, range(4)).quit()
    again = running()
    assert again.walker.trail == first.walker.trail and walk_legs(again, range(2, 5)).quit() and best() >= 500


def test_a_finished_first_run_is_final():
    first, second = running(), running()
    walk_legs(first.run("walk.hint")).rest()
    walk_legs(second.walk_along([*(route := second.mode.walk.course.plan[0].route)[:3], *route[1::-1]])).quit()
    assert best() is None
