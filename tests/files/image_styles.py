"""Draws known mazes in random styles, as people's pictures have them."""

from dataclasses import dataclass
from io import BytesIO
from random import Random

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageFont, ImageOps

from mazeviz import Maze, solve
from mazeviz.files.image.reader import read_picture
from mazeviz.files.reading import ReadOptions

COLOURS = [("black", "white")] * 6 + [
    ("#333333", "#f4f4f4"), ("navy", "ivory"), ("#5b2a86", "#fff3d6"), ("white", "black"), ("#9fe8ff", "#101830"),
    ("#777777", "white"), ("#2b2b2b", "#b8b8b8"),
]  # fmt: skip
FINE = 3  # pixels drawn for each one kept


def carved(chance, width, height, loops=0.0):
    """A maze of this many rooms, with a closed border."""
    walls = np.ones((2 * height + 1, 2 * width + 1), bool)
    walls[1, 1], active, depth_first = False, [(1, 1)], chance.choice([1, 1, 0.5, 0])
    while active:
        x, y = active[at := -1 if chance.random() < depth_first else chance.randrange(len(active))]
        near = [(x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)]
        if fresh := [(u, v) for u, v in near if 0 < u < 2 * width and 0 < v < 2 * height and walls[v, u]]:
            u, v = chance.choice(fresh)
            walls[v, u] = walls[(y + v) // 2, (x + u) // 2] = False
            active.append((u, v))
        else:
            active.pop(at)
    for _ in range(int(loops * width * height)):
        x, y = 2 * chance.randrange(1, width), 2 * chance.randrange(height) + 1
        walls[y, x] &= not (walls[y - 1, x - 1] and walls[y + 1, x + 1])
    return walls


def obstacle_map(chance):
    """A closed map with large solid obstacles. One of them runs along a whole side."""
    width, height = chance.randint(16, 40), chance.randint(16, 40)
    walls = np.pad(np.zeros((height - 2, width - 2), bool), 1, constant_values=True)
    walls[: chance.randint(2, 5)] = True
    for _ in range(8):
        x, y = chance.randrange(width), chance.randrange(height)
        walls[y : y + chance.randint(2, height // 3), x : x + chance.randint(2, width // 3)] = True
    return np.rot90(walls, chance.randrange(4))


def random_maze(chance, most_rooms):
    fewest = min(most_rooms, 5)
    width, height = chance.randint(fewest, most_rooms), chance.randint(fewest, most_rooms)
    walls = carved(chance, width, height, chance.choice([0, 0, 0.1]))
    xs, ys = ([2 * chance.randrange(rooms) + 1 for _ in "ab"] for rooms in (width, height))
    ends = chance.choice([[(xs[0], 0), (xs[1], 2 * height)]] * 2 + [[(0, ys[0]), (2 * width, ys[1])], [], []])
    for x, y in ends:
        walls[y, x] = False
    start, goal = sorted(ends, key=lambda square: square[::-1]) or [(xs[0], 1), (xs[1], 2 * height - 1)]
    return Maze(walls, None, start, (goal,)), bool(ends)


@dataclass
class Page:
    """Places are in squares. Even squares are walls, `thickness` of a pitch wide, and odd ones are rooms."""

    pitch: np.ndarray
    thickness: float
    origin: np.ndarray

    def middle(self, square):
        return tuple(self.origin + np.array(square) * self.pitch / 2)

    def box(self, square, share=1.0):
        wall = self.thickness * self.pitch.min() if self.thickness < 0.5 else self.thickness * self.pitch
        half = share * np.where(np.array(square) % 2, self.pitch - wall, wall) / 2
        low, high = np.round(np.add(self.middle(square), [-half, half]))
        return [*low, *np.maximum(high - 1, low)]


def random_picture(seed, most_rooms=16):
    """The bytes of a picture, the maze that it shows, and the words for its style."""
    chance, style = Random(seed), []

    def has(name, share):
        if chance.random() < share:
            style.append(name)
        return name in style

    maze, has_gaps = random_maze(chance, most_rooms)
    wall, floor = chance.choice(COLOURS)
    pitch = chance.uniform(9, 34) * FINE * np.array([1, chance.uniform(0.8, 1.3) if has("oblong", 0.2) else 1])
    thickness = 0.5 if has("blocks", 0.35) else max(chance.uniform(0.04, 0.4), 1.4 * FINE / pitch.min())
    titled, framed = has("title", 0.25), has("frame", 0.15)
    margin = thickness * pitch / 2 + (chance.uniform(3, 60) * FINE if has("margin", 0.7) else 0)
    margin += (titled or framed) * (pitch + 8 * FINE)
    page = Page(pitch, thickness, margin + np.array([0, 40 * FINE * titled]))
    image = Image.new("RGB", tuple(np.round(page.middle(np.subtract(maze.size, 1)) + margin).astype(int)), floor)
    canvas = ImageDraw.Draw(image)
    for y, x in np.argwhere(maze.walls):
        canvas.rectangle(page.box((x, y)), wall)

    if titled:
        if has("bar", 0.4):
            canvas.rectangle([0, 0, image.width, 32 * FINE], chance.choice([wall, "#3060c0", "#cccccc"]))
        font = ImageFont.load_default(chance.randint(12, 24) * FINE)
        canvas.text((12 * FINE, 5 * FINE), "Find the way, Ellie!", floor if "bar" in style else wall, font)
    if framed:
        canvas.rectangle([0, 0, *np.subtract(image.size, 1)], None, chance.choice([wall, "grey"]), 2 * FINE)
    if has("route", 0.25):
        width = max(int(chance.uniform(0.1, 0.3) * pitch.min() * (1 - thickness)), FINE)
        canvas.line([page.middle(square) for square in solve(maze).route], chance.choice(["#e0a000", "#ff30d0"]), width)
    if has("coloured ends", 0.15 if has_gaps else 0.6):
        shape = chance.choice([canvas.rectangle, canvas.ellipse])
        for square, colour in (maze.start, "#00c000"), (maze.goals[0], "red"):
            shape(page.box(square, chance.uniform(0.7, 1) if not has_gaps else 1), colour)
    elif not has_gaps and "route" not in style:
        maze = Maze(maze.walls)
    elif has_gaps and has("arrows", 0.3):
        for square in maze.start, *maze.goals:
            draw_arrow(canvas, page, square, wall)
    return saved(image, chance, has), maze, (*style, wall, f"pitch {pitch[0] / FINE:.1f}", f"wall {thickness:.2f}")


def draw_arrow(canvas, page, gap, colour):
    """It points into a gap, and its tip is in it."""
    along = np.array([1, 0] if gap[0] % 2 == 0 else [0, 1]) * (1 if 0 in gap else -1)
    tip, size = np.array(page.middle(gap)), page.pitch.min() * (1 - page.thickness)
    head = [tip, *(tip - 0.6 * size * along + side * size * along[::-1] for side in (-0.3, 0.3))]
    canvas.polygon([tuple(point) for point in head], colour)
    canvas.line([tuple(tip - 0.5 * size * along), tuple(tip - 1.6 * size * along)], colour, max(int(size / 8), 1))


def saved(image, chance, has):
    size = image.width // FINE, image.height // FINE
    smoothing = [Image.Resampling.BOX, Image.Resampling.BILINEAR, Image.Resampling.LANCZOS]
    image = image.resize(size, chance.choice(smoothing) if has("smooth", 0.6) else Image.Resampling.NEAREST)
    if has("blurred", 0.08):
        image = image.filter(ImageFilter.GaussianBlur(0.6))
    image.save(file := BytesIO(), "JPEG" if has("lossy", 0.35) else "PNG", quality=chance.randint(55, 92))
    return file.getvalue()


WALLS = carved(Random(3), 9, 7)
WALLS[0, 3] = WALLS[-1, 15] = False
ROUTE = solve(Maze(WALLS, None, (3, 0), ((15, 14),))).route
CLOSED = carved(Random(5), 9, 7)


def drawn(walls=WALLS, wall=3, room=15, colours=()):
    """`colours` are pairs of a square and its colour."""
    squares = Image.fromarray(~walls).convert("RGB")
    for square, colour in colours:
        squares.putpixel(square, ImageColor.getrgb(colour))
    heights, widths = (np.resize([wall, room], length) for length in walls.shape)
    return ImageOps.expand(Image.fromarray(np.asarray(squares).repeat(heights, 0).repeat(widths, 1)), 30, "white")


def middle(square):
    """In a picture that `drawn` made with thin walls."""
    return 31 + 9 * square[0], 31 + 9 * square[1]


def tiles(walls, wall="black", floor="white", rule=None, side=24, marks=()):
    picture = Image.new("RGB", [side * length + bool(rule) for length in walls.T.shape])
    for (y, x), is_wall in np.ndenumerate(walls):
        colour = dict(marks).get((x, y), wall if is_wall else floor)
        ImageDraw.Draw(picture).rectangle([side * x, side * y, side * (x + 1), side * (y + 1)], colour, rule)
    return picture


def under_a_title_bar(picture, colour="#2c2c2c"):
    window = ImageOps.expand(picture, (0, 32, 0, 0), colour)
    ImageDraw.Draw(window).text((10, 8), "My maze", "white", ImageFont.load_default(14))
    return window


def reading_of(picture, **options):
    """`picture` is an image, or the bytes of a file."""
    if isinstance(picture, Image.Image):
        picture.save(file := BytesIO(), "PNG")
        picture = file.getvalue()
    return read_picture(picture, ReadOptions(**options))


def maze_in(picture, **options):
    reading = reading_of(picture, **options)
    assert reading.question is None
    return reading.maze


def walls_in(picture, **options):
    return maze_in(picture, **options).walls
