"""From arguments to a window, or to a job without one.

Nearly everything is imported late, since Ctrl-C during an import up here would print a traceback.
"""

import gc

COLLECT_AFTER = 100_000  # new objects, which is more than a launch makes. It would spend a twentieth on collecting.
INTERRUPTED = 130  # as a shell reports that signal


def main(arguments: list[str] | None = None) -> int:
    gc.set_threshold(COLLECT_AFTER)
    try:
        from mazeviz.cli.signals import interruptible

        with interruptible():
            from mazeviz.cli.process import run

            return run(arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
