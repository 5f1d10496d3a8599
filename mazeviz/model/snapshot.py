"""A piece of work as it stood at some time: an entry for undo, or something to keep."""

from typing import NamedTuple

from mazeviz.model.explorer import Explorer, Standing
from mazeviz.model.moment import Moment
from mazeviz.model.talk import Talk
from mazeviz.model.walker import Walker
from mazeviz.model.work import Work

Walk = str | Standing  # a walk as it is saved: its moves, or its standing on the plane


class Snapshot(NamedTuple):
    work: Work
    talk: Talk
    moment: Moment
    paused: bool
    walk: Walker | Explorer | Walk  # on foot, or as it was saved; empty for none

    @property
    def saved_walk(self) -> Walk:
        if isinstance(self.walk, Explorer):
            return self.walk.standing if self.walk.has_set_out else ""
        return self.walk.walk if isinstance(self.walk, Walker) else self.walk
