"""A question on screen: the labels by which the room can call out a square, its guesses, and which were right."""

from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Rect, Surface

from mazeviz.model.moment import Phase
from mazeviz.model.question import Guess, Outcome, Question
from mazeviz.model.timeline import Timeline
from mazeviz.view.camera import Camera
from mazeviz.view.graphics.canvas import CENTRE, Canvas, Point, cross, disc, oversized, shrunk
from mazeviz.view.graphics.colour import rgb
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.layout import Layout
from mazeviz.view.phrases import listed, some
from mazeviz.view.scene import Scene
from mazeviz.view.search.code_panel import draw_frontier_list
from mazeviz.view.widgets.column import Column

LABELS_FROM, MAX_LABELLED = 18, 99  # design pixels a square; and the last row or column whose number fits
MAX_NAMED = 4  # squares of an answer that are framed, and named to the presenter
WINNING = "The cheapest route wins. Among equals, the search that expands the fewest squares does."
ASKED = "What happens next?"  # for a question with no words of its own


def draw_question(canvas: Canvas, scene: Scene, question: Question, layout: Layout, areas: list[Rect]) -> None:
    """The numbers of rows and columns, the guesses and the answer, over the boards that have these areas."""
    camera, outcome = scene.camera, question.outcome
    if scene.side_by_side:
        for index, area in enumerate(areas):
            maze = camera.rect(0, 0, *camera.size).move(area.x - camera.area.x, area.y - camera.area.y).clip(area)
            draw_marks(canvas, maze, question, index, bool(outcome and index in outcome.boards))
        return
    if scene.unfolding or not scene.board.has_timeline or (scene.growth and not scene.paused):
        return
    draw_axes(canvas, camera, layout.header.bottom - canvas.px(8) if layout.header else 0)
    answer = [(x, y) for x, y in outcome.squares.tolist()] if outcome and len(outcome.squares) <= MAX_NAMED else []
    for square in dict.fromkeys([*answer, *question.guesses]):
        if not isinstance(square, int) and camera.area.collidepoint(camera.centre(square)):
            frame = Rect(0, 0, *[max(camera.scale, canvas.px(16))] * 2).move_to(center=camera.centre(square))
            draw_marks(canvas, frame, question, square, square in answer)


def draw_marks(canvas: Canvas, rect: Rect, question: Question, subject: Guess, is_answer: bool) -> None:
    """A frame round a guess or the answer. A guess has a badge too: a question mark, then a tick, a cross or a tie."""
    theme, is_guessed = canvas.theme, subject in question.guesses
    if not (is_guessed or is_answer):
        return
    is_right = question.outcome.is_right(subject) if question.outcome else None
    colour = {True: theme.tree_far, False: theme.error, None: theme.accent}[is_right]
    canvas.box(rect.inflate(canvas.px(8), canvas.px(8)), theme.background, 9, 6)
    canvas.box(rect.inflate(canvas.px(6), canvas.px(6)), colour, 8, 3.5)
    if is_guessed:
        side = round(min(max(0.5 * rect.h, canvas.px(18)), canvas.px(46)))
        inset = side if rect.h > 3 * side else 0  # a board has its figures over that corner
        centre, ink = (rect.right - inset, rect.top + inset), theme.background
        canvas.stamp(disc(side + canvas.px(4), ink), centre)
        canvas.stamp(disc(side, colour), centre)
        if is_right is None:
            sign = "=" if question.outcome and subject in question.outcome.tied else "?"
            canvas.text(sign, centre, 0.75 * side / canvas.unit, ink, BOLD, CENTRE)
        else:
            canvas.stamp(tick(round(0.62 * side), ink) if is_right else cross(round(0.5 * side), ink), centre)


@lru_cache(8)
def tick(side: int, colour: int) -> Surface:
    large = oversized((side, side), colour)
    points = [(x * large.width, y * large.width) for x, y in ((0.08, 0.52), (0.38, 0.82), (0.92, 0.18))]
    for start, end in pairwise(points):
        pygame.draw.line(large, rgb(colour), start, end, max(large.width // 5, 1))
    return shrunk(large)


def draw_axes(canvas: Canvas, camera: Camera, top: int) -> None:
    """The number of each column above the board, but not above `top`, and of each row at its left."""
    crop, maze = camera.crop(), camera.maze_area
    if camera.scale < LABELS_FROM * canvas.unit or max(crop.right, crop.bottom) > MAX_LABELLED + 1:
        return
    size, gap = min(0.6 * camera.scale / canvas.unit, 17), canvas.px(11)
    above, beside = max(maze.top - gap, top + gap), maze.left - gap

    def label(number: int, centre: Point) -> None:
        canvas.stamp(disc(canvas.px(1.3 * size), canvas.theme.background), centre)
        canvas.text(str(number), centre, size, canvas.theme.text, BOLD, CENTRE)

    for x in range(crop.left, crop.right):
        if maze.left < (across := camera.centre((x, 0))[0]) < maze.right:
            label(x, (across, above))
    for y in range(crop.top, crop.bottom):
        if maze.top < (down := camera.centre((0, y))[1]) < maze.bottom:
            label(y, (beside, down))


def draw_question_panel(column: Column, scene: Scene) -> None:
    """The panel at a question, since the figures of the usual one would give the answer away."""
    search = None if scene.side_by_side or scene.moment.phase != Phase.SEARCH else scene.board.search
    column.title(f"{search.solver.title} search" if search else "Over to you")
    if scene.timeline.chapter.plane:
        return
    column.note(WINNING if scene.side_by_side else "Name a square: its column, and then its row.")
    if scene.controls:
        column.footnote("A number marks that board." if scene.side_by_side else "Enter types a guess.")
    if search and search.solver.frontier and search.steps:
        draw_frontier_list(column, scene, search)


def answer_in_words(timeline: Timeline, outcome: Outcome) -> str:
    """The answer, for the presenter. That of a race is also its caption."""
    if outcome.boards:
        winners = [timeline.boards[index] for index in outcome.boards]
        costs = [board.solution.cost for board in timeline.boards if board.solution]
        is_alone = winners[0].solution and costs.count(winners[0].solution.cost) == len(winners)
        reason = "no other route is as good" if is_alone else "of the best routes, that one took the least work"
        return f"{listed([board.label for board in winners])} {'wins' if len(winners) == 1 else 'win'}: {reason}."
    if len(outcome.squares) > MAX_NAMED:
        return f"Answer: any of {some(len(outcome.squares), 'square')}, as in the next picture."
    names = "; ".join(f"square {x}, {y}" for x, y in outcome.squares.tolist())
    tie = f" It ties with {some(len(outcome.tied) - 1, 'other')}." if len(outcome.tied) > 1 else ""
    return f"Answer: {names or 'in the next picture'}.{tie}"
