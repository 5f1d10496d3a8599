"""What the presenter's window shows and what the mouse does there. Its keys are those of the main window."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from math import inf
from time import monotonic, strftime

import pygame
from pygame import Event, Rect, Surface

from mazeviz.app.app import App
from mazeviz.app.commands.table import COMMANDS
from mazeviz.app.dialogs.outline import OutlineEntries, OutlineRow
from mazeviz.app.modes.mode import overlay_work
from mazeviz.app.presentation import FollowingStop, Presentation
from mazeviz.app.stop_scene import scene_at_stop
from mazeviz.model.placed_stops import StopValues, filled_in
from mazeviz.model.question import Outcome, Question
from mazeviz.view.graphics.canvas import Canvas, Point, Target, target_at
from mazeviz.view.graphics.pixels import blank
from mazeviz.view.graphics.render_cache import RenderCache
from mazeviz.view.graphics.theme import load_theme
from mazeviz.view.presenter_view import PresenterView, draw_presenter_view, draw_room
from mazeviz.view.question import answer_in_words
from mazeviz.view.renderer import ONE_AT_A_TIME, Renderer
from mazeviz.view.widgets.basic import Button, Row
from mazeviz.view.widgets.list_box import ListBox

PREVIEW_WIDTH = 960  # pixels, at which the next stop is drawn before it is shrunk
MOTION_SECONDS = 0.1  # between its frames while the room's picture moves, so that the room's frames come first
MAX_LATE_FRAMES = 12  # for which it waits for a quicker one
CLOCK_FORMAT = "%H:%M"
SETTLING = "wait", "preview", "window", "room"  # a frame for each, once the room's picture has come to rest
HELP = "B blanks. On the picture, point for a dot; a click acts."
WANDERING_HELP = "← brings the stop back as it was."
ASKING_HELP = "Click the picture to mark a guess."
MOUSE_EVENTS = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL


class PresenterWindow:
    def __init__(self, app: App, stage: Presentation) -> None:
        self.app, self.stage = app, stage
        self.entries = OutlineEntries(stage.talk, StopValues())
        self.stops = ListBox(self.entries, self.jump, rows=9)
        self.cache, self.preview_renderer = RenderCache(), Renderer()
        self.targets: list[tuple[Rect, Target]] = []
        self.pointer: Point | None = None
        self.notes_scroll = 0
        self._is_pressed = False  # on the room's picture
        self._row: OutlineRow | None = None  # that the list was last moved to
        self._drawn: Hashable = None  # all that the last frame depended on
        self._drawn_at = -inf
        self._late_frames = 0  # of the room, in a row
        self.steps_left: list[str] = []  # of `SETTLING`

    def jump(self, index: int) -> None:
        row = self.entries.row(index)
        self.app.dialogs.close_all()
        self.stage.go_to(row.chapter, row.stop or 0)

    def handle(self, event: Event, density: float) -> Event | None:
        """An event of the mouse. `density` is the surface's pixels for each of the window's points.

        If it is meant for the room's picture, this gives it as it would be there, in pixels.
        """
        if event.type == pygame.WINDOWLEAVE:
            self.pointer = None
        elif hasattr(event, "pos"):
            self.pointer = event.pos[0] * density, event.pos[1] * density
        at, self._drawn = self.pointer, None
        rect, target = target_at(self.targets, at)
        is_on_room = at and target.kind == "room"
        self.stage.spot = ((at[0] - rect.x) / rect.w, (at[1] - rect.y) / rect.h) if at and is_on_room else None
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT and at and target.press:
            target.press(at)
        elif event.type == pygame.MOUSEWHEEL and target.kind == "notes":
            self.notes_scroll = max(self.notes_scroll - event.y, 0)
        elif event.type == pygame.MOUSEWHEEL and not is_on_room:
            self.stops.scroll(-event.y)
        return self._for_room(event, is_on_room=bool(is_on_room))

    def _for_room(self, event: Event, *, is_on_room: bool) -> Event | None:
        """A press begins on the picture, but its drag and release count anywhere. Pointing alone only moves the dot."""
        is_meant = self._is_pressed or (is_on_room and (event.type != pygame.MOUSEMOTION or bool(self.app.dialogs)))
        if not (is_meant and event.type in MOUSE_EVENTS and self.pointer and (area := self._room_area)):
            return None
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._is_pressed = event.type == pygame.MOUSEBUTTONDOWN
        (x, y), (width, height) = self.pointer, self.app.size
        return Event(event.type, event.dict | {"pos": ((x - area.x) / area.w * width, (y - area.y) / area.h * height)})

    @property
    def _room_area(self) -> Rect | None:
        return next((rect for rect, target in self.targets if target.kind == "room"), None)

    def draw_step(self, surface: Surface, room: Surface, *, is_moving: bool, is_late: bool) -> bool:
        """`draw`, with the slow work spread over frames. `is_late` says that the room's own frame was slow."""
        if is_moving:
            self.steps_left = [*SETTLING]
            self._late_frames = self._late_frames + 1 if is_late else 0
            return self._late_frames % MAX_LATE_FRAMES == 0 and self.draw(surface, room, is_moving=True)
        match self.steps_left.pop(0) if self.steps_left else "":
            case "wait":
                return False
            case "preview":
                self.view(room, 0, is_moving=False)  # which leaves it in the cache
                return False
            case "window":
                return self.draw(surface, room, is_moving=False, is_hasty=True)
            case "room":
                self.draw(surface, room, is_moving=False, is_hasty=True)  # in case of input since the last step
                if room_area := self._room_area:
                    draw_room(surface, room_area, room, is_moving=False)
                return True
        return self.draw(surface, room, is_moving=False)

    def draw(self, surface: Surface, room: Surface, *, is_moving: bool, is_hasty: bool = False) -> bool:
        """`room` is the frame that the room sees. Gives whether there was anything new to draw."""
        now, stage = monotonic(), self.stage
        seconds = int(stage.timer.seconds)
        clocks, app = (seconds, strftime(CLOCK_FORMAT)), self.app
        state = surface.size, stage.placed, stage.notes_size, clocks, app.message, app.input_count, is_moving
        if (state == self._drawn and not is_moving) or (is_moving and now - self._drawn_at < MOTION_SECONDS):
            return False
        only_room_changed = state == self._drawn
        self._drawn, self._drawn_at = state, now
        if only_room_changed and (room_area := self._room_area):
            draw_room(surface, room_area, room, is_moving=True)
            return True
        unit = max(min(surface.width / 1280, surface.height / 720), 0.6)
        canvas = Canvas(surface, load_theme(self.app.look.theme), unit, self.cache, pointer=self.pointer)
        view = self.view(room, seconds, is_moving=is_moving)
        with ONE_AT_A_TIME:
            draw_presenter_view(canvas, replace(view, is_moving=True) if is_hasty else view)
        self.cache.sweep()
        self.targets = canvas.targets
        return True

    def view(self, room: Surface, seconds: int, *, is_moving: bool) -> PresenterView:
        app, stage = self.app, self.stage
        has_stop = stage.index in range(len(stage.talk.chapter.stops))
        row = OutlineRow(stage.talk.index, stage.index if has_stop else None)
        if row != self._row:
            self._row, self.notes_scroll = row, 0
            self.stops.select(self.entries.index_of(row))
            self.stops.first = max(self.stops.selected - 1, 0)
            self.stops.scroll(0)
        self.entries.collect_values(app.session, self.stops)  # but start no work, since the room comes first
        notes = "" if row.stop is None else filled_in(stage.stops[row.stop].notes, app.timeline)
        following, outcome = stage.following_stop(), stage.outcome()
        if outcome:
            notes = f"{answer_in_words(*outcome)}\n{notes}"
        return PresenterView(
            room,
            is_moving,
            "The answer" if stage.is_asking else "Next",
            self._preview(following, room.size, outcome[1] if outcome else None)
            if following and not is_moving
            else None,
            self._words_of(following) if following else "That is the last stop.",
            notes,
            stage.notes_size,
            self.notes_scroll,
            f"{seconds // 60}:{seconds % 60:02}",
            Row(
                (
                    self._button("talk.pause_timer", "Pause" if stage.timer.started else "Go on"),
                    self._button("talk.reset_timer", "Reset"),
                ),
                gap=6,
            ),
            strftime(CLOCK_FORMAT),
            self.stops,
            app.message or f"{self._position(row)} {self._help()}",
            bool(app.message) and app.message_is_warning,
            self._buttons(),
        )

    def _words_of(self, following: FollowingStop) -> str:
        stop = following.stop
        return self.entries.values.filled_in(stop.title or stop.caption, stop, following.chapter)

    def _help(self) -> str:
        return ASKING_HELP if self.stage.takes_guesses else HELP if self.stage.placed else WANDERING_HELP

    def _position(self, row: OutlineRow) -> str:
        counts = [len(chapter.stops) for chapter in self.stage.talk.chapters]
        return "" if row.stop is None else f"Stop {sum(counts[: row.chapter]) + row.stop + 1:,} of {sum(counts):,}."

    def _button(self, command_id: str, label: str) -> Button:
        command = COMMANDS[command_id]
        return Button(label, partial(command.run, self.app), enabled=not command.refusal(self.app))

    def _buttons(self) -> Row:
        button = self._button
        sizes = (
            Button("Smaller notes", partial(self.stage.resize_notes, -1)),
            Button("Larger notes", partial(self.stage.resize_notes, 1)),
        )
        turns = button("talk.previous", "← Back"), button("talk.next", "Next →")
        return Row((*sizes, button("talk.swap", "Swap displays"), *turns, button("talk.stop", "End")), gap=6)

    def _preview(self, following: FollowingStop, room_size: tuple[int, int], outcome: Outcome | None) -> Surface | None:
        """None until the engine has worked that stop out. It is slow, so it waits until the room’s picture rests."""
        timeline = self.app.session.timeline_of(following.chapter)
        if not timeline or not timeline.complete or not timeline.board.maze:
            return None
        size = PREVIEW_WIDTH, min(max(PREVIEW_WIDTH * room_size[1] // max(room_size[0], 1), 1), 2 * PREVIEW_WIDTH)
        is_ready = all(work.done for work in overlay_work(timeline, following.stop.view.overlays))

        def draw() -> Surface | None:
            scene = scene_at_stop(timeline, following.stop, self.app.look, size)
            if not scene:
                return None
            if outcome and not scene.question:
                scene.question = Question(outcome=outcome)
            self.preview_renderer.draw(picture := blank(size), scene)
            return picture

        return self.cache.get("preview", (following.stop, timeline, is_ready, bool(outcome), self.app.look, size), draw)
