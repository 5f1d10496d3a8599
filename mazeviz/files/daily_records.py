"""The records of the daily run: for each day, the best score and the run that is under way."""

from datetime import date
from pathlib import Path

import msgspec

from mazeviz.engine.errors import BadInput
from mazeviz.files.atomic import unused_path, writing
from mazeviz.files.autosave import autosave_folder, make_autosave_folder
from mazeviz.files.saved.schema import Moves


class DayRecord(msgspec.Struct, frozen=True, omit_defaults=True):
    """The date and the moves give all else of a run."""

    best: int | None = None  # the best score without help
    moves: Moves = ""
    helped: tuple[int, ...] = ()  # legs, from 0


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
    except FileNotFoundError:
        return {}, ""
    except OSError as error:
        raise BadInput(f"cannot read your daily records in {path}: {error.strerror}") from error


def save_record(day: date, record: DayRecord) -> str:
    """Other days, and a better score from another window, stay as they are. Gives a note as `load_records` does."""
    records, note = load_records()
    scores = [each.best for each in (record, records.get(day, record)) if each.best is not None]
    records[day] = DayRecord(max(scores, default=None), record.moves, record.helped)
    make_autosave_folder()
    with writing(records_path(), force=True) as file:
        file.write(msgspec.json.encode(records))
    return note
