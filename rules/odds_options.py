"""What `solo odds` can ask of a ruleset, and reading the values that it is asked with."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from attrs import frozen

from rules.names import listed
from rules.prompts import Refused

BLOW = "blow"

Asked: TypeAlias = Mapping[str, int | str]  # a value for some of the options
Chances: TypeAlias = tuple[dict[str, float], list[str]]  # each outcome's chance, and any remarks


@frozen(eq=False)
class OddsOption:
    help: str
    is_flag: bool = False


@frozen(kw_only=True, eq=False)
class Prospects:
    """The chance of success with help. Each field is a name in JSON."""

    odds_at_cost: float  # by the dice, or by a miss that has a price
    odds_spending_before: float  # with the ruleset's resource spent before the roll, and no cost
    odds_spending_after: float  # with it spent after the roll, and no cost
    odds_at_best: float  # with it spent in the best way, and then any cost

    @staticmethod
    def by_dice_alone(odds: float) -> "Prospects":
        return Prospects(
            odds_at_cost=odds,
            odds_spending_before=odds,
            odds_spending_after=odds,
            odds_at_best=odds,
        )


@frozen(eq=False)
class Spread:
    """What one blow deals."""

    noun: str
    hits: Mapping[int, float]  # the chance that it lands and deals each amount, from the least
    miss: float

    @property
    def likely(self) -> int:
        """The median of the hits."""
        left = sum(self.hits.values()) / 2
        for amount, chance in self.hits.items():
            if (left := left - chance) <= 0:
                return amount
        return 0


@frozen(eq=False)
class Attack:
    by_hero: bool
    weapon: str
    terms: str
    spread: Spread


Answer: TypeAlias = Chances | Spread


def is_blow(asked: Asked, its_own: Sequence[str], but: Sequence[str]) -> bool:
    """Whether a blow is asked about. If so, it cannot take the options in `but`."""
    blow = any(key in asked for key in (BLOW, *its_own))
    if blow and (strays := [key for key in but if key in asked]):
        raise Refused(f"--{strays[0].replace('_', '-')} does not apply to a blow.")
    return blow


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
