"""Starting a game: how many, which game, and who sits where. What is known is not asked."""

from scorekeeper.pinochle.night.night import SEATS
from scorekeeper.pinochle.rules.rule_sets import RULE_SETS
from scorekeeper.pinochle.rules.rules import MeldKind, Rules
from scorekeeper.pinochle.seating import Seating, Side
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.kinds import get_words
from scorekeeper.screens.rule_choices import IN_ONES, RuleChoices
from scorekeeper.screens.words import counted, rank_names, sentences

Table = tuple[Side, ...]  # the side of each seat


def new_game_page(
    known: list[str], choices: RuleChoices, seats: int | None = None, *, choosing: bool = False
) -> tuple[str, TemplateData]:
    """Return the template of the next question to ask, and what it shows."""
    seatings = {each.players: each for rules in choices.options.values() for each in rules.seatings}
    tables = [_table(seatings[size]) for size in sorted(seatings)]
    sizes = () if choices.guessed else choices.rules.player_counts
    if seats not in seatings:
        usual = [size for size in sizes if size == choices.last_players] or sizes
        if len(usual) != 1:
            picked = None if choices.guessed else choices.picker.picked
            return "how_many.html", TemplateData(tables=tables, rules=picked)
        seats = usual[0]
    if choosing or seats not in sizes:
        keys = [
            key
            for key, rules in choices.options.items()
            if seats in rules.player_counts and not key.startswith(IN_ONES)
        ]
        keys.sort(key=lambda key: key in RULE_SETS)  # a table's own come first
        return "which_game.html", TemplateData(
            players=seats,
            offers=[_offer(choices, key) for key in keys],
            may_take_turns=seats > SEATS,
        )
    seating = choices.rules.seating(seats)
    hint = "Partners take every other seat." if seating.has_partners else "Each plays alone."
    game = _offer(choices, choices.picker.picked)
    return "seats.html", TemplateData(
        tables=tables,
        table=_table(seating),
        game=game,
        hint=hint,
        known=known,
        may_take_turns=seats == SEATS,
    )


def _table(seating: Seating) -> Table:
    return tuple(map(seating.side_of, seating.seats))


def _offer(choices: RuleChoices, key: str) -> TemplateData:
    rules = choices.options[key]
    recounted = key.startswith(IN_ONES) and rules.counting is not RULE_SETS[rules.key].counting
    return TemplateData(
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
