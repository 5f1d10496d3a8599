"""What commands and exports may need, each with the reason to give if it is lacking."""

from collections.abc import Callable
from typing import NamedTuple

from mazeviz.app.app import App
from mazeviz.app.modes.maze import STILL_GROWING
from mazeviz.app.venues import DESK, STAGE
from mazeviz.model.moment import Phase

NO_GOAL = "Pick a goal first: click a square, or press Enter."


class Requirement(NamedTuple):
    holds: Callable[[App], object]
    reason: str  # for the user, if it does not


def refusal(app: App, needs: tuple[Requirement, ...]) -> str:
    """The reason of the first that is not met, if any."""
    return next((need.reason for need in needs if not need.holds(app)), "")


def only_by_controller(reason: str) -> Requirement:
    """For a command that does nothing unless it is one of the controller's own."""
    return Requirement(lambda _: False, reason)


FINITE = Requirement(
    lambda app: not app.chapter.plane, "That is for a maze with an edge. The Maze tab goes back to one."
)
ENDLESS = Requirement(lambda app: app.chapter.plane, "That is for the endless maze.")
FINISHED_MAZE = Requirement(
    lambda app: app.chapter.plane or (app.session.board.maze and app.player.moment.phase > Phase.GROW), STILL_GROWING
)
HAS_GOAL = Requirement(lambda app: app.chapter.has_goal, NO_GOAL)
HAS_SEARCH = Requirement(
    lambda app: not app.chapter.plane or app.chapter.goals, "Search first: click a square, or press Enter."
)
ON_TIMELINE = Requirement(lambda app: HAS_SEARCH.holds(app) or app.session is not app.user_session, NO_GOAL)
SAME_WALLS = Requirement(
    lambda app: not app.timeline.comparison or app.timeline.comparison.one_maze,
    "These boards are different mazes, so only the start and goal can move.",
)
ONE_BOARD = Requirement(lambda app: not app.chapter.compare, "That needs one board. The Maze tab goes back to it.")
AT_DESK = Requirement(lambda app: app.venue is DESK, "That cannot be done while presenting. Shift+Esc stops.")
ON_STAGE = Requirement(lambda app: app.venue is STAGE, "No talk is being presented. F5 begins one.")
