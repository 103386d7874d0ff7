"""Fills a dataclass of settings from a recipe's table, or from text typed after `--set`."""

import math
import re
import tomllib
from collections.abc import Mapping
from dataclasses import fields
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from ..rules import CoffretError
from ..rules.core.errors import quoted, unknown

T = TypeVar("T")
KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
LARGEST = 2**128


def key_of(text: object) -> str:
    """A key as people type it: `Learning-Rate` is `learning_rate`."""
    return re.sub("[ -]", "_", str(text).strip().casefold())


def fill(cls: type[T], given: Mapping[str, object], what: str) -> T:
    hints = get_type_hints(cls)
    bounds = {field.name: field.metadata for field in fields(cls)}  # type: ignore[arg-type]
    for key in given:
        if key not in bounds:
            raise CoffretError(unknown(what, key, bounds))
    return cls(**{key: read(key, given[key], hints[key], **bounds[key]) for key in given})


def read(
    key: str, value: object, kind: Any, least: float | None = None, most: float | None = None
) -> Any:
    if get_origin(kind) is tuple:
        return tuple(read(key, item, get_args(kind)[0], least, most) for item in _items(value))
    found = _as(kind, value)
    if found is None:
        raise CoffretError(f"{key} cannot be {quoted(value)}: give {KINDS[kind]}")
    if least is not None and found < least:
        raise CoffretError(f"{key} cannot be {quoted(value)}: give {least:,} or more")
    if most is not None and found > most:
        raise CoffretError(f"{key} cannot be {quoted(value)}: give {most:,} or less")
    return found


def _items(value: object) -> list[object]:
    if isinstance(value, list | tuple):
        return list(value)
    if not isinstance(value, str):
        return [value]
    try:
        return list(tomllib.loads(f"items = [{value.strip().strip('[]')}]")["items"])
    except (ValueError, RecursionError):
        # A comma before `key=` belongs to an agent's spec.
        return [item.strip() for item in re.split(r",(?!\s*\w+=)", value.strip().strip("[]"))]


def _as(kind: type, value: Any) -> Any:
    """The value as that kind, or None."""
    if kind is str:
        if isinstance(value, type):  # the user's own network, named as `net=` would
            return f"{value.__module__}:{value.__name__}"
        return str(value) if isinstance(value, str) or type(value) is int else None
    if kind is bool:
        return {"true": True, "false": False}.get(str(value).strip().casefold())
    if isinstance(value, bool):
        return None
    try:
        number = int(value) if re.fullmatch(r"\s*-?[\d_]+\s*", str(value)) else float(value)
        if not (math.isfinite(number) and abs(number) <= LARGEST):
            return None
    except (TypeError, ValueError, OverflowError):
        return None
    return kind(number) if kind is float or number == int(number) else None
