"""What the mouse does. Positions here are in the surface's pixels."""

from collections.abc import Callable
from dataclasses import replace
from math import dist

import pygame
from pygame import Rect

from mazeviz.app.actions import editing, form, picking, playing, showing, typing, viewing
from mazeviz.app.focus import Cursor, Curtain, Finding, Outline, Picking, Typing, Walking
from mazeviz.app.input import keys
from mazeviz.app.input.stroke import Stroke
from mazeviz.app.state import State
from mazeviz.engine.arrays import Position
from mazeviz.model import edits
from mazeviz.model.moment import END, FINISHED, Moment, Phase
from mazeviz.view.canvas import Point, Target

SLOP = 5  # a press that moves less far than this is a click
Drag = Callable[[Point], None]


class Pointer:
    def __init__(self, state: State) -> None:
        self.state = state
        self.targets: list[tuple[Rect, Target]] = []  # of the last frame
        self.at: Point = (0, 0)
        self.shift = 0, 0  # of the board that the pointer is on, from the first
        self.pressed: Point | None = None  # on the board, and not yet a drag
        self.drag: Drag | None = None
        self.scrubbing = False
        self.was_playing = False  # before that

    @property
    def listed(self) -> bool:
        """Whether a list or a line of text has the keys. A click elsewhere only closes it."""
        return isinstance(self.state.focus, Outline | Typing)

    def under(self, at: Point) -> tuple[Rect, Target]:
        return next((pair for pair in reversed(self.targets) if pair[0].collidepoint(at)), (Rect(), Target("")))

    def on_first(self, at: Point) -> Point:
        """The same spot on the first board, which is the camera's. A drag stays on the board that it began on."""
        rect, target = self.under(at)
        if target.kind == "board" and not self.drag and not self.pressed:
            self.shift = rect.x - self.state.camera.area.x, rect.y - self.state.camera.area.y
        return at[0] - self.shift[0], at[1] - self.shift[1]

    def square(self, at: Point) -> Position:
        """The square under a pixel, or the nearest."""
        return self.state.chapter.nearest(self.state.camera.square_at(self.on_first(at)))

    def on_maze(self, at: Point) -> bool:
        return self.under(at)[1].kind == "board" and self.state.camera.square_at(self.on_first(at)) == self.square(at)

    def move(self, at: Point) -> None:
        state = self.state
        if self.pressed and dist(at, self.pressed) > SLOP:
            self.drag, self.pressed = self.board_drag(self.pressed), None
        if self.drag:
            self.drag(at)
        elif isinstance(state.focus, Picking):
            if (target := self.under(at)[1]).kind == "tile" and target.number < len(state.focus.picker.tiles):
                picking.point_at(state, state.focus.picker.tiles[target.number])
        elif self.on_maze(at) and not state.walking and not state.unattended and not self.listed:
            state.cursor = self.square(at)
        self.at = at

    def press(self, at: Point, button: int) -> None:
        state, (rect, target) = self.state, self.under(at)
        self.at = at
        if isinstance(state.focus, Curtain):
            state.focus = state.focus.beneath
        elif isinstance(state.focus, Picking) and target.kind not in ("tile", "picker", "key"):
            picking.close_picker(state)
        elif self.listed and target.kind not in ("entry", "listing", "key"):
            typing.close(state)
        elif button == pygame.BUTTON_LEFT:
            self.click(rect, target, at)
        elif button == pygame.BUTTON_MIDDLE:
            self.drag = self.pan
        elif button == pygame.BUTTON_RIGHT and self.on_maze(at) and not state.walking and not state.chapter.plane:
            state.cursor = self.square(at)
            editing.use(state, "start")

    def release(self) -> None:
        state, pressed = self.state, self.pressed
        if self.scrubbing:
            wanted = state.player.wanted
            state.player.paused = not self.was_playing
            state.player.seek(wanted if wanted == END else Moment(wanted.phase, wanted.current))
        self.cancel()
        if (
            pressed
            and self.on_maze(pressed)
            and isinstance(state.focus, Cursor | Walking if state.chapter.plane else Cursor)
        ):
            state.cursor = self.square(pressed)
            editing.act(state)

    def cancel(self) -> None:
        self.pressed, self.drag, self.scrubbing = None, None, False
        self.state.camera.carried = False

    def wheel(self, notches: int) -> None:
        if isinstance(self.state.focus, Outline | Finding):
            keys.press(self.state, "Up" if notches > 0 else "Down")
        elif not isinstance(self.state.focus, Curtain):
            viewing.zoom(self.state, notches, self.on_first(self.at))

    def click(self, rect: Rect, target: Target, at: Point) -> None:
        state = self.state
        match target.kind:
            case "board":
                self.on_first(at)
                self.pressed = at
                form.close(state)
            case "bar":
                self.scrubbing, self.was_playing = True, state.player.playing
                self.drag = lambda at: self.scrub((at[0] - rect.x - target.number) / max(rect.w - 2 * target.number, 1))
                self.drag(at)
            case "overview":
                self.drag = lambda at: self.look_at((at[0] - rect.x) / rect.w, (at[1] - rect.y) / rect.h)
                self.drag(at)
            case "phase":
                playing.jump(state, Moment(Phase(target.number), 1))
            case "key":
                keys.press(state, target.name)
            case "entry" if isinstance(state.focus, Outline | Finding):
                state.focus = replace(state.focus, row=target.number)
                keys.press(state, "Enter")
            case "tool" if not state.chapter.plane:
                editing.choose_tool(state, target.name)
            case "tile" if isinstance(state.focus, Picking):
                picking.pick(state, target.number)
            case "inspect" | "inside":
                showing.show_inside(state, inside=target.kind == "inside")
            case "control" if form.choose(state, target.number) and target.name:
                form.nudge(state, 1 if target.name == "next" else -1)

    def scrub(self, share: float) -> None:
        moment = self.state.timeline.at(share, self.state.timeline.share)
        self.state.player.paused = True
        playing.jump(self.state, moment)
        self.state.session.wants_goal = moment > FINISHED

    def look_at(self, across: float, down: float) -> None:
        camera = self.state.camera
        camera.aim((across * camera.size[0], down * camera.size[1]), camera.target[2])

    def pan(self, at: Point) -> None:
        self.state.camera.pan(at[0] - self.at[0], at[1] - self.at[1])
        self.state.camera_taken = True

    def board_drag(self, start: Point) -> Drag:
        """A drag pans, unless the wall tool is on or it begins on a marker."""
        state, maze = self.state, self.state.board.maze
        self.at = start
        if not maze or not maze.start or not state.finished or state.walking or state.chapter.plane:
            return self.pan
        if state.tool == "wall":
            stroke, wall = Stroke(state, self.square(start)), maze.is_floor(self.square(start))
            return lambda at: stroke.paint(self.square(at), wall=wall)
        squares = (*maze.goals, maze.start, *maze.treasures, *maze.hazards)
        nearest = min(squares, key=lambda square: dist(state.camera.centre(square), self.on_first(start)))
        stroke, marker = Stroke(state, nearest), edits.marker_at(maze, nearest)
        if not marker or dist(state.camera.centre(nearest), self.on_first(start)) > max(0.75 * state.camera.scale, 11):
            return self.pan
        return lambda at: stroke.carry(self.square(at), marker)
