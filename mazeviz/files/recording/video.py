"""Streams a film to MP4 or GIF, one frame at a time."""

from collections.abc import Generator, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pygame

from mazeviz.engine.errors import BadInput
from mazeviz.files.atomic import writing
from mazeviz.files.formats.table import suffix_of
from mazeviz.files.recording.film import Film
from mazeviz.files.recording.gif import write_gif

FPS = {".gif": 25, ".mp4": 30}  # by default


def can_write_mp4() -> bool:
    return find_spec("av") is not None


def record(film: Film, path: Path, *, force: bool = False) -> Generator[float, None, Path]:
    """Yields the share that is done. Closing it early leaves no file."""
    mp4 = suffix_of(path, FPS) == ".mp4"
    if mp4 and not can_write_mp4():
        raise BadInput(
            'MP4 needs the video extra: in the mazeviz folder, pip install ".[video]" or uv sync --extra video'
        )
    if mp4 and (film.size[0] % 2 or film.size[1] % 2):
        raise BadInput("an MP4's width and height must be even, not {}x{}".format(*film.size))
    if not mp4 and film.fps > 50:
        raise BadInput(f"browsers play a GIF at 50 frames a second at most, not {film.fps}")
    with writing(path, force=force) as file:
        yield from film.prepare()
        yield from (write_mp4 if mp4 else write_gif)(file, film)
    return path


def write_mp4(file: BinaryIO, film: Film) -> Iterator[float]:
    import av

    try:
        # The index moves to the front in a second pass, which opens the file again by name.
        with av.open(file.name, "w", "mp4", options={"movflags": "+faststart"}) as container:
            stream = container.add_stream("libx264", film.fps, options={"crf": "18", "preset": "veryfast"})
            (stream.width, stream.height), stream.pix_fmt = film.size, "yuv420p"
            # Untagged, players guess the colour matrix from the size, and the theme's colours shift.
            stream.codec_context.colorspace = 6  # SMPTE 170M, which the conversion from RGB uses
            for number in range(film.frames):
                pixels = np.frombuffer(pygame.image.tobytes(film.frame(number), "RGB"), np.uint8)
                container.mux(stream.encode(av.VideoFrame.from_ndarray(pixels.reshape(*film.size[::-1], 3), "rgb24")))
                yield (number + 1) / film.frames
            container.mux(stream.encode())
    except av.FFmpegError as error:
        raise OSError(error.errno, error.strerror) from error
