"""Hand-made work, kept in the user's state folder."""

from pathlib import Path

from platformdirs import user_state_path

from mazeviz.engine.errors import BadInput
from mazeviz.files.atomic import writing
from mazeviz.files.document import Document


def folder() -> Path:
    return user_state_path("mazeviz", appauthor=False)


def keep(document: Document, name: str) -> None:
    from mazeviz.files.formats.saved import write_show  # keeps msgspec off start-up

    try:
        folder().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"cannot keep your work in {folder()}: {error.strerror}") from error
    with writing(folder() / f"{name}.mazeviz", force=True) as file:
        file.write(write_show(document))


def kept() -> list[Path]:
    """The newest first."""
    paths = sorted(folder().glob("*.mazeviz"), key=lambda path: path.stat().st_mtime_ns, reverse=True)
    if not paths:
        raise BadInput("there is no kept work to resume")
    return paths
