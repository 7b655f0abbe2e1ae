"""Turns stored JSON into values of their declared types, and tells damaged data from a fault."""

import json
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache, partial
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from scorekeeper.pinochle.seating import Numbers

Decoder = Callable[[Any], Any]


class DamagedDataError(Exception):
    """Stored data is not what this program writes."""


def decode_json(annotation: object, text: str) -> Any:
    """Return the value of this type that some stored JSON holds."""
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        raise DamagedDataError(error.msg) from error
    return make_decoder(annotation)(value)


@cache
def make_decoder(annotation: Any) -> Decoder:
    """Return a function that checks a JSON value, and converts it to this type."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if annotation is object:
        return lambda value: value
    if origin is UnionType:
        decode = make_decoder(arguments[0])
        return lambda value: None if value is None else decode(value)
    if origin is Mapping:
        key, entry = map(make_decoder, arguments)
        return lambda value: {key(k): entry(v) for k, v in _check_type(dict, value).items()}
    if origin is list or arguments[1:] == (...,):
        item = make_decoder(arguments[0])
        return lambda value: origin(map(item, _check_type(list, value)))
    if origin is tuple:
        return partial(_decode_row, list(map(make_decoder, arguments)))
    if issubclass(annotation, Numbers):
        numbers = make_decoder(list[int | None])
        return lambda value: annotation(numbers(value))
    if issubclass(annotation, Enum):
        members = {member.value: member for member in annotation}
        return lambda value: look_up_stored_key(members, _check_type(str, value))
    if is_dataclass(annotation):
        decode = make_decoder(tuple[*(each.type for each in fields(annotation))])  # type: ignore[misc]
        return lambda value: annotation(*decode(value))  # type: ignore[operator]
    return partial(_check_type, annotation)


def decode_fields(kind: Any, values: Mapping[str, object]) -> dict[str, Any]:
    """Return some of a dataclass's fields, each converted to its declared type."""
    decoders = _make_field_decoders(kind)
    return {name: look_up_stored_key(decoders, name)(value) for name, value in values.items()}


def look_up_stored_key(known: Mapping[Any, Any], stored_key: object) -> Any:
    if stored_key not in known:
        raise DamagedDataError(f"{stored_key!r} is unknown.")
    return known[stored_key]


@cache
def _make_field_decoders(kind: Any) -> dict[str, Decoder]:
    return {name: make_decoder(hint) for name, hint in get_type_hints(kind).items()}


def _decode_row(decoders: list[Decoder], value: object) -> tuple[Any, ...]:
    if len(cells := _check_type(list, value)) != len(decoders):
        raise DamagedDataError(f"{len(decoders)} values were expected.")
    return tuple([decode(cell) for decode, cell in zip(decoders, cells, strict=True)])


def _check_type(kind: type, value: object) -> Any:
    if type(value) is not kind:
        raise DamagedDataError(f"A {kind.__name__} was expected.")
    return value
