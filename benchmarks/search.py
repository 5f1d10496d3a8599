"""Each solver beside its peer. Our times include making the list of the route's positions."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import numpy as np

from benchmarks.driver import FRAME, Driver, unseen_window
from benchmarks.engine import Row, best, faster, slower
from benchmarks.peers import backtracker, deque_search, heap_astar, scipy_dijkstra, scipy_search
from mazeviz import Maze, Settings, build, solve
from mazeviz.cli.own_search import solved
from mazeviz.engine.arrays import Position
from mazeviz.engine.bfs import layers
from mazeviz.engine.search_tree import Tree
from mazeviz.engine.solvers import Task
from mazeviz.engine.steps import run
from mazeviz.engine.terrain import terrain
from mazeviz.model.chapter import Chapter
from mazeviz.model.edits import with_user_solver
from mazeviz.model.moment import Phase
from mazeviz.usercode.check import check
from mazeviz.usercode.record import Problem
from mazeviz.usercode.running import run_script
from mazeviz.usercode.script import Script, built_in_script, read_script
from mazeviz.usercode.solver import UserSolver

SCIPY = "SciPy with its graph"


def farthest(maze: Maze) -> Position:
    tree = Tree(maze.walls, maze.default_start)
    *_, last = layers(tree)
    return tree.position(last[-1])


def race(work: str, maze: Maze, goal: Position, solver: str, name: str, peer: Callable[..., int], target: str) -> Row:
    def ours() -> int | None:
        solution = solve(maze, goal=goal, solver=solver)
        return solution.cost if solution.route else None

    grids = [maze.walls] if maze.costs is None else [maze.walls, maze.costs]
    theirs = partial(peer, *grids, maze.default_start, goal)
    assert ours() == theirs()
    return faster(work, best(ours), name, best(theirs), target)


class PlainGraph:
    """What a user would write to run their search without us."""

    def __init__(self, maze: Maze) -> None:
        self.walls = maze.walls.tolist()

    def neighbors(self, square: Position) -> list[Position]:
        x, y = square
        return [(x, y) for x, y in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)) if not self.walls[y][x]]

    def cost(self, here: Position, near: Position) -> int:
        return 1


def solve_with(script: Script, task: Task) -> None:
    solved(replace(task, solver=UserSolver.running(script)))


def save_to_first_frame(source: str) -> float:
    """The slowest of five saves, until a frame shows the new run's first expansion."""
    with TemporaryDirectory() as folder:
        (path := Path(folder) / "mine.py").write_text(source, "utf-8")
        chapter = with_user_solver(Chapter(Settings(seed=1)), UserSolver.running(read_script(path)))
        driver, times = Driver(unseen_window(), chapter).solve(), []
        app = driver.app
        for number in range(5):
            before, start = app.chapter.user_solver, perf_counter()
            path.write_text(f"{source}# {number}\n", "utf-8")
            while app.chapter.user_solver is before or app.player.moment.phase < Phase.SEARCH:
                sleep(max(FRAME - driver.frame(), 0))
            times.append(perf_counter() - start)
        app.close()
    return max(times)


def own_search_rows() -> Iterator[Row]:
    large, tiny = Task.of(build(Settings(200, 200, 1))), Task.of(Maze([[0]]))
    for name in "bfs", "astar":
        script, names = built_in_script(name), {}
        exec(script.source, names)
        alone = best(partial(names["search"], PlainGraph(large.maze), large.start, large.goals[0]))
        ours, start = (best(partial(solve_with, script, task)) for task in (large, tiny))
        work = f"`solve --solver {script.name}`, 200×200, less {start:.3f} s to start a process"
        yield slower(work, ours - start, "the function alone", alone, "3× at most")
    usual = Problem.of(Task.of(build(Settings(seed=1))))
    traced = best(lambda: run(run_script(script, usual, traced=True)))
    yield "A run of `astar.py` with its lines and variables, 28×16", f"{traced:.3f} s", "", "", "0.5 s"
    yield "From a save of that file to its first frame", f"{save_to_first_frame(script.source):.3f} s", "", "", "0.5 s"
    yield "`check astar.py`", f"{best(lambda: run(check(script))):.3f} s", "", "", "2 s"


def largest_astar_row() -> Row:
    grown = build(Settings(2000, 2000, 1))
    maze = Maze(grown.walls, costs=terrain(1, grown.size))
    ours, dijkstra = (best(partial(solve, maze, solver=solver)) for solver in ("astar", "dijkstra"))
    return slower("`astar`, 2000×2000 on `--terrain`", ours, "`dijkstra`", dijkstra, "5.5 s")


def rows() -> Iterator[Row]:
    grown = build(Settings(1000, 1000, 1))
    goal = grown.default_goal
    yield race("`bfs`, 1000×1000, corner to corner", grown, goal, "bfs", SCIPY, scipy_search, "2×")
    yield race("`astar`, 1000×1000, corner to corner", grown, goal, "astar", "`heapq` A*", heap_astar, "2.5×")

    patches = Maze(grown.walls, costs=terrain(1, grown.size))
    speckled = Maze(grown.walls, costs=np.random.default_rng(1).integers(1, 10, grown.walls.shape))
    yield race("`dijkstra`, the same on `--terrain`", patches, goal, "dijkstra", SCIPY, scipy_dijkstra, "2×")
    yield race("The same on random costs from 1 to 9", speckled, goal, "dijkstra", SCIPY, scipy_dijkstra, "2×")
    yield largest_astar_row()

    corridors, work = Maze(backtracker(1000)), "`solve`, 1000×1000, to a backtracker's farthest square"
    goal = farthest(corridors)
    yield race(work, corridors, goal, "bfs", "deque and dict", deque_search, "1.5×")
    yield race(work, corridors, goal, "bfs", SCIPY, scipy_search, "1×; aim for 2×")
    yield from own_search_rows()
