"""The table of all commands, and the menus that are built from it."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise, starmap
from typing import NamedTuple

from mazeviz.app.app import App
from mazeviz.app.choices import cycled
from mazeviz.app.commands.command import Command, WindowCommand
from mazeviz.app.commands.file import FILE, WAS_READ, folder_of, open_path, recent_paths
from mazeviz.app.commands.maze import HAS_FLARE, HAS_SAMPLE, HAS_TILES, MAZE, WALKING
from mazeviz.app.commands.playback import HAS_CONTRADICTION, PLAYBACK
from mazeviz.app.commands.search import SEARCH
from mazeviz.app.commands.tabs import TAB_COMMANDS
from mazeviz.app.commands.talk import AT_A_STOP, HAS_BEEN_AT_A_STOP, TALK
from mazeviz.app.commands.user_solver import HAS_OWN, IS_BUILT_IN, IS_OWN, ON_FAILING_BOARD, USER_SOLVER
from mazeviz.app.commands.view import VIEW
from mazeviz.app.dialogs.file_dialogs import openable_files
from mazeviz.app.dialogs.help import AboutDialog, KeysDialog
from mazeviz.app.dialogs.menu import BarMenu, Menu, MenuItem
from mazeviz.app.dialogs.palette import CommandPalette, PaletteItem
from mazeviz.app.keyboard import key_label
from mazeviz.app.requirements import AT_DESK, ENDLESS, FINITE, ON_STAGE, Requirement
from mazeviz.view.graphics.canvas import Point
from mazeviz.view.widgets.dialog import Hint
from mazeviz.view.widgets.list_box import Entry

# For the pages of keys: a command's id or else the keys themselves, and what they do.
MAIN_KEYS = {
    "play.toggle": "Play or pause",
    "Z  X": "One step back or forward",
    "play.end": "Skip to the end",
    "Arrows": "Move the cursor",
    "cursor.activate": "Put the goal at the cursor",
    "maze.new": "New maze",
    "maze.settings": "Size, seed and style",
    "mode.compare": "Race the solvers",
    "walk.toggle": "Walk the maze yourself",
    "mode.endless": "Explore the endless maze",
    "daily.today": "Play the daily run",
    "talk.present": "Present a talk",
    "help.menus": "Open the menus",
    "help.palette": "Find any command",
}
CONTEXT_KEYS = {
    "While walking": {"Arrows": "Walk", "Shift+Arrows": "Run to the next turn", "Enter": "Show the answer"},
    "With walls or paint": {"Enter": "One square", "Shift+Arrows": "Draw a line", "1 to 9": "The cost to paint"},
    "On a sample": {"Arrows": "Move", "Enter / Space": "Wall or floor", "Shift+Arrows": "Draw a line"},
    "In the endless maze": {"Enter": "Search to the cursor", "F / Home": "Back to the walker", "G": "Go to a position"},
    "In the daily run": {"Y": "Send a flare"},
    "While presenting": {
        "→ / ↓": "Next stop",
        "← / ↑": "Previous stop",
        "Home / End": "The chapter’s first or last stop",
        "Shift+Arrows": "Move the cursor",
    },
    "At a question": {"Enter": "Type a guess, or mark the cursor’s square", "1 to 4": "Mark that board"},
    "In the outline": {
        "Enter": "Go there",
        "Shift+↑ / ↓": "Move it",
        "R / F2": "Edit its words",
        "Delete": "Remove it",
        "Shift+Delete": "Remove the built-in stops",
        "A": "Add a chapter",
    },
    "While typing": {
        "Shift+Arrows": "Select",
        "Ctrl+← / →": "Move by words",
        "Ctrl+Backspace": "Erase a word",
        "Ctrl+U": "Erase it all",
        "Ctrl+Z": "Undo",
        "Shift+Enter": "Break the line",
    },
}
DIVIDER = ""
Items = tuple["str | Submenu | Only", ...]  # ids of commands, and dividers


class Submenu(NamedTuple):
    label: str
    items: Items


class Only(NamedTuple):
    """Items that are left out of a menu where they cannot apply. Other disabled ones keep their place, greyed."""

    where: Requirement
    items: Items


def group(prefix: str) -> tuple[str, ...]:
    """The ids of all commands of one kind, so that a new solver, theme or comparison needs no line here."""
    return tuple(name for name in COMMANDS if name.startswith(f"{prefix}."))


def that_apply(app: App, items: Items) -> Iterator[str | Submenu]:
    for item in items:
        if not isinstance(item, Only):
            yield item
        elif item.where.holds(app):
            yield from that_apply(app, item.items)


def menu_items(app: App, items: Items) -> list[MenuItem]:
    built: list[MenuItem] = []
    for before, item in pairwise((DIVIDER, *that_apply(app, items))):
        divider = bool(built) and before == DIVIDER
        if isinstance(item, Submenu):
            children = menu_items(app, item.items)
            refusal = "" if any(child.entry.enabled for child in children) else children[0].entry.tooltip
            entry = Entry(item.label, "›", not refusal, divider=divider, tooltip=refusal)
            built.append(MenuItem(entry, children=() if refusal else children))
        elif item != DIVIDER:
            command = COMMANDS[item]
            refusal = command.refusal(app)
            entry = Entry(
                command.label, command.shown_key, not refusal, command.is_checked(app), divider=divider, tooltip=refusal
            )
            built.append(MenuItem(entry, partial(command.run, app)))
    return built


def open_menu(app: App, title: str, *, by_key: bool = False) -> None:
    """One of the menu bar's. Left and Right go on to its neighbours."""

    def open_neighbour(way: int) -> None:
        open_menu(app, cycled(list(MENUS), title, way), by_key=True)

    app.dialogs.open(BarMenu(title, list(MENUS), menu_items(app, MENUS[title]), open_neighbour, by_key=by_key))


def open_popup(app: App, items: Items, at: Point, *, by_key: bool = False) -> None:
    app.dialogs.open(Menu(menu_items(app, items), at, by_key=by_key))


def open_context_menu(app: App, at: Point | None = None) -> None:
    """Open the menu for the square under the cursor."""
    mode, on_stage = app.mode, app.venue.menu
    items: Items = () if on_stage and app.scene().card else mode.context_menu()
    items += (DIVIDER, *on_stage, DIVIDER, *(["view.clean"] if app.look.clean else []))
    open_popup(app, items, at or mode.camera.centre(mode.cursor.pointed), by_key=at is None)


def open_palette(app: App) -> None:
    commands = [
        PaletteItem(Entry(each.label, each.shown_key, tooltip=each.refusal(app)), each.words, partial(each.run, app))
        for each in COMMANDS.values()
        if each.listed and each.id != "help.palette"
    ]
    paths = dict.fromkeys([*recent_paths(app), *openable_files(folder_of(app))])
    files = [PaletteItem(Entry(f"Open {path.name}", "file"), "", partial(open_path, app, path)) for path in paths]
    app.dialogs.open(CommandPalette(commands + files))


def key_tables() -> dict[str, list[Hint]]:
    """By heading, every command that has a key, and then the keys of modes and dialogs."""
    tables = {
        heading: [
            Hint(" / ".join(map(key_label, each.chords[:2])), each.label.rstrip("…"))
            for each in commands
            if each.listed and each.keys
        ]
        for heading, commands in SECTIONS.items()
    }
    tables["Maze"].insert(0, Hint("Arrows", "Move the cursor; with Shift, far"))
    return tables | {heading: list(starmap(Hint, keys.items())) for heading, keys in CONTEXT_KEYS.items()}


def open_help(app: App) -> None:
    main = [Hint(COMMANDS[name].shown_key if name in COMMANDS else name, label) for name, label in MAIN_KEYS.items()]
    app.dialogs.open(KeysDialog(main, key_tables()))


# fmt: off
HELP = [
    WindowCommand("help.keys", "Keys", open_help, "F1 ?", words="help shortcuts keyboard controls instructions how"),
    WindowCommand("help.palette", "Find a command…", open_palette, "Ctrl+K", words="palette search"),
    WindowCommand("help.menus", "Open the menus", lambda app: open_menu(app, "File", by_key=True), "F10",
                  in_dialogs=True),
    Command("help.context_menu", "The menu for this square", open_context_menu, "Shift+F10"),
    WindowCommand("help.about", "About mazeviz", lambda app: app.dialogs.open(AboutDialog()),
                  words="version credits"),
    *TAB_COMMANDS,
]
SECTIONS = {
    "Play": PLAYBACK, "Maze": MAZE, "Search": [*SEARCH, *USER_SOLVER], "View": VIEW, "Talk": TALK, "Files": FILE,
    "Help": HELP,
}
COMMANDS = {command.id: command for commands in SECTIONS.values() for command in commands}
KEYS = {chord: command.id for command in COMMANDS.values() for chord in command.chords}

SPEED_MENU: Items = (*group("speed"), DIVIDER, "play.faster", "play.slower")
COMPARE_MENU: Items = (*group("compare"), DIVIDER, "mode.compare")
EXPLORE_MENU: Items = (
    "daily.today", "daily.choose", Only(HAS_FLARE, ("daily.flare",)), DIVIDER,
    "mode.endless", "walk.toggle", DIVIDER,
    "walk.fog", "walk.hint", Only(WALKING, ("walk.answer",)), Only(ENDLESS, ("endless.go_to",)),
)
DRAWING_MENU: Items = ("tool.wall", "tool.paint", "maze.terrain")
ROUTES_MENU: Items = ("search.all_routes", "search.next_route", "search.previous_route")
OWN_MENU: Items = (
    "own.edit", "own.run", "own.copy", DIVIDER, "own.check", "own.stop", Only(ON_FAILING_BOARD, ("own.back",)),
)
ADD_MENU: Items = ("talk.add_card", "talk.add_question", "talk.add_story", DIVIDER, "talk.add_chapter", "file.insert")
MARKERS_MENU: Items = ("tool.goal", "tool.start", "tool.more", "tool.treasure", "tool.hazard")
PLAYBACK_MENU: Items = (
    "play.toggle", "play.backwards", "play.replay", DIVIDER,
    "play.forward", "play.back", "play.fine_forward", "play.fine_back", DIVIDER,
    "play.beginning", "play.end", Only(HAS_CONTRADICTION, ("play.contradiction",)),
)
TAB_MENUS = {"Compare": {"Other comparisons": COMPARE_MENU}}  # by tab and label, for buttons beside the timeline
MENUS: dict[str, Items] = {
    "File": (
        "file.new", "file.open", Submenu("Examples", group("example")), Only(WAS_READ, ("file.review",)), DIVIDER,
        "file.save", "file.save_as", DIVIDER,
        "file.export", "file.screenshot", "file.record", DIVIDER,
        "file.quit",
    ),
    "Edit": ("edit.undo", "edit.redo", DIVIDER, "edit.copy", "edit.paste"),
    "Maze": (
        "maze.new", "maze.blank", "maze.shape", "maze.sample", DIVIDER,
        "maze.settings", Only(HAS_TILES, ("maze.weights",)), Only(HAS_SAMPLE, ("maze.tiles",)), DIVIDER,
        Only(FINITE, (Submenu("Walls and mud", DRAWING_MENU), Submenu("Markers", MARKERS_MENU))), DIVIDER,
        Submenu("Compare", (*COMPARE_MENU, "mode.maze")), Submenu("Explore", EXPLORE_MENU),
    ),
    "Search": (
        Submenu("Solver", (
            *group("solver"), Only(HAS_OWN, ("own.choose",)), DIVIDER, "search.next_solver", "search.previous_solver",
        )),
        Only(FINITE, (Submenu("Route rule", (*group("rule"), DIVIDER, "search.next_rule")),)), DIVIDER,
        "own.write", "own.open", Only(IS_OWN, (Submenu("Your search", OWN_MENU),)), DIVIDER,
        "compare.solvers", "compare.choose", DIVIDER,
        "search.code", Only(IS_BUILT_IN, ("search.unfold", "search.no_visited_set")),
        Only(FINITE, (Submenu("Shortest routes", ROUTES_MENU),)),
    ),
    "View": (
        Submenu("Playback", PLAYBACK_MENU), Submenu("Speed", SPEED_MENU), Only(AT_DESK, ("play.loop",)), DIVIDER,
        Submenu("Zoom", ("view.zoom_in", "view.zoom_out", "view.fit")),
        Submenu("Text size", ("view.larger", "view.smaller")),
        Submenu("Theme", (*group("theme"), DIVIDER, "view.next_theme")), "view.colonies", DIVIDER,
        "view.panel", "view.clean", "view.fullscreen",
    ),
    "Talk": (
        "talk.present", Only(AT_DESK, ("talk.present_here",)), Only(ON_STAGE, ("talk.stop", "talk.blank")),
        "talk.notes", Only(ON_STAGE, ("talk.swap",)), DIVIDER,
        "talk.outline", "talk.next", "talk.previous", DIVIDER,
        Only(AT_DESK, (
            "talk.add_stop", Submenu("Add more", ADD_MENU),
            Only(AT_A_STOP, ("talk.edit_stop",)), Only(HAS_BEEN_AT_A_STOP, ("talk.update_stop",)),
        )),
    ),
    "Help": ("help.keys", "help.palette", DIVIDER, "help.about"),
}
# fmt: on


def command_for(app: App, chord: str) -> Command | None:
    """The controller's keys come first, then the mode's. Shift is passed over where it has no meaning of its own."""
    for name in chord, chord.replace("Shift+", ""):
        for keys in app.controller.keys(), app.mode.active.keys(), KEYS:
            if name in keys:
                return COMMANDS[keys[name]]
    return None
