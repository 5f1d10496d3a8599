"""The stops of a talk, and the story that every show starts with."""

from dataclasses import dataclass

from mazeviz.playback.moment import Moment

MOST_STOPS = 1000


@dataclass(frozen=True)
class Stop:
    """A stop of the story has a name for `at`, since its moment depends on the maze.

    An empty caption leaves the step's own on screen.
    """

    at: str | Moment
    caption: str = ""


CAPTIONS = {
    "tiles": "The whole maze is made of eight tiles. Two tiles join when their walls share an edge.",
    "first": "We begin with one random tile in the corner. Nothing is known about the other cells yet.",
    "sweep": "A cell next door keeps only the tiles that could join it. The number says how many: "
    "it is in superposition.",
    "sweeps": "The same rule again, and the superposition spreads: a maybe can join a maybe.",
    "collapse": "Collapse! Each cell in superposition takes one of its tiles at random. Then it all repeats.",
    "spark": "Now and then an untouched cell sparks: it takes any tile, and a new wall grows from there.",
    "grown": "Round after round, the walls have spread. Growth is over.",
    "regions": "But nothing promised a way through. The coloured regions are sealed off from the rest.",
    "doors": "One door into each sealed region, and every square can be reached from every other.",
    "islands": "The coloured walls stand free, so a route could pass on either side of them.",
    "joins": "Each is now joined to the border. With no islands to slip round, routes must wind.",
    "goal": "Now to find the way from the start, S, to the goal, G, in as few steps as possible.",
    "layers": "Breadth-first search visits every square one step away, then two, then three. "
    "Each remembers where it came from.",
    "reached": "The search has arrived. It tried all nearer squares first, so there can be no shorter way.",
    "sealed": "The search has run out of squares to try. There is no way to the goal.",
    "route": "Follow the remembered links back from the goal, and there is the route: $length steps.",
    "collected": "This is the shortest walk that takes every treasure within reach: $length steps.",
}
STORY = tuple(Stop(name, caption) for name, caption in CAPTIONS.items())
