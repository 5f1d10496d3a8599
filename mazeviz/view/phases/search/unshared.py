"""What the visited set saves: the branches of a tree without it, beside the real frontier."""

from math import log10

import numpy as np
import pygame
from pygame import Rect

from mazeviz.playback.histories.findings import MOST_BRANCHES
from mazeviz.playback.tracks.layers import LayerTrack
from mazeviz.view.chrome.popups import plaque
from mazeviz.view.paint.colour import rgb
from mazeviz.view.paint.letters import BOLD
from mazeviz.view.paint.pen import RIGHT, Pen, disc
from mazeviz.view.scene import Scene
from mazeviz.view.words import some


def unshared_so_far(scene: Scene) -> tuple[list[int], list[int]] | None:
    """For each layer up to the present one: without the visited set, and with it."""
    search, findings = scene.board.search, scene.board.findings
    if not (scene.lens.unshared and isinstance(search, LayerTrack) and findings and findings.unshared.result):
        return None
    if scene.moment.phase < search.phase:
        return None
    branches = findings.unshared.result[: scene.moment.current if scene.track is search else None]
    return branches, np.diff(search.tree.ends[: len(branches)], prepend=0).tolist()


def unshared_caption(branches: list[int], squares: list[int]) -> str:
    over = f"pass {MOST_BRANCHES:,}" if branches[-1] > MOST_BRANCHES else f"number {branches[-1]:,}"
    lead = f"Layer {len(branches) - 1:,} holds {some(squares[-1], 'square')}."
    return f"{lead} Without the visited set, its branches would {over}."


def draw_unshared(pen: Pen, scene: Scene, area: Rect) -> None:
    layers, findings, theme = unshared_so_far(scene), scene.board.findings, pen.theme
    rect = Rect(0, 0, pen.px(340), pen.px(230))
    if not layers or not findings or area.w < rect.w or area.h < rect.h:
        return
    rect.topright = area.right - pen.px(12), area.y + pen.px(12)
    plaque(pen, rect)
    plot = Rect(rect.x + pen.px(66), rect.y + pen.px(72), rect.w - pen.px(86), rect.h - pen.px(102))
    decades, last = log10(MOST_BRANCHES) + 0.3, max(len(findings.unshared.result or ()) - 1, 1)
    for power in range(int(decades) + 1):
        y = plot.bottom - plot.h * power / decades
        pen.fill(Rect(plot.x, y, plot.w, 1), theme.chip)
        pen.text(f"{10**power:,}", (plot.x - pen.px(8), y), 12, theme.quiet, align=RIGHT)
    pen.text("layer 0", (plot.x, plot.bottom + pen.px(15)), 12, theme.quiet)
    pen.text(f"{last:,}", (plot.right, plot.bottom + pen.px(15)), 12, theme.quiet, align=RIGHT)
    curves = ("Without the visited set", theme.spark), ("With it", theme.tree_far)
    for row, (counts, (label, colour)) in enumerate(zip(layers, curves, strict=True)):
        y = rect.y + pen.px(22 + 24 * row)
        pen.stamp(disc(pen.px(11), colour), (rect.x + pen.px(22), y))
        pen.text(label, (rect.x + pen.px(36), y), 15, theme.text)
        pen.text(f"{counts[-1]:,}", (plot.right, y), 15, theme.text, BOLD, RIGHT)
        shown = np.unique(np.linspace(0, len(counts) - 1, plot.w).astype(int))
        heights = np.minimum(np.log10(np.take(counts, shown)) / decades, 1)
        points = np.stack([plot.x + plot.w * shown / last, plot.bottom - plot.h * heights], axis=1).tolist()
        for shift in range(pen.px(2)) if len(points) > 1 else ():
            pygame.draw.aalines(pen.surface, rgb(colour), False, [(x, y - shift) for x, y in points])
        pen.stamp(disc(pen.px(8), colour), points[-1])
