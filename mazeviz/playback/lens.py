"""What the user has asked to see of a show, beyond the usual."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Lens:
    all_routes: bool = False
    route: int | None = None  # of all those, the one that is picked out, from 0
    unfolded: bool = False
    inside: bool = False  # the code and the frontier, in the panel
    unshared: bool = False  # what the visited set saves
