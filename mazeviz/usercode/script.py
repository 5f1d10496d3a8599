"""Python files that hold a `search`: the user's, and the built-in solvers as files to start from."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from dataclasses import dataclass
from functools import cache
from importlib.util import decode_source
from pathlib import Path

from mazeviz.assets_folder import ASSETS
from mazeviz.engine.errors import BadInput

MAX_SOURCE = 2**18  # bytes in the file
STARTER = "starter"  # the commented example


@dataclass(frozen=True)
class Script:
    """A file as it was when it was read. Its imports are looked for beside its `path`, if it has one."""

    name: str
    source: str  # every line ends in \n, so `split("\n")` numbers them as Python does
    path: Path | None = None


def read_script(path: Path) -> Script:
    """Reading runs nothing."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_SOURCE + 1)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from error
    if len(data) > MAX_SOURCE:
        raise BadInput(f"{path} is larger than {MAX_SOURCE >> 10} KB")
    try:
        is_utf16 = data.startswith((BOM_UTF16_LE, BOM_UTF16_BE))  # as `>` writes it in Windows PowerShell
        source = decode_source(data.decode("utf-16").encode() if is_utf16 else data)
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise BadInput(f"{path} is not text in UTF-8, or in an encoding that its first lines name") from error
    name = path.name.encode(errors="replace").decode().replace(",", " ").strip()  # a race lists names with commas
    return Script(name, source, path.absolute())


@cache
def built_in_script(name: str) -> Script:
    """The file of a built-in solver, by its key in `SOLVERS`; or of the `STARTER`."""
    return Script(f"{name}.py", (ASSETS / "solvers" / f"{name}.py").read_text("utf-8"))
