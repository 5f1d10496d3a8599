"""The inspector, which says why the square under the cursor is wall or floor.

The reasons here are common to all growth rules: edits, doors, joins, the border, and mazes that did not grow.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from pygame import Rect

from mazeviz.engine.arrays import Position
from mazeviz.engine.box import Box
from mazeviz.model.moment import Phase
from mazeviz.model.tracks.generation import Generation
from mazeviz.model.tracks.growth import GrowthTrack
from mazeviz.view.graphics.canvas import arrowhead
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.layers.board_context import BoardContext
from mazeviz.view.layers.markers import draw_cursor
from mazeviz.view.scene import Scene
from mazeviz.view.widgets.column import Column

TITLES = {True: "Why a wall here?", False: "Why floor here?", None: "Not decided yet"}
FRAMES_FROM = 7  # pixels a square; any smaller, and the frames would hide what they hold


class Explanation(NamedTuple):
    is_wall: bool | None  # None while that is undecided
    sentence: str  # about the square itself, for someone who has read nothing
    draw_evidence: Callable[[Column], None] | None = None  # under the sentence
    subject: Box | None = None  # the squares that were decided with it, to frame on the board
    causes: tuple[Box, ...] = ()  # the squares beside those that had a say, to frame with an arrow
    title: str = ""  # in place of the usual one


DRAWN = Explanation(True, "This square is wall because you drew it.")
ERASED = Explanation(False, "This square is floor because you erased its wall.")
BLANK = Explanation(False, "This square is floor because the board began blank, and has no wall drawn here.")
BORDER = Explanation(True, "This square is wall because it is part of the border, which goes round the whole maze.")
OUTLINE = Explanation(True, "This square is wall because it is part of the outline of the maze’s shape.")
OUTSIDE = Explanation(True, "This square is outside the maze’s shape, so nothing grows here, and it counts as wall.")
DOOR = Explanation(
    False,
    "This square is floor because it is a door. It grew as wall, and was opened to reach sealed-off floor.",
)
JOIN = Explanation(
    True,
    "This square is wall because it is a join. It was added after growth, to tie a free wall to the rest.",
)


def common_explanation(scene: Scene, square: Position) -> Explanation | None:
    """Explains a square of a maze with an edge. None if the square is as the growth rule made it."""
    board, (x, y) = scene.board, square
    maze, base = board.maze, board.base
    if scene.moment.phase >= Phase.GOAL and maze and base and maze.walls[y, x] != base.walls[y, x]:
        return DRAWN if maze.walls[y, x] else ERASED
    if generation := board.generation:
        return finish_explanation(scene, generation, square) or edge_explanation(generation.growth, square)
    if board.chapter.is_blank:
        return BLANK
    assert base
    is_wall = bool(base.walls[y, x])
    cause = "the maze came that way. It was opened ready-made, and did not grow here from tiles"
    return Explanation(is_wall, f"This square is {'wall' if is_wall else 'floor'} because {cause}.")


def finish_explanation(scene: Scene, generation: Generation, square: Position) -> Explanation | None:
    """The latest door or join that has changed the square by now."""
    moment = scene.moment
    for finish in reversed(generation.finishes):
        if finish.length and finish.phase <= moment.phase:
            changed = finish.changed(moment) if finish.phase == moment.phase else finish.ends[-1]
            if 0 < -finish.parts_and_changes[square[::-1]] <= changed:
                return DOOR if finish.opens else JOIN
    return None


def edge_explanation(growth: GrowthTrack, square: Position) -> Explanation | None:
    """Explains a square that belongs to no cell of the maze."""
    settings, x, y = growth.settings, (square[0] - 1) // 2, (square[1] - 1) // 2
    if 0 <= x < settings.width and 0 <= y < settings.height and settings.inside[y, x]:
        return None
    if growth.outside is None:
        return BORDER
    return OUTSIDE if growth.outside[square[::-1]] else OUTLINE


def draw_explanation(column: Column, scene: Scene, explanation: Explanation) -> None:
    canvas, theme = column.canvas, column.canvas.theme
    if invites_goal(scene) and explanation is not OUTSIDE:
        invitation = "Click to put the goal " + ("nearby." if explanation.is_wall else "here.")
        canvas.text(invitation, column.take_last(24).midleft, 13.5, theme.accent, BOLD)
    column.title(explanation.title or TITLES[explanation.is_wall])
    for line in canvas.lines(explanation.sentence, 15, column.room.w):
        if row := column.take(20):
            canvas.text(line, row.midleft, 15, theme.text)
    column.take(10)
    if explanation.draw_evidence:
        explanation.draw_evidence(column)
    if scene.controls and scene.inspected and scene.inspected == scene.cursor:
        column.footnote("The cursor is on square {}, {}.".format(*scene.inspected))


def invites_goal(scene: Scene) -> bool:
    lacks_goal = scene.board.maze and not scene.board.maze.goals
    return bool(scene.invites_pointing and scene.moment.phase == Phase.GOAL and lacks_goal and scene.tool == "goal")


def draw_pointing(
    context: BoardContext, square: Position, explanation: Explanation | None, corner: Position = (0, 0)
) -> None:
    """The cursor. For an explanation, it is frames round the square, the subject and each cause, with its arrow.

    The camera counts its squares from `corner`.
    """
    canvas, camera, theme = context.canvas, context.camera, context.canvas.theme
    x, y = square[0] - corner[0], square[1] - corner[1]
    if not explanation or not explanation.subject or camera.scale < FRAMES_FROM:
        draw_cursor(context, (x, y), theme.accent, 6)
        return

    def draw_frame(box: Box, colour: int) -> Rect:
        rect = camera.rect(box.x - corner[0], box.y - corner[1], box.width, box.height)
        canvas.box(rect.inflate(2 * canvas.px(2), 2 * canvas.px(2)), theme.background, 5, 4)
        canvas.box(rect.inflate(2 * canvas.px(1), 2 * canvas.px(1)), colour, 4, 2)
        return rect

    causes = [draw_frame(box, theme.text) for box in explanation.causes]
    subject = draw_frame(explanation.subject, theme.accent)
    if explanation.is_wall is None:  # a thin frame, since the rule may be showing its choices there
        canvas.box(camera.rect(x, y), theme.accent, 3, 1)
    else:
        draw_frame(Box(*square, 1, 1), theme.accent)
    for cause in causes:
        way = np.subtract(subject.center, cause.center)
        dx, dy = np.rint(way / abs(way).max()).astype(int).tolist()
        arrow = arrowhead(round(min(0.9 * camera.scale, canvas.px(26))), (dx, dy), theme.text, theme.background)
        canvas.stamp(arrow, (cause.center + 0.36 * way).tolist())
