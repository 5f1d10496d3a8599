"""From arguments to a window, or to a job without one."""

import os
import signal
import sys
from collections.abc import Sequence

from mazeviz.cli import commands
from mazeviz.cli.options import parse
from mazeviz.cli.terminal import tell
from mazeviz.engine.errors import BadInput

INTERRUPTED, BROKEN_PIPE = 130, 141  # as a shell reports those signals


def main(arguments: Sequence[str] | None = None) -> int:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    for stream in ("stdin", "stdout", "stderr"):
        if getattr(sys, stream) is None:  # closed by the shell, or absent under pythonw
            setattr(sys, stream, os.fdopen(os.open(os.devnull, os.O_RDWR), "r" if stream == "stdin" else "w"))
    # Unwind on these as on Ctrl-C, so that drafts are removed and work is kept.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    try:
        command, options = parse(sys.argv[1:] if arguments is None else arguments)
        return commands.COMMANDS[command](options)
    except BadInput as error:
        tell(str(error))
        return 2
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if isinstance(error, BrokenPipeError):
            return BROKEN_PIPE
        tell(f"cannot write the output: {error.strerror}")
        return 2
