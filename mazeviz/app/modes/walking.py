"""Walking by hand: what all walks share, and the walk through a maze with an edge."""

from collections.abc import Hashable, Mapping
from functools import partial

import numpy as np

from mazeviz.app.modes.board_input import BoardInput, CommandHint
from mazeviz.engine.arrays import Position
from mazeviz.engine.maze import Maze
from mazeviz.model.jobs import Computation, LazyResult
from mazeviz.model.moment import MAZE_READY
from mazeviz.model.session import Session
from mazeviz.model.walk import Walk, WalkResults
from mazeviz.model.walker import MazeCourse, Walker
from mazeviz.view.camera import GENTLE, Camera
from mazeviz.view.layers.paths import BURST_SECONDS
from mazeviz.view.scene import Scene
from mazeviz.view.widgets.basic import ARROWS

WALKING_KEYS = {
    **{key: f"walk.{key.lower()}" for key in ARROWS},
    **{f"Shift+{key}": f"run.{key.lower()}" for key in ARROWS},
    "Enter": "walk.answer",
}
WALK, RUN = CommandHint("", "walk", "Arrows"), CommandHint("", "run", "Shift+Arrows")
WALKING_SCALE = 14  # pixels a square: a walk on less than half this scale zooms in
FOG_SCALE = 20


class Walking(BoardInput):
    """While it `is_active`, the walker has the arrows and the mouse. Otherwise its trail lies under the search."""

    hint_cost: str  # for the hint's label

    def __init__(self, session: Session, camera: Camera) -> None:
        self.session, self.player, self.camera = session, session.player, camera
        self.walker: Walker | None = None
        self.is_active = self.fog = False

    def start(self) -> None:
        raise NotImplementedError

    def move(self, heading: Position, *, run: bool = False) -> None:
        raise NotImplementedError

    def save(self) -> None:
        raise NotImplementedError

    def show_way(self) -> None:
        raise NotImplementedError

    def show_answer(self) -> None:
        raise NotImplementedError

    def pause(self) -> None:
        """Hand the arrows back to the cursor. The walker stays where it is."""
        self.is_active = False

    def end(self) -> None:
        """End the walk for good, if this kind of walk has an end."""

    @property
    def in_fog(self) -> bool:
        return self.fog and self.is_active

    def set_fog(self, fog: bool) -> None:
        self.fog = fog
        self.save()

    def note_help(self) -> None:
        """The walker has been shown the way, or a part of it."""
        if self.walker and not self.walker.course.helped:
            self.walker.course.helped = True
            self.save()

    def keys(self) -> Mapping[str, str]:
        return WALKING_KEYS

    def buttons(self) -> list[CommandHint]:
        names = {"walk.fog": "Fog", "walk.hint": f"Hint ({self.hint_cost})", "walk.answer": "Show the answer"}
        return [CommandHint(*pair) for pair in names.items()]

    @property
    def subject(self) -> Position | None:
        return self.walker.position if self.walker else None

    def click(self, square: Position) -> bool:
        """Run along whichever axis leads further towards the square, if that way is open."""
        if not self.walker:
            return True
        (x, y), course = self.walker.position, self.walker.course
        dx, dy = square[0] - x, square[1] - y
        across, down = (int(np.sign(dx)), 0), (0, int(np.sign(dy)))
        for heading in (across, down) if abs(dx) >= abs(dy) else (down, across):
            if any(heading) and course.is_floor((x + heading[0], y + heading[1])):
                self.move(heading, run=abs(dx) + abs(dy) > 1)
                break
        return True

    def put_away(self) -> bool:
        self.pause()
        return True

    def follow(self, walker: Walker) -> None:
        self.camera.follow(walker.drawn_at)

    def update(self, seconds: float) -> None:
        if self.walker:
            stepping = self.walker.lag > 0 and not self.walker.is_steered
            self.walker.update(self.player.motion(seconds))
            if stepping:
                self.follow(self.walker)

    @property
    def moving(self) -> bool:
        return bool(self.walker and (self.walker.lag or self.walker.since_arrival < BURST_SECONDS))

    def wanted_work(self) -> list[Computation | None]:
        return [self.walker.hint if self.walker else None]

    def decorate(self, scene: Scene) -> None:
        scene.walker = self.walker
        if self.is_active:
            scene.on_foot, scene.in_fog = self.walker, self.fog
            scene.cursor, scene.card, scene.has_timeline, scene.paused = None, None, False, False


class MazeWalking(Walking):
    """A walk from the start to a goal. It is saved with its chapter, and lasts for as long as it fits the maze."""

    hint_cost = "counts as helped"

    def __init__(self, session: Session, camera: Camera) -> None:
        super().__init__(session, camera)
        self._maze: Maze | None = None  # that the walker was made for
        self._answer_seen: Hashable = None  # the last `_puzzle` whose search was on screen
        self._results: LazyResult[WalkResults] | None = None  # once it has reached its goal

    @property
    def course(self) -> MazeCourse | None:
        return self.walker.course if self.walker and isinstance(self.walker.course, MazeCourse) else None

    @property
    def has_arrived(self) -> bool:
        solution = self.session.board.solution
        return bool(self.walker and self.course and self.course.ends_at(self.walker.position, solution))

    @property
    def _puzzle(self) -> Hashable:
        chapter, maze = self.session.chapter, self.session.board.maze
        return maze and (chapter.origin, chapter.edits, maze.start, maze.goals)

    def start(self) -> None:
        """An interrupted walk goes on where it was. The walker appears as soon as the maze is known."""
        if self.has_arrived and not self.is_active:
            self.end()
        self.player.hold(MAZE_READY)
        self.is_active, self._maze = True, None
        self._restore_walker()

    def end(self) -> None:
        self.walker, self._results, self.is_active, self.fog = None, None, False, False
        self.session.record_walk(None)

    def _restore_walker(self) -> None:
        """Put the chapter's walk on its maze, whenever that is a new one. A walk that no longer fits is dropped."""
        maze, walk = self.session.board.maze, self.session.chapter.walk
        if maze is self._maze or not maze or not maze.start:
            return
        trail = walk.trail_from(maze.start) if walk else [maze.start]
        if not all(map(maze.is_floor, trail)):
            self.session.drop_walk()
            trail = [maze.start]
        self._maze, has_moved = maze, len(trail) > 1
        helped = walk.helped if walk and has_moved else self._answer_seen == self._puzzle
        self.walker = Walker(MazeCourse(maze, trail, helped=helped), trail) if self.is_active or has_moved else None
        self.fog |= bool(walk and walk.fog)
        self._check_arrival()
        if self.is_active:
            self.camera.follow(trail[-1], WALKING_SCALE if self.camera.scale < WALKING_SCALE / 2 else 0)

    def move(self, heading: Position, *, run: bool = False) -> None:
        self._restore_walker()
        if not self.walker or self.has_arrived:  # a held key must not carry the walker past the goal
            return
        self.walker.move(heading, run=run)
        self.save()
        self._check_arrival()

    def save(self) -> None:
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
            self._results = LazyResult(partial(self.course.results, self.session.chapter.rule))
            self._answer_seen = self._puzzle  # it plays next
            self.walker.celebrate()

    def show_way(self) -> None:
        if self.walker and self.course:
            best_way = partial(self.course.best_way_from, self.walker.position, self.session.chapter.rule)
            self.walker.hint = LazyResult(best_way)
            self.note_help()

    def show_answer(self) -> None:
        """The fog lifts, the camera pulls back, and the search plays over the trail."""
        self.camera.fit(GENTLE)
        self.pause()
        self.player.play_from(MAZE_READY)

    def hints(self) -> list[CommandHint]:
        stop = CommandHint("walk.toggle", "stop walking")
        return [WALK, RUN, CommandHint("walk.fog", "fog"), CommandHint("walk.hint", f"hint ({self.hint_cost})"), stop]

    def buttons(self) -> list[CommandHint]:
        return [*super().buttons(), CommandHint("walk.toggle", "Stop walking")]

    def title(self, *, unattended: bool) -> str:
        return "walking"

    def update(self, seconds: float) -> None:
        self._restore_walker()
        super().update(seconds)
        if self.player.moment > MAZE_READY and not self._results:
            self._answer_seen = self._puzzle
            self.note_help()
        if self.is_active and self.walker and self._results and self.walker.since_arrival >= BURST_SECONDS:
            self.show_answer()

    def wanted_work(self) -> list[Computation | None]:
        return [*super().wanted_work(), self._results]

    def decorate(self, scene: Scene) -> None:
        super().decorate(scene)
        if self._maze is not self.session.board.maze:  # its maze is being made again
            scene.walker = scene.on_foot = None
        elif self._results and self.player.is_maze_ready and not self.is_active:
            scene.results = self._results.result
