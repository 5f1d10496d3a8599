"""The panel for boards side by side: a bar for each, by each measure."""

from pygame import Rect

from mazeviz.playback.board import Board
from mazeviz.playback.moment import Moment, Phase
from mazeviz.view.chrome.column import Column
from mazeviz.view.chrome.controls import draw_tools
from mazeviz.view.paint.letters import BOLD
from mazeviz.view.paint.pen import RIGHT
from mazeviz.view.scene import Scene


def expanded(board: Board, moment: Moment) -> tuple[int | None, int]:
    """Each measure gives its value so far, if it has one yet, and the most that it will be."""
    if not board.search or not board.solution:
        return None, 0
    return board.search.progress(moment).taken, board.solution.expanded


def rounds(board: Board, moment: Moment) -> tuple[int | None, int]:
    if not board.growth or not board.growth.complete:
        return None, 0
    beat = board.growth.beat_at(moment)
    return board.growth.rounds if beat.kind == "done" else beat.round, board.growth.rounds


def route_length(board: Board, moment: Moment) -> tuple[int | None, int]:
    length = board.solution.length if board.solution else None
    arrived = board.search and moment >= Moment(Phase.SEARCH, board.search.length)
    return length if arrived else None, length or 0


def draw_scoreboard(column: Column, scene: Scene) -> None:
    pen, theme, timeline = column.pen, column.pen.theme, scene.timeline
    racing = timeline.comparison and timeline.comparison.one_maze
    if racing:
        draw_tools(column, scene)
    moments = [timeline.on_board(index, scene.moment) for index in range(len(timeline.boards))]
    work = ("Squares expanded", expanded, theme.tree_far) if racing else ("Rounds of growth", rounds, theme.maybe_wall)
    height = min((column.room.h / pen.unit - 76) / 2 / len(moments), 40)
    for title, measure, colour in work, ("Route length", route_length, theme.route):
        column.title(title)
        values = list(map(measure, timeline.boards, moments))
        most = max(*(most for _, most in values), 1)
        for board, (value, _) in zip(timeline.boards, values, strict=True):
            if row := column.take(max(height, 24)):
                pen.text(board.label, (row.x, row.y + pen.px(9)), 14, theme.quiet)
                pen.text(
                    "" if value is None else f"{value:,}", (row.right, row.y + pen.px(9)), 14, theme.text, BOLD, RIGHT
                )
                bar = Rect(row.x, row.y + pen.px(19), row.w, pen.px(min(height - 22, 7)))
                pen.fill(bar, theme.chip)
                pen.fill(Rect(bar.topleft, (bar.w * (value or 0) // most, bar.h)), colour)
        column.take(10)
