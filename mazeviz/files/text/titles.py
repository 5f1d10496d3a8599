"""Tells the titles round a text maze from its rows."""

import re

WALLS = "#█%"
Line = tuple[int, str]  # its number, from 1, and its text

WORD = re.compile(r"[^\W\d_]{2,}")
NO_WORD = re.compile(r"(?i)(.)\1+|[sg]+|[ab]{2}|[se]{2}|[pgo]+")  # markers side by side, or a run of one letter
ORNAMENT = re.compile(r"^\s*[#█%]+\s|\s[#█%]+$|#\d|\d%")  # the walls that a title may have
SQUARES = re.compile(r"(?:[#█%. $!*]|\b[SGABEP]\b)*")
RULE = re.compile(r"\s*(={3,}|-{3,}|#)")  # an underline, or an empty line of a comment


def without_titles(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The rows, and the lines above and below them."""
    width = max((len(line) for _, line in lines if not has_word(line) and not RULE.fullmatch(line)), default=0)

    def skipped(lines: list[Line]) -> int:
        for count, (_, line) in enumerate(lines):
            trim = line.strip() == "```" or (count and width > 2 and RULE.fullmatch(line))
            if not trim and not is_title(line, width):
                return count
        return len(lines)

    first = skipped(lines)
    last = len(lines) - skipped(lines[first:][::-1])
    return lines[first:last], lines[:first] + lines[last:]


def has_word(line: str) -> bool:
    return any(not NO_WORD.fullmatch(word[0]) for word in WORD.finditer(line))


def is_title(line: str, width: int) -> bool:
    """A line with a word in it, unless it could as well be a damaged row.

    >>> [is_title(line, 9) for line in ("# My maze", "## Maze #3 ##", "##oops###", "# oops  #", "#S      # in")]
    [True, True, False, False, False]
    """
    words, walls = ORNAMENT.sub("", line), sum(map(line.count, WALLS))
    framed = walls > 1 and line[-1] in WALLS
    as_wide = len(line) == width and (framed or walls + line.count(".") >= width / 2)
    squares = found[0] if (found := SQUARES.match(line)) else ""
    annotated = squares.strip() and len(squares) >= max(width - 1, 4) and not framed
    drawn = sum(map(words.count, WALLS)) > 1 or words.count(".") >= max(width / 2, 4)
    return has_word(line) and not (as_wide or annotated or drawn)
