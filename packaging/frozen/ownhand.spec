# One folder with two programs, which share their libraries. Built and proved on Linux only:
# the parts for Windows and macOS have never been run.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

HERE = Path(SPECPATH)
ROOT = HERE.parent.parent
sources = [ROOT / name for name in ("engine", "desktop", "resources")]
sys.path[:0] = map(str, sources)

analysis = Analysis(
    [str(HERE / "start.py")],
    pathex=sys.path[: len(sources)],
    # These are imported by name, which the analysis cannot see.
    hiddenimports=[
        *collect_submodules("ownhand"),
        *collect_submodules("dateparser.data"),
        *collect_submodules("spacy", lambda name: ".tests" not in name),
        *collect_submodules("spacy_legacy", lambda name: ".tests" not in name),
        *collect_submodules("thinc", lambda name: ".tests" not in name),
        "sqlalchemy.dialects.sqlite.pysqlcipher",
    ],
    datas=[
        *collect_data_files("ownhand_resources"),
        *collect_data_files("ownhand.store", include_py_files=True, includes=["migrations/**/*.py"]),
        *collect_data_files("dateparser"),
        *collect_data_files("py3langid"),
        *copy_metadata("ownhand", recursive=True),
    ],
    # What a developer's environment has, and some library would import if it could.
    excludes=[
        *("benchmarks", "ctranslate2", "matplotlib", "pandas", "polars", "pyarrow", "pybiber"),
        *("hypothesis", "mypy", "pytest", "sentence_transformers", "tkinter", "transformers"),
    ],
)
modules = PYZ(analysis.pure)
programs = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=name == "ownhand")
    for name in ("ownhand-desktop", "ownhand")
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="ownhand")
if sys.platform == "darwin":
    BUNDLE(folder, name="Ownhand.app", info_plist={"LSBackgroundOnly": False})
