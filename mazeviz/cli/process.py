"""Runs one command, and turns whatever stops it into a line and an exit status."""

import errno
import os
import sys

from mazeviz.cli.loading import check_options
from mazeviz.cli.options import parse
from mazeviz.cli.subcommands import SUBCOMMANDS
from mazeviz.cli.terminal import tell
from mazeviz.engine.errors import BadInput

REFUSED = 2
BROKEN_PIPE = 141  # as a shell reports that signal


def run(arguments: list[str] | None) -> int:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    for stream in ("stdin", "stdout", "stderr"):
        if getattr(sys, stream) is None:  # closed by the shell, or absent under pythonw
            mode = "r" if stream == "stdin" else "w"
            setattr(sys, stream, os.fdopen(os.open(os.devnull, os.O_RDWR), mode, encoding="utf-8", errors="replace"))
    try:
        command, options = parse(sys.argv[1:] if arguments is None else arguments)
        check_options(options)
        return SUBCOMMANDS[command](options)
    except BadInput as error:
        tell(str(error))
        return REFUSED
    except OSError as error:
        if is_closed_pipe(error):
            return BROKEN_PIPE
        tell(f"cannot write the output: {error.strerror}")
        return REFUSED


def is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL)
