"""Run by Pyodide's own Python during a build, since compiled code suits only that version."""

import py_compile
import sys
from pathlib import Path
from zipfile import ZipFile, ZipInfo


def precompile_sources(work: Path) -> None:
    """Makes an archive of each folder of sources in `work`."""
    sys.dont_write_bytecode = True
    sys.path += [str(work / "libraries"), str(work / "program")]
    _compile_templates(work / "program" / "pages")
    for name in ("standard", "libraries", "program"):
        with ZipFile(work / f"{name}.zip", "w") as archive:
            for source in sorted((work / name).rglob("*.py")):
                inside = source.relative_to(work / name)
                # Alembic finds migrations by their source.
                file = source if "migrations" in inside.parts else _compile_module(source, inside)
                entry = ZipInfo(str(inside.with_suffix(file.suffix)))  # undated, so builds repeat
                archive.writestr(entry, file.read_bytes())


def _compile_templates(target: Path) -> None:
    from scorekeeper.web.base_app import build_base_app
    from scorekeeper.web.settings import POCKET, Settings

    build_base_app(Settings(target), POCKET).jinja_env.compile_templates(
        target,
        filter_func=lambda name: name not in ("invite.html", "night/links.html", "pocket.html"),
        zip=None,
        ignore_errors=False,
    )


def _compile_module(source: Path, shown_as: Path) -> Path:
    target, mode = source.with_suffix(".pyc"), py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(source), str(target), str(shown_as), True, 2, mode)
    return target
