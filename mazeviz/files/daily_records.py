"""The records of the daily run: for each day, its first run with its score, and any practice since."""

from datetime import date
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec.structs import replace

from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.files.atomic import unused_path, writing
from mazeviz.files.autosave import autosave_folder, make_autosave_folder
from mazeviz.files.saved.schema import Moves
from mazeviz.model.daily import DailyCourse
from mazeviz.model.walk import MAX_MOVES

Coordinate = Annotated[int, msgspec.Meta(ge=-2 * MAX_MOVES, le=2 * MAX_MOVES)]


class RunRecord(msgspec.Struct, frozen=True, omit_defaults=True):
    """The date, the moves and the flares give all else of a run."""

    moves: Moves = ""
    helped: tuple[int, ...] = ()  # legs, from 0. Only earlier releases had a hint to be helped by.
    beacons: int = 0  # reached so far
    flares: tuple[tuple[Coordinate, Coordinate], ...] = ()  # the squares that they were sent from

    @property
    def progress(self) -> tuple[int, int, int]:
        return self.beacons, len(self.moves), len(self.helped)


class DayRecord(RunRecord, frozen=True):
    """A day's first run, and the latest of the runs that followed it."""

    best: int | None = None  # the first run's score, once it is finished without help
    restarts: int = 0
    practice: RunRecord = RunRecord()

    @property
    def latest(self) -> RunRecord:
        return self.practice if self.restarts else self

    def restarted(self) -> "DayRecord":
        return replace(self, restarts=self.restarts + 1, practice=RunRecord())

    def with_run(self, course: DailyCourse, moves: str) -> "DayRecord":
        """This record, brought up to date with the run that is under way."""
        run = RunRecord(moves[:MAX_MOVES], course.helped_legs, course.beacons, course.flare_starts)
        if self.restarts:
            return replace(self, practice=run)
        score = course.score if course.is_finished and not course.helped_legs else None
        return DayRecord(run.moves, run.helped, run.beacons, run.flares, score if self.best is None else self.best)

    def flares_for(self, other: "DayRecord") -> tuple[Position, ...]:
        """The flares that this record has for the run that the other record is on."""
        if not other.restarts:
            return self.flares
        return self.practice.flares if self.restarts == other.restarts else ()

    def with_flares_of(self, other: "DayRecord") -> "DayRecord":
        """Two windows on one run share its flares, whichever window's moves are kept."""
        flares = tuple(dict.fromkeys(self.flares + other.flares))
        in_practice = tuple(dict.fromkeys(self.practice.flares + (other.flares_for(self) if self.restarts else ())))
        return replace(self, flares=flares, practice=replace(self.practice, flares=in_practice))

    def outranks(self, other: "DayRecord") -> bool:
        """Of two windows' records, the one whose first run has gone further is kept. A finished one is final."""
        if self.beacons == DailyCourse.length and self.moves != other.moves:
            return True
        ours, theirs = ((each.progress, each.restarts, each.practice.progress) for each in (self, other))
        return ours > theirs


def records_path() -> Path:
    return autosave_folder() / "daily.json"


def load_records() -> tuple[dict[date, DayRecord], str]:
    """Gives the records, and a note for the user if their file was damaged and has been set apart."""
    path = records_path()
    try:
        try:
            return msgspec.json.decode(path.read_bytes(), type=dict[date, DayRecord]), ""
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            aside = path.rename(unused_path(path.parent, "daily-damaged", ".json"))
            return {}, f"Your daily records were damaged, so they are set apart as {aside}"
    except (FileNotFoundError, NotADirectoryError):
        return {}, ""
    except OSError as error:
        raise BadInput(f"cannot read your daily records in {path}: {error.strerror}") from error


def save_record(day: date, record: DayRecord) -> tuple[DayRecord, str]:
    """Gives the record that the day now has, which may be another window's, and a note as `load_records` does."""
    records, note = load_records()
    stored = records.get(day, DayRecord())
    if stored.outranks(record):
        records[day] = stored if stored.beacons == DailyCourse.length else stored.with_flares_of(record)
        note = "Another window has gone further on this day’s run, so its run is the one that is kept."
        if records[day] == stored:
            return stored, note
    else:
        records[day] = replace(record.with_flares_of(stored), best=record.best if stored.best is None else stored.best)
    make_autosave_folder()
    with writing(records_path(), force=True) as file:
        file.write(msgspec.json.encode(records))
    return records[day], note
