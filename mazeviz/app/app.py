"""The app without its window: events in, time in, frames out."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pygame
from pygame import Event, Surface

from mazeviz.app import filing, form, keys, touring
from mazeviz.app.chords import chord
from mazeviz.app.pointer import Pointer
from mazeviz.app.state import State
from mazeviz.app.unattended import Unattended
from mazeviz.engine.errors import BadInput
from mazeviz.playback.moment import BEGINNING, Phase
from mazeviz.playback.worker import right_of_way
from mazeviz.view import captions
from mazeviz.view.printable import printable
from mazeviz.view.renderer import Renderer
from mazeviz.view.scene import Scene

LONGEST_TICK = 0.1  # seconds; a stalled clock must not skip the show


class App:
    def __init__(self, state: State) -> None:
        self.state = state
        self.pointer = Pointer(state)
        self.unattended = Unattended()
        self.renderer = Renderer()
        self.held: set[int] = set()  # SDL marks no event as a repeat
        self.density = 1.0  # the surface's pixels for each of the window's points

    @contextmanager
    def telling(self) -> Iterator[None]:
        """Whatever is refused costs a message and no more."""
        try:
            yield
        except BadInput as error:
            text = str(error)
            self.state.say(text if ":" in text else text[0].upper() + text[1:])
        self.state.settle()

    def handle(self, event: Event) -> None:
        state, pointer = self.state, self.pointer
        at = (event.pos[0] * self.density, event.pos[1] * self.density) if hasattr(event, "pos") else pointer.at
        with self.telling():
            match event.type:
                case pygame.QUIT | pygame.WINDOWCLOSE:
                    state.running = False
                case pygame.KEYDOWN if name := chord(event, digits=state.mode == "picker" or form.takes_text(state)):
                    repeat = event.scancode in self.held
                    self.held.add(event.scancode)
                    pointer.cancel()
                    state.message = ""
                    keys.press(state, name, repeat=repeat)
                case pygame.KEYUP:
                    self.held.discard(event.scancode)
                case pygame.WINDOWFOCUSLOST:
                    self.held.clear()
                case pygame.MOUSEMOTION:
                    pointer.move(at)
                case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                    pointer.cancel()
                    state.message = ""
                    pointer.press(at, event.button)
                case pygame.MOUSEBUTTONUP if event.button <= pygame.BUTTON_RIGHT:
                    pointer.release()
                case pygame.MOUSEWHEEL if event.y:
                    pointer.wheel(event.y)
                case pygame.DROPFILE:
                    filing.open_path(state, Path(event.file).absolute())

    def update(self, seconds: float) -> None:
        state, source = self.state, self.state.show.source
        state.message_seconds -= seconds
        if state.message_seconds <= 0:
            state.message = ""
        seconds = 0 if state.blank or state.keys_open else min(seconds, LONGEST_TICK)
        with self.telling():
            state.keeper.flush()
            filing.collect(state)
            state.player.update(seconds)
            self.unattended.update(state, seconds)
        if state.show.source != source:
            self.pointer.cancel()
        motion = seconds if state.look.eased else 1000
        if state.walker and state.walker.shown < state.walker.moves:
            state.walker.update(motion)
            state.camera.follow(state.walker.drawn_at)
        state.camera.update(motion)

    @property
    def busy(self) -> bool:
        """Whether the next frame may differ from the last, even if nobody does anything."""
        state, walker = self.state, self.state.walker
        jobs = state.opening, state.saving, state.picturing, state.recording, state.keeper.worker, state.keeper.latest
        if any(jobs):
            return True
        walking = walker and (walker.shown < walker.moves or (walker.clue and walker.clue.busy))
        looping = (state.looping and not state.player.paused) or self.unattended.fade
        moving = state.player.target or state.camera.moving or state.timeline.busy or walking or looping
        return bool(moving) and not state.blank and not state.keys_open

    def scene(self) -> Scene:
        state, player = self.state, self.state.player
        cue, moment = touring.current_cue(state), player.moment
        return Scene(
            state.timeline,
            moment,
            replace(state.look, panel=True) if state.form else state.look,
            state.camera,
            status=self.status(),
            caption=cue.caption if cue and not state.picker else "",
            stops=touring.marks(state),
            hints=keys.hints(state.mode),
            cursor=None if state.walking else state.cursor,
            tool=state.tool,
            walker=state.walker,
            walking=state.walking,
            fog=state.fog and state.walking,
            all_routes=state.all_routes and moment.phase == Phase.TRACE,
            overview=state.camera_taken or not state.touring,
            intro=moment == BEGINNING and player.paused and not player.target,
            picker=state.picker,
            controls=form.controls(state),
            keys=keys.overlay() if state.keys_open else None,
            message=state.message,
            progress=self.progress(),
            fade=self.unattended.fade,
        )

    def progress(self) -> tuple[str, float] | None:
        state, timeline, wanted = self.state, self.state.timeline, self.state.player.wanted
        if state.recording:
            share = state.recording.latest
            return "Recording the show. Ctrl+R cancels.", share if isinstance(share, float) else 0
        if state.opening:
            return "Opening…", 0
        if not timeline.knows(wanted) and not timeline.complete(Phase.TRACE):
            known = timeline.offset(state.player.moment, timeline.share)
            return "Working ahead…", known
        return None

    def title(self) -> str:
        state = self.state
        scene = Scene(state.timeline, state.player.moment, status=self.status(), walking=state.walking)
        paused = ", paused" * (scene.status == "paused")
        return printable(f"{captions.state(scene)}{paused} - {state.show.label} - mazeviz")

    def status(self) -> str:
        state, player = self.state, self.state.player
        resting = state.walking or state.timeline.at_end(player.moment)
        return "paused" if player.paused and not resting else f"{player.speed:g}× speed"

    def draw(self, surface: Surface) -> None:
        state = self.state
        if state.wants_picture:
            state.wants_picture = False
            clean = replace(self.scene(), hints=(), cursor=None, message="", progress=None, picker=None)
            self.renderer.draw(surface, clean)
            with self.telling():
                filing.save_picture(state, surface)
        if state.blank:
            surface.fill("black")
        else:
            with right_of_way():
                self.pointer.targets = self.renderer.draw(surface, self.scene())
