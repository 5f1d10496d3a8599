"""`check` on slips that students make and on right searches in odd styles, and the commands."""

import json
from pathlib import Path

import numpy as np
import pytest

from mazeviz.cli import main
from mazeviz.engine.solvers import Task
from mazeviz.engine.steps import run
from mazeviz.files.formats.txt import write_text
from mazeviz.files.opening import read
from mazeviz.usercode.boards import SmallBoard, simpler, trial_boards
from mazeviz.usercode.check import SECONDS, Checker, check
from mazeviz.usercode.record import Ending, Run
from mazeviz.usercode.script import STARTER, Script
from tests.usercode.scripts import BIDIRECTIONAL, DEEPENING, RECURSIVE, changed, search_of

ALL, BEST, COSTS = "any shortest cheapest", "shortest cheapest", "cheapest"
PUSH = "                heappush(frontier, entry)"
MARKS_ON_PUSHING = changed(
    "astar",
    *("    came_from = {}", "    came_from, seen = {}, {start}"),
    *("if near not in came_from:", "if near not in seen:"),
    *(PUSH, f"{PUSH}; seen.add(near)"),
)
SLIPS = {
    "no visited set": (
        changed(
            "bfs", "if near not in came_from:", "if True:", "came_from[near] = here", "came_from.setdefault(near, here)"
        ),
        ALL,
    ),
    "a stack for a queue": (changed("bfs", "popleft", "pop"), BEST),
    "the last step's cost alone": (changed("dijkstra", "cost + graph", "graph"), COSTS),
    "counts moves, not costs": (changed("astar", "cost + graph.cost(here, near)", "cost + 1"), COSTS),
    "A* marks on pushing": (MARKS_ON_PUSHING, BEST),
    "a slight overestimate": (changed("astar", "paid + distance", "paid + 1.2 * distance"), BEST),
    "an overestimate": (changed("astar", "paid + distance", "paid + 2 * distance"), BEST),
    "a squared distance": (
        changed("astar", "abs(a[0] - b[0]) + abs(a[1] - b[1])", "(a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2"),
        BEST,
    ),
    "the guesses add up": (changed("astar", "rank, tie, paid", "rank, tie, rank"), BEST),
    "a max-heap": (changed("astar", "rank, tie, paid", "-rank, tie, paid"), BEST),
    "a list for a heap": (changed("dijkstra", "heappush(frontier, entry)", "frontier.append(entry)"), COSTS),
    "a reversed route": (changed("bfs", "route[::-1]", "route"), ALL),
    "no start in the route": (changed("bfs", "square is not None", "came_from[square]"), ALL),
    "the goal tested on pushing": (
        changed(
            "bfs",
            "here == goal",
            "goal in graph.neighbors(here)",
            "route_to(goal, came_from)",
            "route_to(here, came_from) + [goal]",
        ),
        ALL,
    ),
    "the start is not marked": (changed("bfs", "{start: None}", "{}"), ALL),
    "pops an empty frontier": (changed("bfs", "while frontier", "while True"), ALL),
    "an empty list for None": (changed("bfs", "return None", "return []"), ALL),
    "gives up in the loop": (changed("bfs", "    return None", "        return None"), ALL),
    "the order of visits": (changed("bfs", "route_to(goal, came_from)", "list(came_from)"), ALL),
    "never leaves the route's loop": (
        changed("bfs", "route.append(square)\n        square = came_from[square]", "route[:] = [square]"),
        ALL,
    ),
    "spins if sealed off": (changed("bfs", "return None", "while True: pass"), ALL),
}
RIGHT = {
    "A*": (changed("astar"), ""),
    "a Dijkstra that marks on pushing": (changed("dijkstra"), ""),
    "a tuple of lists": (changed("dijkstra", "route[::-1]", "tuple(map(list, route[::-1]))"), ""),
    "a global table": (
        changed(
            "dijkstra",
            "    came_from = {start: None}",
            "    came_from[start] = None",
            "heappush\n",
            "heappush\ncame_from = {}\n",
        ),
        "",
    ),
    "the starter": (changed(STARTER), COSTS),
    "recursion": (RECURSIVE, BEST),
    "iterative deepening": (DEEPENING, COSTS),
    "both ends": (BIDIRECTIONAL, COSTS),
}


@pytest.mark.parametrize("name", SLIPS | RIGHT)
def test_check_finds_just_the_promises_that_are_broken(name):
    script, expected = (SLIPS | RIGHT)[name]
    broken = {promise: failure for promise, failure in run(check(script)).failures.items() if failure}
    assert " ".join(broken) == expected
    assert all(failure.maze.walls.size <= 49 for failure in broken.values())
    assert "shortest" not in broken or broken["shortest"].maze.costs is None


def test_the_boards_are_of_every_kind_and_read_back_from_text():
    boards = trial_boards()
    assert any(board.start == board.goal for board in boards) and any(board.has_costs for board in boards)
    for board in [*boards[::12], *(smaller for each in boards[:12] for smaller in simpler(each))]:
        maze = board.maze
        again = Task.of(read(write_text(maze), "board.txt").maze())
        assert np.array_equal(again.maze.walls, maze.walls) and np.array_equal(again.maze.costs, maze.costs)
        assert (again.start, again.goals) == (board.start, (board.goal,))


@pytest.fixture
def mazeviz(capfd):
    def call(line, script=RECURSIVE):
        Path("mine.py").write_text(script.source, encoding="utf-8")
        return main(line.split()), *capfd.readouterr()

    Path("maze.txt").write_text("#####\n#S..#\n#G..#\n#####\n", encoding="utf-8")
    Path("sealed.txt").write_text("#####\n#S#G#\n#####\n", encoding="utf-8")
    return call


def test_printed_code_solves_as_its_solver_does(mazeviz):
    script = Script(
        "mine.py", mazeviz("code ASTAR")[1].replace("    came_from = {}", "    came_from = {}; print('hi')")
    )
    status, output, errors = mazeviz("solve maze.txt --solver mine.py --json", script)
    assert (status, errors) == (0, "hi\n")
    assert json.loads(output) == json.loads(mazeviz("solve maze.txt --solver astar --json")[1]) | {"solver": "mine.py"}


@pytest.mark.parametrize(
    ("line", "script", "status", "message"),
    [
        ("solve maze.txt", RECURSIVE, 0, "mine.py: your route takes 5 steps, but one of 1 exists"),
        ("solve sealed.txt", RECURSIVE, 1, "no route: walls seal the goal off"),
        ("solve maze.txt", search_of("pass"), 2, "mine.py: your search returned None, but a route of 1 step exists"),
        ("solve maze.txt", search_of("return [start]"), 2, "mine.py: your route ends at (1, 1)"),
        ("solve maze.txt", search_of("{}[1]"), 2, "mine.py, line 2: your search raised KeyError: 1"),
        (
            "solve maze.txt",
            search_of("while 1: graph.neighbors(goal)"),
            2,
            "line 2: your search had not ended after 3,000",
        ),
        ("solve maze.txt", Script("", "\ninput()"), 2, "mine.py, line 2: your file raised EOFError"),
        ("solve maze.txt --route collect", RECURSIVE, 2, "collect needs the solver bfs, not mine.py"),
    ],
)
def test_solve_gives_a_status_and_one_line(mazeviz, line, script, status, message):
    result = mazeviz(f"{line} --solver mine.py", script)
    assert result[0] == status and message in result[2] and result[2].count("\n") == 1
    assert bool(result[1]) == (status < 2)


def test_a_board_that_fails_only_for_lack_of_time_in_shrinking_is_not_reported(monkeypatch):
    monkeypatch.setattr("mazeviz.usercode.check.SHRINK_SECONDS", float("inf"))
    board = SmallBoard(((1, 0, 1), (1, 0, 1)), (0, 0), (2, 1))

    class SlowRunner:
        """Its search needs a board's full time, and on the first board more."""

        def run(self, problem, seconds):
            yield
            is_in_time = seconds == SECONDS and problem.size != (3, 2)
            route = np.array([problem.start], "<i4").tobytes()  # the smallest board is one square
            ending = Ending("route", route=route) if is_in_time else Ending("time")
            return Run("mine.py", "", problem.key, problem.size, ending)

    assert run(Checker(SlowRunner()).shrink(board, "any")) == board


def test_check_prints_a_board_on_which_solve_shows_the_flaw(mazeviz):
    script = changed("bfs", "    while frontier:", "    while print(1) or frontier:")
    status, output, errors = mazeviz("check mine.py --json", script)
    found = json.loads(output)
    assert (status, errors, found["any"], found["shortest"]) == (0, "", None, None)
    assert list(found["cheapest"]) == ["walls", "costs", "start", "goal", "reason"]
    status, output, _ = mazeviz("check mine.py --expect cheapest", script)
    assert status == 1 and found["cheapest"]["reason"] in output
    Path("board.txt").write_text(output.split("\n\n")[-1], encoding="utf-8")
    assert found["cheapest"]["reason"][1:-1] in mazeviz("solve board.txt --solver mine.py", script)[2]


@pytest.mark.parametrize(
    "line", ["check mine.py", "check absent.py", "code mine.py", "solve maze.txt --solver absent.py"]
)
def test_a_file_that_cannot_be_used_is_bad_input(mazeviz, line):
    status, output, errors = mazeviz(line, search_of("x = ("))
    assert (status, output, errors.count("\n")) == (2, "", 1)
