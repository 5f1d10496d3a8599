"""Hand-made work, kept in the user's state folder on quitting."""

from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from platformdirs import user_state_path

from mazeviz.engine.errors import BadInput
from mazeviz.files.atomic import writing
from mazeviz.files.document import Document


def folder() -> Path:
    return user_state_path("mazeviz", appauthor=False)


def keep(documents: Iterable[Document]) -> None:
    """Each piece of work gets a file that later work never replaces. A mere choice of start and goal does not."""
    from mazeviz.files.saved import write_show  # keeps msgspec off start-up

    for document in documents:
        show, data = document.show, write_show(document)
        slight = (
            replace(show, start=None, goals=()) == replace(show.untouched, start=None, goals=()) and not show.goals[1:]
        )
        name = "goal" if slight else sha256(write_show(Document(show))).hexdigest()[:16]
        try:
            folder().mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(f"cannot keep your work in {folder()}: {error.strerror}") from error
        with writing(folder() / f"{name}.mazeviz", force=True) as file:
            file.write(data)


def kept() -> list[Path]:
    """The newest first."""
    paths = sorted(folder().glob("*.mazeviz"), key=lambda path: path.stat().st_mtime_ns, reverse=True)
    if not paths:
        raise BadInput("there is no kept work to resume")
    return paths
