"""Builds the pocket edition as static files: `python -m scorekeeper.pocket.build FOLDER`."""

import gzip
import hashlib
import json
import mimetypes
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from scorekeeper.pocket import contents
from scorekeeper.web.manifest import build_manifest
from scorekeeper.web.settings import ROOT

PYODIDE = "314.0.8"  # some releases have crashed iPhones, so change it only after trying one
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
SCRIPT_TYPES = dict.fromkeys((".js", ".mjs"), "text/javascript")
PRECOMPILE = """
const python = await (await import("pyodide")).loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/build", ".");
python.runPython(`
import pathlib, runpy
runpy.run_path("/build/program/scorekeeper/pocket/precompile.py")["precompile_sources"](pathlib.Path("/build"))
`);
"""
Files = Mapping[str, bytes]


def build_site(target: Path) -> None:
    """A folder is named for its contents, so that an upgrade fetches only those that changed."""
    with tempfile.TemporaryDirectory() as scratch:
        python, program = _compile_python(Path(scratch))
    static = {
        f"static/{path.relative_to(ROOT / 'static').as_posix()}": path.read_bytes()
        for path in sorted((ROOT / "static").rglob("*.*"))
    }
    python_folder, shell = (
        _name_by_hash("python", python),
        (ROOT / "templates/pocket.html").read_bytes(),
    )
    described = json.dumps(build_manifest("../", start="../", icon="static/icon.png")).encode()
    app = {**static, "program.zip": program, "manifest.json": described}
    app_folder = _name_by_hash("app", {**app, python_folder: shell})
    page = Environment(undefined=StrictUndefined).from_string(shell.decode())
    index = page.render(build=app_folder, python=python_folder).encode()
    kept = {
        **{f"{python_folder}/{name}": data for name, data in python.items()},
        **{f"{app_folder}/{name}": data for name, data in app.items()},
        # The phone keeps this copy of the front page, which no host takes for HTML and rewrites.
        f"{app_folder}/front-page": index,
    }
    sent = {name: _compress_if_large(name, data) for name, data in kept.items()}
    listed = {"id": app_folder, "files": [_describe_file(name, *sent[name]) for name in kept]}
    at_the_top = {
        "index.html": index,
        "build.json": json.dumps(listed).encode(),
        "relay.js": static["static/pocket/relay.js"],
        "licences.txt": contents.collect_licenses().encode(),
    }
    if (target / "build.json").exists():
        shutil.rmtree(target)
    _write_files(target, {**dict(sent.values()), **at_the_top})


def _compile_python(work: Path) -> tuple[Files, bytes]:
    """Python with the libraries, and the program."""
    npm, node = shutil.which("npm"), shutil.which("node")
    if not (npm and node):
        sys.exit("Building the pocket edition needs Node.js 20 or later, with npm.")
    quietly = (
        "--ignore-scripts",
        "--no-audit",
        "--no-fund",
        "--prefer-offline",
        "--loglevel=error",
    )
    subprocess.run([npm, "install", "--prefix", work, *quietly, f"pyodide@{PYODIDE}"], check=True)
    pyodide = work / "node_modules" / "pyodide"
    _write_files(
        work / "standard", dict(contents.list_standard_sources(pyodide / "python_stdlib.zip"))
    )
    _write_files(work / "libraries", dict(contents.list_library_sources()))
    _write_files(work / "program", dict(contents.list_program_sources()))
    subprocess.run([node, "--input-type=module", "--eval", PRECOMPILE], cwd=work, check=True)
    python = [*(pyodide / name for name in RUNTIME), work / "standard.zip", work / "libraries.zip"]
    return {path.name: path.read_bytes() for path in python}, (work / "program.zip").read_bytes()


def _name_by_hash(kind: str, files: Files) -> str:
    whole = b"".join(name.encode() + data for name, data in files.items())
    return f"{kind}-{hashlib.sha256(whole).hexdigest()[:10]}"


def _compress_if_large(name: str, data: bytes) -> tuple[str, bytes]:
    """Few hosts compress these kinds. Named .gz, some hosts would have them unpacked on the way."""
    if name.endswith((".zip", ".wasm")):
        return f"{name}.packed", gzip.compress(data, mtime=0)
    return name, data


def _describe_file(name: str, source: str, data: bytes) -> dict[str, object]:
    kind = SCRIPT_TYPES.get(Path(name).suffix) or mimetypes.MimeTypes().guess_type(name)[0] or ""
    digest = hashlib.sha256(data).hexdigest()
    return {"name": name, "source": source, "size": len(data), "sha256": digest, "type": kind}


def _write_files(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


if __name__ == "__main__":
    build_site(Path(sys.argv[1]))
    print(f"The pocket edition is in {sys.argv[1]}. Put that folder on any https host.")
