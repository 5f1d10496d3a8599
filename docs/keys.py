"""Rewrites the tables of keys.md from the command table: `uv run python -m docs.keys`."""

from pathlib import Path

from mazeviz.app.commands.table import key_tables

KEYS_PAGE = Path(__file__).with_suffix(".md")


def keys_page() -> str:
    page = KEYS_PAGE.read_text("utf-8").partition(f"\n## {next(iter(key_tables()))}\n")[0]
    for heading, keys in key_tables().items():
        page += f"\n## {heading}\n\n| Key | Action |\n| --- | --- |\n"
        page += "".join(f"| {key.keys} | {key.label} |\n" for key in keys)
    return page


if __name__ == "__main__":
    KEYS_PAGE.write_text(keys_page(), "utf-8")
