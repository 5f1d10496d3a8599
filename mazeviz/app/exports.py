"""What the window can export: every format of the command line, and a screenshot.

Writers are imported on first use, to keep Pillow off start-up.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import pygame

from mazeviz.app.app import App
from mazeviz.app.background_io import BackgroundTask
from mazeviz.app.requirements import FINITE, Requirement
from mazeviz.engine.solve import find
from mazeviz.engine.solvers import Task
from mazeviz.engine.steps import run
from mazeviz.files.atomic import unused_path, writing
from mazeviz.files.contents import Contents
from mazeviz.model.moment import Phase
from mazeviz.model.talk import Talk
from mazeviz.view.graphics.pixels import blank
from mazeviz.view.renderer import Renderer

Writer = Generator[object, None, Path]  # yields the share that is done, if it knows

HAS_EDGE = FINITE._replace(reason="The endless maze has no edge, so it has no whole to write.")
HAS_ENCODER = Requirement(lambda _: find_spec("av"), 'MP4 needs the video extra: pip install ".[video]"')
POSTER_SIZES = (1280, 720), (1920, 1080), (3840, 2160), (7680, 4320)


@dataclass
class ExportOptions:
    """What the user can choose for a recording, beside its name."""

    size: tuple[int, int] | None = None  # None is the format's own
    phases: frozenset[Phase] = frozenset(Phase)
    theme: str | None = None  # None is the window's


@dataclass(frozen=True)
class Export:
    """`prepare` takes what it needs from the app, and gives the rest of the work, for a background job."""

    label: str
    suffix: str
    prepare: Callable[[App, Path, bool, ExportOptions], Writer]
    needs: tuple[Requirement, ...] = (HAS_EDGE,)
    has_phases: bool = False
    has_size: bool = False
    for_paper: bool = False  # if so, the light theme is offered first


def start_export(app: App, export: Export, path: Path, *, force: bool, options: ExportOptions | None = None) -> None:
    def tell(written: Path | None) -> None:
        app.say(f"Exported {written}" if written else "The export is cancelled.")

    steps = export.prepare(app, path, force, options or ExportOptions())
    if export is EXPORTS["screenshot"]:  # it is quick, and must not wait for a recording
        app.io.saves.put(id(steps), lambda: f"Exported {run(steps)}")
    else:
        app.io.exporting = BackgroundTask(f"Exporting {path.name}. Ctrl+R cancels.", app.jobs.start(steps), tell)


def export_maze(app: App, path: Path, force: bool, _: ExportOptions, *, with_route: bool) -> Writer:
    """As `generate` writes it, or with the route as `solve` does."""
    contents = Contents.of(app.chapter, app.session.board.base if app.chapter.settings else None)

    def steps() -> Writer:
        from mazeviz.files.formats.export import FORMATS, Still
        from mazeviz.files.formats.report import report

        with writing(path, force=force) as file:
            yield None
            whole = contents.finished().with_ends(solving=True)
            task = Task.of(whole.maze(), rule=whole.chapter.rule, solver=whole.chapter.solver)
            solution = (yield from find(task)) if with_route else None
            if solution and path.suffix.lower() == ".json":
                file.write((yield from report(solution)))
            else:
                FORMATS[path.suffix.lower()](file, Still(whole, (solution and solution.route) or ()))
        return path

    return steps()


def export_screenshot(app: App, path: Path, force: bool, _: ExportOptions) -> Writer:
    Renderer().draw(surface := blank(app.size), app.scene().still())
    size, pixels = surface.size, pygame.image.tobytes(surface, "RGB")

    def steps() -> Writer:
        from PIL import Image

        yield None
        free = path if force else unused_path(path.parent, path.stem, path.suffix)  # an earlier one may have waited too
        with writing(free, force=force) as file:
            Image.frombytes("RGB", size, pixels).save(file, "PNG", compress_level=3)
        return free

    return steps()


def export_film(app: App, path: Path, force: bool, options: ExportOptions, *, talk: bool | None = None) -> Writer:
    """Of the `talk`, or of the maze on screen. None means the talk if there is one."""
    source = app.controller.talk_to_export
    presents = (source.has_stops_or_chapters and options.phases == frozenset(Phase)) if talk is None else talk
    contents = Contents(source if presents else Talk((app.mode.chapter_from_here(),)))
    look = replace(app.look, theme=options.theme or app.look.theme, text_size=1, present=presents)

    def steps() -> Writer:
        from mazeviz.app.recording import film_of
        from mazeviz.files.video.record import film_format, record

        chosen = film_format(path)
        film = film_of(contents, look, options.size or chosen.size, chosen.fps or 1, phases=options.phases)
        return (yield from record(film, path, force=force))

    return steps()


def maze_exports(what: str, *, with_route: bool) -> dict[str, Export]:
    names = {".png": "PNG picture", ".svg": "SVG for printing", ".txt": "Text"}
    prepare, prefix = partial(export_maze, with_route=with_route), "solved " if with_route else ""
    return {prefix + suffix[1:]: Export(f"{name}: {what}", suffix, prepare) for suffix, name in names.items()}


EXPORTS = {
    **maze_exports("the maze", with_route=False),
    **maze_exports("the maze and its route", with_route=True),
    "json": Export("JSON: the route and its figures", ".json", partial(export_maze, with_route=True)),
    "screenshot": Export("PNG screenshot: what is on screen", ".png", export_screenshot, needs=()),
    "poster": Export(
        "PNG poster: the last frame", ".png", partial(export_film, talk=False), has_phases=True, has_size=True
    ),
    "gif": Export("GIF animation: the show", ".gif", export_film, needs=(), has_phases=True),
    "mp4": Export("MP4 video: the show", ".mp4", export_film, (HAS_ENCODER,), has_phases=True, has_size=True),
    "pdf": Export(
        "PDF handout: a page for each stop", ".pdf", partial(export_film, talk=True), needs=(), for_paper=True
    ),
}
