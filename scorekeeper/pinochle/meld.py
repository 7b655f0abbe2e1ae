"""Counts the meld in one player's cards, or adds up melds that are named."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from .cards import SUITS, Cards, card_name
from .reading import Refused
from .rules import Rules

AROUNDS = {"aces": "A", "kings": "K", "queens": "Q", "jacks": "J"}
NAMES = {
    "run": "run",
    "royal_marriage": "royal marriage",
    "marriage": "marriage",
    "dix": "nine of trump",
    "pinochle": "pinochle",
    **{key: f"{key} around" for key in AROUNDS},
}
WORLD = "Around the World"
MULTIPLES = ("", "double ", "triple ", "quadruple ")


@dataclass(frozen=True)
class Meld:
    key: str
    name: str
    points: int
    cards: tuple[str, ...]
    parts: tuple["Meld", ...] = ()  # what Around the World is the sum of


def points_of(melds: Iterable[Meld]) -> int:
    return sum(meld.points for meld in melds)


def cards_for(key: str, suit: str) -> tuple[str, ...]:
    """The cards of one such meld; `suit` matters to runs, marriages and the nine."""
    if key in AROUNDS:
        return tuple(AROUNDS[key] + each for each in SUITS)
    if key == "pinochle":
        return ("QS", "JD")
    ranks = {"run": ("A", "10", "K", "Q", "J"), "dix": ("9",)}.get(key, ("K", "Q"))
    return tuple(rank + suit for rank in ranks)


def count_meld(rules: Rules, held: Cards, trump: str | None) -> list[Meld]:
    def every(key: str, suit: str = "") -> list[Meld]:
        return _meld(rules, key, suit, sets_of(held, key, suit))

    melds = _best_of_trumps(rules, held, trump) if trump else []
    melds += [meld for suit in SUITS if suit != trump for meld in every("marriage", suit)]
    melds += [meld for key in (*AROUNDS, "pinochle") for meld in every(key)]
    melds += every("dix", trump) if trump else []
    return _with_world_named(melds) if all(sets_of(held, "marriage", s) for s in SUITS) else melds


def sets_of(held: Cards, key: str, suit: str = "") -> int:
    return min(held[card] for card in cards_for(key, suit))


def tiles(rules: Rules) -> Mapping[str, int]:
    """The melds that can be named, with the most of each. A suit stands for its marriage."""
    named = [key for key in rules.meld if "marriage" not in key]
    spare = {"spare": 2 * (rules.copies - 1)} if rules.run_extras == "spare" else {}
    return {**dict.fromkeys([*SUITS, *named], rules.copies), "world": 1, **spare}


def add_up(rules: Rules, named: Counter[str], trump: str) -> list[Meld]:
    """Melds as a player names them. A marriage in trump is one beside any run."""
    runs, counts = named["run"], named.copy()
    if named["world"]:
        counts |= Counter(["kings", "queens", *(s for s in SUITS if s != trump or not runs)])
    spares = named["spare"] if runs == 1 else 0
    if counts[trump] + runs + (spares + 1) // 2 > rules.copies:
        raise Refused(
            f"That needs more of the {card_name('K' + trump)} than the deck has.", "cards"
        )
    melds = _trump_melds(rules, trump, runs, counts[trump], ("K" + trump, "Q" + trump) * 3, spares)
    for key in counts:
        if key in SUITS and key != trump:
            melds += _meld(rules, "marriage", key, counts[key])
        elif key in rules.meld and key != "run":
            melds += _meld(rules, key, trump, counts[key])
    married = all(counts[suit] or (suit == trump and runs) for suit in SUITS)
    return _with_world_named(melds) if married and counts["kings"] and counts["queens"] else melds


def _meld(rules: Rules, key: str, suit: str, count: int) -> list[Meld]:
    points = rules.meld[key][count - 1] if count and key in rules.meld else 0
    name = (
        MULTIPLES[count - 1]
        + NAMES[key]
        + (f" in {SUITS[suit]}" if key in ("run", "marriage") else "")
    )
    cards = tuple(card for card in cards_for(key, suit) for _ in range(count))
    return [Meld(key, name.capitalize(), points, cards)] if points else []


def _best_of_trumps(rules: Rules, held: Cards, trump: str) -> list[Meld]:
    """House values can make marriages worth more than the run that would use them up."""
    pairs = sets_of(held, "marriage", trump)
    singles = tuple(card for card in cards_for("marriage", trump) for _ in range(held[card] - 1))
    ways = (
        _trump_melds(rules, trump, runs, 0, singles, len(singles))
        if rules.run_extras == "spare" and runs == 1
        else _trump_melds(rules, trump, runs, pairs - runs, (), 0)
        for runs in range(sets_of(held, "run", trump), -1, -1)
    )
    return max(ways, key=points_of)


def _trump_melds(
    rules: Rules, trump: str, runs: int, pairs: int, singles: tuple[str, ...], spares: int
) -> list[Meld]:
    """Runs, with `pairs` of king and queen and `spares` of the `singles` beside them."""
    melds = _meld(rules, "run", trump, runs)
    if rules.run_extras == "spare" and runs == 1:
        cards = singles[:spares] + cards_for("marriage", trump) * pairs
        worth = rules.meld["royal_marriage"][0] * len(cards)
        return melds + ([Meld("spare", "Spare trump king or queen", worth, cards)] if worth else [])
    pairs += runs if rules.run_extras == "marriage" else 0
    return melds + _meld(rules, "royal_marriage", trump, pairs)


def _with_world_named(melds: list[Meld]) -> list[Meld]:
    parts = tuple(m for m in melds if m.key in ("royal_marriage", "marriage", "kings", "queens"))
    cards: Cards = Counter()
    for part in parts:
        cards |= Counter(part.cards)
    ordered = tuple(sorted(cards.elements(), key=lambda card: (list(SUITS).index(card[-1]), card)))
    world = [Meld("world", WORLD, points_of(parts), ordered, parts)] if parts else []
    return world + [meld for meld in melds if meld not in parts]


def pieces(rules: Rules) -> dict[int, list[str]]:
    """What a single meld can be worth, with the names of those that are."""
    found: dict[int, list[str]] = {}
    for key, row in sorted(rules.meld.items(), key=lambda item: item[1][0]):
        if row[0]:
            found.setdefault(row[0], []).append(NAMES[key])
    return found
