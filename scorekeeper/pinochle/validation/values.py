"""Turns untrusted values into numbers, text and lists, or says why it cannot."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

from scorekeeper.pinochle.limits import LONGEST_NAME, LONGEST_NOTE
from scorekeeper.pinochle.refusal import Refused, Unreadable, listed, shown

Choice = TypeVar("Choice", bound=str)
TOO_DEEP = "The JSON is not UTF-8, is nested too deep, or has a huge number."


def parse_json(text: str | bytes) -> object:
    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except Refused:
        raise
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Unreadable(f"The JSON is broken at {where}: {error.msg}.") from None
    except (ValueError, RecursionError):
        raise Unreadable(TOO_DEEP) from None


def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(found := dict(pairs)) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise Refused(f"The key {shown(key)} is given twice.", shown(key).strip("“”"))
    return found


def whole(value: object, field: str, what: str, low: int, high: int) -> int:
    if type(value) is not int:
        raise Refused(f"{what} must be a whole number, not {shown(value)}.", field)
    if not low <= value <= high:
        raise Refused(f"{what} must be from {low:,} to {high:,}, not {shown(value)}.", field)
    return value


def flag(value: object, field: str) -> bool:
    if not isinstance(value, bool):
        raise Refused(f"“{field}” must be true or false, not {shown(value)}.", field)
    return value


def one_of(value: object, field: str, what: str, choices: Iterable[Choice]) -> Choice:
    for choice in choices:
        if choice == value:
            return choice
    raise Refused(f"{what} must be {listed(choices, 'or')}, not {shown(value)}.", field)


def items(value: object, field: str, count: int | None = None, each: str = "") -> list[object]:
    if not isinstance(value, list | tuple):
        raise Refused(f"“{field}” must be a list, not {shown(value)}.", field)
    if count is not None and len(value) != count:
        raise Refused(f"“{field}” needs {count} entries, {each}, not {len(value)}.", field)
    return list(value)


def json_object(
    value: object, field: str | None, what: str, keys: Collection[str]
) -> Mapping[str, object]:
    if not isinstance(value, Mapping):
        raise Refused(f"{what} must be a JSON object, not {shown(value)}.", field)
    for key in value:
        if key not in keys:
            raise Refused(f"{what} has an unknown key, {shown(key)}.", shown(key).strip("“”"))
    return value


def text(value: object, field: str, what: str, longest: int) -> str:
    if not isinstance(value, str):
        raise Refused(f"{what} must be text, not {shown(value)}.", field)
    value = re.sub(r"\r\n?", "\n", value.strip())
    if len(value) > longest:
        raise Refused(f"{what} can be {longest:,} characters at most, not {len(value):,}.", field)
    if any(unicodedata.category(c) in ("Cc", "Cs") and c not in "\n\t" for c in value):
        raise Refused(f"{what} holds a character that cannot be shown.", field)
    return value


def note(value: object) -> str:
    return text(value, "note", "A note", LONGEST_NOTE)


def name(value: object, field: str, what: str = "A name") -> str:
    # Normalising can part a letter from its marks. They do not count, so a name always reads back.
    marks = 0
    if isinstance(value, str) and len(value) <= LONGEST_NOTE:
        value = unicodedata.normalize("NFC", value)
        marks = min(sum(unicodedata.category(c)[0] == "M" for c in value), LONGEST_NAME * 2)
    tidy = " ".join(text(value, field, what, LONGEST_NAME + marks).split())
    if not any(c.isprintable() and c != " " for c in tidy):
        raise Refused(f"{what} cannot be empty.", field)
    return tidy


def added_up(typed: str, field: str) -> int:
    """A typed number, or a sum such as 20+40+150."""
    terms = re.sub(r"\s*([+-])\s*", r"\1", typed.strip().replace("−", "-")).removesuffix("+")
    if not terms:
        raise Refused("Enter a number first. For none, enter 0.", field)
    if len(terms) > 200 or not re.fullmatch(r"[+-]?[0-9]{1,9}([+-][0-9]{1,9})*", terms):
        raise Refused(f"{shown(typed)} is not a number or a sum such as 20+40.", field)
    return sum(map(int, re.findall(r"[+-]?[0-9]+", terms)))
