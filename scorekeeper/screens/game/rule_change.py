"""What a change of rules would do to a game, shown before it is made."""

from typing import assert_never

from scorekeeper.pinochle.entry.record import GameRecord, do_change
from scorekeeper.pinochle.entry.rule_changes import Misfit, Remedy, RulesChange, explain_mismatch
from scorekeeper.pinochle.rules import Rules
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.results import format_winner, get_table_lineup
from scorekeeper.screens.rule_choices import RuleChoices, RulesPicker
from scorekeeper.screens.rule_wording import describe_rules
from scorekeeper.screens.scoreboard import build_scoreboard
from scorekeeper.screens.text import format_signed

AS_NOW = "now"


def offer_rules(record: GameRecord, choices: RuleChoices, wanted: str) -> tuple[Rules, RulesPicker]:
    """Return the rules to start the form from, and the others that this table could play."""
    game, offered = record.game, choices.options.items()
    fitting = {key: rules for key, rules in offered if not explain_mismatch(record, rules)}
    labels = {AS_NOW: f"{game.rules.title} (now)"}
    labels |= {key: choices.picker.labels[key] for key in fitting}
    picker = RulesPicker(labels, wanted if wanted in fitting else AS_NOW)
    return fitting.get(wanted, game.rules), picker


def preview_rule_change(record: GameRecord, planned: RulesChange) -> TemplateData:
    after = do_change(record, planned.change) if planned.change else record
    game, sheet = after.game, after.sheet
    names = get_table_lineup(game, sheet).side_names
    before, now = (map(format_signed, one.sheet.now.totals) for one in (record, after))
    if sheet.is_finished:
        outcome = f"The game is then over: {format_winner(game, sheet)}."
    else:
        outcome = f"Next: {build_scoreboard(game, sheet).progress}."
    return TemplateData(
        rules=describe_rules(game.rules),
        totals=list(zip(names, before, now, strict=True)),
        outcome=outcome,
        misfits=list(map(_describe_misfit, planned.misfits)),
    )


def _describe_misfit(misfit: Misfit) -> str:
    row = misfit.row
    hand = f"The all-pass before hand {row.number}" if row.hand.passed else f"Hand {row.number}"
    match misfit.remedy:
        case Remedy.KEEP_SCORES:
            is_railroad = row.result is not None and row.result.railroad is not None
            loss = ", and will no longer be a railroad" if is_railroad else ""
            return f"{hand} does not fit. {misfit.reason} It will keep only its scores{loss}."
        case Remedy.REMOVE:
            return f"{hand} does not fit. {misfit.reason} It has no scores, and will be removed."
        case Remedy.ASSUME_TRICK:
            return f"{hand} assumes that whoever had no card points did take a trick."
    assert_never(misfit.remedy)
