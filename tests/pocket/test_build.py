"""The checks that a build makes, without making one."""

import pytest

from scorekeeper.pocket import build, contents


@pytest.mark.parametrize("unguarded", ["pyodide.mjs", "pyodide.asm.mjs"])
def test_build_stops_if_pyodide_has_no_guard_for_ios(tmp_path, unguarded):
    for name in ("pyodide.mjs", "pyodide.asm.mjs"):
        (tmp_path / name).write_text(f"let isIOS={build.IOS_GUARD};")
    build.check_ios_guard(tmp_path)
    (tmp_path / unguarded).write_text("let isIOS;")
    with pytest.raises(SystemExit, match=f"{unguarded} has no guard"):
        build.check_ios_guard(tmp_path)


def test_licenses_cover_the_program_python_and_every_library():
    licenses = contents.collect_licenses()
    assert set(contents.LIBRARIES) < set(licenses)
    assert "Permission is hereby granted" in licenses["Pinochle Scorekeeper"]
    assert "PSF LICENSE AGREEMENT" in licenses["Python"]
    assert "Mozilla Public License Version 2.0" in licenses["Pyodide"]
    for name in ("Emscripten", "musl", "SQLite", "bzip2", "Zstandard"):
        assert name in licenses["Libraries inside Pyodide"]
