"""Help for reading positions. Record fields wrap silently, so numbers are checked first."""

import re
from collections.abc import Collection

from .errors import BadPosition, quoted, unknown


def read_number(text: str, what: str, low: int, high: int) -> int:
    if not re.fullmatch(r"-?[0-9]{1,12}", text.strip()) or not low <= int(text) <= high:
        raise BadPosition(f"{what} must be a number from {low} to {high}, not {quoted(text)}")
    return int(text)


def read_fields(
    text: str, required: Collection[str], optional: Collection[str] = ()
) -> dict[str, str]:
    """Read `key=value key=value ...`, in any order. Keys may be in either case."""
    fields: dict[str, str] = {}
    for word in re.sub(r" ?([,/]) ?| (=) ?", r"\1\2", text).split():
        key, equals, value = word.partition("=")
        key = key.casefold()
        if not equals:
            raise BadPosition(f"write {quoted(word)} as key=value; it needs {', '.join(required)}")
        if key not in required and key not in optional:
            raise BadPosition(unknown("field", key, [*required, *optional]))
        if key in fields:
            raise BadPosition(f"{key} is given twice")
        fields[key] = value
    if missing := [key for key in required if key not in fields]:
        raise BadPosition(f"it lacks {', '.join(key + '=' for key in missing)}")
    return fields
