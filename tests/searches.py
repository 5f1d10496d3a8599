"""Finished timelines and frames of searches, with no app."""

from dataclasses import replace

import numpy as np
import pygame

from mazeviz import Maze, Settings, build
from mazeviz.engine.steps import run
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import END, Moment, Phase
from mazeviz.model.timeline import Timeline
from mazeviz.view.graphics.canvas import Canvas
from mazeviz.view.graphics.pixels import blank
from mazeviz.view.graphics.theme import load_theme
from mazeviz.view.layout import Look, lay_out
from mazeviz.view.scene import Scene
from mazeviz.view.side_by_side import board_areas, draw_boards

SETTINGS = Settings(14, 8, 3)
GROWN = Chapter(SETTINGS, goals=(build(SETTINGS).default_goal,))
COSTS = np.array([list(map(int, row)) for row in ["111111111", "113333311", "113999311", "113999311", "111333111"]])
SWAMP = Chapter.of(Maze(np.zeros(COSTS.shape), start=(0, 2), goals=[(8, 2)], costs=COSTS), "swamp")


def finished(chapter, *previous, **changes):
    timeline = Timeline(replace(chapter, **changes), *previous)
    run(timeline.work())
    return timeline


def scene_at(timeline, step=None, **fields):
    """At a step of the search, at a moment, or else at the end."""
    moment = END if step is None else step if isinstance(step, Moment) else Moment(Phase.SEARCH, step)
    return Scene(timeline, timeline.clamp(moment), **{"look": Look(eased=False), **fields})


class Frame(Canvas):
    """The boards of a scene. It notes all that is written beside them."""

    def __init__(self, scene, size=(1280, 720)):
        layout = lay_out(size, scene.look)
        super().__init__(blank(size), load_theme(scene.look.theme), layout.unit)
        self.texts, self.camera, self.areas = [], scene.camera, board_areas(scene, layout)
        scene.camera.frame(self.areas[0], scene.timeline.chapter.size)
        self.surface.fill(self.theme.background)
        draw_boards(self, scene, self.areas)
        self.pixels = pygame.surfarray.array3d(self.surface).astype(int)

    def text(self, text, *args, **options):
        self.texts.append(text)
        return super().text(text, *args, **options)

    def colour(self, x, y):
        """On the first board, at a point in squares, where whole numbers are the middles."""
        u, v = self.camera.centre((x, y))
        return self.pixels[int(u), int(v)]

    def links(self, squares):
        """The pairs of these squares with a line across the edge between them, and that line's colour."""
        links = {}
        for x, y in squares:
            for dx, dy in (1, 0), (0, 1):
                on, beside = self.colour(x + dx / 2, y + dy / 2), self.colour(x + dx / 2 + dy / 3, y + dy / 2 + dx / 3)
                if (x + dx, y + dy) in squares and np.abs(on - beside).sum() > 30:
                    links[frozenset([(x, y), (x + dx, y + dy)])] = on
        return links
