"""A fixed sample of house rules."""

from contextlib import suppress
from random import Random

from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.validation.rules import parse_rules
from scorekeeper.screens.rule_choices import build_rule_choices
from scorekeeper.screens.rule_wording import WORDINGS

NUMBERS = (None, 0, 1, 10, 20, 25, 50, 100, 200, 250, 500, 5000)
BUILT_IN = build_rule_choices({}, None, None).keep_those_with_meld().options  # short scoring too
WITH_MELD = {key: rules for key, rules in RULE_SETS.items() if rules.has_meld}


def sample_house_rules(count):
    """Yield valid rules, from mild to absurd, and always the same ones."""
    random = Random(1)
    for _ in range(count):
        rules = random.choice(list(WITH_MELD.values()))
        for name in random.sample(list(WORDINGS), k=random.randint(1, len(WORDINGS))):
            value = random.choice(list(WORDINGS[name].answers) or NUMBERS)
            with suppress(InputError):
                rules = parse_rules(rules.key, {**rules.house, name: value})
        kinds = random.sample(list(rules.meld), k=random.choice([0, 0, 2, 7]))
        meld = {kind: sorted(random.choices(NUMBERS[1:], k=rules.copies)) for kind in kinds}
        yield parse_rules(rules.key, {**rules.house, "meld": meld})
