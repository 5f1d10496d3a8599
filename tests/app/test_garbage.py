"""Reference cycles that hold mazes are freed without waiting for Python's own collector."""

import gc
import weakref
from itertools import count
from unittest.mock import Mock

import pygame
import pytest

from mazeviz.app import main_loop
from mazeviz.app.recording import film_of
from mazeviz.engine.settings import Settings
from mazeviz.files.contents import Contents
from mazeviz.model.chapter import Chapter
from mazeviz.model.stop import Stop
from mazeviz.view.layout import Look
from tests.driver import Driver


@pytest.fixture(autouse=True)
def no_automatic_collection():
    gc.disable()
    yield
    gc.enable()


def test_a_window_at_rest_frees_the_daily_run_that_was_left_and_then_collects_no_more(monkeypatch):
    driver = Driver().run("play.end daily.today")
    first_run = weakref.ref(driver.app.controller)
    driver.run("mode.maze daily.today mode.maze play.end").rest()
    assert first_run()
    looks = count()

    def next_events(app):
        """An event at first, then a rest, and one more to end it."""
        look = next(looks)
        app.running = look < 20
        return [pygame.Event(pygame.NOEVENT)] if look in (0, 20) else []

    collect = Mock(wraps=gc.collect)
    monkeypatch.setattr(gc, "collect", collect)
    monkeypatch.setattr(pygame, "key", Mock())
    monkeypatch.setattr(pygame.time, "wait", Mock())
    monkeypatch.setattr(main_loop, "COLLECT_SECONDS", 0)
    monkeypatch.setattr(main_loop, "next_events", next_events)
    loop = main_loop.MainLoop(Mock(size=(1280, 720), get_surface=lambda: driver.surface), driver.ui)
    loop.arrange_windows = loop.screen.pace = lambda: None
    loop.run()
    assert not first_run() and collect.call_count == 1


def test_a_film_frees_the_app_of_one_run_before_the_next():
    film = film_of(Contents.of(Chapter(Settings(6, 4), stops=(Stop("end"),))), Look(present=True), (320, 240), fps=5)
    first_app = weakref.ref(next(run := film._run_app()))
    run.close()
    assert first_app()
    next(film.prepare())
    assert not first_app()
