"""Work that is kept without being asked for, in the user's state folder."""

import re
from collections.abc import Collection
from dataclasses import replace
from hashlib import blake2b
from pathlib import Path

from platformdirs import user_state_path

from mazeviz.engine.errors import BadInput
from mazeviz.files.atomic import writing
from mazeviz.files.document import Document
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import BEGINNING
from mazeviz.model.work import SourceFile

SLIGHT = "-goal"  # ends the name of work that is no more than a choice of start and goal

# The reader and writer are imported on first use, to keep Pillow and msgspec off start-up.


def slug(chapter: Chapter) -> str:
    """For a file's name."""
    return re.sub(
        r"[\W_]+", "-", Path(chapter.label).stem if chapter.name else "endless " * bool(chapter.plane) + chapter.label
    )[:60]


def folder() -> Path:
    return user_state_path("mazeviz", appauthor=False)


def keep(document: Document, name: str) -> Path:
    from mazeviz.files.formats.saved.writer import write_show

    try:
        folder().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"cannot keep your work in {folder()}: {error.strerror}") from error
    with writing(path := folder() / f"{name}.mazeviz", force=True) as file:
        file.write(write_show(document))
    return path


def keep_spare(document: Document) -> Path:
    """Named by what it holds, so that nothing else replaces it and the same never piles up."""
    from mazeviz.files.formats.saved.writer import write_show

    contents = write_show(replace(document, moment=BEGINNING, theme=None, grown={}))
    return keep(document, f"earlier-{blake2b(contents, digest_size=6).hexdigest()}_{slug(document.chapter)}")


def kept() -> list[Path]:
    """The newest first. Of the slight ones, only the newest is worth going back through."""
    homes = [SourceFile.at(path) for path in folder().glob("*.mazeviz")]
    dated = sorted(((home.signature.modified, home.path) for home in homes if home.signature), reverse=True)
    slight = [path for _, path in dated if path.stem.endswith(SLIGHT)]
    return [path for _, path in dated if not path.stem.endswith(SLIGHT) or path == slight[0]]


def open_kept(passed: Collection[Path | None] = ()) -> Document:
    """The newest kept work that is not among those `passed` and can be read."""
    from mazeviz.files.opening import open_file

    paths, faults = [path for path in kept() if path not in passed], []
    for path in paths:
        try:
            document = open_file(path)
        except BadInput as error:
            faults.append(str(error))
            continue
        notes = [f"passed over newer kept work, {fault}" for fault in faults[:1]]
        return replace(document, notes=(*notes, *document.notes), home=None, kept=path)
    raise BadInput(f"no kept work can be read, {faults[0]}" if faults else "there is no kept work to resume")
