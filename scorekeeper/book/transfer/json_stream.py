"""A reader of JSON, one value at a time, so that no file is all in memory as objects."""

import json
import re
from collections.abc import Iterator
from typing import TextIO

from scorekeeper.pinochle.errors import InputError, MalformedError
from scorekeeper.pinochle.validation.values import JSON_TOO_DEEP_MESSAGE, reject_repeated_keys

MIN_READ = 1 << 16
MAX_VALUE_LENGTH = 8_000_000  # more than a game with every hand and note at its limit
INCOMPLETE = "This file is incomplete: it stops partway through. Send or save the backup again."
_MORE_JSON = re.compile(r"[,\]}]")
_decode = json.JSONDecoder(object_pairs_hook=reject_repeated_keys).raw_decode


class JsonStream:
    def __init__(self, text: TextIO) -> None:
        self._text, self._buffer, self._pos, self._lines_passed = text, "", 0, 0

    def peek(self) -> str:
        """Return the next character that is not a space, or "" at the end."""
        while True:
            while self._pos < len(self._buffer) and self._buffer[self._pos] in " \t\r\n":
                self._pos += 1
            if self._pos < len(self._buffer) or not self._read_more():
                return self._buffer[self._pos : self._pos + 1]

    def read_value(self) -> object:
        self.peek()
        while True:
            try:
                value, end = _decode(self._buffer, self._pos)
            except json.JSONDecodeError as error:
                if self._read_more():
                    continue
                raise self._make_syntax_error(error.msg, error.pos) from None
            except InputError:
                raise
            except (ValueError, RecursionError):
                raise MalformedError(JSON_TOO_DEEP_MESSAGE) from None
            if end < len(self._buffer) or not self._read_more():  # a number may go on
                self._pos = end
                return value

    def iter_members(self, opening: str, closing: str) -> Iterator[None]:
        """Yield before each member of a list or an object, for the caller to read it."""
        self.expect(opening)
        mark = self.expect(closing) if self.peek() == closing else ","
        while mark == ",":
            yield
            mark = self.expect("," + closing)

    def expect(self, marks: str) -> str:
        mark = self.peek()
        if not mark or mark not in marks:
            raise self._make_syntax_error(f"Expecting {' or '.join(marks)}", self._pos)
        self._pos += 1
        return mark

    def expect_end(self) -> None:
        if self.peek():
            raise self._make_syntax_error("Extra data", self._pos)

    def _stops_after(self, at: int) -> bool:
        """Return whether the file ends within the word or number at this place in the buffer."""
        return not _MORE_JSON.search(self._buffer, at) and not self._text.read(1)

    def _read_more(self) -> bool:
        unread = len(self._buffer) - self._pos
        more = self._text.read(min(max(unread, MIN_READ), max(MAX_VALUE_LENGTH - unread, 0)))
        if more:
            self._lines_passed += self._buffer.count("\n", 0, self._pos)
            self._buffer, self._pos = self._buffer[self._pos :] + more, 0
        return bool(more)

    def _make_syntax_error(self, cause: str, at: int) -> MalformedError:
        line = self._lines_passed + self._buffer.count("\n", 0, at) + 1
        if len(self._buffer) - self._pos >= MAX_VALUE_LENGTH and at > len(self._buffer) - MIN_READ:
            cause = "One value is far larger than any game"
        elif cause.startswith("Unterminated") or (cause != "Extra data" and self._stops_after(at)):
            return MalformedError(INCOMPLETE)
        return MalformedError(f"The JSON is broken at line {line}: {cause}.")
