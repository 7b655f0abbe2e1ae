"""What the pages of a night share: its heading, who sits where, and its standings."""

from dataclasses import dataclass

from scorekeeper.book.models import StoredNight
from scorekeeper.pinochle.errors import join_words
from scorekeeper.pinochle.night.models import Night, RankBy, Round, Table, TableScores
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.night.wording import describe_bye_credit, describe_movement
from scorekeeper.screens.rule_wording import format_name_and_goal
from scorekeeper.screens.text import format_signed, measure_longest_word, pluralize


def build_night_heading(stored: StoredNight) -> TemplateData:
    night = stored.night
    return TemplateData(
        night_id=night.id,
        title=format_night_title(night),
        date=night.date,
        rules=format_name_and_goal(night.rules),
        movement=describe_movement(night),
        people=format_entrant_count(night, len(night.participants)),
        progress=_describe_progress(stored),
        letters=measure_longest_word(night.all_players),
    )


def format_night_title(night: Night) -> str:
    most_tables = max((len(played.tables) for played in night.rounds), default=0)
    is_family = night.has_one_table and most_tables < 2
    return night.name or ("Taking turns" if is_family else "Game night")


def format_entrant_count(night: Night, entrants: int) -> str:
    return pluralize(entrants, "pair" if night.has_fixed_pairs else "player")


def join_names(names: tuple[str, ...]) -> str:
    return " & ".join(names)


def _describe_progress(stored: StoredNight) -> str:
    rounds = stored.night.rounds
    if not rounds:
        return "Not started yet"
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


def build_round_seating(stored: StoredNight, number: int) -> RoundSeating:
    played = stored.night.get_round(number)
    cards = [_build_table_card(n, table, stored.scores) for n, table in enumerate(played.tables, 1)]
    return RoundSeating(number, cards, describe_byes(played))


def describe_byes(played: Round) -> str:
    byes = played.byes
    return f"{join_words(byes)} {'sit' if byes[1:] else 'sits'} out." if byes else ""


def _build_table_card(number: int, table: Table, scores: TableScores) -> TableCard:
    score = scores.get(table.game)
    result, sides = score if score and score.finished else None, []
    for side, names in enumerate(table.sides):
        total = format_signed(result.totals[side]) if result else ""
        sides.append(TableSide(names, total, won=result is not None and result.winner == side))
    return TableCard(number, table.game, sides, deleted=score is None)


def build_standings_table(
    stored: StoredNight, top: int | None = None, me: str = ""
) -> TemplateData:
    """Return the first `top` standings, and the one for `me` wherever it is."""
    night, standings = stored.night, stored.standings
    order = 1 if night.rank_by is RankBy.POINTS else -1  # the deciding figure goes last
    rows = [
        TemplateData(
            rank=standing.rank,
            name=join_names(standing.entrant),
            figures=[format_wins(standing.wins), format_signed(standing.points)][::order],
            played=standing.played,
            byes=standing.byes,
            is_mine=me in standing.entrant,
            has_left=standing.entrant in night.absent,
        )
        for place, standing in enumerate(standings)
        if top is None or place < top or me in standing.entrant
    ]
    headings = ["Wins", "Points"][::order]
    explanation = f"Ranked by {headings[1].lower()}, then {headings[0].lower()}."
    if any(played.byes for played in night.rounds):
        explanation += f" Sitting out earns {describe_bye_credit(night)}."
    if blank := sum(len(played.list_scoreless_tables(stored.scores)) for played in night.rounds):
        explanation += (
            f" Counted as a tie because no score was entered: {pluralize(blank, 'table')}."
        )
    return TemplateData(
        title=_format_standings_title(stored),
        explanation=explanation,
        headings=headings,
        rows=rows,
        has_results=any(standing.played for standing in standings),
    )


def _format_standings_title(stored: StoredNight) -> str:
    if stored.has_ended:
        return "Final standings"
    for number, played in reversed(list(enumerate(stored.night.rounds, 1))):
        if any(score.finished for score in filter(None, map(stored.scores.get, played.games))):
            when = "during" if played.list_open_tables(stored.scores) else "after"
            return f"Standings {when} round {number}"
    return "Standings"


def format_wins(wins: float) -> str:
    return f"{int(wins) or ''}½" if wins % 1 else str(int(wins))
