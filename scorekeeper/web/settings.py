"""Where the program keeps its data, and how its two editions differ.

`web/app.py` puts the served edition together, and `pocket/engine.py` the pocket one.
"""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from flask import current_app
from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries templates and static inside the package; a checkout has them beside it.
INSTALLED = (_PACKAGE / "templates").is_dir()
ROOT = _PACKAGE if INSTALLED else _PACKAGE.parent


@dataclass(frozen=True)
class Settings:
    folder: Path
    database_url: str | None = None
    public: bool = False
    behind_proxy: bool = False
    user_folder: Path | None = None  # for spare copies; None if the user chose a lasting folder

    @classmethod
    def from_environment(cls, *, public: bool = False, behind_proxy: bool = False) -> "Settings":
        user_folder = user_data_path("pinochle-scorekeeper", False).resolve()
        usual = user_folder if INSTALLED else ROOT / "instance"
        folder = Path(os.environ.get("SCOREKEEPER_INSTANCE") or usual).expanduser().resolve()
        has_spares = folder == user_folder or folder.is_relative_to(ROOT)
        url = os.environ.get("SCOREKEEPER_DATABASE_URL") or None
        return cls(folder, url, public, behind_proxy, user_folder if has_spares else None)

    @property
    def is_hosted(self) -> bool:
        """Return whether it serves the internet, and not one home."""
        return self.public or self.behind_proxy

    @property
    def max_upload_bytes(self) -> int:
        """Return the upload limit. Our own exports may be very large, but not a visitor's."""
        return 50_000_000 if self.public else 1_000_000_000

    @property
    def location(self) -> str:
        """Return where the data is, in words for a message."""
        return "the PostgreSQL database" if self.database_url else str(self.folder)


MAX_WAITING = 8  # for odds or a photo; each holds one of the server's threads


@dataclass(frozen=True)
class Edition:
    networked: bool  # it is a server, so it has keys, invitations and watch links
    has_threads: bool
    framed_by: str  # who may put its pages in a frame
    offline_hint: str  # what to try when it does not answer


SERVED = Edition(
    networked=True, has_threads=True, framed_by="'none'", offline_hint="Is the computer awake?"
)
POCKET = Edition(
    networked=False,
    has_threads=False,
    framed_by="'self'",
    offline_hint="Close it and open it again.",
)


def get_edition() -> Edition:
    return cast(Edition, current_app.config["EDITION"])


def get_settings() -> Settings:
    return cast(Settings, current_app.config["SETTINGS"])
