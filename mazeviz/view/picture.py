"""A picture to keep: the boards of a scene and nothing else, enlarged and framed by an even margin."""

from copy import copy
from dataclasses import replace
from math import floor, inf

from pygame import FRect, Rect, Surface

from mazeviz.view.graphics.canvas import Canvas
from mazeviz.view.graphics.pixels import blank
from mazeviz.view.graphics.theme import load_theme
from mazeviz.view.renderer import lay_out_and_fit
from mazeviz.view.scene import Scene
from mazeviz.view.side_by_side import ONE_LINE, ONE_LINE_FROM, TWO_LINES, draw_boards

MARGIN = 0.03  # of the picture's longer side
WHOLE_PIXELS = 0.94  # squares are a whole number of pixels, which is crisper, if that keeps so much of their size
MIN_LAYOUT = 480  # pixels a side. A smaller one may show part of one square, which would be too large to paint.
MIN_DESIGN_SIDE = 400  # design pixels along the picture, so that a tiny window does not give huge markers


def picture_of(scene: Scene, window: tuple[int, int], side: int) -> Surface:
    """What the boards show in a window of that size, with `side` pixels along its longer side.

    It takes no turn with the renderer, which would stall the window. Lettering has a lock of its own.
    """
    camera = copy(scene.camera)
    scene = replace(scene, camera=camera, card=None)
    layout, areas = lay_out_and_fit((max(window[0], MIN_LAYOUT), max(window[1], MIN_LAYOUT)), scene)
    x, y, scale = camera.target
    parts = used_parts(scene, areas)
    frame = parts[0].unionall(parts)
    if scene.side_by_side:
        label = (ONE_LINE if areas[0].w >= ONE_LINE_FROM * layout.unit else TWO_LINES) * layout.unit
        frame.top, frame.h = frame.top - label, frame.h + label

    enlarged = scale * side * (1 - 2 * MARGIN) / max(frame.size)
    if floor(enlarged) >= WHOLE_PIXELS * enlarged:
        enlarged = floor(enlarged)
    zoom = enlarged / scale
    margin = (side - zoom * max(frame.size)) / 2
    surface = blank((round(zoom * frame.w + 2 * margin), round(zoom * frame.h + 2 * margin)))
    size = max(round(zoom * parts[0].w), 1), max(round(zoom * parts[0].h), 1)
    areas = [Rect((margin + zoom * (part.x - frame.x), margin + zoom * (part.y - frame.y)), size) for part in parts]
    camera.area, camera.carried = areas[0], False
    camera.view = camera.target = x, y, enlarged

    canvas = Canvas(surface, load_theme(scene.look.theme), min(zoom * layout.unit, side / MIN_DESIGN_SIDE))
    canvas.fill(surface.get_rect(), canvas.theme.background)
    # Unattended, the endless maze has no compass.
    still = replace(scene.still(), overview=False, unattended=True, since_arrival=inf)
    if scene.walker or not scene.in_fog:  # or else the maze to be walked unseen is still on its way
        draw_boards(canvas, still, areas)
    return surface


def used_parts(scene: Scene, areas: list[Rect]) -> list[FRect]:
    """Of each board's area. A lone maze may leave some of it empty, but labels and an unfolded tree use it all."""
    if scene.side_by_side or scene.unfolding:
        return [FRect(0, 0, 1, 1).move(area.topleft).union(area) for area in areas]
    (width, height), scale, area = scene.timeline.chapter.size, scene.camera.target[2], areas[0]
    return [FRect(0, 0, min(width * scale, max(area.w, 1)), min(height * scale, max(area.h, 1)))]
