"""Checks of a page's layout and accessibility in a browser."""

import io
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from pypdf import PdfReader

SCRIPTS = Path(__file__).parents[1] / "browser"
FAULTS = (SCRIPTS / "layout_faults.js").read_text()
BROKEN_NAMES = (SCRIPTS / "broken_names.js").read_text()
# As soon as there is a root, so that the page is never laid out at its usual size.
DOUBLE_TEXT = """new MutationObserver(() => (document.documentElement.style.fontSize = "200%"))
    .observe(document, { childList: true })"""


def list_axe_violations(phone):
    """Return the rule and the first offending element of each violation on the page."""
    violations = Axe().run(phone.page).response["violations"]
    return [(each["id"], each["nodes"][0]["html"][:120]) for each in violations]


def print_to_text(page):
    pages = PdfReader(io.BytesIO(page.pdf())).pages
    return [" ".join(each.extract_text(extraction_mode="layout").split()) for each in pages]
