"""The list of saved house rules, and the form that edits those of one rule set."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any

from scorekeeper.pinochle.meld import MELD_NAMES
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.rules import SHORT_SCALE, Counting, MeldKind, Rules
from scorekeeper.pinochle.validation.rules import takes_house_rule
from scorekeeper.screens import rule_wording
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.rule_wording import WORDINGS, FormSection, GameEnd, RuleWording
from scorekeeper.screens.text import join_sentences

ENDINGS: dict[str, str] = {
    GameEnd.HANDS: "After a number of hands",
    GameEnd.TARGET: "At a winning score",
    GameEnd.NONE: "When we stop",
}
_UNFOLDED = (FormSection.SCALE, FormSection.ENDING, FormSection.COMMON)
SPARE_ROWS = 2  # in a table of bids


@dataclass(frozen=True)
class RuleField:
    rule: str
    wording: RuleWording
    value: Any

    @property
    def table_cells(self) -> list[int | None]:
        """Return a table of bids as one list of boxes, with some left blank for more rows."""
        return [*chain(*self.value), *[None] * 2 * SPARE_ROWS]


@dataclass(frozen=True)
class MeldRow:
    kind: MeldKind
    label: str
    values: tuple[int, ...]


@dataclass(frozen=True)
class CollapsibleSection:
    heading: str
    settings: list[RuleField]
    meld: list[MeldRow]
    changed: bool


@dataclass(frozen=True)
class HouseFormPage:
    rule_set: str  # its name
    ending: GameEnd
    endings: dict[str, str]  # none if the end is not asked about
    scale: RuleField | None
    points_scale: int
    by_ending: list[RuleField]
    common: list[RuleField]
    folds: list[CollapsibleSection]
    is_partial: bool  # it has only a few rules, so nothing is folded

    def is_short(self, sent_scale: str | None) -> bool:
        """Return whether the form is in short scoring, given its field for that, if it has one."""
        return (sent_scale or str(self.points_scale)) == str(SHORT_SCALE)

    @property
    def settings(self) -> list[RuleField]:
        folded = [setting for fold in self.folds for setting in fold.settings]
        return [*filter(None, [self.scale]), *self.by_ending, *self.common, *folded]

    @property
    def meld(self) -> list[MeldRow]:
        return [row for fold in self.folds for row in fold.meld]


def build_house_rules_page(saved: Mapping[str, Rules]) -> TemplateData:
    return TemplateData(
        saved=[build_saved_rules_card(name, rules) for name, rules in saved.items()],
        built_in=[
            TemplateData(name=rules.name, rule_set=key, about=rules.summary)
            for key, rules in RULE_SETS.items()
        ],
    )


def build_saved_rules_card(name: str, rules: Rules) -> TemplateData:
    about = rule_wording.describe_house_rules(rules)
    return TemplateData(name=name, rule_set=rules.key, about=about)


def build_house_form_page(rules: Rules, only: Collection[str] | None = None) -> HouseFormPage:
    """Return the form for every house rule that these rules take, or `only` for some of them."""
    base, values = RULE_SETS[rules.key], {rule: getattr(rules, rule) for rule in WORDINGS}
    if rules.scale == SHORT_SCALE:
        values["counting"] = base.counting  # the form keeps it for a return to full scoring
    shown = list_rules_taken(rules, [*WORDINGS, "meld"] if only is None else only)
    sections: dict[FormSection, list[RuleField]] = {section: [] for section in FormSection}
    for rule in filter(shown.__contains__, WORDINGS):
        sections[WORDINGS[rule].section].append(RuleField(rule, WORDINGS[rule], values[rule]))
    scale, by_ending, common = map(sections.pop, _UNFOLDED)
    endings = {end: words for end, words in ENDINGS.items() if end != GameEnd.NONE or not base.goal}
    folds = (_build_section(rules, *section, "meld" in shown) for section in sections.items())
    return HouseFormPage(
        rule_set=rules.name,
        ending=rule_wording.get_game_end(rules),
        endings=endings if by_ending else {},
        scale=next(iter(scale), None),
        points_scale=rules.scale,
        by_ending=by_ending,
        common=common,
        folds=[fold for fold in folds if fold.settings or fold.meld],
        is_partial=only is not None,
    )


def list_rules_taken(rules: Rules, names: Collection[str]) -> list[str]:
    return [name for name in names if takes_house_rule(RULE_SETS[rules.key], name)]


def _build_section(
    rules: Rules, title: FormSection, fields: list[RuleField], with_meld: bool
) -> CollapsibleSection:
    table = rules.meld if title is FormSection.MELD and with_meld else {}
    rows = [MeldRow(kind, MELD_NAMES[kind].capitalize(), row) for kind, row in table.items()]
    changed = {change.rule for change in rule_wording.list_rule_changes(rules)}
    shown = [*(field.rule for field in fields), *table]
    return CollapsibleSection(title, fields, rows, changed=not changed.isdisjoint(shown))


def describe_rescaling(scale: int, full_counting: Counting) -> str:
    """Say what a change to this scale did to the form."""
    if scale == SHORT_SCALE:
        points, counters = (
            "short scoring, so 150 is now 15",
            "Aces, tens and kings now count the same.",
        )
    else:
        worth = WORDINGS["counting"].answers[full_counting]
        points, counters = "full scoring, so 15 is now 150", f"The counters are back to: {worth}."
    is_recounted = full_counting is not Counting.TENS
    return join_sentences(f"Switched to {points}.", counters if is_recounted else None)


def describe_lowered_stuck_bid(rules: Rules) -> str:
    return f"The dealer’s bid cannot be above the lowest bid, so it is now {rules.stuck_bid} too."
