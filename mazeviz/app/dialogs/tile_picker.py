"""The dialog for picking a cell's tile by hand."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from mazeviz.app.modes.maze import STILL_GROWING
from mazeviz.app.modes.mode import Mode
from mazeviz.engine.errors import BadInput
from mazeviz.engine.settings import Pick
from mazeviz.engine.tiles import ALL, members
from mazeviz.model.edits import with_pick
from mazeviz.model.moment import Moment, Phase
from mazeviz.model.tracks.tile_rule.history import cell_of
from mazeviz.model.tracks.tile_rule.track import TileTrack
from mazeviz.view.graphics.canvas import CENTRE, Canvas, Point, Target
from mazeviz.view.layout import Layout
from mazeviz.view.tile_rule.cards import draw_tile
from mazeviz.view.widgets.basic import CustomWidget, Widget, draw_focus_ring
from mazeviz.view.widgets.dialog import Dialog, Hint

TILE, PITCH = 42, 54  # design pixels


class TilePicker(Dialog):
    title = "Pick this cell’s tile"
    padding = 12
    dims = False
    hints = Hint("← →", "choose a tile"), Hint("Enter", "take it"), Hint("Esc", "cancel")
    wants_digits = True

    def __init__(self, mode: Mode) -> None:
        """Pauses the show until it is closed. Raises BadInput if the cell under the cursor has no choice left."""
        super().__init__()
        growth, player = mode.session.board.growth, mode.player
        assert isinstance(growth, TileTrack)
        moment = Moment(Phase.GROW, max(player.moment.current, 1))
        self.mode, self.growth, self.step = mode, growth, moment.current
        mode.cursor.put(square := mode.cursor.pointed)
        self.cell = cell_of(square, growth.settings)
        if not growth.settings.inside[self.cell[::-1]]:
            raise BadInput("That is outside the shape.")
        if growth.summaries[self.step - 1].kind == "done":
            raise BadInput("Growth is over. Step back with Z to pick a tile.")
        if (state := growth.cell(self.cell, moment)).decided:
            raise BadInput(f"{STILL_GROWING} To pick a tile by hand, choose a cell that has none yet.")
        self.tiles, self.chosen = members(state.tiles or ALL), 0
        self.width = max(len(self.tiles) * PITCH, 170) + 2 * self.padding
        self.was_playing = player.playing
        player.hold(moment)

    def content(self) -> Sequence[Widget]:
        return [CustomWidget(self._draw_tiles, TILE + 28)]

    def _draw_tiles(self, canvas: Canvas, rect: Rect) -> None:
        theme, side = canvas.theme, 2 * canvas.px(TILE / 2)
        for place, tile in enumerate(self.tiles):
            x = rect.centerx + (place - (len(self.tiles) - 1) / 2) * canvas.px(PITCH) - side / 2
            box = Rect(x, rect.y + canvas.px(4), side, side)
            draw_tile(canvas, box, tile, theme.colonies[0] if place == self.chosen else theme.maybe_wall, theme.chip)
            if place == self.chosen:
                draw_focus_ring(canvas, box.inflate(canvas.px(10), canvas.px(10)))
            canvas.text(str(place + 1), (box.centerx, box.bottom + canvas.px(17)), 13, theme.quiet, align=CENTRE)
            press, hover = partial(self._press, place), partial(self._hover, place)
            target = Target("widget", f"Tile {place + 1}", press=press, hover=hover)
            canvas.add_target(box.inflate(canvas.px(12), canvas.px(12)), target)

    def _hover(self, place: int, _: Point) -> None:
        self.chosen = place

    def _press(self, place: int, _: Point) -> None:
        self.chosen = place
        self.accept()

    def position(self, canvas: Canvas, layout: Layout, box: Rect) -> None:
        cell = self.mode.camera.rect(2 * self.cell[0] + 1, 2 * self.cell[1] + 1, 2, 2)
        box.midtop = cell.centerx, cell.bottom + canvas.px(14)
        if box.bottom > layout.board.bottom:
            box.bottom = cell.top - canvas.px(14)

    def move_focus(self, way: int) -> None:
        self.chosen = (self.chosen + way) % len(self.tiles)

    def key(self, chord: str) -> bool:
        if chord.isdigit() and 1 <= int(chord) <= len(self.tiles):
            self.chosen, chord = int(chord) - 1, "Enter"
        return super().key("Enter" if chord == "Space" else chord)

    def accept(self) -> None:
        pick = Pick(*self.cell, self.tiles[self.chosen], self.growth.ticks(self.step))
        self.mode.edit().change(with_pick(self.mode.session.chapter, pick))
        self.mode.player.hold(Moment(Phase.GROW, self.step + 1))
        self.close()

    def on_close(self) -> None:
        player = self.mode.player
        player.paused = not self.was_playing
        player.seek(player.requested)
