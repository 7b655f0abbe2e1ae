"""The words for a game of bidding, which the other kinds start from."""

from collections.abc import Iterable

from scorekeeper.pinochle import needs
from scorekeeper.pinochle.example import TRUMP, ExampleHand, ScoredPlay
from scorekeeper.pinochle.game import Game, Totals
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.result import Outcome, Row
from scorekeeper.pinochle.rules import BidderScores, BothOut, Rules, SaveMeld
from scorekeeper.pinochle.seating import Lineup, Seating
from scorekeeper.screens.text import conjugate, name_side_kind, pluralize


class BiddingWords:
    """A game's labels, and the sentences of How to play.

    An `explain` method states a rule, and is printed. An `introduce` one is for a beginner.
    In both, a *term* that is being defined is shown in bold.
    """

    trump_heading = "Bidding"
    trump_question = "What is trump?"
    hand_heading = "Bid"
    contract_headings: tuple[str, ...] = ("Bidder", "Bid")
    calculator_label = "Meld calculator"
    win_from_behind = "and made the bid"  # follows "Reached 1500"
    has_meld_columns = True  # whether a score sheet has each side's meld and cards

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def describe_game(self) -> str:
        """Return how a player would know this game, whatever they call it."""
        decks = "One deck" if self.rules.is_single_deck else "Two decks"
        widow = ", and the bidder gets extra cards (the widow)" if self.rules.widow else ""
        return f"{decks}. Bids start at {self.rules.min_bid}{widow}."

    def describe_seating(self, seating: Seating) -> str:
        size = seating.players // seating.side_count
        return f"{seating.side_count} teams of {size}." if size > 1 else "Everyone plays alone."

    def characterize_game(self, seating: Seating) -> str:
        """Return what sets this game apart from others with the same players and cards."""
        seats = self.describe_seating(seating).removesuffix(".")
        if self.rules.widow:
            return f"{seats}, with a widow"
        return "We bid for trump" if seating.players == 2 else seats

    def describe_totals(self, totals: Totals) -> str:
        """Return a few words to stand beside the totals, if they are not plain points."""
        return ""

    def list_settlement(self, names: list[str], totals: Totals) -> list[str]:
        """Return who is up and who is down, where a game is played for that."""
        return []

    def describe_team(self, lineup: Lineup, hand: Hand) -> str:
        """Return a few words to follow the bid, if the bidder's team is not simply a side."""
        return ""

    def name_made(self, hand: Hand) -> str:
        return "Moon made" if hand.moon else "Made"

    def list_printed_facts(self, lineup: Lineup, hand: Hand) -> Iterable[str]:
        """Yield a hand's meld and card points, for a sheet that has no columns for them."""
        for title, numbers in {"Meld": hand.meld, "Card points": hand.cards}.items():
            pairs = zip(lineup.side_names, numbers, strict=True)
            if entered := ", ".join(f"{name} {n}" for name, n in pairs if n is not None):
                yield f"{title}: {entered}."
        if hand.bidder_cards is not None:
            yield f"Card points: {hand.bidder_cards}."

    def name_set(self, row: Row) -> str:
        return (
            f"Set by {row.result.short_by}"
            if row.result and not row.hand.thrown_in
            else "Thrown in"
        )

    def list_hand_steps(self, seating: Seating) -> dict[str, str]:
        """Return what happens between the deal and the score, by the name of each step."""
        return {
            "Bid": "for the right to pick trump, the strongest suit.",
            "Meld": "by showing the combinations in your hand.",
            "Play": "your cards, one trick at a time.",
        }

    def introduce_trump(self, seating: Seating) -> str:
        who = "your team" if seating.has_partners else "you"
        return (
            f"A *bid* is a promise that {who} will score at least that many points in this hand, "
            "meld and card points together. Whoever bids highest is the *bidder*, and picks "
            "trump. Bid when you have good meld and a long suit with high cards."
        )

    def introduce_meld_timing(self, seating: Seating) -> str:
        return (
            "Once trump is known, everyone lays their meld face up and it is written down. Then "
            "the cards go back in your hand, to be played."
        )

    def explain_seating(self, seating: Seating) -> str:
        if not seating.has_partners:
            return f"There are {seating.players} players, and each plays alone."
        size = len(seating.list_side_seats(0))
        seats = "Partners sit across the table." if size == 2 else "Teams take every other seat."
        return f"{seating.players} players make {seating.side_count} teams of {size}. {seats}"

    def count_players_in_trick(self, seating: Seating) -> int:
        return seating.players

    def explain_deal_rules(self, seating: Seating) -> Iterable[str]:
        if self.rules.sides and (left := self.rules.build_deck().total() % seating.players):
            yield f"That leaves {left} over. Agree on what to do with them, such as a widow."
        if widow := self.rules.widow:
            yield (
                f"The last {widow} cards are the *widow*, which the bidder picks up. After "
                f"melding, the bidder discards {widow} unmelded cards face down. They count with "
                "the bidder’s tricks."
            )

    def explain_trump_rules(self, seating: Seating) -> Iterable[str]:
        rules = self.rules
        steps = ", then ".join(
            f"by {step} above {above}" if row else f"by {step}"
            for row, (above, step) in enumerate(rules.bid_steps)
        )
        redeal = "the same player deals again"
        stuck = f"the dealer must bid {rules.stuck_bid}" if rules.stuck_bid else redeal
        yield f"Start on the dealer’s left. {self.explain_turns()}"
        yield f"Bids start at {rules.min_bid} and go up {steps}. If all pass, {stuck}."
        yield from self.explain_signals()
        if rules.pass_cards and seating.has_partners:
            cards = pluralize(rules.pass_cards, "card")
            yield f"Before the meld, the bidder’s partner passes {cards}, and gets {cards} back."
        if rules.moon:
            extra = ", on top of your meld and card points" if rules.moon_bonus else ""
            cost = "that much" if rules.moon_failed is None else rules.moon_failed
            yield (
                f"*Shooting the moon* is a bid for every trick, worth {rules.moon}{extra}. If you "
                f"make it, the others score nothing. If you miss, you are set for {cost}."
            )

    def explain_turns(self) -> str:
        return "Take turns bidding higher or passing, until all but one have passed."

    def explain_signals(self) -> Iterable[str]:
        return ()

    def explain_meld_rules(self, seating: Seating) -> Iterable[str]:
        return ()

    def explain_trick_rules(self, seating: Seating) -> Iterable[str]:
        yield "The highest bidder leads any card to the first trick."
        yield (
            "You must play the suit that was led, and beat the card led if you can. With none of "
            "that suit, you must play trump, and beat any trump played if you can. With neither, "
            "play any card."
        )

    def explain_scoring(self, seating: Seating) -> Iterable[str]:
        rules, side = self.rules, name_side_kind(seating)
        yield f"Each {side} scores meld plus card points."
        yield from self.explain_set_rules(seating)
        if rules.save_meld is not SaveMeld.ALWAYS:
            lacking = "trick" if rules.save_meld is SaveMeld.TRICK else "card points"
            yield f"A {side} that takes no {lacking} scores no meld."
        if rules.min_meld:
            yield f"If a {side}’s meld is under {rules.min_meld}, it counts as 0."
        if rules.min_cards:
            yield f"A {side} with under {rules.min_cards} card points scores nothing at all."
        yield from self.explain_throw_in()

    def explain_throw_in(self) -> Iterable[str]:
        bonus = f", plus {self.rules.throw_in_bonus}" if self.rules.throw_in_bonus else ""
        if self.rules.throw_in:
            yield (
                "The bidder may *throw in* the hand: give up without playing, and be set. The "
                f"others score their meld{bonus}."
            )

    def explain_set_rules(self, seating: Seating) -> Iterable[str]:
        if self.rules.bidder_scores is BidderScores.BID:
            yield "Making the bid scores exactly the bid. Points over it do not count."
        who = "If the bidder’s team" if seating.has_partners else "If the bidder"
        cost = "the bid is subtracted from the total"
        if self.rules.set_to_opponents:
            cost = "the opponents add the bid to their score"
        yield (
            f"{who} scores less than the bid, that is a *set*: the meld and card points are lost, "
            f"and {cost}."
        )
        yield "A *renege*, or illegal play, costs the same. The others score their meld or bid."

    def explain_target_rules(self, seating: Seating) -> str:
        rules, goal = self.rules, f"Play hands until someone reaches {self.rules.target:,}"
        if rules.bidder_must_go_out:
            return f"{goal}. A {name_side_kind(seating)} can win there only by making a bid."
        bidder = "a bidder who gets there by making the bid wins; otherwise "
        first = bidder if rules.both_out is BothOut.BIDDER else ""
        return f"{goal} and wins. If more than one does, {first}the highest total wins."

    def narrate_trump(self, example: ExampleHand) -> str:
        """Return how trump is chosen in the hand that is worked through."""
        name, bid = example.game.players[0], example.play.hand.bid
        return f"{name} bids {bid}. Nobody bids more, so she picks trump: {TRUMP.word}."

    def narrate_meld(self, example: ExampleHand) -> str:
        return f"{example.game.players[0]} lays down:"

    def narrate_outcome(self, game: Game, play: ScoredPlay, bidders: str) -> str:
        """Return what the bid's success or failure comes to. `bidders` ends in a verb."""
        bid, result = play.hand.bid, play.result
        if result.outcome is Outcome.MADE:
            counts = "count too" if self.rules.bidder_scores is BidderScores.ALL else "do not count"
            return f"{bidders} the bid of {bid}. Points over the bid {counts}."
        cost = "goes to the opponents" if self.rules.set_to_opponents else "is subtracted"
        return (
            f"That is {result.short_by} too few, which is a set. "
            f"The meld and card points are lost, and the bid of {bid} {cost}."
        )

    def forecast_win(self, game: Game, row: Row) -> Iterable[str]:
        """Yield what each side needs to win the game in the hand being played."""
        for side, name in enumerate(game.get_lineup(row.index).side_names):
            if (points := needs.count_points_to_win(game, row, side)) is not None:
                need = conjugate(game.seating, "need")
                yield f"To win the game, {name} {need} {points or 'one trick'}."
