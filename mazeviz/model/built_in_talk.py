"""The built-in talk: how one maze grows and is searched, then weights, samples, solvers, costs and size."""

from dataclasses import replace

from mazeviz.engine.settings import STYLES, Settings
from mazeviz.model.chapter import Chapter
from mazeviz.model.examples import EXAMPLES
from mazeviz.model.moment import Moment, Phase
from mazeviz.model.stop import Overlays, Stop, View
from mazeviz.model.talk import Talk

SEED = 13  # its first round shows every part of the rule, and its solvers differ as the textbooks say
OPENING_SIZE, MILLION = (159, 89), (1334, 750)  # cells
SMALL, TANGLE_SEED = (14, 8), 45  # that seed meets an early contradiction, which one choice taken back mends
BFS, PANEL = View(solver="bfs"), View(panel=True)
INSIDE, UNFOLDED = View(Overlays(code_panel=True), solver="bfs"), View(Overlays(unfolded=True), solver="bfs")

TITLE = Stop(
    "opening",
    "It grows by wave-function collapse.\nThen a search finds the way through.",
    "A maze that grows itself",
    notes="Nobody drew this maze: one small rule grows it.\nWe will see the rule, and then how to find a way through.",
)
TILE_STORY = (
    Stop(
        "words",
        "A maze is made of squares, wall or floor. Four squares make a tile, and a cell is a place for one tile.",
        notes="Three words for the whole talk: square, tile, cell.",
    ),
    Stop(
        "tiles",
        "There are eight tiles. Two of them join if their walls meet along an edge.",
        notes="Each tile has one or two squares of wall.\nAsk the room why the last pairs do not join.",
    ),
    Stop(
        "first",
        "One cell starts with a random tile. Nothing is known yet of the others.",
        notes="The seed decides every random choice, so the same seed always gives this maze.",
    ),
    Stop(
        "sweep",
        "Of the eight tiles, a cell next door keeps just those that could join that wall.",
        notes="A cell with several tiles left is in superposition: hence the name.\n"
        "A cell that faces only floor has nothing to join, so it learns nothing.",
    ),
    Stop(
        "sweeps",
        "That spreads: a cell keeps each tile that could join any tile that a neighbour still has.",
        notes="One such pass is a sweep. The number of sweeps in a round is the depth: here, $depth.",
    ),
    Stop(
        "choosing",
        "Now the collapse: all these cells choose at once. Each takes one of its tiles at random.",
        notes="None looks at the others.\nIn the textbook, one cell chooses at a time, to fit all its neighbours.",
    ),
    Stop(
        "collapse",
        "Some walls join and some just miss, and those gaps make the corridors. Then the next round begins.",
        notes="No choice is ever wrong, so the rule never has to go back.",
    ),
    Stop(
        "spark",
        "Growth stops where only floor faces outwards. So now and then an empty cell sparks: it takes any tile.",
        notes="All that grows from one spark is a colony, and has one colour.",
    ),
)
SAMPLE_STORY = (
    Stop(
        "sample",
        "The textbook’s wave-function collapse starts from a small drawing. Each little piece of it is a pattern.",
        notes="Each square will take one pattern, which must agree with its neighbours’ where they overlap.",
    ),
    Stop(
        "entropy",
        "Each number is how many patterns a square has left: its entropy. The lowest chooses next.",
        view=PANEL,
        notes="The square with the least freedom goes first, since it is the likeliest to run out.",
    ),
    Stop(
        "ripple",
        "It takes one, and a ripple spreads: a square keeps only the patterns that fit all four neighbours.",
        view=PANEL,
        notes="Z goes back, and then Shift+X takes the ripple one ring at a time.",
    ),
)
CONTRADICTION = (
    Stop(
        "contradiction",
        "Sometimes a ripple leaves a square with no pattern at all. That is a contradiction.",
        view=PANEL,
        notes="The framed square chose a pattern that looked fine from where it stood.",
    ),
    Stop(
        "backtrack",
        "So the choice is taken back. The red squares open again, and the framed one must try another pattern.",
        view=PANEL,
        notes="If that fails too, the choice before it is taken back.\n"
        "After ten in a row we give up, and leave a seam, so the maze always finishes.",
    ),
)
SEARCH_STORY = (  # and what is done to the maze first
    Stop(
        "regions",
        "Walls have filled the board, but nothing promised a way through. The marked regions are sealed off.",
        notes="Every choice was local. No cell knew about the whole.",
    ),
    Stop(
        "doors",
        "So a door opens into each sealed region. Now all the floor is one piece.",
        notes="That is all of growth. The rest is search.",
    ),
    Stop("islands", "The marked walls stand free, so a route could pass on either side of them."),
    Stop("joins", "Each is now joined to the border. With no islands to slip round, routes must wind."),
    Stop(
        "goal",
        "Now to find the way from the start, S, to the goal, G, in as few steps as possible.",
        view=BFS,
        notes="Give the room a moment to try it by eye.",
    ),
    Stop(
        "layers",
        "Breadth-first search spreads from S, one step at a time. The squares at its edge are the frontier.",
        view=BFS,
        notes="Each number is a square’s distance from the start.",
    ),
    Stop(
        "queue",
        "The frontier waits in a queue. The oldest square leaves, and its new neighbours join the back.",
        view=INSIDE,
        notes="So every square at one distance goes before any at the next.\nShift+X takes one more square.",
    ),
    Stop(
        "spread",
        "Each square remembers which one reached it, and those links make a tree. Dead ends fade.",
        view=BFS,
        notes="A square is never reached twice, so the work is at most one visit for each.",
    ),
    Stop(
        "reached",
        "The same tree, by distance. Every smaller distance was tried first, so the first route is a shortest one.",
        view=UNFOLDED,
        notes="Distance runs to the right, so the frontier is a straight line.\nThis picture is the proof.",
    ),
    Stop("sealed", "The search has run out of squares to try, and none of them was the goal.", view=BFS),
    Stop(
        "route",
        "Follow the links back from the goal, and there is the route: $length steps.",
        view=BFS,
        notes="The search expanded $expanded squares to find it.",
    ),
    Stop("collected", "This is the shortest safe walk that takes every treasure within reach: $length steps."),
)
STORY = (*TILE_STORY, *SAMPLE_STORY, *SEARCH_STORY)
WEIGHTS = Stop(
    "grown",
    "Give each tile a weight, so that some are likelier, and the same rule grows different textures.",
    notes="All four have the same seed. Only eight numbers differ: the weight of each tile.",
)
DRAWN = Stop(
    "grown",
    "Choose, ripple, and again: a little drawing has grown into a whole maze in its style.",
    view=PANEL,
    notes="Shift+D lets you draw on the sample, here and now.",
)
RULES = Stop(
    "grown",
    "The article’s rule of tiles is a variant: one neighbour’s consent is enough, so nothing ever contradicts.",
    notes="The article is samsergey’s, on Habr. There, many cells choose at once, and no choice is ever taken back.\n"
    "The textbook asks all four neighbours, so it is slower and can get stuck, but it copies any drawing.",
)
WHICH_SOLVER = Stop(
    "goal",
    "Four searches race to the same goal. Which will find a shortest route, for the least work?",
    notes="Each takes another square first: the oldest, the newest, or one that looks near G.\n"
    "Mark the room’s guesses with a click, or with 1 to 4.",
    question=True,
)
RACE = Stop(
    "end",
    "Not every search promises a shortest route. Of those that found one, the winner expanded the fewest squares.",
    notes="Depth-first takes the newest square. Greedy takes the one that looks nearest to the goal.\n"
    "A* adds the steps so far to that guess: always a shortest route, and often for less work.",
)
DIJKSTRA = View(Overlays(code_panel=True), solver="dijkstra", compare="")
NEXT_SQUARE = 71  # the expansion before which one square of the swamp's frontier is cheaper than all others
SWAMP = (
    Stop(
        "end",
        "Now a step in mud costs 3, and in water 9. Which of these two routes is cheaper?",
        notes="One has fewer steps. Give the room a moment to add up the other.",
        question=True,
    ),
    Stop(
        "end",
        "Breadth-first search takes the fewest steps, and pays for it. Dijkstra’s way is longer, but cheaper.",
        notes="Breadth-first search counts steps, and knows nothing of cost.",
    ),
    Stop(
        Moment(Phase.SEARCH, NEXT_SQUARE - 1),
        "Dijkstra always goes on from the square of its frontier with the least cost so far. Which is next?",
        view=DIJKSTRA,
        notes="The white squares are the frontier, and each number is a cost so far.",
        question=True,
    ),
    Stop(
        Moment(Phase.SEARCH, NEXT_SQUARE),
        "No other way to that square can be cheaper, so it is done for good, and offers its neighbours.",
        view=DIJKSTRA,
        notes="Any other way would have to pass through the frontier, where everything costs more already.",
    ),
    Stop(
        "end",
        "So costly ground slows it down, and the first way to reach the goal is the cheapest: it costs $cost.",
        view=View(solver="dijkstra", compare=""),
        notes="If every square cost 1, the two searches would be the same.",
    ),
)
LARGE = (
    Stop(
        "grown",
        "The article’s rule works at any size. Here are a million cells.",
        notes="Each crystal is a colony: all that grew from one spark, lightest where it began.",
    ),
    Stop(
        "route",
        "And so does the search: $length steps, from corner to corner.",
        notes="Only branches that still lead to the frontier stand out. One of them becomes the route.",
    ),
    Stop(
        "end",
        "From tiles: all cells choose at once, to join one neighbour.\n"
        "From a drawing: the lowest entropy chooses, to fit them all.\n"
        "Doors connect the floor.\nA queue finds the fewest steps.\n"
        "Where ground costs more, take the cheapest first.",
        "To take home",
        notes="Shift+Esc stops presenting, and then the maze is yours to play with.",
    ),
)


def story_for(chapter: Chapter) -> tuple[Stop, ...]:
    """The story's stops, without those that this chapter plainly has no place for."""
    if chapter.plane:
        return ()
    finishes = STYLES[chapter.settings.style].finishes if chapter.settings else ()
    may_be_sealed = "doors" not in finishes or chapter.edits or chapter.hazards
    places = {
        **dict.fromkeys(("regions", "doors"), "doors" in finishes),
        **dict.fromkeys(("islands", "joins"), "joins" in finishes),
        "sealed": may_be_sealed,
        "collected": chapter.rule == "collect",
    }
    growth = () if not chapter.settings else SAMPLE_STORY if chapter.settings.sample else TILE_STORY
    return (*growth, *(stop for stop in SEARCH_STORY if places.get(str(stop.at), True)))


def built_in_talk(chapter: Chapter) -> Talk:
    """The talk that is given on a maze with no stops of the user's own. Its present chapter is that maze."""
    if chapter.plane or chapter.compare:
        return Talk((chapter,))
    story = replace(chapter, title="One maze", stops=story_for(chapter))
    if not chapter.settings:
        title = Stop("title", "Breadth-first search, step by step.", "Finding the way")
        return Talk((replace(story, stops=(title, *story.stops)),))
    seed = chapter.settings.seed
    tangle = Chapter(Settings(*SMALL, TANGLE_SEED, sample="tangle"), title="A contradiction", stops=CONTRADICTION)
    rules = Chapter(Settings(seed=seed), title="Two rules", compare="rules", stops=(RULES,))
    searches = (
        Chapter(Settings(seed=seed), title="Solvers", compare="solvers", stops=(WHICH_SOLVER, RACE)),
        replace(EXAMPLES["swamp"].chapter(), title="Costs", stops=SWAMP),
    )
    if chapter.settings.sample:  # the chapters on tiles would make no sense without their story
        return Talk((story, tangle, rules, *searches))
    chapters = (
        Chapter(Settings(*OPENING_SIZE, seed), title="Title", stops=(TITLE,)),
        story,
        Chapter(Settings(seed=seed), title="Weights", compare="weights", stops=(WEIGHTS,)),
        Chapter(Settings(seed=seed, sample="spirals"), title="From a drawing", stops=(*SAMPLE_STORY, DRAWN)),
        tangle,
        rules,
        *searches,
        Chapter(Settings(*MILLION, seed), title="A million cells", stops=LARGE),
    )
    return Talk(chapters, 1)
