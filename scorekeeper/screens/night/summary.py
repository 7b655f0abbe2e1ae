"""What the pages of a night share: its heading, who sits where, and its standings."""

from dataclasses import dataclass

from scorekeeper.book.models import StoredNight
from scorekeeper.pinochle.errors import join_words
from scorekeeper.pinochle.night.models import Night, RankBy, Round, Table, TableScores
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.rule_wording import format_name_and_goal
from scorekeeper.screens.text import format_signed, join_sentences, measure_longest_word, pluralize


@dataclass(frozen=True)
class NightHeading:
    night_id: str
    title: str
    date: str
    rules: str
    people: str
    progress: str
    letters: int


def build_night_heading(stored: StoredNight) -> NightHeading:
    night = stored.night
    return NightHeading(
        night_id=night.id,
        title=format_night_title(night),
        date=night.date,
        rules=format_name_and_goal(night.rules),
        people=format_entrant_count(night, len(night.participants)),
        progress=_describe_progress(stored),
        letters=measure_longest_word(night.all_players),
    )


def format_night_title(night: Night) -> str:
    most_tables = max((len(each.tables) for each in night.rounds), default=0)
    is_family = night.has_one_table and most_tables < 2
    return night.name or ("Taking turns" if is_family else "Club night")


def format_entrant_count(night: Night, entrants: int) -> str:
    return pluralize(entrants, "pair" if night.has_fixed_pairs else "player")


def together(names: tuple[str, ...]) -> str:
    return " & ".join(names)


def _describe_progress(stored: StoredNight) -> str:
    rounds = stored.night.rounds
    if not rounds:
        return "No round drawn yet"
    playing = rounds[-1].list_open_tables(stored.scores)
    return f"Round {len(rounds)}" if playing else f"After round {len(rounds)}"


@dataclass(frozen=True)
class TableSide:
    names: tuple[str, ...]
    total: str
    won: bool


@dataclass(frozen=True)
class TableCard:
    number: int
    game_id: str
    sides: list[TableSide]  # with no totals until it has finished
    deleted: bool


@dataclass(frozen=True)
class RoundSeating:
    round: int
    tables: list[TableCard]
    byes: str  # a sentence, or blank


def build_round_seating(night: Night, scores: TableScores, number: int) -> RoundSeating:
    played = night.get_round(number)
    tables = [_build_table_card(n, table, scores) for n, table in enumerate(played.tables, 1)]
    return RoundSeating(number, tables, describe_byes(played))


def build_latest_seating(night: Night, scores: TableScores) -> RoundSeating | None:
    return build_round_seating(night, scores, len(night.rounds)) if night.rounds else None


def describe_byes(played: Round) -> str:
    byes = played.byes
    return f"{join_words(byes)} {'sit' if byes[1:] else 'sits'} out." if byes else ""


def _build_table_card(number: int, table: Table, scores: TableScores) -> TableCard:
    score = scores.get(table.game)
    result = score if score and score.finished else None
    sides = [
        TableSide(
            names=names,
            total=format_signed(result.totals[side]) if result else "",
            won=result is not None and result.winner == side,
        )
        for side, names in enumerate(table.sides)
    ]
    return TableCard(number, table.game, sides, deleted=score is None)


@dataclass(frozen=True)
class StandingsTable:
    title: str
    basis: str
    headings: list[str]  # of the figures, ending with the one that decides
    lines: list[TemplateData]
    more: int  # left off
    begun: bool


def build_standings_table(
    stored: StoredNight, most: int | None = None, me: str = ""
) -> StandingsTable:
    """The top `most`, and `me` wherever that is."""
    night, found = stored.night, stored.standings
    order = 1 if night.rank_by is RankBy.POINTS else -1
    lines = [
        TemplateData(
            rank=each.rank,
            name=together(each.entrant),
            figures=[_format_wins(each.wins), format_signed(each.points)][::order],
            played=each.played,
            byes=each.byes,
            is_mine=me in each.entrant,
        )
        for place, each in enumerate(found)
        if most is None or place < most or me in each.entrant
    ]
    headings = ["Wins", "Points"][::order]
    blank = sum(len(each.list_scoreless_tables(stored.scores)) for each in night.rounds)
    bye = "Sitting out is worth half a win and that round’s average."
    return StandingsTable(
        title=_format_standings_title(stored),
        basis=join_sentences(
            f"By {headings[1].lower()}, then {headings[0].lower()}.",
            bye if any(each.byes for each in night.rounds) else None,
            f"With no score entered, and so counted as a tie: {pluralize(blank, 'table')}."
            if blank
            else None,
        ),
        headings=headings,
        lines=lines,
        more=len(found) - len(lines),
        begun=any(each.played for each in found),
    )


def _format_standings_title(stored: StoredNight) -> str:
    for number, each in reversed(list(enumerate(stored.night.rounds, 1))):
        if any(score.finished for score in filter(None, map(stored.scores.get, each.games))):
            when = "during" if each.list_open_tables(stored.scores) else "after"
            return f"Standings {when} round {number}"
    return "Standings"


def _format_wins(wins: float) -> str:
    return f"{int(wins) or ''}½" if wins % 1 else str(int(wins))
