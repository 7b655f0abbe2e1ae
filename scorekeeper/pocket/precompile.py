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
            sources = [*(work / name).rglob("*.py"), *(work / name).glob("*.json")]
            for source in sorted(sources):
                inside = source.relative_to(work / name)
                file = source
                # Alembic finds migrations by their source.
                if source.suffix == ".py" and "migrations" not in inside.parts:
                    file = source.with_suffix(".pyc")
                    py_compile.compile(str(source), str(file), str(inside), True, 2, mode)
                entry = ZipInfo(str(inside.with_suffix(file.suffix)))  # undated, so builds repeat
                archive.writestr(entry, file.read_bytes())


def _compile_templates(target: Path) -> None:
    from scorekeeper.web.base_app import build_base_app
    from scorekeeper.web.settings import POCKET, Settings

    jinja = build_base_app(Settings(target), POCKET).jinja_env
    jinja.filters["qr_code"] = str  # only the served edition's pages use it, but all must compile
    jinja.compile_templates(
        target, filter_func=lambda name: name != "pocket.html", zip=None, ignore_errors=False
    )
