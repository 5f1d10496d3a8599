"""The worst inputs: long corridors, open fields, weights with a strong grain and long talks. Linux only."""

import random
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import numpy as np

from benchmarks.driver import Driver, unseen_window
from benchmarks.engine import Row
from benchmarks.memory import peak
from benchmarks.peers import backtracker
from benchmarks.search import farthest
from mazeviz import Maze, Settings, solve
from mazeviz.cli import main
from mazeviz.engine.arrays import Mask
from mazeviz.engine.solve import find
from mazeviz.engine.solvers import Task
from mazeviz.engine.steps import run
from mazeviz.files.contents import Contents
from mazeviz.files.saved.write_show import write_show
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import Moment, Phase
from mazeviz.model.stop import Stop
from mazeviz.model.talk import Talk

SIDE = 4095  # squares


def field() -> Mask:
    return np.zeros((SIDE, SIDE), bool)


def corridor() -> Mask:
    """It winds from the top left to the bottom left."""
    walls = field()
    walls[1::4, :-1] = walls[3::4, 1:] = True
    return walls


def seconds(job: Callable[..., object], *arguments: object) -> float:
    start = process_time()
    job(*arguments)
    return process_time() - start


def collecting() -> tuple[float, float, float]:
    """The seconds of one search without SciPy and of `collect`, and the peak megabytes."""
    walls = backtracker(1000)
    chance = random.Random(1)
    treasures = [(chance.randrange(1, 2000, 2), chance.randrange(1, 2000, 2)) for _ in range(12)]
    plain, marked = Maze(walls), Maze(walls, treasures=treasures)
    goal = farthest(plain)
    solving = min(seconds(lambda: run(find(Task.of(plain, goal=goal))).route) for _ in range(3))
    return solving, seconds(lambda: solve(marked, goal=goal, rule="collect").route), peak()


def command(walls: Callable[[], Mask], output: str, *options: str) -> tuple[float, float]:
    """The seconds and peak megabytes of `mazeviz solve`, from the top left to the bottom left or right."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "maze.txt")
        path.write_bytes(b"".join(np.where(row, b"#", b".").tobytes() + b"\n" for row in walls()))
        return seconds(main, ["solve", str(path), "-o", str(Path(folder, output)), *options]), peak()


def opening() -> tuple[float, list[tuple[float, float]]]:
    """The seconds of `solve` on the field; then the seconds and peak megabytes of the app, to the route and to all."""
    maze = Maze(field(), None, (0, 0), ((SIDE - 1, SIDE - 1),))
    solving, start = seconds(lambda: solve(maze).route), process_time()
    driver = Driver(unseen_window(), Chapter.of(maze, "field"))
    driver.app.session.wait(everything=True)  # with the count of routes
    opened = process_time() - start, peak()
    driver.interface.run("search.all_routes")
    return solving, [opened, (seconds(lambda: driver.app.session.wait(everything=True)), peak())]


def generating(*options: str) -> tuple[float, float]:
    """The seconds and peak megabytes of `mazeviz generate`."""
    with TemporaryDirectory() as folder:
        return seconds(main, ["generate", "--seed", "1", "-o", str(Path(folder, "maze.txt")), *options]), peak()


def printing(chapters: int) -> tuple[float, float]:
    """The seconds and peak megabytes of `mazeviz record`, for the PDF of a talk with ten stops in each chapter."""
    stops = tuple(Stop(Moment(Phase.GROW, 2 * number), f"This is stop {number}.") for number in range(10))
    talk = Talk(tuple(Chapter(Settings(seed=seed), stops=stops) for seed in range(chapters)))
    with TemporaryDirectory() as folder:
        (path := Path(folder, "talk.mazeviz")).write_bytes(write_show(Contents(talk)))
        return seconds(main, ["record", str(path), "--present", "-o", str(path.with_suffix(".pdf"))]), peak()


def slower(work: str, ours: float, megabytes: float, peer: str, theirs: float, target: str) -> Row:
    return work, f"{ours:.1f} s, {megabytes:.0f} MB", f"{peer}, {theirs:.2f} s", f"{ours / theirs:.1f}×", target


def rows() -> Iterator[Row]:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        solving, *collect = pool.submit(collecting).result()
        yield slower(
            "`collect`, 12 treasures in that maze",
            *collect,
            "one of its searches",
            solving,
            "at most 15×, under 400 MB",
        )

        for work, walls, goal, target in (
            ("an open field", field, f"{SIDE - 1},{SIDE - 1}", "at most 2×"),
            ("one corridor", corridor, f"0,{SIDE - 1}", "under 800 MB"),
        ):
            ends = "--start", "0,0", "--goal", goal
            plain, _ = pool.submit(command, walls, "out.txt", *ends).result()
            as_json = pool.submit(command, walls, "out.json", "--json", *ends).result()
            yield slower(f"`solve --json`, {work} of {SIDE}² squares", *as_json, "without `--json`", plain, target)

        solving, figures = pool.submit(opening).result()
        works = "Opening that field in the app, and counting its routes", "Lighting all its routes"
        for work, ours in zip(works, figures, strict=True):
            yield slower(work, *ours, "`solve`", solving, "at most 4×, under 1 GB")

        even, _ = pool.submit(generating, "--size", "2000").result()
        grained = pool.submit(generating, "--size", "2000", "--weights", "0,0,0,0,9,0,0,9").result()
        yield slower("`generate --size 2000 --weights 0,0,0,0,9,0,0,9`", *grained, "`even`", even, "under 700 MB")

        for chapters in (24, 100):
            taken, megabytes = pool.submit(printing, chapters).result()
            yield f"A PDF of {10 * chapters:,} stops", f"{taken:.1f} s, {megabytes:.0f} MB", "", "", "under 400 MB"
