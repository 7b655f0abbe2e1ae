"""Starting a game: how many, which game, and who sits where. What is known is not asked."""

from dataclasses import dataclass

from scorekeeper.pinochle.night.night import SEATS
from scorekeeper.pinochle.rules.rule_sets import RULE_SETS
from scorekeeper.pinochle.rules.rules import MeldKind, Rules
from scorekeeper.pinochle.seating import Seating, Side
from scorekeeper.screens.kinds import get_words
from scorekeeper.screens.rule_choices import IN_ONES, RuleChoices
from scorekeeper.screens.words import counted, rank_names, sentences

Table = tuple[Side, ...]  # the side of each seat


@dataclass(frozen=True)
class HowManyPage:
    tables: list[Table]
    rules: str | None


@dataclass(frozen=True)
class GameOffer:
    key: str
    name: str
    about: str
    run: int
    counters: str  # said where they are not the rule set's own
    in_ones: "GameOffer | None"


@dataclass(frozen=True)
class WhichGamePage:
    players: int
    offers: list[GameOffer]
    may_take_turns: bool


@dataclass(frozen=True)
class SeatsPage:
    tables: list[Table]
    table: Table
    game: GameOffer
    hint: str
    known: list[str]
    may_take_turns: bool  # if more are picked than there are seats


NewGamePage = HowManyPage | WhichGamePage | SeatsPage


def new_game_page(
    known: list[str], choices: RuleChoices, seats: int | None = None, *, choosing: bool = False
) -> NewGamePage:
    seatings = {each.players: each for rules in choices.options.values() for each in rules.seatings}
    tables = [_table(seatings[size]) for size in sorted(seatings)]
    sizes = () if choices.guessed else choices.rules.player_counts
    if seats not in seatings:
        usual = [size for size in sizes if size == choices.last_players] or sizes
        if len(usual) != 1:
            return HowManyPage(tables, None if choices.guessed else choices.picker.picked)
        seats = usual[0]
    if choosing or seats not in sizes:
        keys = [
            key
            for key, rules in choices.options.items()
            if seats in rules.player_counts and not key.startswith(IN_ONES)
        ]
        keys.sort(key=lambda key: key in RULE_SETS)  # a table's own come first
        return WhichGamePage(seats, [_offer(choices, key) for key in keys], seats > SEATS)
    seating = choices.rules.seating(seats)
    hint = "Partners take every other seat." if seating.has_partners else "Each plays alone."
    game = _offer(choices, choices.picker.picked)
    return SeatsPage(tables, _table(seating), game, hint, known, seats == SEATS)


def _table(seating: Seating) -> Table:
    return tuple(map(seating.side_of, seating.seats))


def _offer(choices: RuleChoices, key: str) -> GameOffer:
    rules = choices.options[key]
    recounted = key.startswith(IN_ONES) and rules.counting is not RULE_SETS[rules.key].counting
    return GameOffer(
        key=key,
        name=choices.picker.labels[key],
        about=_how_it_goes(rules),
        run=rules.meld[MeldKind.RUN][0],
        counters=f", and {rank_names(rules.counters)} count alike" if recounted else "",
        in_ones=_offer(choices, IN_ONES + key) if IN_ONES + key in choices.options else None,
    )


def _how_it_goes(rules: Rules) -> str:
    """What a player would know their game by, whatever they call it."""
    return sentences(
        "One deck." if rules.single_deck else "Two decks.",
        get_words(rules).describe_bidding(),
        f"We play {counted(rules.hands, 'hand')}." if rules.hands else f"Game is {rules.goal:,}.",
    )
