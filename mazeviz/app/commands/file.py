"""Commands that read and write files, or use the clipboard. The slow part of each is a background job.

Readers and writers are imported on first use, to keep Pillow and msgspec off start-up.
"""

import os
import re
from collections.abc import Callable
from functools import partial
from itertools import filterfalse
from pathlib import Path

from mazeviz.app.app import App
from mazeviz.app.background_io import BackgroundTask, contents_to_save
from mazeviz.app.commands.command import Command, WindowCommand
from mazeviz.app.dialogs.export import ExportDialog
from mazeviz.app.dialogs.file_dialogs import OpenDialog, SaveDialog, is_folder
from mazeviz.app.dialogs.preview import PreviewDialog
from mazeviz.app.dialogs.prompts import ConfirmDialog, UnsavedWorkDialog
from mazeviz.app.exports import EXPORTS, HAS_ENCODER, ExportOptions, ExportSource, start_export, start_screenshot
from mazeviz.app.navigator import ensure_navigator
from mazeviz.app.presentation import start_presenting
from mazeviz.app.requirements import (
    AT_DESK,
    ON_STAGE,
    Requirement,
)
from mazeviz.app.talk_editing import insert_chapters
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.engine.sample import name_of
from mazeviz.engine.settings import STYLES, Settings
from mazeviz.engine.solvers import default_solver
from mazeviz.engine.weights import EVEN, format_weights
from mazeviz.files.atomic import default_folder, is_read_only, unused_path, writing
from mazeviz.files.autosave import autosave_folder, autosaves, slug
from mazeviz.files.contents import Contents
from mazeviz.files.reading import Reading, Source, UnansweredQuestion
from mazeviz.model.chapter import Chapter, fresh_seed
from mazeviz.model.comparisons import VARIED_OPTIONS
from mazeviz.model.document import Document, SourceFile
from mazeviz.model.examples import EXAMPLES
from mazeviz.model.talk import Talk
from mazeviz.view.widgets.clipboard import clipboard_text, copy_to_clipboard

QUITTING_AFTER_EXPORT = "Exporting, and then closing…"
PLAIN_NAME = re.compile(r"\w[\w .-]*")
WAS_READ = Requirement(lambda app: app.chapter.source, "This maze was not read from text or a picture just now.")
NOT_EXPORTING = Requirement(lambda app: "export" not in app.io.tasks, "An export is under way. Ctrl+R cancels it.")


def read_in_background(app: App, read: Callable[[], Contents], then: Callable[[Contents], object]) -> None:
    """A file that raises a question goes through the preview first."""

    def attempt() -> Contents | UnansweredQuestion:
        try:
            return read().with_ends()
        except UnansweredQuestion as question:
            return question

    def finish(result: Contents | UnansweredQuestion) -> None:
        app.dialogs.close_all()
        if isinstance(result, UnansweredQuestion):
            app.dialogs.open(PreviewDialog(app, result.source, result.reading, then))
        else:
            then(result)

    app.io.tasks["open"] = BackgroundTask("Opening…", app.jobs.call(attempt), finish)


def review_reading(app: App) -> None:
    source, accepted = app.chapter.source, app.chapter.origin
    assert isinstance(source, Source) and isinstance(accepted, Maze)

    def read() -> Reading:
        from mazeviz.files.opening import read_maze

        return read_maze(source)

    def use(contents: Contents) -> None:
        app.replace_maze(contents.chapter)

    def preview(reading: Reading) -> None:
        app.dialogs.open(dialog := PreviewDialog(app, source, reading, use))
        dialog.restore(accepted)

    app.io.tasks["open"] = BackgroundTask("Reading…", app.jobs.call(read), preview)


def read_file(path: Path) -> Contents:
    from mazeviz.files.opening import open_file

    return open_file(path)


def open_path(app: App, path: Path) -> None:
    def show(contents: Contents) -> None:
        app.say(f"Opened {path.name}. Ctrl+Z goes back." if path.parent != autosave_folder() else "Opened an autosave.")
        was_presenting = ON_STAGE.holds(app)
        if was_presenting:
            app.controller.finish()
            app.restyle(present=False)
        app.open(contents)
        note_recent(app, path)
        if was_presenting:
            start_presenting(app)

    read_in_background(app, partial(read_file, path), show)


def open_example(app: App, name: str) -> None:
    """An example plays to its one stop, whose caption says what to see."""

    app.open(Contents.of(EXAMPLES[name].lesson()))
    app.player.hold(app.timeline.beginning)
    ensure_navigator(app).go_to(0, 0, plays=True)


def insert_path(app: App, path: Path) -> None:
    def insert(contents: Contents) -> None:
        app.take_board()
        for origin, walls in contents.packed.items():
            app.user_session.document.packed.setdefault(origin, walls)
        insert_chapters(app, contents.talk.chapters)

    read_in_background(app, partial(read_file, path), insert)


def paste_maze(app: App) -> None:
    if not (text := clipboard_text()).strip():
        raise BadInput("The clipboard holds no text, or over 1 MB of it. Copy a text maze, or open its file.")

    def read_pasted() -> Contents:
        from mazeviz.files.opening import naming, read

        with naming("The pasted text"):
            return read(text.encode(errors="replace"), "pasted maze")

    def show(contents: Contents) -> None:
        app.replace_maze(contents.chapter)
        app.say(f"Pasted a maze{': ' if contents.notes else ''}{'; '.join(contents.notes)}. Ctrl+Z goes back.")

    read_in_background(app, read_pasted, show)


def note_recent(app: App, path: Path) -> None:
    if app.preferences and path.parent != autosave_folder():
        app.remember(app.preferences.with_recent(path))


def new_document(app: App) -> None:
    app.open(Contents.of(Chapter(Settings(seed=fresh_seed()))))


def folder_of(app: App) -> Path:
    file = app.user_session.document.file
    return file.path.parent if file and is_folder(file.path.parent) else default_folder()


def recent_paths(app: App) -> list[Path]:
    return [Path(path) for path in app.preferences.recent] if app.preferences else []


def ask_for_file(app: App, title: str, use: Callable[[App, Path], object]) -> None:
    recent = recent_paths(app)
    dialog = OpenDialog(title, folder_of(app), partial(use, app), recent, autosaves())
    dialog.missing = app.jobs.call(lambda: set(filterfalse(os.path.isfile, recent)))  # a dead share would block
    app.dialogs.open(dialog)


def save(app: App) -> None:
    app.controller.before_saving()
    file = app.user_session.document.file
    if not file or is_read_only(file.path):
        save_as(app)
    elif file.unchanged or not os.path.lexists(file.path):
        write_document(app, file.path, force=False)
    else:
        question = f"{file.path.name} was changed by another program. Replace it with this version?"
        app.dialogs.push(ConfirmDialog(question, "Replace", partial(write_document, app, file.path, force=True)))


def save_as(app: App, then: Callable[[], object] = lambda: None) -> None:
    def write(path: Path, *, force: bool) -> None:
        write_document(app, path, force=force)
        then()

    app.controller.before_saving()
    file, folder = app.user_session.document.file, folder_of(app)
    is_locked = file and is_read_only(file.path)
    name = file.path.stem if file else offered_name(app.user_session.talk)
    offered = name if file and not is_locked else unused_path(folder, name, ".mazeviz").stem
    own = file.path if file and file.unchanged else None
    app.dialogs.open(dialog := SaveDialog("Save as", folder, offered, ".mazeviz", write, own))
    dialog.error = f"{name}.mazeviz is read-only, so choose another name." if is_locked else ""


def offered_name(talk: Talk) -> str:
    """A maze's word or file needs no prefix, but a bare seed would say nothing in a folder."""
    return slug(talk) if talk.chapters[0].name else f"mazeviz-{slug(talk)}"


def write_document(app: App, path: Path, *, force: bool) -> None:
    """Queue a save. It replaces only an unchanged file: the document's own or, with `force`, the one there now."""
    session = app.user_session
    document, talk, agreed = session.document, session.talk, SourceFile.at(path) if force else None
    contents = contents_to_save(session.snapshot(), session.board.base, app.look.theme)

    def write() -> str:
        from mazeviz.files.saved.write_show import write_show

        try:
            data, found = write_show(contents), SourceFile.at(path)
            if found.signature and found not in (document.file, agreed):
                raise BadInput(f"{path.name} was changed by another program")
            with writing(path, force=bool(found.signature)) as file:
                file.write(data)
            document.file, document.saved = SourceFile.at(path), talk
        except BadInput as error:
            raise BadInput(f"Not saved: {error}. Ctrl+Shift+S saves it elsewhere.") from error
        return f"Saved as {path}"

    document.needs_autosave = True  # a save that fails is never tried again, so its work must be there
    session.autosave()
    app.io.saves.put((document, path), write)
    note_recent(app, path)
    app.io.drop("record runs")
    if any(solver.may_run for solver in talk.user_solvers):
        add_missing_runs(app, document, path, contents)


def add_missing_runs(app: App, document: Document, path: Path, contents: Contents) -> None:
    """A user's search may hang, so no save waits for it. The show is written again once its runs are there."""
    from mazeviz.files.saved.scripts import record_missing_runs
    from mazeviz.files.saved.write_show import write_show

    def write() -> None:
        data = write_show(contents)
        try:
            is_as_saved = document.saved is contents.talk and document.file == SourceFile.at(path)
            if is_as_saved and data != path.read_bytes():
                with writing(path, force=True) as file:
                    file.write(data)
                document.file = SourceFile.at(path)
        except (BadInput, OSError) as error:
            raise BadInput(f"{path.name} is saved, but without all the runs of your search: {error}") from error

    job = app.jobs.start(record_missing_runs(contents))
    app.io.tasks["record runs"] = BackgroundTask("Recording the runs…", job, lambda _: app.io.saves.put(write, write))


def ask_to_export(app: App) -> None:
    app.dialogs.open(ExportDialog(app, folder_of(app), offered_name(app.session.talk)))


def take_screenshot(app: App) -> None:
    start_screenshot(app, folder_of(app), offered_name(app.session.talk))


def toggle_recording(app: App) -> None:
    """Start a video under a new name, with no questions; or cancel the export that is under way."""
    if "export" in app.io.tasks:
        app.io.tasks["export"].job.cancel()
    else:
        export = EXPORTS["mp4" if HAS_ENCODER.holds(app) else "gif"]
        path = unused_path(folder_of(app), offered_name(app.session.talk), export.suffix)
        start_export(app, path, export.write(ExportSource(app), ExportOptions(), path, force=False))


def command_line(chapter: Chapter) -> str:
    """The command that grows this maze again. It holds only numbers, our own words and plain names of files."""
    options = growth_options(chapter)
    options.pop(VARIED_OPTIONS.get(chapter.compare, ""), None)
    words = [f"--{name} {value}".strip() for name, value in options.items()]
    words += ["--pick {},{},{},{}".format(*pick) for pick in (chapter.settings.picks if chapter.settings else ())]
    if chapter.terrain_seed is not None:
        words.append("--terrain")
    if chapter.rule != "shortest":
        words.append(f"--route {chapter.rule}")
    if chapter.compare:
        words.append(f"--compare {solver_argument(chapter, chapter.compare)}")
    is_usual = chapter.solver == default_solver(has_costs=chapter.terrain_seed is not None, rule=chapter.rule)
    if not (is_usual or chapter.compare) or (chapter.user_solver and "," not in chapter.compare):
        words.append(f"--solver {solver_argument(chapter, chapter.solver)}")
    return " ".join(["mazeviz", *words])


def solver_argument(chapter: Chapter, names: str) -> str:
    """Shells quote differently, so a file's name must be one that none of them would take for more than text."""
    for solver in chapter.user_solvers:
        if solver.title in names.split(","):
            if not solver.script.path:
                raise BadInput(f"{solver} is in no file, so this needs the saved show. Ctrl+S saves it.")
            if not PLAIN_NAME.fullmatch(solver.script.path.name):
                raise BadInput(f"{solver}: a command could misread that name. Use only letters, digits, _ and -.")
    return f'"{names}"' if " " in names else names


def growth_options(chapter: Chapter) -> dict[str, object]:
    """The options of the command line that grow this maze, by name."""
    settings, grown = chapter.settings, chapter.grown
    options: dict[str, object]
    if chapter.is_blank:
        seed = {} if chapter.terrain_seed is None else {"seed": chapter.terrain_seed}
        return {"blank": "{}x{}".format(*chapter.size), **seed}
    needs_file = chapter.user_edits.shapes or chapter.user_edits.samples
    if not grown or needs_file or (settings and (chapter.terrain_seed not in (None, settings.seed))):
        raise BadInput("No command gives this maze, so it needs its saved file. Ctrl+S saves it.")
    if settings and settings.sample:
        options = {"size": f"{settings.width}x{settings.height}", "seed": settings.seed, "style": settings.style}
        options |= {"sample": name_of(settings.sample), "pattern-size": settings.pattern_size}
        return options | ({"upright": ""} if settings.upright else {})
    options = {"seed": grown.seed, "depth": grown.depth}
    if grown.weights != EVEN:
        options["weights"] = format_weights(grown.weights)
    if not isinstance(grown, Settings):
        return {"endless": "", **options, "at": "{},{}".format(*grown.at)}
    rounds = {"rounds": grown.rounds} if STYLES[grown.style].counted else {}
    return {"size": f"{grown.width}x{grown.height}", **options, "style": grown.style, **rounds}


def copy_command(app: App) -> None:
    chapter = app.chapter
    copy_to_clipboard(line := command_line(app.mode.chapter_from_here()))
    has_more = chapter.edits or chapter.painted or chapter.treasures or chapter.hazards
    app.say(f"Copied: {line}" + (" (your walls, paint and markers need the saved file)" if has_more else ""))


def quit_app(app: App) -> None:
    """Quit once any export has ended. The user is asked only if autosaves fail, and so some work is in no file."""
    app.dialogs.close_all()
    if (export := app.io.tasks.get("export")) and export.label != QUITTING_AFTER_EXPORT:
        app.io.tasks["export"] = BackgroundTask(QUITTING_AFTER_EXPORT, export.job, lambda _: quit_app(app))
        app.say("mazeviz will close when the export is done. Ctrl+Q again drops the export, and closes it now.")
        return
    app.controller.before_saving()
    app.user_session.autosave()
    app.io.autosaver.finish()
    failed_saves = app.io.finish() if app.io.autosaver.failure else []  # a save under way may make it safe
    if reason := app.io.autosaver.failure:
        unsaved = [key for key in app.io.autosaver.unsafe if isinstance(key, Document)]
        save = partial(save_and_quit, app, unsaved) if unsaved else None
        app.dialogs.open(dialog := UnsavedWorkDialog(reason, app.io.autosaver.unsaved_names(), save, app.quit))
        dialog.error = " ".join(failed_saves)
    else:
        app.quit()


def save_and_quit(app: App, unsaved: list[Document]) -> None:
    """One of them comes on screen, so that the user sees what is being saved."""
    if app.session is not app.user_session:
        app.controller.finish()
    if app.session.document not in unsaved and app.edit().return_to_document(unsaved[0]):
        app.new_mode()
    save_as(app, then=partial(quit_app, app))


# fmt: off
FILE = [
    WindowCommand("file.new", "New document", new_document, "Ctrl+N", (AT_DESK,), words="close empty"),
    WindowCommand("file.open", "Open…", partial(ask_for_file, title="Open", use=open_path), "Ctrl+O",
            words="load import recent autosave restore recover file"),
    *(WindowCommand(f"example.{name}", example.label, partial(open_example, name=name), needs=(AT_DESK,),
            words="example lesson") for name, example in EXAMPLES.items()),
    Command("file.review", "Check how the file was read…", review_reading, needs=(WAS_READ,),
            words="preview legend invert symbols correct"),
    Command("file.insert", "Insert a file as a chapter…",
            partial(ask_for_file, title="Insert a file as a chapter", use=insert_path), needs=(AT_DESK,),
            words="import add"),
    Command("file.save", "Save", save, "Ctrl+S", in_dialogs=True),
    Command("file.save_as", "Save as…", save_as, "Ctrl+Shift+S", words="rename", in_dialogs=True),
    Command("file.export", "Export…", ask_to_export, "Ctrl+E", (NOT_EXPORTING,),
            words="picture png svg gif mp4 pdf json text poster handout print image video"),
    WindowCommand("file.screenshot", "Take a screenshot", take_screenshot, "Ctrl+P", words="picture image png"),
    Command("file.record", "Record a video, or cancel", toggle_recording, "Ctrl+R",
            checked=lambda app: "export" in app.io.tasks, words="movie gif mp4"),
    WindowCommand("file.quit", "Quit", quit_app, "Ctrl+Q", words="exit close", in_dialogs=True),
    Command("edit.copy", "Copy this maze’s command", copy_command, "Ctrl+C", words="share"),
    Command("edit.paste", "Paste a text maze", paste_maze, "Ctrl+V"),
]
# fmt: on
