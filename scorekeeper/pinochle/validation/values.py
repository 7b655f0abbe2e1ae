"""Turns untrusted values into numbers, text, lists and cards, or says why it cannot."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

from scorekeeper.pinochle.cards import Card, Cards, Rank, Suit
from scorekeeper.pinochle.errors import InputError, MalformedError, join_words, quote
from scorekeeper.pinochle.limits import MAX_NAME_LENGTH, MAX_NOTE_LENGTH
from scorekeeper.pinochle.rules import Rules

Option = TypeVar("Option", bound=str)
JsonObject = Mapping[str, object]
JSON_TOO_DEEP_MESSAGE = "The JSON is not UTF-8, is nested too deep, or has a huge number."
_SYMBOLS = str.maketrans("♠♥♣♦♤♡♧♢", "SHCDSHCD", "\ufe0e\ufe0f")


def parse_json(text: str | bytes) -> object:
    try:
        return json.loads(text, object_pairs_hook=reject_repeated_keys)
    except InputError:
        raise
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise MalformedError(f"The JSON is broken at {where}: {error.msg}.") from None
    except (ValueError, RecursionError):
        raise MalformedError(JSON_TOO_DEEP_MESSAGE) from None


def reject_repeated_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(found := dict(pairs)) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise InputError(f"The key {quote(key)} is given twice.", quote(key).strip("“”"))
    return found


def parse_integer(value: object, field: str, what: str, low: int, high: int) -> int:
    if type(value) is not int:
        raise InputError(f"{what} must be a whole number, not {quote(value)}.", field)
    if not low <= value <= high:
        raise InputError(f"{what} must be from {low:,} to {high:,}, not {quote(value)}.", field)
    return value


def parse_boolean(value: object, field: str) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"“{field}” must be true or false, not {quote(value)}.", field)
    return value


def parse_choice(value: object, field: str, what: str, choices: Iterable[Option]) -> Option:
    for choice in choices:
        if choice == value:
            return choice
    raise InputError(f"{what} must be {join_words(choices, 'or')}, not {quote(value)}.", field)


def parse_list(value: object, field: str, count: int | None = None, hint: str = "") -> list[object]:
    if not isinstance(value, list | tuple):
        raise InputError(f"“{field}” must be a list, not {quote(value)}.", field)
    if count is not None and len(value) != count:
        raise InputError(f"“{field}” needs {count} entries, {hint}, not {len(value)}.", field)
    return list(value)


def parse_object(value: object, field: str | None, what: str, keys: Collection[str]) -> JsonObject:
    if not isinstance(value, Mapping):
        raise InputError(f"{what} must be a JSON object, not {quote(value)}.", field)
    for key in value:
        if key not in keys:
            raise InputError(f"{what} has an unknown key, {quote(key)}.", quote(key).strip("“”"))
    return value


def drop_nulls(given: JsonObject) -> dict[str, object]:
    return {key: value for key, value in given.items() if value is not None}


def parse_text(value: object, field: str, what: str, limit: int) -> str:
    if not isinstance(value, str):
        raise InputError(f"{what} must be text, not {quote(value)}.", field)
    value = re.sub(r"\r\n?", "\n", value.strip())
    if len(value) > limit:
        message = f"{what} can be {limit:,} characters at most, not {len(value):,}."
        raise InputError(message, field)
    if any(unicodedata.category(c) in ("Cc", "Cs") and c not in "\n\t" for c in value):
        raise InputError(f"{what} has a character that cannot be shown.", field)
    return value


def parse_note(value: object) -> str:
    return parse_text(value, "note", "A note", MAX_NOTE_LENGTH)


def parse_name(value: object, field: str, what: str = "A name") -> str:
    # Normalizing can part a letter from its marks. They do not count, so a name always reads back.
    marks = 0
    if isinstance(value, str) and len(value) <= MAX_NOTE_LENGTH:
        value = unicodedata.normalize("NFC", value)
        marks = min(sum(unicodedata.category(c)[0] == "M" for c in value), MAX_NAME_LENGTH * 2)
    tidy = " ".join(parse_text(value, field, what, MAX_NAME_LENGTH + marks).split())
    if not any(c.isprintable() and c != " " for c in tidy):
        raise InputError(f"{what} cannot be empty.", field)
    return tidy


def parse_sum(typed: str, field: str) -> int:
    """Return the value of a typed number, or of a sum such as 20+40+150."""
    terms = re.sub(r"\s*([+-])\s*", r"\1", typed.strip().replace("−", "-")).removesuffix("+")
    if not terms:
        raise InputError("Enter a number first. For none, enter 0.", field)
    if len(terms) > 200 or not re.fullmatch(r"[+-]?[0-9]{1,9}([+-][0-9]{1,9})*", terms):
        raise InputError(f"{quote(typed)} is not a number or a sum such as 20+40.", field)
    return sum(map(int, re.findall(r"[+-]?[0-9]+", terms)))


def parse_suit(value: object) -> Suit:
    try:
        return Suit(value.translate(_SYMBOLS).upper() if isinstance(value, str) else "")
    except ValueError:
        raise InputError(f"Trump must be S, H, D or C, not {quote(value)}.", "trump") from None


def parse_cards(value: object, rules: Rules, max_cards: int) -> Cards:
    """Return one player's cards, from text such as "AS, 10s TS A♠" or a list of such words."""
    if not rules.has_meld:
        raise InputError(f"“{rules.name}” has no meld to count. Choose other rules.", "rules")
    if isinstance(value, list) and all(isinstance(word, str) for word in value):
        value = " ".join(value)
    if not isinstance(value, str):
        raise InputError(f"Cards must be text such as “AS 10S KS”, not {quote(value)}.", "cards")
    words = re.findall(r"[^\s,]+", value)
    if len(words) > max_cards:
        raise InputError(f"Too many cards: {len(words)}, and a hand holds {max_cards}.", "cards")
    held = Cards(map(_parse_card, words))
    for card, count in held.items():
        if card.rank not in rules.ranks:
            raise InputError(f"This deck has no {card.name} ({card}).", "cards")
        if count > rules.copies:
            message = f"The deck has only {rules.copies} of the {card.name} ({card})."
            raise InputError(message, "cards")
    return held


def _parse_card(word: str) -> Card:
    plain = re.sub("^T", "10", word.translate(_SYMBOLS).upper())
    try:
        return Card(Rank(plain[:-1]), Suit(plain[-1:]))
    except ValueError:
        raise InputError(f"{quote(word)} is not a card. Write AS, 10H or Q♠.", "cards") from None
