"""The real program in a real window, under Xvfb, driven by xdotool."""

import os
import re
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
from mazeviz.view.graphics.colour import rgb
from mazeviz.view.graphics.theme import load_theme

MISSING = [tool for tool in ("Xvfb", "xdotool", "openbox", "setxkbmap", "wmctrl") if not shutil.which(tool)]
pytestmark = pytest.mark.skipif(bool(MISSING) and not os.environ.get("CI"), reason=f"needs {', '.join(MISSING)}")
MAIN = Path(__file__).parents[2] / "main.py"
SOLVED = f"solved in {solve(build(Settings(seed=7))).length} steps - seed 7 - mazeviz"
ECHO = "-m", "tests.app.echo"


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
        self.id = until(lambda: self.do("search", "--onlyvisible", "--pid", process.pid).split())[0]
        until(lambda: self.do("getactivewindow", "getwindowpid") == str(process.pid))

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
    monkeypatch.setenv("PYTHONPATH", str(MAIN.parent))
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")

    @contextmanager
    def launch(*options, layout="us", program=(MAIN,)):
        subprocess.run(["setxkbmap", layout], check=True)
        with running(sys.executable, *program, *options, stderr=subprocess.PIPE) as process:
            yield (window := Window(process))
            window.press("ctrl+" + ("38" if layout == "fr" else "24"))
            assert (process.wait(20), process.stderr.read()) == (0, b"")

    return launch


def test_the_show_plays_by_keyboard_then_by_mouse_and_resumes(launch):
    with launch("--seed", "7", "--speed", "4", "--plain-walls") as window:
        window.expect("growing - seed 7 - mazeviz")
        window.expect("pick a goal")
        until(lambda: window.shows("wall"))
        assert not window.shows("route")
        window.press("Return")
        window.expect(SOLVED)
        until(lambda: window.shows("route"))
        window.do("mousemove", "--window", window.id, 64, 76, "click", 1)
        window.expect("solved in 0 steps")
    with launch("--resume") as window:
        window.expect("solved in 0 steps - seed 7")


def test_a_clicker_carries_a_talk(launch):
    with launch("--seed", "7", "--present") as window:
        until(lambda: window.size() == "1400x900")
        window.press("Escape F5 period period")

        def clicked_to_the_last_chapter():
            window.press("Right")
            return re.match(r"solved in \d{4} steps", window.do("getwindowname", window.id))

        until(clicked_to_the_last_chapter)
        assert window.size() == "1400x900"
        window.press("shift+Escape")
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


@pytest.mark.parametrize(
    ("layout", "keys"),
    [
        ("us", "50+21 20 50+61 34 35 60 10 19 37+10 37+21 37+20"),
        ("fr", "50+21 15 50+58 108+14 108+20 50+59 50+10 50+19 37+10 37+21 37+15"),
        ("ru", "50+21 20 50+16 34 35 61 10 19 37+10 37+21 37+20"),
        ("de", "35 61 50+20 108+17 108+18 60 10 19 37+10 37+50+19 37+61"),
    ],
)
def test_symbols_work_on_any_layout_with_text_input_off(launch, layout, keys):
    """Key code 50 is Shift, 37 is Ctrl and 108 is AltGr."""
    with launch(layout=layout, program=ECHO) as window:
        window.press(keys)
        window.expect("+ - ? [ ] . 1 0 Ctrl+1 Ctrl+= Ctrl+- |")


def test_text_comes_only_while_typing(launch):
    with launch(layout="ru", program=ECHO) as window:
        window.press("38 F2")
        window.expect("A F2 |")
        window.press("39 F2")
        window.expect("A F2 S 'ы' F2 |")
        window.press("40 Return")
        window.expect("A F2 S 'ы' F2 D Enter |")


def test_a_maximised_window_is_so_again_after_full_screen(launch):
    with launch() as window:
        subprocess.run(["wmctrl", "-ir", window.id, "-b", "add,maximized_vert,maximized_horz"], check=True)
        maximised = until(lambda: (size := window.size()) != "1280x720" and size)
        window.press("F11")
        until(lambda: window.size() == "1400x900")
        window.press("F11")
        until(lambda: window.size() == maximised)


def test_a_caption_is_typed_in_another_script_and_saved(launch):
    with launch("--seed", "7", layout="ru") as window:
        window.press("45")  # K
        window.expect("growing, paused")
        window.press("46 41 Return ctrl+39")
        window.press("Return")
        until(Path("mazeviz-seed-7.mazeviz").exists)
        assert '"caption": "да"' in Path("mazeviz-seed-7.mazeviz").read_text("utf-8")


def test_the_clicker_works_from_either_window_and_closing_the_presenters_ends_nothing(launch):
    with launch("--blank", "9x5", "--present", "--notes") as window:
        ids = until(
            lambda: (
                len(found := window.do("search", "--onlyvisible", "--pid", window.process.pid).split()) > 1 and found
            )
        )
        window.id, presenter = sorted(ids, key=lambda each: window.do("getwindowname", each).startswith("presenter"))
        for focus, key, title in (presenter, "Next Next Next Next", "searching"), (window.id, "Prior", "pick a goal"):
            window.do("windowactivate", "--sync", focus)
            window.press(key)
            window.expect(title)
        subprocess.run(["wmctrl", "-ic", presenter], check=True)
        until(lambda: window.size() == "1400x900")
        window.press("End")
        window.expect("solved in")


def test_the_window_size_is_remembered(launch):
    with launch() as window:
        window.do("windowsize", "--sync", window.id, 1000, 700)
        window.press("End")
        window.expect("pick a goal")
    with launch() as window:
        assert window.size() == "1000x700"


def test_a_file_that_raises_a_question_at_launch_is_previewed(launch):
    Path("a.txt").write_text("#######\n#S q G#\n# ### #\n#     #\n#######\n", "utf-8")
    with launch("a.txt", "--solver", "dfs") as window:
        window.press("Return")
        window.expect("solved in 4 steps - a.txt")
