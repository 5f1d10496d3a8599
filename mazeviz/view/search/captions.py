"""One plain sentence for each step of the search and of the trace."""

from mazeviz.engine.arrays import Position
from mazeviz.engine.solve import Solution
from mazeviz.model.board import Board
from mazeviz.model.tracks.search import SearchTrack, TraceTrack
from mazeviz.view.phrases import CHEAPEST, ROUTES, figure, some
from mazeviz.view.scene import Scene
from mazeviz.view.search.visited_set import branch_counts_so_far, branches_caption


def search_caption(scene: Scene, search: SearchTrack) -> str:
    no_route = search.solution and search.solution.length is None
    if no_route and scene.moment.current > search.steps and not scene.moment.part:
        return no_route_caption(search)
    if layers := branch_counts_so_far(scene):
        return branches_caption(*layers)
    square = search.square_of(search.progress(scene.moment).taken)
    return square_caption(scene, search, square) if square else layer_caption(scene, search)


def no_route_caption(search: SearchTrack) -> str:
    if not search.size:
        return "No route: the start is on a hazard."
    cause = "walls and hazards seal" if search.task.blocked else "walls seal"
    goals = "the goal" if len(search.task.goals) == 1 else "every goal"
    return f"No route: {cause} {goals} off. The search has tried every square within reach: {search.size:,}."


def layer_caption(scene: Scene, search: SearchTrack) -> str:
    moment, progress = scene.moment, search.progress(scene.moment)
    if moment.current > search.steps and moment.part in (0, search.parts(moment.current)):
        if search.task.wanted:
            return "The search has met the goal and every treasure within reach, so it stops."
        return (
            f"The goal comes to the front of the queue, so the search stops: {some(progress.taken, 'square')} expanded."
        )
    if square := scene.track.part_at(moment) if moment.part else None:
        added = some(progress.seen - search.progress(moment._replace(part=moment.part - 1)).seen, "new neighbour")
        return (
            f"Square {scene.named(square)} leaves the queue and adds {added} to its end: {progress.waiting:,} waiting."
        )
    if moment.current <= 1:
        return "The search begins with only the start in its queue."
    return (
        f"The search reaches {some(progress.waiting, 'new square')}, {some(moment.current - 1, 'step')} from the start."
    )


def square_caption(scene: Scene, search: SearchTrack, square: Position) -> str:
    progress, task = search.progress(scene.moment), search.task
    if search.ends_at(progress.taken):
        return f"{search.solver.title} search takes the goal, so it stops: {some(progress.taken, 'square')} expanded."
    cost = f", at a cost of {search.tree.cost_to(square):,} so far" if task.weighted else ""
    lead = f"{search.solver.title} search takes square {scene.named(square)}{cost}"
    return f"{lead}: {progress.taken:,} expanded, {progress.waiting:,} waiting."


def trace_caption(scene: Scene, trace: TraceTrack) -> str:
    solution, length = trace.solution, len(trace.answer.route) - 1
    missed = f" Out of reach: {some(len(solution.missed), 'treasure')}." if solution.missed else ""
    if layers := branch_counts_so_far(scene):
        return branches_caption(*layers)
    if scene.all_routes and (count := trace.answer.count):
        kind, number = ROUTES[solution.task.rule], scene.overlays.route
        if number is not None:
            return f"{kind.capitalize()} {number + 1:,} of {figure(count)}, each {some(length, 'step')} long."
        routes = f"All {figure(count)} {kind}s" if count > 1 else f"The only {kind}"
        return f"{routes}, of {some(length, 'step')}. The more of them pass a square, the brighter it is."
    if not length:
        return "The goal is on the start: solved in 0 steps." + missed
    if scene.moment.step >= length:
        return result_caption(scene.board, solution) + missed
    if solution.legs:
        ends = [0, *solution.legs, length]
        leg = len([end for end in ends if end < scene.moment.step])
        aim = "the goal" if leg == len(ends) - 1 else f"treasure {leg}"
        return f"Leg {leg} of {len(ends) - 1}: {some(ends[leg] - ends[leg - 1], 'step')} to {aim}.{missed}"
    return f"Each square remembers which one reached it, so the goal leads back to the start in {some(length, 'step')}."


def result_caption(board: Board, solution: Solution) -> str:
    """A route is called shortest or cheapest only if it is."""
    task, steps, excess = solution.task, some(len(solution.indices) - 1, "step"), board.excess
    if task.algorithm.optimal and task.weighted:
        return f"Solved: the {CHEAPEST[task.rule]} costs {solution.cost:,}, in {steps}."
    if task.algorithm.optimal:
        said = f"Solved: the {ROUTES[task.rule]} is {steps} long"
        if solution.legs:
            said += f" and takes {some(len(solution.legs), 'treasure')}"
        if excess:
            return f"{said}, but it costs {solution.cost:,}: that is {excess:,} more than the cheapest."
        return f"{said}, at a cost of {solution.cost:,}." if board.has_costs else f"{said}."
    said = f"Solved in {steps} at a cost of {solution.cost:,}" if board.has_costs else f"Solved in {steps}"
    best = (CHEAPEST if board.has_costs else ROUTES)[task.rule]
    return (
        f"{said}: that is {excess:,} more than the {best}." if excess else f"{said}, which happens to match the {best}."
    )
