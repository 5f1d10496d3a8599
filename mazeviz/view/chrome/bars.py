"""The bars above and below the board: the header, the transport with its timeline, and the hints."""

from collections.abc import Sequence
from functools import lru_cache, partial

from pygame import SRCALPHA, Rect, Surface

from mazeviz.model.moment import Moment, Phase
from mazeviz.model.timeline import Timeline
from mazeviz.view.graphics.canvas import RIGHT, Canvas, Target, cross, disc
from mazeviz.view.graphics.colour import blend, rgb
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.phases import PHASES
from mazeviz.view.scene import Controls, Scene
from mazeviz.view.widgets.basic import Focus, Row

NO_FOCUS = Focus()
MAX_CROSSES = 200


def centred(canvas: Canvas, area: Rect, left: int, width: int, height: float = 30) -> Rect:
    return Rect(left, area.centery - canvas.px(height) // 2, width, canvas.px(height))


def menu_bar_area(canvas: Canvas, header: Rect) -> Rect:
    """The first title lines up with the text below it."""
    return centred(canvas, header, header.x - canvas.px(9), header.w)


def draw_header(canvas: Canvas, scene: Scene, area: Rect) -> None:
    controls = scene.controls
    band = Rect(0, area.y, canvas.surface.width, area.h - canvas.px(8))  # a marker may stand proud of the board
    if not controls:
        text = canvas.clipped("  ·  ".join(facts_of(scene.timeline)), 15, area.w)
        canvas.text(text, area.midleft, 15, canvas.theme.quiet)
        return
    version = controls.menu_bar, controls.tabs, controls.document, canvas.pointer_in(band)
    canvas.draw_cached("header", band, version, canvas.theme.background, lambda: draw_menus(canvas, controls, area))


def draw_menus(canvas: Canvas, controls: Controls, area: Rect) -> None:
    theme, menus = canvas.theme, menu_bar_area(canvas, area)
    controls.menu_bar.draw(canvas, menus, NO_FOCUS)
    left, right = menus.x + controls.menu_bar.width(canvas), area.right
    tabs = centred(canvas, area, 0, controls.tabs.width(canvas), 26)
    tabs.right = right - canvas.px(3)
    if tabs.x > left:
        canvas.box(tabs.inflate(canvas.px(6), canvas.px(6)), theme.panel, 9)
        controls.tabs.draw(canvas, tabs, NO_FOCUS)
        right = tabs.x
    name, state, tooltip, is_warning = controls.document
    room = right - left - canvas.px(20)
    # Where there is no room for the word, a dot says that there are changes to save.
    has_room = canvas.width(f"{'' if is_warning else name}  ·  {state}", 14) < room  # a warning comes before the name
    state = f"  ·  {state}" if has_room else "" if state == "saved" else " •"
    name = canvas.clipped(name, 14, room - canvas.width(state, 14))
    if room > canvas.px(30):
        x = (left + right - canvas.width(name + state, 14)) // 2
        x += canvas.text(name, (x, area.centery), 14, theme.text)
        canvas.text(state, (x, area.centery), 14, theme.error if is_warning else theme.quiet)
        canvas.add_target(centred(canvas, area, left, right - left), Target("document", tooltip=tooltip))


def facts_of(timeline: Timeline) -> list[str]:
    """What a recording says of its maze, or of all its mazes alike."""
    shared = [fact for fact in timeline.board.facts if all(fact in board.facts for board in timeline.boards)]
    return list(filter(None, [timeline.chapter.title, timeline.chapter.label, *shared]))


def draw_transport(canvas: Canvas, scene: Scene, area: Rect) -> None:
    controls = scene.controls
    if controls and scene.look.metrics.for_pointing:
        left = centred(canvas, area, area.x, controls.transport.width(canvas), 32)
        right = centred(canvas, area, 0, controls.actions.width(canvas), 32)
        right.right = area.right
        draw_buttons(canvas, "transport", controls.transport, left, canvas.px(10))
        draw_buttons(canvas, "actions", controls.actions, right, canvas.px(10))
        area = Rect(left.right + canvas.px(20), area.y, right.x - left.right - canvas.px(40), area.h)
    if scene.page:
        canvas.text(str(scene.page), (area.right, area.centery - canvas.px(4)), 15, canvas.theme.quiet, align=RIGHT)
    elif shows_timeline(scene) and area.w > canvas.px(40):
        draw_timeline(canvas, scene, area)


def shows_timeline(scene: Scene) -> bool:
    """It is of no use on a walk, on the daily run, or under a card. At a question, it would tell too much."""
    is_slide = scene.card and not scene.look.metrics.for_pointing
    return scene.has_timeline and scene.board.has_timeline and not (scene.week or is_slide or scene.is_asking)


def draw_timeline(canvas: Canvas, scene: Scene, area: Rect) -> None:
    """All phases in a row with their names, the stops, and the playhead."""
    theme, timeline, metrics = canvas.theme, scene.timeline, scene.look.metrics
    middle = area.centery - canvas.px(6) if metrics.for_pointing else area.centery
    knob = area.x + round(area.w * timeline.offset(scene.moment, timeline.share))
    left, height, starts = float(area.x), canvas.px(metrics.rail), {}
    for phase, track in timeline.tracks.items():
        width, colour = area.w * timeline.share(track), getattr(theme, PHASES[phase].role)
        rail = Rect(left, middle - height // 2, width - (0 if phase == Phase.TRACE else canvas.px(3)), height)
        canvas.box(rail, colour if rail.right <= knob else blend(theme.background, colour, 0.3), 3)
        if rail.left < knob < rail.right:
            with canvas.clipped_to(Rect(area.topleft, (knob - area.x, area.h))):
                canvas.box(rail, colour, 3)
        starts[phase], left = rail.x, left + width
    if scene.stops:
        places = places_of(canvas, timeline, scene.stops, area, "stop places")
        marks = stop_marks(places, canvas.px(2), canvas.px(14), theme.quiet)
        canvas.surface.blit(marks, (min(places) - 1, middle - canvas.px(7)))
    draw_contradictions(canvas, scene, area, middle - canvas.px(metrics.rail / 2 + 7))
    canvas.stamp(disc(canvas.px(metrics.knob), theme.text), (knob, middle))
    grip = Rect(area.x - canvas.px(10), middle - canvas.px(12), area.w + 2 * canvas.px(10), canvas.px(23))
    tooltip = "Drag to any moment" if metrics.for_pointing else ""
    if tooltip and any(track.contradictions for track in timeline.tracks.values()):
        tooltip += ". A cross is a contradiction."
    canvas.add_target(grip, Target("timeline", number=canvas.px(10), tooltip=tooltip))
    if metrics.for_pointing:
        names = Rect(area.x, grip.bottom, area.w, canvas.px(16))
        version, draw = (scene.moment.phase, *starts.items()), partial(draw_phase_names, canvas, scene, starts, names)
        canvas.draw_cached("phase names", names.inflate(canvas.px(16), 0), version, theme.background, draw)


@lru_cache(4)
def stop_marks(places: frozenset[int], width: int, height: int, colour: int) -> Surface:
    """A tick at each place, from the first one on."""
    left = min(places)
    marks = Surface((max(places) - left + width, height), SRCALPHA)
    for x in places:
        marks.fill(rgb(colour), (x - left, 0, width, height))
    return marks


def draw_contradictions(canvas: Canvas, scene: Scene, area: Rect, y: int) -> None:
    """A cross above the rail for each, but for those that would run into the one before."""
    timeline, side = scene.timeline, canvas.px(8)
    for phase, track in timeline.tracks.items():
        moments = tuple(Moment(phase, step) for step in track.contradictions[:MAX_CROSSES])
        last = -side
        for x in sorted(places_of(canvas, timeline, moments, area, f"crosses in {phase}")) if moments else ():
            if x >= last + side:
                canvas.stamp(cross(side, canvas.theme.spark), (last := x, y))


def places_of(canvas: Canvas, timeline: Timeline, moments: Sequence[Moment], area: Rect, slot: str) -> frozenset[int]:
    """The x of each moment on the timeline. A chapter may have a thousand stops, so they are cached."""
    paces = [(phase, track.expected, track.seconds, timeline.share(track)) for phase, track in timeline.tracks.items()]

    def places() -> frozenset[int]:
        return frozenset(int(area.x + area.w * timeline.offset(moment, timeline.share)) for moment in moments)

    return canvas.cache.get(slot, (tuple(moments), tuple(paces), tuple(area)), places)


def draw_phase_names(canvas: Canvas, scene: Scene, starts: dict[Phase, int], area: Rect) -> None:
    """Each is under the start of its phase, or as near as its neighbours allow."""
    names = {phase: PHASES[phase].name for phase in starts if phase != Phase.GOAL}
    widths = {phase: canvas.width(name, 12.5, BOLD) for phase, name in names.items()}
    places, edge = {}, area.right
    for phase in reversed(names):
        places[phase] = min(starts[phase], edge - widths[phase])
        edge = places[phase] - canvas.px(8)
    for phase, x in places.items():
        if x >= area.x - canvas.px(8):
            colour = canvas.theme.text if phase == scene.moment.phase else canvas.theme.quiet
            canvas.text(names[phase], (x, area.centery), 12.5, colour, BOLD)
            canvas.clickable(Rect(x, area.y, widths[phase], area.h), "phase", names[phase], phase)


def draw_buttons(canvas: Canvas, slot: str, row: Row, area: Rect, overhang: int = 0) -> None:
    """From the cache, until the row or the mouse over it changes."""
    band, draw = area.inflate(0, overhang), partial(row.draw, canvas, area, NO_FOCUS)
    canvas.draw_cached(slot, band, (row, canvas.pointer_in(band)), canvas.theme.background, draw)


def draw_stage_buttons(canvas: Canvas, buttons: Row, room: Rect) -> None:
    """In the top right corner of the room."""
    area = Rect(0, room.y + canvas.px(10), buttons.width(canvas), canvas.px(32))
    area.right = room.right - canvas.px(10)
    buttons.draw(canvas, area, NO_FOCUS)
