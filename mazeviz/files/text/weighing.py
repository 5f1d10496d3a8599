"""Weighs which of two kinds of symbol is wall: by what each suggests, and by the maze that each would make."""

from mazeviz.files.plausibility import wall_score
from mazeviz.files.text.doubts import may_be_negative, may_be_paths, shows_too_little
from mazeviz.files.text.sheet import Sheet
from mazeviz.files.text.symbols import leaning

BEYOND_DOUBT = 12  # a lead in leaning that no shape overturns
SLIGHT = 1  # a lead in leaning that is only a habit, as of 1 over 0


def lead_of(sheet: Sheet, wall: str, floor: str) -> float:
    """By how much this way round is likelier than the other. It is 0 where both make sense."""
    leans = leaning(wall) - leaning(floor)
    if leans >= BEYOND_DOUBT:
        return leans
    walls, others = sheet.mask(wall), sheet.mask(floor)
    ends = sheet.mask(symbol for symbol, count in sheet.counts.items() if count == 1 and symbol not in wall + floor)
    lead = leans + wall_score(walls, ends) - wall_score(others, ends)
    if lead > 0:
        return 0 if may_be_paths(walls, ends) or (leans <= SLIGHT and may_be_negative(walls, ends)) else lead
    is_too_little = leans and shows_too_little(others, ends)
    return 0 if is_too_little or may_be_negative(others, ends) else lead
