"""Making a talk, giving it, and the presenter's window."""

from pathlib import Path

import pygame
import pytest

from mazeviz.app.presenter_window import PresenterWindow
from mazeviz.app.recording import film_of
from mazeviz.engine.generate import build
from mazeviz.engine.settings import Settings
from mazeviz.engine.solve import solve
from mazeviz.engine.tiles import members
from mazeviz.files.contents import Contents
from mazeviz.files.opening import open_file
from mazeviz.model import built_in_talk as built_in
from mazeviz.model.built_in_talk import SEED, STORY
from mazeviz.model.chapter import Chapter, Plane
from mazeviz.model.moment import MAZE_READY, Moment, Phase
from mazeviz.model.placed_stops import placed_stops
from mazeviz.model.stop import Stop
from mazeviz.model.talk import Talk
from mazeviz.view.graphics.canvas import Canvas
from mazeviz.view.graphics.colour import rgb
from mazeviz.view.graphics.pixels import pixels_of
from mazeviz.view.graphics.theme import load_theme
from mazeviz.view.layout import Look
from mazeviz.view.renderer import Renderer
from tests import plain
from tests.driver import Driver
from tests.picture import Picture

CAPTIONS = {stop.at: stop.caption for stop in STORY}
ROOMS = ["#########", "#       #", "# ##### #", "#       #", "#########"]


@pytest.fixture(autouse=True)
def small_million(monkeypatch):
    monkeypatch.setattr(built_in, "MILLION", (300, 200))


def on_stage(subject=None, **options):
    return Driver(subject or Chapter(Settings(seed=SEED)), **options).run("talk.present")


def rooms(**chapter):
    maze = plain.drawn(ROOMS, start=(1, 1), goals=[(7, 1)], **chapter)
    return Driver(Chapter.of(maze, "rooms"), eased=False).run("play.end")


def said(driver):
    scene = driver.app.scene()
    return scene.card.title if scene.card and scene.card.title else scene.caption


def to_stop(driver, name):
    for _ in STORY:
        if driver.run("talk.next").rest().app.controller.placed.stop.at == name:
            return driver
    raise AssertionError(name)


def all_said(driver):
    words = []
    while not driver.app.controller.at_end and len(words) < 99:
        words.append(said(driver.rest()))
        driver.run("talk.next", draw=False).until(lambda: not driver.app.controller.pending, 0)
    return words


def test_the_built_in_talk_has_its_stops_each_with_notes():
    driver = on_stage(eased=False)
    stops = [stop for chapter in driver.app.controller.talk.chapters for stop in chapter.stops]
    assert len(set(all_said(driver))) == len(stops) == 35 and all(stop.notes for stop in stops)


def test_it_opens_on_a_large_maze_growing_behind_the_title():
    scene = on_stage().app.scene()
    assert scene.card.over_board and scene.moment.phase == Phase.GROW and scene.board.chapter.settings.width > 100


@pytest.mark.parametrize(("forward", "back"), [("PageDown", "PageUp"), ("Right", "Left"), ("Down", "Up")])
def test_one_key_goes_on_and_another_goes_back(forward, back):
    driver = on_stage(eased=False)
    words = [said(driver), *(said(driver.press(forward).rest()) for _ in range(6))]
    assert [said(driver.press(back)) for _ in range(6)] == words[-2::-1]


@pytest.mark.parametrize("seed", [155, *range(12)])
def test_the_cells_that_older_talks_point_out_are_true_by_the_plain_rules(seed):
    steps = list(plain.grow(Settings(28, 16, seed, style="classic", rounds=1)))
    timeline = Driver(Chapter(Settings(seed=seed))).app.timeline
    cells = {each.stop.at: each.landmark.cells for each in placed_stops(timeline, [Stop("bare"), Stop("missed")])}
    assert seed != 155 or len(cells) == 2
    assert not any(steps[0][y, x] for x, y in cells.get("bare", ()))
    if len(cells) == 2:
        (x, y), (u, v) = cells["missed"]

        def could_join(step):
            pairs = [(ours, theirs) for ours in members(step[y, x]) for theirs in members(step[v, u])]
            return any((*pair, u - x, v - y) in plain.JOINED for pair in pairs)

        assert could_join(steps[1]) and not could_join(steps[2])


def test_no_press_is_lost_while_the_engine_is_behind():
    places = []
    for patient in True, False:
        driver = on_stage(Chapter(Settings(200, 120, SEED)), patient=patient)
        for _ in range(33):
            driver.ui.run("talk.next")
            if patient:
                driver.until(lambda driver=driver: not driver.app.controller.pending, 0)
        stage = driver.until(lambda driver=driver: not driver.app.controller.pending, 0).app.controller
        places.append((stage.talk.index, stage.index))
    assert places[0] == places[1] > (1, 99)


def test_the_next_chapter_is_ready_before_it_is_asked_for():
    driver = on_stage(Talk((Chapter(Settings(5, 4), stops=(Stop("title"),)), Chapter(Settings(400, 300))))).rest()
    driver.patient = False
    assert driver.run("talk.next").app.session.talk.index == 1 and driver.app.timeline.complete


def test_an_endless_chapter_flies_and_never_traps_the_clicker():
    driver = on_stage(Talk((Chapter(Settings(5, 4), stops=(Stop("title"),)), Chapter(Plane(7), stops=(Stop("goal"),)))))
    start = driver.run("talk.next").walker.position
    driver.until(lambda: driver.walker.position != start, 0.1).run("walk.toggle")
    assert driver.mode.walk.is_active and driver.press("PageUp PageUp").app.session.talk.index == 0


@pytest.mark.parametrize("settings", [Settings(1, 1), Settings(6, 1, 2, 1), Settings(9, 9, 1, 1, "classic", 4)])
def test_the_talk_reaches_its_end_on_any_maze(settings):
    assert all_said(on_stage(Chapter(settings), eased=False))[-1] == "To take home"


def test_a_click_during_play_jumps_to_the_stop():
    driver = to_stop(on_stage(), "tiles").run("talk.next").tick(0.05).run("talk.next")
    assert said(driver) == CAPTIONS["first"] and not driver.player.playing


def test_a_close_up_keeps_its_subject_when_the_panel_opens():
    driver = to_stop(on_stage(), "sweeps").run("view.panel view.larger")
    assert driver.camera.crop().topleft == (0, 0) and not driver.camera.fitted


def test_the_room_sees_no_controls(monkeypatch):
    driver, written = to_stop(on_stage(), "first").run("play.forward").rest(), []
    driver.app.say("")
    monkeypatch.setattr(Canvas, "text", lambda _, text, *__, **___: written.append(text) or 0)
    driver.ui.renderer = Renderer()
    assert driver.tick(0) and " ".join(written) == driver.caption


def test_the_figure_names_the_three_words(monkeypatch):
    driver, written = to_stop(on_stage(), "words"), []
    monkeypatch.setattr(Canvas, "text", lambda _, text, *__, **___: written.append(text) or 0)
    assert driver.tick(0) and {"Squares", "A tile", "Cells"} <= set(written)


@pytest.mark.parametrize(
    "trial",
    [
        lambda driver: driver.run("maze.new"),
        lambda driver: driver.run("maze.settings").press("Down Down Right"),
        lambda driver: driver.run("maze.weights").press("9"),
        lambda driver: driver.point((41, 21)).run("cursor.activate").press("Enter"),
        lambda driver: driver.run("mode.endless"),
    ],
)
def test_whatever_is_tried_on_stage_gives_way_at_the_next_click(trial):
    driver = to_stop(on_stage(), "sweep")
    trial(driver).press("PageDown").rest()
    assert said(driver) == CAPTIONS["sweeps"] and driver.chapter.settings == Settings(seed=SEED) and not driver.dialog


def test_stopping_gives_the_document_back_as_it_was():
    driver = Driver().hold(Phase.GROW, 5).run("talk.present talk.next maze.new talk.stop")
    assert (driver.chapter, driver.player.moment) == (Chapter(Settings(14, 8, 7)), Moment(Phase.GROW, 5))


def test_a_clickers_other_buttons_do_no_harm():
    driver = to_stop(on_stage(), "tiles").press("F5 Escape Escape .")
    assert driver.app.fullscreen and driver.picture().is_black
    assert said(driver.press("PageDown")) == CAPTIONS["tiles"] and not driver.picture().is_black


def test_a_talk_holds_only_the_users_own_stops():
    driver = Driver().add_stop("Mine").run("talk.add_chapter")
    assert [len(chapter.stops) for chapter in driver.talk.chapters] == [1, 0]


def test_a_command_adds_the_built_in_stops_and_a_key_removes_them():
    driver = Driver().add_stop("Mine").run("talk.add_story")
    assert len(driver.chapter.stops) > 12 and len(driver.run("talk.outline").press("Shift+Delete").chapter.stops) == 1


def test_a_built_in_stop_that_the_user_has_reworded_stays():
    driver = Driver().run("talk.add_story talk.outline").press("Down R").write(" Mine.").press("Enter Shift+Delete")
    assert [stop.caption for stop in driver.chapter.stops] == [STORY[0].caption + " Mine."]


@pytest.mark.parametrize("keys", ["K Escape", "Ctrl+T Escape", "K F5 Shift+Escape", "Shift+O K Escape"])
def test_a_stop_that_is_cancelled_leaves_nothing(keys):
    driver = Driver().press(keys)
    assert not driver.talk.chapter.stops and said(driver.run("talk.present")) == built_in.TITLE.title


def test_nor_does_one_whose_words_are_erased_again():
    assert not Driver().press("K").write("a").press("Backspace Escape").talk.chapter.stops


def test_a_stop_with_no_words_is_made_by_enter():
    assert len(Driver().press("K Enter").talk.chapter.stops) == 1


def test_back_returns_to_the_stop_that_the_presenter_wandered_from():
    driver = to_stop(on_stage(), "sweep").run("play.end talk.previous").rest()
    assert said(driver) == CAPTIONS["sweep"]


def test_the_race_claims_no_result_that_a_seed_can_deny():
    timeline = Driver(Chapter(Settings(seed=29), compare="solvers")).app.timeline
    assert not any(board.excess for board in timeline.boards) and "miss" not in built_in.RACE.caption


def test_new_stops_keep_the_order_in_which_they_were_made():
    driver = rooms()
    for name in "bfs", "dfs", "astar":
        driver.run(f"solver.{name} play.end").add_stop(name)
    driver.add_stop("undone").run("edit.undo").add_stop("last")
    assert [stop.caption for stop in driver.chapter.stops] == ["bfs", "dfs", "astar", "last"]


def test_a_new_stop_goes_after_the_present_one():
    driver = rooms().add_stop("a").add_stop("c").run("talk.previous").add_stop("b")
    assert [stop.caption for stop in driver.chapter.stops] == ["a", "b", "c"]


def test_a_stop_remembers_its_route_rule():
    driver = rooms(hazards=[(4, 1)]).add_stop("Shortest: $length").run("rule.safe").add_stop("Safe: $length")
    assert all_said(driver.run("talk.present talk.next")) == ["Shortest: 6", "Safe: 10"]


def test_a_stop_remembers_its_comparison():
    driver = rooms().run("compare.solvers play.end").add_stop("Four").run("mode.maze").add_stop("One")
    assert len(driver.run("talk.present talk.next").rest().app.timeline.boards) == 4


def test_opening_a_file_on_stage_presents_it_and_the_window_comes_back_after():
    driver = on_stage().drop("a.txt", "#####\n#S G#\n#####")
    assert said(driver) == "Finding the way" and not driver.run("talk.stop").app.fullscreen


def test_a_stop_at_the_end_stays_there_when_an_edit_lengthens_the_route():
    driver = rooms().add_stop("$length").point((4, 1)).run("marker.wall talk.present talk.next").rest()
    assert driver.title.startswith("solved in 10 steps")


def test_a_stops_solver_does_not_stay_in_the_chapter():
    driver = rooms().run("solver.dfs play.end").add_stop("Deep").run("solver.bfs play.beginning talk.next").rest()
    assert (driver.chapter.solver, driver.talk.chapter.solver) == ("dfs", "bfs")


def test_the_room_sees_another_solver_run():
    driver = rooms().add_stop("One").run("solver.dfs play.end").add_stop("Two").run("talk.present talk.next").rest()
    assert driver.run("talk.next").player.moment <= MAZE_READY and driver.player.playing


def test_a_stop_that_brings_a_new_picture_speaks_while_it_plays():
    driver = rooms().add_stop("One").run("solver.dfs play.end").add_stop("Two").run("talk.present talk.next").rest()
    assert said(driver.run("talk.next").tick(0.1)) == "Two" and driver.player.playing


def test_values_are_filled_in_with_no_goal_picked():
    solution = solve(build(Settings(14, 8, 7)))
    driver = Driver().hold(Phase.GROW, 3).add_stop("$length $cost $expanded $depth").rest()
    assert (
        said(driver) == f"{solution.length} {solution.length} {solution.expanded} 2" and not driver.talk.chapter.goals
    )


def test_depth_is_filled_in_on_the_endless_maze():
    assert said(Driver(Chapter(Plane(7, 3))).add_stop("Depth $depth")) == "Depth 3"


def test_the_outline_shows_each_stops_own_values():
    driver = rooms(hazards=[(4, 1)]).add_stop("$length").run("rule.safe").add_stop("$length").run("talk.outline")
    driver.until(lambda: [entry.label.split()[1] for entry in driver.dialog.entries[1:]] == ["6", "10"])


def test_a_stop_can_be_updated_to_what_is_on_screen():
    driver = rooms().add_stop("Words").run("solver.dfs").hold(Phase.SEARCH, 3).run("talk.update_stop")
    (stop,) = driver.chapter.stops
    assert (stop.caption, stop.at, stop.view.solver) == ("Words", Moment(Phase.SEARCH, 3), "dfs")


def test_a_stop_remembers_what_was_on_screen_even_through_a_file():
    driver = Driver(Chapter(Settings(28, 16, 3)), eased=False).run("play.end cursor.activate solver.astar")
    driver.hold(Phase.SEARCH, 90).point((20, 10)).run("view.zoom_in view.zoom_in search.code").add_stop("A*")
    driver.save_as("mine")
    scene = on_stage(open_file(Path("mine.mazeviz")), size=(1000, 700)).run("talk.next").rest().app.scene()
    assert (scene.board.chapter.solver, scene.moment.current, scene.overlays.code_panel) == ("astar", 90, True)
    assert not scene.camera.fitted


def written_by(driver, monkeypatch):
    written = []
    monkeypatch.setattr(Canvas, "text", lambda _, line, at, *__, **___: written.append((line, at)) or 0)
    driver.app.say("")
    driver.tick(0)
    return written


@pytest.mark.parametrize("text", ["word " * 200, "W" * 1000, "line\n" * 200, "長" * 1000])
@pytest.mark.parametrize(("size", "title"), [((800, 600), ""), ((1280, 720), ""), ((1024, 768), "Title")])
def test_a_caption_always_fits_and_never_hides_the_maze(text, size, title, monkeypatch):
    driver = on_stage(Chapter(Settings(6, 4), stops=(Stop("title", text, title),)), size=size)
    top = 0 if title else driver.camera.area.bottom
    lines = [line for line, at in written_by(driver, monkeypatch) if top < at[1] < size[1]]
    assert "".join(text.split()) in "".join("".join(lines).split())


def test_a_card_keeps_indentation(monkeypatch):
    driver = on_stage(Chapter(Settings(6, 4), stops=(Stop("title", "while queue:\n    take one", "Code"),)))
    (outer, left), (inner, inner_left) = [(line, at[0]) for line, at in written_by(driver, monkeypatch)][1:]
    assert left == inner_left and outer == "while queue:" and inner.startswith("    ")


def chapters(*seeds, index=0):
    return Driver(Talk(tuple(Chapter(Settings(6, 4, seed)) for seed in seeds), index))


def test_moving_a_chapter_keeps_the_same_one_on_screen():
    driver = chapters(1, 2).run("talk.outline").press("Shift+Down")
    assert [each.settings.seed for each in driver.talk.chapters] == [2, 1] and driver.chapter.settings.seed == 1


def test_so_does_deleting_an_earlier_one():
    assert chapters(1, 2, 3, index=1).run("talk.outline").press("Up Delete").chapter.settings.seed == 2


def test_the_outline_moves_a_stop_and_goes_to_it():
    driver = rooms().add_stop("a").add_stop("b").run("talk.outline").press("Shift+Up Enter")
    assert said(driver) == "b" and said(driver.run("talk.next").rest()) == "a"


def test_a_chapter_is_renamed_in_the_outline():
    assert chapters(1, 2).run("talk.outline").press("R").write("First").press("Enter").chapter.title == "First"


def film_frames(*chapters):
    film = film_of(Contents(Talk(chapters)), Look(present=True), (320, 240), fps=10)
    list(film.prepare())
    return film


def test_a_film_holds_a_longer_caption_for_longer():
    long, short = (film_frames(Chapter(Settings(6, 4), stops=(Stop("title", "word " * n),))).frames for n in (60, 1))
    assert (long - short) / 10 > 60 / 4  # at 240 words a minute


def test_a_film_does_not_wait_on_screen_for_the_next_chapter():
    def frames(side):
        return film_frames(*(Chapter(Settings(n, n), stops=(Stop("title", title="A card"),)) for n in (4, side))).frames

    assert frames(400) == frames(5)


def test_notes_reach_neither_the_room_nor_a_recording():
    def pictures(notes):
        chapter = Chapter(Settings(6, 4), stops=(Stop("title", "Words", notes=notes),))
        return on_stage(chapter).picture(), Picture(film_frames(chapter).frame(3))

    assert pictures("Secret") == pictures("")


class Desk:
    """A driver on stage, with the presenter's window."""

    def __init__(self):
        stops = Stop("title", "One", notes="It takes $length."), Stop("grown", "Two"), Stop("end", "Three")
        self.driver = on_stage(Chapter(Settings(14, 8, 7), stops=stops))
        self.stage, self.surface = self.driver.app.controller, pygame.Surface((1280, 720), 0, 32)
        self.stage.has_notes_window = True
        self.window = PresenterWindow(self.driver.app, self.stage)
        self.draw()

    def draw(self):
        self.driver.rest()
        return self.window.draw(self.surface, self.driver.surface, is_moving=False)

    def send(self, kind, name, **fields):
        rect = next(rect for rect, target in self.window.targets if name in (target.kind, target.name))
        self.window.handle(pygame.Event(kind, pos=rect.center, **fields), 1)
        self.draw()


def test_the_presenters_window_has_the_notes_and_the_next_stop():
    desk = Desk()
    view = desk.window.view(desk.driver.surface, 75, is_moving=False)
    assert (view.notes, view.time_used) == (f"It takes {solve(build(Settings(14, 8, 7))).length}.", "1:15")
    desk.driver.surface = pygame.Surface(view.following.size, 0, 32)
    expected = pygame.transform.smoothscale(desk.driver.run("talk.next").rest().surface, (96, 54))
    preview = pygame.transform.smoothscale(view.following, (96, 54))
    assert abs(pygame.surfarray.array3d(preview).astype(int) - pygame.surfarray.array3d(expected)).mean() < 2


def test_drawing_it_in_steps_ends_in_the_same_picture(monkeypatch):
    monkeypatch.setattr("mazeviz.app.presenter_window.strftime", lambda _: "12:00")
    (desk := Desk()).driver.run("talk.pause_timer")
    room, stepped = desk.driver.run("talk.next").rest().surface, desk.surface.copy()
    desk.window.draw_step(stepped, room, is_moving=True, is_late=False)
    while desk.window.steps_left:
        desk.window.draw_step(stepped, room, is_moving=False, is_late=False)
    PresenterWindow(desk.driver.app, desk.stage).draw(desk.surface, room, is_moving=False)
    assert Picture(stepped) == Picture(desk.surface)


def test_a_click_in_its_list_jumps_to_that_stop():
    (desk := Desk()).send(pygame.MOUSEBUTTONDOWN, "3   Three", button=1)
    assert said(desk.driver) == "Three"


def test_pointing_at_its_picture_shows_the_room_a_dot():
    (desk := Desk()).send(pygame.MOUSEMOTION, "room")
    assert desk.driver.surface.get_at((640, 360))[:3] == pytest.approx(rgb(load_theme("dark").error), abs=6)


def test_the_presenters_clock_goes_on_while_the_timer_is_paused(monkeypatch):
    monkeypatch.setattr("mazeviz.app.presenter_window.strftime", lambda _: "12:00")
    (desk := Desk()).driver.run("talk.pause_timer")
    assert desk.draw() and not desk.draw()
    monkeypatch.setattr("mazeviz.app.presenter_window.strftime", lambda _: "12:01")
    assert desk.draw()


def test_the_presenter_sees_a_warning_as_one():
    desk = Desk()
    desk.driver.app.warn("The disk is full.")
    desk.draw()
    assert (pixels_of(desk.surface)[-60:] == load_theme("dark").error).any()
