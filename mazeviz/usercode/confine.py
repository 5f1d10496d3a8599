"""What each system offers to limit the child's memory, and to end it with its parent.

| | Memory | If the parent is killed |
| Linux | a resource limit | the kernel kills the child |
| macOS | the parent asks `ps` | the child notices, or at worst runs out of time |
| Windows | a job object, and the parent asks too | the job object closes |
"""

import os
import sys
from typing import NoReturn

from mazeviz.usercode.limits import MAX_MEMORY, STACK

MEMORY = MAX_MEMORY + STACK
SIGKILL = 9  # the `signal` module is slow to import
PR_SET_PDEATHSIG = 1


def confine_self() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        import ctypes

        allowed = resource.getrlimit(resource.RLIMIT_DATA)[0]
        if allowed == resource.RLIM_INFINITY or allowed > MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, SIGKILL)  # when the thread that started this process ends


def parent_pid() -> int:
    """It changes when the parent dies. On Windows it would not, so is not asked for."""
    return 0 if sys.platform == "win32" else os.getppid()


def end_self() -> NoReturn:
    """With any processes that the user's code has started."""
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(os.getpid(), SIGKILL)
    os._exit(0)


if sys.platform == "win32":
    import _winapi
    import struct

    JOB_EXTENDED_LIMITS = 9
    JOB_MEMORY, JOB_DIES_ON_CRASH, JOB_KILLS_ON_CLOSE = 0x200, 0x400, 0x2000
    PROCESS_QUERY_LIMITED_INFORMATION = 0x1000
    MEMORY_COUNTERS = struct.Struct("II8N")  # PROCESS_MEMORY_COUNTERS

    def job_for(pid: int) -> int:
        """The handle of a new job object that holds the process. Closing it kills all that is in the job."""
        import ctypes

        kernel, handle = ctypes.WinDLL("kernel32"), ctypes.c_void_p
        kernel.CreateJobObjectW.restype = handle
        job: int = kernel.CreateJobObjectW(None, None)
        flags = JOB_MEMORY | JOB_DIES_ON_CRASH | JOB_KILLS_ON_CLOSE
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION: nine basic limits, six counters, and four sizes of memory.
        limits = struct.pack("qqINNINII6Q4N", 0, 0, flags, *[0] * 12, 0, MEMORY, 0, 0)
        kernel.SetInformationJobObject(handle(job), JOB_EXTENDED_LIMITS, limits, len(limits))
        process = _winapi.OpenProcess(_winapi.PROCESS_ALL_ACCESS, False, pid)
        kernel.AssignProcessToJobObject(handle(job), handle(process))
        _winapi.CloseHandle(process)
        return job

    def resident_memory(pid: int) -> int:
        """In bytes, or 0 if it cannot be told."""
        import ctypes

        try:
            process = _winapi.OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, False, pid)
        except OSError:
            return 0
        counters = ctypes.create_string_buffer(MEMORY_COUNTERS.size)
        ctypes.WinDLL("kernel32").K32GetProcessMemoryInfo(ctypes.c_void_p(process), counters, len(counters))
        _winapi.CloseHandle(process)
        _, _, _, working_set, *_ = MEMORY_COUNTERS.unpack(counters)
        return int(working_set)

else:

    def resident_memory(pid: int) -> int:
        """In bytes, or 0 if it cannot be told."""
        import subprocess

        try:
            return 1024 * int(subprocess.run(["ps", "-o", "rss=", "-p", str(pid)], capture_output=True).stdout)
        except (OSError, ValueError):
            return 0
