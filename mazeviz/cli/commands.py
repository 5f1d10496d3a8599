"""What each command does. pygame and Pillow are imported only by the commands that need them."""

import sys
from argparse import Namespace
from dataclasses import replace
from typing import TYPE_CHECKING

from mazeviz.cli.documents import document_of
from mazeviz.cli.report import report
from mazeviz.cli.terminal import standard_output, tell, with_progress
from mazeviz.engine.errors import BadInput
from mazeviz.engine.solve import Solution, find
from mazeviz.engine.solvers import Task
from mazeviz.files.atomic import writing
from mazeviz.files.document import Document
from mazeviz.model.chapter import Chapter

if TYPE_CHECKING:
    from mazeviz.view.layout import Look


def solved(document: Document) -> Solution:
    chapter, maze = document.chapter, document.maze()
    task = Task.of(maze, rule=chapter.rule, solver=chapter.solver)
    tree = task.new_tree()
    floor = maze.walls.size - int(maze.walls.sum())
    solution = with_progress("searching", find(task, tree), lambda _: tree.size / floor)
    if solution.missed:
        tell("treasure out of reach at " + " and ".join(f"{x},{y}" for x, y in solution.missed))
    if not tree.size:
        tell("no route: the start is on a hazard")
    elif solution.length is None:
        cause = "walls" if chapter.rule == "shortest" else "walls or hazards"
        tell(f"no route: {cause} seal the goal off from the start")
    return solution


def look_of(options: Namespace, document: Document) -> "Look":
    from mazeviz.view.layout import Look

    theme = options.theme or document.theme or Look.theme
    return Look(theme, options.text_size, panel=options.panel, colonies=options.colonies, clean=options.clean)


def tell_seed(options: Namespace, chapter: Chapter) -> None:
    if (chapter.settings or chapter.plane) and not getattr(options, "file", None) and options.seed is None:
        tell(chapter.label)


def print_maze(options: Namespace) -> int:
    """`generate` and `solve`, which differ only in their defaults."""
    from mazeviz.files.formats.table import FORMATS, Still, suffix_of

    path = None if str(options.output) == "-" else options.output
    as_json = getattr(options, "json", False)
    if path and path.suffix.lower() == ".json" and not as_json:
        raise BadInput("only solve --json writes JSON")
    suffix = suffix_of(path, [*FORMATS, ".json"] if as_json else FORMATS) if path else ".json" if as_json else ".txt"
    with writing(path, force=options.force) if path else standard_output() as file:
        document = document_of(options, finished=True)
        tell_seed(options, document.chapter)
        solution = solved(document) if options.draw_route or hasattr(options, "file") else None
        answer = report(solution) if solution and as_json else b""
        route = solution.route if solution and options.draw_route and suffix != ".json" else None
        if suffix == ".json":
            file.write(answer)
        else:
            FORMATS[suffix](file, Still(document, route or (), options.scale))
    if suffix != ".json":
        with standard_output() as file:
            file.write(answer)
    if solution and solution.length is not None and not as_json and sys.stderr.isatty():
        tell(f"solved in {solution.length} steps")
    return int(bool(solution and solution.length is None))


def record(options: Namespace) -> int:
    check_pygame()
    from mazeviz.app.filming import film_of
    from mazeviz.files.recording import video
    from mazeviz.files.recording.film import Film

    document = document_of(options, finished=False)
    look = replace(look_of(options, document), captions=options.captions, present=options.present)
    fps = options.fps or video.FPS.get(options.output.suffix.lower(), Film.fps)
    film = film_of(document.talk, look, options.resolution or Film.size, fps, options.seconds)
    with_progress("recording", video.record(film, options.output, force=options.force), float)
    tell_seed(options, document.chapter)
    return 0


def show_window(options: Namespace) -> int:
    check_pygame()
    from mazeviz.app.state import State
    from mazeviz.app.window.loop import run_window
    from mazeviz.app.window.opening import open_window

    document = document_of(options, finished=False)
    look = replace(look_of(options, document), present=options.present, eased=not options.reduce_motion)
    look = replace(look, panel=False, hints=False) if options.present else look
    window = open_window(options.resolution, options.display)
    fixed = [name for name in ("size", "depth", "style", "start", "goal") if getattr(options, name)]
    run_window(window, State(document, look, options.speed, looping=options.loop, fixed=fixed))
    return 0


def check_pygame() -> None:
    import pygame

    if not getattr(pygame, "IS_CE", False):
        raise BadInput(
            "pygame has overwritten pygame-ce; run: pip uninstall -y pygame pygame-ce && pip install pygame-ce"
        )


COMMANDS = {"": show_window, "generate": print_maze, "solve": print_maze, "record": record}
