"""The real program in a real window, under Xvfb, driven by xdotool."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageGrab

from mazeviz import Settings, build, solve
from mazeviz.view.paint.colour import rgb
from mazeviz.view.theme import load_theme

MISSING = [tool for tool in ("Xvfb", "xdotool", "openbox", "setxkbmap") if not shutil.which(tool)]
pytestmark = pytest.mark.skipif(bool(MISSING) and not os.environ.get("CI"), reason=f"needs {', '.join(MISSING)}")
MAIN = Path(__file__).parents[2] / "main.py"
SOLVED = f"solved in {solve(build(Settings(seed=7))).length} steps - seed 7 - mazeviz"


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def until(check):
    deadline = time.monotonic() + 40
    while not (result := check()):
        assert time.monotonic() < deadline
        time.sleep(0.03)
    return result


@pytest.fixture(scope="module")
def display():
    xvfb = "Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-noreset"
    with running(*xvfb, stdout=subprocess.PIPE, text=True) as server:
        name = f":{server.stdout.readline().strip()}"
        environment = os.environ | {"DISPLAY": name}
        with running("openbox", env=environment, stderr=subprocess.DEVNULL):
            until(
                lambda: not subprocess.run(["xdotool", "get_desktop"], env=environment, capture_output=True).returncode
            )
            yield name


class Window:
    def __init__(self, process):
        self.process = process
        self.id = until(lambda: self.do("search", "--onlyvisible", "--pid", process.pid))
        until(lambda: self.do("getactivewindow") == self.id)

    def do(self, *words):
        return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True).stdout.strip()

    def press(self, keys):
        self.do("key", "--delay", 40, *keys.split())

    def expect(self, title):
        until(lambda: self.do("getwindowname", self.id).startswith(title))

    def size(self):
        return self.do("getwindowgeometry", self.id).split()[-1]

    def shows(self, role):
        screen = np.asarray(ImageGrab.grab(xdisplay=os.environ["DISPLAY"]))
        return (screen == rgb(getattr(load_theme("dark"), role))).all(axis=2).sum() > 4000


@pytest.fixture
def launch(display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")

    @contextmanager
    def launch(*options, layout="us"):
        subprocess.run(["setxkbmap", layout], check=True)
        with running(sys.executable, MAIN, *options, stderr=subprocess.PIPE) as process:
            yield (window := Window(process))
            window.press("ctrl+" + {"us": "q", "ru": "24", "fr": "38"}[layout])
            assert (process.wait(20), process.stderr.read()) == (0, b"")

    return launch


def test_the_show_plays_by_keyboard_then_by_mouse_and_resumes(launch):
    with launch("--seed", "7", "--speed", "4") as window:
        window.expect("growing - seed 7 - mazeviz")
        window.expect("pick a goal")
        until(lambda: window.shows("wall"))
        assert not window.shows("route")
        window.press("Return")
        window.expect(SOLVED)
        until(lambda: window.shows("route"))
        window.do("mousemove", "--window", window.id, 62, 87, "click", 1)
        window.expect("solved in 0 steps")
    with launch("--resume") as window:
        window.expect("solved in 0 steps - seed 7")


def test_a_clicker_carries_a_talk(launch):
    with launch("--seed", "7", "--present") as window:
        until(lambda: window.size() == "1400x900")
        window.press("Escape F5 period period" + " Next" * 30)
        window.expect(SOLVED)
        assert window.size() == "1400x900"
        window.press("F11")
        until(lambda: window.size() == "1280x720")


@pytest.mark.parametrize(("layout", "walk", "back"), [("ru", "25", "52"), ("fr", "52", "25")])
def test_letters_work_on_other_layouts(launch, layout, walk, back):
    """The numbers are X key codes, so they name places on the keyboard."""
    with launch("--seed", "7", layout=layout) as window:
        window.press("End")
        window.expect("pick a goal")
        window.press(walk)
        window.expect("walking")
        window.press(back)
        window.expect("finishing, paused")
