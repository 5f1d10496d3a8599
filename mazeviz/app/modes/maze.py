"""The modes of a maze with an edge: alone, or on several boards that are compared."""

from collections.abc import Callable, Mapping
from functools import partial
from math import dist
from typing import NamedTuple

from mazeviz.app.modes.board_input import CommandHint, Drag
from mazeviz.app.modes.mode import Edit, Mode
from mazeviz.app.modes.tools import (
    COST_BRUSHES,
    GOAL,
    WALLS,
    Brush,
    CostBrush,
    EndTool,
    MarkerTool,
    Tool,
    squares_between,
)
from mazeviz.app.modes.walking import MazeWalking
from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.engine.solvers import solver_of
from mazeviz.model import edits
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import BEGINNING, END, MAZE_READY, Phase
from mazeviz.model.session import Session
from mazeviz.view.camera import Camera
from mazeviz.view.graphics.canvas import Point
from mazeviz.view.layout import Look
from mazeviz.view.scene import Card, Scene
from mazeviz.view.widgets.basic import ARROWS

GRIP = 11  # pixels: a drag that begins this near a marker moves it, however small the squares
STILL_GROWING = "The maze is still growing. End skips ahead."
MOVE, SKIP = CommandHint("", "move", "Arrows"), CommandHint("play.end", "skip")
REPLAY, FIND = CommandHint("play.replay", "replay"), CommandHint("help.palette", "find a command")


class KeyboardStroke(NamedTuple):
    """A stroke that the next press goes on with, if nothing else has happened in between."""

    move: Callable[[Position], None]
    tool: Tool
    chapter: Chapter
    square: Position


class MazeMode(Mode):
    """One maze: picks while it grows, and then goals, markers, walls and costs."""

    def __init__(self, session: Session, edit: Edit) -> None:
        super().__init__(session, edit, Camera())
        self.walk = MazeWalking(session, self.camera)
        self._keyboard_stroke: KeyboardStroke | None = None

    def rewind(self) -> None:
        """A blank board has nothing to watch yet, so its route is there at once and follows each stroke."""
        chapter = self.session.chapter
        is_drawing_board = chapter.is_blank and not chapter.compare
        if is_drawing_board and not (chapter.edits or chapter.painted):
            self.tool = WALLS
        self.player.play_from(END if is_drawing_board else BEGINNING)

    def keys(self) -> Mapping[str, str]:
        if not isinstance(self.tool, Brush):
            return {}
        strokes = {f"Shift+{key}": f"stroke.{key.lower()}" for key in ARROWS}
        costs = {str(cost): f"tool.{brush.id}" for cost, brush in COST_BRUSHES.items()}
        return strokes | costs if isinstance(self.tool, CostBrush) else strokes

    @property
    def _pause_hint(self) -> CommandHint:
        return CommandHint("play.toggle", "pause" if self.player.playing else "play")

    @property
    def _stepping_hints(self) -> list[CommandHint]:
        if self.player.at_end:
            return [REPLAY, CommandHint("play.back", "one step back"), CommandHint("play.fine_back", "one line back")]
        steps = CommandHint("play.forward", "one expansion"), CommandHint("play.fine_forward", "one line")
        return [self._pause_hint, *steps, CommandHint("play.back", "back") if self.player.paused else SKIP]

    def hints(self) -> list[CommandHint]:
        if (growth := self.growth_on_screen) and growth.settings.sample:
            steps = (
                CommandHint("play.forward", "one choice"),
                CommandHint("play.fine_forward", "one ring of its ripple"),
            )
            return [self._pause_hint, *steps, CommandHint("cursor.activate", "pick a pattern"), SKIP]
        if not self.player.is_maze_ready:
            return [self._pause_hint, SKIP, CommandHint("talk.present", "guided talk"), FIND]
        if self.tool is not GOAL:
            stroke = [CommandHint("", "draw a line", "Shift+Arrows")] if isinstance(self.tool, Brush) else []
            use, away = CommandHint("cursor.activate", "use the tool"), CommandHint("view.escape", "put it away")
            return [MOVE, use, *stroke, CommandHint("edit.undo", "undo"), away]
        if self.shown_overlays.all_routes:
            return [CommandHint("search.next_route", "one by one"), CommandHint("search.all_routes", "just one"), FIND]
        if not self.session.chapter.has_goal:
            search, here = CommandHint("play.toggle", "search"), CommandHint("cursor.activate", "goal here")
            return [search, MOVE, here, CommandHint("walk.toggle", "walk"), FIND]
        if self.session.chapter.user_solver:
            return [*self._stepping_hints, CommandHint("own.edit", "edit the file"), FIND]
        if self.player.at_end:
            solver = CommandHint("search.next_solver", "another solver")
            race = CommandHint("mode.compare", "race solvers")
            return [REPLAY, solver, race, CommandHint("maze.new", "new maze"), FIND]
        unfold = CommandHint("search.unfold", "fold the tree" if self.overlays.unfolded else "unfold the tree")
        return [self._pause_hint, SKIP, unfold, CommandHint("search.code", "code"), FIND]

    def context_menu(self) -> tuple[str, ...]:
        if self.growth_on_screen:
            return "marker.start", "cursor.pick"
        others = "marker.more", "marker.treasure", "marker.hazard", "marker.wall", "marker.remove"
        return "marker.start", "marker.goal", "", *others

    def scene(self, look: Look) -> Scene:
        scene, player, chapter, maze = super().scene(look), self.player, self.session.chapter, self.session.board.maze
        if maze and player.is_maze_ready and not chapter.has_goal:
            scene.cursor = self.cursor.square or maze.default_goal
        waits_at_beginning = player.moment == BEGINNING and player.paused and not player.play_until
        if waits_at_beginning and (growth := self.growth_on_screen) and growth.figure and not chapter.compare:
            scene.card = Card(figure=growth.figure)
        return scene

    # Editing.

    @property
    def finished_maze(self) -> Maze:
        if not (maze := self.session.board.maze) or self.player.moment.phase == Phase.GROW:
            raise BadInput(STILL_GROWING)
        return maze

    def activate(self) -> None:
        self.use(self.tool)

    def use(self, tool: Tool) -> None:
        """Apply a tool at the cursor."""
        maze, pointed = self.finished_maze, self.cursor.pointed
        if not edits.is_inside(maze, pointed):
            raise BadInput("That is outside the shape.")
        chapter, square = tool.apply(self.session.chapter, maze, pointed)
        removes_marker = isinstance(tool, MarkerTool) and edits.marker_at(maze, square) == tool.marker
        self._change(chapter, square, skip_backup=removes_marker)
        if isinstance(tool, EndTool) and chapter.has_goal:
            self.replay_search()

    def remove_marker(self) -> None:
        square = self.cursor.pointed
        self._change(edits.without(self.session.chapter, square), square, skip_backup=True)

    def choose_tool(self, tool: Tool) -> None:
        """Tools work on the finished maze, so this skips the rest of its making."""
        self.walk.pause()
        self.tool = tool
        if not self.player.is_maze_ready:
            self.player.seek(MAZE_READY)

    def _change(self, chapter: Chapter, square: Position, *, undoable: bool = True, skip_backup: bool = False) -> bool:
        """Edits show only on the finished maze, so go there. A first goal sets the search off."""
        before = self.session.chapter
        if chapter.solver != before.solver:
            solver = solver_of(chapter.solver_choice).title
            self.session.notices.append(f"The solver is now {solver}, to suit the costs. Q changes it.")
        changed = self.edit().change(chapter, undoable=undoable, skip_backup=skip_backup)
        if not self.player.is_maze_ready or not chapter.has_goal:
            self.player.seek(MAZE_READY)
        if chapter.has_goal and not before.has_goal:
            self.replay_search()
        self.cursor.put(square)
        return changed

    def drag_from(self, pixel: Point) -> Drag | None:
        """A drag moves the marker that it begins on, or else draws with a brush."""
        maze, camera, nearest_square = self.session.board.maze, self.camera, self.session.chapter.nearest
        if not maze or not maze.start or not self.player.is_maze_ready:
            return None
        markers = (*maze.goals, maze.start, *maze.treasures, *maze.hazards)
        nearest = min(markers, key=lambda square: dist(camera.centre(square), pixel))
        reach = camera.scale / 2 if isinstance(self.tool, Brush) else max(0.75 * camera.scale, GRIP)
        if (marker := edits.marker_at(maze, nearest)) and dist(camera.centre(nearest), pixel) <= reach:
            move = self._drag(nearest, partial(self._move_marker, marker))
        elif isinstance(self.tool, Brush):
            move = self._stroke(self.tool, nearest_square(camera.square_at(pixel)))
        else:
            return None
        return lambda at: move(nearest_square(camera.square_at(at)))

    def stroke_by_key(self, heading: Position) -> None:
        """Move the cursor one square with the brush down. Presses in a row are one stroke."""
        chapter, here, stroke = self.session.chapter, self.cursor.pointed, self._keyboard_stroke
        if not (stroke and stroke.chapter is chapter and stroke.square == here and stroke.tool is self.tool):
            assert isinstance(self.tool, Brush)
            stroke = KeyboardStroke(self._stroke(self.tool, here), self.tool, chapter, here)
        square = chapter.nearest((here[0] + heading[0], here[1] + heading[1]))
        stroke.move(square)
        self._keyboard_stroke = stroke._replace(chapter=self.session.chapter, square=square)
        self.camera.follow(square)

    def _stroke(self, brush: Brush, first: Position) -> Callable[[Position], None]:
        stroke = brush.stroke_from(self.finished_maze, first)

        def step(old: Position, new: Position) -> tuple[Chapter, Position]:
            return stroke(self.session.chapter, self.finished_maze, squares_between(old, new)), new

        return self._drag(first, step)

    def _move_marker(self, marker: edits.Marker, old: Position, new: Position) -> tuple[Chapter, Position]:
        chapter, new = self.session.chapter, self.finished_maze.nearest_floor(new)
        moved = edits.moved(chapter, self.finished_maze, marker, old, new)
        return moved, old if moved is chapter else new

    def _drag(
        self, square: Position, step: Callable[[Position, Position], tuple[Chapter, Position]]
    ) -> Callable[[Position], None]:
        """However long a drag is, it is one step of undo. The route follows it."""
        has_changed = False

        def move(to: Position) -> None:
            nonlocal square, has_changed
            chapter, square = step(square, to)
            if chapter.has_goal:
                self.player.seek(END)
            has_changed |= self._change(chapter, square, undoable=not has_changed, skip_backup=True)

        return move


class CompareMode(MazeMode):
    """Several boards under one camera and one cursor. An edit on any of them goes to all."""

    tab = "Compare"

    def hints(self) -> list[CommandHint]:
        if self.tool is not GOAL:
            return super().hints()
        unfold = CommandHint("search.unfold", "fold the trees" if self.overlays.unfolded else "unfold the trees")
        playback = [REPLAY, unfold] if self.player.at_end else [self._pause_hint, SKIP]
        return [*playback, CommandHint("mode.compare", "compare more"), CommandHint("mode.maze", "one maze"), FIND]

    def title(self, *, unattended: bool) -> str:
        return "compared" if self.player.at_end else "comparing"
