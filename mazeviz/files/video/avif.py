"""Streams frames to an animated AVIF.

Pillow saves an animation in one call, which can neither show progress nor be cancelled. So that call runs as a job,
and is handed the frames one at a time. Memory then holds only a few, and drawing goes on while they are encoded.
"""

from collections.abc import Generator, Iterator
from contextlib import suppress
from queue import Full, Queue
from typing import BinaryIO

from PIL import Image

from mazeviz.model.jobs import Jobs

# Chromium takes an animation to be of limited range, whatever it says, and would show a full one in harsher colours.
ENCODING = {"range": "limited", "quality": 48, "speed": 9, "max_threads": 2, "advanced": {"tune-content": "screen"}}
LAST_FRAME_MS = 3_600_000  # browsers loop an animation, and must not show its first frame again
POLL_SECONDS = 0.05


class Cancelled(Exception):
    pass


class QueuedFrames(Image.Image):
    """An animation whose frames are drawn while it is being read. It can be read only once, and in order."""

    def __init__(self, count: int, size: tuple[int, int]) -> None:
        super().__init__()
        self.n_frames, self.position = count, -1
        self._mode, self._size = "RGB", size
        self.queue: Queue[Image.Image] = Queue(2)
        self.is_cancelled = False

    def seek(self, frame: int) -> None:
        if frame >= self.n_frames:
            raise EOFError
        if frame > self.position:
            if self.is_cancelled:
                raise Cancelled
            self.im, self.position = self.queue.get().im, frame


def write_avif(file: BinaryIO, frames: Iterator[Image.Image], count: int, fps: int) -> Generator[int, None, None]:
    """Yields how many of the `count` frames have been taken."""
    first = next(frames)
    rest = QueuedFrames(count - 1, first.size)
    # Durations are whole milliseconds, so spread the rounding and keep the length true.
    durations = [1000 * (number + 1) // fps - 1000 * number // fps for number in range(count - 1)] + [LAST_FRAME_MS]
    options = {"save_all": True, "append_images": [rest], "duration": durations, **ENCODING}
    job = Jobs().call(lambda: first.save(file, "AVIF", **options))
    try:
        for taken, frame in enumerate(frames, 2):
            while job.busy:  # which it is not if it has failed
                with suppress(Full):
                    rest.queue.put(frame, timeout=POLL_SECONDS)
                    break
            job.result()
            yield taken
        job.wait()
    finally:
        rest.is_cancelled = True
        with suppress(Full):
            rest.queue.put_nowait(first)  # to wake it
        job.wait()
    job.result()
