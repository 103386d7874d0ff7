"""An agent's settings: the annotated parameters of its maker, which a spec gives as text."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, get_type_hints

from msgspec import Meta

from ..rules import CoffretError
from ..rules.core.error_messages import unknown
from ..rules.core.messages import Translator
from ..rules.core.options import Option
from ..rules.core.validation import checked
from .base import Agent

_ = Translator(__file__)

MAX_SECONDS = 86_400
Seconds = Annotated[float, Meta(gt=0, le=MAX_SECONDS)]
Noise = Annotated[float, Meta(ge=0, le=1_000_000)]
Percent = Annotated[int, Meta(ge=0, le=100)]
NonEmpty = Annotated[str, Meta(min_length=1)]

Maker = Callable[..., Agent]
"""Takes the game, then each setting by name. `**options` receives any others, as text."""


@cache
def settings_of(make: Maker) -> dict[str, Any]:
    """The type of each setting."""
    types = get_type_hints(_function(make), include_extras=True)
    parameters = inspect.signature(_function(make)).parameters.values()
    return {each.name: types[each.name] for each in parameters if each.default is not each.empty}


def read_settings(agent: str, make: Maker, given: Mapping[str, str]) -> dict[str, object]:
    types = settings_of(make)
    if not inspect.getfullargspec(_function(make)).varkw:
        require_known(agent, given, list(types))
    return {name: _read(name, text, types.get(name, str)) for name, text in given.items()}


def require_known(agent: str, given: Mapping[str, str], known: list[str]) -> None:
    for name in given:
        if name not in known:
            raise CoffretError(unknown(_("{agent} option", agent=agent), name, [*known, "name"]))


def _read(name: str, text: str, kind: Any) -> object:
    if kind in (NonEmpty, NonEmpty | None) and not text:  # as from an unset shell variable
        raise CoffretError(_("{name}= is empty: give it a value, or leave it out", name=name))
    if kind in (str, str | None, NonEmpty, NonEmpty | None):
        return text
    if kind == bool | None:
        return Option(name, False, "").read(text)
    return checked(name, _number_or_word(text), kind)


def _number_or_word(text: str) -> float | str:
    """msgspec would read only JSON's spellings, so not `.5` or `Hand`."""
    for number in int, float:
        with suppress(ValueError):
            return number(text)
    return text.casefold()


def _function(make: Any) -> Callable[..., object]:
    function: Callable[..., object] = make.__init__ if inspect.isclass(make) else make
    return function
