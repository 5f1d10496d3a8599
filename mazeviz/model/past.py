"""The states before and after the present one, for undo and redo, and the talk that was last set aside."""

from mazeviz.model.snapshot import Snapshot
from mazeviz.model.talk import Talk
from mazeviz.model.work import Work


class Past:
    def __init__(self) -> None:
        self.before: list[Snapshot] = []
        self.after: list[Snapshot] = []
        self.parked: Snapshot | None = None  # the last talk that was left for another maze
        self._spared: Talk | None = None  # the last one that undo would have put at risk

    @property
    def latest(self) -> Snapshot | None:
        return self.before[-1] if self.before else None

    def remember(self, now: Snapshot) -> None:
        self.before.append(now)
        self.after.clear()

    def travel(self, now: Snapshot, *, forward: bool) -> Snapshot | None:
        """Gives the state to go to, if there is one."""
        source, sink = (self.after, self.before) if forward else (self.before, self.after)
        if not source:
            return None
        sink.append(now)
        return source.pop()

    def undo_needs_spare(self, now: Snapshot) -> bool:
        """Undoing may be only looking back, and the next change forgets the way forward. One spare serves a run."""
        loses = self.latest and self.latest.work is now.work and self.latest.talk.lacks(now.talk)
        if not loses or (self._spared and not self._spared.lacks(now.talk)):
            return False
        self._spared = now.talk
        return True

    def leave(self, now: Snapshot) -> None:
        """For other work. A lone maze with stops counts as a talk, unless a real one is already set aside."""
        work, talk = now.work, now.talk
        has_stops = work.outlined or talk.chapter.user_edits.stops
        if talk.chapters[1:] or work.home or (has_stops and (not self.parked or self.parked.work is work)):
            self.parked = now
        work.left_as, self._spared = talk, None

    def last_visit(self, work: Work, *, endless: bool) -> Snapshot | None:
        """The latest state of work other than this that was on the plane, or that was not."""
        others = (there for there in reversed(self.before) if there.work is not work)
        return next((there for there in others if bool(there.talk.chapter.plane) == endless), None)
