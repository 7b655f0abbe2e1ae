"""Who came: starting a night, people coming and going, and the list of nights."""

from dataclasses import dataclass

from scorekeeper.book import players
from scorekeeper.book.database import Scorebook
from scorekeeper.book.nights import queries
from scorekeeper.book.nights.stored import StoredNight
from scorekeeper.book.queries import Cursor
from scorekeeper.pinochle.night.night import SEATS, Night
from scorekeeper.pinochle.rules.rule_sets import DEFAULT
from scorekeeper.pinochle.seating import name_key
from scorekeeper.pinochle.validation.nights import night_rules, outside_a_night, state_ending
from scorekeeper.screens.night.heading import Heading, heading, together
from scorekeeper.screens.rule_choices import SAVED, RuleChoices, RulesPicker, rule_choices

PAGE = 20
AS_BEFORE = "night"  # how the form names an earlier night's rules


@dataclass(frozen=True)
class NewNightPage:
    taking_turns: bool  # a family, which is asked only who and by which rules
    known: list[str]
    rules: RulesPicker
    last: Heading | None  # to start from
    started_from: Heading | None


@dataclass(frozen=True)
class PresentPage:
    heading: Heading
    fixed_pairs: bool
    entrants: dict[str, str]  # the name to send, and its label
    present: list[str]
    others: list[str]


@dataclass(frozen=True)
class NightsPage:
    nights: list[Heading]
    older: Cursor | None


def night_choices(book: Scorebook, wanted: str | None, before: Night | None) -> RuleChoices:
    """Only rules for four are offered. Others stay among the options, to be refused by name."""
    every = rule_choices(book, wanted)
    picked = every.picker.picked
    options = {k: state_ending(v) if k.startswith(SAVED) else v for k, v in every.options.items()}
    labels = {k: v for k, v in every.picker.labels.items() if SEATS in options[k].player_counts}
    if before:
        same = (k for k in labels if night_rules(options[k].key, options[k].house) == before.rules)
        key = next(same, AS_BEFORE)
        options.setdefault(key, outside_a_night(before.rules))
        labels.setdefault(key, f"{before.rules.name}, as on that night")
        picked = wanted if wanted in options else key
    picked = picked if picked in labels or picked == wanted else DEFAULT.key
    return RuleChoices(options, RulesPicker(labels, picked), every.guessed, every.last_players)


def new_night_page(
    book: Scorebook,
    rules: RulesPicker,
    ticked: list[str],
    before: StoredNight | None,
    *,
    taking_turns: bool,
) -> NewNightPage:
    known = list(dict.fromkeys([*filter(None, ticked), *players.remembered(book)]))
    latest = [] if before or taking_turns else queries.page(book, 1).nights
    return NewNightPage(
        taking_turns=taking_turns,
        known=known if taking_turns else sorted(known, key=name_key),
        rules=rules,
        last=heading(latest[0]) if latest else None,
        started_from=heading(before) if before else None,
    )


def present_page(book: Scorebook, stored: StoredNight) -> PresentPage:
    night = stored.night
    in_order = sorted(night.entrants, key=lambda each: name_key(each[0]))
    others = (name for name in players.remembered(book) if name not in night.entrant_of)
    return PresentPage(
        heading=heading(stored),
        fixed_pairs=night.fixed_pairs,
        entrants={each[0]: together(each) for each in in_order},
        present=[each[0] for each in night.present],
        others=sorted(others, key=name_key),
    )


def nights_page(book: Scorebook, after: Cursor | None) -> NightsPage:
    found, older = queries.page(book, PAGE, after)
    return NightsPage(list(map(heading, found)), older)
