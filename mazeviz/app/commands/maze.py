"""Commands that change the maze: new ones, the three modes, tools, markers, undo and walking."""

from dataclasses import replace
from datetime import date
from functools import partial

from mazeviz.app.app import App
from mazeviz.app.autoplay import Autoplay
from mazeviz.app.commands.command import (
    AT_DESK,
    FINISHED_MAZE,
    FINITE,
    ONE_BOARD,
    SAME_WALLS,
    Action,
    Command,
    Requirement,
    begin_edit,
    begin_maze_edit,
)
from mazeviz.app.daily_run import DailyRun
from mazeviz.app.dialogs.file_dialogs import ConfirmDialog
from mazeviz.app.dialogs.maze_settings import SettingsDialog, WeightsDialog
from mazeviz.app.dialogs.small_forms import BlankBoardDialog, DayDialog, GoToDialog, RaceDialog, ShapeDialog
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
from mazeviz.app.presenter import Presentation
from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.settings import Settings
from mazeviz.engine.terrain import MUD
from mazeviz.model import edits
from mazeviz.model.chapter import Plane, fresh_seed
from mazeviz.model.comparisons import COMPARISONS, MAX_CELLS, parse_comparison
from mazeviz.model.moment import BEGINNING, END, MAZE_READY
from mazeviz.model.tracks.synced import SyncedTrack
from mazeviz.view.widgets.basic import ARROWS

GROWS = Requirement(
    lambda app: app.chapter.settings or app.chapter.plane, "This maze does not grow. New maze gives one that does."
)
ON_MARKER = Requirement(
    lambda app: isinstance(app.mode, MazeMode) and app.mode.marker_at_cursor not in (None, "start"),
    "There is no goal, treasure or hazard here.",
)
ENDLESS = Requirement(lambda app: app.chapter.plane, "That is for the endless maze.")
CAN_UNDO = Requirement(
    lambda app: app.session.undo_stack.before or isinstance(app.controller, Autoplay), "Nothing to undo."
)
CAN_REDO = Requirement(lambda app: app.session.undo_stack.after, "Nothing to redo.")
WALKING = Requirement(lambda app: app.mode.walking, "Nobody is walking. W begins a walk.")
IN_DAILY_RUN = Requirement(lambda app: isinstance(app.controller, DailyRun), "That is for the daily run.")
EDITABLE = FINITE, FINISHED_MAZE, SAME_WALLS


def new_maze(app: App) -> None:
    """In fog, the new maze is walked unseen."""
    chapter, in_fog, seed = app.chapter, app.mode.fog and app.mode.walking, fresh_seed()
    origin = replace(chapter.plane, seed=seed, at=(0, 0)) if chapter.plane else replace(app.settings, seed=seed)
    app.replace_maze(edits.with_origin(chapter, origin), is_work=False)
    if in_fog:
        app.mode.start_walk()
        app.mode.set_fog(True)


def one_maze(app: App) -> None:
    """From a comparison, the same maze alone. From the endless maze, the one that was left for it."""
    mode = begin_edit(app)
    if mode.chapter.plane:
        switch_kind(app, app.settings)
    if app.chapter.compare:
        moment = app.player.moment
        is_shared = not isinstance(app.timeline.tracks[moment.phase], SyncedTrack)
        app.session.change(replace(app.chapter, compare="", takes_default_goal=not is_shared))
        app.new_mode()
        app.take_playhead().seek(moment if is_shared else END)


def endless_maze(app: App) -> None:
    """Where it was last left, or else on this maze's seed."""
    if not begin_edit(app).chapter.plane:
        switch_kind(app, Plane(app.settings.seed, app.settings.depth, weights=app.settings.weights))
    app.controller.interrupt()
    app.mode.start_walk()


def switch_kind(app: App, fresh: Settings | Plane) -> None:
    was_talk = app.session.talk.has_stops_or_chapters
    if not app.session.return_to_maze(endless=isinstance(fresh, Plane)):
        app.replace_maze(edits.with_origin(app.chapter, fresh), is_work=False)
    elif was_talk:
        app.restart()
    else:
        app.controller.interrupt()
        app.new_mode()


def compare(app: App, name: str) -> None:
    if begin_edit(app).chapter.plane:
        switch_kind(app, app.settings)
    chapter = edits.checked(replace(app.chapter, compare=name))
    goes_on = parse_comparison(name).one_maze
    app.session.change(chapter)
    app.new_mode()
    player = app.take_playhead()
    player.paused = False
    player.seek(MAZE_READY._replace(step=0) if goes_on else BEGINNING)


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
            return bool(app.chapter.plane or edits.checked(replace(app.chapter, compare=name)))
        except BadInput:
            return False

    return Requirement(
        holds, f"That needs a maze that grows, of up to {MAX_CELLS} cells a side, and not under collect."
    )


def undo_or_redo(app: App, *, forward: bool) -> None:
    """Undo or redo. In the loop, undo goes back to the user's own maze."""
    if isinstance(app.controller, Autoplay):
        app.release_controller()
        app.say("The loop is off.")
        return
    session, document, index, before = app.session, app.session.document, app.session.talk.index, app.chapter
    if forward:
        session.redo()
    else:
        session.undo()
    if isinstance(app.controller, Presentation):
        app.controller.interrupt()
    else:
        app.release_controller()
    after = app.chapter
    same_place = session.document is document and session.talk.index == index
    if not same_place or (after.plane, after.size, after.compare) != (before.plane, before.size, before.compare):
        app.new_mode()
        if after.plane:
            app.mode.start_walk()
    elif not (app.player.paused and app.player.resting_moment == MAZE_READY):
        app.mode.pause_walk()
    app.say("Redone." if forward else "Undone.")


def activate(app: App) -> None:
    """Enter, or a click on the board."""
    mode = begin_edit(app)
    if isinstance(mode, MazeMode) and mode.picks_tiles:
        app.dialogs.open(TilePicker(mode))
    else:
        mode.activate()


def use(app: App, tool: Tool) -> None:
    begin_maze_edit(app).use(tool)


def toggle_tool(app: App, tool: Tool) -> None:
    mode = begin_maze_edit(app)
    changes_cost = isinstance(mode.tool, CostBrush) and isinstance(tool, CostBrush)
    mode.choose_tool(GOAL if tool is mode.tool and not changes_cost else tool)
    if mode.tool is not GOAL and not app.shown_look.panel:
        app.say(f"{tool.help} Esc puts the tool away.")


def toggle_painting(app: App) -> None:
    toggle_tool(app, GOAL if isinstance(app.mode.tool, CostBrush) else COST_BRUSHES[MUD])


def toggle_terrain(app: App) -> None:
    chapter = begin_maze_edit(app).chapter
    seed = chapter.settings.seed if chapter.settings else fresh_seed()
    changed = replace(chapter, terrain_seed=seed if chapter.terrain_seed is None else None)
    app.session.change(edits.with_default_solver(chapter, changed))


def walking_mode(app: App) -> Mode:
    """The mode, with the walker on its feet."""
    if not app.mode.walking and not isinstance(app.controller, DailyRun):
        mode = begin_edit(app)
        app.controller.interrupt()
        mode.start_walk()
    return app.mode


def toggle_walk(app: App) -> None:
    """In a finite maze this ends a walk for good. One that was only interrupted goes on where it was."""
    if isinstance(app.mode, MazeMode) and app.mode.walking:
        app.mode.end_walk()
    else:
        walking_mode(app)


def toggle_fog(app: App) -> None:
    fog = not (app.mode.fog and app.mode.walking)
    walking_mode(app).set_fog(fog)


def restart_daily(app: App) -> None:
    run = app.controller
    assert isinstance(run, DailyRun)
    if run.mode.course.is_finished or not (run.mode.course.has_set_out or run.mode.course.helped):
        run.restart()
    else:
        question = "Give up this run, and start again? Only a day’s first run counts, so the next is practice."
        app.dialogs.open(ConfirmDialog(question, "Start again", run.restart))


def tool_command(tool: Tool, keys: str = "", words: str = "", *, listed: bool = True) -> Command:
    needs = (FINITE,) if isinstance(tool, EndTool) else (FINITE, SAME_WALLS)
    action = partial(toggle_tool, tool=tool)
    return Command(
        f"tool.{tool.id}", tool.label, action, keys, needs, lambda app: app.mode.tool is tool, words, listed=listed
    )


def arrow_commands(key: str, heading: Position) -> list[Command]:
    """They are bound to the arrows here, and by the modes."""
    has_brush = Requirement(lambda app: isinstance(app.mode.tool, Brush), "Choose walls or paint first.")
    rows: list[tuple[str, str, Action, str, tuple[Requirement, ...]]] = [
        ("cursor", "Move the cursor", lambda app: app.mode.move_cursor(heading), key, ()),
        ("stride", "Move the cursor far", lambda app: app.mode.move_cursor(heading, far=True), f"Shift+{key}", ()),
        ("walk", "Walk", lambda app: app.mode.walk(heading), "", (WALKING,)),
        ("run", "Run", lambda app: app.mode.walk(heading, run=True), "", (WALKING,)),
        ("stroke", "Draw", lambda app: begin_maze_edit(app).stroke_by_key(heading), "", (*EDITABLE, has_brush)),
    ]
    way = key.lower()
    return [
        Command(f"{kind}.{way}", f"{label} {way}", action, keys, needs, repeats=True, listed=False)
        for kind, label, action, keys, needs in rows
    ]


COMPARISON_LABELS = {"solvers": "Race the solvers"}

# fmt: off
MAZE = [
    Command("maze.new", "New maze", new_maze, "N", words="random generate another grow"),
    Command("maze.blank", "Blank board…", lambda app: app.dialogs.open(BlankBoardDialog(app)), words="empty grid draw"),
    Command("maze.shape", "From words or a picture…", lambda app: app.dialogs.open(ShapeDialog(app)),
            words="shape text logo mask outline"),
    Command("maze.settings", "Size, seed and style…", lambda app: app.dialogs.open(SettingsDialog(app)), "Tab",
            words="settings options depth resize bigger larger smaller preferences"),
    Command("maze.weights", "Tile weights…", lambda app: app.dialogs.open(WeightsDialog(app)), "Shift+W", (GROWS,),
            words="texture presets sliders"),
    Command("mode.maze", "One maze", one_maze, "1", checked=lambda app: app.mode.tab == "Maze"),
    Command("mode.compare", "Next comparison", next_comparison, "2", words="compare race side"),
    *(Command(f"compare.{name}", COMPARISON_LABELS.get(name, f"Compare {name}"), partial(compare, name=name),
            needs=(can_compare(name),),
              checked=partial(lambda name, app: app.chapter.compare == name, name), words="compare")
              for name in COMPARISONS),
    Command("compare.choose", "Choose solvers to race…",
            lambda app: app.dialogs.open(RaceDialog(app, partial(compare, app))),
            needs=(can_compare("solvers"),), words="compare"),
    Command("mode.endless", "The endless maze", endless_maze, "3",
            checked=lambda app: app.chapter.plane and not IN_DAILY_RUN.holds(app), words="explore infinite game play"),
    Command("daily.today", "The daily run", lambda app: app.hand_to(DailyRun(app, date.today())), "4", (AT_DESK,),
            IN_DAILY_RUN.holds, "game play today challenge"),
    Command("daily.choose", "The run of another day…", lambda app: app.dialogs.open(DayDialog(app)), needs=(AT_DESK,),
            words="daily date"),
    Command("daily.restart", "Start the day’s run again", restart_daily, needs=(IN_DAILY_RUN,), words="daily restart"),
    Command("daily.ending", "Replay the searches", lambda app: app.mode.show_answer(), needs=(IN_DAILY_RUN,),
            listed=False),
    Command("endless.go_to", "Go to a position…", lambda app: app.dialogs.open(GoToDialog(app)), needs=(ENDLESS,),
            words="teleport"),
    Command("edit.undo", "Undo", partial(undo_or_redo, forward=False), "Ctrl+Z", (CAN_UNDO,)),
    Command("edit.redo", "Redo", partial(undo_or_redo, forward=True), "Ctrl+Y Ctrl+Shift+Z", (CAN_REDO,)),
    Command("cursor.activate", "Goal here, or pick a tile", activate, "Enter"),
    Command("marker.start", "Start here", partial(use, tool=START), "S", (FINITE, FINISHED_MAZE)),
    Command("marker.goal", "Goal here", partial(use, tool=GOAL), "", (FINITE, FINISHED_MAZE), listed=False),
    Command("marker.more", "Another goal here", partial(use, tool=MORE_GOALS), "G", EDITABLE),
    Command("marker.treasure", "Treasure here", partial(use, tool=TREASURE), "T", EDITABLE),
    Command("marker.hazard", "Hazard here", partial(use, tool=HAZARD), "H", EDITABLE),
    Command("marker.wall", "Wall or floor here", partial(use, tool=WALLS), "", EDITABLE, listed=False),
    Command("marker.remove", "Remove the marker here", lambda app: begin_maze_edit(app).remove_marker(),
            "Delete Backspace",
            (*EDITABLE, ON_MARKER), words="delete erase"),
    *(tool_command(tool) for tool in (GOAL, START, MORE_GOALS, TREASURE, HAZARD)),
    tool_command(WALLS, "E", "edit erase"),
    Command("tool.paint", "Paint mud or water", toggle_painting, "Shift+M", (FINITE, SAME_WALLS),
            lambda app: isinstance(app.mode.tool, CostBrush), "costs weighted"),
    *(tool_command(brush, listed=False) for brush in COST_BRUSHES.values()),
    Command("maze.terrain", "Patches of mud and water", toggle_terrain, "", (FINITE,),
            lambda app: app.chapter.terrain_seed is not None, "terrain costs swamp"),
    Command("walk.toggle", "Walk", toggle_walk, "W", (ONE_BOARD,), lambda app: app.mode.walking,
            "play solve yourself"),
    Command("walk.fog", "Fog", toggle_fog, "D", (ONE_BOARD,),
            lambda app: app.mode.fog and app.mode.walking, "dark lantern"),
    Command("walk.hint", "Show the walker the way", lambda app: walking_mode(app).show_way(), "Y",
            (ONE_BOARD,), words="hint clue"),
    Command("walk.answer", "Show the answer to the walk", lambda app: app.mode.show_answer(), "", (WALKING,)),
    *(command for key, heading in ARROWS.items() for command in arrow_commands(key, heading)),
]
# fmt: on
