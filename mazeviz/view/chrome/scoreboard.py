"""The panel for boards side by side: a bar for each, by each measure."""

from pygame import Rect

from mazeviz.model.board import Board
from mazeviz.model.moment import Moment, Phase
from mazeviz.view.canvas import RIGHT
from mazeviz.view.chrome.column import Column
from mazeviz.view.chrome.controls import draw_tools
from mazeviz.view.scene import Scene
from mazeviz.view.text.fonts import BOLD


def expanded(board: Board, moment: Moment) -> tuple[int | None, int]:
    """Each measure gives its value so far, if it has one yet, and the most that it will be."""
    if not board.search or not board.solution:
        return None, 0
    return board.search.progress(moment).taken, board.solution.expanded


def rounds(board: Board, moment: Moment) -> tuple[int | None, int]:
    if not board.growth or not board.growth.complete:
        return None, 0
    summary = board.growth.summary_at(moment)
    return board.growth.rounds if summary.kind == "done" else summary.round, board.growth.rounds


def route_length(board: Board, moment: Moment) -> tuple[int | None, int]:
    length = board.solution.length if board.solution else None
    arrived = board.search and moment >= Moment(Phase.SEARCH, board.search.length)
    return length if arrived else None, length or 0


def draw_scoreboard(column: Column, scene: Scene) -> None:
    canvas, theme, timeline = column.canvas, column.canvas.theme, scene.timeline
    racing = timeline.comparison and timeline.comparison.one_maze
    if racing:
        draw_tools(column, scene)
    moments = [timeline.on_board(index, scene.moment) for index in range(len(timeline.boards))]
    work = ("Squares expanded", expanded, theme.tree_far) if racing else ("Rounds of growth", rounds, theme.maybe_wall)
    height = min((column.room.h / canvas.unit - 76) / 2 / len(moments), 40)
    for title, measure, colour in work, ("Route length", route_length, theme.route):
        column.title(title)
        values = list(map(measure, timeline.boards, moments))
        most = max(*(most for _, most in values), 1)
        for board, (value, _) in zip(timeline.boards, values, strict=True):
            if row := column.take(max(height, 24)):
                canvas.text(board.label, (row.x, row.y + canvas.px(9)), 14, theme.quiet)
                canvas.text(
                    "" if value is None else f"{value:,}",
                    (row.right, row.y + canvas.px(9)),
                    14,
                    theme.text,
                    BOLD,
                    RIGHT,
                )
                bar = Rect(row.x, row.y + canvas.px(19), row.w, canvas.px(min(height - 22, 7)))
                canvas.fill(bar, theme.chip)
                canvas.fill(Rect(bar.topleft, (bar.w * (value or 0) // most, bar.h)), colour)
        column.take(10)
