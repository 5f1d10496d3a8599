"""Starts the child process, talks to it without ever waiting long, and kills it. child.py is the other end."""

import marshal
import os
import subprocess
import sys
import time
from collections.abc import Callable, Generator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from mazeviz.engine.steps import Pausing
from mazeviz.usercode import CHILD_OPTION, confine
from mazeviz.usercode.child import HEADER, framed
from mazeviz.usercode.limits import MAX_MEMORY, MAX_PRINTED

WAIT = 0.004  # seconds between pauses
CHUNK = 2**18  # bytes
KEPT_TAIL = 2**16  # bytes at the end of the child's error stream, where a crash leaves its traceback
# In seconds. Linux enforces a limit. So does a job object, but Windows may refuse one, and Wine ignores its limit.
ASK_MEMORY_EVERY = float("inf") if sys.platform == "linux" else 0.2
BOOT = "import sys; sys.path.insert(0, sys.argv[1]); from mazeviz.usercode.child import main; del sys.path[0]; main()"
# Each of NumPy's threads would claim a share of the memory limit, and a debugger has no terminal.
ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "PYTHONBREAKPOINT": "0", "PYTHONHASHSEED": "0"}


class Lost(Exception):
    """The child has ended, or had to be given up. The argument is the kind of `Ending`."""


def command() -> list[str]:
    if getattr(sys, "frozen", False):  # the packaged app has no python, so main.py serves
        return [sys.executable, CHILD_OPTION]
    return [sys.executable, "-P", "-c", BOOT, str(Path(__file__).parents[2])]


class ChildProcess:
    """It must be used by the thread that made it, since on Linux it dies with that thread."""

    def __init__(self, is_stopped: Callable[[], bool]) -> None:
        self.is_stopped = is_stopped
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command(),
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            env=os.environ | ENVIRONMENT,
            start_new_session=True,  # out of reach of the terminal's Ctrl-C, and in a group that can be killed whole
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert self.process.stdin and self.process.stdout and self.process.stderr
        self.requests, self.reports, self.errors = self.process.stdin, self.process.stdout, self.process.stderr
        self.unread = bytearray()
        self.written = bytearray()  # straight to descriptors 1 and 2: the beginning and the end of it
        self.pid = self.process.pid
        self.job: int | None = None
        self.memory_asked = time.monotonic()

    def greet(self, deadline: float) -> Pausing[None]:
        self.pid = yield from self.receive(deadline)  # in a virtual environment on Windows, not that of `process`
        if sys.platform == "win32":
            self.job = confine.job_for(self.pid)

    def send(self, message: object) -> None:
        """Only while the child waits for one."""
        with suppress(OSError):  # `receive` will find that it has ended
            self.requests.write(framed(message))
            self.requests.flush()

    def receive(self, deadline: float) -> Generator[None, None, Any]:
        while True:
            end = HEADER + int.from_bytes(self.unread[:HEADER], "little")
            if len(self.unread) >= end:
                data, self.unread = self.unread[HEADER:end], self.unread[end:]
                try:
                    return marshal.loads(data)
                except (EOFError, ValueError, TypeError) as error:
                    raise Lost("killed") from error
            has_ended = self.process.poll() is not None
            report, written = read_ready([self.reports, self.errors])
            self.unread += report
            self.written += written
            del self.written[4 * MAX_PRINTED + 4 : -KEPT_TAIL]
            if self.is_stopped():
                raise Lost("stopped")
            if not report:
                self.check_alive(deadline, has_ended=has_ended and not written)
            yield

    def check_alive(self, deadline: float, *, has_ended: bool) -> None:
        now = time.monotonic()
        if has_ended:
            raise Lost("killed")
        if now > deadline:
            raise Lost("time")
        if now > self.memory_asked + ASK_MEMORY_EVERY:
            self.memory_asked = now
            if confine.resident_memory(self.pid) > MAX_MEMORY:
                raise Lost("memory")

    def close(self) -> None:
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):  # macOS gives the latter if all have ended
                os.killpg(self.process.pid, confine.SIGKILL)
        elif self.job:
            _winapi.CloseHandle(self.job)
        self.process.kill()
        for pipe in self.requests, self.reports, self.errors:
            with suppress(OSError):
                pipe.close()
        self.process.wait()


if sys.platform == "win32":
    import _winapi
    import msvcrt

    def read_ready(pipes: list[IO[bytes]]) -> list[bytes]:
        """What each pipe holds, after a short wait if none holds anything. Windows cannot `select` pipes."""
        give_up = time.perf_counter() + WAIT
        while not any(sizes := [waiting(pipe) for pipe in pipes]) and time.perf_counter() < give_up:
            time.sleep(0.0002)
        return [os.read(pipe.fileno(), size) if size else b"" for pipe, size in zip(pipes, sizes, strict=True)]

    def waiting(pipe: IO[bytes]) -> int:
        try:
            return _winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe.fileno()))[0]  # type: ignore[return-value]
        except OSError:  # its far end has closed
            return 0

else:
    import select

    def read_ready(pipes: list[IO[bytes]]) -> list[bytes]:
        """What each pipe holds, after a short wait if none holds anything."""
        ready = select.select(pipes, [], [], WAIT)[0]
        return [os.read(pipe.fileno(), CHUNK) if pipe in ready else b"" for pipe in pipes]
