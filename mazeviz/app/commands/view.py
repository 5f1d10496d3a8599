"""Commands that change how the show looks, and leave the document alone."""

from dataclasses import replace
from functools import partial

from mazeviz.app.app import App
from mazeviz.app.choices import cycled, next_level
from mazeviz.app.commands.command import Command, WindowCommand
from mazeviz.app.commands.user_solver import stop_work
from mazeviz.view.graphics.theme import THEMES
from mazeviz.view.layout import TEXT_SIZES


def change_text_size(app: App, way: int) -> None:
    app.prefer(text_size=next_level(TEXT_SIZES, app.look.text_size, way))


def toggle_panel(app: App) -> None:
    """While a stop has its own choice, the change is as passing as that."""
    shown = app.shown_look.panel
    app.dialogs.close_all()
    app.mode.overlays = replace(app.mode.overlays, code_panel=False)
    if app.controller.panel is not None:
        app.controller.panel = not shown
    if app.venue.remembers_panel:
        app.prefer(panel=not shown)


def toggle_clean(app: App) -> None:
    app.dialogs.close_all()
    app.restyle(clean=not app.look.clean)
    if app.look.clean:
        app.say("Shift+P, or a right click, brings the rest back.")


def escape(app: App) -> None:
    """Put away the innermost thing that is in use."""
    if app.venue.escape_clears_view and stop_work(app):
        return
    if not app.mode.active.put_away() and app.venue.escape_clears_view and not app.mode.hide_overlays():
        app.set_fullscreen(False)


def zoom(app: App, notches: int) -> None:
    app.mode.camera.zoom_on(notches, app.mode.active.subject)


def theme_command(name: str) -> Command:
    def is_chosen(app: App) -> bool:
        return app.look.theme == name

    action, label = partial(App.prefer, theme=name), f"{name.title()} theme"
    return WindowCommand(f"theme.{name}", label, action, checked=is_chosen, words="colours colors mode appearance")


# fmt: off
VIEW = [
    WindowCommand("view.zoom_in", "Zoom in", partial(zoom, notches=1), "I", repeats=True, words="closer magnify"),
    WindowCommand("view.zoom_out", "Zoom out", partial(zoom, notches=-1), "O", repeats=True),
    WindowCommand("view.fit", "Fit the maze, or find the walker", lambda app: app.mode.fit(), "F", words="zoom reset"),
    *map(theme_command, THEMES),
    WindowCommand("view.next_theme", "Next theme", lambda app: app.prefer(theme=cycled(THEMES, app.look.theme, 1)),
                  "C"),
    WindowCommand("view.colonies", "Coloured walls", lambda app: app.restyle(colonies=not app.look.colonies),
                  "Shift+C", checked=lambda app: app.look.colonies, words="colonies plain colors"),
    WindowCommand("view.larger", "Larger text", partial(change_text_size, way=1), "Ctrl++ Ctrl+= Ctrl+Up",
                  words="font size bigger"),
    WindowCommand("view.smaller", "Smaller text", partial(change_text_size, way=-1), "Ctrl+- Ctrl+Down",
                  words="font size"),
    WindowCommand("view.panel", "Side panel", toggle_panel, "P", checked=lambda app: app.shown_look.panel,
                  words="sidebar legend hide"),
    WindowCommand("view.clean", "The board alone", toggle_clean, "Shift+P", checked=lambda app: app.look.clean,
                  words="clean hide"),
    WindowCommand("view.fullscreen", "Full screen", lambda app: app.set_fullscreen(not app.fullscreen),
                  "F11 Ctrl+Shift+F", checked=lambda app: app.fullscreen, words="fullscreen maximise maximize",
                  in_dialogs=True),
    WindowCommand("view.escape", "Put away the tool, walk or overlay", escape, "Escape"),
]
# fmt: on
