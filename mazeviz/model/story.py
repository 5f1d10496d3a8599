"""The story that every show starts with. `$length` stands for the route's length, and `$depth` for the depth."""

from mazeviz.model.stop import Overlays, Stop, View

INSIDE, UNFOLDED = View(Overlays(inside=True)), View(Overlays(unfolded=True))

STORY = (
    Stop(
        "title",
        "It grows by a kind of wave-function collapse.\nThen breadth-first search finds the way through.",
        title="A maze that grows itself",
    ),
    Stop(
        "words", "A maze is made of squares, wall or floor. Four of them make a tile. A cell is a place for one tile."
    ),
    Stop(
        "tiles",
        "There are eight tiles. Two join if their walls share an edge. Joining will be a chance, not a promise.",
    ),
    Stop("first", "One cell starts with a random tile. All the others are untouched: nothing is known of them."),
    Stop(
        "sweep",
        "A sweep: each cell next door keeps just the tiles that could join that wall. "
        "Until it chooses one, it is in superposition.",
    ),
    Stop("bare", "This cell faces only bare floor. No tile could join that, so it learns nothing and stays untouched."),
    Stop(
        "sweeps",
        "Another sweep. A cell keeps each tile that could join some tile of some neighbour, even a mere maybe. "
        "The number of sweeps is the depth: here, $depth.",
    ),
    Stop(
        "choosing",
        "Collapse! All these cells choose at once. "
        "Each takes one of its tiles at random, without looking at the others.",
    ),
    Stop(
        "missed",
        "These two could have joined, but they chose at the same time and missed each other. "
        "Gaps like this make the corridors.",
    ),
    Stop("collapse", "That was one round. The new walls will offer tiles to their neighbours in the next."),
    Stop(
        "textbook",
        "There, a tile must fit every neighbour. Here, one will do.\n"
        "There, one cell collapses at a time. Here, all do at once.\n"
        "There, a contradiction means going back. Here, none arises.",
        title="Not quite the textbook’s collapse",
    ),
    Stop(
        "spark",
        "A colony stops where only floor faces outwards. "
        "So now and then an untouched cell sparks: it takes any tile, and founds a new colony.",
    ),
    Stop("grown", "Round after round, the colonies spread until they meet. Their hues tell them apart."),
    Stop("regions", "But nothing promised a way through. The coloured regions are sealed off from the rest."),
    Stop("doors", "A door opens one wall into each sealed region. Now every square can be reached from every other."),
    Stop("islands", "The coloured walls stand free, so a route could pass on either side of them."),
    Stop("joins", "Each is now joined to the border. With no islands to slip round, routes must wind."),
    Stop("goal", "Now to find the way from the start, S, to the goal, G, in as few steps as possible."),
    Stop(
        "layers",
        "The frontier is the squares that have been reached but not yet expanded. "
        "The discs give their places in a queue; any other numbers are distances.",
        view=INSIDE,
    ),
    Stop(
        "queue",
        "The oldest leaves the front of the queue to be expanded: its new neighbours join the back. "
        "So every square at one distance goes before any at the next.",
        view=INSIDE,
    ),
    Stop(
        "spread",
        "Each square remembers who reached it, and those links make a tree. Dead ends fade, and the rest grows on.",
    ),
    Stop(
        "unfolded",
        "The same tree, unfolded, with distance running to the right. The frontier is a straight line.",
        view=UNFOLDED,
    ),
    Stop(
        "reached",
        "The line has passed every smaller distance without meeting the goal. "
        "So the first route that it finds is a shortest one.",
        view=UNFOLDED,
    ),
    Stop("sealed", "The search has run out of squares to try. There is no way to the goal."),
    Stop("route", "Follow the links back from the goal, and there is the route: $length steps."),
    Stop("collected", "This is the shortest walk that takes every treasure within reach: $length steps."),
)
LANDMARKS = (*(stop.at for stop in STORY), "made", "end")
