"""Builds the pocket edition as static files: `python -m scorekeeper.pocket.build FOLDER`."""

import gzip
import hashlib
import json
import mimetypes
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from scorekeeper.photo.model import MODEL_PATH
from scorekeeper.pocket import contents
from scorekeeper.pocket.licenses import LICENSES_FILE
from scorekeeper.web.manifest import build_manifest
from scorekeeper.web.settings import ROOT

PYODIDE = "314.0.7"  # 314.0.8 has no guard for iOS: see `check_ios_guard`
IOS_GUARD = "/iPad|iPhone|iPod/.test(navigator.userAgent)"
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
ONNX_RUNTIME = "1.31.1"
PHOTO_RUNTIME = ("ort.wasm.bundle.min.mjs", "ort-wasm-simd-threaded.wasm")
SCRIPT_TYPES = dict.fromkeys((".js", ".mjs"), "text/javascript")
NEEDS_NODE = "Building the pocket edition needs Node.js 20 or later, with npm."
PRECOMPILE = """
const python = await (await import("pyodide")).loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/build", ".");
python.runPython(`
import pathlib, runpy
runpy.run_path("/build/program/scorekeeper/pocket/precompile.py")["precompile_sources"](pathlib.Path("/build"))
`);
"""


def build_site(target: Path) -> None:
    """Build the site. Folders are named by hash, so an upgrade fetches only those that changed."""
    with tempfile.TemporaryDirectory() as scratch:
        packages = _fetch_packages(Path(scratch))
        python, program = _compile_python(Path(scratch), packages / "pyodide")
        photo_files, photo_listing = _pack_photo_reader(packages / "onnxruntime-web")
    paths = sorted((ROOT / "static").rglob("*.*"))
    static = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}
    python_folder = _name_by_hash("python", python)
    shell = (ROOT / "templates/pocket.html").read_bytes()
    manifest = json.dumps(build_manifest("../", start="../", icon="static/icon.png")).encode()
    app = {**static, "program.zip": program, "manifest.json": manifest, "photo.json": photo_listing}
    app_folder = _name_by_hash("app", {**app, python_folder: shell})
    page = Environment(undefined=StrictUndefined, trim_blocks=True).from_string(shell.decode())
    index = page.render(build=app_folder, python=python_folder).encode()
    cached = {f"{python_folder}/{name}": data for name, data in python.items()}
    cached |= {f"{app_folder}/{name}": data for name, data in app.items()}
    # The phone keeps this copy of the front page, which no host takes for HTML and rewrites.
    cached[f"{app_folder}/front-page"] = index
    files, listing = _pack_files(cached)
    files |= photo_files
    files["index.html"], files["relay.js"] = index, static["static/pocket/relay.js"]
    files["build.json"] = json.dumps({"id": app_folder, "files": listing}).encode()
    licenses = (
        f"===== {name} =====\n\n{text}" for name, text in contents.collect_licenses().items()
    )
    files["licenses.txt"] = "\n\n".join(licenses).encode("utf-8-sig")  # hosts name no charset
    if (target / "build.json").exists():
        shutil.rmtree(target)
    _write_files(target, files)


def check_ios_guard(pyodide: Path) -> None:
    """Stop the build unless Pyodide avoids WebAssembly GC on iOS, where it has crashed Safari."""
    for name in ("pyodide.mjs", "pyodide.asm.mjs"):
        if IOS_GUARD not in (pyodide / name).read_text(encoding="utf-8"):
            sys.exit(f"Pyodide’s {name} has no guard for iOS. Pin a version that has one.")


def _find_program(name: str) -> str:
    return shutil.which(name) or sys.exit(NEEDS_NODE)


def _fetch_packages(work: Path) -> Path:
    flags = ("--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline", "--loglevel=error")
    packages = (f"pyodide@{PYODIDE}", f"onnxruntime-web@{ONNX_RUNTIME}")
    subprocess.run(
        [_find_program("npm"), "install", "--prefix", work, *flags, *packages], check=True
    )
    return work / "node_modules"


def _pack_photo_reader(runtime: Path) -> tuple[contents.Files, bytes]:
    """Return the files that a phone fetches only for its first photo, and the list of them."""
    paths = [MODEL_PATH, *(runtime / "dist" / name for name in PHOTO_RUNTIME)]
    reader = {path.name: path.read_bytes() for path in paths}
    folder = _name_by_hash("photo", reader)
    files, listing = _pack_files({f"{folder}/{name}": data for name, data in reader.items()})
    return files, json.dumps({"folder": folder, "files": listing}).encode()


def _pack_files(cached: contents.Files) -> tuple[contents.Files, list[dict[str, object]]]:
    """Return files as the host has them, and what a phone needs to fetch and check each."""
    files, listing, guess_type = {}, list[dict[str, object]](), mimetypes.MimeTypes().guess_type
    for name, data in cached.items():
        # Few hosts compress these kinds. Named .gz, some hosts would have them unpacked on the way.
        source = f"{name}.packed" if name.endswith((".zip", ".wasm", ".onnx")) else name
        files[source] = sent = data if source == name else gzip.compress(data, mtime=0)
        kind = SCRIPT_TYPES.get(Path(name).suffix) or guess_type(name)[0] or ""
        checks = {"size": len(sent), "sha256": hashlib.sha256(sent).hexdigest()}
        listing.append({"name": name, "source": source, **checks, "type": kind})
    return files, listing


def _compile_python(work: Path, pyodide: Path) -> tuple[contents.Files, bytes]:
    """Return the files of Python with its libraries, and the program's archive."""
    check_ios_guard(pyodide)
    _write_files(work / "standard", contents.read_standard_sources(pyodide / "python_stdlib.zip"))
    _write_files(work / "libraries", contents.read_library_sources())
    _write_files(work / "program", contents.read_program_sources())
    _write_files(
        work / "program", {LICENSES_FILE: json.dumps(contents.collect_licenses()).encode()}
    )
    node = _find_program("node")
    subprocess.run([node, "--input-type=module", "--eval", PRECOMPILE], cwd=work, check=True)
    python = [*(pyodide / name for name in RUNTIME), work / "standard.zip", work / "libraries.zip"]
    return {path.name: path.read_bytes() for path in python}, (work / "program.zip").read_bytes()


def _name_by_hash(kind: str, files: contents.Files) -> str:
    joined = b"".join(name.encode() + data for name, data in files.items())
    return f"{kind}-{hashlib.sha256(joined).hexdigest()[:10]}"


def _write_files(folder: Path, files: contents.Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


if __name__ == "__main__":
    build_site(Path(sys.argv[1]))
    print(f"The pocket edition is in {sys.argv[1]}. Put that folder on any https host.")
