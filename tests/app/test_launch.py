"""What the first frame, and the first letter typed, must not wait for."""

import os
import subprocess
import sys

import regex

from mazeviz.view.widgets.text_buffer import CHARACTER, spans

HEAVY = {"PIL", "av", "bidi", "msgspec", "regex", "scipy", "tqdm"}
HEAVY |= {f"mazeviz.files.{package}" for package in ("formats", "image", "saved", "text", "video")}
# The window first sleeps once it has shown a frame.
LAUNCH = """
import os, sys, time

def list_modules(_):
    from mazeviz.view.widgets.text_buffer import TextBuffer

    TextBuffer().insert("a")
    print(*sys.modules, flush=True)
    os._exit(0)

time.sleep = list_modules
import mazeviz.cli
mazeviz.cli.main([])
"""


def test_launch_and_plain_typing_import_nothing_heavy(tmp_path):
    environment = os.environ | {"SDL_VIDEODRIVER": "dummy", "XDG_STATE_HOME": str(tmp_path)}
    command = [sys.executable, "-c", LAUNCH]
    modules = subprocess.check_output(command, env=environment, text=True, timeout=60).split()
    assert "mazeviz.view.renderer" in modules
    assert not HEAVY.intersection(modules)


def test_ascii_is_split_into_characters_as_the_regex_package_splits_it():
    for text in "", "a\r\nb", "".join(map(chr, range(128))):
        assert spans(CHARACTER, text) == [match.span() for match in regex.finditer(CHARACTER, text)]
