"""What moves by elapsed time alone: the walker, the camera, the unfolding tree, and the growth of the plane."""

from math import hypot, sqrt

from mazeviz.app.state import State
from mazeviz.model.explorer import Explorer
from mazeviz.view.camera import EndlessCamera
from mazeviz.view.colour import ramp
from mazeviz.view.reward import BURST_SECONDS, REWARD_SECONDS

UNFOLD_SECONDS = 1.8
AT_ONCE = 1000  # seconds, by when any easing is over
GROWN, GROWING = 0.62, 1.45  # at walking scale, how far from the middle the plane is so, in half views
RESTING = 2, 9  # idle seconds, between which the growth goes on to the board's corners


def move(state: State, seconds: float) -> None:
    motion, on_foot, camera = seconds if state.look.eased else AT_ONCE, state.on_foot, state.camera
    if on_foot and on_foot is state.pilot:
        on_foot.since_arrival += motion
    elif on_foot:
        stepping = on_foot.lag
        on_foot.update(motion)
        if stepping:
            state.centre_on_foot() if state.chapter.plane else camera.follow(on_foot.drawn_at)
    state.unfolding = min(max(state.unfolding + motion / UNFOLD_SECONDS * (1 if state.unfolds else -1), 0), 1)
    camera.update(motion)
    if isinstance(on_foot, Explorer) and isinstance(camera, EndlessCamera):
        on_foot.look()  # the ground may have come since the last step
        rested = 0 if state.pilot else ramp(state.idle, *RESTING)
        on_foot.chunk_cache.grow(camera.box, camera.view[:2], reach_of(camera, rested), motion)


def reach_of(camera: EndlessCamera, rested: float) -> tuple[float, float]:
    """Close up, the board's edges are still growing. From afar, or once the user has rested, all in view grows."""
    view = camera.box
    half, corner = sqrt(view.width * view.height) / 2, hypot(view.width, view.height) / 2 + 32
    whole = max(1 - ramp(camera.scale / camera.walking_scale, 0.15, 0.6), rested)
    grown = max(GROWN * half, 14) * (1 - whole) + corner * whole
    return grown, grown + (GROWING - GROWN) * half


def is_moving(state: State) -> bool:
    on_foot = state.on_foot
    if on_foot and (on_foot.lag or on_foot.since_arrival < BURST_SECONDS) and on_foot is not state.pilot:
        return True
    growing = isinstance(on_foot, Explorer) and (
        on_foot.chunk_cache.growing or on_foot.chunk_cache.pending or state.idle < RESTING[1]
    )
    return (
        bool(growing)
        or state.camera.moving
        or state.unfolding != state.unfolds
        or state.player.since_arrival < REWARD_SECONDS
    )
