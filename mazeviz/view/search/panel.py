"""The search in words: the caption of each step, and the panel with its figures and the square under the cursor."""

import numpy as np
from pygame import Rect

from mazeviz.engine.arrays import Position
from mazeviz.engine.solve import Solution
from mazeviz.model.board import Board
from mazeviz.model.tracks.search import SearchTrack, TraceTrack
from mazeviz.view.graphics.canvas import Canvas
from mazeviz.view.graphics.colour import blend, mix
from mazeviz.view.graphics.pixels import paste
from mazeviz.view.layers.terrain import draw_cost_legend
from mazeviz.view.phrases import CHEAPEST, ROUTES, figure, noun_for, some
from mazeviz.view.scene import Scene
from mazeviz.view.search.numbers import number_size
from mazeviz.view.search.visited_set import branch_counts_so_far, branches_caption
from mazeviz.view.widgets.column import Column

CHART = 120  # design pixels
ROOMY = 400  # design pixels: a shorter panel leaves out the explanations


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
        expanded = some(progress.taken, "square")
        return f"The goal comes to the front of the queue, so the search stops: {expanded} expanded."
    if square := scene.track.part_at(moment) if moment.part else None:
        added = some(progress.seen - search.progress(moment._replace(part=moment.part - 1)).seen, "new neighbour")
        lead = f"Square {scene.named(square)} leaves the queue and adds {added} to its end"
        return f"{lead}: {progress.waiting:,} waiting."
    if moment.current <= 1:
        return "The search begins with only the start in its queue."
    squares, steps = some(progress.waiting, "new square"), some(moment.current - 1, "step")
    return f"The search reaches {squares}, {steps} from the start."


def square_caption(scene: Scene, search: SearchTrack, square: Position) -> str:
    progress, task = search.progress(scene.moment), search.task
    if search.ends_at(progress.taken):
        return f"{search.solver.title} search takes the goal, so it stops: {some(progress.taken, 'square')} expanded."
    cost = f", at a cost of {search.tree.cost_to(square):,} so far" if task.weighted else ""
    lead = f"{search.solver.title} search takes square {scene.named(square)}{cost}"
    if scene.question:  # the room should hear why
        return f"{lead}. {search.solver.explain(task, square, search.tree.cost_to(square) or 0)}".strip()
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
    if excess:
        return f"{said}: that is {excess:,} more than the {best}."
    return f"{said}, which happens to match the {best}."


def draw_trace_panel(column: Column, scene: Scene, trace: TraceTrack) -> None:
    """The result, in a few large figures."""
    solution, task, theme = trace.solution, trace.search.task, column.canvas.theme
    column.title(f"{trace.search.solver.title} search")
    if scene.board.has_costs:
        column.large_figure("Cost of the route", f"{solution.cost:,}", theme.route)
    steps_colour = None if scene.board.has_costs else theme.route
    column.large_figure(noun_for(solution.length, "Step"), f"{solution.length:,}", steps_colour)
    if task.counts_routes:
        count = trace.answer.count
        column.large_figure(noun_for(count, ROUTES[task.rule].capitalize()), "…" if count is None else figure(count))
    column.large_figure(f"{noun_for(solution.expanded, 'Square')} expanded", f"{solution.expanded:,}")
    if task.rule != "shortest":
        column.figure("Route rule", task.rule)
    column.take(12)
    if scene.pointed in task.goals or not draw_pointed_square(column, scene, trace.search):
        column.legend_row("wall", theme.route, "Route")
        draw_cost_legend(column, task.maze.costs)
        column.legend_row("line", blend(theme.panel, theme.tree_far, 0.5), "Other ways that it tried")


def draw_search_panel(column: Column, scene: Scene, search: SearchTrack) -> None:
    roomy, step = column.room.h > column.canvas.px(ROOMY), min(scene.moment.current, search.steps)
    column.title(f"{search.solver.title} search")
    if roomy:
        column.note(search.solver.about)
    draw_legend(column, scene, search, roomy=roomy)
    column.take(10)
    if step:
        column.figure("Cost so far" if search.task.weighted else "Steps from the start", f"{search.cost_at(step):,}")
    if search.task.rule != "shortest":
        column.figure("Route rule", search.task.rule)
    if roomy and search.layer_ends and column.room.h > column.canvas.px(CHART + 60):
        draw_chart(column, search, step)
    column.take(4)
    if not draw_pointed_square(column, scene, search) and step and number_size(scene, search, column.canvas.unit):
        column.note(numbers_meaning(search))


def draw_pointed_square(column: Column, scene: Scene, search: SearchTrack) -> bool:
    """Gives whether there is one."""
    if square := scene.timeline.part_at(scene.moment) or scene.pointed:
        column.note(f"Square {scene.named(square)} {whereabouts(scene, search, square)}", column.canvas.theme.text)
    return bool(square)


def draw_legend(column: Column, scene: Scene, search: SearchTrack, *, roomy: bool) -> None:
    theme, progress = column.canvas.theme, search.progress(scene.moment)
    column.legend_row("floor", theme.explored, "Expanded", "Searched already" if roomy else "", progress.taken)
    column.legend_row(
        "dots", theme.frontier, "Frontier", "Seen, and waiting its turn" if roomy else "", progress.waiting
    )
    if roomy:
        bright = blend(theme.tree_far, theme.frontier, 0.6)
        column.legend_row("wall", bright, "Way to the frontier", "Dead ends fade")
        draw_cost_legend(column, search.task.maze.costs)


def numbers_meaning(search: SearchTrack) -> str:
    counted = "the cost of getting there" if search.task.weighted else "the steps taken to get there"
    priority = search.solver.priority
    parts = " Close up, the guess at the rest is added below it." if priority and all(priority) else ""
    return f"Each square’s number is {counted}.{parts}"


def whereabouts(scene: Scene, search: SearchTrack, square: Position) -> str:
    """What the search knows of a square, as the rest of a sentence that begins with its name."""
    task = search.task
    if not task.maze.is_floor(square):
        return "is a wall."
    if search.holds(square, scene.moment):
        path = search.path_to(square)
        priority = search.solver.explain(task, square, search.tree.cost_to(square) or 0)
        if len(path) == 1:
            return f"is the start. {priority}".strip()
        cost = f" at a cost of {task.cost_of(path):,}" if scene.board.has_costs else ""
        parent = scene.named(path[-2].tolist())
        return f"is {some(len(path) - 1, 'step')} away{cost}, reached from {parent}. {priority}".strip()
    if not search.steps or search.tree.index(square) not in search.frontier(scene.moment):
        cost = "" if task.maze.costs is None else f" A step onto it costs {task.maze.costs[square[::-1]]}."
        return f"has not been reached.{cost}"
    if not (frontier := search.turns(scene.moment)):
        return "waits on the frontier."
    turn = int((frontier.indices == search.tree.index(square)).argmax())
    priority = search.solver.explain(task, square, int(frontier.cost_so_far[turn]))
    return f"is number {turn + 1:,} on the frontier. {priority}".strip()


def draw_chart(column: Column, search: SearchTrack, layers: int) -> None:
    """The size of the frontier over time. Each column of pixels shows the layer that falls on it."""
    canvas, version = column.canvas, (search.history, search.min_steps, layers)
    if area := column.take(CHART):
        canvas.draw_cached("chart", area, version, canvas.theme.panel, lambda: draw_bars(canvas, area, search, layers))


def draw_bars(canvas: Canvas, block: Rect, search: SearchTrack, layers: int) -> None:
    theme = canvas.theme
    canvas.text("Squares waiting, step by step", (block.x, block.y + canvas.px(14)), 13, theme.quiet)
    chart = Rect(block.x, block.y + canvas.px(26), block.w, block.h - canvas.px(34))
    across, tree = np.arange(chart.w) / chart.w, search.tree
    shown = (across * max(layers, search.min_steps)).astype(int)
    sizes = np.array([tree.ends[layer] - tree.before(layer) if layer < layers else 0 for layer in shown.tolist()])
    heights = np.ceil(sizes * chart.h / max(sizes.max(), 8))
    if 3 * shown[-1] < chart.w:  # there is room for a gap between bars
        heights[np.flatnonzero(np.diff(shown))] = 0
    bars = np.arange(chart.h, 0, -1)[:, None] <= heights
    colours = mix(theme.tree_near, theme.tree_far, across)
    paste(canvas.surface, np.where(bars, colours, np.uint32(theme.panel)), chart.topleft)
