"""Where each stop falls in this show, and what the camera should frame there."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from string import Template

from mazeviz.engine.arrays import Position
from mazeviz.playback.growing import Growing
from mazeviz.playback.moment import BEGINNING, END, FINISHED, Moment, Phase
from mazeviz.playback.story import Stop
from mazeviz.playback.timeline import Timeline

CloseUp = tuple[Position, int]  # a square, and how many squares round it should be in view
FIRST_LAYERS = 11
CORNER = ((0, 0), (1, 0), (0, 1))


@dataclass(frozen=True)
class Cue:
    """A stop, placed."""

    stop: Stop
    moment: Moment
    caption: str
    close_up: CloseUp | None


def cues(timeline: Timeline, *, every: bool = False) -> list[Cue]:
    """The stops that have a place in this show, in order. Of those at one moment, the first or `every` one."""
    places = {name: (moment, close_up) for name, moment, close_up in story(timeline)}
    solution = timeline.searching and timeline.searching.solution
    length = f"{solution.length:,}" if solution and solution.route else "its"
    placed = []
    for stop in timeline.show.stops:
        if place := places.get(stop.at) if isinstance(stop.at, str) else (stop.at, None):
            moment = timeline.clamp(place[0]) if timeline.knows(place[0]) else place[0]
            placed.append(Cue(stop, moment, Template(stop.caption).safe_substitute(length=length), place[1]))
    unique = {cue.moment: cue for cue in reversed(placed)}
    return sorted(placed if every else unique.values(), key=lambda cue: cue.moment)


def story(timeline: Timeline) -> Iterator[tuple[str, Moment, CloseUp | None]]:
    if timeline.growing:
        yield from growth(timeline.growing)
    for phase, survey, mend in (Phase.DOORS, "regions", "doors"), (Phase.JOINS, "islands", "joins"):
        if phase in timeline.phases and (timeline.length(phase) > 1 or not timeline.complete(phase)):
            yield survey, Moment(phase, 1), None
            yield mend, Moment(phase, inf), None
    yield "goal", FINISHED, None
    maze, solution = timeline.maze, timeline.searching and timeline.searching.solution
    if maze and maze.start and (not solution or timeline.length(Phase.SEARCH) > FIRST_LAYERS):
        yield "layers", Moment(Phase.SEARCH, FIRST_LAYERS), (maze.start, FIRST_LAYERS // 2 + 1)
    if solution and not solution.route:
        yield "sealed", END, None
    elif solution and solution.legs:
        yield "collected", END, None
    else:
        yield "reached", Moment(Phase.SEARCH, inf), None
        yield "route", END, None


def growth(growing: Growing) -> Iterator[tuple[str, Moment, CloseUp | None]]:
    def at(name: str, step: int, cell: Position) -> tuple[str, Moment, CloseUp]:
        # From the corner, growth goes only one way. A spark needs something round it to be placed by.
        reach = 9 if name == "spark" else (growing.settings.depth + 1) * (1 if cell in CORNER else 2) + 1
        return name, Moment(Phase.GROW, step), ((2 * cell[0] + 2, 2 * cell[1] + 2), reach)

    yield "tiles", BEGINNING, None
    yield at("first", 1, (0, 0))
    beats = growing.beats
    sweep = next((step for step, beat in enumerate(beats, 1) if beat.kind == "adjust"), len(beats))
    collapse = next((step for step, beat in enumerate(beats, 1) if step > sweep and beat.kind == "collapse"), 0)
    if collapse:
        for name, step in ("sweep", sweep), ("sweeps", collapse - 1), ("collapse", collapse):
            yield at(name, step, beats[sweep - 1].where)
    for step, beat in enumerate(beats, 1):
        if len(beat.sparks) and step != collapse:
            yield at("spark", step, tuple(beat.sparks[0].tolist()))
            break
    yield "grown", Moment(Phase.GROW, inf), None
