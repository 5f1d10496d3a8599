"""The solvers' files beside the fast solvers, a user's solver in a task, and the verdict."""

import os
import sys
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from mazeviz import Maze, Settings, build, solve
from mazeviz.engine.solve import find
from mazeviz.engine.solvers import SOLVERS, Task
from mazeviz.engine.steps import run
from mazeviz.engine.terrain import terrain
from mazeviz.usercode.boards import trial_boards
from mazeviz.usercode.record import Problem
from mazeviz.usercode.running import Runner
from mazeviz.usercode.script import STARTER, built_in_script
from mazeviz.usercode.solver import UserSolver
from mazeviz.usercode.verdict import judge
from tests.usercode.scripts import BIDIRECTIONAL, OPEN, ran, search_of


def mazes():
    yield from (board.maze for board in trial_boards()[::3])
    for seed in range(3):
        grown = build(Settings(seed=seed))
        yield from (grown, Maze(grown.walls, costs=terrain(seed, grown.size)))
    yield Maze(np.zeros((70, 70), bool), start=(35, 35))  # wide layers


def order_of(solution):
    return solution.tree.order[: solution.expanded].tolist()


@pytest.mark.parametrize("name", SOLVERS)
def test_each_file_searches_just_as_its_built_in_solver_does(name):
    script = built_in_script(name)
    with closing(Runner(script)) as runner:
        for maze in mazes():
            fast = solve(maze, solver=name)
            record = run(runner.run(Problem.of(fast.task)))
            played = run(find(replace(fast.task, solver=UserSolver.recorded(script, [record]))))
            assert (played.cost, played.expanded, played.route) == (fast.cost, fast.expanded, fast.route)
            assert order_of(played) == order_of(fast)


@pytest.mark.parametrize("name", [*SOLVERS, STARTER])
def test_each_file_fits_the_panel(name):
    source = built_in_script(name).source
    assert max(map(len, source.split("\n"))) <= 52 and "mazeviz" not in source
    assert source[source.index("def search") :].split("\n\n")[0].count("\n") < 20


def test_a_parent_is_the_latest_expansion_to_offer_the_square():
    script = search_of("for square in (0, 0), (1, 0), (0, 1), (1, 0), (1, 1), (0, 1), (3, 2): graph.neighbors(square)")
    solution = run(find(replace(OPEN, solver=UserSolver.running(script))))
    tree = solution.tree
    assert (solution.expanded, tree.size, solution.route) == (7, 5, None)
    assert tree.squares(tree.path_to((1, 1))).tolist() == [[0, 0], [1, 0], [1, 1]]
    assert tree.squares(tree.path_to((3, 2))).tolist() == [[3, 2]]


def test_a_solver_runs_once_for_a_board_and_a_new_one_runs_again(tmp_path):
    script = search_of("with open('runs', 'a') as file: file.write('x')")
    first, second = UserSolver.running(script), UserSolver.running(script)
    for solver in first, first, second:
        run(find(replace(OPEN, solver=solver)))
    assert (tmp_path / "runs").read_bytes() == b"xx" and len({first, second}) == 2


def test_a_recorded_solver_never_runs_code(tmp_path):
    solver = UserSolver.recorded(search_of("open('ran', 'w')"), [])
    assert run(solver.run_on(OPEN)).ending.kind == "not run" and not list(tmp_path.iterdir())


@pytest.mark.parametrize(("hazard", "length"), [((1, 0), 4), ((0, 0), None), ((2, 0), None)])
def test_under_safe_hazards_are_walls_and_the_goal_is_the_first(hazard, length):
    maze = Maze(np.zeros((2, 3), bool), goals=[(2, 0), (0, 1)], hazards=[hazard])
    task = Task.of(maze, rule="safe", solver=UserSolver.running(BIDIRECTIONAL))
    assert run(find(task)).length == length
    assert not run(judge(run(task.solver.run_on(task)), task)).is_fault


@pytest.mark.parametrize(
    ("route", "number", "words"),
    [
        ([(2, 0), (1, 0), (0, 0)], 0, "runs backwards"),
        ([(1, 0), (2, 0)], 0, "begins at (1, 0), not at the start, (0, 0)"),
        ([(0, 0), (0, 0)], 1, "(0, 0) twice in a row"),
        ([(0, 0), (10**8, -(10**8))], 1, "jumps"),
        ([(0, 0), (1, 0), (1, 1), (9, 9)], 2, "from (1, 0) into the wall at (1, 1)"),
        ([(0, 0), (-1, 0)], 1, "off the board"),
        ([(0, 0), (1, 0)], 2, "ends at (1, 0)"),
    ],
)
def test_the_first_bad_move_is_found(route, number, words):
    task = Task.of(Maze([[0, 0, 0], [0, 1, 0]]), goal=(2, 0))
    verdict = run(judge(ran(search_of(f"return {route}"), task), task))
    assert (verdict.outcome, verdict.bad_move.number, verdict.yours.cost) == ("unwalkable", number, None)
    assert words in verdict.sentence


def test_a_better_route_parts_at_the_first_move_that_loses():
    poor = 0
    with closing(Runner(built_in_script("greedy"))) as runner:
        for maze in mazes():
            task = Task.of(maze)
            verdict = run(judge(record := run(runner.run(Problem.of(task))), task))
            if verdict.outcome != "poor":
                continue
            poor += 1
            theirs, better = ([tuple(square) for square in route.tolist()] for route in (record.route, verdict.better))
            shared = theirs.index(verdict.parting) + 1
            assert theirs[:shared] == better[:shared] and better[-1] == task.goals[0]
            assert task.cost_of(verdict.better) == verdict.best.cost == solve(maze).cost < verdict.yours.cost
            assert task.cost_of(record.route[: shared + 1]) + solve(maze, theirs[shared]).cost > verdict.best.cost
    assert poor > 20


@pytest.mark.parametrize(
    "last_line", ["from helper import nothing", "open(__file__ + '.txt')", "raise OSError(__file__)", "return None"]
)
def test_a_record_does_not_name_the_folder_of_the_file(last_line, tmp_path):
    """Python names it by itself, in warnings and in errors, and the record goes into shows and web pages."""
    folder = tmp_path / "secret"
    folder.mkdir()
    (folder / "helper.py").write_text("", "utf-8")
    script = search_of(f"is_first = start is (0, 0)\nprint(__file__)\nprint('end')\n{last_line}")
    record = run(UserSolver.running(replace(script, path=folder / "mine.py")).run_on(OPEN))
    assert "secret" not in record.printed + record.ending.message and "SyntaxWarning" in record.printed
    before_end, after_end = (record.traced_line(row).printed for row in (2, 3))
    assert before_end.endswith(f"…{os.sep}mine.py\n") and after_end == before_end + "end\n" == record.printed


@pytest.mark.parametrize(
    "body", ["here = __file__\nraise SystemExit", "raise OSError('x' * 170 + __file__)", "from json import nothing"]
)
def test_a_record_names_no_part_of_a_folder_nor_where_python_is(body, tmp_path):
    folder = tmp_path / ("long" * 20)
    folder.mkdir()
    record = run(UserSolver.running(replace(search_of(body), path=folder / "mine.py")).run_on(OPEN))
    words = record.ending.message + record.ending.variables + record.packed_variables
    assert "…" in words and str(tmp_path)[:8] not in words and sys.base_prefix not in words


def test_a_square_hangs_from_the_latest_expansion_that_offered_it():
    script = search_of("for square in (0, 0), (1, 0), (0, 1), (1, 1):\n    graph.neighbors(square)")
    tree = run(find(replace(OPEN, solver=UserSolver.running(script)))).tree
    assert tree.squares(tree.path_to((1, 1))).tolist() == [[0, 0], [0, 1], [1, 1]]
