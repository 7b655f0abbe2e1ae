"""Where the program finds its own files and keeps its data."""

import os
from dataclasses import dataclass
from pathlib import Path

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

    @classmethod
    def from_environment(cls, *, public: bool = False, behind_proxy: bool = False) -> "Settings":
        usual = user_data_path("pinochle-scorekeeper", False) if INSTALLED else ROOT / "instance"
        folder = Path(os.environ.get("SCOREKEEPER_INSTANCE") or usual).expanduser().resolve()
        return cls(folder, os.environ.get("SCOREKEEPER_DATABASE_URL") or None, public, behind_proxy)
