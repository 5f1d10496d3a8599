"""From the bytes of a picture to plain RGB pixels."""

import warnings
from io import BytesIO

import numpy as np
from PIL import Image, ImageOps, ImageStat

from mazeviz.engine.errors import BadInput
from mazeviz.files.formats.png import MAX_PIXELS

FORMATS = ("PNG", "GIF", "BMP", "JPEG", "PPM", "TIFF", "WEBP")
LIGHT = 200


def decode(data: bytes) -> Image.Image:
    too_large = f"it is larger than {MAX_PIXELS:,} pixels a side"
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=FORMATS)
            if max(image.size) > MAX_PIXELS:
                raise BadInput(too_large)
            ImageOps.exif_transpose(image, in_place=True)
            image.load()
            return as_rgb(image)
    except Image.DecompressionBombError as error:
        raise BadInput(too_large) from error
    except BadInput:
        raise
    except Exception as error:  # Pillow's decoders raise all sorts
        raise BadInput(f"it is damaged, or is neither text nor one of {', '.join(FORMATS)}") from error


def as_rgb(image: Image.Image) -> Image.Image:
    if image.mode == "LAB":
        image = image.getchannel("L")
    elif image.mode[0] in "IF":
        image = in_eight_bits(image)
    elif image.has_transparency_data:
        image = on_paper(image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")


def in_eight_bits(image: Image.Image) -> Image.Image:
    """Pillow would clip deep greys, not scale them."""
    grey = np.array(image, np.float32)
    grey -= grey.min()
    grey *= 255 / (grey.max() or 1)
    return Image.fromarray(grey.astype(np.uint8))


def on_paper(image: Image.Image) -> Image.Image:
    """Clear pixels become white, or black if all that is drawn would be lost on white."""
    alpha = image.getchannel("A")
    darkest, _ = ImageStat.Stat(image.convert("L"), alpha).extrema[0]
    paper = Image.new("RGB", image.size, "black" if darkest > LIGHT else "white")
    paper.paste(image, mask=alpha)
    paper.info = image.info
    return paper
