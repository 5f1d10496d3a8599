"""The data that a maze is read from, and the question that it may raise."""

from typing import NamedTuple

from mazeviz.engine.errors import BadInput
from mazeviz.files.reading import Reading, ReadOptions


class Source(NamedTuple):
    """The data of a file or a paste, and how to read it."""

    data: bytes
    name: str
    options: ReadOptions


class UnansweredQuestion(BadInput):
    """A file can be read in more than one way. The window shows a preview; elsewhere this is a refusal."""

    def __init__(self, source: Source, reading: Reading) -> None:
        assert reading.question
        super().__init__(f"{reading.question.doubt}; {reading.question.advice}")
        self.source, self.reading = source, reading
