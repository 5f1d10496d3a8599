"""The markers of a maze in a picture: our own, other people's coloured ends, or else the gaps in its border."""

from dataclasses import replace
from math import dist

from PIL import Image

from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_MARKERS, Maze
from mazeviz.files.formats.png import INKS
from mazeviz.files.image.colours import Marks, are_inked, own_marks, spots, stands_out
from mazeviz.files.image.found import Found
from mazeviz.files.image.letters import is_more_like_s, lettered
from mazeviz.files.image.signs import own_signs
from mazeviz.files.plausibility import entrances, reading_order, with_entrances

APART = 2  # squares: nearer patches are one mark, or shades of a route
PNG_INKS = {name: ink for name, ink in INKS.items() if name not in ("floor", "wall")}
SVG_INKS = {"route": "#e8740c", "treasure": "#ffd83d", "hazard": "#c4122a"}


def marked(image: Image.Image, found: Found, notes: list[str]) -> Maze:
    plain = with_gaps(found)
    marks = our_marks(image, found) or ends_of(image, found, plain, notes)
    if not marks:
        return plain
    start, goals, treasures, hazards = (tuple(marks.get(name, ())) for name in ("start", "goal", "treasure", "hazard"))
    if len(goals + treasures + hazards) > MAX_MARKERS:
        raise BadInput(f"it has more than {MAX_MARKERS:,} goals, treasures and hazards")
    maze = with_entrances(Maze(plain.walls, None, start[0] if start else None, goals, treasures, hazards))
    return maze if start or goals else replace(maze, start=plain.start, goals=plain.goals)


def with_gaps(found: Found) -> Maze:
    start, goal = found.doors or entrances(found.squares.walls)
    return Maze(found.squares.walls, None, start, (goal,) if goal else ())


def our_marks(image: Image.Image, found: Found) -> Marks:
    """What our PNG or SVG shows. Either has blocks, and at most one start."""
    if found.grid.thin:
        return {}
    signs = own_signs(found)
    if len(signs["start"]) == 1:
        ends = {*signs["start"], *signs["goal"]}  # the route's ink reaches into them
        marks = own_marks(image, found, SVG_INKS)
        return {name: [square for square in squares if square not in ends] for name, squares in marks.items()} | signs
    marks = own_marks(image, found, PNG_INKS)
    is_ours = all(are_inked(image, found, marks[end], INKS[end]) for end in ("start", "goal"))
    return marks if is_ours and len(marks["start"]) <= 1 and (marks["start"] or marks["goal"]) else {}


def ends_of(image: Image.Image, found: Found, plain: Maze, notes: list[str]) -> Marks:
    """Green is the start, and red the goal. Other marks count only if the gaps do not give the ends."""
    patches = spots(image, found)
    green, red = ([square for hue, square in patches if hue == name] for name in ("green", "red"))
    if len(green) == 1 and len(red) == 1:
        return {"start": green, "goal": red}
    if plain.start and plain.goals:
        return {}
    if not all(stands_out(found, square) for _, square in patches):
        return {}
    squares = [square for _, square in patches] or lettered(found)
    if len(squares) == 2 and dist(*squares) >= APART:
        notes.append("took its two marks for the ends")
        start, goal = sorted(squares, key=lambda square: (square in red, reading_order(square)))
        if not patches and is_more_like_s(found, goal, start):
            start, goal = goal, start
        return {"start": [start], "goal": [goal]}
    if len(patches) == 1 and not (plain.start or plain.goals):
        square = patches[0][1]
        end = "start" if square == plain.default_start else "goal"
        notes.append(f"took its one mark for the {end}")
        return {end: [square]}
    return {}
