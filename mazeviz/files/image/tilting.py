"""Sets straight a picture that was scanned a little askew."""

import numpy as np
from PIL import Image, ImageStat

MAX_TILT, STEP = 3, 0.05  # degrees
STRIPS = 24
LONGEST = 1600  # pixels a side, in which the tilt is measured
MIN_SHARPNESS = 0.3  # with less, it has no lines
MIN_GAIN = 1.1  # in the sharpness of the level lines


def straightened(image: Image.Image) -> Image.Image | None:
    """None if no small turn makes its lines more level."""
    grey = np.asarray(image.reduce(max(image.size) // LONGEST + 1).convert("L"), np.float32)
    if min(grey.shape) < 2 * STRIPS:
        return None
    edges = abs(np.diff(grey, axis=0))
    strips = np.array_split(edges, STRIPS, axis=1)
    profiles, ys = [strip.sum(axis=1) for strip in strips], np.arange(len(edges))
    xs = (np.arange(STRIPS) + 0.5 - STRIPS / 2) * grey.shape[1] / STRIPS

    def sharpness(tilt: float) -> float:
        shifts = xs * np.tan(np.radians(tilt))
        rows = np.sum([np.interp(ys + shift, ys, each) for shift, each in zip(shifts, profiles, strict=True)], axis=0)
        return float(rows.var() / max(rows.mean(), 1) ** 2)

    tilt = max(np.arange(-MAX_TILT, MAX_TILT + STEP, STEP).tolist(), key=sharpness)
    if sharpness(tilt) <= max(MIN_GAIN * sharpness(0), MIN_SHARPNESS):
        return None
    return image.rotate(tilt, Image.Resampling.BICUBIC, expand=True, fillcolor=tuple(ImageStat.Stat(image).median))
