"""The dialog for picking a square's pattern by hand, which also shows where each pattern comes from."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from pygame import Rect

from mazeviz.app.modes.maze import STILL_GROWING
from mazeviz.app.modes.mode import Mode
from mazeviz.engine.errors import BadInput
from mazeviz.engine.settings import Pick
from mazeviz.model.edits import with_pick
from mazeviz.model.moment import Moment, Phase
from mazeviz.model.tracks.sample_rule.track import SampleTrack
from mazeviz.view.graphics.canvas import Canvas, Point, Target
from mazeviz.view.layout import Layout
from mazeviz.view.sample_rule.pictures import (
    PATTERN_COLUMNS,
    PATTERN_GAP,
    PATTERN_ROW,
    draw_patterns,
    draw_sample_with_sources,
    pattern_places,
    source_in_words,
)
from mazeviz.view.widgets.basic import CustomWidget, Label, Widget
from mazeviz.view.widgets.dialog import Dialog, Hint, ok_and_cancel

ROWS = 3
SAMPLE_HEIGHT, SOURCE_HEIGHT = 150, 58  # design pixels


class PatternPicker(Dialog):
    title = "Pick this square’s pattern"
    width = 256
    dims = False
    hints = Hint("Arrows", "choose a pattern"), Hint("Enter", "take it"), Hint("Esc", "cancel")

    def __init__(self, mode: Mode) -> None:
        """Pauses the show until it is closed. Raises BadInput if the square under the cursor has no choice left."""
        super().__init__()
        growth, player = mode.session.board.growth, mode.player
        assert isinstance(growth, SampleTrack)
        self.mode, self.patterns, self.step = mode, growth.patterns, int(player.moment.step)
        while not growth.summaries[self.step].lets_a_square_choose:  # so go back to before the contradiction
            self.step -= 1
        mode.cursor.put(square := mode.cursor.pointed)
        summary = growth.summaries[self.step]
        if not growth.inside[square[::-1]]:
            raise BadInput("No pattern goes there. Choose a square inside the maze.")
        if not summary.open:
            raise BadInput("Growth is over. Step back with Z to pick a pattern.")
        self.chances = self.patterns.chances(growth.patterns_at(square, summary.position))
        if len(self.chances) < 2:
            raise BadInput(f"{STILL_GROWING} To pick a pattern by hand, choose a square that is undecided.")
        self.pick = Pick(*square, 0, summary.choices)
        self.listed, self.chosen, self.top_row = list(self.chances), 0, 0
        self.was_playing = player.playing
        player.hold(Moment(Phase.GROW, self.step))

    def room(self, layout: Layout) -> Rect:
        return layout.panel or layout.dialogs

    def content(self) -> Sequence[Widget]:
        count = len(self.listed)
        rows = ceil(count / PATTERN_COLUMNS)
        return [
            CustomWidget(self._draw_sample, SAMPLE_HEIGHT + SOURCE_HEIGHT),
            CustomWidget(self._draw_patterns, min(rows, ROWS) * PATTERN_ROW + 2),
            Label(f"{count} patterns fit here.{' Scroll for more.' if rows > ROWS else ''}", 13),
            ok_and_cancel(self, "Take it"),
        ]

    def _draw_sample(self, canvas: Canvas, rect: Rect) -> None:
        """The words have a fixed height, so that the patterns stay where they are under the mouse."""
        pattern, sample = self.listed[self.chosen], Rect(rect.topleft, (rect.w, canvas.px(SAMPLE_HEIGHT)))
        draw_sample_with_sources(canvas, sample, self.patterns, pattern)
        Label(source_in_words(self.patterns, pattern), 13).draw(
            canvas, sample.move(0, sample.h + canvas.px(6)), self.focus
        )

    def _draw_patterns(self, canvas: Canvas, rect: Rect) -> None:
        places = dict(zip(self.listed[self.top_row * PATTERN_COLUMNS :], pattern_places(canvas, rect), strict=False))
        frames: dict[int | None, int] = {self.listed[self.chosen]: canvas.theme.accent}
        draw_patterns(canvas, places, self.patterns, self.chances, frames)
        for pattern, place in places.items():
            press, hover = partial(self._press, pattern), partial(self._point_at, pattern)
            target = Target("widget", f"Pattern {pattern}", press=press, hover=hover)
            canvas.add_target(place.inflate(canvas.px(PATTERN_GAP), canvas.px(PATTERN_GAP)), target)

    def _point_at(self, pattern: int, _: Point) -> None:
        self.chosen = self.listed.index(pattern)

    def _press(self, pattern: int, at: Point) -> None:
        self._point_at(pattern, at)
        self.accept()

    def scroll(self, rows: int) -> None:
        self.move_focus(PATTERN_COLUMNS * rows)

    def move_focus(self, way: int) -> None:
        self.chosen = min(max(self.chosen + way, 0), len(self.listed) - 1)
        row = self.chosen // PATTERN_COLUMNS
        self.top_row = min(max(self.top_row, row - ROWS + 1), row)

    def key(self, chord: str) -> bool:
        if rows := {"Up": -1, "Down": 1, "PageUp": -ROWS, "PageDown": ROWS}.get(chord):
            self.scroll(rows)
        return bool(rows) or super().key("Enter" if chord == "Space" else chord)

    def accept(self) -> None:
        self.mode.edit().change(with_pick(self.mode.session.chapter, self.pick._replace(tile=self.listed[self.chosen])))
        self.mode.player.hold(Moment(Phase.GROW, self.step + 1))
        self.close()

    def on_close(self) -> None:
        player = self.mode.player
        player.paused = not self.was_playing
        player.seek(player.requested)
