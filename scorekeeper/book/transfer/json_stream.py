"""Walks a JSON file one value at a time, so that no file is ever all in memory as objects."""

import json
from collections.abc import Iterator
from typing import TextIO

from scorekeeper.pinochle.refusal import Refused, Unreadable
from scorekeeper.pinochle.validation.values import TOO_DEEP, without_repeats

FIRST_READ = 1 << 16
LONGEST_VALUE = 8_000_000  # more than a game with every hand and note at its limit
_decode = json.JSONDecoder(object_pairs_hook=without_repeats).raw_decode


class JsonStream:
    def __init__(self, text: TextIO) -> None:
        self._text, self._held, self._at, self._lines_passed = text, "", 0, 0

    def peek(self) -> str:
        """The next character that is not a space. Empty at the end."""
        while True:
            while self._at < len(self._held) and self._held[self._at] in " \t\r\n":
                self._at += 1
            if self._at < len(self._held) or not self._read_more():
                return self._held[self._at : self._at + 1]

    def value(self) -> object:
        self.peek()
        while True:
            try:
                found, end = _decode(self._held, self._at)
            except json.JSONDecodeError as error:
                if self._read_more():
                    continue
                raise self._broken(error.msg, error.pos) from None
            except Refused:
                raise
            except (ValueError, RecursionError):
                raise Unreadable(TOO_DEEP) from None
            if end < len(self._held) or not self._read_more():  # a number may go on
                self._at = end
                return found

    def each(self, opening: str, closing: str) -> Iterator[None]:
        """Stops before each member of a list or an object, for the caller to read it."""
        self.take(opening)
        if self.peek() == closing:
            self.take(closing)
            return
        yield
        while self.take("," + closing) == ",":
            yield

    def take(self, marks: str) -> str:
        mark = self.peek()
        if not mark or mark not in marks:
            raise self._broken(f"Expecting {' or '.join(marks)}", self._at)
        self._at += 1
        return mark

    def end(self) -> None:
        if self.peek():
            raise self._broken("Extra data", self._at)

    def _read_more(self) -> bool:
        waiting = len(self._held) - self._at
        more = self._text.read(min(max(waiting, FIRST_READ), max(LONGEST_VALUE - waiting, 0)))
        if more:
            self._lines_passed += self._held.count("\n", 0, self._at)
            self._held, self._at = self._held[self._at :] + more, 0
        return bool(more)

    def _broken(self, cause: str, at: int) -> Unreadable:
        line = self._lines_passed + self._held.count("\n", 0, at) + 1
        if len(self._held) - self._at >= LONGEST_VALUE and at > len(self._held) - FIRST_READ:
            cause = "One value is far larger than any game"
        return Unreadable(f"The JSON is broken at line {line}: {cause}.")
