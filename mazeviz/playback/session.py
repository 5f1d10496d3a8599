"""The live show with its timeline and player, and the shows before and after it for undo and redo."""

from dataclasses import replace

from mazeviz.playback.moment import END, Moment, Phase
from mazeviz.playback.player import Player
from mazeviz.playback.show import Show
from mazeviz.playback.timeline import Timeline

Saved = tuple[Show, Moment, bool]  # and whether it was paused
QUICK_SQUARES = 500**2  # up to this size, a change is worked out before the next frame


class Session:
    def __init__(self, show: Show, speed: float = 1) -> None:
        self.player = Player(Timeline(show), speed)
        self.past: list[Saved] = []
        self.future: list[Saved] = []

    @property
    def timeline(self) -> Timeline:
        return self.player.timeline

    @property
    def show(self) -> Show:
        return self.timeline.show

    def snapshot(self) -> Saved:
        """A show that was worked on takes its finished maze along, to be saved with it."""
        show = self.show
        if show != show.untouched and not show.base:
            show = replace(show, base=self.timeline.base)
        return show, self.player.landing, self.player.paused

    def change(self, show: Show, *, undoable: bool = True) -> bool:
        """Put another show in place, and say whether it differs. A playhead at the end stays at the end."""
        if show == self.show:
            return False
        if undoable:
            self.past.append(self.snapshot())
            self.future.clear()
        player = self.player
        if player.moment.phase >= Phase.SEARCH and self.timeline.at_end(player.moment):
            player.wanted = END
        player.timeline = Timeline(show, self.timeline)
        if show.size[0] * show.size[1] <= QUICK_SQUARES:
            self.timeline.wait(0.1)
        return True

    def undo(self) -> bool:
        return self._travel(self.past, self.future)

    def redo(self) -> bool:
        return self._travel(self.future, self.past)

    def _travel(self, source: list[Saved], sink: list[Saved]) -> bool:
        if not source:
            return False
        sink.append(self.snapshot())
        show, moment, self.player.paused = source.pop()
        self.change(show, undoable=False)
        self.player.seek(moment)
        return True
