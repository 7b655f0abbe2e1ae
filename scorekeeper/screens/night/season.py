"""A season's standings, and one player's nights in it."""

from scorekeeper.book.models import SeasonResults
from scorekeeper.pinochle.dates import format_short_date
from scorekeeper.pinochle.errors import NotFoundError, quote
from scorekeeper.pinochle.night.season import NightResult, SeasonRankBy, SeasonStanding
from scorekeeper.pinochle.seating import normalize_name
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.night.summary import format_wins
from scorekeeper.screens.text import format_signed, join_sentences, pluralize


def build_season_page(results: SeasonResults) -> TemplateData:
    season = results.season
    return TemplateData(
        title=season.name or "All game nights",
        span=_describe_span(results),
        explanation=_explain_ranking(results),
        problems=results.problems,
        rank_by=season.rank_by,
        rankings=list(SeasonRankBy),
        rows=list(map(_build_row, results.standings)),
        nights=[TemplateData(id=n.id, date=n.date, name=n.name) for n in results.nights],
    )


def build_season_player_page(results: SeasonResults, name: str) -> TemplateData:
    wanted = (s for s in results.standings if normalize_name(s.player) == normalize_name(name))
    if (standing := next(wanted, None)) is None:
        raise NotFoundError(f"Nobody named {quote(name)} played in this season.")
    return TemplateData(
        title=results.season.name or "All game nights",
        span=_describe_span(results),
        explanation=_explain_ranking(results),
        player=_build_row(standing),
        player_count=len(results.standings),
        nights=list(map(_build_night_row, standing.results)),
    )


def _describe_span(results: SeasonResults) -> str:
    if not (nights := results.nights):
        return ""
    dates = dict.fromkeys(format_short_date(night.date) for night in (nights[0], nights[-1]))
    return f"{pluralize(len(nights), 'night')}, {' to '.join(dates)}"


def _explain_ranking(results: SeasonResults) -> str:
    best = results.season.best
    which = "best night counts" if best == 1 else f"best {best} nights count"
    return join_sentences(
        f"Ranked by {results.season.rank_by}.",
        f"Only each player’s {which}, by points." if best else None,
        "The average is points per round. A round spent sitting out counts.",
    )


def _build_row(standing: SeasonStanding) -> TemplateData:
    figures = {
        SeasonRankBy.WINS: format_wins(standing.wins),
        SeasonRankBy.POINTS: format_signed(standing.points),
        SeasonRankBy.AVERAGE: format_signed(standing.average),
    }
    return TemplateData(
        rank=standing.rank,
        name=standing.player,
        nights=standing.nights,
        rounds=standing.rounds,
        figures=figures,
    )


def _build_night_row(result: NightResult) -> TemplateData:
    night, standing = result.night, result.standing
    return TemplateData(
        id=night.id,
        date=night.date,
        name=night.name,
        rank=standing.rank,
        rounds=standing.rounds,
        wins=format_wins(standing.wins),
        points=format_signed(standing.points),
        counts=result.counts,
    )
