"""One board, or several side by side under one camera."""

from copy import copy
from dataclasses import replace
from math import ceil

from pygame import Rect

from mazeviz.model.endless_board import EndlessBoard
from mazeviz.model.moment import Moment, Phase
from mazeviz.view.board import PROUD, draw_board
from mazeviz.view.camera import EndlessCamera
from mazeviz.view.canvas import RIGHT, Canvas
from mazeviz.view.colour import blend, ramp
from mazeviz.view.compared import figures
from mazeviz.view.endless.board import draw_plane
from mazeviz.view.layout import Layout
from mazeviz.view.reward import REWARD_SECONDS
from mazeviz.view.scene import Scene
from mazeviz.view.text.fonts import BOLD

GAP, LABEL = 22, 28  # design pixels


def board_areas(scene: Scene, layout: Layout) -> list[Rect]:
    """In whichever number of columns makes them largest."""
    if not scene.side_by_side:
        return [layout.board]
    count, (width, height) = len(scene.timeline.boards), scene.timeline.chapter.size
    whole = layout.board
    gap, label = round(GAP * layout.unit), round(LABEL * layout.unit)

    def size_in(columns: int) -> tuple[int, int]:
        return max((whole.w + gap) // columns - gap, 1), max(whole.h // ceil(count / columns) - label, 1)

    columns = max(
        range(1, count + 1), key=lambda columns: min(size_in(columns)[0] / width, size_in(columns)[1] / height)
    )
    across, down = size_in(columns)
    across = min(across, max(round(1.04 * down * width / height), round(380 * layout.unit)))  # keep them together
    left = whole.centerx - (columns * (across + gap) - gap) // 2
    areas = []
    for index in range(count):
        row, column = divmod(index, columns)
        indent = max(columns * (row + 1) - count, 0) * (across + gap) // 2  # a short last row is centred
        areas.append(
            Rect(left + indent + column * (across + gap), whole.y + label + row * (down + label), across, down)
        )
    if (split := split_of(scene)) < 1:
        areas = [Rect(*(round(a + (b - a) * split) for a, b in zip(layout.board, area, strict=True))) for area in areas]
        areas = [Rect(area.topleft, areas[0].size) for area in areas]
    return areas


def split_of(scene: Scene) -> float:
    """How far the one maze of a race has come apart."""
    splitting = scene.timeline.comparison and scene.timeline.comparison.one_maze and scene.moment.phase == Phase.GOAL
    return ramp(scene.moment.step, 0.1, 0.9) if splitting and scene.look.eased else 1


def draw_boards(canvas: Canvas, scene: Scene, areas: list[Rect]) -> None:
    """The scene's camera has the first area. The others see the same view."""
    if isinstance(scene.board, EndlessBoard) and isinstance(scene.camera, EndlessCamera):
        draw_plane(canvas, scene, scene.board, scene.camera)
        return
    if not scene.side_by_side:
        draw_board(canvas, scene)
        return
    split = split_of(scene)
    scenes = [own_scene(scene, index, area) for index, area in enumerate(areas if split else areas[:1])]
    for own in reversed(scenes):
        if split == 1 and has_finished(own):
            draw_finished(canvas, own)
        else:
            draw_board(canvas, own)
    for own in scenes if split > 0.9 else ():
        draw_label(canvas, own, ramp(split, 0.9, 1))


def own_scene(scene: Scene, index: int, area: Rect) -> Scene:
    camera = copy(scene.camera)
    camera.area = area
    return replace(scene.of_board(index, camera), overview=False)


def has_finished(scene: Scene) -> bool:
    return scene.moment >= Moment(Phase.TRACE, scene.track.length) and scene.track.complete and not scene.walker


def draw_finished(canvas: Canvas, scene: Scene) -> None:
    """For most of a race, most boards only wait for the slowest."""
    camera, rewarded = scene.camera, min(scene.since_arrival, REWARD_SECONDS)
    view = camera.view, camera.moving, scene.unfolding, scene.look, scene.overlays
    version = scene.board, view, scene.cursor, scene.tool, scene.status, rewarded
    area = camera.area.inflate(2 * canvas.px(PROUD), 2 * canvas.px(PROUD))
    canvas.draw_cached(
        ("finished", scene.index), area, version, canvas.theme.background, lambda: draw_board(canvas, scene)
    )


def draw_label(canvas: Canvas, scene: Scene, opacity: float) -> None:
    camera, theme = scene.camera, canvas.theme
    maze = camera.area if scene.unfolding else camera.rect(0, 0, *camera.size).clip(camera.area)
    row = maze if maze.w > canvas.px(330) else camera.area
    y, said = (maze.y if maze else row.y) - canvas.px(12), figures(scene.board, scene.moment)
    arrived = scene.moment.phase == Phase.TRACE
    name, ink = (
        blend(theme.background, colour, opacity) for colour in (theme.text, theme.route if arrived else theme.quiet)
    )
    room = row.w - canvas.px(12) - canvas.text(scene.board.label, (row.x, y), 16, name, BOLD)
    while said and canvas.width(" · ".join(said), 15) > room:
        del said[0]
    canvas.text(" · ".join(said), (row.right, y), 15, ink, align=RIGHT)
