"""Compiles a build's sources. Pyodide runs it, since compiled code suits only one Python."""

import py_compile
import sys
from pathlib import Path
from zipfile import ZipFile, ZipInfo


def precompile_sources(work: Path) -> None:
    """Make an archive of compiled code from each folder of sources in `work`."""
    sys.dont_write_bytecode = True
    sys.path += [str(work / "libraries"), str(work / "program")]
    _compile_templates(work / "program" / "pages")
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    for name in ("standard", "libraries", "program"):
        with ZipFile(work / f"{name}.zip", "w") as archive:
            for source in sorted((work / name).rglob("*.py")):
                inside = source.relative_to(work / name)
                file = source
                if "migrations" not in inside.parts:  # Alembic finds those by their source
                    file = source.with_suffix(".pyc")
                    py_compile.compile(str(source), str(file), str(inside), True, 2, mode)
                entry = ZipInfo(str(inside.with_suffix(file.suffix)))  # undated, so builds repeat
                archive.writestr(entry, file.read_bytes())


def _compile_templates(target: Path) -> None:
    from scorekeeper.web.base_app import build_base_app
    from scorekeeper.web.settings import POCKET, Settings

    skipped = ("invite.html", "night/links.html", "pocket.html")
    compile_all = build_base_app(Settings(target), POCKET).jinja_env.compile_templates
    compile_all(target, filter_func=lambda name: name not in skipped, zip=None, ignore_errors=False)
