"""Reads a list of people, as it is typed or pasted."""

import re

from scorekeeper.pinochle.errors import InputError, join_words, quote

MAX_QUOTED = 5
_BULLET = re.compile(r"^(\d+[.):\s]|[-–*•·])\s*")
_BETWEEN_NAMES = re.compile(r"[,;\t]")
_BETWEEN_PARTNERS = re.compile(r"[,;\t&/+]|\band\b", re.IGNORECASE)
_AMPERSAND = re.compile("&")
_AND = re.compile(r"(?:^|\s)(?:&|and)\s")


def parse_player_list(text: str) -> list[str]:
    """Return the names in text that has one to a line, or one line with commas."""
    lines = _split_clean_lines(text)
    if len(lines) == 1:
        *others, last = _split_names(_BETWEEN_NAMES, lines[0])
        names = [*others, *_split_names(_AND, last)]
        lines = names if names[2:] else lines  # two could be Smith, John
    if unclear := [line for line in lines if _BETWEEN_NAMES.search(line) or _AND.search(line)]:
        problem = f"{_quote_lines(unclear)} could be one person or more."
        advice = "Put each name on its own line, with no commas or “and.”"
        raise InputError(f"{problem} {advice}", "players")
    return lines


def parse_pair_list(text: str) -> list[list[str]]:
    """Return the pairs in text that has one to a line. Beside an &, other marks are in names."""
    lines = _split_clean_lines(text)
    pairs = [_split_names(_AMPERSAND if "&" in line else _BETWEEN_PARTNERS, line) for line in lines]
    if unclear := [line for line, pair in zip(lines, pairs, strict=True) if len(pair) != 2]:
        problem = f"{_quote_lines(unclear)} {'are not pairs' if unclear[1:] else 'is not a pair'}."
        raise InputError(f"{problem} Put two names on each line, such as Ruth & Max.", "pairs")
    return pairs


def _quote_lines(lines: list[str]) -> str:
    more = [f"{len(lines) - MAX_QUOTED} more"] if lines[MAX_QUOTED:] else []
    return join_words([*(quote(" ".join(line.split())) for line in lines[:MAX_QUOTED]), *more])


def _split_clean_lines(text: str) -> list[str]:
    lines = text.replace("\ufeff", "").splitlines()
    bare = (_BULLET.sub("", line.strip()).strip(" ,;\t") for line in lines)
    return list(filter(None, bare))


def _split_names(between: re.Pattern[str], line: str) -> list[str]:
    return [part.strip() for part in between.split(line) if part.strip()]
