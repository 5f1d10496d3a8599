"""From the options to the show that they ask for."""

from argparse import Namespace
from dataclasses import replace
from typing import Any

from mazeviz.cli.terminal import tell, with_progress
from mazeviz.engine.errors import BadInput
from mazeviz.engine.generate import generate
from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import STYLES, Settings, parse_number, parse_size
from mazeviz.engine.wfc import GrowthStep
from mazeviz.files.document import Document, with_ends
from mazeviz.files.kept import open_kept
from mazeviz.model.chapter import Chapter, Plane, fresh_seed, parse_position
from mazeviz.model.edits import checked
from mazeviz.model.lecture import SEED, lecture

NOT_FOR_A_FILE = ("size", "seed", "depth", "style", "rounds", "pick", "endless", "at")
NOT_FOR_THE_PLANE = ("size", "style", "rounds", "pick", "start", "goal", "route", "compare")


def given(options: Namespace, *names: str) -> str | None:
    """The first of these options that was."""
    return next((name for name in names if getattr(options, name, None) not in (None, False)), None)


def document_of(options: Namespace, *, finished: bool) -> Document:
    """If `finished`, it has its maze, start and goal."""
    if (name := given(options, "invert", "legend")) and not given(options, "file"):
        raise BadInput(f"--{name} needs a FILE to read")
    from_file = given(options, "file", "resume")
    document = opened(options, finished=finished) if from_file else fresh(options, finished=finished)
    if finished or given(options, "present"):
        document = document.from_the_top()
    if document.chapter.plane and (name := given(options, *NOT_FOR_THE_PLANE)):
        raise BadInput(f"--{name} cannot be used with the endless maze")
    document = with_ends(document, options.start, options.goal or (), solving=finished)
    for note in document.notes:
        tell(note)
    choices = {"rule": options.route, "solver": options.solver, "compare": getattr(options, "compare", None)}
    chapter = checked(replace(document.chapter, **{name: choice for name, choice in choices.items() if choice}))
    if given(options, "present") and not from_file and not given(options, "loop"):
        return replace(document, talk=lecture(chapter))
    return document.with_current(chapter)


def opened(options: Namespace, *, finished: bool) -> Document:
    from mazeviz.files.opening import open_file
    from mazeviz.files.reading import ReadOptions, parse_legend

    if options.file and given(options, "resume"):
        raise BadInput("give a file or --resume, not both")
    if name := given(options, *NOT_FOR_A_FILE):
        raise BadInput(f"--{name} is for growing a maze, and cannot be used with one from a file")
    legend = parse_legend(options.legend) if options.legend is not None else {}
    told = ReadOptions(options.invert, legend, start=options.start, goals=tuple(options.goal or ()))
    return open_file(options.file, regrow=not finished, options=told) if options.file else open_kept()


def fresh(options: Namespace, *, finished: bool) -> Document:
    settings = settings_of(options)
    if given(options, "endless"):
        return Document.of(Chapter(Plane(settings.seed, settings.depth, parse_position(options.at or "0,0")), stops=()))
    if given(options, "at"):
        raise BadInput("--at needs --endless")
    return Document.of(Chapter(settings), grown(settings) if finished or options.start or options.goal else None)


def settings_of(options: Namespace) -> Settings:
    numbers: dict[str, Any] = {
        name: parse_number(name, text)
        for name in ("seed", "depth", "rounds")
        if (text := getattr(options, name)) is not None
    }
    if options.size is not None:
        numbers["width"], numbers["height"] = parse_size(options.size)
    if "rounds" in numbers and not STYLES[options.style or Settings.style].counted:
        tell("--rounds has no effect without --style classic")
    if "seed" not in numbers:
        numbers["seed"] = SEED if given(options, "present") and not given(options, "loop") else fresh_seed()
    return Settings(**numbers, style=options.style or Settings.style, picks=tuple(options.pick or ()))


def grown(settings: Settings) -> Maze:
    decided = 0

    def share(step: object) -> float:
        nonlocal decided
        decided += step.x.size if isinstance(step, GrowthStep) and step.kind == "collapse" else 0
        return 0.8 * decided / (settings.width * settings.height) + 0.1 * (not isinstance(step, GrowthStep))

    maze = with_progress("growing", generate(settings), share)
    for x, y, tile, after in settings.picks:
        if maze.cells is not None and maze.cells[y, x] != 1 << tile:
            tell(f"cell {x},{y} could not take tile {tile} after step {after}, so that pick was passed over")
    return maze
