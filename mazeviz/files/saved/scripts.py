"""The user's solvers in a saved show: each one's source and recorded runs, and never its path."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.engine.solvers import Task
from mazeviz.engine.steps import Pausing, run
from mazeviz.files.contents import Contents
from mazeviz.files.saved.schema import SavedScript
from mazeviz.model.board import Board
from mazeviz.model.chapter import Chapter
from mazeviz.model.comparisons import comparison_of
from mazeviz.model.jobs import ResultCache
from mazeviz.model.placed_stops import chapter_at
from mazeviz.usercode.record import Problem, packed, unpacked
from mazeviz.usercode.script import Script
from mazeviz.usercode.solver import UserSolver


def read_solvers(saved: Sequence[SavedScript]) -> tuple[UserSolver, ...]:
    """None of these solvers may run."""
    if len({each.name for each in saved}) < len(saved):
        raise BadInput("a chapter has two scripts of one name")
    return tuple(map(read_solver, saved))


def read_solver(saved: SavedScript) -> UserSolver:
    """Python ends a line at a carriage return too, so the panel must, or code could pass for part of a comment."""
    script = Script(saved.name, saved.source.replace("\r\n", "\n").replace("\r", "\n"))
    return UserSolver.recorded(script, [unpacked(record, script) for record in saved.runs])


def saved_scripts(chapter: Chapter, contents: Contents) -> tuple[SavedScript, ...]:
    """The chapter's solvers, with the runs that it shows. One that may not run keeps all, as it can make no more."""
    # Which runs it shows depends on its maze, and an autosave must not wait for that to grow.
    is_growing = chapter is contents.chapter and chapter.settings and chapter.settings not in contents.packed
    shown = [] if is_growing else [(task.solver, Problem.of(task).key) for task in user_tasks(chapter, contents)]
    saved = []
    for solver in chapter.user_solvers:
        keeps_all = is_growing or not solver.may_run
        runs = [each for key, each in solver.runs.copy().items() if keeps_all or (solver, key) in shown]
        saved.append(SavedScript(solver.title, solver.script.source, tuple(map(packed, runs))))
    return tuple(saved)


def record_missing_runs(contents: Contents) -> Pausing[None]:
    """Run the solvers for the chapters and stops that have not been on screen since a solver last changed."""
    for chapter in contents.talk.chapters:
        for task in user_tasks(chapter, contents):
            assert isinstance(task.solver, UserSolver)
            yield from task.solver.run_on(task)


def user_tasks(chapter: Chapter, contents: Contents) -> Iterator[Task]:
    """What the user's solvers are given, on each board of the chapter and of its stops."""
    if not chapter.user_solvers or chapter.plane:
        return
    cache, chapter = ResultCache(), replace(chapter, takes_default_goal=True)
    views = {(each.solver, each.rule, each.compare): each for each in views_of(chapter)}
    for view in views.values():
        comparison = comparison_of(view)
        for label, each in (comparison.chapters(view) if comparison else {"": view}).items():
            if each.user_solver:
                walls = contents.packed.get(each.settings) if each.settings else None
                board = Board(replace(each, origin=Maze(walls.unpacked())) if walls else each, cache, label)
                if board.generation and not board.generation.done:
                    run(board.generation.compute())
                list(board.catch_up())  # which sets the search up, and does not begin it
                assert board.search
                yield board.search.task


def views_of(chapter: Chapter) -> list[Chapter]:
    """The chapter by itself, and as each stop shows it."""
    return [chapter, *(chapter_at(stop, chapter) for stop in chapter.stops)]
