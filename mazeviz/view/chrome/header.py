"""The header: the phases, the scenes, and what is on screen."""

from pygame import Rect

from mazeviz.playback.moment import Phase
from mazeviz.view.paint.letters import BOLD, MEDIUM
from mazeviz.view.paint.pen import CENTRE, RIGHT, Pen
from mazeviz.view.phases.table import view_of
from mazeviz.view.scene import Scene

DOT = "  ·  "


def draw_header(pen: Pen, scene: Scene, area: Rect) -> None:
    size, names, scenes, facts = (
        13 if scene.look.present else 15,
        phase_names(scene),
        scene_names(scene),
        facts_of(scene),
    )

    names = {} if scene.card and scene.card.title else names

    def draw() -> None:
        left = draw_phases(pen, names, scene.moment.phase, area, size)
        right = draw_scenes(pen, scenes, Rect(left, area.y, area.right - left, area.h), size - 1)
        room = right - left - pen.px(16)
        shown = [pen.clipped(facts[0], size, area.w // 4), *facts[1:]]
        while shown and pen.width(DOT.join(shown), size) > room:
            del shown[-2 if len(shown) > 1 and scene.status else -1]
        pen.text(DOT.join(shown), (right, area.centery), size, pen.theme.quiet, align=RIGHT)

    band = area.inflate(0, -2 * pen.px(8))  # a marker may stand proud of the board below
    pen.again(
        "header", band, (tuple(names.items()), scene.moment.phase, scenes, facts, size), pen.theme.background, draw
    )


def phase_names(scene: Scene) -> dict[Phase, str]:
    show, names = scene.timeline.show, {phase: view_of(scene, phase).name for phase in scene.timeline.tracks}
    if show.rule == "collect" and show.treasures:
        names[Phase.TRACE] = "Collect"
    if (scene.walking or scene.unattended or show.compare) and not show.plane:
        names[Phase.GOAL] = "Walk" if scene.walking else "Goal"
    return names


def scene_names(scene: Scene) -> tuple[tuple[str, str, bool], ...]:
    """Each with its key, and whether it is the one on screen. Nothing, where nothing can be clicked."""
    show = scene.timeline.show
    compare = f"Compare {show.compare}".strip()
    scenes = (
        ("Maze", "1", not (show.compare or show.plane)),
        (compare, "2", bool(show.compare)),
        ("Endless", "3", bool(show.plane)),
    )
    return scenes if scene.hints and not scene.look.present else ()


def facts_of(scene: Scene) -> tuple[str, ...]:
    show = scene.timeline.show
    facts = [show.label, "{}×{} squares".format(*show.size)]
    if settings := show.settings:
        facts[1:] = [f"{settings.width}×{settings.height}"] + [f"depth {settings.depth}"] * (show.compare != "depths")
    if show.plane:
        facts[1:] = [f"depth {show.plane.depth}"]
    return tuple(filter(None, [scene.chapter, *facts, scene.status if scene.hints else ""]))


def draw_phases(pen: Pen, names: dict[Phase, str], present: Phase, area: Rect, size: int) -> int:
    """Gives where they end."""
    if sum(pen.width(name, size, BOLD) + pen.px(28) for name in names.values()) > 0.62 * area.w:
        names = {present: names[present]}
    x = area.x
    for phase, name in names.items():
        pill = Rect(x, 0, pen.width(name, size, BOLD) + pen.px(24), pen.px(2 * size))
        pill.centery = area.centery
        if phase == present:
            pen.box(pill, pen.theme.chip, size)
        pen.text(name, pill.center, size, pen.theme.text if phase == present else pen.theme.quiet, BOLD, CENTRE)
        pen.clickable(pill, "phase", number=phase)
        x = pill.right + pen.px(4)
    return x


def draw_scenes(pen: Pen, scenes: tuple[tuple[str, str, bool], ...], area: Rect, size: int) -> int:
    """At the right, if they fit. Gives where the room to their left ends."""
    widths = [pen.width(name, size, MEDIUM) + pen.px(20) for name, _, _ in scenes]
    if not scenes or sum(widths) + pen.px(90) > area.w:
        return area.right
    x = area.right - sum(widths)
    whole = Rect(x, area.centery - pen.px(14), sum(widths), pen.px(28))
    pen.box(whole, pen.theme.panel, 8)
    for (name, key, chosen), width in zip(scenes, widths, strict=True):
        tab = Rect(x, whole.y, width, whole.h)
        if chosen:
            pen.box(tab.inflate(-pen.px(4), -pen.px(4)), pen.theme.chip, 6)
        pen.text(name, tab.center, size, pen.theme.text if chosen else pen.theme.quiet, MEDIUM, CENTRE)
        pen.clickable(tab, "key", key)
        x += width
    return whole.x - pen.px(20)
