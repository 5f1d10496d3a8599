"""Numbers and names as the captions put them."""

from collections.abc import Sequence
from math import floor, log10

# The best route under each rule, by moves and by cost.
ROUTES = {"shortest": "shortest route", "safe": "shortest safe route", "collect": "shortest collecting walk"}
CHEAPEST = {"shortest": "cheapest route", "safe": "cheapest safe route"}


def some(count: int, one: str, many: str = "") -> str:
    """
    >>> some(1, "cell"), some(1200, "cell"), some(2, "door opens", "doors open")
    ('1 cell', '1,200 cells', '2 doors open')
    """
    return f"{count:,} {noun_for(count, one, many)}"


def noun_for(count: int | None, one: str, many: str = "") -> str:
    return one if count == 1 else many or one + "s"


def figure(count: int) -> str:
    """
    >>> figure(3696), figure(31 * 10**400)
    ('3,696', '3.1×10⁴⁰¹')
    """
    if count < 10**9:
        return f"{count:,}"
    power = floor(log10(count) + 1e-12)
    raised = str(power).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{count * 10 // 10**power / 10}×10{raised}"


def listed(names: Sequence[str], conjunction: str = "and") -> str:
    """
    >>> listed("abc"), listed("a")
    ('a, b and c', 'a')
    """
    return f" {conjunction} ".join(filter(None, (", ".join(names[:-1]), names[-1])))
