"""The player turns elapsed time into a moment. A sequencer plays any other sequence over many frames."""

from collections.abc import Iterator
from math import ceil, floor, inf
from operator import attrgetter

from mazeviz.model.moment import BEGINNING, END, Moment, Phase
from mazeviz.model.timeline import Timeline

SPEEDS = (0.125, 0.25, 0.5, 1, 2, 4, 8, 16)
STEP_SECONDS = 0.16
DURATION = attrgetter("seconds")  # of a track, at normal speed
AT_ONCE = 1000  # seconds, by when any easing is over


class Player:
    """`requested` may lie beyond what the engine has done; `moment` then follows the engine there."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.requested = BEGINNING
        self.speed: float = 1
        self.paused = False
        self.play_until: Moment | None = END
        self.rate: float | None = None  # if set, seconds of the show per second, whatever the speed
        self.time_limit = inf  # seconds, within which the search and its route are played
        self.eased = True
        self.since_arrival = inf  # seconds since playing reached the end

    @property
    def moment(self) -> Moment:
        return self.timeline.clamp(self.requested)

    @property
    def resting_moment(self) -> Moment:
        """Where the playhead is, or where the step that it is taking will leave it."""
        return self.timeline.clamp(self.play_until) if self.paused and self.play_until else self.moment

    @property
    def playing(self) -> bool:
        return not self.paused and self.play_until is not None

    @property
    def at_end(self) -> bool:
        return self.timeline.at_end(self.moment)

    @property
    def is_maze_ready(self) -> bool:
        """Whether the playhead has passed the making of the maze."""
        return self.moment.phase >= Phase.GOAL

    def motion(self, seconds: float) -> float:
        """The time by which things move in a frame. Without easing, they arrive at once."""
        return seconds if self.eased else AT_ONCE

    def seek(self, moment: Moment) -> None:
        """Jump, and play on from there unless paused."""
        self.requested, self.play_until, self.rate = moment, None if self.paused else END, None
        self.since_arrival = self.time_limit = inf

    def hold(self, moment: Moment) -> None:
        self.paused = True
        self.seek(moment)

    def play_from(self, moment: Moment) -> None:
        self.paused = False
        self.seek(moment)

    def play(self, target: Moment = END, at_least: float = 0) -> None:
        """Play towards a moment, slowly enough to take so many seconds. Short of the end, it pauses there."""
        self.requested, self.paused, self.play_until = self.moment, False, target
        distance = self._distance(target)
        self.rate = distance / at_least if 0 < distance < at_least * self.speed else None

    def hurry(self, seconds: float) -> None:
        """Until the next jump, play the search within this time, however long it turns out to be."""
        self.time_limit = seconds

    def pause(self) -> None:
        """Stop on a whole step, so that stepping away and back returns to the same picture."""
        here = self.moment
        backwards = self.play_until is not None and self.play_until < here
        self.glide(here._replace(step=(floor if backwards else ceil)(here.step)))

    def glide(self, target: Moment) -> None:
        here, target = self.moment, self.timeline.clamp(target)
        self.hold(target)
        if self.eased and target != here and not here.part and not target.part:
            self.requested, self.play_until = here, target
            self.rate = self._distance(target) / STEP_SECONDS

    def step(self, direction: int) -> None:
        here = self.resting_moment
        if direction > 0:
            here = self.timeline.opening(here)
            self.glide(Moment(here.phase, floor(here.step) + 1))
        else:
            self.glide(Moment(here.phase, max(here.current - 1, 0)))

    def fine_step(self, direction: int) -> None:
        """By one cell or square."""
        timeline, here = self.timeline, self.resting_moment
        if direction > 0:
            phase, step, part = timeline.opening(here)
            step = floor(step)
            more = step < timeline.tracks[phase].length and part < timeline.tracks[phase].parts(step + 1)
            self.hold(timeline.clamp(Moment(phase, step, part + 1) if more else Moment(phase, step + 1)))
        elif here.part:
            self.hold(here._replace(part=here.part - 1))
        elif step := here.current:
            self.hold(Moment(here.phase, step - 1, timeline.tracks[here.phase].parts(step)))

    def update(self, seconds: float) -> None:
        self.since_arrival += seconds
        if not self.play_until:
            return
        timeline, here = self.timeline, self.moment
        if here < self.requested and not timeline.knows(self.requested) and not timeline.complete:
            return  # the engine has yet to catch up
        target = timeline.clamp(self.play_until)
        direction = 1 if self.play_until >= here else -1
        haste = max(sum(timeline.tracks[phase].seconds for phase in (Phase.SEARCH, Phase.TRACE)) / self.time_limit, 1)
        offset = timeline.offset(here, DURATION) + direction * seconds * (self.rate or self.speed * haste)
        onward = timeline.clamp(timeline.at(offset, DURATION))
        self.requested = min(max(onward, here), target) if direction > 0 else max(min(onward, here), target)
        if self.requested == target and (timeline.knows(self.play_until) or timeline.at_end(target)):
            if self.eased and here != target and timeline.at_end(target) and not self.paused:
                self.since_arrival = 0
            if self.play_until != END:
                self.paused = True
            self.play_until = None

    def _distance(self, target: Moment) -> float:
        here, there = (self.timeline.offset(moment, DURATION) for moment in (self.moment, target))
        return abs(there - here)


class Sequencer:
    """Runs a generator that yields how many seconds to wait before it goes on. 0 waits for the next frame."""

    def __init__(self, steps: Iterator[float]) -> None:
        self.steps = steps
        self.waiting = 0.0

    def advance(self, seconds: float) -> bool:
        """Gives whether there is more to come."""
        self.waiting -= seconds
        if self.waiting > 0:
            return True
        wait = next(self.steps, None)
        self.waiting = wait or 0
        return wait is not None
