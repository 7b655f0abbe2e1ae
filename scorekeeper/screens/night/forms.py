"""The forms that start a night, say who is here, undo its seating and end its games."""

from collections.abc import Mapping

from scorekeeper.book.models import StoredGame, StoredNight
from scorekeeper.pinochle.entry.suggestions import is_likely_total
from scorekeeper.pinochle.errors import join_words
from scorekeeper.pinochle.night.models import Night
from scorekeeper.pinochle.rule_sets import DEFAULT_RULES
from scorekeeper.pinochle.seating import normalize_name
from scorekeeper.pinochle.validation import nights
from scorekeeper.pinochle.validation.name_lists import NameList, quote_lines
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.night.organizer import format_table_numbers
from scorekeeper.screens.night.summary import build_night_heading, join_names
from scorekeeper.screens.rule_choices import SAVED, RuleChoices, RulesPicker
from scorekeeper.screens.text import format_signed, join_sentences, pluralize

AS_BEFORE = "night"  # how the form names an earlier night's rules


def build_night_rule_choices(
    choices: RuleChoices, wanted: str | None, before: Night | None
) -> RuleChoices:
    """Return choices that offer only rules for four. Others stay options, to be refused by name."""
    picked, options, labels = choices.picker.picked, {}, {}
    for key, rules in choices.options.items():
        options[key] = nights.make_ending_explicit(rules) if key.startswith(SAVED) else rules
        if nights.is_for_two_pairs(options[key]):
            labels[key] = choices.picker.labels[key]
    if before:
        parsed = ((k, nights.parse_night_rules(options[k].key, options[k].house)) for k in labels)
        key = next((key for key, rules in parsed if rules == before.rules), AS_BEFORE)
        options.setdefault(key, nights.remove_night_defaults(before.rules))
        labels.setdefault(key, f"{before.rules.display_name}, as on that night")
        picked = wanted if wanted in options else key
    picked = picked if picked in labels or picked == wanted else DEFAULT_RULES.key
    return RuleChoices(options, RulesPicker(labels, picked), choices.guessed, choices.last_players)


def build_new_night_page(
    remembered: list[str],
    latest: list[StoredNight],
    rules: RulesPicker,
    checked: list[str],
    before: StoredNight | None,
    *,
    taking_turns: bool,
) -> TemplateData:
    known = list(dict.fromkeys([*filter(None, checked), *remembered]))
    return TemplateData(
        taking_turns=taking_turns,
        known=known if taking_turns else sorted(known, key=normalize_name),
        rules=rules,
        last=build_night_heading(latest[0]) if latest else None,
        started_from=build_night_heading(before) if before else None,
    )


def ask_to_check_names(found: NameList, known: list[str], *, was_checked: bool) -> str:
    """Return what the organizer should check in a pasted list, or "" if it is plainly names."""
    taken = [quote_lines(found.headings)] if found.headings else []
    taken += ["the list’s numbers and marks"] if found.has_markers else []
    doubtful = [] if was_checked else [name for name in found.doubtful_names if name not in known]
    if not (taken or doubtful):
        return ""
    count = pluralize(sum(map(len, found.entrants)), "name")
    return join_sentences(
        f"Took out {join_words(taken)}." if taken else None,
        f"There may be more than a name in {quote_lines(doubtful)}." if doubtful else None,
        f"Check the {count} below, and delete anyone not playing. Then tap the button again.",
    )


def build_attendance_page(stored: StoredNight, remembered: list[str]) -> TemplateData:
    night = stored.night
    in_order = sorted(night.entrants, key=lambda entrant: normalize_name(entrant[0]))
    others = (name for name in remembered if name not in night.entrants_by_name)
    return TemplateData(
        heading=build_night_heading(stored),
        fixed_pairs=night.has_fixed_pairs,
        entrants={entrant[0]: join_names(entrant) for entrant in in_order},
        present=[entrant[0] for entrant in night.present],
        others=sorted(others, key=normalize_name),
    )


def build_totals_page(stored: StoredNight, found: StoredGame) -> TemplateData:
    round_number, number = stored.night.locate_game(found.game.id)
    table, game = stored.night.get_table(round_number, number), found.game
    hands = f"the {pluralize(len(game.hands), 'hand')} entered on a phone"
    replaces = f"These totals will replace {hands}. To go back, open the game and tap Undo."
    return TemplateData(
        heading=build_night_heading(stored),
        round=round_number,
        table=number,
        seen=table.fingerprint,
        sides=list(map(join_names, table.sides)),
        totals=found.sheet.now.totals,
        from_paper=game.carried_over and not game.hands,
        awarded="" if game.awarded is None else str(game.awarded),
        caution=replaces if game.hands else "",
    )


def warn_of_unlikely_totals(stored: StoredNight, totals: list[object]) -> str:
    """Return a warning of unusual totals, since a typo also skews the average for byes."""
    rules = stored.night.rules
    odd = [format_signed(n) for n in totals if isinstance(n, int) and not is_likely_total(rules, n)]
    advice = "Fix it, or check the box below and save again."
    return f"{join_words(odd)} would be unusual in this game. {advice}" if odd else ""


def build_time_up_page(
    stored: StoredNight, number: int, games: Mapping[str, StoredGame]
) -> TemplateData:
    played = stored.night.get_round(number)
    playing = played.list_open_tables(stored.scores)
    scored = {found.game.id for found in games.values() if found.has_score}
    tie = "That counts as a 0 to 0 tie until you enter the totals."
    blank = [n for n in playing if played.games[n - 1] not in scored]
    return TemplateData(
        heading=build_night_heading(stored),
        round=number,
        stop_label=f"Stop {pluralize(len(playing), 'table')}" if playing else "",
        caution=f"No score is entered at {format_table_numbers(blank)}. {tie}" if blank else "",
    )


def build_undo_seating_page(stored: StoredNight, number: int, *, reseats: bool) -> TemplateData:
    first_game = stored.night.get_round(number).games[0]
    return TemplateData(round=number, first_game=first_game, reseats=reseats)


def build_end_page(stored: StoredNight) -> TemplateData:
    rounds = stored.night.rounds
    playing = rounds[-1].list_open_tables(stored.scores) if rounds else []
    advice = "An unfinished game does not count until you stop it or enter its totals."
    where = f"Still playing: {format_table_numbers(playing)}." if playing else ""
    return TemplateData(caution=where and f"{where} {advice}")
