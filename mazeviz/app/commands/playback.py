"""Commands that move the playhead."""

from functools import partial

from mazeviz.app.app import App
from mazeviz.app.autoplay import Autoplay
from mazeviz.app.choices import next_level
from mazeviz.app.commands.command import Command
from mazeviz.app.requirements import (
    AT_DESK,
    HAS_GOAL,
    NO_GOAL,
    ON_TIMELINE,
    Requirement,
)
from mazeviz.engine.errors import BadInput
from mazeviz.model.moment import BEGINNING, END, MAZE_READY, Moment, Phase
from mazeviz.model.player import SPEEDS
from mazeviz.view.camera import NEAR

HAS_CONTRADICTION = Requirement(
    lambda app: any(track.contradictions for track in app.timeline.tracks.values()),
    "This maze meets no contradiction. One that grows from the sample called tangle nearly always does.",
)


def play_or_pause(app: App) -> None:
    was_running = app.player.playing or app.controller.unattended
    player = app.take_playhead()
    if was_running:
        player.pause()
    elif not player.at_end:
        player.play()
    elif app.chapter.has_goal:
        app.mode.replay_search()
    elif app.chapter.lacks_goal:
        app.mode.search_to_suggested_goal()
    else:
        raise BadInput(NO_GOAL)


def play_backwards(app: App) -> None:
    player = app.take_playhead()
    if player.playing and player.play_until == BEGINNING:
        player.pause()
    else:
        player.play(BEGINNING)


def step(app: App, way: int) -> None:
    if way > 0 and app.player.resting_moment == MAZE_READY and not app.chapter.has_goal:
        raise BadInput(NO_GOAL)
    app.take_playhead(keep_camera=True).step(way)


def fine_step(app: App, way: int) -> None:
    app.take_playhead(keep_camera=True).fine_step(way)
    if square := app.timeline.part_at(app.player.moment):
        camera, (left, top) = app.mode.camera, app.session.board.corner
        camera.follow((square[0] + left, square[1] + top), 16 if camera.scale < NEAR else 0)


def jump(app: App, moment: Moment) -> None:
    """Going past the choice of a goal takes the default one. Only End stops there."""
    player = app.take_playhead()
    if moment > MAZE_READY and moment != END:
        app.mode.take_default_goal()
    player.seek(moment)


def next_contradiction(app: App) -> None:
    """Pause at the next contradiction. After the last comes the first."""
    player, steps = app.take_playhead(), app.timeline.tracks[Phase.GROW].contradictions
    moments = [Moment(Phase.GROW, step) for step in steps]
    player.hold(next((moment for moment in moments if moment > player.resting_moment), moments[0]))


def replay(app: App) -> None:
    app.take_playhead()
    app.mode.replay_search()


def set_speed(app: App, speed: float) -> None:
    app.player.speed = speed
    if not app.player.paused:
        app.player.rate = None


def change_speed(app: App, way: int) -> None:
    set_speed(app, next_level(SPEEDS, app.player.speed, way))


def speed_command(speed: float) -> Command:
    label, action = f"Speed {speed:g}×", partial(set_speed, speed=speed)
    return Command(f"speed.{speed:g}", label, action, checked=lambda app: app.player.speed == speed, listed=False)


def start_loop(app: App) -> None:
    app.hand_to(Autoplay(app))
    app.say("Looping: one maze after another. L stops it.")


def is_looping(app: App) -> bool:
    return isinstance(app.controller, Autoplay)


# fmt: off
PLAYBACK = [
    Command("play.toggle", "Play or pause", play_or_pause, "Space", (ON_TIMELINE,), words="stop resume start"),
    Command("play.forward", "One step forward", partial(step, way=1), "X", (ON_TIMELINE,), repeats=True),
    Command("play.back", "One step back", partial(step, way=-1), "Z", (ON_TIMELINE,), repeats=True),
    Command("play.fine_forward", "Forward one cell, square, ring or line", partial(fine_step, way=1), "Shift+X",
            (ON_TIMELINE,), repeats=True),
    Command("play.fine_back", "Back one cell, square, ring or line", partial(fine_step, way=-1), "Shift+Z",
            (ON_TIMELINE,), repeats=True),
    Command("play.backwards", "Play backwards", play_backwards, "V", (ON_TIMELINE,), words="reverse rewind"),
    Command("play.beginning", "Go to the beginning", partial(jump, moment=BEGINNING), "Home Ctrl+Left", (ON_TIMELINE,),
            words="rewind restart"),
    Command("play.end", "Skip to the end", partial(jump, moment=END), "End Ctrl+Right", (ON_TIMELINE,), words="finish"),
    Command("play.contradiction", "Go to the next contradiction", next_contradiction, needs=(HAS_CONTRADICTION,),
            words="backtrack stuck taken back seam"),
    Command("play.replay", "Replay the search", replay, "R", (HAS_GOAL,), words="again"),
    Command("play.faster", "Faster", partial(change_speed, way=1), "+ = U", words="speed"),
    Command("play.slower", "Slower", partial(change_speed, way=-1), "- _ J", words="speed"),
    *map(speed_command, SPEEDS),
    Command("play.loop", "Loop: one maze after another", start_loop, "L", (AT_DESK,), is_looping,
            "autoplay screensaver demo unattended"),
]
# fmt: on
