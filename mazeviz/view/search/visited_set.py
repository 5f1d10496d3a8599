"""What the visited set saves: the branches of a tree without it, beside the real frontier."""

from math import log10

import numpy as np
import pygame
from pygame import Rect

from mazeviz.model.tracks.search_results import MAX_BRANCHES
from mazeviz.view.graphics.canvas import RIGHT, Canvas, disc
from mazeviz.view.graphics.colour import rgb
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.phrases import some
from mazeviz.view.scene import Scene
from mazeviz.view.widgets.dialog import draw_plaque


def branch_counts_so_far(scene: Scene) -> tuple[list[int], list[int]] | None:
    """The size of each layer up to the present one: without the visited set, and with it."""
    search, answer = scene.board.search, scene.board.answer
    if not (scene.overlays.no_visited_set and search and answer and answer.branch_counts.result):
        return None
    if scene.moment.phase < search.phase:
        return None
    branches = answer.branch_counts.result[: scene.moment.current if scene.track is search else None]
    return branches, np.diff(search.layer_ends[: len(branches)], prepend=0).tolist()


def branches_caption(branches: list[int], squares: list[int]) -> str:
    over = f"pass {MAX_BRANCHES:,}" if branches[-1] > MAX_BRANCHES else f"number {branches[-1]:,}"
    lead = f"After {some(len(branches) - 1, 'step')}, the frontier holds {some(squares[-1], 'square')}."
    return f"{lead} Without the visited set, its branches would {over}."


def draw_branch_chart(canvas: Canvas, scene: Scene, area: Rect) -> None:
    layers, answer, theme = branch_counts_so_far(scene), scene.board.answer, canvas.theme
    rect = Rect(0, 0, canvas.px(340), canvas.px(230))
    if not layers or not answer or area.w < rect.w or area.h < rect.h:
        return
    rect.topright = area.right - canvas.px(12), area.y + canvas.px(12)
    draw_plaque(canvas, rect)
    plot = Rect(rect.x + canvas.px(66), rect.y + canvas.px(72), rect.w - canvas.px(86), rect.h - canvas.px(102))
    decades, last = log10(MAX_BRANCHES) + 0.3, max(len(answer.branch_counts.result or ()) - 1, 1)
    for power in range(int(decades) + 1):
        y = plot.bottom - plot.h * power / decades
        canvas.fill(Rect(plot.x, y, plot.w, 1), theme.chip)
        canvas.text(f"{10**power:,}", (plot.x - canvas.px(8), y), 12, theme.quiet, align=RIGHT)
    canvas.text("step 0", (plot.x, plot.bottom + canvas.px(15)), 12, theme.quiet)
    canvas.text(f"{last:,}", (plot.right, plot.bottom + canvas.px(15)), 12, theme.quiet, align=RIGHT)
    curves = ("Without the visited set", theme.spark), ("With it", theme.tree_far)
    for row, (counts, (label, colour)) in enumerate(zip(layers, curves, strict=True)):
        y = rect.y + canvas.px(22 + 24 * row)
        canvas.stamp(disc(canvas.px(11), colour), (rect.x + canvas.px(22), y))
        canvas.text(label, (rect.x + canvas.px(36), y), 15, theme.text)
        canvas.text(f"{counts[-1]:,}", (plot.right, y), 15, theme.text, BOLD, RIGHT)
        shown = np.unique(np.linspace(0, len(counts) - 1, plot.w).astype(int))
        heights = np.minimum(np.log10(np.take(counts, shown)) / decades, 1)
        points = np.stack([plot.x + plot.w * shown / last, plot.bottom - plot.h * heights], axis=1).tolist()
        for shift in range(canvas.px(2)) if len(points) > 1 else ():
            pygame.draw.aalines(canvas.surface, rgb(colour), False, [(x, y - shift) for x, y in points])
        canvas.stamp(disc(canvas.px(8), colour), points[-1])
