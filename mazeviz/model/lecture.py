"""The built-in talk: the story of one maze, then further chapters for whoever keeps pressing."""

from dataclasses import replace

from mazeviz.engine.settings import Settings
from mazeviz.model.chapter import Chapter, Plane
from mazeviz.model.comparisons import MAX_CELLS
from mazeviz.model.stop import Stop
from mazeviz.model.talk import Talk

SEED = 155  # its first round shows every part of the rule, and its solvers differ as the textbooks say
MILLION = 1334, 750  # cells

SOLVERS = (
    Stop(
        "made",
        "Breadth-first search takes the oldest square on its frontier.\n"
        "Depth-first search takes the newest.\n"
        "Greedy search takes the one that looks nearest to the goal.\n"
        "A* adds the steps so far to that guess.",
        title="Why a queue?",
    ),
    Stop("goal", "Four solvers race through one maze. All expand one square at a time, at the same pace."),
    Stop("end"),
)
DEPTHS = (
    Stop(
        "title",
        "Depth is the number of sweeps before each collapse.\nMore sweeps carry superposition further.",
        title="What does depth do?",
    ),
    Stop("grown", "At depth 1, walls grow as long, slow trees. With more, they come short and even, in fewer rounds."),
    Stop("end"),
)
LARGE = (
    Stop("title", "The rule is the same at any size.", title="A million cells"),
    Stop("grown", "Each crystal is a colony: all that grew from one spark, lightest where it began."),
    Stop(
        "spread", "Breadth-first search through millions of squares. Only branches that lead to the frontier stand out."
    ),
    Stop("route", "One of them becomes the route: $length steps."),
)
ENDLESS = (
    Stop(
        "title",
        "Every choice depends only on the seed and the place.\nSo any part can grow alone, and is always the same.",
        title="A maze with no edge",
    ),
    Stop(
        "goal",
        "It grows wherever we look, and the same search runs on any part of it. That is the talk: W lets you walk on.",
    ),
)


def lecture(first: Chapter) -> Talk:
    if not first.settings or first.compare:
        return Talk((first,))
    settings = replace(first.settings, picks=())
    small = settings if max(settings.width, settings.height) <= MAX_CELLS else Settings(seed=settings.seed)
    chapters = (
        replace(first, title="One maze"),
        Chapter(small, title="Solvers", compare="solvers", stops=SOLVERS),
        Chapter(small, title="Depths", compare="depths", stops=DEPTHS),
        Chapter(Settings(*MILLION, settings.seed), title="A million cells", stops=LARGE),
        Chapter(Plane(settings.seed), title="No edge", stops=ENDLESS),
    )
    return Talk(chapters)
