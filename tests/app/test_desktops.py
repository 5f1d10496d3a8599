"""Windows, macOS and Wayland, simulated by what their documentation says of them."""

import errno
import os
import stat
import sys
from pathlib import Path
from unittest.mock import Mock

import pygame
import pytest

from mazeviz import BadInput
from mazeviz.app.input.chords import caps, chord
from mazeviz.app.window import keyboard, screen
from mazeviz.app.window.loop import present
from mazeviz.app.window.opening import open_window
from mazeviz.cli import commands, main
from mazeviz.files.atomic import writing
from tests.driver import Driver


@pytest.fixture
def sdl(monkeypatch):
    """Stands in for SDL's video, with one display of 2880×1800. `tried` lists the drivers asked for."""
    display = Mock(tried=[], get_desktop_sizes=lambda: [(2880, 1800)])
    display.init.side_effect = lambda: display.tried.append(os.environ.get("SDL_VIDEODRIVER"))
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(pygame, "display", display)
    monkeypatch.setattr(pygame, "Window", Mock())
    monkeypatch.setattr(pygame.event, "post", Mock())
    return display


def test_on_windows_the_window_suits_a_dense_display(sdl, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    open_window(None)
    assert sdl.tried == [None] and os.environ["SDL_WINDOWS_DPI_AWARENESS"] == "permonitorv2"
    assert pygame.Window.call_args.args[1] == (1920, 1080)


@pytest.mark.parametrize(("opengl", "tried"), [(True, ["wayland"]), (False, ["wayland", "x11"])])
def test_wayland_comes_first_and_x11_if_that_cannot_draw(sdl, monkeypatch, opengl, tried):
    monkeypatch.setattr(sys, "platform", "linux")
    os.environ["WAYLAND_DISPLAY"] = "simulated"
    sdl.get_driver = lambda: sdl.tried[-1]
    pygame.Window.side_effect = [Mock() if opengl else pygame.error("no EGL"), Mock()]
    open_window(None)
    assert sdl.tried == tried


def test_frames_keep_the_pace_of_the_display_that_the_window_is_on(sdl, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(screen, "perf_counter", lambda: now[-1])
    monkeypatch.setattr(screen, "sleep", lambda seconds: now.append(now[-1] + seconds))
    sdl.get_desktop_refresh_rates.return_value = [60, 100]
    shown = screen.Screen(Mock())
    for display, second in ((0, 60), (1, 100), (2, 60)):  # the last has been unplugged
        shown.notice(pygame.Event(pygame.WINDOWDISPLAYCHANGED, display_index=display))
        start = now[-1]
        for _ in range(second):
            now.append(now[-1] + 0.004)
            shown.pace()
        assert now[-1] - start == pytest.approx(1)


def test_on_windows_a_closed_pipe_ends_quietly(monkeypatch, capsys):
    monkeypatch.setitem(commands.COMMANDS, "generate", Mock(side_effect=OSError(errno.EINVAL, "Invalid argument")))
    monkeypatch.setattr("mazeviz.cli.process.sys", Mock(platform="win32"))
    assert (main(["generate"]), capsys.readouterr().err) == (141, "")


def test_on_windows_a_read_only_file_is_refused_and_no_draft_stays(monkeypatch):
    def unless_read_only(act):
        def checked(*paths):
            if not paths[-1].stat().st_mode & stat.S_IWRITE:
                raise PermissionError(errno.EACCES, "Access is denied")
            return act(*paths)

        return checked

    (path := Path("old.txt")).write_text("old")
    path.chmod(stat.S_IREAD)
    for name in ("unlink", "replace"):
        monkeypatch.setattr(Path, name, unless_read_only(getattr(Path, name)))
    with pytest.raises(BadInput, match="denied"), writing(path, force=True) as file:
        file.write(b"new")
    assert list(Path().iterdir()) == [path] and path.read_text() == "old"


@pytest.mark.parametrize(
    ("platform", "shown"), [("darwin", "Cmd+S or Cmd+Shift+Z"), ("win32", "Ctrl+S or Ctrl+Shift+Z")]
)
def test_hints_name_the_key_that_this_keyboard_has(monkeypatch, platform, shown):
    monkeypatch.setattr(sys, "platform", platform)
    assert caps("Ctrl+S or Ctrl+Shift+Z") == shown


@pytest.mark.parametrize(
    ("platform", "digit", "mod", "name"),
    [
        ("darwin", "5", pygame.KMOD_LALT, "["),
        ("darwin", "1", pygame.KMOD_LGUI, "Ctrl+1"),
        ("win32", "8", pygame.KMOD_LCTRL | pygame.KMOD_RALT, "["),
        ("win32", "0", pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT, "Ctrl+="),
    ],
)
def test_a_german_keyboard_differs_between_a_mac_and_a_pc(monkeypatch, platform, digit, mod, name):
    places = dict.fromkeys(range(0x500), 0) | {ord("ß"): pygame.KSCAN_MINUS, ord("z"): pygame.KSCAN_Y}
    monkeypatch.setattr(pygame.key, "ScancodeWrapper", lambda _: places)
    monkeypatch.setattr(sys, "platform", platform)
    event = pygame.Event(pygame.KEYDOWN, key=ord(digit), scancode=getattr(pygame, f"KSCAN_{digit}"), mod=mod)
    event.unicode = keyboard.typed_by(event, keyboard.likeliest_layout())
    assert chord(event) == name


def test_every_layout_has_every_key():
    lines = [line for layout in keyboard.layouts() for line in (layout.alone, layout.shift, layout.alt)]
    assert {len(line) for line in lines} == {len(keyboard.PLACES)}


def test_on_a_retina_display_the_mouse_is_in_points():
    driver = Driver(size=(2560, 1440))
    present(Mock(size=(1280, 720), get_surface=lambda: driver.surface), driver.app)
    assert driver.app.density == 2
