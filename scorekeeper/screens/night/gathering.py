"""Who came: starting a night, people coming and going, and the list of nights."""

from scorekeeper.book.models import StoredNight
from scorekeeper.pinochle.night.night import SEATS, Night
from scorekeeper.pinochle.rules.rule_sets import DEFAULT
from scorekeeper.pinochle.seating import name_key
from scorekeeper.pinochle.validation.nights import night_rules, outside_a_night, state_ending
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.night.heading import heading, together
from scorekeeper.screens.rule_choices import SAVED, RuleChoices, RulesPicker

AS_BEFORE = "night"  # how the form names an earlier night's rules


def night_choices(every: RuleChoices, wanted: str | None, before: Night | None) -> RuleChoices:
    """Only rules for four are offered. Others stay among the options, to be refused by name."""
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
    remembered: list[str],
    latest: list[StoredNight],
    rules: RulesPicker,
    ticked: list[str],
    before: StoredNight | None,
    *,
    taking_turns: bool,
) -> TemplateData:
    known = list(dict.fromkeys([*filter(None, ticked), *remembered]))
    return TemplateData(
        taking_turns=taking_turns,
        known=known if taking_turns else sorted(known, key=name_key),
        rules=rules,
        last=heading(latest[0]) if latest else None,
        started_from=heading(before) if before else None,
    )


def present_page(stored: StoredNight, remembered: list[str]) -> TemplateData:
    night = stored.night
    in_order = sorted(night.entrants, key=lambda each: name_key(each[0]))
    others = (name for name in remembered if name not in night.entrant_of)
    return TemplateData(
        heading=heading(stored),
        fixed_pairs=night.fixed_pairs,
        entrants={each[0]: together(each) for each in in_order},
        present=[each[0] for each in night.present],
        others=sorted(others, key=name_key),
    )
