"""Walks a JSON file one value at a time, so that no file is ever all in memory as objects."""

import json
from collections.abc import Iterator
from typing import TextIO

from scorekeeper.pinochle.errors import InputError, MalformedError
from scorekeeper.pinochle.validation.values import TOO_DEEP, reject_repeated_keys

FIRST_READ = 1 << 16
MAX_VALUE_LENGTH = 8_000_000  # more than a game with every hand and note at its limit
_decode = json.JSONDecoder(object_pairs_hook=reject_repeated_keys).raw_decode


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

    def read_value(self) -> object:
        self.peek()
        while True:
            try:
                found, end = _decode(self._held, self._at)
            except json.JSONDecodeError as error:
                if self._read_more():
                    continue
                raise self._make_syntax_error(error.msg, error.pos) from None
            except InputError:
                raise
            except (ValueError, RecursionError):
                raise MalformedError(TOO_DEEP) from None
            if end < len(self._held) or not self._read_more():  # a number may go on
                self._at = end
                return found

    def iter_members(self, opening: str, closing: str) -> Iterator[None]:
        """Stops before each member of a list or an object, for the caller to read it."""
        self.expect(opening)
        if self.peek() == closing:
            self.expect(closing)
            return
        yield
        while self.expect("," + closing) == ",":
            yield

    def expect(self, marks: str) -> str:
        mark = self.peek()
        if not mark or mark not in marks:
            raise self._make_syntax_error(f"Expecting {' or '.join(marks)}", self._at)
        self._at += 1
        return mark

    def expect_end(self) -> None:
        if self.peek():
            raise self._make_syntax_error("Extra data", self._at)

    def _read_more(self) -> bool:
        waiting = len(self._held) - self._at
        more = self._text.read(min(max(waiting, FIRST_READ), max(MAX_VALUE_LENGTH - waiting, 0)))
        if more:
            self._lines_passed += self._held.count("\n", 0, self._at)
            self._held, self._at = self._held[self._at :] + more, 0
        return bool(more)

    def _make_syntax_error(self, cause: str, at: int) -> MalformedError:
        line = self._lines_passed + self._held.count("\n", 0, at) + 1
        if len(self._held) - self._at >= MAX_VALUE_LENGTH and at > len(self._held) - FIRST_READ:
            cause = "One value is far larger than any game"
        return MalformedError(f"The JSON is broken at line {line}: {cause}.")
