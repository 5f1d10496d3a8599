"""Streams a film to MP4, in the form that slides and browsers play."""

from collections.abc import Iterator
from fractions import Fraction
from importlib.util import find_spec
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from mazeviz.engine.errors import BadInput
from mazeviz.files.video.film import Film
from mazeviz.view.graphics.pixels import pixels_of
from mazeviz.view.graphics.printable import printable

if TYPE_CHECKING:
    from av.container import Chapter

# Flat colours that mostly stand still gain little from a search for motion. So take the preset
# that makes none, and give it back the tools that are cheap and keep a file sharp and small.
X264 = {"preset": "ultrafast", "crf": "21", "x264-params": "cabac=1:deblock=1:8x8dct=1:mbtree=1:rc-lookahead=10"}
SMPTE_170M, BT_709, SRGB = 6, 1, 13  # FFmpeg's numbers for a matrix, primaries and a transfer curve


def check_mp4(film: Film) -> None:
    width, height = film.size
    if width % 2 or height % 2:
        raise BadInput(f"an MP4's width and height must be even, not {width}x{height}")
    if not find_spec("av"):
        raise BadInput(
            'MP4 needs the video extra: in the mazeviz folder, pip install ".[video]" or uv sync --extra video'
        )


def chapter_marks(film: Film) -> list["Chapter"]:
    """In a talk that is sped up, a chapter may be left with no frame."""
    ends = [chapter.first_frame for chapter in film.chapters[1:]] + [film.frames]
    tick = Fraction(1, film.fps)
    return [
        {"id": number, "start": start, "end": end, "time_base": tick, "metadata": {"title": printable(title)}}
        for number, ((title, start), end) in enumerate(zip(film.chapters, ends, strict=False))
        if start < end
    ]


def write_mp4(file: BinaryIO, film: Film) -> Iterator[float]:
    import av
    from av.video.reformatter import VideoReformatter

    width, height = film.size
    # FFmpeg's fast way to yuv420p starts from bgr24, so two steps take a third of the time of one.
    packer, converter = VideoReformatter(), VideoReformatter()
    try:
        # The index moves to the front in a second pass, which opens the file again by name.
        with av.open(file.name, "w", "mp4", options={"movflags": "+faststart"}) as container:
            container.set_chapters(chapter_marks(film))
            stream = container.add_stream("libx264", film.fps, options=X264)
            codec = stream.codec_context
            codec.width, codec.height, codec.pix_fmt = width, height, "yuv420p"
            # Untagged, players guess these from the size, and the theme's colours shift.
            codec.colorspace, codec.color_primaries, codec.color_trc = SMPTE_170M, BT_709, SRGB
            for number in range(film.frames):
                pixels = pixels_of(film.frame(number)).view(np.uint8).reshape(height, width, 4)
                packed = packer.reformat(av.VideoFrame.from_numpy_buffer(pixels, "bgra"), format="bgr24")
                del pixels  # a surface is locked while an array shares its memory
                container.mux(stream.encode(converter.reformat(packed, format="yuv420p")))
                yield (number + 1) / film.frames
            container.mux(stream.encode())
    except av.FFmpegError as error:
        raise OSError(error.errno, error.strerror) from error
