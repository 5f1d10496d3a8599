"""How a stop of a talk looks: its camera and its words."""

from dataclasses import replace

from mazeviz.model.placed_stops import OPENING, PlacedStop, filled_in, placed_stops
from mazeviz.model.question import Question
from mazeviz.model.stop import Stop
from mazeviz.model.timeline import Timeline
from mazeviz.view.camera import GENTLE, Camera
from mazeviz.view.chrome.cards import FIGURES
from mazeviz.view.layout import Look
from mazeviz.view.question import ASKED
from mazeviz.view.renderer import lay_out_and_fit
from mazeviz.view.scene import Card, Scene


def aim_at(placed: PlacedStop, camera: Camera) -> None:
    if placed.stop.view.shot:
        camera.take(placed.stop.view.shot)
    elif placed.landmark.close_up:
        camera.close_up(*placed.landmark.close_up)
    else:
        camera.fit(GENTLE)


def add_words(scene: Scene, placed: PlacedStop) -> None:
    stop, landmark = placed.stop, placed.landmark
    scene.caption, scene.cells = filled_in(stop.caption, scene.timeline), landmark.cells
    if stop.question:
        scene.caption, scene.overview = scene.caption or ("" if stop.title else ASKED), False
        scene.question = scene.question or Question()
    if stop.view.cursor:
        scene.stop_cursor = scene.timeline.chapter.nearest(stop.view.cursor)
        scene.cursor, scene.cursor_is_idle = scene.cursor or scene.stop_cursor, False
    if stop.title:
        scene.card = Card(filled_in(stop.title, scene.timeline), scene.caption, over_board=stop.at == OPENING)
        if scene.card.over_board and scene.look.present:
            scene.look = replace(scene.look, clean=True)
    elif landmark.name in FIGURES:
        scene.card = Card(figure=landmark.name)


def scene_at_stop(timeline: Timeline, stop: Stop, look: Look, size: tuple[int, int]) -> Scene | None:
    """A stop at rest, for a preview. None if it has no place on this timeline."""
    if not (places := placed_stops(timeline, [stop])):
        return None
    placed, overlays = places[0], stop.view.overlays
    look = replace(look, panel=bool(stop.view.panel or overlays.code_panel))
    scene = Scene(timeline, timeline.clamp(placed.moment), look, overlays=overlays, paused=True)
    scene.unfolding = 1 if overlays.unfolded else 0
    add_words(scene, placed)
    lay_out_and_fit(size, scene)
    aim_at(placed, scene.camera)
    scene.camera.view = scene.camera.target
    return scene.still()
