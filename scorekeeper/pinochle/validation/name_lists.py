"""Reads a list of people, as it is typed or pasted."""

import re

from scorekeeper.pinochle.refusal import Refused, listed, shown

MOST_QUOTED = 5
_BULLET = re.compile(r"^(\d+[.):\s]|[-–*•·])\s*")
_BETWEEN_NAMES = re.compile(r"[,;\t]")
_BETWEEN_PARTNERS = re.compile(r"[,;\t&/+]|\band\b", re.IGNORECASE)
_AND = re.compile(r"(?:^|\s)(?:&|and)\s")


def typed_players(text: str) -> list[str]:
    """A name to a line, or one line of names with commas."""
    lines = _lines(text)
    if len(lines) == 1:
        *most, last = _parts(_BETWEEN_NAMES, lines[0])
        names = [*most, *_parts(_AND, last)]
        lines = names if names[2:] else lines  # two could be Smith, John
    if unclear := [line for line in lines if _BETWEEN_NAMES.search(line) or _AND.search(line)]:
        raise Refused(
            f"{_quoted(unclear)} could be one person or more. "
            "Give each a line of their own, with only spaces in a name.",
            "players",
        )
    return lines


def typed_pairs(text: str) -> list[list[str]]:
    """A pair to a line. Beside an &, any other mark is part of a name."""
    lines = _lines(text)
    pairs = [_parts(re.compile("&") if "&" in line else _BETWEEN_PARTNERS, line) for line in lines]
    if unclear := [line for line, pair in zip(lines, pairs, strict=True) if len(pair) != 2]:
        verb = "are each" if unclear[1:] else "is"
        raise Refused(f"{_quoted(unclear)} {verb} not one pair, such as Ruth & Max.", "pairs")
    return pairs


def _quoted(lines: list[str]) -> str:
    more = [f"{len(lines) - MOST_QUOTED} more"] if lines[MOST_QUOTED:] else []
    return listed([*(shown(" ".join(line.split())) for line in lines[:MOST_QUOTED]), *more])


def _lines(text: str) -> list[str]:
    lines = text.replace("\ufeff", "").splitlines()
    bare = (_BULLET.sub("", line.strip()).strip(" ,;\t") for line in lines)
    return list(filter(None, bare))


def _parts(between: re.Pattern[str], line: str) -> list[str]:
    return [part.strip() for part in between.split(line) if part.strip()]
