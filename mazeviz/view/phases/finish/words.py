"""One plain sentence for each step of the doors and of the joins."""

from mazeviz.model.tracks.generation import FinishTrack
from mazeviz.view.scene import Scene
from mazeviz.view.words import some


def doors_caption(scene: Scene, doors: FinishTrack) -> str:
    loose, opened = doors.loose(scene.moment), doors.changed(scene.moment)
    if not opened:
        sealed = some(loose, "region is", "regions are")
        return f"{sealed} sealed off from the rest of the floor." if loose else "No region is sealed off."
    rest = f"{some(loose, 'region is', 'regions are')} still sealed" if loose else "all the floor is one region"
    return f"Doors have opened {some(opened, 'wall square')}: {rest}."


def joins_caption(scene: Scene, joins: FinishTrack) -> str:
    loose, added = joins.loose(scene.moment), joins.changed(scene.moment)
    if not added:
        return f"{some(loose, 'wall stands', 'walls stand')} free of the border." if loose else "No wall stands free."
    rest = f"{some(loose, 'wall still stands', 'walls still stand')} free" if loose else "no wall stands free"
    return f"Joins have added {some(added, 'wall square')}: {rest}."
