from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from mazeviz.engine.errors import BadInput
from mazeviz.files.samples import read_sample

RING = "......\n.####.\n.#..#.\n.###..\n......\n"
SPACED = "## ##\n#    \n     \n# #  \n"


def walls_of(text):
    return np.array([[symbol == "#" for symbol in row] for row in text.splitlines()])


def saved(image, kind="PNG", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def in_colours(wall, floor, dtype=np.uint8):
    return Image.fromarray(np.array([floor, wall], dtype)[walls_of(RING).astype(int)])


AS_TYPED = {
    "clean": lambda text: text.encode(),
    "no last line end": lambda text: text[:-1].encode(),
    "Windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "blank rows": lambda text: f"\n\n{text}\n\n".encode(),
    "title": lambda text: f"My Sample\n{text}".encode(),
    "heading and note": lambda text: f"# ring\n\n{text}\n# is wall\n".encode(),
    "fence": lambda text: f"Try this:\n```text\n{text}```\n".encode(),
    "stripped": lambda text: "\n".join(map(str.rstrip, text.splitlines())).encode(),
}
MARGINS = ["{}  \n", "    {}\n", "\t{}\t\n"]


@pytest.mark.parametrize("text", [RING, SPACED])
@pytest.mark.parametrize("form", AS_TYPED)
def test_text_reads_alike_however_it_was_saved(form, text):
    assert np.array_equal(read_sample(AS_TYPED[form](text)), walls_of(text))


@pytest.mark.parametrize("margin", MARGINS)
def test_a_margin_is_dropped_unless_it_could_be_floor(margin):
    ring, spaced = ("".join(map(margin.format, text.splitlines())).encode() for text in (RING, SPACED))
    assert np.array_equal(read_sample(ring), walls_of(RING))
    with pytest.raises(BadInput, match="may be floor or only"):
        read_sample(spaced)


@pytest.mark.parametrize("text", ["#o\noo", "#S.\n.G#", "##\n..", "#·\n··", "#.", "#.\n" * 64, "#." * 32, "# #\n # "])
def test_all_that_is_not_a_hash_is_floor_and_invert_swaps_them(text):
    assert np.array_equal(read_sample(text.encode()), walls_of(text))
    assert np.array_equal(read_sample(text.encode(), invert=True), ~walls_of(text))


PICTURES = {
    "greys": saved(in_colours(200, 220)),
    "one bit": saved(in_colours(0, 255).convert("1"), "BMP"),
    "palette": saved(in_colours((0, 0, 160), (255, 255, 0)).quantize(), "GIF"),
    "16 bits": saved(in_colours(1000, 1100, np.uint16)),
    "black on clear": saved(in_colours((0, 0, 0, 255), (0, 0, 0, 0))),
    "clear in a palette": saved(in_colours(1, 0).convert("P"), transparency=0),
    "plain PBM": b"P1 6 5\n" + RING.replace("#", "1 ").replace(".", "0 ").encode(),
}


@pytest.mark.parametrize("kind", PICTURES)
def test_dark_pixels_are_wall(kind):
    assert np.array_equal(read_sample(PICTURES[kind]), walls_of(RING))
    assert np.array_equal(read_sample(PICTURES[kind], invert=True), ~walls_of(RING))


def test_a_pixel_at_halfway_is_floor():
    assert read_sample(saved(Image.fromarray(np.uint8([[10, 19, 20, 30]])))).tolist() == [[True, True, False, False]]


REFUSALS = {
    "no wall": [b"", b"...\n...", b"only words"],
    "no floor": [b"##\n##\n"],
    "no pixel is darker": [saved(Image.new("L", (4, 4))), saved(Image.new("RGBA", (4, 4)))],
    "65x1 squares.* 64 ": [b"#" + b"." * 64],
    "2x65 squares.* 64 ": [b"#.\n" * 65],
    "300,000 bytes.* 64 ": [b"#.\n" * 100_000],
    "9000x8000 pixels.* 64 ": [b"P4 9000 8000\n"],  # only a header, so decoding it would fail
    "over .* pixels.* 64 ": [b"P4 90000 80000\n"],
    "line 1 has 3 squares, but line 2 has": [b"#..\n#.\n", b"#..\n\n#..\n"],
    "line 2 may not be a row": [b"Title\n=====\n#....\n", b"#...\nnote\n#...", b"\nv2\n#.\n.#"],
    "line 3 may be floor": [b"# #\n ##\n   \n"],
    "only separate": [b"#,.\n.,#", b"# . #\n. . #"],
    "has a tab": [b"#\t.\n.\t#"],
    "damaged": [PICTURES["greys"][:-30], b"\0\1\2"],
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_its_cause(cause):
    for data in REFUSALS[cause]:
        with pytest.raises(BadInput, match=cause):
            read_sample(data)
