"""Dates as people type them. The order of day and month is never guessed."""

import re
from contextlib import suppress
from datetime import date, timedelta

from scorekeeper.book.spreadsheet.rows import InputRow, RowError
from scorekeeper.pinochle.errors import quote
from scorekeeper.pinochle.validation import games

MONTHS = ["january", "february", "march", "april", "may", "june", "july", "august"]
MONTHS += ["september", "october", "november", "december"]
SPREADSHEET_DAY_ZERO = date(1899, 12, 30)
_AMBIGUOUS = (
    "the date {} could be {}, and nothing else in the file settles it. Write it as "
    "year-month-day, such as 2026-12-25, or use “Set dates, players or rules” on the import page."
)
_TIME = re.compile(r"[ T]+\d{1,2}:\d\d.*$")
_YEAR_LAST = re.compile(r"(\d{1,2})([/.-]) ?(\d{1,2})[/.-] ?(\d\d|\d{4})", re.ASCII)
_YEAR_FIRST = re.compile(r"(\d{4})[/.-](\d{1,2})[/.-](\d{1,2})|(\d{4})(\d\d)(\d\d)", re.ASCII)


def get_date_text(row: InputRow) -> str:
    return _TIME.sub("", row.cells.get("date", "")[:60])


def _match_month_names(words: list[str]) -> list[int]:
    named = [word for word in words if len(word) > 2]
    return [n for n, name in enumerate(MONTHS, 1) if any(map(name.startswith, named))]


class DateParser:
    """Reads a file's dates in the light of all of them: one 25/12/87 settles every 3/4/87."""

    def __init__(self, today: str, day_first: bool | None) -> None:
        self.this_year, self._day_first = int(today[:4]), day_first
        self._evidence: dict[bool, InputRow] = {}  # the first row that is day first, or is not
        self._ambiguous = ""
        self._doubt: RowError | None = None
        self._centuries_noted = set[int]()  # one remark for each shows how short years are read

    def collect_evidence(self, row: InputRow) -> None:
        if match := _YEAR_LAST.fullmatch(get_date_text(row)):
            first, second = int(match[1]) > 12, int(match[3]) > 12
            if first != second:
                self._evidence.setdefault(first, row)
            elif int(match[1]) != int(match[3]):
                self._ambiguous = self._ambiguous or match[0]

    def list_remarks(self) -> list[str]:
        """Return a remark naming the row that settled the order: a slip there flips every date."""
        if not self._ambiguous or self._day_first is not None or len(self._evidence) != 1:
            return []
        ((day_first, row),) = self._evidence.items()
        order = f"{'day' if day_first else 'month'} first"
        reason = f"row {row.number} has {quote(get_date_text(row))}"
        return [f"Dates such as {quote(self._ambiguous)} are read {order}, because {reason}."]

    def parse_date(self, row: InputRow) -> tuple[str, list[str]]:
        """Return a row's date, and a remark if part of it had to be assumed."""
        text = get_date_text(row)
        if not text:
            raise RowError(row.number, f"Row {row.number} has no date.", "date")
        partial = self._parse_partial_date(text)
        year, month, day = partial or self._parse_full_date(row, text)
        dotted = "." in text and _YEAR_LAST.fullmatch(text) and day < 13 and day != month
        is_short_year = str(year) not in text and not text.isdecimal()
        is_new_century = is_short_year and year // 100 not in self._centuries_noted
        if is_new_century:
            self._centuries_noted.add(year // 100)
        with suppress(ValueError):
            found = games.parse_date(date(year, month, day).isoformat())
            remark = f"Row {row.number}: the date {quote(text)} is read as {found}."
            return found, [remark] if dotted or partial or is_new_century else []
        raise row.make_cell_error("date", "a date such as 2026-12-25")

    def _parse_partial_date(self, text: str) -> tuple[int, int, int] | None:
        """Return the first day of a month or a year, if the text gives no more than that."""
        words, numbers = re.findall(r"[a-z]+", text.lower()), re.findall(r"[0-9]+", text)
        years = [n for n in numbers if len(n) == 4 or (len(n) == 2 and int(n) > 31 and words)]
        months = _match_month_names(words)
        months += [int(n) for n in numbers if n not in years and len(n) < 3]
        if len(years) != 1 or len(words) + len(numbers) != len(months) + 1 or months[1:]:
            return None
        return self._expand_year(years[0]), months[0] if months else 1, 1

    def _parse_full_date(self, row: InputRow, text: str) -> tuple[int, int, int]:
        """Return the year, month and day, or zeros if the text is no date."""
        if match := _YEAR_FIRST.fullmatch(text):
            year, month, day = map(int, filter(None, match.groups()))
            return year, month, day
        if match := _YEAR_LAST.fullmatch(text):
            first, second = int(match[1]), int(match[3])
            day, month = (first, second) if self._is_day_first(row, match) else (second, first)
            return self._expand_year(match[4]), month, day
        if re.fullmatch(r"[0-9]{5}", text):
            return (SPREADSHEET_DAY_ZERO + timedelta(int(text))).timetuple()[:3]
        words, numbers = re.findall(r"[a-z]{3,}", text.lower()), re.findall(r"[0-9]+", text)
        months = _match_month_names(words)
        if len(months) != 1 or len(numbers) != 2:
            return 0, 0, 0
        day_text, year_text = sorted(numbers, key=lambda number: len(number) > 2)
        return self._expand_year(year_text[:5]), months[0], int(day_text[:3])

    def _is_day_first(self, row: InputRow, match: re.Match[str]) -> bool:
        first, second = int(match[1]), int(match[3])
        if first == second or max(first, second) > 12 or not (first and second):
            return first > 12
        if self._day_first is not None:
            return self._day_first
        if len(self._evidence) == 1:
            return True in self._evidence
        if match[2] == "." and not self._evidence:
            return True  # nobody who writes dots puts the month first
        dates = f"{MONTHS[second - 1].title()} {first} or {MONTHS[first - 1].title()} {second}"
        # One answer settles them all, so the rows below repeat the first one's message.
        self._doubt = self._doubt or row.make_error(
            _AMBIGUOUS.format(quote(match[0]), dates), "date"
        )
        raise self._doubt.with_traceback(None)

    def _expand_year(self, text: str) -> int:
        """Return the full year. Two digits mean the latest such year that is not in the future."""
        return self.this_year - (self.this_year - int(text)) % 100 if len(text) == 2 else int(text)
