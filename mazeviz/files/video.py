"""Streams a film to GIF or MP4, one frame at a time."""

from collections.abc import Generator, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pygame
from PIL import GifImagePlugin, Image

from mazeviz.engine.errors import BadInput
from mazeviz.files.atomic import writing
from mazeviz.files.export import suffix_of
from mazeviz.files.film import Film

CLEAR = 255  # the GIF palette's last entry means "as in the frame before"


def can_write_mp4() -> bool:
    return find_spec("av") is not None


def record(film: Film, path: Path, *, force: bool = False) -> Generator[float, None, Path]:
    """Yields the share that is done. Closing it early leaves no file."""
    mp4 = suffix_of(path, (".gif", ".mp4")) == ".mp4"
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


def still(film: Film, number: int) -> Image.Image:
    return Image.frombytes("RGB", film.size, pygame.image.tobytes(film.frame(number), "RGB"))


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
                pixels = np.asarray(still(film, number))
                container.mux(stream.encode(av.VideoFrame.from_ndarray(pixels, "rgb24")))
                yield (number + 1) / film.frames
            container.mux(stream.encode())
    except av.FFmpegError as error:
        raise OSError(error.errno, error.strerror) from error


def write_gif(file: BinaryIO, film: Film) -> Iterator[float]:
    """One palette serves all frames, so a pixel that does not change can be left out."""
    samples = []
    for number in np.linspace(0, film.frames - 1, 24, dtype=int).tolist():
        samples.append(np.asarray(still(film, number).resize((320, 180), Image.Resampling.NEAREST)))
        yield 0
    palette = Image.fromarray(np.vstack(samples)).quantize(CLEAR, Image.Quantize.MAXCOVERAGE, kmeans=1)

    before = None
    for number in range(film.frames):
        frame = still(film, number).quantize(palette=palette, dither=Image.Dither.NONE)
        pixels, corner = np.asarray(frame), (0, 0)
        if before is None:
            frame.putpalette([*(frame.getpalette() or []), *[0] * 768][:768])
            file.writelines(GifImagePlugin.getheader(frame, info={"loop": 0, "optimize": False})[0])
        else:
            box = Image.fromarray(pixels != before).getbbox() or (0, 0, 1, 1)
            frame, corner = (
                Image.fromarray(np.where(pixels == before, np.uint8(CLEAR), pixels)).crop(box),
                box[:2],
            )
        # Delays are whole hundredths of a second, so spread the rounding and keep the length true.
        delay = 10 * (100 * (number + 1) // film.fps - 100 * number // film.fps)
        file.writelines(GifImagePlugin.getdata(frame, corner, duration=delay, transparency=CLEAR, disposal=1))
        before = pixels
        yield (number + 1) / film.frames
    file.write(b";")
