"""The panel for boards side by side: for each measure, a bar for each board."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import Rect

from mazeviz.model.board import Board
from mazeviz.model.moment import Moment
from mazeviz.view.canvas import RIGHT, Canvas
from mazeviz.view.chrome.column import Column
from mazeviz.view.compared import has_arrived
from mazeviz.view.scene import Scene
from mazeviz.view.search.inspector import draw_cost_legend
from mazeviz.view.text.fonts import BOLD

TITLE_AND_GAP, MIN_ROW, MAX_ROW = 38, 23, 40  # design pixels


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


def rounds(board: Board, moment: Moment) -> Score:
    if not board.growth or not board.growth.complete:
        return Score()
    summary = board.growth.summary_at(moment)
    return Score(board.growth.rounds if summary.kind == "done" else summary.round, board.growth.rounds)


def route_steps(board: Board, moment: Moment) -> Score:
    length = board.solution.length if board.solution else None
    return Score(length if has_arrived(board, moment) else None, length or 0)


def route_cost(board: Board, moment: Moment) -> Score:
    cost = board.solution.cost if board.solution else None
    return Score(cost if has_arrived(board, moment) else None, cost or 0)


def draw_scoreboard(column: Column, scene: Scene) -> None:
    canvas, theme, timeline = column.canvas, column.canvas.theme, scene.timeline
    if timeline.comparison and timeline.comparison.one_maze:
        measures = [Measure("Squares expanded", expanded, theme.tree_far)]
    else:
        measures = [Measure("Rounds of growth", rounds, theme.maybe_wall)]
    if timeline.chapter.costs is not None:
        measures.append(Measure("Cost of the route", route_cost, theme.route))
    measures.append(Measure("Steps of the route", route_steps, theme.route))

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
    canvas.text(label, (row.x, y), 14, theme.quiet)
    bar = Rect(row.x, row.y + canvas.px(18), row.w, min(row.h - canvas.px(20), canvas.px(6)))
    canvas.fill(bar, theme.chip)
    if value is not None:
        canvas.text(f"{value:,}", (row.right, y), 14, theme.text, BOLD, RIGHT)
        canvas.fill(Rect(bar.topleft, (bar.w * value // longest, bar.h)), colour)
