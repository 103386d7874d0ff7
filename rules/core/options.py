"""A game's options: declared once, then checked, listed and tested from that declaration."""

import numbers
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .errors import CoffretError, quoted, unknown

Value = bool | int | str
_SWITCH = dict.fromkeys(("true", "yes", "on", "1"), True)
_SWITCH |= dict.fromkeys(("false", "no", "off", "0"), False)


@dataclass(frozen=True)
class Option:
    """A switch, a whole number within `values`, or one of the words in `values`."""

    name: str
    default: Value
    help: str
    values: Sequence[int] | Sequence[str] = ()

    @property
    def choices(self) -> str:
        if isinstance(self.default, bool):
            return "true, false"
        if isinstance(self.values, range) and len(self.values) > 2:
            return f"{self.values[0]} to {self.values[-1]}"
        return ", ".join(map(str, self.values))

    def read(self, given: object) -> Value:
        huge = isinstance(given, numbers.Integral) and abs(int(given)) > 10**18
        text = "" if huge else str(given).strip().casefold()
        if isinstance(self.default, bool):
            if text in _SWITCH:
                return _SWITCH[text]
        elif isinstance(self.default, int):
            if re.fullmatch(r"[+-]?[0-9]{1,18}", text) and int(text) in self.values:
                return int(text)
        elif (word := re.sub("[ -]", "_", unaccented(text))) in self.values:
            return word
        else:
            raise CoffretError(unknown(self.name, given, map(str, self.values)))
        raise CoffretError(f"{self.name} cannot be {quoted(given)}: choose {self.choices}")

    def _allows_default(self) -> bool:
        try:
            return self.read(self.default) == self.default
        except CoffretError:
            return False


def unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def spell(value: Value) -> str:
    return str(value).lower()


def settle(game: str, options: Sequence[Option], given: Mapping[str, object]) -> dict[str, Value]:
    """Every option's value: the checked one where given, else the default."""
    declared = {option.name: option for option in options}
    for name in given:
        if name not in declared:
            raise CoffretError(unknown(f"{game} option", name, declared))
    return {
        name: option.read(given[name]) if name in given else option.default
        for name, option in declared.items()
    }
