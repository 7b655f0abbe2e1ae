"""Export and import. The formats are described in docs/files.md."""

from . import json_file
from .spreadsheet import writer

WRITERS = {"json": json_file.write, "csv": writer.write}
