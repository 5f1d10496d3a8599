"""A dialog dims what is behind it."""

import pygame
import pytest

from mazeviz.view import renderer
from mazeviz.view.layout import lay_out
from tests.driver import Driver


def brightest(driver, part):
    rect = getattr(lay_out(driver.surface.size, driver.app.shown_look), part)
    return pygame.surfarray.array3d(driver.surface.subsurface(rect)).max()


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("command", ["help.about", "help.palette", "maze.blank"])
def test_a_dialog_dims_all_but_its_hints(command, theme):
    driver = Driver(theme=theme).run(command)
    assert all(brightest(driver, part) < 150 for part in ("header", "panel", "caption", "transport"))
    assert brightest(driver, "hints") > 200


@pytest.mark.parametrize("command", ["maze.settings", "maze.weights", "help.menus", "cursor.activate", "talk.add_stop"])
def test_menus_and_dialogs_that_show_their_effect_dim_nothing(command):
    driver = Driver().run(command)
    assert driver.dialog and brightest(driver, "header") > 200


def test_a_still_show_is_not_drawn_again_behind_a_dialog(monkeypatch):
    driver = Driver().add_stop("One").run("talk.outline").rest()
    monkeypatch.setattr(renderer, "draw_content", lambda *_: pytest.fail("drawn again"))
    assert driver.press("Up Down").dialog


def test_what_is_behind_a_dialog_keeps_up():
    driver = Driver().run("play.end marker.treasure").add_stop("One").run("talk.outline").rest()
    for _ in range(2):
        cached = driver.press("Ctrl+Z").picture()
        driver.ui.renderer = renderer.Renderer()
        assert cached == driver.picture()
