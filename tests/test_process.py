"""The program as a process: signals and standard streams."""

import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

MAZEVIZ = [sys.executable, str(Path(__file__).parents[1] / "main.py")]
RECORD = ["record", "--seed", "1", "--size", "8", "--resolution", "480x300", "-o", "show.gif"]
CTRL_C_AT_IMPORT = f"""
import runpy, signal, sys
module = sys.argv.pop(1)
sys.addaudithook(lambda event, about: event == "import" and about[0] == module and signal.raise_signal(signal.SIGINT))
sys.path.insert(0, {str(Path(MAZEVIZ[1]).parent)!r})
runpy.run_path({MAZEVIZ[1]!r}, run_name="__main__")
"""
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a POSIX shell")


@contextmanager
def running(*command, ignoring=None):
    """Signals start as a shell leaves them, whatever pytest itself has inherited."""

    def set_signals():
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.SIG_IGN if number == ignoring else signal.SIG_DFL)

    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=set_signals) as process:
        try:
            yield process
        finally:
            process.kill()


def signal_once_writing(process, number):
    while not any(path.stat().st_size for path in Path().iterdir()):
        assert process.poll() is None
        time.sleep(0.02)
    process.send_signal(number)


def ending(process):
    return process.wait(60), process.stderr.read(), [path.name for path in Path().iterdir()]


def test_a_closed_pipe_ends_quietly():
    with running(*MAZEVIZ, "generate", "--size", "300", "--seed", "1") as process:
        process.stdout.close()
        assert ending(process) == (141, b"", [])


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_ends_a_recording_quietly_and_leaves_no_draft(name):
    with running(*MAZEVIZ, *RECORD, "--seconds", "600") as process:
        signal_once_writing(process, getattr(signal, name))
        assert ending(process) == (130, b"", [])


def test_under_nohup_a_recording_survives_a_hang_up():
    with running(*MAZEVIZ, *RECORD, "--seconds", "12", ignoring=signal.SIGHUP) as process:
        signal_once_writing(process, signal.SIGHUP)
        assert ending(process) == (0, b"", ["show.gif"])


@pytest.mark.parametrize("module", ["numpy", "numpy._core._multiarray_umath", "pygame.base"])
def test_ctrl_c_during_start_up_ends_quietly(module):
    with running(sys.executable, "-c", CTRL_C_AT_IMPORT, module, *RECORD, "--seconds", "600") as process:
        assert ending(process) == (130, b"", [])


@pytest.mark.parametrize(
    ("script", "status"),
    [
        ('ulimit -f 4; PYTHONUNBUFFERED=1 "$@" generate --size 100 > cut.txt', 2),
        ('"$@" generate >&-', 0),
        ('"$@" solve - <&-', 2),
    ],
)
def test_broken_streams_give_a_true_status(script, status):
    result = subprocess.run(["sh", "-c", script, "sh", *MAZEVIZ], capture_output=True, text=True)
    assert result.returncode == status and "Traceback" not in result.stderr
