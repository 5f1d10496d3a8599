"""What the window remembers between launches, in the user's config folder."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Self

from platformdirs import user_config_path

from mazeviz.engine.errors import BadInput
from mazeviz.files.atomic import writing
from mazeviz.view.graphics.theme import THEMES
from mazeviz.view.layout import TEXT_SIZES, Look

MAX_RECENT = 8
MIN_WINDOW, MAX_WINDOW = 200, 8192  # pixels a side


@dataclass(frozen=True)
class Preferences:
    theme: str = Look.theme
    text_size: float = Look.text_size
    panel: bool = Look.panel
    window: tuple[int, int] | None = None  # its size, once the user has changed it
    recent: tuple[str, ...] = ()  # the paths of files that were opened or saved, the latest first

    def with_recent(self, path: Path) -> Self:
        return replace(self, recent=tuple(dict.fromkeys((str(path), *self.recent)))[:MAX_RECENT])


def preferences_path() -> Path:
    return user_config_path("mazeviz", appauthor=False) / "settings.json"


def load_preferences() -> Preferences:
    """A file that is missing or damaged gives the defaults."""
    try:
        fields = json.loads(preferences_path().read_bytes())
    except (OSError, ValueError, RecursionError):
        return Preferences()
    match fields:
        case {"theme": str(theme), "text_size": float(size) | int(size), "panel": bool(panel), "recent": list(recent)}:
            if theme in THEMES and TEXT_SIZES[0] <= size <= TEXT_SIZES[-1]:
                paths = tuple(path for path in recent[:MAX_RECENT] if isinstance(path, str) and "\0" not in path)
                return Preferences(theme, size, panel, window_size(fields.get("window")), paths)
    return Preferences()


def window_size(saved: object) -> tuple[int, int] | None:
    match saved:
        case [int(width), int(height)] if min(width, height) >= MIN_WINDOW and max(width, height) <= MAX_WINDOW:
            return width, height
    return None


def save_preferences(preferences: Preferences) -> None:
    """They are not worth an error message, so a failure is passed over."""
    with suppress(OSError, BadInput):
        preferences_path().parent.mkdir(parents=True, exist_ok=True)
        with writing(preferences_path(), force=True) as file:
            file.write(json.dumps(asdict(preferences), indent=2).encode() + b"\n")
