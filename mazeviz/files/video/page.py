"""Writes a talk as one web page, from the files in `assets/page`.

Each stop has a still and real text, and a clip if anything moves on the way there. Only one picture is held at a time.
"""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import closing
from hashlib import sha256
from html import escape
from io import BytesIO
from itertools import groupby
from string import Template
from typing import BinaryIO

import regex
from PIL import Image, features

from mazeviz.assets_folder import ASSETS
from mazeviz.engine.errors import BadInput
from mazeviz.files.video.avif import write_avif
from mazeviz.files.video.film import Film, FilmStop
from mazeviz.files.video.stills import as_image
from mazeviz.view.graphics.colour import rgb
from mazeviz.view.graphics.theme import load_theme

MAX_BYTES = 100 * 10**6
CLIP_SIZE = 1280, 720  # at most. A still keeps the film's size, since it is the one that is studied and printed.
CLIP_SECOND_IN_STILLS = 0.25  # a second of a clip beside its still, as measured on the large ones that fill a page
STILLS_SHARE = 0.15  # of the work
LABEL_LETTERS = 40
COLOURS = "background", "panel", "chip", "text", "quiet", "accent"
NOT_TEXT = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")  # control characters, and halves of characters


def check_page(_: Film) -> None:
    if not (features.check("avif") and features.check("webp")):
        raise BadInput("a web page needs a Pillow that writes AVIF and WebP, as the one on PyPI does")


def write_page(file: BinaryIO, film: Film) -> Iterator[float]:
    if not film.stops:
        raise BadInput("none of this talk's stops has a place in its maze")
    opening, middle, ending = re.split(r"\$stops\n|\$clips\n", asset("page.html"))
    style, script = theme_variables(film.look.theme) + asset("page.css"), asset("page.js")
    fields = {
        "title": as_html(page_title(film.stops)),
        "contents": "\n".join(table_of_contents(film.stops)),
        "main_class": "with-notes" if any(stop.notes for stop in film.stops) else "",
        "style": style,
        "style_hash": hash_of(style),
        "script": script,
        "script_hash": hash_of(script),
    }
    file.write(Template(opening).substitute(fields).encode())
    yield from (STILLS_SHARE * share for share in write_stops(file, film))
    file.write(Template(middle).substitute(fields).encode())
    yield from (STILLS_SHARE + (1 - STILLS_SHARE) * share for share in write_clips(file, film))
    file.write(ending.encode())


def write_stops(file: BinaryIO, film: Film) -> Iterator[float]:
    """The stills tell how large the clips will be, before the long work of encoding those."""
    template, clip_bytes = Template(asset("stop.html")), 0.0
    for number, stop in enumerate(film.stops, 1):
        picture = ""
        if stop.description:
            for _ in film.run_to(stop.frames[-1]):
                yield (number - 1) / len(film.stops)
            picture = still_of(film, stop)
        is_indented = stop.title and any(line[:1].isspace() for line in stop.caption.splitlines() if line.strip())
        classes = {"card": stop.title, "indented": is_indented, "question": stop.is_question}
        texts = {"chapter": stop.chapter.title, "title": stop.title, "caption": stop.caption, "notes": stop.notes}
        section = template.substitute(
            {name: as_html(text) for name, text in texts.items()},
            number=number,
            classes=" ".join(name for name, applies in classes.items() if applies),
            picture=picture,
        )
        file.write(section.encode())
        clip_bytes += CLIP_SECOND_IN_STILLS * len(picture) * len(stop.frames) / film.fps
        check_size(file.tell() + clip_bytes, number, len(film.stops))
        yield number / len(film.stops)


def still_of(film: Film, stop: FilmStop) -> str:
    as_image(film.frame(stop.frames[-1])).save(webp := BytesIO(), "WEBP", quality=88, method=3)
    (width, height), data = film.size, b64encode(webp.getvalue()).decode()
    return (
        f'<img alt="{as_html(stop.description)}" width="{width}" height="{height}" decoding="sync" draggable="false" '
        f'src="data:image/webp;base64,{data}">'
    )


def write_clips(file: BinaryIO, film: Film) -> Iterator[float]:
    moving = {number: stop for number, stop in enumerate(film.stops, 1) if stop.description and len(stop.frames) > 1}
    total, done = sum(len(stop.frames) for stop in moving.values()), 0
    for number, stop in moving.items():
        for _ in film.run_to(stop.frames[0]):
            yield done / total
        clip, frames = BytesIO(), (clip_frame(film, frame) for frame in stop.frames)
        with closing(write_avif(clip, frames, len(stop.frames), film.fps)) as steps:
            for taken in steps:
                yield (done + taken) / total
        arrival, length = (1000 * count // film.fps for count in (stop.arrival, len(stop.frames)))
        file.write(f'<script type="text/plain" id="clip-{number}" data-arrival="{arrival}" '.encode())
        file.write(f'data-length="{length}">'.encode() + b64encode(clip.getvalue()) + b"</script>\n")
        check_size(file.tell(), number, len(film.stops))
        done += len(stop.frames)


def clip_frame(film: Film, number: int) -> Image.Image:
    """Pillow shrinks it, since pygame's `smoothscale` would leave it darker than the still."""
    frame = as_image(film.frame(number))
    frame.thumbnail(CLIP_SIZE, Image.Resampling.BILINEAR)
    return frame


def check_size(size: float, stop: int, stops: int) -> None:
    if size > MAX_BYTES:
        raise BadInput(
            f"as a web page, this talk would pass {MAX_BYTES // 10**6} MB by about stop {stop:,} of {stops:,}; "
            "split it into shorter talks, or record it as a video or a PDF"
        )


def table_of_contents(stops: Sequence[FilmStop]) -> Iterator[str]:
    """A link to each stop, under the title of its chapter."""
    for chapter, numbered in groupby(enumerate(stops, 1), lambda each: each[1].chapter):
        yield f'<h3 dir="auto">{as_html(chapter.title)}</h3>'
        follows_question = False
        for number, stop in numbered:
            label = "The answer" if follows_question else opening_words(stop.title or stop.caption)
            yield f'<a href="#{number}"><span>{number}</span> <bdi>{as_html(label)}</bdi></a>'
            follows_question = stop.is_question


def page_title(stops: Sequence[FilmStop]) -> str:
    """The title of the card that the talk begins with, if any. The name of its file is private."""
    return stops[0].title if stops[0].title else "A talk made with mazeviz"


def opening_words(text: str) -> str:
    """
    >>> opening_words("Dijkstra always goes on from the cheapest square so far."), opening_words("Two\\nlines")
    ('Dijkstra always goes on from the…', 'Two lines')
    """
    letters = regex.findall(r"\X", " ".join(text.split()))  # each with its accents
    start = "".join(letters[:LABEL_LETTERS])
    if len(letters) <= LABEL_LETTERS:
        return start
    return (start.rpartition(" ")[0] or start).rstrip(".,:;") + "…"


def as_html(text: str) -> str:
    return escape(NOT_TEXT.sub(" ", "\n".join(text.splitlines())))


def theme_variables(name: str) -> str:
    theme = load_theme(name)
    colours = " ".join(f"--{role}: #{getattr(theme, role):06x};" for role in COLOURS)
    scheme = "dark" if sum(rgb(theme.background)) < sum(rgb(theme.text)) else "light"  # of the scroll bars
    return f"\nhtml {{ color-scheme: {scheme}; {colours} }}\n"


def hash_of(source: str) -> str:
    """The hash by which the Content-Security-Policy allows this script or style, and no other."""
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()


def asset(name: str) -> str:
    return (ASSETS / "page" / name).read_text("utf-8")
