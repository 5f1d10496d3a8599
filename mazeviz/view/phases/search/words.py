"""One plain sentence for each step of the search and of the trace."""

from mazeviz.playback.tracks.search import SearchTrack
from mazeviz.playback.tracks.trace import TraceTrack
from mazeviz.view.scene import Scene
from mazeviz.view.words import ROUTES, figure, some


def search_caption(scene: Scene, search: SearchTrack) -> str:
    moment, tree, show = scene.moment, search.tree, scene.timeline.show
    first, last = search.progress(moment)
    distance = moment.current - 1
    if moment.part:
        x, y = tree.position(tree.order[first - 1])
        added = last - search.progress(moment._replace(part=moment.part - 1))[1]
        neighbours = some(added, "new neighbour")
        return f"Square {x}, {y} leaves the queue and adds {neighbours} to its end: {last - first:,} waiting."
    if distance < search.steps:
        if not distance:
            return "The search begins with only the start in its queue."
        squares = some(last - first, "new square")
        return f"Layer {distance:,}: the search reaches {squares}, {some(distance, 'step')} from the start."
    if not tree.size:
        return "No route: the start is on a hazard."
    cause = "walls and hazards seal" if show.rule != "shortest" and show.hazards else "walls seal"
    goals = "the goal" if len(show.goals) == 1 else "every goal"
    return f"No route: {cause} {goals} off. The search has tried every square within reach: {last:,}."


def trace_caption(scene: Scene, trace: TraceTrack) -> str:
    solution, length, count = trace.solution, len(trace.answer.route) - 1, trace.answer.count
    missed = f" Out of reach: {some(len(solution.missed), 'treasure')}." if solution.missed else ""
    if scene.all_routes and count:
        routes = f"All {figure(count)} shortest routes" if count > 1 else "The only shortest route"
        return f"{routes}, of {some(length, 'step')}. The more of them pass a square, the brighter it is."
    if not length:
        return "The goal is on the start: solved in 0 steps." + missed
    if scene.moment.step >= length:
        taken = f" and takes {some(len(solution.legs), 'treasure')}" if solution.legs else ""
        walked = f" You took {scene.walker.moves:,}." if scene.walker and scene.walker.arrived(solution) else ""
        return f"Solved: the {ROUTES[solution.task.rule]} is {some(length, 'step')} long{taken}.{missed}{walked}"
    if solution.legs:
        ends = [0, *solution.legs, length]
        leg = sum(end < scene.moment.step for end in ends)
        aim = "the goal" if leg == len(ends) - 1 else f"treasure {leg}"
        return f"Leg {leg} of {len(ends) - 1}: {some(ends[leg] - ends[leg - 1], 'step')} to {aim}.{missed}"
    away = some(length, "step")
    return f"The goal is {away} away. Each square remembers who reached it first: follow those links home."
