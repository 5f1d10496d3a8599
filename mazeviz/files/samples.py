"""Reads a sample, the small drawing that a maze can grow from, out of text or a picture."""

import re
import warnings
from io import BytesIO

import numpy as np
from PIL import Image

from mazeviz.engine.arrays import Mask
from mazeviz.engine.errors import BadInput
from mazeviz.engine.sample import MAX_SAMPLE
from mazeviz.files.image.decoding import FORMATS, decode, is_binary
from mazeviz.files.text.rows import Line, decoded, lines_of

MAX_TEXT = 2**16  # bytes: room for the largest sample in UTF-16, with notes round it
LIMIT = f"a sample can be at most {MAX_SAMPLE} squares a side"
BOTH = "a sample needs both wall (#) and floor (.)"
SEPARATED = re.compile(r".([ ,;|\t])(.\1)*.")  # as in `#,.,#`


def read_sample(data: bytes, invert: bool = False) -> Mask:
    """The sample in a file, as bool [y, x] with true for wall. `invert` swaps wall and floor."""
    size = _picture_size(data)
    if size and max(size) > MAX_SAMPLE:
        raise BadInput(f"it is {size[0]}x{size[1]} pixels, but a pixel is a square, and {LIMIT}")
    walls = _walls_of_picture(data) if size or is_binary(data) else _walls_of_text(data)
    return ~walls if invert else walls


def _picture_size(data: bytes) -> tuple[int, int] | None:
    """A picture's size, from its header alone. None if the data is no picture."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=FORMATS) as image:
            return image.size
    except Image.DecompressionBombError as error:
        raise BadInput(f"it has over {Image.MAX_IMAGE_PIXELS:,} pixels, but {LIMIT}") from error
    except Exception:  # Pillow's decoders raise all sorts
        return None


def _walls_of_picture(data: bytes) -> Mask:
    greys = np.asarray(decode(data).convert("L"), int)
    if greys.min() == greys.max():
        raise BadInput("no pixel is darker than another, but a sample needs both wall (dark) and floor (light)")
    walls: Mask = 2 * greys < greys.min() + greys.max()
    return walls


def _walls_of_text(data: bytes) -> Mask:
    if len(data) > MAX_TEXT:
        raise BadInput(f"it is {len(data):,} bytes of text, but {LIMIT}")
    lines = _drawn_lines(lines_of(decoded(data)))
    rows = [line.text.strip() for line in lines]
    if not any("#" in row for row in rows):
        raise BadInput(f"it has no wall, but {BOTH}")
    symbols = set("".join(rows))
    spaces_are_floor = " " in symbols or symbols == {"#"}
    width = max(len(line.text.rstrip() if spaces_are_floor else line.text.strip()) for line in lines)
    if max(width, len(rows)) > MAX_SAMPLE:
        raise BadInput(f"it is {width}x{len(rows)} squares, but {LIMIT}")
    _check_symbols(lines)
    rows = _spaced_rows(lines, width) if spaces_are_floor else _even_rows(lines)
    walls = np.array([[symbol == "#" for symbol in row] for row in rows])
    if walls.all():
        raise BadInput(f"it has no floor, but {BOTH}")
    return walls


def _is_words(line: Line) -> bool:
    """Whether a line is a title, a note or a code fence. Rows may have a few letters, for floor or for markers."""
    return len(set(filter(str.isalpha, line.text)) - set("SG")) > 2 or line.text.lstrip().startswith("```")


def _drawn_lines(lines: list[Line]) -> list[Line]:
    """The lines without the words and the empty lines above and below the drawing."""
    drawn = [at for at, line in enumerate(lines) if not line.blank and not _is_words(line)]
    if not drawn:
        return []
    first, last = drawn[0], drawn[-1]
    if set("".join(lines[at].text for at in drawn)) <= set("# "):  # a line of spaces may then be a row of floor
        for line in lines[:first][-1:] + lines[last + 1 :][:1]:
            if line.text.isspace():
                raise BadInput(f"line {line.number} may be floor or only spacing: write floor as dots")
    return lines[first : last + 1]


def _check_symbols(lines: list[Line]) -> None:
    """Refuse what would be read as floor, but may not be meant as squares."""
    beside_walls = {symbol for line in lines if "#" in line.text for symbol in line.text.strip()}
    for line in lines:
        is_unlike_the_rest = beside_walls != {"#"} and not line.blank and beside_walls.isdisjoint(line.text.strip())
        if _is_words(line) or is_unlike_the_rest:
            raise BadInput(f"line {line.number} may not be a row of the sample: delete it, or write floor as dots")
        if "\t" in line.text.strip():
            raise BadInput(f"line {line.number} has a tab: write one character for each square")
    if len(beside_walls - {"#"}) > 1 and all(SEPARATED.fullmatch(line.text.strip()) for line in lines):
        raise BadInput("every other character may only separate its squares: write one character for each square")


def _spaced_rows(lines: list[Line], width: int) -> list[str]:
    """Rows whose floor is spaces, which an editor may have stripped. A sample wraps round, so a margin would count."""
    is_indented = all(line.blank or line.text[0].isspace() for line in lines)
    if is_indented or any(len(line.text) > width for line in lines):
        side = "left" if is_indented else "right"
        raise BadInput(f"the spaces at its {side} may be floor or only a margin: write floor as dots")
    return [line.text.ljust(width) for line in lines]


def _even_rows(lines: list[Line]) -> list[str]:
    """Rows whose floor is visible, so that spaces round them mean nothing."""
    rows = [line.text.strip() for line in lines]
    for line, row in zip(lines, rows, strict=True):
        if len(row) != len(rows[0]):
            raise BadInput(
                f"its rows differ in length: line {lines[0].number} has {len(rows[0])} squares, "
                f"but line {line.number} has {len(row)}"
            )
    return rows
