"""From the bytes of a picture file to its pixels."""

import warnings
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from io import BytesIO

from PIL import Image, ImageOps, ImageStat

from mazeviz.engine.errors import BadInput
from mazeviz.files.formats.png import MAX_PIXELS

FORMATS = ("PNG", "GIF", "BMP", "JPEG", "PPM", "TIFF", "WEBP", "AVIF")
LIGHT = 200  # a grey level that would be lost on white


def is_binary(data: bytes) -> bool:
    """Whether the data cannot be text. Only in UTF-16 does text have zero bytes."""
    return data.startswith(b"%PDF-") or (b"\0" in data and not data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)))


def decode(data: bytes, *, keep_alpha: bool = False) -> Image.Image:
    """The upright picture in RGB. With `keep_alpha`, a picture that has transparency is in RGBA."""
    if data.startswith(b"%PDF-"):
        raise BadInput("it is a PDF: save its page as a PNG, and open that")
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(BytesIO(data), formats=FORMATS)
            if max(image.size) > MAX_PIXELS:
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(image, in_place=True)
            image = in_eight_bits(image)
    except Image.DecompressionBombError as error:
        raise BadInput(f"it is larger than {MAX_PIXELS:,} pixels a side") from error
    except Exception as error:  # Pillow's decoders raise all sorts
        raise BadInput(f"it is damaged, or is neither text nor one of {', '.join(FORMATS)}") from error
    return on_paper(image) if image.mode == "RGBA" and not keep_alpha else image


def in_eight_bits(image: Image.Image) -> Image.Image:
    """The picture in RGB or RGBA."""
    image.load()
    if image.mode == "LAB":
        image = image.getchannel("L")
    elif image.mode[0] in "IF":  # Pillow would clip deep greys, not scale them
        image = image.convert("F")
        low, high = (float(level) for level in image.getextrema())  # type: ignore[arg-type]
        image = image.point(lambda level: (level - low) * (255 / (high - low or 1))).convert("L")
        image.info.pop("transparency", None)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def on_paper(image: Image.Image) -> Image.Image:
    """Clear pixels become white, or black if all that is drawn would be lost on white."""
    alpha = image.getchannel("A")
    darkest, _ = ImageStat.Stat(image.convert("L"), alpha).extrema[0]
    paper = Image.new("RGB", image.size, "black" if darkest > LIGHT else "white")
    paper.paste(image, mask=alpha)
    paper.info = image.info
    return paper
