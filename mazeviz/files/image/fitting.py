"""What a grid makes of a picture: where the maze lies, which colour is wall, and how well that matches the picture."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, Picture
from mazeviz.files.image.cropping import Crop, bounds, find_enclosed
from mazeviz.files.image.few_rooms import MIN_NARROW, ROOMS
from mazeviz.files.image.pitch import GridAxis, PixelGrid
from mazeviz.files.image.sampling import STRONG, Coverage, pixels_at
from mazeviz.files.plausibility import CORNERS, border, narrow_share
from mazeviz.files.regions import Slices, neighbours, regions

PURE = 85  # per cent of a square
MARKED = 2  # per cent of a square
MAX_MARK = 45  # per cent of a floor square that a letter or a drawn route may cover in the colour of the walls
MAX_FILLED = 0.65  # the share of the floor that a route may hide
SEAM = np.arange(-3, 3) + 0.5  # pixels from the boundary of two squares, at which a rule may be
MIN_SEAM = 12  # in a channel


@dataclass(frozen=True)
class GridFit:
    """One reading of the squares. In `squares`, ink is the colour of the walls."""

    grid: PixelGrid
    squares: Coverage
    walls: Mask
    has_light_walls: bool
    is_inverse: bool = False  # the walls are in the grid's paper colour
    rooms: Slices | None = None  # every second square, in a grid of lines
    crop: Crop | None = None  # if an outer wall runs round
    has_known_edges: bool = True

    @cached_property
    def floor_regions(self) -> tuple[Ints, Ints]:
        return regions(~self.walls)

    @cached_property
    def marked(self) -> Mask:
        """The floor that has something drawn on it."""
        marked: Mask = (self.squares.ink > MARKED) | (self.squares.paint > 0)
        if self.rooms:  # a route may fill only the rooms, and leave the doors between them bare
            filled = np.zeros_like(marked)
            filled[self.rooms] = self.squares.paint[self.rooms] > 50
            marked |= neighbours(filled) == 2
        return marked & ~self.walls

    @cached_property
    def unclear(self) -> Mask:
        """The squares that are neither plainly wall nor plainly floor."""
        unclear = np.where(self.walls, self.squares.paper > 100 - PURE, self.squares.ink > MAX_MARK)
        unclear &= self.squares.ink > 0  # walls that were not seen: posts, the outside, and beyond the picture
        if self.rooms:  # no room has the colour of the lines
            unclear[self.rooms] |= (self.squares.paper if self.is_inverse else self.squares.ink)[self.rooms] > 50
        return unclear

    @cached_property
    def misfit(self) -> float:
        """The share of the floor's squares that the picture does not bear out. A drawn route stays well below 1."""
        floor = ~self.walls
        count = max(int(np.count_nonzero(floor)), 1)
        stained = np.count_nonzero(floor & (self.squares.ink > MARKED)) / count
        filled = np.count_nonzero(floor & (self.squares.paper <= MARKED)) / count
        blocked = self.unclear[self.rooms].mean() if self.rooms else 0  # as when the lines are rules between blocks
        return float(np.count_nonzero(self.unclear) / count + blocked + stained / 4 + max(filled - MAX_FILLED, 0))

    @cached_property
    def faint(self) -> Mask:
        """The walls that are pale or were not seen, and that cut the floor in pieces."""
        labels, sizes = self.floor_regions
        pale = self.walls & (self.squares.level < STRONG)
        if len(sizes) == 1 or not pale.any():
            return np.zeros_like(pale)
        if self.crop and self.crop.outside is not None:
            pale &= ~self.crop.outside
        pieces, _ = regions(~self.walls | pale)
        first = np.zeros(pieces.max() + 1, labels.dtype)
        first[pieces[~self.walls]] = labels[~self.walls]
        joins = np.zeros(len(first), bool)
        joins[pieces[~self.walls & (first[pieces] != labels)]] = True
        return np.asarray(pale & (joins[pieces] | border(pale).any() & self.grid.has_lines))

    @property
    def connected_share(self) -> float:
        """The share of the floor that is in its largest piece."""
        sizes = self.floor_regions[1]
        return float(sizes.max() / sizes.sum())

    @property
    def is_oversampled(self) -> bool:
        """Whether the grid is finer than the maze: few of its lines hold a wall, or the floor has no corridors."""
        if self.grid.square_area < 64 and max(self.walls.shape) > 64 and narrow_share(~self.squares.is_ink) < 0.1:
            return True
        if self.grid.has_lines and not self.grid.is_traced:
            lines = self.walls[2:-1:2, 1::2], self.walls.T[2:-1:2, 1::2]
            return any(not each.size or (each != self.is_inverse).any(axis=1).mean() < 0.7 for each in lines)
        return False

    @property
    def is_like_a_maze(self) -> bool:
        """The floor of a table, a chessboard, a QR code or noise is all in small pieces."""
        sizes = self.floor_regions[1]
        if self.is_oversampled or not self.walls[1:-1, 1:-1].any():
            return False
        if self.grid.has_lines and self.is_inverse and (not self.crop or self.walls.mean() < 0.4):
            return False  # the lines are rules between blocks
        if self.crop:
            return bool(sizes.max() > np.sqrt(sizes.sum()) or len(sizes) == 1)
        return self.connected_share > (0.9 if self.grid.is_fine and sizes.sum() > 1000 else 0.5)

    @cached_property
    def has_corridors(self) -> bool:
        return min(narrow_share(self.walls), narrow_share(~self.walls)) > MIN_NARROW

    @property
    def is_stretched_map(self) -> bool:
        """The few edges of large obstacles may fit a period by chance, but seldom the same one down and across."""
        down, across = self.grid.rows.pitch, self.grid.columns.pitch
        is_oblong = abs(down - across) * min(self.walls.shape) > down / 3
        return is_oblong and not (self.grid.has_lines or self.has_corridors)

    @property
    def resembles_negative(self) -> bool:
        """Whether it is a tiny closed maze whose floor could pass for an outer wall with one or two gaps."""
        if not self.crop or self.crop.gaps or self.grid.has_lines or not 4 < min(self.walls.shape) < 2 * ROOMS.stop:
            return False
        return self.connected_share == 1 and np.count_nonzero(border(self.walls[1:-1, 1:-1])) in (1, 2)

    @cached_property
    def score(self) -> float:
        """How likely it is that the right colour was taken for wall."""
        gaps = len(self.crop.gaps) if self.crop else None
        # Floor that runs all the way round, but for two squares, is likelier to be an outer wall with its gaps.
        has_dark_lines = self.grid.has_lines and not self.has_light_walls
        may_be_margin = gaps == 0 and min(self.walls.shape) > 4 and not has_dark_lines
        if self.crop and self.resembles_negative:  # a margin is seldom exactly one square wide
            may_be_margin = self.crop.has_thick_wall
        ring = border(self.walls[bounds(~self.walls)] if may_be_margin else self.walls)
        signs = [
            (1.0, self.connected_share - self.misfit),
            (0.3, self.connected_share if self.crop else 0),
            (0.3, gaps in (0, 2)),
            (-0.5, gaps is not None and not self.walls[CORNERS].all()),  # gaps avoid corners
            (-1.0 if self.crop else -0.5, np.count_nonzero(ring) <= 2),
            (-0.4, bool(self.crop and self.crop.is_framed)),
            (-0.5, self.walls.mean() > 0.8),
            (0.4, narrow_share(self.squares.ink > 50)),
            (0.3, not self.has_light_walls),
            (0.55, self.grid.has_lines and not self.is_inverse),
        ]
        return float(sum(weight * sign for weight, sign in signs))


def fit_grid(pixels: Picture, grid: PixelGrid, squares: Coverage, *, inverse: bool) -> GridFit | None:
    """The maze whose walls are in the grid's ink, or with `inverse` in its paper. None if there is no floor."""
    squares = squares.swapped() if inverse else squares
    walls = squares.is_ink
    has_posts = grid.has_lines and not inverse
    if has_posts:
        add_hidden_walls(walls, grid, pixels)
    if walls.all() or not walls.any():
        return None
    crop = find_enclosed(walls)
    box, has_known_edges = (crop.box, True) if crop else open_board(pixels, grid, squares, walls)
    if has_posts:
        walls[::2, ::2] = True  # as in a drawing in text, a post stands even where no line reaches it
    walls = walls[box]
    if crop and crop.outside is not None:
        walls |= crop.outside
    for x, y in crop.gaps if crop else ():
        walls[y, x] = False
    if walls.all() or min(walls.shape) < 3:
        return None
    has_light_walls = grid.colours.is_ink_dark == inverse
    rooms = np.s_[1 - box[0].start % 2 :: 2, 1 - box[1].start % 2 :: 2] if grid.has_lines else None
    return GridFit(grid[box], squares[box], walls, has_light_walls, inverse, rooms, crop, has_known_edges)


def add_hidden_walls(walls: Mask, grid: PixelGrid, pixels: Picture) -> None:
    """Programs often draw an outer wall just beyond the edge of the picture. The lines that run up to it tell."""
    rows, columns = (
        [at for at in (0, -1) if not 1 < axis.middles[at] < length - 1 and not lines[at, 1::2].any()]
        for axis, length, lines in ((grid.rows, len(pixels), walls), (grid.columns, pixels.shape[1], walls.T))
    )
    lines = [walls[at] for at in rows] + [walls[:, at] for at in columns]
    if any(line.any() for line in lines):
        walls[np.ix_(rows, columns)] = True
    for line in lines:
        if len(posts := np.flatnonzero(line)):
            line[posts[0] : posts[-1]] = True


def open_board(pixels: Picture, grid: PixelGrid, squares: Coverage, walls: Mask) -> tuple[Slices, bool]:
    """The box of a board with no outer wall, and whether the picture shows where the board ends."""
    solid = squares.ink >= PURE
    has_floor = (squares.paper >= PURE).any(axis=1) | (squares.paint > 50).any(axis=1) & solid.any(axis=1)
    bar = int(has_floor.argmax())
    if not solid[:bar].all():  # the rows above the first floor hold a title
        solid[:bar] = False
    ys, xs = bounds(solid if solid.any() else walls)
    is_floor = squares.paper >= 50
    down = pixels, grid.rows, grid.columns[xs], is_floor[:, xs]
    across = pixels.swapaxes(0, 1), grid.columns, grid.rows[ys], is_floor[ys].T
    last_walls = ys.start, ys.stop - 1, xs.start, xs.stop - 1
    searches = zip((down, down, across, across), last_walls, (-1, 1, -1, 1), strict=True)
    sides = [board_edge(*view, last, step) for view, last, step in searches]
    top, bottom, left, right = (last if side is None else side for side, last in zip(sides, last_walls, strict=True))
    box = slice(top, bottom + 1), slice(left, right + 1)
    board = walls[box]
    solid_sides = sum(side.all() for side in (board[0], board[-1], board[:, 0], board[:, -1]))
    has_bar = solid_sides == 1 and border(board).mean() < 2 / 3  # as a window has, for its title
    return box, None not in sides and not has_bar and not grid.has_lines


def board_edge(pixels: Picture, rows: GridAxis, columns: GridAxis, is_floor: Mask, row: int, step: int) -> int | None:
    """The last row of a board, going from `row` by `step`, by its rules, its colour or the picture's edge."""
    ruled = None  # the last row that ends in a rule
    while True:
        cut = rows.middles[row] + step * rows.sizes[row] / 2
        if min(abs(cut), abs(cut - len(pixels))) <= max(min(1.5, rows.sizes[row] / 2), rows.sizes[row] / 8):
            cuts = columns.cuts[1:-1]
            across = pixels_at(pixels, rows.middles[row : row + 1], np.add.outer(SEAM, cuts))
            has_rules = len(cuts) > 0 and is_seam(across.reshape(len(SEAM), -1, 3), 0.3)
            return row if ruled is None or has_rules else ruled  # beyond the last rule lies a margin
        strip = pixels_at(pixels, cut + SEAM, columns.middles[is_floor[row]])
        if rows.sizes[row] > len(strip) and strip.size:
            if is_seam(strip[[0, -1]]):
                return row
            ruled = row if is_seam(strip) else ruled
        row += step
        if not 0 <= row < len(rows) or not is_floor[row].any():
            return ruled


def is_seam(strip: Picture, share: float = 0.8) -> bool:
    """Whether the colour changes from row to row, along this share of a strip."""
    return bool((np.ptp(strip, axis=0).max(axis=1) > MIN_SEAM).mean() > share)
