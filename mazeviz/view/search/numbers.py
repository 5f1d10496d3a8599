"""With room, each square of the tree shows its distance, and an arrow to its parent."""

from functools import lru_cache
import numpy as np
from pygame import Surface
from mazeviz.engine.arrays import Mask
from mazeviz.engine.search.tree import EAST, MOVES
from mazeviz.model.tracks.search import SearchTrack
from mazeviz.view.board_context import BoardContext
from mazeviz.view.canvas import arrowhead, faded, rounded
from mazeviz.view.colour import blend, ramp
from mazeviz.view.phases.search.branches import HERE, Lines
from mazeviz.view.phases.search.glow import TreeColours
from mazeviz.view.pixels import window
from mazeviz.view.text.fonts import BOLD
from mazeviz.view.text.letters import lettering, text_width
from mazeviz.view.theme import Theme

LABELS_FROM = 30  # pixels a square
SMALLEST = 10  # type
UNLIT = -1


def draw_labels(context: BoardContext, search: SearchTrack, lines: Lines, colours_: TreeColours) -> None:
    canvas, camera, crop, theme = context.canvas, context.camera, context.viewport.crop, context.canvas.theme
    ys, xs = np.nonzero(lines.came_from[HERE])
    if camera.scale < LABELS_FROM or not xs.size:
        return
    distances = search.tree.grid(search.tree.depth)[window(crop)][ys, xs] - 1
    digits = max(len(str(distances.max())), 2)
    size = int(camera.scale * min(0.36, 0.78 / digits)) // 2 * 2  # even, so that a zoom needs fewer sprites
    opacity = round(ramp(camera.scale, LABELS_FROM - 2, LABELS_FROM + 2), 1)
    if size < SMALLEST:
        return
    centres = camera.centres(np.stack([xs, ys], axis=1) + crop.topleft)
    on_route = traced(context)[ys, xs]
    for move, (dx, dy) in enumerate(MOVES, EAST):
        arrow = faded(arrowhead(round(0.27 * camera.scale), (-dx, -dy), theme.text, theme.search_floor), opacity)
        children = (lines.came_from[HERE][ys, xs] == move) & ~on_route  # arrows would chop the route up
        corners = centres[children] - np.multiply((dx, dy), camera.scale / 2) - arrow.width / 2
        canvas.surface.fblits([(arrow, corner) for corner in np.rint(corners).tolist()])
    newest = search.tree.grid(search.history.joined)[window(crop)][ys, xs] == colours_.now * (colours_.quiet < 1)
    lights = np.select([on_route, newest], [theme.route, theme.frontier], UNLIT)
    rows = zip(distances.tolist(), lights.tolist(), strict=True)
    chips = [chip(distance, size, digits, theme, opacity, light) for distance, light in rows]
    canvas.surface.fblits(list(zip(chips, np.rint(centres - np.divide(chips[0].size, 2)).tolist(), strict=True)))


def traced(context: BoardContext) -> Mask:
    """Which squares in view the route has been drawn over."""
    crop, trace = context.viewport.crop, context.scene.board.trace
    mask = np.zeros((crop.h, crop.w), bool)
    if trace and context.scene.track is trace and not context.scene.all_routes and not trace.solution.legs:
        squares = trace.answer.route[::-1][: int(context.now) + 1] - crop.topleft
        x, y = squares[((squares >= 0) & (squares < crop.size)).all(axis=1)].astype(int).T
        mask[y, x] = True
    return mask


@lru_cache(512)
def chip(distance: int, size: int, digits: int, theme: Theme, opacity: float, light: int) -> Surface:
    paper, ink = light, theme.search_floor
    if light == UNLIT:
        paper, ink = blend(theme.search_floor, theme.tree_near, 0.16), theme.text
    box = text_width("0" * digits, size, BOLD) + size // 3, round(1.35 * size)
    sprite = faded(rounded(box, size // 2, paper), opacity)
    glyphs = [lettering(digit, size, BOLD, ink) for digit in str(distance)]
    x, baseline = (sprite.width - text_width(str(distance), size, BOLD)) // 2, round(sprite.height / 2 + 0.364 * size)
    for digit, (glyph, bounds) in zip(str(distance), glyphs, strict=True):
        sprite.blit(glyph, (x + bounds.x, baseline - bounds.y))
        x += text_width(digit, size, BOLD)
    return sprite
