"""Commands that change how the show looks, and leave the document alone."""

from dataclasses import replace
from functools import partial

from mazeviz.app.app import App
from mazeviz.app.choices import cycled, next_level
from mazeviz.app.commands.command import Command
from mazeviz.app.modes.tools import GOAL
from mazeviz.app.presenter import Presentation
from mazeviz.view.graphics.theme import THEMES
from mazeviz.view.layout import TEXT_SIZES


def change_text_size(app: App, way: int) -> None:
    """With the presenter's window open, it is the notes that change."""
    if isinstance(stage := app.controller, Presentation) and stage.has_notes_window:
        stage.resize_notes(way)
        return
    app.prefer(text_size=next_level(TEXT_SIZES, app.look.text_size, way))


def toggle_panel(app: App) -> None:
    """While a stop has its own choice, the change is as passing as that."""
    shown = app.shown_look.panel
    app.dialogs.close_all()
    app.mode.overlays = replace(app.mode.overlays, code_panel=False)
    if app.controller.panel is not None:
        app.controller.panel = not shown
    if not app.look.present:
        app.prefer(panel=not shown)


def toggle_colonies(app: App) -> None:
    app.look = replace(app.look, colonies=not app.look.colonies)


def toggle_clean(app: App) -> None:
    app.dialogs.close_all()
    app.look = replace(app.look, clean=not app.look.clean)
    if app.look.clean:
        app.say("Shift+P, or a right click, brings the rest back.")


def toggle_fullscreen(app: App) -> None:
    app.fullscreen = not app.fullscreen


def escape(app: App) -> None:
    """A clicker sends Esc, so on stage it leaves the stop's overlays and full screen alone."""
    if app.look.present:
        if app.mode.walking or app.mode.tool is not GOAL:
            app.mode.escape()
    elif not app.mode.escape():
        app.fullscreen = False


def theme_command(name: str) -> Command:
    def action(app: App) -> None:
        app.prefer(theme=name)

    return Command(
        f"theme.{name}",
        f"{name.title()} theme",
        action,
        checked=lambda app: app.look.theme == name,
        words="colours colors",
    )


# fmt: off
VIEW = [
    Command("view.zoom_in", "Zoom in", lambda app: app.mode.zoom(1), "I", repeats=True, words="closer"),
    Command("view.zoom_out", "Zoom out", lambda app: app.mode.zoom(-1), "O", repeats=True),
    Command("view.fit", "Fit the maze, or find the walker", lambda app: app.mode.fit(), "F", words="zoom reset"),
    *map(theme_command, THEMES),
    Command("view.next_theme", "Next theme", lambda app: app.prefer(theme=cycled(THEMES, app.look.theme, 1)), "C"),
    Command("view.colonies", "Coloured walls", toggle_colonies, "Shift+C", checked=lambda app: app.look.colonies,
            words="colonies plain colors"),
    Command("view.larger", "Larger text", partial(change_text_size, way=1), "Ctrl++ Ctrl+= Ctrl+Up",
            words="font size bigger"),
    Command("view.smaller", "Smaller text", partial(change_text_size, way=-1), "Ctrl+- Ctrl+Down", words="font size"),
    Command("view.panel", "Side panel", toggle_panel, "P", checked=lambda app: app.shown_look.panel,
            words="sidebar legend hide"),
    Command("view.clean", "The board alone", toggle_clean, "Shift+P", checked=lambda app: app.look.clean,
            words="clean hide"),
    Command("view.fullscreen", "Full screen", toggle_fullscreen, "F11 Ctrl+Shift+F",
            checked=lambda app: app.fullscreen, words="fullscreen", in_dialogs=True),
    Command("view.escape", "Put away the tool, walk or overlay", escape, "Escape"),
]
# fmt: on
