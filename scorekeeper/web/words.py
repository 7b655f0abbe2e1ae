"""How scores and results are put into words, for every page alike."""

import re
import secrets
from collections.abc import Iterable
from datetime import date

from flask import Flask
from markupsafe import Markup

from ..pinochle.cards import SUITS, Card, Rank
from ..pinochle.entry.facts import Fact
from ..pinochle.game import Game
from ..pinochle.hand import entry
from ..pinochle.refusal import listed
from ..pinochle.scoring import needs as outlook
from ..pinochle.scoring.sheet import Row, Sheet
from .house_words import house_summary


def install(app: Flask) -> None:
    for filter_ in (signed, long_date, short_date, listed, card_name, rank_names, bold_numbers):
        app.add_template_filter(filter_)
    app.jinja_env.globals.update(
        SUITS=SUITS, Card=Card, Rank=Rank, Fact=Fact, nonce=lambda: secrets.token_hex(8)
    )
    for function in (entry, verb, progress, verdict, why_won, how_ended, to_go, house_summary):
        app.add_template_global(function)


def signed(number: int | None, plus: bool = False) -> str:
    """With a real minus sign, which is wide enough to see. Blank for a value not given."""
    return "" if number is None else format(number, "+" if plus else "").replace("-", "−")


def long_date(iso: str) -> str:
    day = date.fromisoformat(iso)
    return f"{day:%A} {day.day} {day:%B %Y}"


def short_date(iso: str) -> str:
    day = date.fromisoformat(iso)
    return f"{day.day} {day:%b %Y}"


def card_name(card: Card) -> str:
    return f"{card.rank.word} of {SUITS[card.suit]}"


def rank_names(ranks: Iterable[str]) -> str:
    return listed(f"{Rank(rank).word}s" for rank in ranks)


def bold_numbers(sentence: str) -> Markup:
    parts = re.split(r"\b(\d+)\b", sentence)
    return Markup("").join(
        Markup("<b>%s</b>") % part if n % 2 else part for n, part in enumerate(parts)
    )


def verb(game: Game, plural: str) -> str:
    """Ruth & Max win; Ruth wins."""
    return plural if game.has_partners else {"have": "has", "are": "is"}.get(plural, plural + "s")


def progress(game: Game, sheet: Sheet) -> str:
    number, hands = sheet.now.played + 1, game.rules.hands
    if sheet.finished:
        return "Game over"
    if not hands:
        return f"Hand {number}"
    return f"Hand {number} of {hands}" if number <= hands else "Extra hand"


def to_go(game: Game, sheet: Sheet, side: int) -> str:
    if sheet.current is None or not game.rules.ends_at_once:
        return ""
    return f"{outlook.to_go(game, sheet.row(sheet.current), side)} to go"


def verdict(game: Game, row: Row) -> str:
    hand, result = row.hand, row.result
    if result is None:
        return {"passed": "Dealt again", "open": "Not finished"}.get(row.outcome, "Not counted")
    if hand.moon:
        said = "Moon made" if hand.moon == "made" else "Moon missed"
    elif result.went_out is not None:
        said = "Called game" if hand.called == result.went_out else "Reached game"
        if hand.adjust and not any(line.adjust for line in result.lines):
            said += " before the adjustment"
    elif result.outcome == "set":
        said = "Thrown in" if hand.thrown_in else f"Set by {result.short_by}"
    else:
        said = "Made" if result.outcome == "made" else ""
    return " · ".join(filter(None, [said, "Railroad" if result.railroad is not None else ""]))


def how_ended(game: Game, sheet: Sheet) -> str:
    if not sheet.finished:
        return "Put aside" if game.put_aside else "In progress"
    played, target = sheet.now.played, game.rules.target
    by_count = f"First to {target}" if target else f"After {played} hand{'s' * (played != 1)}"
    return "Railroad" if sheet.now.ended_by == "railroad" else by_count


def why_won(game: Game, sheet: Sheet) -> str:
    now, target = sheet.now, game.rules.target
    if now.winner is None:
        return ""
    own, name = now.totals[now.winner], game.side_name(now.winner)
    lead = own - max(total for side, total in enumerate(now.totals) if side != now.winner)
    if now.ended_by == "railroad":
        return f"A railroad: {name} took every trick{', from behind' if lead < 0 else ''}."
    if not target:
        extra = ", with the tie played off" if now.played > (game.rules.hands or 0) else ""
        return f"Ahead by {lead} after {now.played} hand{'s' * (now.played != 1)}{extra}."
    if own - lead < target:
        return f"Reached {target}, ahead by {lead}."
    if lead > 0:
        return f"More than one side reached {target}. Ahead by {lead}."
    return f"Reached {target} and {'made the bid' if game.rules.bidding else 'called game first'}."
