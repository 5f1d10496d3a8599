"""From arguments to a window, or to a job without one.

Everything is imported late, since Ctrl-C during an import up here would print a traceback.
"""

INTERRUPTED = 130  # as a shell reports that signal


def main(arguments: list[str] | None = None) -> int:
    try:
        from mazeviz.cli.signals import interruptible

        with interruptible():
            from mazeviz.cli.process import run

            return run(arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
