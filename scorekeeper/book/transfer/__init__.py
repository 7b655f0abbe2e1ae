"""Export and import. The formats are described in docs/files.md."""

from . import csv_writer, json_file

WRITERS = {"json": json_file.write, "csv": csv_writer.write}
