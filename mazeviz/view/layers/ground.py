"""The maze at any zoom, in its colonies' colours. Every phase draws it from here, and adds tints of its own.

Close up, it is `SquareStyles` for the painter. From afar, it is one colour for each entry of the viewport.
"""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
import pygame

from mazeviz.engine.arrays import Ints, Mask
from mazeviz.engine.maze import Costs, Maze
from mazeviz.model.tracks.growth import AGES, PLAIN_WALL
from mazeviz.view.graphics.colour import Pixels, blend, ease, mix, ramp
from mazeviz.view.graphics.pixels import least_nearby
from mazeviz.view.graphics.render_cache import Same
from mazeviz.view.graphics.theme import Theme
from mazeviz.view.layers.board_context import USUAL_STYLE, BoardContext
from mazeviz.view.layers.fog import Fog
from mazeviz.view.layers.painter import SquareStyles, paint_squares
from mazeviz.view.layers.terrain import cost_tints
from mazeviz.view.layers.viewport import SHADES, STROKES_FROM
from mazeviz.view.layers.walls import SOLID
from mazeviz.view.scene import Scene

OUTSIDE = PLAIN_WALL + 1  # the colour index of the squares round a shaped maze
MAX_BLOCK = 128  # squares a side, so that the walls in a column of a block fit in a byte
WALL_SHARE = 0.37  # of a grown maze's squares
FAR_SHARE, FAR_GRAIN = 0.88, 0.22  # from afar a colony is this much wall, and its corridors this much of a texture
HALO = 0.34  # the strength of the light on the floor round a square that has just changed


class MazeColours(NamedTuple):
    """The maze's colours at one zoom. Each share is from 0 to 1, and rounded so that frames can share their tables."""

    theme: Theme
    nearness: float = 1  # close up, a colony is more even, so that only new walls glow
    sharpness: float = 1  # corridors that are too fine to follow recede, or they would look like static
    boldness: float = 1  # of dimmed walls, which step further back the finer they are
    dim: float = 0
    dimmed_hue: float = USUAL_STYLE.dimmed_hue

    @lru_cache(32)  # noqa: B019  (a few small tables)
    def by_index(self) -> tuple[Pixels, Pixels]:
        """The floors and the walls. A colony is lightest where it began, and darkens as it ages."""
        theme, age = self.theme, np.arange(AGES) / (AGES - 1)
        heart = (0.8 - 0.62 * self.nearness) * (1 - ease(age / 0.5)) + 0.12 * self.nearness
        rim = (0.66 - 0.46 * self.nearness) * ease((age - 0.28) / 0.75)
        walls = mix(mix(np.array(theme.colonies)[:, None], theme.heart, heart), theme.rim, rim).ravel()
        floors = mix(mix(theme.colony_floor, walls, 0.11), theme.floor, self.nearness)
        dimmed = blend(theme.fine_wall, theme.search_wall, self.boldness)
        dimmed_walls = np.append(mix(dimmed, walls, self.dimmed_hue * self.boldness), np.uint32(dimmed))
        floors = mix(np.append(floors, np.uint32(theme.floor)), theme.search_floor, self.dim)
        walls = mix(np.append(walls, np.uint32(theme.wall)), dimmed_walls, self.dim)
        return np.append(floors, np.uint32(theme.background)), np.append(walls, np.uint32(theme.background))

    @lru_cache(32)  # noqa: B019
    def by_index_and_shade(self) -> Pixels:
        return self.by_shade(np.arange(OUTSIDE + 1)[:, None]).ravel()

    def by_shade(self, index: Ints | int) -> Pixels:
        """From all floor to all wall, for a colour index or for a column of them."""
        floors, walls = self.by_index()
        true = np.arange(SHADES) / (SHADES - 1)
        soft = FAR_SHARE + FAR_GRAIN * (true - WALL_SHARE)
        in_colonies = (true + (soft - true) * (1 - self.sharpness) * (1 - self.dim)).clip(0, 1)
        shares = np.where(index == PLAIN_WALL, true, in_colonies)
        # Strokes cover less than blocks do, so blocks fade a little on the way there.
        return mix(floors[index], walls[index], shares * (1 - 0.14 * self.sharpness**4))


@dataclass(frozen=True, eq=False)
class Ground:
    """The arrays that a maze is drawn from, as [y, x], and the board to draw them on."""

    context: BoardContext
    walls: Mask
    colour_indices: Ints | None = None  # by cell
    outside: Mask | None = None
    costs: Costs | None = None
    version: Hashable = None  # changes when the arrays are written to
    cell_walls: Ints | None = None  # if known: the wall in each 2×2 squares, from 0 to 240

    @classmethod
    def of(cls, context: BoardContext, maze: Maze) -> Self:
        growth = context.scene.board.growth
        return cls(context, maze.walls, growth.colour_indices if growth else None, maze.outside, maze.costs)

    @property
    def key(self) -> Hashable:
        return Same(self.walls), Same(self.colour_indices), Same(self.outside), Same(self.costs), self.version

    def draw(self, dim: float = 0, tint: Pixels | None = None, fog: Fog | None = None) -> None:
        """The walls step back as `dim` goes from 0 to 1. `tint` lies on the floor: 0xAARRGGBB by viewport entry."""
        context, dim = self.context, max(dim, self.costs_dimming())
        if context.has_strokes:
            squares = self.with_grid_and_costs(self.squares(dim).tinted(floor=tint))
            paint_squares(context, fog.over_squares(context, squares) if fog else squares)
        else:
            self.draw_from_afar(dim, tint, self.far_costs(), fog.veil(context) if fog else None)
        if context.style.has_lines and self._is_borderless():
            canvas, camera = context.canvas, context.camera
            edge = camera.rect(0, 0, *camera.size).clip(camera.area.inflate(20, 20))
            pygame.draw.rect(canvas.surface, canvas.theme.search_wall, edge, canvas.px(1))

    def _is_borderless(self) -> bool:
        """A few gaps, such as a way in and a way out, still leave a border."""
        walls, slot = self.walls, ("borderless", self.context.scene.index)
        edges = walls[0], walls[-1], walls[:, 0], walls[:, -1]
        return self.context.canvas.cache.get(slot, Same(walls), lambda: bool(np.concatenate(edges).mean() < 0.5))

    def _openness(self) -> float:
        """1 for a board that is nearly all floor, and 0 for a maze of corridors."""
        if self.context.scene.board.is_grown:
            return 0

        def measure() -> float:
            inner = self.walls[1:-1, 1:-1]
            return round(1 - ramp(np.count_nonzero(inner) / max(inner.size, 1), 0.12, 0.24), 1)

        return self.context.canvas.cache.get(("openness", self.context.scene.index), Same(self.walls), measure)

    def costs_dimming(self) -> float:
        """From afar, mud and water could not be told from the colonies, so the walls step back."""
        return 0 if self.costs is None else 0.8 * (1 - ramp(self.context.style_scale, 2, 14))

    def colours(self, dim: float) -> MazeColours:
        scale = self.context.style_scale
        return MazeColours(
            self.context.canvas.theme,
            nearness=round(ramp(scale, 2.5, 12), 2),
            sharpness=round(ramp(scale, 0.4, STROKES_FROM - 0.5), 2),
            boldness=round(ramp(scale, 2, 12), 2),
            dim=round(dim * (1 - 0.8 * self._openness()), 2),  # a few walls are no rival to a search
            dimmed_hue=self.context.style.dimmed_hue,
        )

    def _indices_in_view(self) -> Ints:
        """Colour indices. The outer wall has the colours of the cells beside it."""
        viewport = self.context.viewport
        indices: Ints = np.full((viewport.ys.size, viewport.xs.size), PLAIN_WALL, np.uint8)
        if self.colour_indices is not None and self.context.scene.look.colonies:
            indices = viewport.sample_cells(self.colour_indices)
        if self.outside is None:
            return indices
        indices = np.where(indices == PLAIN_WALL, least_nearby(indices), indices)
        return np.where(viewport.sample(self.outside), np.uint8(OUTSIDE), indices)

    def squares(self, dim: float = 0) -> SquareStyles:
        """The bare maze close up."""
        viewport, colours = self.context.viewport, self.colours(dim)

        def make() -> SquareStyles:
            indices, walls = self._indices_in_view(), viewport.sample(self.walls)
            outside, nothing = indices == OUTSIDE, np.zeros(walls.shape, np.uint8)
            floors, inks = colours.by_index()
            return SquareStyles(
                solidity=(walls & ~outside) * np.uint8(SOLID),
                ink=inks.take(indices),
                floor=floors.take(indices),
                outside=outside,
                dots=nothing,
                costs=nothing if self.costs is None else viewport.sample(self.costs) * ~walls,
            )

        return self.context.cached("squares", (self.key, colours, self.context.scene.look.colonies), make)

    def with_grid_and_costs(self, squares: SquareStyles, strength: float = 1) -> SquareStyles:
        """They fade in with `strength`, in steps, since each step repaints the whole board."""
        canvas, scale = self.context.canvas, self.context.style_scale
        if self.context.style.has_lines:
            # Open floor needs its grid as soon as there is room. Corridors can do without until they are large.
            grid = round(max(self._openness() * ramp(scale, 3, 18), 0.6 * ramp(scale / canvas.unit, 22, 40)), 1)
            squares = replace(squares, grid=round(strength * grid, 1))
        if self.costs is None:
            return squares
        strength = round(strength, 1)
        tint = cost_tints(canvas.theme, strength).take(squares.costs)
        return replace(squares.tinted(floor=tint), patterns=strength)

    def draw_from_afar(self, dim: float, *tints: Pixels | None) -> None:
        """The bare maze, with these tints over it in turn."""
        context, colours = self.context, self.colours(dim)
        version = self.key, context.scene.look.colonies

        def entries() -> Ints:
            return self._indices_in_view() * np.uint16(SHADES) + self.shades()

        def make() -> Pixels:
            return colours.by_index_and_shade().take(context.cached("far entries", version, entries), mode="wrap")

        context.viewport.paint(context.canvas.surface, context.cached("far colours", (version, colours), make), *tints)

    def far_costs(self, strength: float = 1) -> Pixels | None:
        viewport, theme, costs = self.context.viewport, self.context.canvas.theme, self.costs
        if costs is None:
            return None

        def make() -> Pixels:
            return cost_tints(theme, strength).take(viewport.sample(costs) * (self.shades() < SHADES - 1))

        return self.context.cached("far costs", (self.key, theme, strength), make)

    def shades(self) -> Ints:
        """How much of each viewport entry is wall. A block's shade is a true average, so thin walls still show."""
        context, viewport, walls = self.context, self.context.viewport, self.walls
        if viewport.side == 1:
            return viewport.shades(walls)
        if self.cell_walls is not None:
            return (viewport.sample(self.cell_walls, 2) + 7) // 15
        side = min(viewport.side, MAX_BLOCK)
        slot, version = ("blocks", context.scene.index), (Same(walls), self.version)
        counts: dict[int, Ints] = context.canvas.cache.get(slot, version, lambda: {1: walls.view(np.uint8)})  # by side
        if side not in counts:
            finer = max(known for known in counts if known < side)
            counts[side] = block_counts(counts[finer], side, finer)
        return ((viewport.sample(counts[side], side) * (SHADES - 1) + side**2 // 2) // side**2).astype(np.uint8)


def block_counts(finer_counts: Ints, side: int, finer_side: int = 1) -> Ints:
    """The walls in each block, from those in smaller blocks. Sides are powers of two.

    >>> block_counts(np.eye(5, dtype=np.uint8), 4).tolist()
    [[4, 0], [0, 16]]
    """

    def rows_added(counts: Ints) -> Ints:
        for _ in range((side // finer_side).bit_length() - 1):
            pairs, whole = np.empty_like(counts[::2]), len(counts) // 2
            np.add(counts[: 2 * whole : 2], counts[1::2], out=pairs[:whole])
            pairs[whole:] = 2 * counts[2 * whole :]  # an odd last row counts twice
            counts = pairs
        return counts

    # Rows go first, since they are much the quicker to add.
    columns = rows_added(finer_counts.astype(np.min_scalar_type(side * finer_side), copy=False))
    columns = columns.astype(np.min_scalar_type(SHADES * side**2), copy=False)
    return rows_added(columns.T).T


def wall_colour(theme: Theme, scene: Scene) -> int:
    """The one colour that stands for the walls in a legend."""
    growth = scene.board.growth
    return (
        theme.colonies[growth.hue]
        if scene.look.colonies and growth and growth.colour_indices is not None
        else theme.wall
    )
