"""What the window can export: the table of choices, and how each format is written and previewed.

Background jobs do both, from an `ExportSource`. Writers are imported on first use, to keep Pillow off start-up.
"""

from collections.abc import Generator, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, TypeVar

import pygame
from pygame import Surface

from mazeviz.app.app import App
from mazeviz.app.background_io import BackgroundTask
from mazeviz.app.requirements import FINITE, Requirement
from mazeviz.engine.solve import find
from mazeviz.engine.solvers import Task
from mazeviz.files.atomic import unused_path, writing
from mazeviz.files.contents import Contents
from mazeviz.model.moment import END, MAZE_READY, Phase
from mazeviz.model.stop import Overlays
from mazeviz.model.talk import Talk
from mazeviz.view.graphics.pixels import blank
from mazeviz.view.graphics.theme import load_theme
from mazeviz.view.picture import picture_of
from mazeviz.view.renderer import Renderer
from mazeviz.view.scene import Scene

if TYPE_CHECKING:
    from mazeviz.app.page_film import PageFilm
    from mazeviz.files.video.film import Film

Size = tuple[int, int]
Result = TypeVar("Result")
Steps = Generator[object, None, Result]  # for a job
Writer = Steps[Path]  # yields the share that is done, if it knows

HAS_EDGE = FINITE._replace(reason="The endless maze has no edge, so it has no whole to write.")
HAS_ENCODER = Requirement(lambda _: find_spec("av"), 'MP4 needs the video extra: pip install ".[video]"')
LARGEST_FRAME_PREVIEW = 1920, 1080  # the window waits while a frame is drawn, and a larger one has the same layout
LARGEST_SVG_PREVIEW = 400**2  # squares


@dataclass(frozen=True)
class ExportOptions:
    """What the user can choose, beside the format and the name."""

    size: Size | None = None  # None is the format's own
    with_route: bool | None = False  # None, for a picture, is the moment on screen
    whole_maze: bool = False  # or else the part in view
    phases: frozenset[Phase] = frozenset(Phase)
    theme: str | None = None  # None is the window's
    with_notes: bool = False  # the presenter's


class Preview(NamedTuple):
    picture: Surface
    note: str  # what the file holds, and any way in which the picture falls short of that


class ExportSource:
    """What was on screen at one instant. It is made on the main thread, and then read by jobs."""

    def __init__(self, app: App) -> None:
        self.scene = replace(app.scene(), camera=copy(app.mode.camera))
        self.window, self.look = app.size, app.look
        self.talk, self.chapter_from_here = app.controller.talk_to_export, app.mode.chapter_from_here()
        self.contents = Contents.of(app.chapter, app.session.board.base if app.chapter.settings else None)
        self.furthest = app.timeline  # the one that has the most worked out

    @property
    def shows_route(self) -> bool | None:
        """True for the solved maze, False for the bare one, and None for any other moment."""
        scene = self.scene
        if scene.walker or scene.in_fog:
            return None
        if scene.moment.phase == Phase.TRACE and scene.timeline.at_end(scene.moment):
            return True
        return False if scene.moment == MAZE_READY and not scene.side_by_side else None

    def finished_scene(self, *, with_route: bool) -> Steps[Scene]:
        """The solved maze or the bare one, with the default goal if there is none."""
        scene, comparison = self.scene, self.scene.timeline.comparison
        chapter = replace(scene.timeline.chapter if with_route else self.chapter_from_here, takes_default_goal=True)
        if not with_route and comparison and comparison.one_maze:
            chapter = replace(chapter, compare="")
        timeline = self.furthest.detached(chapter)
        for _ in timeline.work():
            if not with_route and all(board.maze for board in timeline.boards):
                break
            yield None
        self.furthest = timeline if with_route or not self.furthest.complete else self.furthest
        overlays, unfolding = (scene.overlays, scene.unfolding) if with_route and self.shows_route else (Overlays(), 0)
        moment = timeline.clamp(END if with_route else MAZE_READY)
        return Scene(timeline, moment, scene.look, scene.camera, overlays, caption=scene.caption, unfolding=unfolding)


@dataclass(frozen=True)
class Export:
    """A format. The dialog offers the options that it lists."""

    label: str
    suffix: str
    about: str = ""
    needs: tuple[Requirement, ...] = ()
    defaults: ExportOptions = field(default_factory=ExportOptions)
    sizes: Mapping[str, Size] = field(default_factory=dict)  # by label
    offers: tuple[str, ...] = ()  # the names of its other `ExportOptions`

    def write(self, source: ExportSource, options: ExportOptions, path: Path, *, force: bool) -> Writer:
        raise NotImplementedError

    def preview(self, source: ExportSource, options: ExportOptions) -> Steps[Preview]:
        raise NotImplementedError

    def first_options(self, source: ExportSource) -> ExportOptions:
        return self.defaults


class PictureExport(Export):
    """The boards as the window draws them. Its size is a square that the picture just fits in."""

    def first_options(self, source: ExportSource) -> ExportOptions:
        return replace(self.defaults, with_route=source.shows_route)

    def draw(self, source: ExportSource, options: ExportOptions) -> Steps[Surface]:
        assert options.size
        scene = source.scene
        if options.with_route is not None:
            scene = yield from source.finished_scene(with_route=options.with_route)
        if options.whole_maze:
            scene = replace(scene, camera=copy(scene.camera))
            scene.camera.fit()
        yield None
        return picture_of(scene, source.window, max(options.size))

    def write(self, source: ExportSource, options: ExportOptions, path: Path, *, force: bool) -> Writer:
        from mazeviz.files.video.stills import write_surface

        with writing(path, force=force) as file:
            picture = yield from self.draw(source, options)
            yield 0.5
            write_surface(file, picture)
        return path

    def preview(self, source: ExportSource, options: ExportOptions) -> Steps[Preview]:
        from mazeviz.files.formats.previews import SIDE

        picture = yield from self.draw(source, options)
        yield None
        small = pygame.transform.smoothscale(picture, picture.get_rect().fit(0, 0, SIDE, SIDE).size)
        return Preview(small, f"A PNG of {picture.width}×{picture.height} pixels.")


class MazeExport(Export):
    """The maze as `generate` writes it, or with the route as `solve` does."""

    def write_to(self, file: BinaryIO, source: ExportSource, options: ExportOptions) -> Steps[None]:
        from mazeviz.files.formats.export import FORMATS, Still
        from mazeviz.files.formats.report import report

        yield None
        whole = source.contents = source.contents.finished()  # so that it grows only once
        whole = whole.with_ends(solving=True)
        task = Task.of(whole.maze(), rule=whole.chapter.rule, solver=whole.chapter.solver_choice)
        if options.with_route and whole.chapter.user_solver:
            yield from whole.chapter.user_solver.check_answer(task)
        solution = (yield from find(task)) if options.with_route else None
        if solution and self.suffix == ".json":
            file.write((yield from report(solution)))
        else:
            FORMATS[self.suffix](file, Still(whole, (solution and solution.route) or ()))

    def write(self, source: ExportSource, options: ExportOptions, path: Path, *, force: bool) -> Writer:
        with writing(path, force=force) as file:
            yield from self.write_to(file, source, options)
        return path

    def preview(self, source: ExportSource, options: ExportOptions) -> Steps[Preview]:
        from mazeviz.files.formats.previews import png_preview, svg_preview, text_corner, text_preview

        chapter = source.contents.chapter
        if self.suffix == ".svg" and chapter.size[0] * chapter.size[1] > LARGEST_SVG_PREVIEW:
            blocks = yield from EXPORTS["png"].preview(source, options)
            return Preview(blocks.picture, f"{self.about} They are too fine to show here, so the preview has blocks.")
        yield from self.write_to(file := BytesIO(), source, options)
        yield None
        if self.suffix == ".png":
            return Preview(png_preview(file.getvalue()), self.about)
        if self.suffix == ".svg":
            patterns = "" if chapter.costs is None else " The preview lacks the patterns on costly squares."
            return Preview(svg_preview(file.getvalue()), self.about + patterns)
        lines, is_whole = text_corner(file.getvalue(), wrap=56 if self.suffix == ".json" else 0)
        note = self.about if is_whole else f"{self.about} The preview shows how it begins."
        return Preview(text_preview(lines, load_theme(source.look.theme)), note)


class VideoExport(Export):
    """A video of the talk if there is one, unless some phases are left out; and else of the maze on screen."""

    def presents(self, source: ExportSource, options: ExportOptions) -> bool:
        return source.talk.has_stops_or_chapters and options.phases == frozenset(Phase)

    def film(self, source: ExportSource, options: ExportOptions) -> "Film":
        from mazeviz.app.recording import film_of
        from mazeviz.files.video.record import FILM_FORMATS

        presents, chosen = self.presents(source, options), FILM_FORMATS[self.suffix]
        contents = Contents(source.talk if presents else Talk((source.chapter_from_here,)))
        look = replace(source.look, theme=options.theme or source.look.theme, text_size=1, present=presents)
        film = film_of(contents, look, options.size or chosen.size, chosen.fps or 1, phases=options.phases)
        film.known = source.furthest
        return film

    def write(self, source: ExportSource, options: ExportOptions, path: Path, *, force: bool) -> Writer:
        from mazeviz.files.video.record import record

        return (yield from record(self.film(source, options), path, force=force))

    def preview(self, source: ExportSource, options: ExportOptions) -> Steps[Preview]:
        film = self.film(source, options)
        film.size = min(film.size, LARGEST_FRAME_PREVIEW)
        frame = yield from film.sample()
        return Preview(frame, f"A video of {film.subject}. This is one of its frames.")


class HandoutExport(VideoExport):
    def presents(self, source: ExportSource, options: ExportOptions) -> bool:
        return True

    def preview(self, source: ExportSource, options: ExportOptions) -> Steps[Preview]:
        page = yield from self.film(source, options).first_still()
        return Preview(page, f"A page for each stop of {talk_name(source)}. This is the first.")


class PageExport(HandoutExport):
    def first_options(self, source: ExportSource) -> ExportOptions:
        return replace(self.defaults, theme=source.look.theme)

    def film(self, source: ExportSource, options: ExportOptions) -> "PageFilm":
        from mazeviz.app.page_film import PageFilm

        film = super().film(source, options)
        contents = Contents(source.talk)
        return PageFilm(film.chapter, film.look, film.size, film.fps, contents=contents, with_notes=options.with_notes)

    def preview(self, source: ExportSource, options: ExportOptions) -> Steps[Preview]:
        picture = yield from self.film(source, options).sample()
        notes = "Anyone who has it can read the notes." if options.with_notes else "It holds no notes."
        return Preview(
            picture, f"One file that plays {talk_name(source)} in a browser. This is its first stop. {notes}"
        )


def talk_name(source: ExportSource) -> str:
    return "the talk" if source.talk.has_stops_or_chapters else "the built-in talk"


def frame_sizes(*heights: int) -> dict[str, Size]:
    return {f"{height}p": (height * 16 // 9, height) for height in heights}


# fmt: off
EXPORTS: dict[str, Export] = {
    "picture": PictureExport("PNG", ".png", defaults=ExportOptions((3840, 3840)), offers=("with_route", "whole_maze"),
                             sizes={f"{side} px": (side, side) for side in (1920, 3840, 7680)}),
    "svg": MazeExport("SVG", ".svg", "A worksheet with thin walls.", (HAS_EDGE,), offers=("with_route",)),
    "pdf": HandoutExport("PDF handout", ".pdf", defaults=ExportOptions(theme="light"), offers=("theme",)),
    "mp4": VideoExport("MP4", ".mp4", needs=(HAS_ENCODER,), defaults=ExportOptions((1920, 1080)),
                       sizes=frame_sizes(720, 1080, 2160, 4320), offers=("phases",)),
    "gif": VideoExport("GIF", ".gif", defaults=ExportOptions((1280, 720)), sizes=frame_sizes(540, 720, 1080),
                       offers=("phases",)),
    "html": PageExport("Web page", ".html", offers=("theme", "with_notes")),
    "txt": MazeExport("Text", ".txt", "Text that mazeviz can open again.", (HAS_EDGE,), offers=("with_route",)),
    "json": MazeExport("JSON", ".json", "The route and its figures.", (HAS_EDGE,), ExportOptions(with_route=True)),
    "png": MazeExport("Plain PNG", ".png", "A block for each square. mazeviz can open it again.", (HAS_EDGE,),
                      offers=("with_route",)),
}
# fmt: on


class ExportChoice(NamedTuple):
    title: str
    about: str
    formats: tuple[str, ...]  # keys of EXPORTS. The first that can apply is offered.


CHOICES = (
    ExportChoice("Picture", "PNG, as it looks here", ("picture",)),
    ExportChoice("Print", "SVG, or a PDF handout", ("svg", "pdf")),
    ExportChoice("Video", "MP4 or GIF", ("mp4", "gif")),
    ExportChoice("Web page", "The talk, to replay anywhere", ("html",)),
    ExportChoice("Data", "Text, JSON or a plain PNG", ("txt", "json", "png")),
)


def start_export(app: App, path: Path, steps: Writer) -> None:
    def tell(written: Path | None) -> None:
        app.say(f"Exported {written}" if written else "The export is cancelled.")

    app.io.tasks["export"] = BackgroundTask(f"Exporting {path.name}. Ctrl+R cancels.", app.jobs.start(steps), tell)


def start_screenshot(app: App, folder: Path, name: str) -> None:
    """A screenshot is queued with the saves, since it is quick and must not wait for a recording."""
    Renderer().draw(surface := blank(app.size), app.scene().still())

    def write() -> str:
        from mazeviz.files.video.stills import write_surface

        with writing(path := unused_path(folder, name, ".png"), force=False) as file:
            write_surface(file, surface)
        return f"Exported {path}"

    app.io.saves.put(write, write)
