# A self-contained app for the system that this runs on. From the root of a clone:
#     uv run --group app pyinstaller --noconfirm packaging/mazeviz.spec
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

from mazeviz import __version__

ROOT = Path(SPECPATH).parent
ICON = str(ROOT / "assets" / "icon.png")  # Pillow turns it into what Windows or macOS wants

found = Analysis(
    [str(ROOT / "main.py")],
    # fontpkg finds Inter through its package's metadata, so no import leads there.
    hiddenimports=["fontpkg_inter"],
    datas=[
        (str(ROOT / "assets"), "mazeviz/assets"),
        *collect_data_files("fontpkg_inter"),
        *copy_metadata("fontpkg-inter"),
    ],
    # PyAV would bring x264, and with it the GPL. The rest are what the tests need, or nothing does.
    excludes=["av", "hypothesis", "pytest", "setuptools", "tkinter"],
)
program = EXE(
    PYZ(found.pure),
    found.scripts,
    exclude_binaries=True,
    name="mazeviz",
    icon=None if sys.platform == "linux" else ICON,  # there only the window carries one
    console=False,
)
folder = COLLECT(program, found.binaries, found.datas, name="mazeviz")
if sys.platform == "darwin":
    BUNDLE(folder, name="mazeviz.app", icon=ICON, version=__version__, info_plist={"NSHighResolutionCapable": True})
