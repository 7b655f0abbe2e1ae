"""The odds of a bid: a verdict, a chart and what was assumed. No exact chance is shown."""

from collections.abc import Mapping
from typing import NamedTuple

from scorekeeper.pinochle.cards import Cards, Suit
from scorekeeper.pinochle.limits import MAX_POINTS
from scorekeeper.pinochle.odds.chances import SAFE, STRETCH, Odds
from scorekeeper.pinochle.rules import HOUSE_RULES, Rules
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.text import pluralize

# The chart's plot, in the units of its picture.
LEFT, RIGHT, TOP, BOTTOM = 52, 292, 16, 84
CHART_ENDS = 0.05  # the chance below which the rest of the curve is left out
LABEL_WIDTH = 34
MAX_POINTS_DRAWN = 120


class ChartMark(NamedTuple):
    bid: int
    x: float
    y: float


def build_passing_question() -> TemplateData:
    counts = range(HOUSE_RULES["pass_cards"].high + 1)
    return TemplateData(answers={count: str(count or "None") for count in counts})


def build_odds_panel(
    rules: Rules, held: Cards, odds: Odds, high_bid: int | None, *, is_best: bool
) -> TemplateData:
    """Return the panel. `is_best` says whether the suit was chosen by the odds, not the player."""
    next_bid = rules.list_bids(1, high_bid or 0)[0]
    safe, stretch = odds.safe_bid, odds.stretch_bid
    passed = f"{pluralize(rules.pass_cards, 'card')} passed" if rules.pass_cards else "no passing"
    return TemplateData(
        trump=odds.trump,
        is_best=is_best,
        is_pass=stretch is None or stretch < next_bid,
        reason=_explain_pass(odds, next_bid, high_bid, is_best=is_best),
        safe=_build_figure(rules, safe, SAFE) if safe and safe >= next_bid else None,
        stretch=_build_figure(rules, stretch, STRETCH) if stretch and stretch != safe else None,
        no_safe_bid=f"No bid is safe, not even {next_bid}.",
        chart=_build_chart(rules, odds, high_bid),
        suits=[
            TemplateData(
                suit=suit,
                length=pluralize(sum(n for card, n in held.items() if card.suit is suit), "card"),
                is_shown=suit is odds.trump,
            )
            for suit in Suit
        ],
        cards=sorted(held.elements(), key=list(rules.build_deck()).index),
        assumptions=f"Chances of making it, with partner’s cards unknown, {passed}, average play.",
        may_change_passing="pass_cards" not in rules.house,
    )


def _build_figure(rules: Rules, bid: int, chance: float) -> TemplateData:
    return TemplateData(
        bid="any bid" if _is_top_bid(rules, bid) else bid, tenths=round(chance * 10)
    )


def _is_top_bid(rules: Rules, bid: int) -> bool:
    """Return whether no higher bid can be entered. A railroad makes even that one."""
    return bid + rules.get_bid_step(bid) > MAX_POINTS


def _explain_pass(odds: Odds, next_bid: int, high_bid: int | None, *, is_best: bool) -> str:
    where = f"In your best suit, {odds.trump.word}" if is_best else f"In {odds.trump.word}"
    if high_bid and odds.stretch_bid:
        return (
            f"{where}, this hand is worth only {odds.stretch_bid}, and you would need {next_bid}."
        )
    return f"{where}, {next_bid} is too risky: {_describe_chance(odds.chances.get(next_bid, 0))}."


def _describe_chance(chance: float) -> str:
    """Return a chance under that of a stretch bid, in whole tenths."""
    tenths = min(round(chance * 10), 5)
    return (
        f"it is made about {pluralize(tenths, 'time')} in 10"
        if tenths
        else "it is hardly ever made"
    )


def _build_chart(rules: Rules, odds: Odds, high_bid: int | None) -> TemplateData | None:
    chances = _list_charted_chances(rules, odds.chances)
    if len(chances) < 2:
        return None
    first, last = min(chances), max(chances)

    def place(bid: int) -> ChartMark:
        share = (min(max(bid, first), last) - first) / (last - first)
        y = BOTTOM - chances.get(bid, 0) * (BOTTOM - TOP)
        return ChartMark(bid, round(LEFT + share * (RIGHT - LEFT), 1), round(y, 1))

    curve = [place(bid) for bid in list(chances)[:: len(chances) // MAX_POINTS_DRAWN + 1]]
    dots = [place(bid) for bid in (odds.stretch_bid, odds.safe_bid) if bid and bid <= last]
    labels: list[ChartMark] = []
    for mark in (*dots, place(first), place(last)):
        labels += [mark] if all(abs(mark.x - other.x) > LABEL_WIDTH for other in labels) else []
    levels = {f"{tenths} in 10": BOTTOM - tenths * (BOTTOM - TOP) / 10 for tenths in (9, 6, 3)}
    return TemplateData(
        plot=TemplateData(left=LEFT, right=RIGHT, top=TOP, bottom=BOTTOM),
        curve=" ".join(f"{mark.x},{mark.y}" for mark in curve),
        levels=levels,
        dots=dots,
        labels=labels,
        to_beat=place(high_bid) if high_bid else None,
        is_beyond=bool(high_bid and high_bid > last),
    )


def _list_charted_chances(rules: Rules, chances: Mapping[int, float]) -> dict[int, float]:
    """Return the chances up to where the curve goes flat, or none if it is flat throughout."""
    top = max(chances, default=0)
    flat = chances[top] if top and _is_top_bid(rules, top) else 0
    shown = {bid: chance for bid, chance in chances.items() if chance >= flat + CHART_ENDS}
    if not shown:
        return {}
    following = rules.list_bids(1, max(shown))[0]
    return shown | {following: chances.get(following, 0)}
