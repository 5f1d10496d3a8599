"""Reads a picture of a maze on a square grid: lines or blocks, at any scale, in any two colours."""

from itertools import product

import numpy as np
from PIL import Image

from mazeviz.engine.arrays import Picture
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_SQUARES, Maze
from mazeviz.files.image.colours import FULL
from mazeviz.files.image.decoding import decode
from mazeviz.files.image.ends import Ends, find_ends, has_spot_outside, painted_outer_wall, unexplained_marks
from mazeviz.files.image.few_rooms import MIN_NARROW, even_rooms
from mazeviz.files.image.fitting import GridFit
from mazeviz.files.image.matching import Candidate, best_candidate, on_given_grid
from mazeviz.files.image.own_pictures import OwnPicture, read_by_colours, read_text_chunk
from mazeviz.files.image.pitch import GridAxis, even_axis, straightened
from mazeviz.files.image.sampling import pixels_at
from mazeviz.files.plausibility import entrances, narrow_share
from mazeviz.files.reading import GIVE_ENDS, Question, Reading, ReadOptions, first_squares

MAX_SHOWN = 2048  # pixels a side, of the picture that is kept
MAX_RIM_SPREAD = 0.5  # pixels
MAX_PIECES = 8  # of the floor, unless one is most of it
ACCEPTED = "a picture must show one upright maze on a square grid, in two colours"
LIGHT_WALLS = "its light colour was taken for wall: --invert swaps wall and floor"
IN_THE_WINDOW = "open it in the window to check the reading"


def read_picture(data: bytes, options: ReadOptions | None = None) -> Reading:
    options = options or ReadOptions()
    image = decode(data)
    text = image.info.get("mazeviz")
    level = image if text else straightened(image)
    pixels, corners, was_turned = np.asarray(level), corner_greys(image), level is not image
    del image, level  # each may take a quarter of a gigabyte

    own = (read_text_chunk(text, pixels) if text else None) or read_by_colours(pixels)
    if own and options.grid in (None, own.maze.size):
        return reading_of_own(pixels, own, options)
    candidate = best_candidate(pixels)
    if options.grid and not (candidate and candidate.fit.walls.shape[::-1] == options.grid):
        candidate = on_given_grid(pixels, options.grid, candidate)
    if not candidate:
        limit = f", with up to {MAX_SQUARES:,} squares a side" if max(pixels.shape) > MAX_SQUARES else ""
        raise BadInput(f"no maze was found in it: {ACCEPTED}{limit}")
    is_tilted = was_turned or has_uneven_rim(pixels, candidate.fit)
    return reading_of(pixels, candidate, options, corners if is_tilted else [])


def corner_greys(image: Image.Image) -> list[float]:
    corners = product((0, image.width - 1), (0, image.height - 1))
    return [float(np.asarray(image.crop((x, y, x + 1, y + 1))).mean()) for x, y in corners]


def has_uneven_rim(pixels: Picture, fit: GridFit) -> bool:
    """Whether the ink between the rooms and an edge of the picture varies, as a tilt too slight to measure makes it."""
    grid, walls = fit.grid, fit.walls
    if not (fit.crop and grid.has_lines):
        return False
    sides = (pixels, grid.rows, grid.columns, walls), (pixels.swapaxes(0, 1), grid.columns, grid.rows, walls.T)
    for turned, down, across, lines in sides:
        top, bottom = np.arange(down.middles[1]), np.arange(down.middles[-2], len(turned))
        for ys, outer_wall in (top, lines[0]), (bottom, lines[-1]):
            xs = across.middles[1::2][outer_wall[1::2]]
            if len(xs) and len(ys):
                levels, paint = grid.colours.measure(pixels_at(turned, ys, xs))
                if not paint.any() and np.ptp(levels.sum(axis=0)) > MAX_RIM_SPREAD * FULL:
                    return True
    return False


def reading_of(pixels: Picture, candidate: Candidate, options: ReadOptions, fill: list[float]) -> Reading:
    """`fill` holds the greys in the corners of a picture that was tilted."""
    fit = candidate.inverse if options.invert else candidate.fit
    picture = shown(pixels, fit.grid.rows, fit.grid.columns)
    if fit.walls.all():
        return Reading(Maze(fit.walls), (), picture, Question("it shows no floor", IN_THE_WINDOW))
    ends = find_ends(pixels, fit)
    maze = Maze(fit.walls, None, ends.start, (ends.goal,) if ends.goal else ())
    question = doubt_about_squares(pixels, fit, ends, options) or doubt_about_maze(pixels, candidate, options)
    if not (question or options.grid) and has_spot_outside(pixels, fit, ends):
        question = Question("a mark outside the maze that was found may be an end", f"erase it, or {IN_THE_WINDOW}")
    if ends.doubtful and not (question or (options.start and options.goals)):
        question = Question("it does not show which marks are its ends", GIVE_ENDS, ends.doubtful)
    shown_ends = Ends() if fit.crop and len(fit.crop.gaps) == 1 else ends  # a speck may pass for the other
    has_ends = (options.start or shown_ends.start) and (options.goals or shown_ends.goal)
    if not (question or has_ends) and any((grey >= 128) == fit.has_light_walls for grey in fill):
        doubt = "it seems tilted, and the fill round it may hide gaps in its outer wall"
        question = Question(doubt, f"{GIVE_ENDS}, or {IN_THE_WINDOW}")
    notes = (LIGHT_WALLS,) if fit.has_light_walls and not options.invert else ()
    return Reading(options.with_ends(maze, is_doubtful=bool(question)), notes, picture, question)


def doubt_about_squares(pixels: Picture, fit: GridFit, ends: Ends, options: ReadOptions) -> Question | None:
    plain = Maze(fit.walls)
    found = [end for end in (ends.start, ends.goal) if end]
    given = [end for end in (options.start, *options.goals) if end and plain.is_floor(end)]
    taken = [ends.start or plain.default_start, ends.goal or plain.default_goal]
    possible = ends.doubtful if len(ends.doubtful) <= 2 else ()  # of three marks, one is no end
    unclear = (
        fit.unclear | fit.faint | painted_outer_wall(pixels, fit) | unexplained_marks(fit, [*taken, *given, *possible])
    )
    for x, y in found:  # an arrow or a flag may stand in a gap
        unclear[y, x] = False
    if not unclear.any():
        return None
    squares = tuple(first_squares(unclear))
    more = f" and {np.count_nonzero(unclear) - 1:,} more" if len(squares) > 1 else ""
    return Question(f"the square {squares[0][0]},{squares[0][1]}{more} may be wall or floor", IN_THE_WINDOW, squares)


def doubt_about_maze(pixels: Picture, candidate: Candidate, options: ReadOptions) -> Question | None:
    fit = candidate.fit
    if options.grid is None and not fit.has_known_edges:
        return Question("the maze has no outer wall, and its edges do not show", IN_THE_WINDOW)
    if options.grid is None and candidate.leaves_much_out:
        return Question("the maze that was found leaves part of the picture out", f"crop it, or {IN_THE_WINDOW}")
    if options.grid is None and fit.crop and narrow_share(~fit.walls) < MIN_NARROW and even_rooms(fit.walls):
        return Question("it may be a few rooms in thin lines, or a map of many squares", IN_THE_WINDOW)
    if options.grid is None and fit.is_stretched_map:
        return Question("its squares seem oblong, so it may have other rows and columns", IN_THE_WINDOW)
    if options.grid is None and fit.crop and fit.crop.has_thick_wall and not fit.has_corridors:
        whole_squares = [np.median(axis.sizes) * len(axis) for axis in (fit.grid.rows, fit.grid.columns)]
        if not np.allclose(whole_squares, pixels.shape[:2], atol=1):
            return Question("its outer wall may be thick, or have a margin of the same colour", IN_THE_WINDOW)
    if options.invert:
        return None
    pieces = len(fit.floor_regions[1])
    if fit.crop and len(fit.crop.gaps) > 2 and pieces > 1:
        return Question("its floor is in pieces, which may join beyond the gaps in its outer wall", IN_THE_WINDOW)
    if fit.connected_share < 0.5 and pieces > MAX_PIECES:
        return Question("its floor is in many pieces", IN_THE_WINDOW)
    if candidate.is_close:
        other = "dark" if fit.has_light_walls else "light"
        return Question("either colour may be wall", f"give --invert if {other} is wall, or else {IN_THE_WINDOW}")
    return None


def reading_of_own(pixels: Picture, own: OwnPicture, options: ReadOptions) -> Reading:
    maze, question = own.maze, None
    if options.invert:
        start, goal = entrances(~maze.walls)
        maze = Maze(~maze.walls, None, start, (goal,) if goal else ())
    elif own.doubtful is not None and own.doubtful.any():
        advice = f"use the PNG as it was exported, or {IN_THE_WINDOW}"
        question = Question("its colours do not tell every cost", advice, tuple(first_squares(own.doubtful)))
    maze = options.with_ends(maze, is_doubtful=bool(question))
    return Reading(maze, (), shown(pixels, own.rows, own.columns), question)


def shown(pixels: Picture, rows: GridAxis, columns: GridAxis) -> Picture:
    """The part of the picture that even squares would cover, with at most MAX_SHOWN pixels a side."""
    extents = rows.extent, columns.extent
    shrink = max(max(stop - start for start, stop in extents) / MAX_SHOWN, 1)
    ys, xs = (even_axis(start, stop, max(round((stop - start) / shrink), 1)).middles for start, stop in extents)
    return pixels_at(pixels, ys, xs)
