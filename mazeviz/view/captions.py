"""The show in words: the window's title, and one plain sentence for each step."""

from math import floor, log10

from mazeviz.playback.growing import Growing
from mazeviz.playback.mending import Mending
from mazeviz.playback.moment import Moment, Phase
from mazeviz.playback.searching import Searching
from mazeviz.playback.walker import Walker
from mazeviz.view.scene import Scene

ROUTES = {"shortest": "shortest route", "safe": "shortest safe route", "collect": "shortest collecting walk"}


def some(count: int, one: str, many: str = "") -> str:
    """
    >>> some(1, "cell"), some(1200, "cell"), some(2, "door opens", "doors open")
    ('1 cell', '1,200 cells', '2 doors open')
    """
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def figure(count: int) -> str:
    """
    >>> figure(3696), figure(31 * 10**400)
    ('3,696', '3.1×10⁴⁰¹')
    """
    if count < 10**9:
        return f"{count:,}"
    power = floor(log10(count) + 1e-12)
    raised = str(power).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{count * 10 // 10**power / 10}×10{raised}"


def state(scene: Scene) -> str:
    """The first words of the window's title."""
    phase, searching = scene.moment.phase, scene.timeline.searching
    if scene.walking:
        return "walking"
    if searching and searching.solution and scene.timeline.at_end(scene.moment):
        length = searching.solution.length
        return "no route" if length is None else f"solved in {length} steps"
    if phase == Phase.GOAL:
        return "searching" if searching and scene.status != "paused" else "pick a goal"
    return {Phase.GROW: "growing", Phase.SEARCH: "searching", Phase.TRACE: "tracing"}.get(phase, "finishing")


def caption(scene: Scene) -> str:
    moment, growing, searching = scene.moment, scene.timeline.growing, scene.timeline.searching
    if scene.caption:
        return scene.caption
    if scene.walker and scene.walking:
        return walk(scene, scene.walker)
    if growing and moment.phase == Phase.GROW:
        return growth(growing, moment)
    if growing and moment.phase < Phase.GOAL:
        return finish(growing.mendings[moment.phase], moment)
    if not searching:
        return "Pick a goal: click any square, or move the cursor with the arrows and press Enter."
    if moment.phase == Phase.GOAL:
        return "The maze is ready. The search will spread from S until it meets G."
    return search(scene, searching) if moment.phase == Phase.SEARCH else trace(scene, searching)


def growth(growing: Growing, moment: Moment) -> str:
    if not moment.current:
        return "An empty field: nothing is known about any cell yet."
    beat = growing.beats[moment.current - 1]
    if beat.kind == "first":
        return "Growth starts with one random tile in the top-left cell."
    if beat.kind == "done":
        left = growing.tiles.size - beat.decided
        if growing.settings.style != "classic":
            return f"Growth is over: every cell is decided after {some(max(beat.round, 1), 'round')}."
        rest = f", and {some(left, 'undecided cell becomes', 'undecided cells become')} solid wall" * bool(left)
        return f"Growth is over after {some(growing.settings.rounds, 'round')}{rest}."
    if beat.kind == "pick":
        return f"Round {beat.round}: cell {beat.where[0]}, {beat.where[1]} takes the tile that was picked by hand."
    lead = f"Round {beat.round}, " + (
        f"adjust {beat.sweep} of {growing.settings.depth}" if beat.kind == "adjust" else "collapse"
    )
    if moment.part:
        x, y = growing.cursor(moment)
        tiles = growing.cell((x, y), moment).first.bit_count()
        deed = "sparks" if tiles == 8 else f"{'keeps' if beat.kind == 'adjust' else 'takes one of its'} {tiles} tiles"
        return f"{lead}: cell {x}, {y} {deed}. That is {moment.part:,} of this step’s {some(beat.changed, 'cell')}."
    if beat.kind == "adjust":
        cells = some(beat.changed, "cell keeps", "cells keep")
        return f"{lead}: {cells} only the tiles whose walls can join a neighbour’s."
    collapsed, sparks = beat.changed - len(beat.sparks), len(beat.sparks)
    deeds = [
        collapsed
        and some(collapsed, "cell takes one of its tiles", "cells each take one of their tiles") + " at random",
        sparks and some(sparks, "untouched cell sparks", "untouched cells spark"),
    ]
    return f"{lead}: {', and '.join(deed for deed in deeds if deed)}."


def finish(mending: Mending, moment: Moment) -> str:
    loose, done = mending.loose(moment), mending.done(moment)
    if moment.phase == Phase.DOORS:
        if not done:
            sealed = some(loose, "region is", "regions are")
            return f"{sealed} sealed off from the rest of the floor." if loose else "No region is sealed off."
        rest = f"{some(loose, 'region is', 'regions are')} still sealed" if loose else "all the floor is one region"
        return f"Doors have opened {some(done, 'wall square')}: {rest}."
    if not done:
        return f"{some(loose, 'wall stands', 'walls stand')} free of the border." if loose else "No wall stands free."
    rest = f"{some(loose, 'wall still stands', 'walls still stand')} free" if loose else "no wall stands free"
    return f"Joins have added {some(done, 'wall square')}: {rest}."


def search(scene: Scene, searching: Searching) -> str:
    moment, tree, show = scene.moment, searching.tree, scene.timeline.show
    first, last = searching.queue(moment)
    distance = moment.current - 1
    if tree and moment.part:
        x, y = tree.position(tree.queue[first - 1])
        added = last - searching.queue(moment._replace(part=moment.part - 1))[1]
        neighbours = some(added, "new neighbour")
        return f"Square {x}, {y} leaves the queue and adds {neighbours} to its end: {last - first:,} waiting."
    if distance < searching.layers:
        if not distance:
            return "The search begins with only the start in its queue."
        squares = some(last - first, "new square")
        return f"Layer {distance:,}: the search reaches {squares}, {some(distance, 'step')} from the start."
    if not tree:
        return "No route: the start is on a hazard."
    cause = "walls and hazards seal" if show.rule != "shortest" and show.hazards else "walls seal"
    goals = "the goal" if len(show.goals) == 1 else "every goal"
    return f"No route: {cause} {goals} off. The search has tried every square within reach: {last:,}."


def trace(scene: Scene, searching: Searching) -> str:
    assert searching.solution
    solution, length, count = searching.solution, len(searching.route) - 1, searching.worker.result
    missed = f" Out of reach: {some(len(solution.missed), 'treasure')}." if solution.missed else ""
    if scene.all_routes and count:
        routes = f"All {figure(count)} shortest routes" if count > 1 else "The only shortest route"
        return f"{routes}, of {some(length, 'step')}. The more of them pass a square, the brighter it is."
    if not length:
        return "The goal is on the start: solved in 0 steps." + missed
    if scene.moment.step >= length:
        taken = f" and takes {some(len(solution.legs), 'treasure')}" if solution.legs else ""
        walked = f" You took {scene.walker.moves:,}." if scene.walker and scene.walker.arrived(solution) else ""
        return f"Solved: the {ROUTES[solution.rule]} is {some(length, 'step')} long{taken}.{missed}{walked}"
    if solution.legs:
        ends = [0, *solution.legs, length]
        leg = sum(end < scene.moment.step for end in ends)
        aim = "the goal" if leg == len(ends) - 1 else f"treasure {leg}"
        return f"Leg {leg} of {len(ends) - 1}: {some(ends[leg] - ends[leg - 1], 'step')} to {aim}.{missed}"
    away = some(length, "step")
    return f"The goal is {away} away. Each square remembers who reached it first: follow those links home."


def walk(scene: Scene, walker: Walker) -> str:
    solution = scene.timeline.searching.solution if scene.timeline.searching else None
    if solution and solution.length is not None and walker.arrived(solution):
        best = "the fewest possible" if solution.rule == "shortest" else f"the {ROUTES[solution.rule]}"
        moves = some(walker.moves, "move")
        return f"You made it in {moves}; {best} is {solution.length:,}. Enter plays the search over your trail."
    if walker.clue and (clue := walker.clue.result) and not clue.route:
        return f"There is no {'' if clue.rule == 'shortest' else 'safe '}way from here to a goal."
    if solution and solution.legs and walker.position in walker.maze.goals:
        return "This is a goal, but there is still treasure to collect."
    return (
        f"Walking: {some(walker.moves, 'move')} so far."
        if walker.moves
        else "Walk to G with the arrows. How few moves can you do it in?"
    )
