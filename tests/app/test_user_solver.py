"""A search of the user's own, in the window."""

import json
import shlex
import shutil
import time
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pygame
import pytest

from mazeviz import Settings
from mazeviz.app import solver_files
from mazeviz.app.commands.file import command_line
from mazeviz.app.commands.table import MENUS, menu_items
from mazeviz.app.exports import EXPORTS, ExportSource
from mazeviz.app.requirements import refusal
from mazeviz.cli import main
from mazeviz.cli.loading import load
from mazeviz.cli.options import parse
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.engine.steps import run
from mazeviz.files.contents import Contents
from mazeviz.files.opening import open_file, open_latest_autosave
from mazeviz.files.saved.read_show import read_show
from mazeviz.files.saved.write_show import write_show
from mazeviz.model.chapter import Chapter, Plane
from mazeviz.model.edits import with_user_solver
from mazeviz.model.moment import MAZE_READY, Moment, Phase
from mazeviz.model.placed_stops import chapter_at
from mazeviz.usercode.process import ChildProcess
from mazeviz.usercode.script import built_in_script, read_script
from mazeviz.usercode.solver import UserSolver
from mazeviz.view.user_search.variables import entries_for
from mazeviz.view.widgets.listing import CodeRow, wrapped_rows
from tests.driver import Driver, on_disk
from tests.searches import GROWN, SWAMP
from tests.sight import Picture
from tests.usercode.scripts import BIDIRECTIONAL, DEEPENING, changed, search_of

FILE = Path("mine.py")
BFS, ASTAR = built_in_script("bfs").source, built_in_script("astar").source
OVERESTIMATING = ASTAR.replace("paid + distance", "paid + 3 * distance")
TELLTALE = "open('ran', 'a').write('x')\n" + ASTAR


def solver_in(path, source):
    path.write_text(source, "utf-8")
    return UserSolver.running(read_script(path))


def with_file(source, chapter=SWAMP, **options):
    return Driver(with_user_solver(chapter, solver_in(FILE, source)), **options)


def until_it_runs(driver, source):
    return driver.until(lambda: driver.chapter.user_solver.script.source == source and driver.app.timeline.complete, 0)


def pixels_of(driver, role):
    area = driver.camera.area
    return Picture(driver.surface, driver.app.scene()).mask(role)[area.left : area.right, area.top : area.bottom].sum()


def test_from_nothing_to_a_flaw_found_and_mended(monkeypatch):
    launched = []
    monkeypatch.setattr(solver_files, "launch", launched.append)
    driver = Driver(Chapter(Settings(14, 8, 7), treasures=((1, 1),))).run("own.write").write("mine").press("Enter")
    driver.until(lambda: driver.dialog).click_on("Open in an editor").until(lambda: launched).press("Escape")
    assert launched[0][-1] == str(FILE.absolute()) and "none is shorter" in driver.rest().caption
    own = driver.app.session.document

    FILE.write_text(OVERESTIMATING, "utf-8")
    until_it_runs(driver, OVERESTIMATING).click_on("Find the smallest board that it gets wrong")
    driver.until(lambda: "check" not in driver.app.io.tasks)
    assert driver.board.maze.walls.size <= 49 and "They part at the ring" in driver.caption
    assert driver.player.paused and driver.player.moment == MAZE_READY
    assert driver.ui.mouse.rect_of("Show a long route") and not driver.ui.mouse.rect_of("Show a wrong answer")
    assert driver.title.startswith("searching, paused")

    FILE.write_text(ASTAR, "utf-8")
    assert "none is shorter" in until_it_runs(driver, ASTAR).rest().caption
    assert "right on all" in driver.run("own.check").until(lambda: "check" not in driver.app.io.tasks).message
    driver.click_on("Go back")
    assert driver.app.session.document is own and driver.chapter.user_solver.script.source == ASTAR


def test_a_save_by_renaming_runs_once_with_the_camera_kept():
    driver = with_file(BFS, GROWN).run("play.end view.zoom_in view.zoom_in").rest()
    view, depth, solvers = driver.camera.view, len(driver.app.session.undo_stack), {driver.chapter.user_solver}

    def wait():
        deadline = time.monotonic() + 5 * solver_files.POLL_SECONDS
        driver.until(lambda: solvers.add(driver.chapter.user_solver) or time.monotonic() > deadline, 0)

    FILE.unlink()
    wait()
    FILE.touch()
    wait()
    Path("draft").write_text(ASTAR, "utf-8")
    Path("draft").replace(FILE)
    until_it_runs(driver, ASTAR)
    wait()
    assert len(solvers) == 2 and driver.player.playing
    assert (driver.camera.view, len(driver.app.session.undo_stack)) == (view, depth)


def test_a_file_that_stays_missing_is_reported_and_picked_up_again(monkeypatch):
    monkeypatch.setattr(solver_files, "PATIENCE", 0)
    driver = with_file(BFS)
    FILE.unlink()
    driver.until(lambda: driver.ui.scene().controls.beside_code.children[0].role == "error")
    FILE.write_text(ASTAR, "utf-8")
    assert until_it_runs(driver, ASTAR).ui.scene().controls.beside_code.children[0].role == "quiet"


def test_undo_keeps_the_newest_code_and_new_boards_keep_the_solver():
    driver = with_file(BFS, GROWN).run("play.end maze.terrain")
    FILE.write_text(ASTAR, "utf-8")
    until_it_runs(driver, ASTAR).run("edit.undo")
    assert driver.chapter.costs is None and driver.chapter.user_solver.script.source == ASTAR
    assert driver.run("maze.new").drop("maze.txt", "#####\n#S G#\n#####").chapter.solver == "mine.py"


def test_a_dropped_file_is_asked_about_once():
    driver = Driver().drop("mine.py", TELLTALE).press("Enter").rest()
    assert not Path("ran").exists() and driver.chapter.solver == "bfs"
    driver.drop("mine.py").click_on("Run").rest()
    assert Path("ran").exists() and driver.run("solver.dfs").drop("mine.py").chapter.solver == "mine.py"


@pytest.mark.parametrize(
    ("script", "title", "words", "marks"),
    [
        (changed("astar"), "solved in 12 steps", "Your route costs 12, and none is cheaper.", False),
        (changed("bfs"), "solved in 8 steps", "costs 36, but one of 12 exists. They part at the ring.", True),
        (changed("bfs", "route[::-1]", "route"), "no answer", "runs backwards", True),
        (search_of("return [start, (10**8, -5), goal]"), "no answer", "jumps from (0, 2)", True),
        (search_of("return None"), "no answer", "returned None, but a route", False),
        (search_of("graph.neighbors(start)\n{}[1]"), "no answer", "Line 3: Your search raised KeyError: 1", False),
        (search_of("def f():\n    {}[1]\nf()"), "no answer", "KeyError: 1, in f, which line 4 called", False),
        (search_of("while True:\n    graph.neighbors(start)"), "no answer", "a visited set. It was at line 3.", False),
        (search_of("return ("), "no answer", "Line 2: Python cannot read this", False),
    ],
)
def test_each_verdict_is_said_and_marked(script, title, words, marks):
    driver = with_file(script.source).run("play.end").rest()
    assert driver.title.startswith(title) and words in driver.caption and (pixels_of(driver, "error") > 50) == marks
    driver.run("play.fine_back play.back play.back compare.solvers play.end").rest()
    assert "no route" not in driver.caption.lower()


@pytest.mark.parametrize("script", [changed("astar"), BIDIRECTIONAL, DEEPENING])
def test_the_track_agrees_with_the_calls_that_were_made(script):
    driver = with_file(script.source)
    search, maze = driver.board.search, driver.board.maze
    calls = list(map(tuple, search.run.squares.tolist()))
    for step in range(0, len(calls) + 1, 1 + len(calls) // 60):
        moment, counts = Moment(Phase.SEARCH, step), Counter(calls[:step])
        offered = {(x + dx, y + dy) for x, y in counts for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1))}
        waiting = set(filter(maze.is_floor, offered)) - set(counts)
        assert set(map(search.tree.position, search.frontier(moment))) == waiting
        assert set(map(search.tree.position, search.repeated(moment))) == {at for at in counts if counts[at] > 1}
        assert all(search.holds(square, moment) == (square in counts) for square in set(calls))
    assert (pixels_of(driver.hold(Phase.SEARCH, search.steps), "spark") > 50) == (script is DEEPENING)


def test_fine_steps_visit_each_line_that_ran_and_come_back():
    source = search_of("a = 1\ngraph.neighbors(start)\nprint('hi')\na = 2\ngraph.neighbors(goal)\nreturn None").source
    driver, states = with_file(source).hold(*MAZE_READY), []
    for _ in range(6):
        states.append(driver.run("play.fine_forward").board.search.state_at(driver.player.moment))
    seen = [(state.line, state.variables.get("a"), state.printed) for state in states]
    assert seen == [(2, None, ""), (3, "1", ""), (4, "1", ""), (5, "1", "hi\n"), (6, "2", "hi\n"), (7, "2", "hi\n")]
    back = [driver.run("play.fine_back").board.search.state_at(driver.player.moment) for _ in range(5)]
    assert back == states[-2::-1]


def test_a_search_that_hangs_shows_progress_and_can_be_stopped(monkeypatch):
    lines, receive = [], ChildProcess.receive

    def noting_lines(child, deadline):
        message = yield from receive(child, deadline)
        lines.append(isinstance(message, dict) and message["line"])
        return message

    monkeypatch.setattr(ChildProcess, "receive", noting_lines)  # the child may be slow to start
    driver = with_file(search_of("graph.neighbors(start)\nwhile True: pass").source, patient=False).run("play.end")
    driver.until(lambda: (task := driver.ui.scene().controls.progress) and "has run for" in task.label, 0)
    driver.until(lambda: 3 in lines, 0)
    assert driver.press("Escape").rest().caption == "You stopped your search before it had ended. It was at line 3."


def test_a_check_can_be_cancelled():
    driver = with_file(OVERESTIMATING).run("play.end own.check")
    job = driver.app.io.tasks["check"].job
    driver.click_on("Cancel the check")
    job.wait()
    assert driver.rest().chapter.name == "swamp" and not driver.app.solver_files.checked


def test_presenting_cancels_a_check():
    driver = with_file(OVERESTIMATING).run("play.end own.check")
    job = driver.app.io.tasks["check"].job
    assert not driver.run("talk.present").app.io.progress
    job.wait()
    assert not driver.tick(0).app.solver_files.checked


def test_a_saved_show_plays_every_stop_from_its_runs_and_runs_nothing_until_asked(monkeypatch):
    driver = with_file(BFS, replace(GROWN, hazards=((1, 3),))).run("play.end").add_stop("Mine")
    driver.run("rule.safe compare.solvers play.end").add_stop("A race").run("mode.maze rule.shortest talk.add_chapter")
    driver.run("maze.new play.end play.toggle play.end").add_stop("Another maze")
    FILE.write_text(TELLTALE, "utf-8")
    until_it_runs(driver, TELLTALE).save_as("show").quit()
    text = Path("show.mazeviz").read_text("utf-8")
    assert str(Path.cwd()) not in text and json.loads(text)["chapters"][0]["scripts"][0]["source"] == TELLTALE
    Path("ran").unlink()

    driver = Driver(open_file(Path("show.mazeviz"))).run("talk.present")
    for _ in range(6):
        driver.run("talk.next").rest()
        assert not any(board.fault for board in driver.app.timeline.boards)
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: text)
    driver.run("talk.stop edit.paste").rest().drop("show.mazeviz").run("edit.undo edit.redo own.check own.copy")
    driver.run("file.insert").write("show.mazeviz").press("Enter").rest().run("maze.terrain play.end file.save").rest()
    assert "was not run" in driver.caption
    assert Driver(open_latest_autosave()).run("play.end").rest().chapter.user_solvers
    assert main(["record", "show.mazeviz", "-o", "last.png"]) == main(["solve", "show.mazeviz", "-o", "route.txt"]) == 0
    driver.run("own.run").press("Enter").rest()
    assert not Path("ran").exists()
    assert "none is cheaper" in driver.run("own.run").click_on("Run").rest().caption and Path("ran").exists()


def test_no_export_of_a_saved_show_runs_its_code():
    """One stop has its run, and one on another board has none."""
    with_file(TELLTALE).run("play.end").add_stop("Mine").save_as("show").quit()
    Path("ran").unlink()
    driver = Driver(open_file(Path("show.mazeviz"))).run("talk.add_chapter maze.terrain play.end")
    assert "was not run" in driver.caption
    driver.add_stop("Other costs").save_as("two")
    for name, export in EXPORTS.items():
        if name != "mp4" and not refusal(driver.app, export.needs):  # it has the frames of the GIF
            options = replace(export.defaults, size=(320, 180) if export.defaults.size else None)
            path = Path(name + export.suffix)
            with suppress(BadInput):  # those that hold only a route refuse a search that was not run
                run(export.write(ExportSource(driver.app), options, path, force=False))
    assert all(Path(name).exists() for name in ("html.html", "pdf.pdf", "gif.gif", "picture.png"))
    assert driver.talk.chapter.user_solver and not Path("ran").exists()


def test_a_reopened_show_leads_back_to_the_newer_file_in_every_chapter():
    with_file(BFS).run("play.end talk.add_chapter").save_as("show").quit()
    FILE.write_text(TELLTALE, "utf-8")
    driver = Driver(open_file(Path("show.mazeviz"))).run("play.end").click_on("Go on with my file…")
    assert driver.dialog.name.text == "mine.py" and not Path("ran").exists()
    until_it_runs(driver.press("Enter"), TELLTALE)
    assert [chapter.user_solver.script.path for chapter in driver.talk.chapters] == [FILE.absolute()] * 2
    assert FILE.read_text("utf-8") == TELLTALE and not driver.run("edit.undo").chapter.user_solver.may_run


def test_a_shows_only_copy_of_a_solver_is_backed_up_when_another_takes_its_place():
    with_file(BFS).save_as("show").quit()
    shutil.rmtree("state", ignore_errors=True)
    driver = Driver(open_file(Path("show.mazeviz"))).drop("other.py", ASTAR).click_on("Run")
    until_it_runs(driver, ASTAR).run("file.save").rest().quit()
    assert {each.script.source for contents in on_disk() for each in contents.talk.user_solvers} == {BFS, ASTAR}


def test_stops_keep_their_solver_when_the_maze_that_replaces_theirs_brings_its_own():
    driver = with_file(BFS).run("play.end").add_stop("Mine")
    driver.app.replace_maze(with_user_solver(GROWN, solver_in(Path("other.py"), ASTAR)))
    assert chapter_at(driver.chapter.stops[0], driver.chapter).solver == "mine.py" != driver.chapter.solver


def test_a_saved_source_has_the_lines_that_python_would_run():
    """Or else code could pass for the end of a comment."""
    fields = json.loads(write_show(Contents.of(with_user_solver(SWAMP, solver_in(FILE, BFS)))))
    fields["chapters"][0]["scripts"][0]["source"] = "# A comment\rx = 1\r\ny = 2\n"
    solver = read_show(json.dumps(fields).encode()).chapter.user_solver
    assert solver.script.source == "# A comment\nx = 1\ny = 2\n"


def test_a_save_does_not_wait_for_the_search_and_gains_its_run_later():
    waiting = "import os, time\nwhile not os.path.exists('go'): time.sleep(0.01)\n" + ASTAR
    driver, show = with_file(waiting, patient=False), Path("show.mazeviz")
    driver.run("file.save_as").write("show").press("Enter").until(lambda: "Saved" in driver.message, 0)
    assert not open_file(show).chapter.user_solver.runs
    Path("go").touch()
    driver.rest()
    assert open_file(show).chapter.user_solver.runs and driver.app.session.document.file.unchanged


def test_a_small_board_records_dicts_whole_and_pointing_draws_no_path():
    driver = with_file(ASTAR)
    search = driver.hold(Phase.SEARCH, driver.board.search.steps - 1).board.search
    variables = search.state_at(driver.player.moment).variables
    squares = [tuple(square) for square in search.run.squares[:-1].tolist()]
    assert len(squares) > 8 and all(any("came_from[" in each for each in entries_for(at, variables)) for at in squares)
    assert pixels_of(driver.point(squares[-1]), "trail") == 0


def test_printed_output_scrolls_by_the_wheel():
    driver = with_file(search_of("for n in range(500): print(n)").source).run("play.end").rest()

    def printed():
        return next((rect, target.number) for rect, target in driver.ui.mouse.targets if target.name == "printed")

    area, top = printed()
    driver.send(pygame.MOUSEMOTION, pos=area.center)
    driver.send(pygame.MOUSEWHEEL, y=2)
    assert top == 497 and driver.tick(0) and printed()[1] == 491


def test_a_show_that_the_command_line_writes_holds_its_run_with_the_lines():
    FILE.write_text(ASTAR, "utf-8")
    assert main(["generate", "--seed", "1", "--solver", "mine.py", "-o", "show.mazeviz"]) == 0
    (run,) = open_file(Path("show.mazeviz")).chapter.user_solver.runs.values()
    assert len(run.trace) > run.calls > 0


def test_the_autosave_gains_the_run_once_it_has_ended():
    driver = Driver(SWAMP, patient=False).drop("mine.py", "import time; time.sleep(0.3)\n" + ASTAR).click_on("Run")
    driver.until(lambda: driver.chapter.user_solver).app.io.autosaver.finish()
    driver.rest().quit()
    assert "none is cheaper" in Driver(open_latest_autosave()).run("play.end").caption


@pytest.mark.parametrize("options", ["--solver 'My search.py'", "--compare 'astar,My search.py,b.py'"])
def test_the_copied_command_gives_the_same_solvers(options):
    for name in "My search.py", "b.py":
        Path(name).write_text(ASTAR, "utf-8")
    first = load(parse(shlex.split(f"--seed 1 {options}"))[1]).chapter
    again = load(parse(shlex.split(command_line(first))[1:])[1]).chapter
    assert (again.solver, again.compare) == (first.solver, first.compare)
    assert not any(board.fault for board in Driver(again).run("play.end").app.timeline.boards)


@pytest.mark.parametrize("name", ["$(rm x).py", "-o.py", "a;b.py", "it's.py", "%PATH%.py"])
def test_no_command_is_given_for_a_name_that_a_shell_might_misread(name):
    with pytest.raises(BadInput, match="misread"):
        command_line(with_user_solver(GROWN, solver_in(Path(name), BFS)))


def test_it_searches_the_endless_maze_and_is_refused_under_collect():
    driver = with_file(ASTAR, Chapter(Plane(1)))
    driver.mode.walk.search_to((20, 9))
    assert "none is shorter" in driver.run("play.end").rest().caption
    assert "Collect needs" in Driver(replace(GROWN, rule="collect")).drop("mine.py").message


def test_the_menus_stay_short():
    app = with_file(BFS).app
    menus = [menu_items(app, MENUS["Search"])]
    assert all(len(items) <= 10 for items in [*menus, *(item.children for item in menus[0])])


@pytest.mark.parametrize("line", ["\tx = f(a, b)  # why " * 9, "迷路" * 70, "x" * 200, " " * 90 + "y", "'#' # a\x0cb"])
def test_wrapping_keeps_all_of_a_line_within_the_columns(line):
    rows = wrapped_rows(f"{line[:190]}\n", 30)
    assert "".join("".join(row.code + row.comment for row in rows).split()) == "".join(line[:190].split())
    assert all(len(row.code + row.comment) <= 30 and row.line == 1 for row in rows)


def test_an_unclosed_string_full_of_escapes_does_not_hang_the_listing():
    line = 'print("' + "a\\n" * 90
    assert wrapped_rows(line, 300) == [CodeRow(1, line, "")]
    assert wrapped_rows('"\\"#" # why', 300) == [CodeRow(1, '"\\"#" ', "# why")]


def test_a_long_file_scrolls_to_the_running_line_and_by_the_wheel():
    driver = with_file("# filler\n" * 500 + BFS + "# filler\n" * 500).hold(Phase.SEARCH, 3)

    def top():
        return next(target.number for _, target in driver.ui.mouse.targets if target.kind == "listing")

    before = top()
    assert before < driver.board.search.state_at(driver.player.moment).line < before + 12
    driver.send(pygame.MOUSEMOTION, pos=driver.target("listing").center)
    driver.send(pygame.MOUSEWHEEL, y=2)
    assert driver.tick(0) and top() == before - 6 and driver.run("play.forward").rest() and top() == before


def test_a_race_with_no_route_does_not_say_that_the_users_search_tried_every_square():
    sealed = Chapter.of(Maze([[0, 0, 1, 0]], start=(0, 0), goals=[(3, 0)]), "sealed")
    chapter = with_user_solver(sealed, solver_in(FILE, search_of("return None").source))
    driver = Driver(replace(chapter, compare="bfs,mine.py")).run("play.end").rest()
    assert driver.caption == "There is no route, and each solver says so."
