"""The caption and the panel of a walk, through a finite maze or over the endless one, and its results."""

from collections.abc import Sequence

from mazeviz.engine.arrays import Position
from mazeviz.model.beacon_course import LEG_POINTS, TREASURE_MOVES, TREASURE_POINTS, BeaconCourse, Leg
from mazeviz.model.daily import FLARES, DayScore
from mazeviz.model.flare import FLARE_STEPS
from mazeviz.model.tracks.track import Track
from mazeviz.model.walk import WalkResults
from mazeviz.model.walker import MazeCourse, Walker
from mazeviz.view.graphics.canvas import CENTRE, RIGHT
from mazeviz.view.graphics.fonts import BOLD, REGULAR
from mazeviz.view.layers.fog import flare_colour
from mazeviz.view.layers.terrain import draw_cost_legend
from mazeviz.view.phrases import some
from mazeviz.view.scene import Scene
from mazeviz.view.widgets.column import Column

TABLE_ROW = 21  # design pixels


def maze_walk_caption(scene: Scene, walker: Walker, course: MazeCourse) -> str:
    solution = scene.board.solution
    if course.ends_at(walker.position, solution):
        fault = ", but you touched a hazard" if course.breaks(scene.board.chapter.rule) else ""
        return f"You made it, in {some(walker.moves, 'move')}{fault}."
    if walker.hint and walker.hint.result == []:
        return f"There is no {'' if scene.board.chapter.rule == 'shortest' else 'safe '}way from here to a goal."
    if walker.position in course.maze.goals:
        return "This is a goal, but there is still treasure to collect."
    if not walker.moves:
        aim = "How cheaply can you get there?" if scene.board.has_costs else "How few moves can you do it in?"
        return f"Walk to G with the arrows. {aim}"
    cost = f", at a cost of {course.cost:,}" if scene.board.has_costs else ""
    return f"Walking: {some(walker.moves, 'move')} so far{cost}."


def draw_maze_walk_panel(column: Column, walker: Walker, course: MazeCourse) -> None:
    maze = course.maze
    column.title("Your walk")
    column.figure("Moves", f"{walker.moves:,}")
    if maze.costs is not None:
        column.figure("Cost", f"{course.cost:,}")
    if maze.treasures:
        column.figure("Treasure", f"{len(course.taken):,} of {len(maze.treasures):,}")
    if maze.hazards:
        column.figure("Hazards touched", f"{course.hazards_touched:,}")
    if course.helped:
        column.note("You have seen the way, so this walk counts as helped.")
    column.take(6)
    draw_cost_legend(column, maze.costs)


def bearing(start: Position, end: Position) -> str:
    """
    >>> bearing((0, 0), (12, -4))
    '12 east and 4 north'
    """
    across, down = end[0] - start[0], end[1] - start[1]
    ways = [(across, "east" if across > 0 else "west"), (down, "south" if down > 0 else "north")]
    return " and ".join(f"{abs(squares):,} {way}" for squares, way in ways if squares)


def leg_caption(number: int, leg: Leg) -> str:
    lead = f"Beacon {number} in {some(leg.moves, 'move')}"
    if leg.helped:
        return f"{lead}, with help: no points."
    if leg.moves == leg.fewest:
        return f"{lead}, the fewest possible! +{leg.points} points."
    refund = f" and treasure paid for {TREASURE_MOVES * leg.treasures}" if leg.treasures else ""
    return f"{lead}, where {leg.fewest:,} would do{refund}: +{leg.points} points."


def endless_caption(scene: Scene, _: Track) -> str:
    walker, course = scene.walker, scene.beacon_course
    if not walker or not course or scene.unattended:
        return "The maze has no edge. It grows as it is needed, and is the same whenever you come back."
    if scene.board.chapter.goals:
        return "The search will spread from S until it meets G."
    if not scene.on_foot:
        return "Click a square, or press Enter on one, to search from the walker to there. W walks on."
    if course.is_finished:
        return "That was the last beacon!"
    if any(flare.is_spreading for flare in course.flares):
        return f"The flare is a breadth-first search: it lights every square within {FLARE_STEPS} steps."
    way = bearing(walker.position, course.beacon)
    if leg := course.just_walked:
        return f"{leg_caption(course.beacons, leg)} The next is {way}."
    lead = "" if course.has_set_out else "Walk to the beacon with the arrows. "
    return f"{lead}Beacon {course.beacons + 1} is {way} of you."


def draw_endless_panel(column: Column, scene: Scene, _: Track) -> None:
    walker, course, theme = scene.walker, scene.beacon_course, column.canvas.theme
    if not walker or not course:
        return
    if scene.is_practice:
        column.title("Practice")
        column.note("Only a day’s first run counts, so this one sets no record.")
    elif course.length:
        column.title("The daily run")
        aim = f"Find {course.length} beacons in the fog, in as few moves as you can."
        column.note(f"{aim} Everybody has this same run.")
    else:
        x, y = walker.position
        column.title("The endless maze")
        column.figure("West" if x < 0 else "East", f"{abs(x):,}")
        column.figure("North" if y < 0 else "South", f"{abs(y):,}")
    if not scene.unattended:
        draw_score(column, course)
    if scene.week:
        draw_week(column, scene.week)
        draw_flares(column, len(course.flares))
    elif not scene.in_fog:
        column.take(8)
        column.legend_row("wall", theme.colonies[0], "Wall")
        column.legend_row("dots", theme.maybe_wall, "Still growing")


def draw_score(column: Column, course: BeaconCourse) -> None:
    column.take(8)
    column.title(f"Score: {course.score:,}")
    column.figure("Beacons", f"{course.beacons:,}" + (f" of {course.length}" if course.length else ""))
    column.figure("Treasure", f"{len(course.taken):,}")
    column.figure("Moves on this leg", f"{course.moves:,}")
    column.take(4)
    if course.helped:
        column.note("You have seen the way, so this leg counts as helped and scores nothing.", column.canvas.theme.text)
    else:
        beacon = f"A beacon scores up to {LEG_POINTS}."
        column.note(f"{beacon} A treasure scores {TREASURE_POINTS}, and makes up for {TREASURE_MOVES} extra moves.")


def draw_flares(column: Column, used: int) -> None:
    column.take(8)
    column.title(f"Flares left: {max(FLARES - used, 0)} of {FLARES}")
    column.note(f"Y lights all within {FLARE_STEPS} steps of you, and costs no points.")
    if used:
        column.legend_row("floor", flare_colour(column.canvas.theme), "Reached by a flare")


def draw_week(column: Column, week: Sequence[DayScore]) -> None:
    """The score of each of the last days, at the foot of the panel."""
    canvas, theme = column.canvas, column.canvas.theme
    if column.room.h < canvas.px(66):
        return
    block, last = column.take_last(66), week[-1].day
    canvas.text(f"Your scores, up to {last.day} {last:%B}", (block.x, block.y + canvas.px(10)), 13.5, theme.quiet)
    for place, (day, score, is_on_screen) in enumerate(week):
        x = block.x + block.w * (place + 0.5) / len(week)
        day_ink = theme.route if is_on_screen else theme.quiet
        ink = day_ink if is_on_screen or score is None else theme.text
        canvas.text(str(day.day), (x, block.y + canvas.px(35)), 12, day_ink, align=CENTRE)
        canvas.text("–" if score is None else str(score), (x, block.y + canvas.px(54)), 13, ink, BOLD, CENTRE)


def draw_results(column: Column, scene: Scene, results: WalkResults) -> None:
    """The walk beside the best route, and then beside the work of two searches."""
    legs, course = results.legs, scene.beacon_course
    column.title(f"{'Practice' if results.is_practice else 'Score'}: {course.score:,}" if course else "Your walk")
    headings: tuple[str, ...] = ("Cost", "You", "Best") if results.by_cost else ("Moves", "You", "Best")
    rows: list[tuple[int | None, ...]] = [(leg.yours, leg.best) for leg in legs]
    if course:
        from_beacons = sum(leg.points for leg in course.legs)
        points = f"Beacons {from_beacons} of {LEG_POINTS * len(legs)}, and treasure {course.score - from_beacons}."
        column.note(f"{points} Flares used: {len(course.flares)}.")
        headings, rows = (*headings, "Points"), [(*row, leg.points) for row, leg in zip(rows, course.legs, strict=True)]
    draw_table(column, results, headings, rows)
    if results.touched_hazard:
        column.note("You touched a hazard. Best is for a route that touches none.", column.canvas.theme.text)
    draw_table(column, results, ("Squares", "You", "BFS", "A*"), [(leg.walked, leg.bfs, leg.astar) for leg in legs])
    if scene.week:
        draw_week(column, scene.week)
    column.note("You are a search too: these are the different squares that each of you tried.")


def draw_table(
    column: Column, results: WalkResults, headings: Sequence[str], rows: Sequence[Sequence[int | None]]
) -> None:
    canvas, theme = column.canvas, column.canvas.theme
    pitch = canvas.px(52 if len(headings) > 3 else 66)

    def draw_row(cells: Sequence[str], colour: int, weight: int) -> None:
        if row := column.take(TABLE_ROW):
            canvas.text(cells[0], row.midleft, 13.5, colour, weight)
            for place, cell in enumerate(reversed(cells[1:])):
                canvas.text(cell, (row.right - place * pitch, row.centery), 13.5, colour, weight, RIGHT)

    draw_row(headings, theme.quiet, BOLD)
    for number, (leg, counts) in enumerate(zip(results.legs, rows, strict=True)):
        label = "Helped" if leg.helped else f"Leg {number + 1}" if len(rows) > 1 else ""
        colour = theme.route if number == results.playing else theme.text
        draw_row([label, *("–" if count is None else f"{count:,}" for count in counts)], colour, REGULAR)
    column.take(8)


def results_caption(results: WalkResults) -> str:
    yours, best = sum(leg.yours for leg in results.legs), sum(leg.best or 0 for leg in results.legs)
    lead = f"Your walk cost {yours:,}" if results.by_cost else f"You took {some(yours, 'move')}"
    least = "the cheapest" if results.by_cost else "the fewest"
    if any(leg.best is None for leg in results.legs):
        return f"{lead}, but touched a hazard, as every route does."
    if results.touched_hazard:
        return f"{lead}, but touched a hazard. Touching none, {least} possible is {best:,}."
    if any(leg.helped for leg in results.legs):
        return f"{lead}, with help, so that sets no record."
    said = f"{lead}: {least} possible!" if yours == best else f"{lead}, and {least} possible is {best:,}."
    return f"{said} This was practice, so it sets no record." if results.is_practice else said
