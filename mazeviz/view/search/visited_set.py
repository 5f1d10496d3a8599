"""What the visited set saves: the branches of a tree without it, beside the real frontier."""

from math import log10
from typing import NamedTuple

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


class BranchCounts(NamedTuple):
    """For each step up to the present one."""

    branches: list[int]  # without the visited set. They end early if they pass MAX_BRANCHES.
    squares: list[int]  # on the real frontier


def branch_counts_so_far(scene: Scene) -> BranchCounts | None:
    search, answer, moment = scene.board.search, scene.board.answer, scene.moment
    if not (scene.overlays.no_visited_set and search and answer and answer.branch_counts.result):
        return None
    if moment.phase < search.phase:
        return None
    steps = min(moment.current, search.steps) if scene.track is search else search.steps
    earlier = np.diff(search.layer_ends[: steps - 1], prepend=0).tolist()
    return BranchCounts(answer.branch_counts.result[:steps], [*earlier, search.progress(moment).waiting])


def branches_caption(branches: list[int], squares: list[int]) -> str:
    over = f"pass {MAX_BRANCHES:,}" if branches[-1] > MAX_BRANCHES else f"number {branches[-1]:,}"
    lead = f"After {some(len(squares) - 1, 'step')}, the frontier holds {some(squares[-1], 'square')}."
    return f"{lead} Without the visited set, its branches would {over}."


def draw_branch_chart(canvas: Canvas, scene: Scene, area: Rect) -> None:
    layers, search, theme = branch_counts_so_far(scene), scene.board.search, canvas.theme
    rect = Rect(0, 0, canvas.px(340), canvas.px(230))
    if not layers or not search or area.w < rect.w or area.h < rect.h:
        return
    rect.topright = area.right - canvas.px(12), area.y + canvas.px(12)
    draw_plaque(canvas, rect)
    plot = Rect(rect.x + canvas.px(66), rect.y + canvas.px(72), rect.w - canvas.px(86), rect.h - canvas.px(102))
    decades, last = log10(MAX_BRANCHES) + 0.3, max(search.steps - 1, 1)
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
        latest = f"{MAX_BRANCHES:,}+" if counts is layers.branches and counts[-1] > MAX_BRANCHES else f"{counts[-1]:,}"
        canvas.text(latest, (plot.right, y), 15, theme.text, BOLD, RIGHT)
        shown = np.unique(np.linspace(0, len(counts) - 1, plot.w).astype(int))
        heights = np.minimum(np.log10(np.take(counts, shown).clip(1)) / decades, 1)
        points = np.stack([plot.x + plot.w * shown / last, plot.bottom - plot.h * heights], axis=1).tolist()
        for shift in range(canvas.px(2)) if len(points) > 1 else ():
            pygame.draw.aalines(canvas.surface, rgb(colour), False, [(x, y - shift) for x, y in points])
        canvas.stamp(disc(canvas.px(8), colour), points[-1])
