"""The hand in progress as a row under the totals, or until it begins, the last hand's result."""

from dataclasses import dataclass, field

from scorekeeper.pinochle import auction
from scorekeeper.pinochle.card_points import fill_card_points
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.entry import facts
from scorekeeper.pinochle.entry.record import GameRecord
from scorekeeper.pinochle.errors import join_words
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.result import Outcome, Row
from scorekeeper.pinochle.seating import Side
from scorekeeper.pinochle.sheet import Sheet
from scorekeeper.screens import results
from scorekeeper.screens.controls import GameLink, TemplateData
from scorekeeper.screens.game.hand_view import HandView
from scorekeeper.screens.kinds import get_words
from scorekeeper.screens.results import describe_hand_result, format_bidder_and_bid, format_winner
from scorekeeper.screens.rule_wording import describe_rules_briefly
from scorekeeper.screens.scoreboard import is_extra_hand
from scorekeeper.screens.text import FEW_SIDES, format_signed, join_sentences


def build_current_hand_row(view: HandView, asked: facts.Fact | None = None) -> TemplateData | None:
    """Return the row. With no room for each side's cells, it has only the bid."""
    game, hand, (who, stake) = view.game, view.hand, _get_bidder_and_bid(view)
    has_cells = get_words(game.rules).has_meld_columns or _is_by_scores(view, asked)
    shown = game.sides if has_cells and len(game.sides) <= FEW_SIDES else ()
    if not shown and hand.bidder is None:
        return None
    meld = "" if hand.bidder_meld is None else f"meld {hand.bidder_meld}"
    return TemplateData(
        sides=[_build_side_cells(view, side, asked) for side in shown],
        who=who,
        stake=stake,
        trump=hand.trump,
        more=results.describe_team(game, view.row) or meld,
        link=view.facts_link,
    )


def _is_by_scores(view: HandView, asked: facts.Fact | None) -> bool:
    is_asked = isinstance(asked, facts.HandScore)
    return is_asked or view.hand.scores.has_any or not view.game.rules.has_meld


def _get_bidder_and_bid(view: HandView) -> tuple[str, str]:
    hand = view.hand
    if hand.bidder is not None:
        return view.lineup.get_name(hand.bidder), "Moon" if hand.moon else format_signed(hand.bid)
    if high := auction.find_highest_bid(hand.auction_so_far or ()):
        speakers = auction.list_bidding_order(view.game.seating, view.row.dealer)
        return view.lineup.get_name(speakers[(hand.auction_so_far or ()).index(high)]), str(high)
    return "Trump" if hand.trump else f"Hand {view.row.number}", ""


def _build_side_cells(view: HandView, side: Side, asked: facts.Fact | None) -> list[TemplateData]:
    game, hand = view.game, view.hand
    if isinstance(asked, facts.PlayerMeld):  # a player's share is part of the side's cell
        asked = facts.SideMeld(game.seating.get_side(asked.seat))

    def build_cell(label: str, text: str, fact: facts.Fact) -> TemplateData:
        title, link = f"Change {label}, {view.lineup.format_side_name(side)}", view.build_link(fact)
        is_asked = fact == asked
        text = text or ("?" if is_asked else "–")
        return TemplateData(label=label, text=text, title=title, link=link, being_asked=is_asked)

    if _is_by_scores(view, asked):
        return [build_cell("score", format_signed(hand.scores[side]), facts.HandScore(side))]
    shares = [hand.player_meld[seat] for seat in game.seating.list_side_seats(side)]
    so_far = "".join(f"{share}+" for share in shares if share is not None)
    label = "9, meld" if hand.nine == side else "meld"
    meld = build_cell(label, format_signed(hand.meld[side]) or so_far, facts.SideMeld(side))
    if hand.thrown_in:
        return [meld, build_cell("cards", "none", facts.ThrownIn())]
    if hand.renege is not None:
        return [meld, build_cell("cards", "none", facts.Renege())]
    if hand.moon:
        return [meld]
    cards = format_signed(fill_card_points(game.rules, hand)[side])
    return [meld, build_cell("cards", cards, facts.CardPoints(side))]


@dataclass(frozen=True)
class LastHandResult:
    headline: str
    detail: str
    substitutions: list[str]
    outcome: Outcome | None = None
    trump: Suit | None = None
    sum: str = ""
    scores: list[str] = field(default_factory=list)
    link: GameLink | None = None  # to correct it
    tie: str = ""  # why there is another hand


def build_last_hand_result(record: GameRecord, row: Row) -> LastHandResult:
    game, changes = record.game, results.describe_substitutions(record.game, [row.index])
    if not row.index:
        headline = "Totals from paper" if game.carried_over else "Cut and deal"
        return LastHandResult(headline, describe_rules_briefly(game.rules), changes)
    last = record.sheet.rows[row.index - 1]
    scores = last.result.scores if last.result else ()
    return LastHandResult(
        headline=describe_hand_result(game, last) or f"Hand {last.number}",
        detail=_describe_last_bid(game, last),
        substitutions=changes,
        outcome=last.outcome,
        trump=last.hand.trump,
        sum=_describe_bidder_points(game, last),
        scores=[format_signed(score, plus=score > 0) for score in scores],
        link=GameLink(game.id, record.get_hand_id(last)),
        tie="It’s a tie, so play an extra hand." if is_extra_hand(game, record.sheet) else "",
    )


def _describe_last_bid(game: Game, row: Row) -> str:
    hand = row.hand
    if hand.bidder is not None and hand.bid:
        return f"{game.get_lineup(row.index).get_name(hand.bidder)} bid {hand.bid}"
    if not game.rules.has_meld:
        return ""
    return "Trump was" if hand.trump and hand.bidder is None else format_bidder_and_bid(game, row)


def _describe_bidder_points(game: Game, row: Row) -> str:
    team = get_kind(game).find_bidding_team(row.hand)
    line = row.result.lines[team.sides[0]] if team and row.result else None
    had = f"and had {line.meld or 0} + {line.cards}" if line and line.cards is not None else None
    return join_sentences(results.describe_team(game, row), had)


def format_spoken_score(game: Game, sheet: Sheet) -> str:
    """Return the score after the last hand, for a phone that has been asked to say it aloud."""
    last = next((row for row in reversed(sheet.rows) if row.result), None)
    if last is None:
        return ""
    sentences = results.list_hand_results(game, last)
    for side, total in enumerate(sheet.now.totals):
        names = join_words(results.get_table_lineup(game, sheet).list_side_players(side))
        sentences.append(f"{names}: {'minus ' if total < 0 else ''}{abs(total)}")
    if sheet.is_finished:
        sentences.append(format_winner(game, sheet, conjunction="and"))
    return " ".join(f"{sentence}." for sentence in sentences)
