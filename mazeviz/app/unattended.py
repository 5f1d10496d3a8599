"""The loop: grow, pick a far goal, solve, fade, next maze."""

from mazeviz.app.actions.editing import new_maze
from mazeviz.app.state import State
from mazeviz.playback import edits

LINGER, FADE = 3.0, 0.7  # seconds at normal speed


class Unattended:
    def __init__(self) -> None:
        self.ended = 0.0  # seconds since the route was complete
        self.fade = 0.0

    def update(self, state: State, seconds: float) -> None:
        seconds *= state.player.speed
        running = state.looping and not state.player.paused
        done = running and state.show.goals and state.timeline.at_end(state.player.moment)
        self.ended = self.ended + seconds if done else 0
        self.fade = min(max(self.fade + seconds / FADE * (1 if self.ended > LINGER else -1), 0), 1)
        session, visits = state.session, state.board.visits
        if self.ended > LINGER + FADE:
            if state.show.settings:
                new_maze(state, undoable=not session.work.is_untouched(state.show))
            else:
                state.rewind()
        elif running and not state.show.goals and state.finished and visits and visits.done and visits.tree.size:
            show = edits.with_goal(state.show, visits.tree.position(visits.tree.order[visits.tree.size - 1]))
            if session.work.is_untouched(state.show):  # the loop's own goal is no work to keep
                session.work.given = show
            session.change(show, undoable=False)
            state.player.play()
