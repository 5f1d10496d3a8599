"""Commands that change the maze: new ones, the three modes, tools, markers, undo and walking."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

from mazeviz.app.app import App, needs_new_mode
from mazeviz.app.commands.command import Command, WindowCommand
from mazeviz.app.daily_run import DailyRun, ask_for_day
from mazeviz.app.dialogs.maze_settings import SettingsDialog, WeightsDialog
from mazeviz.app.dialogs.pattern_picker import PatternPicker
from mazeviz.app.dialogs.sample_editor import edit_sample, grow_from_tiles
from mazeviz.app.dialogs.small_forms import RaceDialog, ShapeDialog, ask_for_blank_board, ask_for_position
from mazeviz.app.dialogs.tile_picker import TilePicker
from mazeviz.app.modes.maze import MazeMode
from mazeviz.app.modes.mode import Mode
from mazeviz.app.modes.tools import (
    COST_BRUSHES,
    GOAL,
    HAZARD,
    MORE_GOALS,
    START,
    TREASURE,
    WALLS,
    Brush,
    CostBrush,
    EndTool,
    Tool,
)
from mazeviz.app.modes.walking import Walking
from mazeviz.app.requirements import (
    AT_DESK,
    ENDLESS,
    FINISHED_MAZE,
    FINITE,
    ONE_BOARD,
    SAME_WALLS,
    Requirement,
    only_by_controller,
)
from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.settings import MAX_SAMPLE_CELLS, TILE_FIELDS
from mazeviz.engine.terrain import MUD
from mazeviz.model import edits
from mazeviz.model.chapter import Plane, fresh_seed
from mazeviz.model.comparisons import COMPARISONS, MAX_CELLS, VARIED_OPTIONS, parse_comparison
from mazeviz.model.moment import BEGINNING, END, MAZE_READY
from mazeviz.model.tracks.sample_rule.track import SampleTrack
from mazeviz.model.tracks.synced import SyncedTrack
from mazeviz.model.tracks.tile_rule.track import TileTrack
from mazeviz.view.widgets.basic import ARROWS
from mazeviz.view.widgets.dialog import Dialog

GROWS = Requirement(lambda app: app.chapter.grown, "This maze does not grow. New maze gives one that does.")
ON_MARKER = Requirement(
    lambda app: marker_at_cursor(app) not in (None, "start"), "There is no goal, treasure or hazard here."
)
CAN_UNDO = Requirement(lambda app: app.session.undo_stack, "Nothing to undo.")
CAN_REDO = Requirement(lambda app: app.session.redo_stack, "Nothing to redo.")
WALKING = Requirement(lambda app: app.mode.walk.is_active, "Nobody is walking. W begins a walk.")
IN_DAILY_RUN = only_by_controller("That is for the daily run.")
HAS_FLARE = Requirement(
    lambda app: "daily.flare" in app.controller.commands(), "There is no flare to send. A daily run has three."
)
HAS_TILES = Requirement(lambda app: not app.settings.sample, "A maze that grows from a drawing has no tiles.")
HAS_SAMPLE = Requirement(lambda app: app.settings.sample, "This maze does not grow from a drawing.")
PICKERS: dict[type, Callable[[Mode], Dialog]] = {TileTrack: TilePicker, SampleTrack: PatternPicker}
COMPARISON_LABELS = {"solvers": "Race the solvers", "rules": "Compare the two growth rules"}
EDITABLE = FINITE, FINISHED_MAZE, SAME_WALLS


def marker_at_cursor(app: App) -> edits.Marker | None:
    maze = app.session.board.maze
    return edits.marker_at(maze, app.mode.cursor.pointed) if maze and app.player.is_maze_ready else None


def maze_mode(app: App) -> MazeMode:
    """Take the board, for a command that needs FINITE."""
    mode = app.take_board()
    assert isinstance(mode, MazeMode)
    return mode


def new_maze(app: App) -> None:
    """In fog, the new maze is walked unseen."""
    in_fog = app.mode.walk.in_fog
    app.replace_maze(edits.with_seed(app.chapter, app.settings, fresh_seed()), by_one_key=True)
    if in_fog:
        app.mode.start_walk()
        app.mode.walk.set_fog(True)


def one_maze(app: App) -> None:
    """From a comparison, the same maze alone. From the endless maze, the one that was left for it."""
    switch_kind(app, endless=False)
    if app.chapter.compare:
        moment = app.player.moment
        is_shared = not isinstance(app.timeline.tracks[moment.phase], SyncedTrack)
        app.edit().change(replace(app.chapter, compare="", takes_default_goal=not is_shared))
        app.new_mode()
        app.take_playhead().seek(moment if is_shared else END)


def endless_maze(app: App) -> None:
    switch_kind(app, endless=True)
    app.mode.start_walk()


def switch_kind(app: App, *, endless: bool, keeps_talk: bool = False) -> None:
    """Go to the endless or the finite maze where it was last left, or else to one on this maze's seed.

    In a talk, that becomes the chapter's maze. With `keeps_talk`, it opens as a lone maze instead.
    """
    editor, settings, was_talk = app.edit(), app.settings, app.session.talk.has_stops_or_chapters
    fresh = Plane(settings.seed, settings.depth, weights=settings.weights) if endless else settings
    if edits.is_same_kind(app.chapter, fresh):
        return
    if editor.return_to_maze(fresh):
        if was_talk:
            app.restart()
        else:
            app.new_mode()
    elif was_talk and keeps_talk:
        editor.set_talk_aside(edits.with_origin(app.chapter, fresh))
        app.restart()
        app.say("Your talk waits under the Talk tab.")
    else:
        app.replace_maze(edits.with_origin(app.chapter, fresh), by_one_key=True)


def compare(app: App, name: str) -> None:
    switch_kind(app, endless=False)
    app.edit().change(edits.checked(replace(app.chapter, compare=name)))
    app.new_mode()
    app.take_playhead().play_from(MAZE_READY._replace(step=0) if parse_comparison(name).one_maze else BEGINNING)


def next_comparison(app: App) -> None:
    """Each press compares the next thing that this maze allows."""
    names, refusals = list(COMPARISONS), []
    first = names.index(app.chapter.compare) + 1 if app.chapter.compare in names else 0
    for name in names[first:] + names[:first]:
        try:
            return compare(app, name)
        except BadInput as error:
            refusals.append(error)
    raise refusals[0]


def can_compare(name: str) -> Requirement:
    def holds(app: App) -> bool:
        try:
            return bool(ENDLESS.holds(app) or edits.checked(replace(app.chapter, compare=name)))
        except BadInput:
            return False

    side = MAX_SAMPLE_CELLS if name == "rules" else MAX_CELLS
    source = " from tiles" if VARIED_OPTIONS.get(name) in TILE_FIELDS else ""
    return Requirement(
        holds, f"That needs a maze that grows{source}, of up to {side} cells a side, and not under collect."
    )


def undo_or_redo(app: App, *, forward: bool) -> None:
    editor, session = app.edit(), app.session
    document, index, before = session.document, session.talk.index, app.chapter
    editor.undo_or_redo(forward=forward)
    if session.document is not document or session.talk.index != index or needs_new_mode(before, app.chapter):
        app.new_mode()
        app.mode.resume(app.player.requested)
    elif not (app.player.paused and app.player.resting_moment == MAZE_READY):
        app.mode.walk.pause()
    app.say("Redone." if forward else "Undone.")


def activate(app: App) -> None:
    """Enter, or a click on the board."""
    mode = app.take_board()
    if picker := PICKERS.get(type(mode.growth_on_screen)):
        app.dialogs.open(picker(mode))
    else:
        mode.activate()


def use(app: App, tool: Tool) -> None:
    maze_mode(app).use(tool)


def toggle_tool(app: App, tool: Tool) -> None:
    mode = maze_mode(app)
    changes_cost = isinstance(mode.tool, CostBrush) and isinstance(tool, CostBrush)
    mode.choose_tool(GOAL if tool is mode.tool and not changes_cost else tool)
    if mode.tool is not GOAL and not app.shown_look.panel:
        app.say(f"{tool.help} Esc puts the tool away.")


def toggle_painting(app: App) -> None:
    toggle_tool(app, GOAL if isinstance(app.mode.tool, CostBrush) else COST_BRUSHES[MUD])


def toggle_terrain(app: App) -> None:
    editor, chapter = app.edit(), app.chapter
    seed = chapter.settings.seed if chapter.settings else fresh_seed()
    changed = replace(chapter, terrain_seed=seed if chapter.terrain_seed is None else None)
    editor.change(edits.with_default_solver(chapter, changed))


def active_walk(app: App) -> Walking:
    """The mode's walk, with the walker on its feet."""
    if not WALKING.holds(app):
        app.take_board().start_walk()
    return app.mode.walk


def toggle_walk(app: App) -> None:
    """In a finite maze this ends a walk for good. One that was only interrupted goes on where it was."""
    if WALKING.holds(app):
        app.mode.walk.end()
    else:
        active_walk(app)


def toggle_fog(app: App) -> None:
    fog = not app.mode.walk.in_fog
    active_walk(app).set_fog(fog)


def is_daily_run(app: App) -> bool:
    return isinstance(app.controller, DailyRun)


def tool_command(tool: Tool, keys: str = "", words: str = "", *, listed: bool = True) -> Command:
    needs = (FINITE,) if isinstance(tool, EndTool) else (FINITE, SAME_WALLS)
    action = partial(toggle_tool, tool=tool)
    return Command(
        f"tool.{tool.id}", tool.label, action, keys, needs, lambda app: app.mode.tool is tool, words, listed=listed
    )


def comparison_command(name: str) -> Command:
    label, action = COMPARISON_LABELS.get(name, f"Compare {name}"), partial(compare, name=name)
    needs = (can_compare(name),)
    return Command(f"compare.{name}", label, action, "", needs, lambda app: app.chapter.compare == name, "compare")


def arrow_commands(key: str, heading: Position) -> list[Command]:
    """The commands for one arrow. The cursor's are bound here, and the others by the modes."""
    has_brush = Requirement(lambda app: isinstance(app.mode.tool, Brush), "Choose walls or paint first.")
    way, row = key.lower(), partial(Command, repeats=True, listed=False)
    # fmt: off
    return [
        row(f"cursor.{way}", f"Move the cursor {way}", lambda app: app.mode.cursor.move(heading), key),
        row(f"stride.{way}", f"Move the cursor far {way}", lambda app: app.mode.cursor.move(heading, far=True),
            f"Shift+{key}"),
        row(f"walk.{way}", f"Walk {way}", lambda app: app.mode.walk.move(heading), "", (WALKING,), uses_board=False),
        row(f"run.{way}", f"Run {way}", lambda app: app.mode.walk.move(heading, run=True), "", (WALKING,),
            uses_board=False),
        row(f"stroke.{way}", f"Draw {way}", lambda app: maze_mode(app).stroke_by_key(heading), "",
            (*EDITABLE, has_brush)),
    ]
    # fmt: on


# fmt: off
MAZE = [
    Command("maze.new", "New maze", new_maze, "N", words="random generate another grow create make game restart"),
    Command("maze.blank", "Blank board…", ask_for_blank_board, words="empty grid draw own editor"),
    Command("maze.shape", "From words or a picture…", lambda app: app.dialogs.open(ShapeDialog(app)),
            words="shape text logo mask outline name letters photo"),
    Command("maze.sample", "From a drawing…", edit_sample, "Shift+D",
            words="sample textbook overlapping pattern entropy wfc draw spirals dungeon caves"),
    Command("maze.tiles", "Back to tiles", grow_from_tiles, needs=(HAS_SAMPLE,), words="article rule usual"),
    Command("maze.settings", "Size, seed and style…", lambda app: app.dialogs.open(SettingsDialog(app)), "Tab",
            words="settings options depth resize bigger larger smaller preferences width height harder easier"),
    Command("maze.weights", "Tile weights…", lambda app: app.dialogs.open(WeightsDialog(app)), "Shift+W",
            (GROWS, HAS_TILES), words="texture textures pattern presets sliders odds probability rooms corridors"),
    WindowCommand("mode.maze", "One maze", one_maze, "1", checked=lambda app: app.mode.tab == "Maze"),
    WindowCommand("mode.compare", "Next comparison", next_comparison, "2", words="compare race side versus"),
    *map(comparison_command, COMPARISONS),
    Command("compare.choose", "Choose solvers to race…",
            lambda app: app.dialogs.open(RaceDialog(app, partial(compare, app))),
            needs=(can_compare("solvers"),), words="compare"),
    WindowCommand("mode.endless", "The endless maze", endless_maze, "3",
                  checked=lambda app: app.mode.tab == "Explore" and not is_daily_run(app),
                  words="explore infinite game play world"),
    WindowCommand("daily.today", "The daily run", lambda app: app.hand_to(DailyRun(app, date.today())), "4",
                  (AT_DESK,), is_daily_run, "game play today challenge puzzle score"),
    Command("daily.choose", "The run of another day…", lambda app: ask_for_day(app, date.today()), needs=(AT_DESK,),
            words="daily date"),
    Command("daily.restart", "Start the day’s run again", None, needs=(IN_DAILY_RUN,), words="daily restart"),
    WindowCommand("daily.flare", "Send a flare, which lights the corridors at no cost", None, needs=(HAS_FLARE,),
                  words="daily hint"),
    Command("daily.ending", "Replay the searches", None, needs=(IN_DAILY_RUN,), listed=False),
    Command("endless.go_to", "Go to a position…", ask_for_position, needs=(ENDLESS,), words="teleport"),
    Command("edit.undo", "Undo", partial(undo_or_redo, forward=False), "Ctrl+Z", (CAN_UNDO,), words="revert mistake"),
    Command("edit.redo", "Redo", partial(undo_or_redo, forward=True), "Ctrl+Y Ctrl+Shift+Z", (CAN_REDO,)),
    Command("cursor.activate", "Goal here, or pick by hand", activate, "Enter",
            words="solve target destination finish"),
    Command("cursor.pick", "Pick by hand here…", activate, needs=(FINITE,), listed=False),
    Command("endless.search", "Search from the walker to here", activate, needs=(ENDLESS,), listed=False),
    Command("marker.start", "Start here", partial(use, tool=START), "S", (FINITE, FINISHED_MAZE)),
    Command("marker.goal", "Goal here", partial(use, tool=GOAL), "", (FINITE, FINISHED_MAZE), listed=False),
    Command("marker.more", "Another goal here", partial(use, tool=MORE_GOALS), "G", EDITABLE),
    Command("marker.treasure", "Treasure here", partial(use, tool=TREASURE), "T", EDITABLE),
    Command("marker.hazard", "Hazard here", partial(use, tool=HAZARD), "H", EDITABLE),
    Command("marker.wall", "Wall or floor here", partial(use, tool=WALLS), "", EDITABLE, listed=False),
    Command("marker.remove", "Remove the marker here", lambda app: maze_mode(app).remove_marker(), "Delete Backspace",
            (*EDITABLE, ON_MARKER), words="delete erase"),
    *(tool_command(tool) for tool in (GOAL, START, MORE_GOALS, TREASURE, HAZARD)),
    tool_command(WALLS, "E", "edit erase eraser brush pen obstacle"),
    Command("tool.paint", "Paint mud or water", toggle_painting, "Shift+M", (FINITE, SAME_WALLS),
            lambda app: isinstance(app.mode.tool, CostBrush), "costs weighted"),
    *(tool_command(brush, listed=False) for brush in COST_BRUSHES.values()),
    Command("maze.terrain", "Patches of mud and water", toggle_terrain, "", (FINITE,),
            lambda app: app.chapter.terrain_seed is not None, "terrain costs swamp"),
    Command("walk.toggle", "Walk", toggle_walk, "W", (ONE_BOARD,), WALKING.holds, "play solve yourself game player"),
    Command("walk.fog", "Fog", toggle_fog, "D", (ONE_BOARD,), lambda app: app.mode.walk.in_fog, "dark lantern"),
    Command("walk.hint", "Hint (the walk counts as helped)", lambda app: active_walk(app).show_way(), "Y",
            (ONE_BOARD,), words="clue show way"),
    Command("walk.answer", "Show the answer to the walk", lambda app: app.mode.walk.show_answer(), "", (WALKING,)),
    *(command for key, heading in ARROWS.items() for command in arrow_commands(key, heading)),
]
# fmt: on
