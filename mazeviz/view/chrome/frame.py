"""The frame round the board: phases, caption, bar and key hints."""

from collections.abc import Sequence

from pygame import Rect

from mazeviz.playback.moment import Phase
from mazeviz.view.paint.colour import tint
from mazeviz.view.paint.letters import BOLD, MEDIUM
from mazeviz.view.paint.pen import CENTRE, RIGHT, Pen, disc
from mazeviz.view.phases.table import PHASES, caption_of
from mazeviz.view.scene import Hint, Scene


def draw_header(pen: Pen, scene: Scene, area: Rect) -> None:
    theme, show, size = pen.theme, scene.timeline.show, 13 if scene.look.present else 15
    names = {phase: view.name for phase, view in PHASES.items()}
    names |= {Phase.TRACE: "Collect"} if show.rule == "collect" and show.treasures else {}
    names |= {Phase.GOAL: "Walk"} if scene.walking else {Phase.GOAL: "Goal"} if scene.unattended else {}
    phases = list(scene.timeline.tracks)
    if sum(pen.width(names[phase], size, BOLD) + pen.px(28) for phase in phases) > area.w:
        phases = [scene.moment.phase]
    x = area.x
    for phase in phases:
        pill = Rect(x, 0, pen.width(names[phase], size, BOLD) + pen.px(24), pen.px(2 * size))
        pill.centery = area.centery
        if current := phase == scene.moment.phase:
            pen.box(pill, theme.chip, size)
        pen.text(names[phase], pill.center, size, theme.text if current else theme.quiet, BOLD, CENTRE)
        pen.clickable(pill, "phase", number=phase)
        x = pill.right + pen.px(4)

    facts = [pen.clipped(show.label, size, area.w // 4), "{}×{} squares".format(*show.size)]
    if settings := show.settings:
        facts[1:] = f"{settings.width}×{settings.height}", f"depth {settings.depth}"
    while facts and pen.width("  ·  ".join([*facts, scene.status]), size) > area.right - x - pen.px(12):
        facts.pop()
    line = "  ·  ".join(fact for fact in [*facts, scene.status] if fact)
    if pen.width(line, size) <= area.right - x:
        pen.text(line, area.midright, size, theme.quiet, align=RIGHT)


def draw_caption(pen: Pen, scene: Scene, area: Rect) -> None:
    """As large as fits."""
    text, present = caption_of(scene), scene.look.present
    for size in (32, 28, 24, 20, 17) if present else (20, 18, 16, 14):
        lines, room = pen.lines(text, size, area.w, MEDIUM), max(area.h // pen.px(1.25 * size), 1)
        if len(lines) <= room:
            break
    else:
        lines = [*lines[: room - 1], pen.clipped(" ".join(lines[room - 1 :]), size, area.w, MEDIUM)]
    if len(lines) == 2:  # even them out
        even = pen.lines(text, size, min(pen.width(text, size, MEDIUM) * 11 // 20, area.w), MEDIUM)
        lines = even if len(even) == 2 else lines
    asks = scene.moment.phase == Phase.GOAL and not scene.board.search and not scene.unattended
    for row, line in enumerate(lines):
        y = area.centery + pen.px(3) + (row - (len(lines) - 1) / 2) * pen.px(1.25 * size)
        colour = pen.theme.accent if asks else pen.theme.text
        pen.text(line, (area.centerx if present else area.x, y), size, colour, MEDIUM, CENTRE * present)


def draw_bar(pen: Pen, scene: Scene, area: Rect) -> None:
    theme, timeline = pen.theme, scene.timeline
    knob = area.x + round(area.w * timeline.offset(scene.moment, timeline.share))
    left, height = float(area.x), pen.px(4 if scene.look.present else 6)
    for phase, track in timeline.tracks.items():
        width, colour = area.w * timeline.share(track), getattr(theme, PHASES[phase].role)
        gap = pen.px(4) * (phase != Phase.TRACE)
        rail = Rect(left, area.centery - height // 2, width - gap, height)
        pen.box(rail, tint(theme.background, colour, 0.3), 3)
        pen.surface.set_clip(Rect(area.topleft, (knob - area.x, area.h)))
        pen.box(rail, colour, 3)
        pen.surface.set_clip(None)
        left += width
    for stop in scene.stops:
        x = area.x + area.w * timeline.offset(stop, timeline.share)
        pen.fill(Rect(x - 1, area.centery - pen.px(7), pen.px(2), pen.px(14)), theme.quiet)
    pen.stamp(disc(pen.px(12 if scene.look.present else 16), theme.text), (knob, area.centery))
    pen.clickable(area.inflate(2 * pen.px(10), pen.px(4)), "bar", number=pen.px(10))


def draw_key(pen: Pen, keys: str, x: int, middle: int, size: float = 13) -> int:
    """A key cap. Gives its width."""
    cap = Rect(x, 0, pen.width(keys, size, BOLD) + pen.px(14), pen.px(size + 9))
    cap.centery = middle
    pen.box(cap, pen.theme.chip, 5)
    pen.text(keys, cap.center, size, pen.theme.text, BOLD, CENTRE)
    return cap.w


def draw_hints(pen: Pen, hints: Sequence[Hint], area: Rect) -> None:
    """The last hint leads to all the others, so it is the one that always stays."""

    def width(hint: Hint) -> int:
        return pen.width(hint.keys, 13, BOLD) + pen.width(hint.label, 14) + pen.px(14 + 7 + 18)

    shown = list(hints)
    while len(shown) > 1 and sum(map(width, shown)) > area.w + pen.px(18):
        del shown[-2]
    x = area.x
    for hint in shown:
        cap = draw_key(pen, hint.keys, x, area.centery)
        pen.text(hint.label, (x + cap + pen.px(7), area.centery), 14, pen.theme.quiet)
        if hint.chord:
            pen.clickable(Rect(x, area.y + pen.px(4), width(hint) - pen.px(14), area.h), "key", hint.chord)
        x += width(hint)
