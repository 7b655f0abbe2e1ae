import pytest

from tests.tools.client import ScorebookClient


@pytest.fixture
def remote(app):
    """A second scorebook, as on a phone."""
    return ScorebookClient(app, new_book=True)
