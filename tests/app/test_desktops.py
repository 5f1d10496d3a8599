"""Windows, macOS and Wayland, simulated by what their documentation says of them."""

import errno
import ntpath
import os
import signal
import sys
import threading
from contextlib import suppress
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pygame
import pytest

from mazeviz import BadInput
from mazeviz.app import desktop, keyboard, solver_files
from mazeviz.app.desktop import open_window
from mazeviz.app.dialogs import file_dialogs
from mazeviz.app.keyboard import chord, for_this_keyboard
from mazeviz.app.main_loop import MainLoop
from mazeviz.cli import main
from mazeviz.cli.subcommands import SUBCOMMANDS
from mazeviz.files import reading
from mazeviz.files.atomic import writing
from mazeviz.files.preferences import Preferences
from mazeviz.view.graphics.pixels import blank
from tests.driver import Driver, key_event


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
    monkeypatch.setattr(desktop, "perf_counter", lambda: now[-1])
    monkeypatch.setattr(desktop, "sleep", lambda seconds: now.append(now[-1] + seconds))
    sdl.get_desktop_refresh_rates.return_value = [60, 100]
    shown = desktop.Screen(Mock())
    for display, second in ((0, 60), (1, 100), (2, 60)):  # the last has been unplugged
        shown.notice(pygame.Event(pygame.WINDOWDISPLAYCHANGED, display_index=display))
        start = now[-1]
        for _ in range(second):
            now.append(now[-1] + 0.004)
            shown.pace()
        assert now[-1] - start == pytest.approx(1)


def test_on_windows_a_closed_pipe_ends_quietly(monkeypatch, capsys):
    monkeypatch.setitem(SUBCOMMANDS, "generate", Mock(side_effect=OSError(errno.EINVAL, "Invalid argument")))
    monkeypatch.setattr("mazeviz.cli.process.sys", Mock(platform="win32"))
    assert (main(["generate"]), capsys.readouterr().err) == (141, "")


@pytest.mark.parametrize(("failures", "names"), [(2, ["old.txt"]), (99, ["old-2.txt", "old.txt"])])
def test_on_windows_a_file_that_is_held_is_retried_and_a_finished_draft_never_lost(monkeypatch, failures, names):
    tries, move = count(), Path.replace

    def unless_held(*paths):
        if next(tries) < failures:
            raise PermissionError(errno.EACCES, "Access is denied")
        return move(*paths)

    (path := Path("old.txt")).write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", unless_held)
    with suppress(BadInput), writing(path, force=True) as file:
        file.write(b"new")
    assert sorted(each.name for each in Path().iterdir()) == names and Path(names[0]).read_bytes() == b"new"


def test_on_windows_the_stand_in_for_stderr_takes_any_name(monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["solve", "лабиринт.txt"]) == 2 and sys.stderr.encoding == "utf-8"
    sys.stderr.close()


@pytest.mark.parametrize(
    ("platform", "legend", "typed"),
    [
        ("win32", {"0": "wall"}, "0=wall"),
        ("win32", {">": "goal", " ": None}, '">=goal,space=?"'),
        ("win32", {'"': 3}, r'"\"=3"'),
        ("linux", {">": "goal", " ": None}, "'>=goal,space=?'"),
    ],
)
def test_advice_is_quoted_for_the_shell_of_the_system(monkeypatch, platform, legend, typed):
    monkeypatch.setattr(reading, "sys", Mock(platform=platform))
    assert reading.legend_option(legend) == f"--legend {typed}"


def test_on_windows_the_editor_is_not_looked_for_in_the_working_folder(monkeypatch):
    monkeypatch.setenv("SYSTEMROOT", r"C:\Windows")
    monkeypatch.setattr(solver_files, "sys", Mock(platform="win32"))
    monkeypatch.setattr(solver_files, "os", Mock(path=ntpath))
    monkeypatch.setattr(solver_files, "launch", launch := Mock())
    solver_files.open_in_editor(Path("mine.py"))
    launch.assert_called_once_with([r"C:\Windows\System32\notepad.exe", "mine.py"])


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has this signal")
def test_on_windows_ctrl_break_unwinds_as_ctrl_c_does(monkeypatch):
    monkeypatch.setitem(SUBCOMMANDS, "generate", lambda _: signal.raise_signal(signal.SIGBREAK))
    assert main(["generate"]) == 130


def test_on_macos_the_frame_is_not_allocated_again(monkeypatch):
    driver, made = Driver(), []
    driver.surface = pygame.Surface((800, 600), pygame.SRCALPHA)
    monkeypatch.setattr("mazeviz.view.renderer.blank", lambda size: made.append(size) or blank(size))
    assert driver.tick(0).tick(0) and made == [(800, 600)]


@pytest.mark.parametrize(
    ("platform", "shown"), [("darwin", "Cmd+S or Cmd+Shift+Z"), ("win32", "Ctrl+S or Ctrl+Shift+Z")]
)
def test_hints_name_the_key_that_this_keyboard_has(monkeypatch, platform, shown):
    monkeypatch.setattr(sys, "platform", platform)
    assert for_this_keyboard("Ctrl+S or Ctrl+Shift+Z") == shown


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


def test_on_a_retina_display_the_mouse_is_in_points(monkeypatch):
    monkeypatch.setattr(pygame, "key", Mock())
    driver = Driver(size=(2560, 1440))
    loop = MainLoop(Mock(size=(1280, 720), get_surface=lambda: driver.surface), driver.ui)
    loop.show_frame(is_moving=False)
    assert driver.ui.density == 2


@pytest.mark.parametrize("name", ["CON", "nul", "Com1.talk", "ab:c", "what?"])
def test_on_windows_the_names_of_devices_are_refused(monkeypatch, name):
    driver = Driver().run("file.save_as")
    monkeypatch.setattr("mazeviz.files.atomic.sys", Mock(platform="win32"))
    assert "cannot have that name" in driver.write(name).press("Enter").dialog.error


def test_on_windows_a_command_refuses_such_a_name_and_leaves_no_draft(monkeypatch, capsys):
    monkeypatch.setattr("mazeviz.files.atomic.sys", Mock(platform="win32"))
    assert main(["generate", "--seed", "1", "-o", "what?.txt"]) == 2 and not list(Path().iterdir())
    assert "no file of that name" in capsys.readouterr().err


def test_on_windows_the_top_folder_lists_the_other_drives(monkeypatch):
    monkeypatch.setattr(file_dialogs, "sys", Mock(platform="win32"))
    monkeypatch.setattr(file_dialogs, "ctypes", Mock(**{"windll.kernel32.GetLogicalDrives.return_value": 0b1100}))
    monkeypatch.setattr(file_dialogs, "list_folder", lambda _: ([], []))
    dialog = file_dialogs.OpenDialog("Open", Path(Path.cwd().anchor), print)
    assert "D:\\" in [entry.label for entry in dialog.list.entries]


@pytest.mark.parametrize(("attributes", "hidden"), [(0x2, True), (0x4, True), (0x10, False)])
def test_on_windows_hidden_and_system_folders_are_not_listed(monkeypatch, attributes, hidden):
    monkeypatch.setattr(file_dialogs, "sys", Mock(platform="win32"))
    entry = SimpleNamespace(name="AppData", stat=lambda: SimpleNamespace(st_file_attributes=attributes))
    assert file_dialogs.is_hidden(entry) == hidden


def test_a_dead_share_among_the_recent_files_holds_nothing_up(monkeypatch):
    answers, isfile = threading.Event(), os.path.isfile
    monkeypatch.setattr(os.path, "isfile", lambda path: not answers.wait(60) if "share" in str(path) else isfile(path))
    driver = Driver(preferences=Preferences(recent=("/share/talk.mazeviz",))).run("file.open")
    assert [place.path.name for place in driver.dialog.recent] == ["talk.mazeviz"]
    answers.set()
    driver.until(lambda: not driver.dialog.recent)


def test_keys_belong_to_the_input_method_while_it_composes():
    driver = Driver().run("talk.add_stop").write("a")
    driver.send(pygame.TEXTEDITING, text="ni")
    assert driver.press("Left Backspace Escape Enter").write("你").dialog.caption.text == "a你"


def test_a_held_key_that_moves_the_focus_acts_once():
    driver = Driver().press("F7")
    for _ in range(3):
        driver.send(pygame.WINDOWFOCUSLOST)
        assert driver.tick(0.2).press("F7").app.wants_notes
    assert not driver.tick(2).press("F7").app.wants_notes


def test_the_letter_of_a_shortcut_is_not_typed_into_the_dialog_that_it_opens():
    driver = Driver()
    driver.ui.handle(key_event("Ctrl+S"))
    assert driver.write("ы").dialog.name.text == "mazeviz-seed-7"
