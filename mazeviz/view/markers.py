"""What stands on the board: start, goals, treasures, hazards, picked cells, the walker and the cursor."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from mazeviz.engine.arrays import Position
from mazeviz.engine.maze import Maze
from mazeviz.model.moment import Phase
from mazeviz.view.board_context import BoardContext
from mazeviz.view.canvas import SMOOTH, disc, oversized
from mazeviz.view.colour import rgb
from mazeviz.view.text.fonts import BOLD
from mazeviz.view.text.letters import lettering
from mazeviz.view.theme import Theme

OUTLINES = {"treasure": [(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)], "hazard": [(0.5, 0), (1, 0.92), (0, 0.92)]}
LETTERS = {"start": "S", "goal": "G", "hazard": "!", "more": "+"}


@lru_cache(128)
def icon(kind: str, side: int, theme: Theme, label: str = "") -> Surface:
    """Each kind has a shape of its own, inside a rim of the background's colour."""
    colour = {
        "start": theme.accent, "goal": theme.route, "more": theme.route, "treasure": theme.treasure,
        "missed": theme.search_wall, "hazard": theme.hazard, "wall": theme.wall, "walker": theme.trail,
    }[kind]  # fmt: skip
    large = oversized((side, side), theme.background)
    whole, outline = large.get_rect(), OUTLINES.get("treasure" if kind == "missed" else kind)
    for ink, inset in (theme.background, 0), (colour, SMOOTH * max(side // 12, 1)):
        box = whole.inflate(-2 * inset, -2 * inset)
        if outline:
            box = box.inflate(-inset, -inset)
            pygame.draw.polygon(large, rgb(ink), [(box.x + x * box.w, box.y + y * box.h) for x, y in outline])
        else:
            radius = box.w if kind in ("start", "walker") else 0 if kind == "wall" else box.w // 4
            pygame.draw.rect(large, rgb(ink), box, border_radius=radius)
    if (label := label or LETTERS.get(kind, "")) and side >= 12:
        ink = 0 if kind == "treasure" else theme.text if kind == "missed" else theme.background
        letter = lettering(label, round(whole.w * (0.44 if outline else 0.58)), BOLD, ink)[0]
        large.blit(letter, letter.get_rect(center=(whole.centerx, whole.h * (0.58 if kind == "hazard" else 0.5))))
    return pygame.transform.smoothscale(large, (side, side))


def marker_size(context: BoardContext) -> int:
    scale, unit = context.camera.scale, context.canvas.unit * (1.5 if context.scene.look.present else 1)
    return context.canvas.px(8) if context.is_map else round(min(max(scale + 6 * unit, 19 * unit), 160 * unit))


def draw_markers(context: BoardContext, maze: Maze) -> None:
    canvas, scene, size = context.canvas, context.scene, marker_size(context)
    walker, solution = scene.walker if scene.walking else None, context.scene.board.solution

    def place(kind: str, squares: Sequence[Position], label: str = "") -> None:
        if not squares:
            return
        side = size if len(squares) <= 40 else max(round(context.camera.scale), 5)
        rows = np.array(squares, int).reshape(-1, 2)
        if walker and scene.in_fog and kind in OUTLINES:
            rows = rows[walker.seen[rows[:, 1], rows[:, 0]]]
        corners = np.rint(context.camera.centres(rows[context.in_view(rows)]) - side / 2)
        if context.camera.fitted:  # on a clean board, one in a corner would be half outside the window
            corners = corners.clip(0, np.subtract(canvas.surface.size, side).clip(0))
        picture = icon(kind, side, canvas.theme, label)
        canvas.surface.fblits([(picture, corner) for corner in corners.tolist()])

    place("hazard", maze.hazards)
    place("treasure", [square for square in maze.treasures if not walker or square not in walker.visited])
    if solution and not walker:
        place("missed", solution.missed, "×")
        for turn, move in enumerate(solution.legs if context.scene.moment.phase == Phase.TRACE else (), 1):
            if move <= context.scene.moment.step:
                place("treasure", [tuple(solution.squares[move].tolist())], str(turn))
    place("start", [maze.start] if maze.start else [])
    place("goal", maze.goals)
    if walker:
        canvas.stamp(icon("walker", size, canvas.theme), context.camera.centre(walker.drawn_at))


def draw_picks(context: BoardContext) -> None:
    """A cell picked by hand keeps a frame for the rest of the show."""
    growth, moment = context.scene.board.growth, context.scene.moment
    for x, y, *_ in growth.settings.picks if growth else ():
        if growth and (summary := growth.cell((x, y), moment).decided) and summary.kind == "pick":
            rect = context.camera.rect(2 * x + 1, 2 * y + 1, 2, 2)
            rect = at_least(rect, context.canvas.px(8))
            context.canvas.box(rect, context.canvas.theme.accent, 1, 1.5)
            context.canvas.stamp(disc(context.canvas.px(9), context.canvas.theme.accent), rect.topright)


def draw_pointed_out(context: BoardContext) -> None:
    """A frame round the cells that a caption speaks of."""
    if rects := [context.camera.rect(2 * x + 1, 2 * y + 1, 2, 2) for x, y in context.scene.cells]:
        frame = rects[0].unionall(rects[1:]).inflate(context.canvas.px(8), context.canvas.px(8))
        context.canvas.box(frame, context.canvas.theme.accent, 8, 4)


def draw_cursor(context: BoardContext, square: Position, colour: int, gap: float) -> None:
    """During growth it holds a cell, and after it a square."""
    canvas, (x, y) = context.canvas, square
    rect = context.camera.rect(x, y)
    if context.scene.track.grain == 2:
        rect = context.camera.rect(x - 1 + x % 2, y - 1 + y % 2, 2, 2)
    rect = at_least(rect, canvas.px(14)).inflate(2 * round(gap * canvas.unit), 2 * round(gap * canvas.unit))
    canvas.box(rect.inflate(2 * canvas.px(1), 2 * canvas.px(1)), canvas.theme.background, 6, 4.5)
    canvas.box(rect, colour, 5, 2.5)


def at_least(rect: Rect, side: int) -> Rect:
    return rect.inflate(max(side - rect.w, 0), max(side - rect.h, 0))
