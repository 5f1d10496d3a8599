"""Files that look like something they are not. Each is read right or raises a question, and is right with options."""

import csv
import re

import pytest

from mazeviz import solve
from mazeviz.files.opening import read_maze
from mazeviz.files.reading import ReadOptions, Source
from tests.files.test_text_samples import cheapest_cost, options_in
from tests.plain import DATA

FOLDER = DATA / "inputs" / "misread"
ANSWERS = list(csv.DictReader((FOLDER / "answers.tsv").read_text("utf-8").splitlines(), delimiter="\t"))
WITH_OPTIONS = [answer for answer in ANSWERS if answer["options"]]


def reading_of(answer, options):
    return read_maze(Source((FOLDER / answer["file"]).read_bytes(), answer["file"], options))


def is_right(maze, answer):
    start = "{},{}".format(*maze.start or maze.default_start)
    found = cheapest_cost(maze) if answer["cost"] else solve(maze).length
    return (start, str(found)) == (answer["start"], answer["cost"] or answer["length"])


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: answer["file"])
def test_each_is_right_or_raises_a_question_whose_advice_holds_no_guess(answer):
    reading = reading_of(answer, ReadOptions())
    if reading.question:
        assert not re.search(r"=(?!\?)", reading.question.advice)
    else:
        assert answer["outcome"] == "either" and is_right(reading.maze, answer)


@pytest.mark.parametrize("answer", WITH_OPTIONS, ids=lambda answer: answer["file"])
def test_each_is_right_with_its_options(answer):
    reading = reading_of(answer, options_in(answer["options"]))
    assert reading.question is None and is_right(reading.maze, answer)
