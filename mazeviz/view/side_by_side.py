"""One board, or several side by side under one camera."""

from copy import copy
from dataclasses import replace
from functools import partial
from math import ceil, floor

from pygame import Rect

from mazeviz.model.endless_board import EndlessBoard
from mazeviz.model.moment import Phase
from mazeviz.view.camera import EndlessCamera
from mazeviz.view.endless import draw_plane
from mazeviz.view.graphics.canvas import RIGHT, Canvas
from mazeviz.view.graphics.colour import blend, ramp
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.layers.paths import REWARD_SECONDS
from mazeviz.view.layout import Layout
from mazeviz.view.scene import Scene
from mazeviz.view.scoreboard import figures, has_arrived
from mazeviz.view.single_board import OVERHANG, draw_board

# In design pixels.
GAP = 18
ONE_LINE, TWO_LINES = 28, 44  # the height of a board's label
ONE_LINE_FROM = 370  # the width of a board
MIN_LABEL = 210  # a narrower maze keeps this much room for its label
FIGURES, SMALLEST_FIGURES = 15, 12  # sizes of type


def board_areas(scene: Scene, layout: Layout) -> list[Rect]:
    if not scene.side_by_side:
        return [layout.board]
    count, size = len(scene.timeline.boards), scene.timeline.chapter.size

    def scale_in(columns: int) -> float:
        area = grid_of(layout, count, columns, size)[0]  # folded, so that boards keep their places as they unfold
        return min(area.w / size[0], area.h / size[1])

    areas = grid_of(layout, count, max(range(1, count + 1), key=scale_in), size, scene.unfolding)
    if (split := split_of(scene)) < 1:
        areas = [Rect(*(round(a + (b - a) * split) for a, b in zip(layout.board, area, strict=True))) for area in areas]
        areas = [Rect(area.topleft, areas[0].size) for area in areas]
    return areas


def grid_of(layout: Layout, count: int, columns: int, size: tuple[int, int], unfolding: float = 0) -> list[Rect]:
    """Boards as large as fit, kept together in the middle. An unfolded tree takes any room that its maze left."""
    whole, rows, gap = layout.board, ceil(count / columns), round(GAP * layout.unit)
    room_across = max((whole.w + gap) // columns - gap, 1)
    for lines in ONE_LINE, TWO_LINES:
        label = round(lines * layout.unit)
        room_down = max(whole.h // rows - label, 1)
        scale = min(room_across / size[0], room_down / size[1])
        if scale * size[0] >= ONE_LINE_FROM * layout.unit:
            break
    across = min(max(ceil(scale * size[0]), round(MIN_LABEL * layout.unit)), room_across)
    down = min(max(ceil(scale * size[1]), room_down // 3), room_down)
    across, down = round(across + (room_across - across) * unfolding), round(down + (room_down - down) * unfolding)
    label += min(room_down - down, gap // 2)
    top = whole.centery - rows * (down + label) // 2
    areas = []
    for index in range(count):
        row, column = divmod(index, columns)
        in_row = min(count - row * columns, columns)
        left = whole.centerx - (in_row * (across + gap) - gap) // 2
        areas.append(Rect(left + column * (across + gap), top + label + row * (down + label), across, down))
    return areas


def split_of(scene: Scene) -> float:
    """How far the one maze of a race has come apart into several boards, from 0 to 1."""
    splitting = scene.board.is_racing and scene.moment.phase == Phase.GOAL
    return ramp(scene.moment.step, 0.1, 0.9) if splitting and scene.look.eased else 1


def draw_boards(canvas: Canvas, scene: Scene, areas: list[Rect]) -> None:
    """The scene's camera has the first area. The others show the same view."""
    if isinstance(scene.board, EndlessBoard) and isinstance(scene.camera, EndlessCamera):
        draw_plane(canvas, scene, scene.board, scene.camera)
        return
    if not scene.side_by_side:
        draw_board(canvas, scene)
        return
    split = split_of(scene)
    scenes = [own_scene(scene, index, area) for index, area in enumerate(areas if split else areas[:1])]
    for own in reversed(scenes):
        if split == 1 and own.has_finished and not own.walker:
            draw_finished(canvas, own)
        else:
            draw_board(canvas, own)
    for own in scenes if split > 0.9 else ():
        draw_label(canvas, own, ramp(split, 0.9, 1))


def own_scene(scene: Scene, index: int, area: Rect) -> Scene:
    camera = copy(scene.camera)
    camera.area = area
    cursor = None if scene.question else scene.cursor  # a guess is of a whole board
    return replace(scene.of_board(index, camera), overview=False, cursor=cursor)


def draw_finished(canvas: Canvas, scene: Scene) -> None:
    """From the cache, since for most of a race, most boards only wait for the slowest."""
    camera, rewarded = scene.camera, min(scene.since_arrival, REWARD_SECONDS)
    view = camera.view, camera.moving, scene.unfolding, scene.look, scene.overlays, scene.is_asking
    version = scene.board, view, scene.cursor, scene.tool, scene.paused, rewarded
    area = camera.area.inflate(2 * canvas.px(OVERHANG), 2 * canvas.px(OVERHANG))
    draw = partial(draw_board, canvas, scene)
    canvas.draw_cached(("finished", scene.index), area, version, canvas.theme.background, draw)


def draw_label(canvas: Canvas, scene: Scene, opacity: float) -> None:
    """The board's name and figures: on one line over a wide board, and on two over a narrow one."""
    camera, theme = scene.camera, canvas.theme
    maze = camera.area if scene.unfolding else camera.maze_area or camera.area
    row = maze if maze.w >= canvas.px(MIN_LABEL) else camera.area
    one_line = camera.area.w >= ONE_LINE_FROM * canvas.unit
    y = maze.y - canvas.px(13)
    has_won = scene.question and scene.question.outcome and scene.index in scene.question.outcome.boards
    name = f"{scene.board.label} wins" if has_won else scene.board.label
    name = f"{scene.index + 1}  {name}" if scene.is_asking and scene.controls else name  # its key
    name_ink = blend(theme.background, theme.text, opacity)
    arrived = theme.error if scene.board.fault else theme.route
    ink = blend(theme.background, arrived if has_arrived(scene.board, scene.moment) else theme.quiet, opacity)
    name = canvas.clipped(name, 16, row.w * 2 // 3 if one_line else row.w, BOLD)
    name_width = canvas.text(name, (row.x, y if one_line else y - canvas.px(17)), 16, name_ink, BOLD)
    room = row.w - name_width - canvas.px(12) if one_line else row.w

    said = [] if scene.is_asking else figures(scene.board, scene.moment)
    while (width := canvas.width(text := " · ".join(said), FIGURES)) * SMALLEST_FIGURES > room * FIGURES and said:
        said.pop()
    size = FIGURES if width <= room or not said else floor(FIGURES * room / width)
    if one_line:
        canvas.text(text, (row.right, y), size, ink, align=RIGHT)
    else:
        canvas.text(text, (row.x, y), size, ink)
