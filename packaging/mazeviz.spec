# A self-contained app for the system that this runs on. From the root of a clone:
#     uv run --group app pyinstaller --noconfirm packaging/mazeviz.spec
import sys
from importlib.metadata import distribution
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

from mazeviz import __version__

ROOT = Path(SPECPATH).parent
ICON = str(ROOT / "assets" / "icon.png")  # Pillow turns it into what Windows or macOS wants

# Bundled packages, whose metadata holds their licences. pygame-ce keeps its own among its docs.
PACKAGES = [
    "fontpkg-inter", "fontpkg-jetbrains-mono", "msgspec", "numpy", "pillow", "platformdirs", "python-bidi", "regex", "scipy",
    "tqdm", "webencodings",
]
LICENCES = [
    *((source, f"licences/{folder}") for name in PACKAGES for source, folder in copy_metadata(name)),
    (str(distribution("pygame-ce").locate_file("pygame/docs/generated/LGPL.txt")), "licences/pygame-ce"),
]
# readline is under the GPL. An old copy of the other two keeps a newer system's graphics driver from loading.
LEFT_OUT = "libreadline", "libstdc++", "libgcc_s"
# What a user's search may import, whether or not the app does.
FOR_SEARCHES = [
    "__future__", "abc", "array", "bisect", "collections", "copy", "dataclasses", "decimal", "enum", "fractions", "functools",
    "graphlib", "heapq", "itertools", "logging", "math", "operator", "pprint", "queue", "random", "statistics", "typing",
]

found = Analysis(
    [str(ROOT / "main.py")],
    datas=[
        (str(ROOT / "assets"), "mazeviz/assets"),
        *collect_data_files("fontpkg_inter"),
        *collect_data_files("fontpkg_jetbrains_mono"),
        *LICENCES,
    ],
    hiddenimports=FOR_SEARCHES,
    # PyAV would bring x264, and with it the GPL. The rest are what the tests need, or nothing does.
    excludes=["av", "hypothesis", "pytest", "readline", "setuptools", "tkinter"],
)
program = EXE(
    PYZ(found.pure),
    found.scripts,
    exclude_binaries=True,
    name="mazeviz",
    icon=None if sys.platform == "linux" else ICON,  # there only the window carries one
    console=False,
)
binaries = [each for each in found.binaries if not Path(each[0]).name.startswith(tuple(f"{n}.so" for n in LEFT_OUT))]
folder = COLLECT(program, binaries, found.datas, name="mazeviz")
if sys.platform == "darwin":
    BUNDLE(folder, name="mazeviz.app", icon=ICON, version=__version__, info_plist={"NSHighResolutionCapable": True})
