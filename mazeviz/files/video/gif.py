"""Streams a film to GIF. One palette serves all frames, so a pixel that does not change can be left out."""

from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image

from mazeviz.engine.arrays import Ints
from mazeviz.engine.errors import BadInput
from mazeviz.files.video.film import Film
from mazeviz.view.graphics.colour import Pixels
from mazeviz.view.graphics.pixels import pixels_of

MAX_FPS = 50
CLEAR = 255  # the palette's last entry means "as in the frame before"
COMMON = 100  # so many of the commonest colours are kept exactly; the rest share the other entries


def channels(colours: Ints) -> Ints:
    return np.stack([colours >> 16, colours >> 8 & 255, colours & 255], axis=1).astype(np.int32)


class Palette:
    """Pillow's own mapping to a palette is too coarse to keep the dark tones of a theme apart."""

    def __init__(self, samples: Pixels) -> None:
        colours, counts = np.unique(samples & 0xFFFFFF, return_counts=True)
        ranked = channels(colours[np.argsort(-counts, kind="stable")])
        rest = Image.fromarray(ranked[None].astype(np.uint8)).quantize(CLEAR - COMMON).getpalette() or []
        self.colours = np.vstack([ranked[:COMMON], np.reshape(rest, (-1, 3))[: CLEAR - COMMON]])
        self.nearest = np.full(1 << 24, CLEAR, np.uint8)  # filled in as colours turn up

    def entries(self, pixels: Pixels) -> Ints:
        colours = pixels & 0xFFFFFF
        entries: Ints = self.nearest.take(colours)
        if (new := np.unique(colours[entries == CLEAR])).size:
            self.nearest[new] = ((channels(new)[:, None] - self.colours) ** 2).sum(axis=2).argmin(axis=1)
            entries = self.nearest.take(colours)
        return entries


def check_gif(film: Film) -> None:
    if film.fps > MAX_FPS:
        raise BadInput(f"browsers play a GIF at {MAX_FPS} frames a second at most, not {film.fps}")


def write_gif(file: BinaryIO, film: Film) -> Iterator[float]:
    samples, stride = [], 1 + max(film.size) // 500
    for number in np.linspace(0, film.frames - 1, 32, dtype=int).tolist():
        samples.append(pixels_of(film.frame(number))[::stride, ::stride].copy())
        yield 0
    palette, before = Palette(np.stack(samples)), None

    for number in range(film.frames):
        entries = palette.entries(pixels_of(film.frame(number)))
        if before is None:
            frame, corner = Image.fromarray(entries), (0, 0)
            frame.putpalette(palette.colours.astype(np.uint8).tobytes().ljust(768, b"\0"))
            file.writelines(GifImagePlugin.getheader(frame, info={"loop": 0, "optimize": False})[0])
        else:
            box = Image.fromarray(entries != before).getbbox() or (0, 0, 1, 1)
            frame, corner = Image.fromarray(np.where(entries == before, np.uint8(CLEAR), entries)).crop(box), box[:2]
        # Delays are whole hundredths of a second, so spread the rounding and keep the length true.
        delay = 10 * (100 * (number + 1) // film.fps - 100 * number // film.fps)
        file.writelines(GifImagePlugin.getdata(frame, corner, duration=delay, transparency=CLEAR, disposal=1))
        before = entries
        yield (number + 1) / film.frames
    file.write(b";")
