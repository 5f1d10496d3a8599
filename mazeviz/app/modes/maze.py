"""The modes of a maze with an edge: alone, or on several boards that are compared."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from math import dist
from typing import NamedTuple

from mazeviz.app.modes.mode import RUN, WALK, CommandHint, Drag, Mode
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
from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.engine.solvers import SOLVERS
from mazeviz.model import edits
from mazeviz.model.chapter import Chapter
from mazeviz.model.jobs import Computation, LazyResult
from mazeviz.model.moment import BEGINNING, END, MAZE_READY, Phase
from mazeviz.model.session import Session
from mazeviz.model.tracks.tile_rule.track import TileTrack
from mazeviz.model.walk import Walk, WalkResults
from mazeviz.model.walker import MazeCourse, Walker
from mazeviz.view.camera import GENTLE, Camera
from mazeviz.view.graphics.canvas import Point
from mazeviz.view.layers.paths import BURST_SECONDS
from mazeviz.view.layout import Look
from mazeviz.view.scene import Card, Scene
from mazeviz.view.widgets.basic import ARROWS

WALKING_SCALE = 14  # pixels a square: a walk on less than half this scale zooms in
FOG_SCALE = 20
GRIP = 11  # pixels: a drag that begins this near a marker moves it, however small the squares
NEW_MAZE, FIND = CommandHint("maze.new", "new maze"), CommandHint("help.palette", "find a command")


class MazeMode(Mode):
    """One maze: picking tiles while it grows, and then goals, markers, walls, costs and walking."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, Camera())
        self._walked_maze: Maze | None = None  # that the walker was made for
        self._answer_seen: Hashable = None  # the last `_puzzle` whose search was on screen
        self._results: LazyResult[WalkResults] | None = None  # of a walk that has reached its goal
        self._keyboard_stroke: KeyboardStroke | None = None

    def rewind(self) -> None:
        """A blank board has nothing to watch yet, so its route is there at once and follows each stroke."""
        chapter = self.chapter
        is_drawing_board = chapter.is_blank and not chapter.compare
        if is_drawing_board and not (chapter.edits or chapter.painted):
            self.tool = WALLS
        self.player.paused = False
        self.player.seek(END if is_drawing_board else BEGINNING)

    def keys(self) -> Mapping[str, str]:
        if self.walking or not isinstance(self.tool, Brush):
            return super().keys()
        strokes = {f"Shift+{key}": f"stroke.{key.lower()}" for key in ARROWS}
        costs = {str(cost): f"tool.{brush.id}" for cost, brush in COST_BRUSHES.items()}
        return strokes | costs if isinstance(self.tool, CostBrush) else strokes

    def hints(self) -> list[CommandHint]:
        pause = CommandHint("play.toggle", "pause" if self.player.playing else "play")
        move = CommandHint("", "move", "Arrows")
        if self.walking:
            return self._walking_hints()
        if not self.is_maze_ready:
            return [pause, CommandHint("play.end", "skip"), CommandHint("talk.present", "guided talk"), FIND]
        if self.tool is not GOAL:
            stroke = [CommandHint("", "draw a line", "Shift+Arrows")] if isinstance(self.tool, Brush) else []
            use, away = CommandHint("cursor.activate", "use the tool"), CommandHint("view.escape", "put it away")
            return [move, use, *stroke, CommandHint("edit.undo", "undo"), away]
        if self.shown_overlays.all_routes:
            return [CommandHint("search.next_route", "one by one"), CommandHint("search.all_routes", "just one"), FIND]
        if not self.chapter.has_goal:
            return [move, CommandHint("cursor.activate", "goal here"), CommandHint("walk.toggle", "walk"), FIND]
        if self.timeline.at_end(self.player.moment):
            replay, solver = CommandHint("play.replay", "replay"), CommandHint("search.next_solver", "another solver")
            return [replay, solver, CommandHint("mode.compare", "race solvers"), NEW_MAZE, FIND]
        unfold = CommandHint("search.unfold", "fold the tree" if self.overlays.unfolded else "unfold the tree")
        code = CommandHint("search.code", "code")
        return [pause, CommandHint("play.end", "skip"), unfold, code, FIND]

    def _walking_hints(self) -> list[CommandHint]:
        stop = CommandHint("walk.toggle", "stop walking")
        return [WALK, RUN, CommandHint("walk.fog", "fog"), CommandHint("walk.hint", "show the way"), stop]

    def buttons(self) -> list[CommandHint]:
        return [*super().buttons(), CommandHint("walk.toggle", "Stop walking")] if self.walking else []

    def state(self, *, unattended: bool) -> str:
        return "walking" if self.walking else super().state(unattended=unattended)

    def pointed_square(self) -> Position:
        maze = self.board.maze
        if not self.cursor and maze and self.is_maze_ready and self.camera.fitted:
            return maze.goals[0] if maze.goals else maze.default_goal
        return super().pointed_square()

    def scene(self, look: Look) -> Scene:
        scene, player = super().scene(look), self.player
        if self._walked_maze is not self.board.maze:  # its maze is being made again
            scene.walker = scene.on_foot = None
        elif self._results and self.is_maze_ready and not self.walking:
            scene.results = self._results.result
        if self.board.maze and self.is_maze_ready and not (self.chapter.has_goal or self.walking):
            scene.cursor = self.cursor or self.board.maze.default_goal
        if (
            player.moment == BEGINNING
            and player.paused
            and self.picks_tiles
            and not (player.play_until or self.walking or self.chapter.compare)
        ):
            scene.card = Card(figure="tiles")
        return scene

    def update(self, seconds: float, idle: float) -> None:
        self._restore_walker()
        super().update(seconds, idle)
        if self.player.moment > MAZE_READY and not self._results:
            self._answer_seen = self._puzzle
            self.note_help()
        if self.walking and self.walker and self._results and self.walker.since_arrival >= BURST_SECONDS:
            self.show_answer()

    def wanted_work(self) -> list[Computation | None]:
        return [*super().wanted_work(), self._results]

    # Editing.

    @property
    def finished_maze(self) -> Maze:
        if not (maze := self.board.maze) or self.player.moment.phase == Phase.GROW:
            raise BadInput("The maze is still growing. End skips ahead.")
        return maze

    @property
    def can_edit_walls(self) -> bool:
        return True

    @property
    def picks_tiles(self) -> bool:
        """Whether a click on a cell offers its tiles."""
        return isinstance(self.timeline.tracks[self.player.moment.phase], TileTrack)

    def activate(self) -> None:
        self.use(self.tool)

    def use(self, tool: Tool) -> None:
        """Apply a tool at the cursor."""
        maze, pointed = self.finished_maze, self.pointed_square()
        if not edits.is_inside(maze, pointed):
            raise BadInput("That is outside the shape.")
        chapter, square = tool.apply(self.chapter, maze, pointed)
        removes_marker = isinstance(tool, MarkerTool) and edits.marker_at(maze, square) == tool.marker
        self._edit(chapter, square, skip_backup=removes_marker)
        if isinstance(tool, EndTool) and chapter.has_goal:
            self.replay_search()

    def remove_marker(self) -> None:
        square = self.pointed_square()
        self._edit(edits.without(self.chapter, square), square, skip_backup=True)

    @property
    def marker_at_cursor(self) -> edits.Marker | None:
        return (
            edits.marker_at(self.board.maze, self.pointed_square()) if self.board.maze and self.is_maze_ready else None
        )

    def choose_tool(self, tool: Tool) -> None:
        """Tools work on the finished maze, so this skips the rest of its making."""
        self.pause_walk()
        self.tool = tool
        if not self.is_maze_ready:
            self.player.seek(MAZE_READY)

    def _edit(self, chapter: Chapter, square: Position, *, undoable: bool = True, skip_backup: bool = False) -> bool:
        """Edits show only on the finished maze, so go there. A first goal sets the search off."""
        is_first_goal = chapter.has_goal and not self.chapter.has_goal
        if chapter.solver != self.chapter.solver:
            self.session.notices.append(
                f"The solver is now {SOLVERS[chapter.solver].title}, to suit the costs. Q changes it."
            )
        changed = self.session.change(chapter, undoable=undoable, skip_backup=skip_backup)
        if not self.is_maze_ready or not chapter.has_goal:
            self.player.seek(MAZE_READY)
        if is_first_goal:
            self.replay_search()
        self.cursor = square
        return changed

    def drag_from(self, pixel: Point) -> Drag | None:
        """A drag moves the marker that it begins on, or else draws with a brush."""
        maze, camera = self.board.maze, self.camera
        if not maze or not maze.start or not self.is_maze_ready or self.walking:
            return None
        markers = (*maze.goals, maze.start, *maze.treasures, *maze.hazards)
        nearest = min(markers, key=lambda square: dist(camera.centre(square), pixel))
        reach = camera.scale / 2 if isinstance(self.tool, Brush) else max(0.75 * camera.scale, GRIP)
        if (marker := edits.marker_at(maze, nearest)) and dist(camera.centre(nearest), pixel) <= reach:
            move = self._drag(nearest, partial(self._move_marker, marker))
        elif isinstance(self.tool, Brush):
            move = self._stroke(self.tool, self.chapter.nearest(camera.square_at(pixel)))
        else:
            return None
        return lambda at: move(self.chapter.nearest(self.camera.square_at(at)))

    def stroke_by_key(self, heading: Position) -> None:
        """Move the cursor one square with the brush down. Presses in a row are one stroke."""
        here, stroke = self.pointed_square(), self._keyboard_stroke
        if not (stroke and stroke.chapter is self.chapter and stroke.square == here and stroke.tool is self.tool):
            assert isinstance(self.tool, Brush)
            stroke = KeyboardStroke(self._stroke(self.tool, here), self.tool, self.chapter, here)
        square = self.chapter.nearest((here[0] + heading[0], here[1] + heading[1]))
        stroke.move(square)
        self.cursor, self._keyboard_stroke = square, stroke._replace(chapter=self.chapter, square=square)
        self.camera.follow(square)

    def _stroke(self, brush: Brush, first: Position) -> Callable[[Position], None]:
        stroke = brush.stroke_from(self.finished_maze, first)
        return self._drag(
            first, lambda old, new: (stroke(self.chapter, self.finished_maze, squares_between(old, new)), new)
        )

    def _move_marker(self, marker: edits.Marker, old: Position, new: Position) -> tuple[Chapter, Position]:
        new = self.finished_maze.nearest_floor(new)
        moved = edits.moved(self.chapter, self.finished_maze, marker, old, new)
        return moved, old if moved is self.chapter else new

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
            has_changed |= self._edit(chapter, square, undoable=not has_changed, skip_backup=True)

        return move

    # Walking.

    @property
    def course(self) -> MazeCourse | None:
        return self.walker.course if self.walker and isinstance(self.walker.course, MazeCourse) else None

    @property
    def has_arrived(self) -> bool:
        return bool(self.walker and self.course and self.course.ends_at(self.walker.position, self.board.solution))

    @property
    def _puzzle(self) -> Hashable:
        maze = self.board.maze
        return maze and (self.chapter.origin, self.chapter.edits, maze.start, maze.goals)

    def start_walk(self) -> None:
        """An interrupted walk goes on where it was. The walker appears as soon as the maze is known."""
        if self.has_arrived and not self.walking:
            self.end_walk()
        self.take_default_goal()
        self.player.hold(MAZE_READY)
        self.walking, self.tool, self._walked_maze = True, GOAL, None
        self._restore_walker()

    def end_walk(self) -> None:
        self.walker, self._results, self.walking, self.fog = None, None, False, False
        self.session.record_walk(None)

    def _restore_walker(self) -> None:
        """Put the chapter's walk on its maze, whenever that is a new one. A walk that no longer fits is dropped."""
        maze, walk = self.board.maze, self.chapter.walk
        if maze is self._walked_maze or not maze or not maze.start:
            return
        trail = walk.trail_from(maze.start) if walk else [maze.start]
        if not all(map(maze.is_floor, trail)):
            self.session.drop_walk()
            trail = [maze.start]
        self._walked_maze = maze
        helped = walk.helped if walk and len(trail) > 1 else self._answer_seen == self._puzzle
        self.walker = Walker(MazeCourse(maze, trail, helped=helped), trail) if self.walking or len(trail) > 1 else None
        self.fog |= bool(walk and walk.fog)
        self._check_arrival()
        if self.walking:
            self.camera.follow(trail[-1], WALKING_SCALE if self.camera.scale < WALKING_SCALE / 2 else 0)

    def walk(self, heading: Position, *, run: bool = False) -> None:
        self._restore_walker()
        if not self.walker or self.has_arrived:  # a held key must not carry the walker past the goal
            return
        self.walker.move(heading, run=run)
        self.save_walk()
        self._check_arrival()

    def save_walk(self) -> None:
        if self.walker and self.walker.moves:
            self.session.record_walk(Walk(self.walker.letters, helped=self.walker.course.helped, fog=self.fog))

    def set_fog(self, fog: bool) -> None:
        """In a small window, the lantern alone would be a speck."""
        super().set_fog(fog)
        if fog and self.walker and self.camera.scale < WALKING_SCALE:
            self.camera.follow(self.walker.position, FOG_SCALE)

    def _check_arrival(self) -> None:
        self._results = None
        if self.walker and self.course and self.walker.moves and self.has_arrived:
            self._results = LazyResult(partial(self.course.results, self.chapter.rule))
            self._answer_seen = self._puzzle  # it plays next
            self.walker.celebrate()

    def show_way(self) -> None:
        if not self.walking:
            self.start_walk()
        if self.walker and self.course:
            self.walker.hint = LazyResult(partial(self.course.best_way_from, self.walker.position, self.chapter.rule))
            self.note_help()

    def show_answer(self) -> None:
        """The fog lifts, the camera pulls back, and the search plays over the trail."""
        self.camera.fit(GENTLE)
        self.replay_search()


class KeyboardStroke(NamedTuple):
    """A stroke that the next press goes on with, if nothing else has happened in between."""

    move: Callable[[Position], None]
    tool: Tool
    chapter: Chapter
    square: Position


class CompareMode(MazeMode):
    """Several boards under one camera and one cursor. An edit on any of them goes to all."""

    tab = "Compare"

    @property
    def can_edit_walls(self) -> bool:
        return bool(self.timeline.comparison and self.timeline.comparison.one_maze)

    def hints(self) -> list[CommandHint]:
        if self.tool is not GOAL:
            return super().hints()
        if self.timeline.at_end(self.player.moment):
            playback = [
                CommandHint("play.replay", "replay"),
                CommandHint("search.unfold", "fold the trees" if self.overlays.unfolded else "unfold the trees"),
            ]
        else:
            playback = [
                CommandHint("play.toggle", "pause" if self.player.playing else "play"),
                CommandHint("play.end", "skip"),
            ]
        return [*playback, CommandHint("mode.compare", "compare more"), CommandHint("mode.maze", "one maze"), FIND]

    def state(self, *, unattended: bool) -> str:
        return "compared" if self.timeline.at_end(self.player.moment) else "comparing"

    def start_walk(self) -> None:
        raise BadInput("A walk needs one board. The Maze tab goes back to it.")
