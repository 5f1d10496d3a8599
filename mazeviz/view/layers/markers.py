"""What stands on the board: start, goals, treasures, hazards, the walker and the cursor."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from mazeviz.engine.arrays import Floats, Position
from mazeviz.engine.maze import Maze
from mazeviz.model.moment import Phase
from mazeviz.view.graphics.canvas import SMOOTH, Point, oversized, shrunk
from mazeviz.view.graphics.colour import rgb
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.graphics.letters import lettering
from mazeviz.view.graphics.theme import Theme
from mazeviz.view.layers.board_context import BoardContext

OUTLINES = {"treasure": [(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)], "hazard": [(0.5, 0), (1, 0.92), (0, 0.92)]}
MAX_LARGE_ICONS = 40  # of one kind; more would hide the maze
LETTERS = {"start": "S", "goal": "G", "hazard": "!"}


@lru_cache(128)
def icon(kind: str, side: int, theme: Theme, label: str = "") -> Surface:
    """Each kind has a shape of its own, inside a rim of the background's colour."""
    colour = {
        "start": theme.accent, "goal": theme.route, "treasure": theme.treasure,
        "missed": theme.search_wall, "hazard": theme.hazard, "walker": theme.trail,
    }[kind]  # fmt: skip
    large = oversized((side, side), theme.background)
    whole, outline = large.get_rect(), OUTLINES.get("treasure" if kind == "missed" else kind)
    for ink, inset in (theme.background, 0), (colour, SMOOTH * max(side // 12, 1)):
        box = whole.inflate(-2 * inset, -2 * inset)
        if outline:
            box = box.inflate(-inset, -inset)
            pygame.draw.polygon(large, rgb(ink), [(box.x + x * box.w, box.y + y * box.h) for x, y in outline])
        else:
            radius = box.w if kind in ("start", "walker") else box.w // 4
            pygame.draw.rect(large, rgb(ink), box, border_radius=radius)
    if (label := label or LETTERS.get(kind, "")) and side >= 12:
        ink = 0 if kind == "treasure" else theme.text if kind == "missed" else theme.background
        letter = lettering(label, round(whole.w * (0.44 if outline else 0.58)), BOLD, ink)[0]
        large.blit(letter, letter.get_rect(center=(whole.centerx, whole.h * (0.58 if kind == "hazard" else 0.5))))
    return shrunk(large)


def marker_size(context: BoardContext) -> int:
    scale, unit = context.camera.scale, context.canvas.unit * context.scene.look.metrics.markers
    if context.scene.board.user_search:  # whose squares have labels
        scale = min(scale, 0.3 * scale + 32 * unit)
    return context.canvas.px(8) if context.is_map else round(min(max(0.88 * scale + 4 * unit, 19 * unit), 160 * unit))


def nudged_into_view(context: BoardContext, corners: Floats, side: int) -> Floats:
    """Marks of this `side` may be larger than their squares. On the board's edge, they move in so as to be whole."""
    clip, overhang = context.canvas.surface.get_clip(), max(side - context.camera.scale, 0) / 2 + 1
    inside = corners.clip(clip.topleft, np.subtract(clip.bottomright, side))
    nudged: Floats = np.rint(np.where(abs(inside - corners) <= overhang, inside, corners))
    return nudged


def draw_icons(context: BoardContext, kind: str, squares: Sequence[Point], label: str = "") -> None:
    if not squares:
        return
    side = marker_size(context) if len(squares) <= MAX_LARGE_ICONS else max(round(context.camera.scale), 5)
    surface, camera = context.canvas.surface, context.camera

    def corners() -> list[Point]:
        rows = np.array(squares)
        return list(nudged_into_view(context, camera.centres(rows[context.in_view(rows)]) - side / 2, side).tolist())

    version = tuple(squares), side, camera.origin, camera.scale, tuple(surface.get_clip())
    picture = icon(kind, side, context.canvas.theme, label)
    surface.fblits([(picture, corner) for corner in context.cached(f"{kind} icons {label}", version, corners)])


def draw_markers(context: BoardContext, maze: Maze) -> None:
    scene = context.scene
    walker, solution = scene.on_foot, scene.board.solution
    hazards, treasures = list(maze.hazards), list(maze.treasures)
    if walker and (course := scene.maze_course):
        treasures = [square for square in treasures if square not in course.visited]
        if scene.in_fog:
            hazards, treasures = ([(x, y) for x, y in squares if course.seen[y, x]] for squares in (hazards, treasures))
    draw_icons(context, "hazard", hazards)
    draw_icons(context, "treasure", treasures)
    if solution and not walker:
        draw_icons(context, "missed", [] if scene.is_asking else solution.missed, "×")
        for turn, move in enumerate(solution.legs if scene.moment.phase == Phase.TRACE else (), 1):
            if move <= scene.moment.step:
                draw_icons(context, "treasure", [solution.squares[move].tolist()], str(turn))
    draw_icons(context, "start", [maze.start] if maze.start else [])
    draw_icons(context, "goal", maze.goals)
    if walker:
        draw_icons(context, "walker", [walker.drawn_at])


def draw_cursor(context: BoardContext, square: Position, colour: int, gap: float, size: int = 1) -> None:
    """A frame round `size` squares a side, from this one. At the board's edge it shrinks to stay whole."""
    canvas, rect = context.canvas, context.camera.rect(*square, size, size)
    rect = at_least(rect, canvas.px(14)).inflate(2 * round(gap * canvas.unit), 2 * round(gap * canvas.unit))
    if context.camera.area.collidepoint(context.camera.centre(square)):
        rect = rect.clip(canvas.surface.get_clip().inflate(-2 * canvas.px(1), -2 * canvas.px(1)))
    canvas.box(rect.inflate(2 * canvas.px(1), 2 * canvas.px(1)), canvas.theme.background, 8, 4.5)
    canvas.box(rect, colour, 7, 2.5)


def at_least(rect: Rect, side: int) -> Rect:
    return rect.inflate(max(side - rect.w, 0), max(side - rect.h, 0))
