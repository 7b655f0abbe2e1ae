"""Starting a game: how many, which game, and who sits where. What is known is not asked."""

from scorekeeper.pinochle.night.models import TABLE_SEATS
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.rules import MeldKind, Rules
from scorekeeper.pinochle.seating import Seating, Side
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.kinds import get_words
from scorekeeper.screens.rule_choices import SHORT, RuleChoices
from scorekeeper.screens.text import format_rank_names, join_sentences, pluralize


def build_new_game_page(
    known: list[str], choices: RuleChoices, seats: int | None = None, choosing: str = ""
) -> tuple[str, TemplateData]:
    """Return the template of the next question to ask, and what it shows."""
    seatings = {s.players: s for rules in reversed(RULE_SETS.values()) for s in rules.seatings}
    tables = [_list_seat_sides(seatings[size]) for size in sorted(seatings) if size <= TABLE_SEATS]
    larger = [size for size in sorted(seatings) if size > TABLE_SEATS]
    sizes = () if choices.guessed else choices.rules.player_counts
    if seats not in seatings:
        usual = [size for size in sizes if size == choices.last_players] or sizes
        if len(usual) != 1 or choosing == "size":
            picked = None if choices.guessed else choices.picker.picked
            return "how_many.html", TemplateData(tables=tables, larger=larger, rules=picked)
        seats = usual[0]
    if choosing or seats not in sizes:
        keys = [key for key, rules in choices.options.items() if seats in rules.player_counts]
        keys.sort(key=lambda key: key in RULE_SETS)  # a table's own come first
        offers = [_build_offer(choices, key) for key in keys if not key.startswith(SHORT)]
        page = TemplateData(players=seats, offers=offers, may_take_turns=seats > TABLE_SEATS)
        return "which_game.html", page
    seating = choices.rules.get_seating(seats)
    return "seats.html", TemplateData(
        tables=[*tables, *([_list_seat_sides(seating)] if seats in larger else [])],
        table=_list_seat_sides(seating),
        game=_build_offer(choices, choices.picker.picked),
        hint="Partners take every other seat."
        if seating.has_partners and seating.side_count == 2
        else get_words(choices.rules).describe_seating(seating),
        known=known,
        may_take_turns=seats == TABLE_SEATS,
    )


def _list_seat_sides(seating: Seating) -> tuple[Side, ...]:
    return tuple(map(seating.get_side, seating.seats))


def _build_offer(choices: RuleChoices, key: str) -> TemplateData:
    rules = choices.options[key]
    is_built_in = key.removeprefix(SHORT) in RULE_SETS  # its label's notes have their own places
    recounted = key.startswith(SHORT) and rules.counting is not RULE_SETS[rules.key].counting
    return TemplateData(
        key=key,
        name=rules.title if is_built_in else choices.picker.labels[key],
        about=describe_rule_set(rules),
        run=rules.meld[MeldKind.RUN][0] if rules.has_meld else None,
        counters=f", and {format_rank_names(rules.counters)} count the same" if recounted else "",
        short=_build_offer(choices, SHORT + key) if SHORT + key in choices.options else None,
    )


def describe_rule_set(rules: Rules) -> str:
    """Return what a player would recognize their game by, whatever they call it."""
    hands = pluralize(rules.goal, "hand")
    end = f"A game is {hands}." if rules.hands else f"Play to {rules.goal:,}."
    return join_sentences(
        get_words(rules).describe_game(),
        end if rules.goal else None,
        "Taking every trick (a railroad) wins at once." if rules.railroad else None,
    )
