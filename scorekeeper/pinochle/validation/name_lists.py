"""Reads a list of people, as it is typed or pasted."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from scorekeeper.pinochle.errors import InputError, join_words, quote

MAX_QUOTED = 5
# Invisible marks that mail and chat programs add. Not the two joiners, which some names need.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_CHECKS = "✓✔✅☐☑☒"
_BULLETS = "-–—*•·●○◦▪▫■□◆◇►▶➤→‣⁃>\uf0a7\uf0b7"  # the last two are Word's
_MARKERS = (
    r"\(\d+\)|\[\d+\]|#\s*\d+[.):]?",
    r"\d+(?:[-–—.):\s]|\ufe0f?\u20e3)",
    rf"[\[(][xX {_CHECKS}]?[\])]",
    rf"[{_BULLETS}{_CHECKS}]\ufe0f?",
    r"(?:[a-z]\)|[^\w\s]+)(?=\s+\w)",  # a letter, or any symbol that stands before a name
)
_LEADING_MARKERS = re.compile(rf"^(?:(?:{'|'.join(_MARKERS)})\s*)+")
_TRAILING_MARKERS = re.compile(rf"(?:\s?(?:\[[xX ]?\]|[*{_CHECKS}]\ufe0f?)){{1,3}}$")
# A question, a remark, a phone number, an address or a sentence, as a forwarded message has.
_NOT_A_NAME = re.compile(r"[?!@(]|\s[-–—]\s|\d{3}[-. ]\d{4}|^(\S+\s+){3}\S")
_BETWEEN_NAMES = re.compile(r"[,;\t]")
_BETWEEN_PARTNERS = re.compile(r"[,;\t&/+]|\band\b|\s[-–]\s", re.IGNORECASE)
_AMPERSAND = re.compile("&")
_AND = re.compile(r"(?:^|\s)(?:&|and)\s")


@dataclass
class NameList:
    """The entrants in a list, and what had to be taken out to find them."""

    entrants: list[tuple[str, ...]] = field(default_factory=list)  # a name, or a pair's two
    headings: list[str] = field(default_factory=list)
    has_markers: bool = False  # numbers, bullets and check boxes

    @property
    def doubtful_names(self) -> list[str]:
        return [name for entrant in self.entrants for name in entrant if _NOT_A_NAME.search(name)]


def parse_player_list(text: str) -> NameList:
    """Return the names in text that has one to a line, or one line with commas."""
    found = NameList()
    lines = [name for line in text.splitlines() if (name := _clean_line(line, found))]
    if len(lines) == 1:
        *others, last = _split_names(_BETWEEN_NAMES, lines[0])
        names = [*others, *_split_names(_AND, last)]
        if names[2:]:  # two could be Smith, John
            lines = [name for part in names if (name := _clean_line(part, found))]
    if unclear := [line for line in lines if _BETWEEN_NAMES.search(line) or _AND.search(line)]:
        problem = f"{quote_lines(unclear)} could be one person or more."
        advice = "Put each name on its own line, with no commas or “and.”"
        raise InputError(f"{problem} {advice}", "players")
    found.entrants = [(name,) for name in lines]
    return found


def parse_pair_list(text: str, known: Collection[str] = ()) -> NameList:
    """Return the pairs in text that has one to a line. Two `known` names are taken as they are."""
    found, unclear = NameList(), []
    for typed in text.splitlines():
        if pair := _split_known_pair(typed.strip(), known):
            found.entrants.append(pair)
        elif line := _clean_line(typed, found):
            # Beside an &, other marks are in names.
            pair = tuple(_split_names(_AMPERSAND if "&" in line else _BETWEEN_PARTNERS, line))
            found.entrants.append(pair)
            unclear += [line] * (len(pair) != 2)
    if unclear:
        problem = f"{quote_lines(unclear)} {'are not pairs' if unclear[1:] else 'is not a pair'}."
        raise InputError(f"{problem} Put two names on each line, such as Ruth & Max.", "pairs")
    return found


def quote_lines(lines: list[str]) -> str:
    more = [f"{len(lines) - MAX_QUOTED} more"] if lines[MAX_QUOTED:] else []
    return join_words([*(quote(" ".join(line.split())) for line in lines[:MAX_QUOTED]), *more])


def _split_known_pair(line: str, known: Collection[str]) -> tuple[str, ...] | None:
    halves = ((line[: at.start()], line[at.end() :]) for at in re.finditer(" & ", line))
    return next((pair for pair in halves if all(name in known for name in pair)), None)


def _clean_line(line: str, found: NameList) -> str:
    """Return a line without its markers, or a heading that ends in a colon. `found` notes them."""
    line = _drop_markers(_INVISIBLE.sub("", line), found)
    heading, colon, rest = line.rpartition(":")
    found.headings += [heading + colon] if colon else []
    return _drop_markers(rest, found)


def _drop_markers(text: str, found: NameList) -> str:
    for markers in (_LEADING_MARKERS, _TRAILING_MARKERS):
        text, count = markers.subn("", text.strip().strip(",;").strip())
        found.has_markers |= count > 0
    return text.strip(" ,;\t")


def _split_names(between: re.Pattern[str], line: str) -> list[str]:
    return [part.strip() for part in between.split(line) if part.strip()]
