"""Recording an MP4, beside the plain use of the same encoder, and the built-in talk as a web page."""

from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import numpy as np
import pygame

from benchmarks.engine import Row
from mazeviz import Settings
from mazeviz.app.page_film import PageFilm
from mazeviz.engine.steps import run
from mazeviz.files.contents import Contents
from mazeviz.files.video.film import Film
from mazeviz.files.video.record import FILM_FORMATS, record
from mazeviz.model.built_in_talk import SEED
from mazeviz.model.chapter import Chapter
from mazeviz.view.layout import Look

WIDTH, HEIGHT = 1920, 1080


def ours(film: Film, path: Path) -> None:
    run(record(film, path))


def plainly(film: Film, path: Path) -> None:
    import av

    run(film.prepare())
    with av.open(path, "w") as container:
        stream = container.add_stream("libx264", film.fps, options={"crf": "18", "preset": "veryfast"})
        stream.codec_context.width, stream.codec_context.height = film.size
        for number in range(film.frames):
            pixels = np.frombuffer(pygame.image.tobytes(film.frame(number), "RGB"), np.uint8)
            container.mux(stream.encode(av.VideoFrame.from_ndarray(pixels.reshape(HEIGHT, WIDTH, 3), "rgb24")))
        container.mux(stream.encode())


def frames_per_cpu_second(write: Callable[[Film, Path], None]) -> float:
    film = Film(Chapter(Settings(seed=1)), Look(), (WIDTH, HEIGHT), 30)
    with TemporaryDirectory() as folder:
        start = process_time()
        write(film, Path(folder, "show.mp4"))
        return film.frames / (process_time() - start)


def page_row() -> Row:
    chapter, page = Chapter(Settings(seed=SEED)), FILM_FORMATS[".html"]
    film = PageFilm(chapter, Look(), page.size, page.fps, contents=Contents.of(chapter))
    with TemporaryDirectory() as folder:
        start, cpu_start = perf_counter(), process_time()
        megabytes = run(record(film, Path(folder, "talk.html"))).stat().st_size / 1e6
        taken = f"{megabytes:.1f} MB, in {perf_counter() - start:.0f} s ({process_time() - cpu_start:.0f} s of CPU)"
    return f"The built-in talk as a web page, {len(film.stops)} stops", taken, "", "", "20 MB, about 120 s"


def rows() -> Iterator[Row]:
    if find_spec("av"):
        rate, plain = frames_per_cpu_second(ours), frames_per_cpu_second(plainly)
        beside = f"RGB bytes to x264 `veryfast`, {plain:.0f}"
        yield "Recording MP4 at 1080p", f"{rate:.0f} frames a CPU second", beside, f"{rate / plain:.1f}× faster", "2×"
    yield page_row()
