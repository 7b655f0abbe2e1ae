"""Checks the served styles and scripts against MDN's data on the oldest supported browsers."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from scorekeeper.web.settings import ROOT
from tests.conftest import open_app
from tests.tools.client import ScorebookClient
from tests.tools.night_client import CLUB, NightClient

pytestmark = pytest.mark.slow

STATIC = ROOT / "static"
PACKAGES = ("@mdn/browser-compat-data@8.1.9", "css-tree@3.2.1", "acorn@8.19.2", "acorn-walk@8.3.5")
PHONES = {"safari_ios": 15, "chrome": 88, "firefox": 89}
TELEVISION = {"chrome": 69}
# Features that a page works without. What is used inside its own @supports needs no entry.
EXTRAS = {
    r"css\.at-rules\.container|.*\.container-type(\.inline-size|\.normal)?": "for very large text",
    r"css\.properties\.contain(\..*)?": "makes layout quicker",
    r"css\.properties\.(accent-color|color-scheme|cursor|user-select\.all).*": "finishing touches",
    r"css\.properties\.(text-wrap|text-align-last|field-sizing).*": "make text tidier",
    r"css\.at-rules\.page|css\.properties\.break-(after|before)\.avoid": "make printouts tidier",
    r"css\.selectors\.focus-visible": "the browser draws its own ring",
    r"api\.(HTMLElement\.inputMode|Touch\..*)": "only a touch screen needs them",
    r"api\.Navigator\.wakeLock": "is tested for before use",
}


@pytest.fixture(scope="module")
def checker(tmp_path_factory):
    """A copy of the checker, beside the packages that it needs."""
    if not (npm := shutil.which("npm")):
        pytest.skip("Install Node.js, with npm.")
    folder = tmp_path_factory.mktemp("compatibility")
    flags = ("--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline", "--loglevel=error")
    subprocess.run([npm, "install", "--prefix", folder, *flags, *PACKAGES], check=True)
    for script in Path(__file__).parent.glob("*.mjs"):
        shutil.copy(script, folder)
    return folder / "check.mjs"


def list_problems(checker, browsers, paths):
    command = ["node", checker, json.dumps(browsers), *sorted(paths)]
    return [
        f"{Path(use['file']).name}:{use['line']} {use['features'][0]}: {', '.join(use['lacking'])}"
        for use in json.loads(subprocess.check_output(command))
        if not any(re.fullmatch("|".join(EXTRAS), feature) for feature in use["features"])
    ]


def find_loaded_files(text):
    """Return the styles and scripts that a page or a file names, and those that they import."""
    found = {STATIC / name for name in re.findall(r'["/]([\w-]+\.(?:css|js))"', text)}
    return found.union(*(find_loaded_files(path.read_text(encoding="utf-8")) for path in found))


def test_styles_and_scripts_work_on_the_oldest_phones(checker):
    paths = [*STATIC.rglob("*.css"), *STATIC.rglob("*.js")]
    served = [path for path in paths if not path.is_relative_to(STATIC / "pocket")]
    problems = list_problems(checker, PHONES, served)
    assert not problems, "\n".join(problems)


def test_board_and_watch_page_work_on_a_television(checker, tmp_path):
    with open_app(tmp_path) as app:
        client = ScorebookClient(app)
        night, game = NightClient(client, players=CLUB), client.create_game()
        links = client.post(night.url + "/links", link="board_link", on="yes").text
        links += client.post(game["url"] + "/watch", watch="on").text
        urls = [re.search(rf"/{kind}/\w+", links)[0] for kind in ("board", "watch")]
        paths = find_loaded_files("".join(client.get_page(url).text for url in urls))
    assert {path.suffix for path in paths} == {".css", ".js"}
    problems = list_problems(checker, TELEVISION, paths)
    assert not problems, "\n".join(problems)


TOO_NEW_FOR_PHONES = {
    "css": {
        "a { width: 50cqi }": "container_query_length_units",
        "a { --height: 100dvh }": "viewport_percentage_units_dynamic",
        "a:has(b) { top: 0 }": "selectors.has",
        "a { rotate: 1deg }": "properties.rotate",
        "a { user-select: none }": "user-select",
        "a { overflow-wrap: anywhere }": "anywhere",
        "a { container-type: size }": "container-type.size",
        "a { display: flex; align-items: end }": "end_in_flex",
        "a { color: color-mix(in srgb, red, blue) }": "color-mix",
        'a { content: "x" / "" }': "alt_text",
        "a { & b { top: 0 } }": "nesting",
        "@layer a { b { top: 0 } }": "at-rules.layer",
        "@media (width < 9px) { a { top: 0 } }": "range_syntax",
        "@supports (top: 0) { a { height: 1dvh } }": "viewport_percentage_units_dynamic",
    },
    "js": {
        "document.forms[0].requestSubmit();": "requestSubmit",
        "onsubmit = ({ submitter }) => submitter;": "submitter",
        "[1].at(-1);": ".at",
        "Object.hasOwn({}, 1);": "hasOwn",
        "structuredClone(1);": "structuredClone",
        "await 1;": "top_level",
        "/(?<=a)b/;": "lookbehind",
        'addEventListener("scrollend", print);': "scrollend",
    },
}
TOO_NEW_FOR_A_TELEVISION = {
    "css": {
        "a { width: min(1px, 1vw) }": "types.min",
        "a { display: flex; gap: 1px }": "flex_context",
        "a { inset: 0 }": "properties.inset",
        ":is(a, b) { top: 0 }": "selectors.is",
        ":not(a, b) { top: 0 }": "selector_list",
    },
    "js": {
        "name ??= 1;": "nullish_coalescing_assignment",
        "name?.length;": "optional_chaining",
        "document.body.replaceChildren();": "replaceChildren",
        "globalThis;": "globalThis",
    },
}


@pytest.mark.parametrize("kind", ["css", "js"])
@pytest.mark.parametrize(
    ("browsers", "samples"), [(PHONES, TOO_NEW_FOR_PHONES), (TELEVISION, TOO_NEW_FOR_A_TELEVISION)]
)
def test_check_finds_newer_features(checker, tmp_path, browsers, samples, kind):
    path = tmp_path / f"sample.{kind}"
    path.write_text("\n".join(samples[kind]))
    problems = "\n".join(list_problems(checker, browsers, [path]))
    for line, (code, feature) in enumerate(samples[kind].items(), 1):
        assert re.search(rf":{line} \S*{feature}", problems), code
