"""What is said of boards side by side: each one's figures, the sentence under them all, and the panel's bars."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect

from mazeviz.engine.solve import Solution
from mazeviz.model.board import Board
from mazeviz.model.moment import Moment, Phase
from mazeviz.model.tracks.growth import GrowthTrack
from mazeviz.model.tracks.synced import SyncedGrowth
from mazeviz.view.graphics.canvas import RIGHT, Canvas
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.layers.terrain import draw_cost_legend
from mazeviz.view.phrases import CHEAPEST, ROUTES, listed, some
from mazeviz.view.scene import Scene
from mazeviz.view.widgets.column import Column

FINISHING = {
    Phase.DOORS: "Doors open into the sealed regions.",
    Phase.JOINS: "Only a winding maze joins its free walls to the border.",
}
FAULTS = {"unwalkable": "a broken route", "missed": "missed the route", "failed": "no answer"}  # of a user's search
TITLE_AND_GAP, MIN_ROW, MAX_ROW = 42, 23, 50  # design pixels


def has_arrived(board: Board, moment: Moment) -> bool:
    return bool(board.search and board.solution and moment >= Moment(Phase.SEARCH, board.search.length))


def has_grown(growth: GrowthTrack, moment: Moment) -> bool:
    return growth.complete and growth.step_at(moment) == growth.length


def figures(board: Board, moment: Moment) -> list[str]:
    """What has happened on a board by this moment of its own, the most telling first."""
    said = route_figures(board, board.solution) if board.solution and has_arrived(board, moment) else []
    if not board.is_racing:
        return said + growth_figures(board, moment)
    if board.search and board.solution and moment.phase >= Phase.SEARCH:
        said.append(f"{board.search.progress(moment).taken:,} expanded")
    return said


def route_figures(board: Board, solution: Solution) -> list[str]:
    if board.fault:
        return [FAULTS[board.fault.outcome]]
    if solution.length is None:
        return ["no route"]
    steps, excess = some(solution.length, "step"), f" (+{board.excess:,})" if board.excess else ""
    return [steps, f"cost {solution.cost:,}{excess}"] if board.has_costs else [steps + excess]


def growth_figures(board: Board, moment: Moment) -> list[str]:
    if not (growth := board.growth):
        return []
    if not has_grown(growth, moment):
        return [f"{growth.percent_grown(growth.step_at(moment))}% grown"]
    work = some(growth.total_work, growth.unit)
    if not board.sealed or board.sealed.result is None:
        return [work]
    opened = Phase.DOORS in board.tracks and moment.phase > Phase.DOORS
    return [f"{some(board.sealed.result, 'region')} {'opened' if opened else 'sealed'}", work]


def comparison_caption(scene: Scene) -> str:
    timeline, moment = scene.timeline, scene.moment
    assert timeline.comparison
    if isinstance(growth := timeline.tracks[moment.phase], SyncedGrowth) and moment.current:
        return f"{timeline.comparison.about} This is {growth.unit} {growth.work[moment.current - 1]:,}."
    if moment.phase == Phase.GROW:
        return timeline.comparison.about
    if moment.phase in FINISHING:
        return FINISHING[moment.phase]
    if timeline.at_end(moment):
        if fault := next(filter(None, (board.fault for board in timeline.boards)), None):
            return fault.with_place
        solutions = {board.label: board.solution for board in timeline.boards if board.solution}
        return race_verdict(timeline.boards, solutions) if timeline.comparison.one_maze else maze_verdict(solutions)
    if not timeline.comparison.one_maze:
        return "The same search runs in each maze."
    if moment.phase == Phase.GOAL:
        return f"{listed([board.label for board in timeline.boards])} race to the same goal."
    if moment.phase == Phase.SEARCH:
        return f"Each solver that is still searching has expanded {some(moment.current, 'square')}."
    return "The last route traces back."


def race_verdict(boards: list[Board], solutions: dict[str, Solution]) -> str:
    """Any number of solvers may race, and none of them need find the best route."""
    if all(solution.length is None for solution in solutions.values()):
        if any(board.user_search for board in boards):  # which may have found that out in another way
            return "There is no route, and each solver says so."
        return "No route: each solver had to expand every square within reach."
    least = min(solution.expanded for solution in solutions.values())
    quickest = [label for label, solution in solutions.items() if solution.expanded == least]
    work = f"{listed(quickest)} did the least work" if len(quickest) < len(boards) else "Each did the same work"
    best = [board.label for board in boards if not board.excess]
    kind = (CHEAPEST if boards[0].has_costs else ROUTES)[boards[0].chapter.rule]
    found = f"{listed(best) if best else 'None'} found a {kind}."
    for board in boards:
        solver = solutions[board.label].task.algorithm
        if board.excess and solver.optimal:  # the lesson of costs
            return f"{board.label} took the fewest steps, but they cost {board.excess:,} more. {found}"
    return f"{work}: {some(least, 'square')}. {found}"


def maze_verdict(solutions: dict[str, Solution]) -> str:
    lengths = {label: solution.length for label, solution in solutions.items() if solution.length is not None}
    if not lengths:
        return "None of these mazes has a route."
    low, high = min(lengths.values()), max(lengths.values())
    shortest, longest = (listed([label for label in lengths if lengths[label] == end]) for end in (low, high))
    said = f"The routes run from {low:,} steps ({shortest}) to {high:,} ({longest})."
    if low == high:
        said = f"Each route is {some(low, 'step')} long."
    sealed = [label for label in solutions if label not in lengths]
    return f"{said} No route: {listed(sealed)}." if sealed else said


class Score(NamedTuple):
    so_far: int | None = None
    final: int = 0


class Measure(NamedTuple):
    title: str
    score: Callable[[Board, Moment], Score]
    colour: int


def expanded(board: Board, moment: Moment) -> Score:
    if not board.search or not board.solution:
        return Score()
    return Score(board.search.progress(moment).taken, board.solution.expanded)


def growth_work(board: Board, moment: Moment) -> Score:
    if not (growth := board.growth) or not growth.complete:
        return Score()
    so_far = growth.total_work if has_grown(growth, moment) else growth.work_at(growth.step_at(moment))
    return Score(so_far, growth.total_work)


def of_route(quantity: str, board: Board, moment: Moment) -> Score:
    """The score of a board's route, by its "length" or its "cost"."""
    value = getattr(board.solution, quantity, None)
    return Score(value if has_arrived(board, moment) else None, value or 0)


def draw_scoreboard(column: Column, scene: Scene) -> None:
    canvas, theme, timeline = column.canvas, column.canvas.theme, scene.timeline
    units = list(dict.fromkeys(f"{board.growth.unit}s" for board in timeline.boards if board.growth))
    if units and not scene.board.is_racing:
        title = f"{units[0]} of growth" if len(units) == 1 else listed(units)
        measures = [Measure(title.capitalize(), growth_work, theme.maybe_wall)]
    else:
        measures = [Measure("Squares expanded", expanded, theme.tree_far)]
    if timeline.chapter.costs is not None:
        measures.append(Measure("Cost of the route", partial(of_route, "cost"), theme.route))
    measures.append(Measure("Steps of the route", partial(of_route, "length"), theme.route))

    moments = [timeline.on_board(index, scene.moment) for index in range(len(timeline.boards))]
    room = column.room.h / canvas.unit
    measures = measures[: max(int(room // (TITLE_AND_GAP + MIN_ROW * len(moments))), 1)]
    height = min(max((room / len(measures) - TITLE_AND_GAP) // len(moments), MIN_ROW), MAX_ROW)
    for measure in measures:
        column.title(measure.title)
        scores = list(map(measure.score, timeline.boards, moments))
        longest = max(*(score.final for score in scores), 1)
        for board, score in zip(timeline.boards, scores, strict=True):
            if row := column.take(height):
                draw_bar(canvas, row, board.label, score.so_far, longest, measure.colour)
        column.take(8)
    draw_cost_legend(column, timeline.chapter.costs)


def draw_bar(canvas: Canvas, row: Rect, label: str, value: int | None, longest: int, colour: int) -> None:
    theme, y = canvas.theme, row.y + canvas.px(8)
    canvas.text(canvas.clipped(label, 14, row.w * 3 // 4), (row.x, y), 14, theme.quiet)
    bar = Rect(row.x, row.y + canvas.px(18), row.w, min(row.h - canvas.px(20), canvas.px(6)))
    canvas.fill(bar, theme.chip)
    if value is not None:
        canvas.text(f"{value:,}", (row.right, y), 14, theme.text, BOLD, RIGHT)
        canvas.fill(Rect(bar.topleft, (bar.w * value // longest, bar.h)), colour)
