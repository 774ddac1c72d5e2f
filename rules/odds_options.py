"""What `solo odds` can ask of a ruleset, and reading the values that it is asked with."""

from collections.abc import Mapping
from typing import TypeAlias

from attrs import frozen

from rules.names import listed
from rules.prompts import Refused

Asked: TypeAlias = Mapping[str, int | str]  # a value for some of the options
Chances: TypeAlias = tuple[dict[str, float], list[str]]  # each outcome's chance, and any remarks


@frozen(eq=False)
class OddsOption:
    help: str
    is_flag: bool = False


def number(
    asked: Asked,
    key: str,
    least: int,
    most: int,
    names: Mapping[str, int] | None = None,
) -> int | None:
    """The option as a whole number or one of `names`, or None if it was not given."""
    value = asked.get(key)
    value = (names or {}).get(value, value) if isinstance(value, str) else value
    if value is None or (isinstance(value, int) and least <= value <= most):
        return value
    allowed = listed([f"a number from {least} to {most}", *(names or ())], "or")
    raise Refused(f"--{key.replace('_', '-')} takes {allowed}, not {value}.")
