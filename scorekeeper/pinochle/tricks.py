"""Who wins a trick."""

from collections.abc import Sequence

from scorekeeper.pinochle.cards import Card, Rank, Suit


def find_trick_winner(trick: Sequence[Card], trump: Suit) -> int:
    """Return the place of the winning card, in the order played. Of equal cards, the first wins."""

    def rate(card: Card) -> tuple[bool, bool, int]:
        return card.suit is trump, card.suit is trick[0].suit, -list(Rank).index(card.rank)

    return trick.index(max(trick, key=rate))
