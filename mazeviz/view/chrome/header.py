"""The header: the phases, the scenes, and what is on screen."""

from pygame import Rect

from mazeviz.model.moment import Phase
from mazeviz.view.canvas import CENTRE, RIGHT, Canvas
from mazeviz.view.phases.table import view_of
from mazeviz.view.scene import Scene
from mazeviz.view.text.fonts import BOLD, MEDIUM

DOT = "  ·  "


def draw_header(canvas: Canvas, scene: Scene, area: Rect) -> None:
    size, names, scenes, facts = (
        13 if scene.look.present else 15,
        phase_names(scene),
        scene_names(scene),
        facts_of(scene),
    )

    names = {} if scene.card and scene.card.title else names

    def draw() -> None:
        left = draw_phases(canvas, names, scene.moment.phase, area, size)
        right = draw_scenes(canvas, scenes, Rect(left, area.y, area.right - left, area.h), size - 1)
        room = right - left - canvas.px(16)
        shown = [canvas.clipped(facts[0], size, area.w // 4), *facts[1:]]
        while shown and canvas.width(DOT.join(shown), size) > room:
            del shown[-2 if len(shown) > 1 and scene.status else -1]
        canvas.text(DOT.join(shown), (right, area.centery), size, canvas.theme.quiet, align=RIGHT)

    band = area.inflate(0, -2 * canvas.px(8))  # a marker may stand proud of the board below
    canvas.draw_cached(
        "header", band, (tuple(names.items()), scene.moment.phase, scenes, facts, size), canvas.theme.background, draw
    )


def phase_names(scene: Scene) -> dict[Phase, str]:
    chapter, names = scene.timeline.chapter, {phase: view_of(scene, phase).name for phase in scene.timeline.tracks}
    if chapter.rule == "collect" and chapter.treasures:
        names[Phase.TRACE] = "Collect"
    if (scene.walking or scene.unattended or chapter.compare) and not chapter.plane:
        names[Phase.GOAL] = "Walk" if scene.walking else "Goal"
    return names


def scene_names(scene: Scene) -> tuple[tuple[str, str, bool], ...]:
    """Each with its key, and whether it is the one on screen. Nothing, where nothing can be clicked."""
    chapter = scene.timeline.chapter
    compare = f"Compare {chapter.compare}".strip()
    scenes = (
        ("Maze", "1", not (chapter.compare or chapter.plane)),
        (compare, "2", bool(chapter.compare)),
        ("Endless", "3", bool(chapter.plane)),
    )
    return scenes if scene.hints and not scene.look.present else ()


def facts_of(scene: Scene) -> tuple[str, ...]:
    chapter = scene.timeline.chapter
    facts = [chapter.label, "{}×{} squares".format(*chapter.size)]
    if settings := chapter.settings:
        facts[1:] = [f"{settings.width}×{settings.height}"] + [f"depth {settings.depth}"] * (
            chapter.compare != "depths"
        )
    if chapter.plane:
        facts[1:] = [f"depth {chapter.plane.depth}"]
    return tuple(filter(None, [scene.chapter_title, *facts, scene.status if scene.hints else ""]))


def draw_phases(canvas: Canvas, names: dict[Phase, str], present: Phase, area: Rect, size: int) -> int:
    """Gives where they end."""
    if sum(canvas.width(name, size, BOLD) + canvas.px(28) for name in names.values()) > 0.62 * area.w:
        names = {present: names[present]}
    x = area.x
    for phase, name in names.items():
        pill = Rect(x, 0, canvas.width(name, size, BOLD) + canvas.px(24), canvas.px(2 * size))
        pill.centery = area.centery
        if phase == present:
            canvas.box(pill, canvas.theme.chip, size)
        canvas.text(
            name, pill.center, size, canvas.theme.text if phase == present else canvas.theme.quiet, BOLD, CENTRE
        )
        canvas.clickable(pill, "phase", number=phase)
        x = pill.right + canvas.px(4)
    return x


def draw_scenes(canvas: Canvas, scenes: tuple[tuple[str, str, bool], ...], area: Rect, size: int) -> int:
    """At the right, if they fit. Gives where the room to their left ends."""
    widths = [canvas.width(name, size, MEDIUM) + canvas.px(20) for name, _, _ in scenes]
    if not scenes or sum(widths) + canvas.px(90) > area.w:
        return area.right
    x = area.right - sum(widths)
    whole = Rect(x, area.centery - canvas.px(14), sum(widths), canvas.px(28))
    canvas.box(whole, canvas.theme.panel, 8)
    for (name, key, chosen), width in zip(scenes, widths, strict=True):
        tab = Rect(x, whole.y, width, whole.h)
        if chosen:
            canvas.box(tab.inflate(-canvas.px(4), -canvas.px(4)), canvas.theme.chip, 6)
        canvas.text(name, tab.center, size, canvas.theme.text if chosen else canvas.theme.quiet, MEDIUM, CENTRE)
        canvas.clickable(tab, "key", key)
        x += width
    return whole.x - canvas.px(20)
