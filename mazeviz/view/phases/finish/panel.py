"""The panel while doors open or joins close."""

from dataclasses import dataclass

from mazeviz.model.tracks.generation import FinishTrack
from mazeviz.model.tracks.growth_history import cell_of
from mazeviz.view.chrome.column import Column
from mazeviz.view.phases.growth.inspector import draw_inspector
from mazeviz.view.scene import Scene


@dataclass(frozen=True)
class FinishPanel:
    title: str
    loose: str
    changed: str
    note: str

    def draw(self, column: Column, scene: Scene, finish: FinishTrack) -> None:
        theme = column.canvas.theme
        column.legend([
            (theme.regions[0], self.loose, finish.loose(scene.moment)),
            (theme.collapsed, self.changed, finish.changed(scene.moment)),
        ])  # fmt: skip
        if scene.cursor and (growth := scene.board.growth):
            draw_inspector(column, growth, cell_of(scene.cursor, growth.settings), scene.moment)
        else:
            column.title(self.title)
            column.note(self.note)


DOORS = FinishPanel(
    "Doors",
    "Sealed regions",
    "Squares opened",
    "Growth can wall a piece of floor in. One door into each makes every goal reachable.",
)
JOINS = FinishPanel(
    "Joins",
    "Free walls",
    "Squares added",
    "Each free wall is joined to the border, directly or through others, and no floor is cut off.",
)
