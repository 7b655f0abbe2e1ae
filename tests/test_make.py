"""The Makefile's setting up, with stand-ins for Python so that nothing is installed."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="Needs make.")

PYTHON = """#!/bin/sh
[ "$1" = -c ] && exec "{real}" -c "import sys; sys.version_info = {version}; $2"
mkdir -p .venv/bin && cp "$0" .venv/bin/python && echo made
printf '#!/bin/sh\\necho "$1"' > .venv/bin/pip
cp .venv/bin/pip .venv/bin/scorekeeper && chmod +x .venv/bin/*
"""


@pytest.fixture
def make_run(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "Makefile", tmp_path)
    (tmp_path / "pyproject.toml").touch()
    for name, version in {"old": (3, 9), "new": (3, 11)}.items():
        (tmp_path / name).write_text(PYTHON.format(real=sys.executable, version=version))
        (tmp_path / name).chmod(0o755)
    return lambda python: subprocess.run(
        ["make", "-s", "--no-print-directory", "run", f"PYTHON=./{python}"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )


@pytest.mark.slow
@pytest.mark.parametrize("python", ["old", "absent"])
def test_old_python_gives_an_error_and_creates_no_venv(tmp_path, make_run, python):
    refused = make_run(python)
    assert (refused.returncode, "needs Python 3.11 or later" in refused.stderr) == (2, True)
    assert not (tmp_path / ".venv").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    "damage", ["cp old .venv/bin/python", "rm .venv/bin/python", "rm .venv/bin/pip"]
)
def test_broken_venv_is_recreated_and_working_venv_is_kept(tmp_path, make_run, damage):
    assert make_run("new").stdout.split() == ["made", "install", "install", "serve"]
    assert make_run("old").stdout.split() == ["serve"]
    subprocess.run(damage.split(), cwd=tmp_path, check=True)
    assert make_run("new").stdout.split() == ["made", "install", "install", "serve"]


def test_server_starts_where_photo_support_cannot_be_installed(tmp_path, make_run):
    make_run("new")
    (tmp_path / ".venv/bin/pip").write_text('#!/bin/sh\ncase "$*" in *photo*) exit 1;; esac')
    (tmp_path / ".venv/.run").unlink()
    started = make_run("new")
    assert (started.returncode, started.stdout.split()[-1]) == (0, "serve")
    assert "Photo support could not be installed" in started.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "bad", "good"),
    [
        ("static/new.css", "a{color:red}\n", "a {\n  color: red;\n}\n"),
        ("static/new.js", "export const a=1\n", "export const a = 1;\n"),
        ("static/new.js", "const unused = 1;\n", "export const used = 1;\n"),
        ("templates/new.html", "<div><p>A</p></div>\n", "<div>\n  <p>A</p>\n</div>\n"),
        ("templates/new.html", '<img src="a">\n', '<img src="a" alt="A" width="1" height="1">\n'),
    ],
)
def test_new_script_style_or_template_is_linted(tmp_path, name, bad, good):
    def lint(text):
        (tmp_path / name).write_text(text)
        tools = f"BIN={Path(sys.executable).parent}"
        command = ["make", "-o", ".venv/.dev", tools, "lint-web"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True).returncode

    for file in ("Makefile", "pyproject.toml"):
        shutil.copy(Path(__file__).parents[1] / file, tmp_path)
    for folder in ("static", "templates", "tests"):
        (tmp_path / folder).mkdir()
    (tmp_path / "static" / "clean.js").write_text("export const clean = true;\n")
    (tmp_path / "templates" / "clean.html").write_text("<p>A</p>\n")
    assert (lint(bad), lint(good)) == (2, 0)
