"""The daily run."""

import re
from datetime import date, timedelta
from itertools import product, repeat
from pathlib import Path

import numpy as np
import pygame
import pytest

from mazeviz.app.daily_run import DailyRun
from mazeviz.app.exports import start_export
from mazeviz.engine.box import Box
from mazeviz.engine.maze import Maze
from mazeviz.engine.solve import solve
from mazeviz.files.autosave import autosave_folder, make_autosave_folder
from mazeviz.files.daily_records import DayRecord, RunRecord, load_records, records_path, save_record
from mazeviz.model.chunk_cache import PATCH, RING
from mazeviz.model.daily import daily_chapter, planned_legs
from mazeviz.model.walk import HEADINGS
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
    first = walk_legs(running(), range(2)).run("walk.left walk.up").quit()
    again = running()
    assert again.walker.trail == first.walker.trail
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


def test_a_run_that_was_helped_in_an_earlier_release_sets_no_record():
    save_record(DAY, DayRecord(helped=(0,)))
    driver = walk_legs(running()).quit()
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
        driver.run("daily.flare").quit()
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


@pytest.mark.parametrize("before", ["daily.flare", "walk.left walk.up walk.right walk.down"])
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
    walk_legs(first).rest()
    record = load_records()[0][DAY]
    second.run("daily.flare").walk_along([*(route := second.mode.walk.course.plan[0].route)[:3], *route[1::-1]])
    assert walk_legs(second).quit() and load_records()[0][DAY] == record


def send_flares(driver, count):
    """Each from one square further along the first leg."""
    route = driver.mode.walk.course.plan[0].route
    for _ in range(count):
        driver.press("Y").walk_along(route[driver.walker.moves :][:2])
    return driver


def let_pass(driver, seconds):
    for _ in range(round(10 * seconds)):
        driver.tick(0.1, draw=False)
    return driver


def on_the_map(driver):
    """The squares round the start that are out of the fog."""
    seen = driver.board.chunk_cache.seen
    return {(x, y) for x, y in product(range(-40, 40), repeat=2) if seen[y % RING, x % RING]}


def test_a_flare_spreads_for_25_steps_along_the_corridors_and_all_of_it_is_in_view():
    driver = running()
    box, start = Box(-40, -40, 80, 80), driver.walker.position
    walls, layers = driver.chapter.plane.world.walls_in(box), [{start}]
    for _ in range(25):
        beside = {(x + dx, y + dy) for x, y in layers[-1] for dx, dy in HEADINGS.values()}
        layers.append({(x, y) for x, y in beside if not walls[y - box.y, x - box.x]}.difference(*layers))
    reached, by_lantern = set().union(*layers), on_the_map(driver)
    early = on_the_map(let_pass(driver.press("Y"), 1))
    assert layers[9] <= early and not reached <= early
    lit = {(x + dx, y + dy) for x, y in reached for dx, dy in product(range(-2, 3), repeat=2)}
    assert on_the_map(let_pass(driver, 2)) == lit | by_lantern
    assert all(map(driver.camera.box.holds, lit))
    chunks = driver.board.chunk_cache
    assert {chunks.clocks[y % RING // PATCH, x % RING // PATCH] for x, y in lit} == {chunks.final_clock}


def test_a_flares_light_stays_after_its_chunk_is_loaded_again_and_after_leaving_or_quitting():
    driver = let_pass(running().press("Y"), 3)
    lit, home = on_the_map(driver), driver.camera.target
    driver.camera.aim((RING, 0), home[2])
    let_pass(driver, 2)
    assert not driver.board.chunk_cache.has((0, 0)) and not on_the_map(driver)
    driver.camera.aim(home[:2], home[2])
    assert on_the_map(let_pass(driver, 2)) == lit
    driver.run("mode.maze").app.hand_to(DailyRun(driver.app, DAY))
    assert on_the_map(let_pass(driver.tick(0), 1)) == lit
    assert driver.quit() and on_the_map(let_pass(again := running(), 1)) == lit
    assert again.mode.walk.course.flares_left == 2


def test_three_flares_cost_no_points_and_the_result_counts_them(monkeypatch):
    monkeypatch.setattr(pygame.scrap, "put_text", (copied := []).append)
    driver = send_flares(running(), 3)
    assert "no flare" in driver.press("Y").message
    walk_legs(driver.walk_along(driver.mode.walk.course.plan[0].route[3:]), range(1, 5))
    assert "3 flares" in let_pass(driver, 2).caption and driver.run("edit.copy") and "3 flares" in copied[0]
    assert walk_legs(driver.run("daily.restart")).quit().mode.walk.course.score == best()


def test_a_second_flare_from_one_square_is_kept():
    driver = running().click_on("Send a flare (3 left)").press("Y")
    assert "you keep it" in driver.message and driver.mode.walk.course.flares_left == 2


@pytest.mark.parametrize("restarts", [0, 1])
def test_two_windows_share_a_runs_flares(restarts):
    save_record(DAY, DayRecord(restarts=restarts))
    first, second, third = running(), running(), running()
    let_pass(send_flares(first, 2), 0.1).app.io.autosaver.finish()
    second.walk_along(second.mode.walk.course.plan[0].route[:9]).app.io.autosaver.finish()
    assert second.tick(0).mode.walk.course.flares_left == 1
    first.press("Y").quit()  # from a window whose moves are not the ones that are kept
    assert "have been used" in third.press("Y").message
    again = running()
    assert again.walker.trail == second.walker.trail and not again.mode.walk.course.flares_left


def test_a_new_practice_run_has_none_of_the_last_ones_flares():
    used, _ = save_record(DAY, DayRecord(restarts=1, practice=RunRecord(flares=((1, 1),))))
    assert save_record(DAY, used.restarted())[0].practice.flares == ()


@pytest.mark.parametrize(
    ("record", "score", "helped", "best_score"),
    [
        ('{"best":510,"moves":"MOVES"}', 510, (), 510),  # as 1.3.0 wrote them
        ('{"moves":"MOVES","helped":[1,3]}', 310, (1, 3), None),
        ('{"moves":"MOVES","beacons":5,"best":510}', 510, (), 510),  # and from before there were flares
        ('{"moves":"MOVES","helped":[0],"beacons":5}', 410, (0,), None),
        ('{"moves":"D","restarts":1,"practice":{"moves":"MOVES","helped":[4],"beacons":5}}', 410, (4,), None),
    ],
)
def test_records_from_before_flares_open_whole(record, score, helped, best_score):
    moves = (
        "DRRRRURRRRRRRRRUUUUUURRRRDDRRRRRRDDDULLUUUURRRRDDDDRRRRDDRRRRRRRRRRRRRRRRDDDRRRRRRRRRUUUUURRRRRRRRLLLLLLL"
        "LUUUUUUUUUURRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRRURRRRRRRRRRRRRRRRRUULLLLUURLDDRRRRRRRRRRRRRRRRRRRRRRRRRRRRRR"
        "RRDDDDDRRRRRRRRRRRRRRRRRRRRDDRRRRDDDDDDDRDDRDDDDDDDDDDDDDDDDDDDDDDDLLLRRRUUUUUUUUUUUUUUUUUULLLUULLLLLLDDD"
        "DDDDDLLLLDDDDDDDDDDDDDDLLDDRDDDDRRDDDDDDRRDRDDLDDDDDDDDDDDDDR"
    )
    make_autosave_folder()
    records_path().write_text(f'{{"2027-01-01":{record.replace("MOVES", moves)}}}')
    before, driver = load_records(), running()
    course = driver.mode.walk.course
    assert course.is_finished and (course.score, course.helped_legs, course.flares) == (score, helped, [])
    assert driver.quit() and load_records() == before and best() == best_score


def test_an_export_can_be_cancelled_during_the_run_but_not_begun():
    driver = running()
    start_export(driver.app, Path("long.gif"), (share for share in repeat(0.5)))
    driver.press("Ctrl+R").until(lambda: "export" not in driver.app.io.tasks, 0)
    assert driver.message == "The export is cancelled."
    assert "no part of the daily run" in driver.press("Ctrl+R").message
