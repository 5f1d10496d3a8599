"""The loop: grow, choose the ends, solve, fade, and on to another kind of maze."""

import random
from dataclasses import replace

from mazeviz.app.actions.editing import regrow
from mazeviz.app.director import Director
from mazeviz.app.flight import Flight
from mazeviz.app.state import State
from mazeviz.engine.arrays import Position
from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import STYLES, Settings
from mazeviz.model import edits
from mazeviz.model.chapter import Chapter, fresh_seed
from mazeviz.model.moment import Phase

LINGER, FADE = 4.0, 0.9  # seconds at normal speed
PACES = {Phase.GROW: 0.5, Phase.SEARCH: 0.55, Phase.TRACE: 0.28}  # of normal speed: nobody is waiting
HEIGHTS = (16, 68, 260, 34, 440, 130)  # in cells, in turn, so that no two mazes in a row look alike
DEPTHS = (1, 2, 2, 3, 4, 6)
STARTS = ((0, 0), (1, 0), (0, 1), (1, 1), (0.5, 0.5), (0.5, 0.5), (0, 0.5), (0.5, 1))  # as shares of the maze


class Unattended:
    def __init__(self) -> None:
        self.director = Director()
        self.flight: Flight | None = None
        self.rounds = 0
        self.ended = 0.0  # seconds since the route was complete
        self.fade = 0.0
        self.ends: tuple[Position | None, tuple[Position, ...]] = None, ()  # the user's own, to use again

    def update(self, state: State, seconds: float) -> None:
        player = state.player
        seconds *= player.speed
        if state.chapter.plane:
            self._fly(state, seconds)
            return
        done = state.unattended and state.chapter.has_goal and state.timeline.at_end(player.moment)
        self.ended = self.ended + seconds if done else 0
        self.fade = min(max(self.fade + seconds / FADE * (1 if self.ended > LINGER else -1), 0), 1)
        if not state.unattended:
            self.director = Director()
            return
        player.pace = player.speed * PACES.get(player.moment.phase, 1)
        if self.ended > LINGER + FADE:
            self._next_maze(state)
        elif not state.chapter.has_goal and state.board.maze:
            self._choose_ends(state, state.board.maze)
        if state.look.eased and not state.camera_taken and len(state.timeline.boards) == 1:
            self.director.update(state.camera, state.board, player.moment, seconds)

    def _fly(self, state: State, seconds: float) -> None:
        self.fade = 0
        if state.unattended and (explorer := state.session.explorer):
            if not self.flight or self.flight.pilot is not state.pilot:
                self.flight = Flight(state, explorer)
            self.flight.update(seconds)

    def _next_maze(self, state: State) -> None:
        chapter, given = state.chapter, state.session.work.given.chapter
        if not self.rounds:
            self.ends = given.start if "start" in state.fixed else None, given.goals * ("goal" in state.fixed)
        self.rounds += 1
        self.director, self.ended = Director(), 0
        if chapter.settings:
            regrow(
                state,
                self._varied(state, chapter.settings),
                undoable=not state.session.work.is_untouched(state.session.talk),
            )
        else:
            state.rewind()

    def _varied(self, state: State, settings: Settings) -> Settings:
        """Whatever the user has fixed stays. A counted style idles too long to be left to chance."""
        settings, area = replace(settings, seed=fresh_seed(), picks=()), state.camera.area
        if not state.fixed & {"size", "start", "goal"} and not state.chapter.compare:
            height = HEIGHTS[self.rounds % len(HEIGHTS)]
            width = round((height + 1) * min(max(area.w / max(area.h, 1), 0.4), 3)) - 1
            settings = replace(settings, width=width, height=height)
        if "depth" not in state.fixed:
            settings = replace(settings, depth=random.choice(DEPTHS if settings.height > 40 else DEPTHS[:3]))
        if "style" not in state.fixed:
            settings = replace(settings, style=random.choice([name for name in STYLES if not STYLES[name].counted]))
        return settings

    def _choose_ends(self, state: State, maze: Maze) -> None:
        """First a start, then the square farthest from it."""
        chapter, visits, (start, goals) = state.chapter, state.board.history, self.ends
        if not chapter.start:
            across, down = random.choice(STARTS)
            start = start or (round(across * (maze.size[0] - 1)), round(down * (maze.size[1] - 1)))
            self._put(state, edits.with_marker(chapter, maze, "start", maze.nearest_floor(start)))
        elif goals:
            self._put(state, replace(chapter, goals=tuple(dict.fromkeys(map(maze.nearest_floor, goals)))))
        elif visits and visits.done:
            tree = visits.tree
            self._put(
                state,
                edits.with_goal(chapter, tree.position(tree.order[tree.size - 1]) if tree.size else chapter.start),
            )

    def _put(self, state: State, chapter: Chapter) -> None:
        work = state.session.work
        if work.is_untouched(state.session.talk):  # the loop's own choice is no work to keep
            work.given = state.session.talk.with_current(chapter)
        state.session.change(chapter, undoable=False, patient=False)
        state.player.play()
