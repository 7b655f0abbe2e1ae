"""Decides what an import does with each game and night. A preview is a plan that is not applied."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import sqlalchemy as sa

from scorekeeper.book import identities, queries, scorebooks
from scorekeeper.book.database import Scorebook
from scorekeeper.book.saved_rules import load_saved_rules
from scorekeeper.book.tables import DEFAULT_NAME
from scorekeeper.book.transfer import wording
from scorekeeper.book.transfer.choices import ImportChoices, Resolution
from scorekeeper.book.transfer.earlier import EarlierGames
from scorekeeper.book.transfer.matching import GameMatch, GameMatcher
from scorekeeper.book.transfer.nights import NightMatch, match_night
from scorekeeper.book.transfer.people import PlayerMatcher
from scorekeeper.book.transfer.report import ImportReport, ImportStatus, ReportLine
from scorekeeper.book.transfer.source import ParsedFile, ParsedGame
from scorekeeper.pinochle.entry.record import GameRecord
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.night.models import Night
from scorekeeper.pinochle.seating import normalize_name, normalize_text

MAX_SIDE_BY_SIDE = 200
EARLIER_SHOWN = 10
_REREAD_KEY = "reread"
_CHANGED_SINCE = "Some games changed here after the preview. Import the file again to choose anew."
_ALSO_HERE = (
    "For {}, this scorebook also has a game that is not in the file. Both are kept. "
    "If the new one is a correction of that same game, delete the old one in History."
)


class GameStep(NamedTuple):
    match: GameMatch
    resolution: Resolution
    line: ReportLine


class TableStep(NamedTuple):
    game: Game
    deleted: bool
    line: ReportLine


class NightStep(NamedTuple):
    match: NightMatch
    resolution: Resolution | None
    line: ReportLine
    date: str  # in the file
    tables: list[TableStep]  # those that come only with its rounds


@dataclass
class ImportPlan:
    """All that an import will change, but for the new games, which are staged as they are read."""

    contents: ParsedFile
    people: PlayerMatcher
    report: ImportReport
    games: list[GameStep] = field(default_factory=list)
    nights: list[NightStep] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)  # games from an earlier reading of the file
    new_rules: list[str] = field(default_factory=list)
    typed_games: list[str] = field(default_factory=list)


class ImportPlanner:
    def __init__(
        self,
        connection: sa.Connection,
        book: Scorebook,
        contents: ParsedFile,
        choices: ImportChoices,
        earlier: EarlierGames,
    ) -> None:
        self._connection, self._book = connection, book
        self._choices, self._earlier = choices, earlier
        people = PlayerMatcher(identities.load_identities(book), contents.people)
        self._plan = ImportPlan(contents, people, ImportReport(remarks=contents.remarks))
        self._matcher = GameMatcher(connection, book, people, earlier.file_hashes)
        self._plan.nights = list(map(self._plan_night, contents.nights))
        self._night_of = {n: step for step in self._plan.nights for n in step.match.own_tables}
        self._new_players = Counter[str]()
        self._spellings: dict[str, str] = {}  # the first, which the scorebook will keep
        self._dates_added_to = set[str]()
        self._side_by_side = 0

    def plan_game(self, parsed: ParsedGame, today: str) -> GameRecord | None:
        """Decide about the file's next game, and return its record if it is simply to be added."""
        match = self._match_game(parsed)
        record = GameRecord.from_game(match.game)  # scored once, for its line and for storage
        line = ReportLine(match.game.date, *wording.format_score(record), match.status)
        self._annotate_line(line, parsed, match, today)
        self._plan.report.lines.append(line)
        key = _REREAD_KEY if match.status is ImportStatus.REREAD else line.key
        resolution = self._choices.resolve(match.status, key)
        is_reread = match.status is ImportStatus.REREAD and resolution is Resolution.TAKE_THEIRS
        if is_reread or resolution is Resolution.KEEP_BOTH:
            line.status, line.here, line.difference = ImportStatus.NEW, "", ""
            match = match._replace(here=None)
        elif resolution and match.here:
            self._plan.games.append(GameStep(match, resolution, line))
        elif match.status is ImportStatus.WITH_NIGHT:
            self._night_of[match.game.id].tables.append(TableStep(match.game, parsed.deleted, line))
        if not parsed.game.id:
            here = match.here.game.id if match.here else match.same_as
            self._plan.typed_games.append(here or match.game.id)
        if line.status in (ImportStatus.NEW, ImportStatus.NEWER, ImportStatus.REREAD):
            self._count_new_players(match.game)
        if line.status is not ImportStatus.NEW:
            return None
        self._dates_added_to.add(match.game.date)
        return record

    def finish(self) -> ImportPlan:
        plan, report, contents = self._plan, self._plan.report, self._plan.contents
        report.night_lines = [step.line for step in plan.nights]
        report.new_players = dict(self._new_players)
        report.remarks += [*plan.people.list_remarks(), *self._warn_of_missing_games()]
        if reread := self._earlier.reread:
            report.earlier_games, report.earlier_key = len(reread), _REREAD_KEY
            first = queries.load_games_by_id(self._connection, self._book, reread[:EARLIER_SHOWN])
            report.earlier_scores = [wording.format_score(stored.record)[0] for stored in first]
            if self._choices.resolve(ImportStatus.REREAD, _REREAD_KEY) is Resolution.TAKE_THEIRS:
                plan.outdated = reread
        offered = {line.key for line in (*report.lines, *report.night_lines)} | {_REREAD_KEY}
        if not offered.issuperset(self._choices.resolutions):
            report.remarks.append(_CHANGED_SINCE)
        plan.new_rules = self._list_new_rule_names()
        report.new_rules = len(plan.new_rules)
        if contents.name and scorebooks.get_name(self._book) == DEFAULT_NAME != contents.name:
            report.new_name = contents.name
            report.remarks.append(f"This scorebook gets the backup’s name, “{contents.name}”.")
        return plan

    def _plan_night(self, night: Night) -> NightStep:
        contents = self._plan.contents
        edits = contents.night_edits.get(night.id, []) if contents.people else None
        match = match_night(self._connection, self._book, self._plan.people, night, edits)
        line, here = ReportLine(night.date, *wording.format_night(night), match.status), match.here
        if match.status.is_conflict or match.status.is_optional:
            line.key = f"night.{night.id}.{here.version if here else 0}"
        if here and match.status is not ImportStatus.SAME:
            line.here = ", ".join(wording.format_night(here.night))
            line.difference = wording.describe_night_difference(here.night, match.night)
            line.copies = here.night.as_json(), match.night.as_json()
        if line.key:
            line.remark = self._describe_stakes(match)
        return NightStep(match, self._choices.resolve(match.status, line.key), line, night.date, [])

    def _describe_stakes(self, match: NightMatch) -> str:
        """Return what a choice between two copies of a night does to its scores."""
        if match.kept:
            return "Every round is kept, whichever you choose."
        found = queries.load_games_by_id(self._connection, self._book, match.list_displaced_ids())
        begun = (stored.record for stored in found if stored.game.has_begun and not stored.deleted)
        scores = "; ".join(wording.format_score(record)[0] for record in begun)
        return (
            scores
            and f"The file’s copy takes these out of the standings, into Deleted games: {scores}."
        )

    def _match_game(self, parsed: ParsedGame) -> GameMatch:
        match = self._matcher.match(parsed)
        if match.game.id in self._night_of and match.status is not ImportStatus.DAMAGED:
            return GameMatch(
                self._plan.people.rename_game(parsed.game, None), ImportStatus.WITH_NIGHT
            )
        if match.status is not ImportStatus.NEW or parsed.game.id:
            return match
        if self._earlier.reread:
            return match._replace(status=ImportStatus.REREAD)
        if mended := self._earlier.claim_mended(self._connection, self._book, match.game):
            return GameMatch(match.game, ImportStatus.MENDED, mended)
        return match

    def _annotate_line(
        self, line: ReportLine, parsed: ParsedGame, match: GameMatch, today: str
    ) -> None:
        """Add a game's remarks to its line, and how the copy here differs."""
        game, here, remarks = match.game, match.here, list(parsed.remarks)
        if game.date > today:
            remarks.append(f"{parsed.place}: the date, {game.date}, is in the future.")
        if parsed.deleted and match.status is ImportStatus.NEW:
            remarks.append("It goes under Deleted games.")
        if here and (match.status.is_conflict or match.status.is_optional):
            line.key = f"game.{here.game.id}.{here.record.version}"
        if here and here.game != game:
            line.here = ", ".join(wording.format_score(here.record))
            if match.status is not ImportStatus.NEWER:
                line.difference = wording.describe_first_difference(here.game, game)
            if line.key and self._side_by_side < MAX_SIDE_BY_SIDE:
                self._side_by_side += 1
                line.copies = here.game.as_json(), game.as_json()
        line.remark = " ".join(remarks)

    def _count_new_players(self, game: Game) -> None:
        for name in filter(self._plan.people.is_new, game.all_players):
            self._new_players[self._spellings.setdefault(normalize_name(name), name)] += 1

    def _warn_of_missing_games(self) -> list[str]:
        """Return a warning if a new typed game may be a correction that was not recognized."""
        accounted = {*self._plan.typed_games, *self._earlier.reread}
        unclaimed = self._matcher.list_unclaimed
        dates = [date for date in self._dates_added_to if not accounted.issuperset(unclaimed(date))]
        if not dates:
            return []
        more = f" and {len(dates) - 1} later" if dates[1:] else ""
        return [_ALSO_HERE.format(f"{min(dates)}{more}")]

    def _list_new_rule_names(self) -> list[str]:
        here = {normalize_text(name): rules for name, rules in load_saved_rules(self._book).items()}
        theirs = self._plan.contents.house_rules
        for name, rules in theirs.items():
            if here.get(normalize_text(name), rules) != rules:
                self._plan.report.remarks.append(
                    f"The house rules “{name}” are not copied, because the ones here are different."
                )
        return [name for name in theirs if normalize_text(name) not in here]
