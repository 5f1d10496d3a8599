from pathlib import Path

import pygame
import pytest

from mazeviz import Settings, build
from mazeviz.app.filming import film_of
from mazeviz.app.focus import Curtain
from mazeviz.engine.tiles import members
from mazeviz.files.opening import open_file
from mazeviz.model import lecture as built_in
from mazeviz.model.chapter import Chapter
from mazeviz.model.lecture import SEED, lecture
from mazeviz.model.moment import BEGINNING, Phase
from mazeviz.model.placed_stops import placed_stops
from mazeviz.model.stop import Stop
from mazeviz.model.story import STORY
from mazeviz.model.talk import Talk
from mazeviz.view import canvas as canvas_module
from mazeviz.view.layout import Look
from tests import plain
from tests.driver import Driver, key_event

CAPTIONS = {stop.at: stop.caption for stop in STORY}


def talk(settings=None, **look):
    return Driver(Chapter(settings or Settings(seed=SEED)), present=True, **look)


def said(driver):
    scene = driver.app.scene()
    return scene.card.title if scene.card and scene.card.title else scene.caption


def to_stop(driver, name):
    while driver.state.tour.stop is None or driver.state.chapter.stops[driver.state.tour.stop].at != name:
        driver.press("PageDown").rest()
    return driver


@pytest.mark.parametrize(("forward", "back"), [("PageDown", "PageUp"), ("Right", "Left"), ("Down", "Up")])
def test_one_key_tells_the_story_and_another_retraces_it(forward, back):
    driver, captions = talk(eased=False), []
    assert driver.state.fullscreen and driver.app.scene().card.title and not driver.app.busy
    while not captions or "there is the route" not in captions[-1]:
        driver.rest()
        captions.append(said(driver))
        driver.press(forward)
    assert len(captions) == len(set(captions)) == len(STORY) - 4  # no islands, joins, sealed goal or treasure
    assert captions[-1].endswith(f"{driver.state.board.solution.length} steps.") and said(driver) == captions[-1]
    for caption in reversed(captions[:-1]):
        assert said(driver.press(back)) == caption
    assert driver.state.player.moment == BEGINNING


@pytest.mark.parametrize("seed", [SEED, *range(24)])
def test_what_the_story_points_out_is_true_by_the_plain_rules(seed):
    driver, steps = talk(Settings(seed=seed)), list(plain.grow(Settings(28, 16, seed, style="classic", rounds=1)))
    cells = {stop.stop.at: stop.landmark.cells for stop in placed_stops(driver.state.timeline)}
    assert seed != SEED or {"bare", "missed"} <= set(cells)
    assert not any(steps[0][y, x] for x, y in cells.get("bare", ()))
    if "missed" in cells and "bare" in cells:
        (x, y), (u, v) = cells["missed"]

        def could_join(step):
            pairs = [(ours, theirs) for ours in members(step[y, x]) for theirs in members(step[v, u])]
            return any((*pair, u - x, v - y) in plain.JOINED for pair in pairs)

        assert could_join(steps[1]) and not could_join(steps[2])


def test_no_press_is_lost_while_the_engine_is_behind(monkeypatch):
    monkeypatch.setattr(built_in, "MILLION", (300, 200))
    patient, hasty = (
        Driver(lecture(Chapter(Settings(200, 120, SEED))), present=True, patient=wait) for wait in (True, False)
    )
    for driver in patient, hasty:
        for _ in range(52):
            driver.app.handle(key_event("PageDown"))
            driver.send(pygame.KEYUP, scancode=key_event("PageDown").scancode)
            if driver is patient:
                driver.tick(0, draw=False)
        while driver.state.tour.pending:
            driver.tick(0, draw=False)
    assert patient.state.session.talk.index >= 2
    assert (hasty.state.session.talk.index, hasty.state.tour.stop) == (
        patient.state.session.talk.index,
        patient.state.tour.stop,
    )


def test_the_next_chapter_is_ready_before_it_is_asked_for():
    driver = Driver(Talk((Chapter(Settings(5, 4), stops=(Stop("first"),)), Chapter(Settings(400, 300)))), present=True)
    driver.press("PageDown").rest()
    driver.patient = False
    assert driver.press("PageDown").state.session.talk.index == 1 and driver.state.timeline.complete


def test_the_endless_chapter_flies_until_w_and_never_traps_the_clicker(monkeypatch):
    monkeypatch.setattr(built_in, "MILLION", (30, 20))
    driver = Driver(lecture(Chapter(Settings(8, 5, SEED))), present=True)
    while not driver.state.unattended:
        driver.press("Right")
    start = driver.state.on_foot.position
    while driver.state.on_foot.position == start:
        driver.tick(0.1, draw=False)
    here = driver.state.on_foot.position
    assert driver.press("W").state.walking.position == here and not driver.state.unattended
    assert driver.press("PageUp Left").state.session.talk.index == 3


@pytest.mark.parametrize("settings", [Settings(1, 1), Settings(6, 1, 2, 1), Settings(9, 9, 1, 1, "classic", 4)])
def test_page_down_reaches_the_end_of_any_maze(settings):
    assert talk(settings).press("PageDown " * 50).title.startswith(("solved", "no route"))


def test_page_down_during_play_jumps_to_the_stop():
    driver = to_stop(talk(), "tiles").press("PageDown").tick(0.05).press("PageDown")
    assert said(driver) == CAPTIONS["first"] and not driver.state.player.playing


def test_shift_with_an_arrow_moves_the_cursor_on_stage():
    driver = talk().press("End Shift+Left")
    x, y = driver.state.cursor
    assert driver.press("Shift+Up").state.cursor == (x, y - 1)


def test_the_camera_is_left_alone_once_the_user_moves_it_or_asks_for_less_motion():
    for driver in talk().press("I"), talk(eased=False):
        driver.rest()
        view = driver.state.camera.view
        assert to_stop(driver, "sweeps").state.camera.view == view


def test_a_close_up_keeps_its_subject_when_the_panel_opens():
    driver = to_stop(talk(), "sweeps").press("P Ctrl+Up")
    assert driver.state.camera.crop().topleft == (0, 0) and not driver.state.camera.fitted


def test_k_always_adds_a_stop_and_every_stop_is_shown():
    driver = Driver(eased=False).press("End Enter End K").write("Первый").press("Shift+Enter").write("第二行")
    driver.press("Enter K").write("Again, e\N{COMBINING ACUTE ACCENT}!").press("Left Left").write("caf").press("Enter")
    assert len(driver.state.chapter.stops) == len(STORY) + 2
    assert said(driver) == "Again, cafe\N{COMBINING ACUTE ACCENT}!" and said(driver.press("PageUp")) == "Первый\n第二行"
    assert "there is the route" in said(driver.press("PageUp"))
    assert said(driver.press("Shift+K Ctrl+U").write("Done in $length.").press("Enter")).endswith(
        f"{driver.state.board.solution.length}."
    )
    assert "there is the route" in said(driver.press("Ctrl+Z"))


def test_a_stop_remembers_what_was_on_screen_even_through_a_file():
    driver = Driver(Chapter(Settings(28, 16, 3), stops=()), eased=False).press("End Enter Q Q").hold(Phase.SEARCH, 90)
    driver.point((20, 10)).press("I I I Shift+I K").write("A* inside").press("Enter F Shift+I Q Q P").hold(
        Phase.SEARCH, 50
    )
    driver.press("Shift+U K").write("Unfolded").press("Enter End A K").write("All").press("Enter Ctrl+S").rest()
    draw_cached, seen = (
        Driver(open_file(Path("mazeviz-seed-3.mazeviz")).talk, (1000, 700), present=True, panel=False),
        {},
    )
    for _ in range(3):
        draw_cached.press("PageDown").rest()
        scene = draw_cached.app.scene()
        seen[scene.caption] = (
            scene.board.chapter.solver,
            scene.moment.current,
            scene.camera.fitted,
            scene.look.panel,
            scene.overlays,
        )
    assert seen["A* inside"][:4] == ("astar", 90, False, True) and seen["A* inside"][4].inside
    assert seen["Unfolded"][:4] == ("bfs", 50, True, False) and seen["Unfolded"][4].unfolded
    assert seen["All"][4].all_routes


@pytest.mark.parametrize("text", ["word " * 200, "W" * 1000, "line\n" * 200, "長" * 1000])
@pytest.mark.parametrize(("size", "keys"), [((800, 600), "K"), ((1280, 720), "K"), ((1024, 768), "Ctrl+T T Enter")])
def test_a_caption_always_fits(text, size, keys, monkeypatch):
    driver, written = Driver(size=size, present=True).press("End"), []
    for key in keys.split():
        driver.write("Title") if key == "T" else driver.press(key)
    driver.write(text).press("Enter").state.say("")
    monkeypatch.setattr(canvas_module.Canvas, "text", lambda self, line, at, *_, **__: written.append((line, at)) or 0)
    driver.tick(0)
    assert "".join(text.split()) in "".join("".join(line.split()) for line, at in written if 0 < at[1] < size[1])


def test_a_talk_of_three_chapters_is_made_rearranged_and_saved_by_keys_alone():
    driver = Driver(eased=False).press("Home Ctrl+T").write("My talk").press("Enter").write("By me").press("Enter")
    driver.press("Tab 9 X 5 Enter Escape End K").write("Small").press("Enter Shift+O A R").write("Second").press(
        "Enter Escape"
    )
    driver.press("3 Shift+O A Escape Ctrl+S").rest()
    (path,) = Path().glob("*.mazeviz")
    first, second, third = chapters = open_file(path).talk.chapters
    assert "My talk" in [stop.title for stop in first.stops] and third.plane
    assert (second.title, second.settings.width, [stop.caption for stop in second.stops]) == ("Second", 9, ["Small"])

    def now():
        return driver.state.session.talk.chapters

    assert driver.press("Shift+O Shift+Up") and now() == (first, third, second)
    assert driver.press("Delete") and now() == (first, second)
    assert driver.press("Ctrl+Z Ctrl+Z") and now() == chapters
    driver.press("Up Up").press("Delete")
    assert now() != chapters and driver.press("Ctrl+Z Escape") and now() == chapters


def test_the_outline_moves_a_stop_and_goes_to_it():
    driver = Driver(eased=False).press("Shift+O" + " Down" * 4 + " Shift+Up Enter")
    assert [stop.at for stop in driver.state.chapter.stops[:4]] == ["title", "words", "first", "tiles"]
    assert said(driver) == CAPTIONS["first"] and said(driver.press("PageDown")) == CAPTIONS["tiles"]


def test_home_and_end_stay_in_the_chapter():
    shows = [Chapter(settings, goals=(build(settings).default_goal,)) for settings in (Settings(5, 4), Settings(6, 3))]
    driver = Driver(Talk(tuple(shows), 1))
    assert driver.press("End Home").state.chapter is shows[1] and driver.state.player.moment == BEGINNING


def test_a_command_or_a_file_is_found_by_typing():
    Path("my maze.txt").write_text("#####\n#S G#\n#####")
    driver = Driver().press("End Up Up T Ctrl+K").write("UNF")
    assert driver.app.typing and driver.app.scene().listing.entries[0][:2] == ("Unfold the tree", "Shift+U")
    assert driver.press("Enter").state.overlays.unfolded and not driver.app.typing
    driver.press("Ctrl+K").write("open my").press("Enter").rest()
    assert driver.title.startswith("solved in 2 steps - my maze.txt")
    driver.press("Ctrl+K").write("kept seed 7").press("Enter").rest()
    assert driver.state.chapter.treasures


def test_a_clickers_other_buttons_do_no_harm():
    driver = talk().press("F5 Escape Escape .")
    assert driver.state.fullscreen and driver.state.running and not any(driver.picture())
    assert driver.press("PageDown").state.tour.stop is None and any(driver.picture())


def test_escape_closes_what_is_open_before_it_leaves_full_screen():
    driver = Driver().press("F11 End W F1")
    states = (driver.press("Escape").state for _ in range(3))
    seen = [(isinstance(state.focus, Curtain), bool(state.walking), state.fullscreen) for state in states]
    assert seen == [(False, True, True), (False, False, True), (False, False, False)]


def test_a_talk_of_ones_own_stops_opens_on_its_title_card():
    driver = Driver().hold(Phase.GROW, 4).press("Ctrl+T").write("Mine").press("Enter Enter Shift+O Shift+Delete")
    assert [stop.title for stop in driver.state.chapter.stops] == ["Mine"]
    assert Driver(driver.state.chapter, present=True).app.scene().card.title == "Mine"


def test_moving_a_chapter_keeps_the_same_one_on_screen():
    first, second = (Chapter(Settings(6, 4, seed), stops=()) for seed in (1, 2))
    driver = Driver(Talk((first, second))).press("Shift+O Shift+Down")
    assert driver.state.session.talk.chapters == (second, first) and driver.state.chapter == first


def test_a_film_holds_a_longer_caption_for_longer():
    def seconds(caption):
        film = film_of(Talk((Chapter(Settings(6, 4, 1), stops=(Stop("title", caption),)),)), Look(present=True), fps=10)
        list(film.prepare())
        return film.frames / 10

    assert seconds("word " * 60) - seconds("word") > 60 / 4  # at 240 words a minute


def test_a_film_does_not_wait_on_screen_for_the_next_chapter():
    def frames(side):
        chapters = (Chapter(Settings(width, width, 1), stops=(Stop("title", title="A card"),)) for width in (4, side))
        film = film_of(Talk(tuple(chapters)), Look(present=True), fps=10)
        list(film.prepare())
        return film.frames

    assert frames(400) == frames(5)
