"""The program as a process: signals and standard streams."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

MAZEVIZ = [sys.executable, str(Path(__file__).parents[1] / "main.py")]


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_closed_pipe_and_ctrl_c_end_quietly():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*MAZEVIZ, "generate", "--size", "300", "--seed", "1"], **pipes) as process:
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (141, b"")
    for number in (signal.SIGINT, signal.SIGTERM):
        with subprocess.Popen([*MAZEVIZ, "record", "--seconds", "600", "-o", "long.gif"], **pipes) as process:
            while not any(path.stat().st_size for path in Path().iterdir()):
                assert process.poll() is None
                time.sleep(0.02)
            process.send_signal(number)
            assert (process.wait(), process.stderr.read(), list(Path().iterdir())) == (130, b"", [])


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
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
