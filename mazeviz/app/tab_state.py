"""What a tab of the header remembers, so that coming back finds it as it was left."""

from typing import Any, NamedTuple, Self

from mazeviz.app.modes.mode import Mode
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import END, Moment


class TabState(NamedTuple):
    """The view alone. The user's work is in the document, whichever tab shows it."""

    mode: Mode  # with its camera, cursor, tool, overlays and walk
    chapter: Chapter
    overrides: dict[str, Any]
    moment: Moment
    paused: bool

    @classmethod
    def of(cls, mode: Mode) -> Self:
        session, player = mode.session, mode.player
        is_solved = session.chapter.has_goal and player.at_end  # it stays so, even if the route gets longer
        moment = END if is_solved else (player.paused and player.play_until) or player.requested
        return cls(mode, session.chapter, session.overrides, moment, player.paused)

    def restore(self, mode: Mode) -> None:
        """Into a new mode that shows the same maze."""
        left = self.mode
        if left.walk.is_active:
            mode.start_walk()
        else:
            mode.walk.pause()
            mode.player.paused = self.paused
            mode.player.seek(self.moment)
        mode.walk.fog = left.walk.fog
        mode.tool, mode.overlays, mode.unfolding = left.tool, left.overlays, left.unfolding
        mode.take_view_of(left)
