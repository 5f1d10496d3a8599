import pytest

from mazeviz import Settings
from mazeviz.app.focus import Curtain
from mazeviz.playback.moment import BEGINNING
from mazeviz.playback.show import Show
from mazeviz.playback.story import CAPTIONS
from tests.driver import Driver


def talk(settings=None, **look):
    return Driver(Show(settings or Settings(seed=7)), present=True, **look)


def test_page_down_alone_tells_the_story_and_page_up_retraces_it():
    driver = talk()
    assert driver.state.fullscreen and driver.app.scene().intro and not driver.app.busy
    pictures, captions, scales = [], [], []
    while not captions or "route" not in captions[-1]:
        pictures.append(driver.picture())
        captions.append(driver.app.scene().caption)
        scales.append(driver.state.camera.scale)
        driver.press("PageDown")
    assert len(captions) == len(set(captions)) == 13
    assert captions[-1].endswith(f"{driver.state.board.solution.length} steps.")
    assert scales[2] > 2 * scales[-1] and scales[6] == scales[-1]
    assert driver.press("PageDown PageDown").picture() == pictures[-1]
    for caption in reversed(captions[:-1]):
        assert driver.press("PageUp").app.scene().caption == caption
    assert driver.state.player.moment == BEGINNING


@pytest.mark.parametrize("settings", [Settings(1, 1), Settings(6, 1, 2, 1), Settings(9, 9, 1, 1, "classic", 4)])
def test_page_down_reaches_the_end_of_any_maze(settings):
    assert talk(settings).press("PageDown " * 32).title.startswith(("solved", "no route"))


def test_page_down_during_play_jumps_to_the_stop():
    driver = talk().press("PageDown").tick(0.05).press("PageDown")
    assert driver.app.scene().caption == CAPTIONS["first"] and not driver.state.player.playing


def test_the_camera_is_left_alone_once_the_user_moves_it_or_asks_for_less_motion():
    for driver in talk().press("I"), talk(eased=False):
        driver.rest()
        view = driver.state.camera.view
        driver.press("PageDown " * 6).rest()
        assert driver.state.camera.view == view


def test_a_close_up_keeps_its_subject_when_the_panel_opens():
    driver = talk().press("PageDown " * 6)
    driver.rest()
    assert driver.press("P Ctrl+Up").state.camera.crop().topleft == (0, 0)


def test_stops_are_added_and_removed():
    driver = talk(eased=False).press("X " * 20 + "K")
    own = driver.state.player.moment
    assert driver.press("X X PageUp").state.player.moment == own
    assert driver.press("K X PageUp").state.player.moment < own
    assert driver.press("Home X K Home PageDown").app.scene().caption == CAPTIONS["sweep"]


def test_a_clickers_other_buttons_do_no_harm():
    driver = talk().press("F5 Escape Escape .")
    assert driver.state.fullscreen and driver.state.running and not any(driver.picture())
    assert driver.press("PageDown").state.player.moment == BEGINNING and any(driver.picture())


def test_escape_closes_what_is_open_before_it_leaves_full_screen():
    driver = Driver().press("F11 End W F1")
    states = [
        (isinstance(s.focus, Curtain), bool(s.walking), s.fullscreen)
        for s in (driver.press("Escape").state for _ in range(3))
    ]
    assert states == [(False, True, True), (False, False, True), (False, False, False)]
