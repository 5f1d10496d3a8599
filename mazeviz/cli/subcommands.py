"""What each command does. pygame and Pillow are imported only by the commands that need them."""

import gc
import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from mazeviz.cli.loading import given, load, named_after_shape, refuse, with_choices
from mazeviz.cli.terminal import standard_output, tell, with_progress
from mazeviz.engine.errors import BadInput
from mazeviz.engine.settings import Settings
from mazeviz.engine.solve import Solution, find
from mazeviz.engine.solvers import Task
from mazeviz.engine.steps import run
from mazeviz.files.atomic import writing
from mazeviz.files.contents import Contents
from mazeviz.files.reading import UnansweredQuestion
from mazeviz.model.chapter import Chapter, fresh_seed
from mazeviz.model.moment import Phase

NO_ROUTE = 1  # the exit status

if TYPE_CHECKING:
    from mazeviz.app.app import App
    from mazeviz.files.preferences import Preferences
    from mazeviz.view.layout import Look


def searched(task: Task) -> Solution:
    tree, walls = task.new_tree(), task.maze.walls
    floor = walls.size - int(walls.sum())
    return with_progress("searching", find(task, tree), lambda _: tree.size / floor)


def searched_by_user(task: Task) -> Solution:
    from mazeviz.cli import own_search

    return own_search.solved(task)


def solved(contents: Contents) -> Solution:
    chapter, maze = contents.chapter, contents.maze()
    task = Task.of(maze, rule=chapter.rule, solver=chapter.solver_choice)
    solution = searched_by_user(task) if chapter.user_solver else searched(task)
    if solution.missed:
        tell("treasure out of reach at " + " and ".join(f"{x},{y}" for x, y in solution.missed))
    if task.start in task.blocked:
        tell("no route: the start is on a hazard")
    elif solution.length is None:
        cause = "walls" if chapter.rule == "shortest" else "walls or hazards"
        tell(f"no route: {cause} seal the goal off from the start")
    return solution


def look_of(options: Namespace, contents: Contents, preferences: "Preferences") -> "Look":
    """Options come first, then a saved show's own theme, and then what the window remembers."""
    from mazeviz.view.layout import Look

    return Look(
        theme=options.theme or contents.theme or preferences.theme,
        text_size=options.text_size or preferences.text_size,
        panel=preferences.panel and not options.no_panel,
        colonies=not options.plain_walls,
        clean=options.clean,
    )


def tell_about(contents: Contents, options: Namespace) -> None:
    """How the file was read, and the seed if that was left to chance."""
    for note in contents.notes:
        tell(note)
    chapter = contents.chapter
    if len(contents.talk.chapters) > 1 and not given(options, "present"):
        tell(f"took the first of this talk's {len(contents.talk.chapters)} chapters")
    if getattr(options, "seed", None) is None:
        if chapter.grown and not given(options, "file"):
            tell(chapter.label)
        elif given(options, "terrain") and not chapter.settings:
            tell(f"seed {chapter.terrain_seed}")


def output_suffix(options: Namespace, path: Path | None) -> str:
    from mazeviz.files.formats.export import FORMATS, suffix_of

    as_json = given(options, "json")
    if path and path.suffix.lower() == ".json" and not as_json:
        raise BadInput("only solve --json writes JSON")
    suffix = suffix_of(path, [*FORMATS, ".json"] if as_json else FORMATS) if path else ".json" if as_json else ".txt"
    if suffix not in (".png", ".svg"):
        refuse(options, ["scale"], "unless the output is .png or .svg")
    if not (options.draw_route or hasattr(options, "file") or suffix == ".mazeviz"):
        refuse(options, ["route", "solver"], "without --draw-route")
    return suffix


def print_maze(options: Namespace) -> int:
    """`generate` and `solve`, which differ only in their defaults."""
    from mazeviz.files.formats.export import FORMATS, Still
    from mazeviz.files.formats.report import report

    path = None if str(options.output) == "-" else options.output
    suffix, as_json = output_suffix(options, path), given(options, "json")
    with writing(path, force=options.force) if path else standard_output() as file:
        contents = load(options, solving=True, first_chapter=True)
        tell_about(contents, options)
        if suffix == ".mazeviz":
            from mazeviz.files.saved.scripts import record_missing_runs

            run(record_missing_runs(contents))
        solution = solved(contents) if options.draw_route or hasattr(options, "file") else None
        answer = with_progress("counting", report(solution), float) if solution and as_json else b""
        if suffix == ".json":
            file.write(answer)
        else:
            route = solution.route if solution and options.draw_route else None
            FORMATS[suffix](file, Still(contents, route or (), options.scale))
    if suffix != ".json":
        with standard_output() as file:
            file.write(answer)
    if solution and solution.length is not None and not as_json and sys.stderr.isatty():
        cost = "" if solution.task.maze.costs is None else f", at a cost of {solution.cost}"
        tell(f"solved in {solution.length} steps{cost}")
    return NO_ROUTE if solution and solution.length is None else 0


def record_show(options: Namespace) -> int:
    check_pygame()
    from mazeviz.app.page_film import PageFilm
    from mazeviz.app.recording import film_of
    from mazeviz.files.preferences import Preferences
    from mazeviz.files.video.record import film_format, record

    chosen = film_format(options.output)
    if not chosen.fps:
        refuse(options, ["seconds", "fps"], "on still pictures")
    is_page = options.output.suffix.lower() == ".html"
    if is_page and not options.present:
        raise BadInput("a web page is of a talk: add --present")
    refuse(options, ["seconds", "no_captions"] if is_page else ["notes"], f"on {options.output.suffix} files")
    if options.clean:
        refuse(options, ["no_panel"], "with --clean")
    contents = load(options, first_chapter=True)
    contents = contents if options.present else contents.verified()
    look = replace(look_of(options, contents, Preferences()), captions=not options.no_captions, present=options.present)
    size, phases = options.resolution or chosen.size, options.phases or tuple(Phase)
    fps = options.fps or chosen.fps or 1
    film = (
        PageFilm(contents.chapter, look, size, fps, contents=contents, with_notes=options.notes)
        if is_page
        else film_of(contents, look, size, fps, options.seconds, phases)
    )
    with_progress("recording", record(film, options.output, force=options.force), float)
    tell_about(contents, options)
    return 0


def show_window(options: Namespace) -> int:
    check_pygame()
    from mazeviz.app.desktop import open_window
    from mazeviz.app.main_loop import run_window
    from mazeviz.files.preferences import load_preferences

    preferences, question = load_preferences(), None
    try:
        contents = named_after_shape(load(options), options)
    except UnansweredQuestion as error:
        contents, question = Contents.of(Chapter(Settings(seed=fresh_seed()))), error
    for note in contents.notes:
        tell(note)
    gc.freeze()  # the modules live to the end, and each search for garbage among them would take 9 ms
    window = open_window(options.resolution, options.display or 0, preferences.window)
    run_window(window, app_for(options, contents, preferences, question), room_display=options.display)
    return 0


def app_for(
    options: Namespace, contents: Contents, preferences: "Preferences", question: UnansweredQuestion | None
) -> "App":
    """With a `question`, the rest waits until the user has accepted a reading of the file."""
    from mazeviz.app.app import App
    from mazeviz.app.autoplay import Autoplay
    from mazeviz.app.daily_run import DailyRun
    from mazeviz.app.dialogs.preview import PreviewDialog
    from mazeviz.app.presentation import Presentation

    app = App(contents, replace(look_of(options, contents, preferences), eased=not options.reduce_motion), preferences)
    app.player.speed = options.speed
    if options.notes:
        app.want_notes(True)
    for name in "size", "depth", "style", "weights", "start", "goal":
        if given(options, name):
            app.pin_setting(name)

    def begin() -> None:
        if options.daily:
            app.hand_to(DailyRun(app, options.daily))
        elif options.loop:
            app.restyle(present=options.present)
            app.set_fullscreen(options.present)
            app.hand_to(Autoplay(app))
        elif options.present:
            app.hand_to(Presentation(app))

    def open_accepted(accepted: Contents) -> None:
        settled = Namespace(**vars(options) | {"start": None, "goal": None})  # the preview has had those
        app.open(with_choices(accepted, settled, solving=False, first_chapter=False))
        begin()

    if question:
        app.dialogs.open(PreviewDialog(app, question.source, question.reading, open_accepted))
    else:
        begin()
    return app


def check_pygame() -> None:
    import pygame

    if not getattr(pygame, "IS_CE", False):
        raise BadInput(
            "pygame has overwritten pygame-ce; run: pip uninstall -y pygame pygame-ce && pip install pygame-ce"
        )


def print_code(options: Namespace) -> int:
    from mazeviz.usercode.script import built_in_script

    with standard_output() as file:
        file.write(built_in_script(options.name).source.encode())
    return 0


def check_file(options: Namespace) -> int:
    from mazeviz.cli import own_search

    return own_search.check_file(options)


SUBCOMMANDS = {
    "": show_window,
    "generate": print_maze,
    "solve": print_maze,
    "record": record_show,
    "code": print_code,
    "check": check_file,
}
