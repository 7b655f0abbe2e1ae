"""Imports a file's games into a scorebook: all or nothing, and overwriting nothing."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from scorekeeper.book import game_rows, scorebooks
from scorekeeper.book.database import Scorebook
from scorekeeper.book.saved_rules import add_rules, load_saved_rules
from scorekeeper.book.spreadsheet import reader, workbook
from scorekeeper.book.spreadsheet.headings import AUTO_MAPPING, ColumnMapping
from scorekeeper.book.tables import DEFAULT_NAME
from scorekeeper.book.transfer import json_file
from scorekeeper.book.transfer.matching import GameMatch, GameMatcher, update_game
from scorekeeper.book.transfer.nights import compare_night, import_night, list_skipped_game_ids
from scorekeeper.book.transfer.report import ImportReport, ImportStatus, ReportLine
from scorekeeper.book.transfer.source import MAX_GAMES, TOO_MANY, InputFile, ParsedFile, ParsedGame
from scorekeeper.book.transfer.staging import StagingArea
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import HandKey
from scorekeeper.pinochle.result import EndedBy
from scorekeeper.pinochle.seating import normalize_name, normalize_text
from scorekeeper.pinochle.sheet import score_game

_HAND_PARTS = {
    HandKey.BIDDER: "bidder",
    HandKey.BID: "bid",
    HandKey.TRUMP: "trump",
    HandKey.MELD: "meld",
    HandKey.CARDS: "card points",
    HandKey.SCORES: "scores",
    HandKey.ADJUST: "adjustment",
    HandKey.NOTE: "note",
}


def is_spreadsheet(source: InputFile) -> bool:
    return workbook.is_workbook(source) or source.read_first_character() not in ("{", "[")


def describe_file(path: Path) -> str | None:
    """Return what kind of importable file this is, such as "a backup file", if it is one."""
    with suppress(InputError, UnicodeError):
        source = InputFile(path)
        if not is_spreadsheet(source):
            return "a backup file"
        if source.is_export or workbook.is_workbook(source) or path.suffix.lower() == ".csv":
            return "a spreadsheet"
    return None


def may_hold_games(path: Path, today: str) -> bool:
    """Return False only for a file that is empty, or can be read and has no game."""
    try:
        is_empty = path.stat().st_size == 0
        return not is_empty and any(_read_file(InputFile(path), today, AUTO_MAPPING).games)
    except (InputError, UnicodeError):
        return True


def _read_file(source: InputFile, today: str, mapping: ColumnMapping) -> ParsedFile:
    if is_spreadsheet(source):
        return reader.read_spreadsheet(source, today, mapping)
    return json_file.read_backup(source, today)


def import_file(
    book: Scorebook,
    file: bytes | Path,
    today: str,
    *,
    dry_run: bool,
    update: bool = False,
    mapping: ColumnMapping = AUTO_MAPPING,
    progress: Callable[[int], None] = lambda _: None,
) -> ImportReport:
    """Import a file. `update` also updates newer games; `progress` gets the count read."""
    source = InputFile(file)
    try:
        contents = _read_file(source, today, mapping)
        report = ImportReport(remarks=contents.remarks)
        newer: dict[int, Game] = {}  # by its line of the report
        added: list[str] = []
        with closing(StagingArea(book)) as stage:
            matches = _match_games(book, source, contents, report, update=update or dry_run)
            for parsed, match in matches:
                if match.status is ImportStatus.NEWER:
                    newer[report.games] = match.game
                if match.status is ImportStatus.NEW and not dry_run:
                    stage.add(match.game, deleted=parsed.deleted)
                    added.append(match.game.id)
                report.lines.append(_build_report_line(parsed, match, today))
                report.games += 1
                report.new += match.status is ImportStatus.NEW
                progress(report.games)
            report.newer = len(newer)
            new_rules = _list_new_rule_names(book, contents)
            report.new_rules = len(new_rules)
            if contents.name and scorebooks.get_name(book) == DEFAULT_NAME != contents.name:
                report.new_name = contents.name
                report.remarks.append(f"This scorebook gets the backup’s name, “{contents.name}”.")
            if dry_run:
                with book.begin_read() as connection:
                    for night in contents.nights:
                        report.record_night(night, compare_night(connection, book, night)[0])
                return report
            with book.begin_write() as connection:
                stage.move_to_scorebook(connection)
                evenings = {n: contents.evenings[n] for n in added if n in contents.evenings}
                game_rows.set_evenings(connection, book.id, evenings)
                for line, game in newer.items() if update else ():
                    taken = update_game(connection, book, game, contents.evenings.get(game.id))
                    report.record_update(line, taken=taken)
                for night in contents.nights:
                    status = import_night(connection, book, night, update=update)
                    report.record_night(night, status)
                for name in new_rules:
                    add_rules(connection, book, name, contents.house_rules[name])
                if report.new_name:
                    scorebooks.set_name(connection, book, report.new_name)
    except UnicodeError:
        raise InputError(
            "Part of the file is in a different text encoding. Save it as UTF-8."
        ) from None
    return report


def _match_games(
    book: Scorebook, source: InputFile, contents: ParsedFile, report: ImportReport, *, update: bool
) -> Iterator[tuple[ParsedGame, GameMatch]]:
    """Yield each game with its match. A table not yet begun is left out if its night is."""
    with book.begin_read() as connection:
        matcher, new_players, skipped = GameMatcher(connection, book), Counter[str](), None
        spellings: dict[str, str] = {}  # the first, which the scorebook will keep
        for count, parsed in enumerate(contents.games, 1):
            if count > MAX_GAMES and not source.is_export:
                raise InputError(TOO_MANY, "file")
            match = matcher.match(parsed)
            if match.status in (ImportStatus.NEW, ImportStatus.NEWER):
                names = matcher.list_new_players(match.game)
                new_players.update(spellings.setdefault(normalize_name(n), n) for n in names)
            if skipped is None:  # an export has its nights first, so they are read by now
                skipped = list_skipped_game_ids(book, contents.nights, update=update)
            is_unplayed = match.game.id in skipped and not match.game.has_begun
            if is_unplayed and match.status is ImportStatus.NEW:
                match = match._replace(status=ImportStatus.UNPLAYED)
            yield parsed, match
    report.remarks += matcher.list_remarks()
    report.new_players = dict(new_players)


def _list_new_rule_names(book: Scorebook, contents: ParsedFile) -> list[str]:
    here = {normalize_text(name): rules for name, rules in load_saved_rules(book).items()}
    for name, rules in contents.house_rules.items():
        if here.get(normalize_text(name), rules) != rules:
            remark = (
                f"The house rules “{name}” are not copied, because the ones here are different."
            )
            contents.remarks.append(remark)
    return [name for name in contents.house_rules if normalize_text(name) not in here]


def _build_report_line(parsed: ParsedGame, match: GameMatch, today: str) -> ReportLine:
    game, remarks = match.game, list(parsed.remarks)
    if game.date > today:
        remarks.append(f"{parsed.place}: the date, {game.date}, is in the future.")
    if parsed.deleted and match.status is ImportStatus.NEW:
        remarks.append("It goes under Deleted games.")
    if match.here and match.status is ImportStatus.CHANGED:
        remarks += _list_differences(game, match.here)[:1]
    here = ", ".join(_format_score(match.here)) if match.here else ""
    return ReportLine(game.date, *_format_score(game), match.status, " ".join(remarks), here)


def _list_differences(game: Game, here: Game) -> list[str]:
    """Describe what differs in the hands that both copies of a game have."""
    return [
        f"The copies differ in hand {row.number}’s {_HAND_PARTS.get(key, 'details')}."
        for row, hand in zip(score_game(here).rows, game.hands, strict=False)
        for key in HandKey
        if key in row.hand.as_json() and getattr(row.hand, key) != getattr(hand, key)
    ]


def _format_score(game: Game) -> tuple[str, str]:
    """Return a game's score and its result, as text."""
    sheet = score_game(game)
    sides, ending = sheet.lineup.side_names, sheet.now.ending
    totals = zip(sides, sheet.now.totals, strict=True)
    if ending is None or ending.winner is None:
        result = "a tie" if ending else "saved for later" if game.put_aside else "unfinished"
    else:
        how = " by railroad" if ending.by is EndedBy.RAILROAD else ""
        result = f"{sides[ending.winner]} won{how}"
    return ", ".join(f"{name} {total}" for name, total in totals), result
