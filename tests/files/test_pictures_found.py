"""Pictures as people have them."""

import csv

import numpy as np
import pytest
from PIL import Image

from mazeviz import BadInput, solve
from mazeviz.files.pictures.reader import read_picture
from tests.drawing import random_picture
from tests.plain import DATA

SAMPLES = DATA / "pictures"
ANSWERS = list(csv.DictReader((SAMPLES / "answers.tsv").read_text().splitlines(), delimiter="\t"))
READABLE = [answer for answer in ANSWERS if answer["length"] != "refuse"]


def summary(maze):
    return (
        "{}x{}".format(*maze.size),
        *(f"{x},{y}" for x, y in (maze.start, *maze.goals)),
        str(len(solve(maze).route) - 1),
    )


@pytest.mark.parametrize("answer", READABLE, ids=lambda answer: answer["file"])
def test_each_sample_has_its_answer_and_lies_under_its_maze(answer):
    reading = read_picture((SAMPLES / answer["file"]).read_bytes())
    assert summary(reading.maze) == (answer["squares"], answer["start"], answer["goal"], answer["length"])

    walls = reading.maze.walls
    grey = np.asarray(
        Image.fromarray(reading.picture).convert("L").resize(np.multiply(reading.maze.size, 3).tolist(), 4)
    )
    middles = abs(grey[1::3, 1::3] - np.median(grey[1::3, 1::3][~walls]))
    assert (middles[walls] > 30).mean() > 0.9


def test_random_styles_read_back_and_none_is_misread():
    refused = []
    for seed in range(40):
        data, drawn, style = random_picture(seed, 10)
        try:
            maze = read_picture(data).maze
        except BadInput:
            refused.append(style)
            continue
        assert np.array_equal(maze.walls, drawn.walls), (seed, style)
        assert (maze.start, maze.goals) == (drawn.start, drawn.goals), (seed, style)
    assert len(refused) <= 1
