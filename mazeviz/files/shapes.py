"""Masks for shaped mazes, from words or from a picture. A mask is bool [y, x], in cells."""

from math import ceil, sqrt

import numpy as np
import pygame
from PIL import Image, ImageChops

from mazeviz.engine.arrays import Mask
from mazeviz.engine.errors import BadInput
from mazeviz.engine.settings import LIMITS, within
from mazeviz.files.image.decoding import decode
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.graphics.letters import is_plain, lettering, missing
from mazeviz.view.graphics.printable import printable

Size = tuple[int, int]  # width, height

MAX_CHARACTERS = 200
MAX_SIDE = LIMITS["width"][1]
STROKE = 5  # cells: how wide the average stroke is made when no size is given
MIN_AREA, MAX_AREA = 48 * 48, 1000 * 1000  # cells, in the box of a size that is chosen
MIN_STROKE = 0.75  # cells: thinner letters cannot be read
MIN_KEPT = 0.25  # of a shape's area: with less, the shape has vanished

FONT_SIZE = 160  # pixels
EXTRA_BOLD = 8  # a named instance of Inter
LINE_GAP = FONT_SIZE // 5
BLANK, DISTINCT = 8, 48  # levels from the background's colour: mere noise, and plainly another colour


def mask_of_words(text: str, size: Size | None = None, max_side: int = MAX_SIDE) -> Mask:
    r"""The words in heavy letters, as large as fits in `size`. A line break, or a typed \n, starts a new line."""
    if len(text) > MAX_CHARACTERS:
        raise BadInput(f"the words can have at most {MAX_CHARACTERS} characters, not {len(text):,}")
    lines = [printable(line).strip() for line in text.replace("\\n", "\n").splitlines()]
    if unknown := missing("".join(lines)):
        raise BadInput(f"no font on this computer has {unknown:.20}")
    ink = _cropped(_lettered(lines), "the words are blank")
    return _scaled(ink, size or _natural_size(ink, max_side), Image.Resampling.BILINEAR, "the words vanish", MIN_STROKE)


def name_of_words(text: str) -> str:
    """The words on one line, short enough for the header."""
    return printable(" ".join(text.replace("\\n", " ").split()))[:40]


def mask_of_picture(data: bytes, size: Size | None = None, invert: bool = False, max_side: int = MAX_SIDE) -> Mask:
    """The opaque part of a picture file, or else what differs from its background, as large as fits in `size`."""
    picture = decode(data, keep_alpha=True)
    ink = _opaque_part(picture) or _foreground(picture.convert("RGB"))
    ink = _cropped(ImageChops.invert(ink) if invert else ink, "the picture is blank, so it has no shape")
    return _scaled(ink, size or _natural_size(ink, max_side), Image.Resampling.BOX, "the picture's shape vanishes")


def resized_mask(mask: Mask, size: Size) -> Mask:
    """The same shape, as large as fits in `size`."""
    return _scaled(_white_where(mask), size, Image.Resampling.BICUBIC, "the shape vanishes")


def _lettered(lines: list[str]) -> Image.Image:
    """The lines, centred one below another, in white on black."""
    # Other fonts have no heavy weight, and only BOLD thickens the letters that Inter sets beside theirs.
    weight = EXTRA_BOLD if all(map(is_plain, lines)) else BOLD
    drawn = []
    for line in filter(None, lines):
        surface, _ = lettering.__wrapped__(line, FONT_SIZE, weight, 0xFFFFFF)  # too large for the captions' cache
        drawn.append(Image.fromarray(pygame.surfarray.array_alpha(surface).T))
    width, top = max((line.width for line in drawn), default=0), 0
    page = Image.new("L", (width, sum(line.height + LINE_GAP for line in drawn)))
    for image in drawn:
        page.paste(image, ((width - image.width) // 2, top))
        top += image.height + LINE_GAP
    return page


def _opaque_part(picture: Image.Image) -> Image.Image | None:
    """White where the picture is opaque; None if no part of it is much clearer than the rest."""
    if picture.mode != "RGBA":
        return None
    alpha = np.asarray(picture.getchannel("A"))
    half = int(alpha.max()) // 2
    return _white_where(alpha > half) if alpha.min() <= half else None


def _foreground(picture: Image.Image) -> Image.Image:
    """White where the picture differs from its background, which is the usual colour along its edges."""
    width, height = picture.size
    sides = (0, 0, width, 1), (0, height - 1, width, height), (0, 0, 1, height), (width - 1, 0, width, height)
    edge = np.concatenate([np.asarray(picture.crop(side)).reshape(-1, 3) for side in sides])
    # The pixel nearest the median, since the median itself may be a colour that the picture lacks.
    background = edge[abs(edge - np.median(edge, axis=0)).sum(axis=1).argmin()]
    red, green, blue = ImageChops.difference(
        picture, Image.new("RGB", picture.size, tuple(background.tolist()))
    ).split()
    difference = np.asarray(ImageChops.lighter(ImageChops.lighter(red, green), blue))
    return _white_where(difference > np.clip(difference.max() // 2, BLANK, DISTINCT))


def _white_where(pixels: Mask) -> Image.Image:
    return Image.fromarray(pixels).convert("L")


def _cropped(ink: Image.Image, message_if_blank: str) -> Image.Image:
    if not (box := ink.getbbox()):
        raise BadInput(message_if_blank)
    return ink.crop(box)


def _stroke_width(ink: Image.Image) -> float:
    """The average, in pixels: a long stroke has an outline of twice its length."""
    shape = np.pad(np.asarray(ink) > 127, 1)
    outline = np.count_nonzero(shape[1:] != shape[:-1]) + np.count_nonzero(shape[:, 1:] != shape[:, :-1])
    return 2 * int(np.count_nonzero(shape)) / max(int(outline), 1)


def _natural_size(ink: Image.Image, max_side: int) -> Size:
    """A box in which the strokes are wide enough for a maze."""
    pixels = ink.width * ink.height
    for_strokes = STROKE / max(_stroke_width(ink), 0.5)
    scale = min(max(for_strokes, sqrt(MIN_AREA / pixels)), sqrt(MAX_AREA / pixels))
    return min(ceil(ink.width * scale), max_side), min(ceil(ink.height * scale), max_side)


def _fitted(ink: Image.Image, box: Size) -> Size:
    """The largest size with the ink's proportions that fits in the box. Given as the box, it yields itself."""
    width, height = within("width", box[0], *LIMITS["width"]), within("height", box[1], *LIMITS["height"])
    if width * ink.height <= height * ink.width:
        return width, ceil(ink.height * width / ink.width)
    return ceil(ink.width * height / ink.height), height


def _scaled(ink: Image.Image, box: Size, resampling: Image.Resampling, fault: str, min_stroke: float = 0) -> Mask:
    """The cells that are at least half ink, as many as fit in the box. `fault` is said if too few are left."""
    width, height = _fitted(ink, box)
    cover = np.asarray(ink.resize((width, height), resampling))
    mask = cover > 127
    is_too_thin = min_stroke and _stroke_width(ink) * width / ink.width < min_stroke
    if is_too_thin or mask.mean() <= MIN_KEPT * cover.mean() / 255:
        raise BadInput(f"{fault} at {width}x{height} cells: choose a larger size")
    return mask
