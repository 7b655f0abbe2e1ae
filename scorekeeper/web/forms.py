"""Helpers that the forms share. They gather what was typed, and `pinochle` validates it."""

import re
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from flask import request
from wtforms import Form, SelectChoice, StringField

from scorekeeper.book import evenings, games
from scorekeeper.book.saved_rules import find_last_played, load_saved_rules
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.validation.games import parse_date
from scorekeeper.screens.rule_choices import RuleChoices, build_rule_choices
from scorekeeper.web.storage import get_book


class NumberField(StringField):
    """A number box that keeps what was typed, so a typo is shown and refused, not dropped."""

    def __init__(self, *args: Any, signed: bool = False, **kwargs: Any) -> None:
        # A phone's numeric keyboard has no minus.
        kwargs["render_kw"] = {} if signed else {"inputmode": "numeric"}
        super().__init__(*args, **kwargs)

    def _value(self) -> str:
        return "" if self.data is None else str(self.data)


def parse_typed_number(data: object) -> int | str | None:
    """Return the number, None for an empty box, or other text for the validator to refuse."""
    typed = "" if data is None else str(data).strip().replace("−", "-")
    if re.fullmatch(r"[+-]?([0-9]{1,9}|[0-9]{1,3}(,[0-9]{3}){1,2})", typed):
        return int(typed.replace(",", ""))
    return typed or None


def build_seat_choices(names: Iterable[str]) -> list[SelectChoice]:
    return [SelectChoice(str(seat), name) for seat, name in enumerate(names)]


def validate_form(form: Form) -> None:
    if not form.validate():
        field = next(field for field in form if field.errors)
        raise InputError(f"Pick one of the choices for “{field.label.text}”.", field.name)


def make_form_id(*answers: object) -> str:
    """Return an id that stays the same when one showing of a form is sent twice."""
    return games.generate_id((request.form.get("once") or games.generate_id(), *answers))


def make_tap_id(*fields: str) -> str:
    return make_form_id(request.path, [request.form.get(name) for name in fields])


def parse_phone_clock() -> datetime | None:
    """Return the phone's time, which a script puts in the form."""
    try:
        now = datetime.fromisoformat(request.form.get("now", ""))
        parse_date(now.date().isoformat())
    except ValueError:
        return None
    return now


def get_phone_evening() -> str:
    """Return the phone's evening, and save its time zone, since taps carry no clock."""
    if now := parse_phone_clock():
        with get_book().begin_write() as connection:
            evenings.save_time_zone(connection, get_book().id, now)
    return evenings.compute_evening(now or datetime.now())


def load_rule_choices(wanted: str | None) -> RuleChoices:
    return build_rule_choices(load_saved_rules(get_book()), find_last_played(get_book()), wanted)


class PreviewNeededError(Exception):
    """A form whose result must be shown before it is saved."""

    def __init__(self, text: str) -> None:
        self.text = text


def check_previewed(text: str) -> None:
    """Raise unless the form that was sent was showing this very result."""
    if request.form.get("previewed") != text:
        raise PreviewNeededError(text)
