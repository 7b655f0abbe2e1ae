"""Moving games between two scorebooks as a file."""

from scorekeeper.book.transfer.choices import ImportChoices
from scorekeeper.book.transfer.importing import import_file
from tests.tools.samples import TODAY

UPDATE, REPLACE = ImportChoices(update=True), ImportChoices(replace=True)


def export_bytes(client, kind="json"):
    return client.get_page(f"/export.{kind}").data


def export_without_people(client):
    """Return the backup as releases wrote it before players had ids."""
    backup = client.get_page("/export.json").json
    return {key: value for key, value in backup.items() if key not in ("people", "night_edits")}


def send(source, target, kind="json", **choices):
    return receive(target, export_bytes(source, kind), **choices)


def receive(target, file, name="", **choices):
    file = file if isinstance(file, bytes) else file.encode()
    choices = ImportChoices(**choices)
    return import_file(target.book, file, TODAY, dry_run=False, name=name, choices=choices)


def list_statuses(report):
    return [line.status for line in (*report.night_lines, *report.lines)]


def list_deleted(client):
    return client.get_page("/export.json").json["deleted_games"]
