"""Stops that ask the room, and what else the presenter can do on stage."""

from dataclasses import replace
from pathlib import Path

import pygame
import pytest

from mazeviz import Settings
from mazeviz.app import presentation
from mazeviz.app.presenter_window import PresenterWindow
from mazeviz.files.opening import open_file
from mazeviz.model.built_in_talk import SEED, built_in_talk
from mazeviz.model.chapter import Chapter, Plane
from mazeviz.model.edits import with_user_solver
from mazeviz.model.examples import EXAMPLES
from mazeviz.model.moment import END, Moment, Phase
from mazeviz.model.placed_stops import placed_stops
from mazeviz.model.question import outcome_of
from mazeviz.model.stop import Overlays, Stop, View
from mazeviz.usercode.script import built_in_script
from mazeviz.usercode.solver import UserSolver
from mazeviz.view.phases import explanation_of
from mazeviz.view.renderer import lay_out_and_fit
from tests import plain
from tests.driver import Driver
from tests.searches import finished
from tests.sight import Sight
from tests.usercode.scripts import changed

SWAMP = EXAMPLES["swamp"].chapter()
CODE = View(Overlays(code_panel=True), panel=True)


def asking(chapter, at, answer, view=CODE):
    stops = Stop(at, "Which?", view=view, question=True), Stop(answer, "That one.", view=view), Stop(END, "The end.")
    return Driver(replace(chapter, stops=stops)).run("talk.present talk.first").rest()


def next_square(expanded=63):
    dijkstra = replace(SWAMP, compare="", solver="dijkstra")
    return asking(dijkstra, Moment(Phase.SEARCH, expanded), Moment(Phase.SEARCH, expanded + 1))


def dijkstras_order():
    maze = SWAMP.origin
    costs = {(x, y): int(maze.costs[y, x]) for x, y in plain.floor_of(maze)}
    return list(plain.rules.dijkstra(plain.floor_of(maze), SWAMP.start, costs))


def verdicts(driver):
    question = driver.app.scene().question
    return [question.outcome and question.outcome.is_right(guess) for guess in question.guesses]


def presenter_window(driver):
    stage = driver.app.controller
    stage.has_notes_window, window = True, PresenterWindow(driver.app, stage)
    window.draw(pygame.Surface((1280, 720), 0, 32), driver.rest().rest().surface, is_moving=False)
    return window


def test_guesses_are_marked_by_click_and_by_key_and_the_next_press_judges_them():
    driver, (x, y) = next_square(), dijkstras_order()[63]
    chapter = driver.chapter
    driver.click(driver.pixel((x, y))).press("Shift+Right Enter Shift+Down Enter Enter")
    assert driver.app.scene().question.guesses == ((x, y), (x + 1, y)) and verdicts(driver) == [None, None]
    assert driver.chapter == chapter and driver.caption == "Which?"
    assert verdicts(driver.press("PageDown").rest()) == [True, False]
    assert verdicts(driver.press("PageUp").rest()) == [None, None]
    assert not driver.press("PageDown").rest().press("PageDown").rest().app.scene().question


def test_a_guess_can_be_typed_and_one_that_loses_only_a_tie_break_is_not_wrong():
    driver, order = next_square(expanded=64), dijkstras_order()
    costs = driver.board.search.turns(driver.player.moment).cost_so_far.tolist()
    assert costs[0] == costs[1] < costs[4]
    for x, y in order[64], order[65], order[68]:
        driver.press("Enter").write(f"{x},{y}").press("Enter")
    assert "no such square" in driver.press("Enter").write("99 1").press("Enter").dialog.error
    assert verdicts(driver.press("PageDown").rest()) == [True, None, False]


def test_a_tie_for_the_next_square_counts_only_if_the_answer_is_one_square():
    timeline, asked = next_square(expanded=64).app.timeline, Moment(Phase.SEARCH, 64)
    assert len(outcome_of(timeline, asked, Moment(Phase.SEARCH, 65)).tied) > 1
    assert not outcome_of(timeline, asked, Moment(Phase.SEARCH, 70)).tied


def test_a_question_looks_the_same_whichever_square_is_next(monkeypatch):
    driver = next_square()
    picture, search = driver.picture(), driver.board.search
    in_order = search.in_order
    monkeypatch.setattr(search, "in_order", lambda *given: type(order := in_order(*given))(*(a[::-1] for a in order)))
    assert driver.tick(0).picture() == picture
    assert not [target for _, target in driver.ui.mouse.targets if target.kind in ("timeline", "overview")]
    assert not driver.point(dijkstras_order()[63]).tick(0).app.scene().pointed


def test_a_click_that_slips_on_the_start_does_not_end_the_question():
    driver = next_square(expanded=1)
    x, y = driver.pixel(SWAMP.start)
    assert driver.drag((x, y), (x + 9, y)).app.scene().is_asking and driver.player.moment == Moment(Phase.SEARCH, 1)


def test_a_small_board_has_its_rows_and_columns_numbered():
    driver = next_square()
    maze, ink = driver.camera.rect(0, 0, *driver.camera.size), Sight(driver).mask("text")
    for x in range(driver.camera.size[0]):
        column = driver.camera.rect(x, 0)
        assert ink[column.left : column.right, maze.top - 22 : maze.top].any()


def test_a_race_hides_its_figures_until_the_answer(monkeypatch):
    driver = asking(SWAMP, END, END, View(panel=True)).press("1")
    driver.click(driver.target("board", 1).center)
    written = []
    monkeypatch.setattr(
        "mazeviz.view.graphics.canvas.Canvas.text", lambda _, text, *__, **___: written.append(text) or 1
    )
    driver.ui.renderer.cache.slots.clear()
    driver.tick(0)
    assert [text for text in written if any(map(str.isdigit, text))] == ["1  Breadth-first", "2  Dijkstra"]
    assert verdicts(driver.press("PageDown").rest()) == [False, True] and any("cost 23" in text for text in written)


@pytest.mark.parametrize("compare", ["", "dijkstra,{}"])
@pytest.mark.parametrize("script", [built_in_script("bfs"), changed("bfs", "route[::-1]", "route[::-2]")])
def test_where_the_users_search_goes_wrong_is_not_marked_until_the_answer(script, compare):
    chapter = with_user_solver(replace(SWAMP, compare=""), solver := UserSolver.running(script))
    driver = asking(replace(chapter, compare=compare.format(solver)), END, END, View(panel=False))
    assert not Sight(driver).mask("error").any()
    assert Sight(driver.press("PageDown").rest()).mask("error").any()


def test_the_answer_looks_the_same_however_it_is_reached():
    played, jumped = asking(SWAMP, END, END), asking(SWAMP, END, END)
    jumped.press("PageDown").rest().press("PageDown").rest().press("PageUp").app.say("")
    played.press("PageDown").app.say("")
    assert played.picture() == jumped.picture() and jumped.app.scene().question.outcome.boards == (1,)


def test_where_the_route_goes_can_be_asked():
    driver = asking(replace(SWAMP, compare="", solver="dijkstra"), Moment(Phase.GOAL, 1), END)
    driver.click(driver.pixel((6, 5))).click(driver.pixel(driver.board.solution.route[8]))
    assert verdicts(driver.press("PageDown").rest()) == [False, True]


def test_the_presenter_sees_the_answer_and_marks_guesses_on_their_own_picture():
    driver, square = next_square(), dijkstras_order()[63]
    window = presenter_window(driver)
    assert window.view(driver.surface, 0, is_moving=False).notes.startswith("Answer: square {}, {}.".format(*square))
    room, (x, y) = next(rect for rect, target in window.targets if target.kind == "room"), driver.pixel(square)
    at = room.x + x * room.w / 1280, room.y + y * room.h / 720
    assert not window.handle(pygame.Event(pygame.MOUSEMOTION, pos=at), 1)
    for kind in pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP:
        driver.ui.handle_from_presenter(window.handle(pygame.Event(kind, pos=at, button=1), 1))
    assert driver.app.scene().question.guesses == (square,) and not driver.ui.scene().controls.stage_buttons


def test_the_editor_makes_a_question_with_its_answer_and_both_are_saved():
    driver = Driver(replace(SWAMP, compare="", solver="astar")).hold(Phase.SEARCH, 9).run("talk.add_stop")
    question, answer = driver.write("Next?").click_on("Make it a question").chapter.stops
    assert (question.question, question.caption, answer.at) == (True, "Next?", Moment(Phase.SEARCH, 10))
    assert [stop.question for stop in driver.click_on("Not a question").chapter.stops] == [False]
    driver.click_on("Make it a question", "Done").save_as("quiz")
    assert open_file(Path("quiz.mazeviz")).chapter.stops == (question, answer)


def with_a_new_question():
    driver = Driver(replace(SWAMP, compare="", solver="dijkstra")).hold(Phase.SEARCH, 5)
    return driver.run("talk.add_question").write("Which?").press("Enter")


def test_a_new_stop_does_not_come_between_a_question_and_its_answer():
    driver = with_a_new_question().run("play.end").rest().add_stop("Later.")
    assert [stop.caption for stop in driver.chapter.stops] == ["Which?", "", "Later."]


def test_an_updated_question_takes_its_answer_along_unless_the_user_has_moved_that():
    driver = with_a_new_question()

    def update_at(step):
        driver.run("play.forward").hold(Phase.SEARCH, step).run("talk.update_stop")
        return [stop.at.step for stop in driver.chapter.stops]

    assert update_at(8) == [8, 9]
    driver.run("talk.next").rest()
    assert update_at(20) == [8, 20]
    driver.run("talk.previous").rest()
    assert update_at(3) == [3, 20]


def test_a_question_on_the_endless_maze_offers_no_guesses_since_it_could_not_show_them():
    driver = Driver(Chapter(Plane(1))).run("talk.add_question").write("Does it end?").press("Enter")
    assert driver.app.scene().is_asking and not any("guess" in hint.label for hint in driver.app.controller.hints())
    assert not driver.app.controller.keys() and not driver.app.controller.commands()


def test_the_built_in_questions_each_have_one_answer():
    driver = Driver(Chapter(Settings(seed=SEED)), eased=False).run("talk.present")
    stage = driver.app.controller
    chapters = enumerate(stage.talk.chapters)
    places = [(number, index) for number, each in chapters for index, stop in enumerate(each.stops) if stop.question]
    for number, index in places:
        stage.go_to(number, index)
        outcome = driver.rest().press("PageDown").rest().app.scene().question.outcome
        assert len(outcome.boards) + len(outcome.squares) == 1
    costs = driver.board.search.turns(stage.stops[stage.asked].at).cost_so_far
    assert len(places) == 3 and costs[0] < costs[1]


@pytest.mark.parametrize("seed", [SEED, 1, 2, 3])
def test_the_stop_about_the_queue_shows_several_squares_in_it(seed):
    story = replace(built_in_talk(Chapter(Settings(seed=seed))).chapter, takes_default_goal=True)
    timeline = finished(story)
    (queue,) = [each for each in placed_stops(timeline, story.stops) if each.stop.at == "queue"]
    assert timeline.board.search.progress(queue.moment).waiting >= 5


def test_a_stop_remembers_the_square_that_was_inspected():
    driver = Driver().run("play.end").point((5, 4)).tick(0)
    sentence = explanation_of(driver.app.scene()).sentence
    driver.add_stop("Why?").save_as("why").run("talk.present talk.next").rest()
    assert open_file(Path("why.mazeviz")).chapter.stops[0].view.cursor == (5, 4)
    assert explanation_of(driver.app.scene().still()).sentence == sentence


def test_the_timer_is_paused_and_reset(monkeypatch):
    clock = [0]
    monkeypatch.setattr(presentation, "monotonic", lambda: clock[0])
    driver = next_square()
    presenter_window(driver)
    readings = []
    for clock[0], command in (5, "pause"), (9, "pause"), (10, "reset"), (12, "pause"), (20, "reset"), (30, "pause"):
        readings.append(driver.app.controller.timer.seconds)
        driver.run(f"talk.{command}_timer")
    assert readings == [5, 5, 6, 2, 2, 0]


def test_the_buttons_on_stage_keep_off_the_panel():
    driver = next_square()
    driver.ui.mouse.show_stage_buttons()
    layout, _ = lay_out_and_fit((1280, 720), driver.tick(0).app.scene())
    assert 0 < driver.ui.mouse.rect_of("End (Shift+Esc)").right <= layout.panel.left


def test_the_minimap_is_never_ahead_of_the_board(monkeypatch):
    from mazeviz.view import single_board

    drawn, draw_phase = {}, single_board.draw_phase
    monkeypatch.setattr(
        single_board,
        "draw_phase",
        lambda context: drawn.update({context.is_map: context.scene.moment}) or draw_phase(context),
    )
    driver = Driver(Chapter(Settings(seed=1), takes_default_goal=True)).run("view.zoom_in view.zoom_in")
    driver.hold(Phase.SEARCH, 20).run("play.fine_forward")
    assert drawn[True] == drawn[False] == Moment(Phase.SEARCH, 20, 1)
    driver.run("play.toggle")
    assert all(driver.tick(0.07) and drawn[True] <= drawn[False] for _ in range(9))


def test_the_title_does_not_give_the_answer_away():
    driver = asking(replace(SWAMP, compare=""), END, END)
    assert driver.title.startswith("a question") and driver.press("PageDown").rest().title.startswith("solved in")
