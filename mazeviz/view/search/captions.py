"""One plain sentence for each step of the search and of the trace."""

from mazeviz.engine.search.solvers import SOLVERS
from mazeviz.model.tracks.search import SearchTrack, SquareTrack, TraceTrack
from mazeviz.view.phases.search.unshared import unshared_caption, unshared_so_far
from mazeviz.view.scene import Scene
from mazeviz.view.words import ROUTES, excess_of, figure, some


def search_caption(scene: Scene, search: SearchTrack) -> str:
    moment, tree, chapter = scene.moment, search.tree, scene.board.chapter
    if moment.current <= search.steps:
        if layers := unshared_so_far(scene):
            return unshared_caption(*layers)
        return square_caption(scene, search) if isinstance(search, SquareTrack) else layer_caption(scene, search)
    if not tree.size:
        return "No route: the start is on a hazard."
    cause = "walls and hazards seal" if chapter.rule != "shortest" and chapter.hazards else "walls seal"
    goals = "the goal" if len(chapter.goals) == 1 else "every goal"
    return f"No route: {cause} {goals} off. The search has tried every square within reach: {search.size:,}."


def layer_caption(scene: Scene, search: SearchTrack) -> str:
    moment, distance = scene.moment, scene.moment.current - 1
    taken, seen = search.progress(moment)
    if moment.part:
        square = scene.named(search.tree.position(search.tree.order[taken - 1]))
        added = some(seen - search.progress(moment._replace(part=moment.part - 1)).seen, "new neighbour")
        return f"Square {square} leaves the queue and adds {added} to its end: {seen - taken:,} waiting."
    if not distance:
        return "The search begins with only the start in its queue."
    squares = some(seen - taken, "new square")
    return f"Layer {distance:,}: the search reaches {squares}, {some(distance, 'step')} from the start."


def square_caption(scene: Scene, search: SquareTrack) -> str:
    (taken, seen), solver = search.progress(scene.moment), SOLVERS[search.task.solver]
    square = search.square_of(taken)
    lead = f"{solver.title} search takes square {scene.named(square)} from its {solver.frontier}"
    if square in search.task.goals:
        return f"{lead}, and that is the goal: {some(taken, 'square')} expanded."
    return f"{lead}: {taken:,} expanded, {seen - taken:,} waiting."


def trace_caption(scene: Scene, trace: TraceTrack) -> str:
    solution, length, count = trace.solution, len(trace.answer.route) - 1, trace.answer.count
    missed = f" Out of reach: {some(len(solution.missed), 'treasure')}." if solution.missed else ""
    if layers := unshared_so_far(scene):
        return unshared_caption(*layers)
    if scene.all_routes and count and scene.overlays.route is not None:
        return f"Shortest route {scene.overlays.route + 1:,} of {figure(count)}, each {some(length, 'step')} long."
    if scene.all_routes and count:
        routes = f"All {figure(count)} shortest routes" if count > 1 else "The only shortest route"
        return f"{routes}, of {some(length, 'step')}. The more of them pass a square, the brighter it is."
    if not length:
        return "The goal is on the start: solved in 0 steps." + missed
    if scene.moment.step >= length:
        taken = f" and takes {some(len(solution.legs), 'treasure')}" if solution.legs else ""
        walked = f" You took {scene.walker.moves:,}." if scene.walker and scene.walker.arrived(solution) else ""
        kind = ROUTES[solution.task.rule]
        if excess := excess_of(scene.board):
            return f"Solved in {some(length, 'step')}: that is {excess:,} more than the {kind}.{walked}"
        if scene.board.fewest:
            return f"Solved in {some(length, 'step')}, which happens to be as few as the {kind} takes.{walked}"
        return f"Solved: the {kind} is {some(length, 'step')} long{taken}.{missed}{walked}"
    if solution.legs:
        ends = [0, *solution.legs, length]
        leg = sum(end < scene.moment.step for end in ends)
        aim = "the goal" if leg == len(ends) - 1 else f"treasure {leg}"
        return f"Leg {leg} of {len(ends) - 1}: {some(ends[leg] - ends[leg - 1], 'step')} to {aim}.{missed}"
    away = some(length, "step")
    return f"The goal is {away} down the tree. Each square remembers who reached it: follow those links home."
