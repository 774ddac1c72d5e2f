"""The markers with which a ruleset declares what a writer may put in TOML and in expressions.

A declaration is an attrs class. Each field is a key (`if_` is `if`) and its annotation says what
the key takes. A class may also have:

- `SHORT`, which maps a TOML type to the key that a bare value of that type is short for;
- `HINTS`, which maps a key that writers wrongly try to the advice they need;
- `key_flaws(keys)`, for keys that need or exclude each other, whatever their values;
- `flaws(self)`, for values that do not fit together. It runs only on a table that read cleanly.
"""

from collections.abc import Callable, Mapping
from enum import StrEnum
from operator import attrgetter
from typing import Annotated, Any, Generic, TypeAlias, TypeVar

from attrs import Factory, field, frozen

T = TypeVar("T")
WorldT_contra = TypeVar("WorldT_contra", contravariant=True)


class Code(StrEnum):
    """The kinds of problem that a writer's file can have."""

    SYNTAX = "syntax"
    UNKNOWN_KEY = "unknown-key"
    MISSING_KEY = "missing-key"
    UNKNOWN_NAME = "unknown-name"
    WRONG_TYPE = "wrong-type"
    DUPLICATE = "duplicate"
    DEAD_END = "dead-end"
    TOO_LARGE = "too-large"
    # What only the deep check finds.
    SOFT_LOCK = "soft-lock"
    FAILS = "fails"
    ALWAYS = "always"
    # The rest are warnings: the adventure can be played.
    UNREACHABLE = "unreachable"
    TRAP = "trap"
    NEVER_TRUE = "never-true"
    IMPOSSIBLE_CHECK = "impossible-check"
    UNUSED = "unused"
    IDLE_CHOICE = "idle-choice"
    UNPAID = "unpaid"
    SHADOWED = "shadowed"
    FOREIGN_MARKUP = "foreign-markup"

    @property
    def severity(self) -> str:
        codes = list(Code)
        return "warning" if codes.index(self) >= codes.index(Code.UNREACHABLE) else "error"


# Where a value is: its file's name, then each key or index on the way to it.
KeyPath: TypeAlias = tuple[Any, ...]


# A rulebook as it was parsed, before it is read into its class.
Toml: TypeAlias = Mapping[str, Any]


def _as_path(keys: KeyPath | str | None) -> KeyPath:
    return (keys,) if isinstance(keys, str) else keys or ()


@frozen
class Flaw:
    """Something wrong in a writer's files, before its line is known.

    A declaration gives `path` as a key, or the keys, within its own table.
    """

    code: Code
    message: str
    path: KeyPath = field(default=(), converter=_as_path)
    offset: int | None = None  # into the text at `path`; None for the key itself
    name: str | None = None  # the name that is unknown
    first: KeyPath | None = None  # where a duplicate was first defined


@frozen
class Ref:
    """Marks text that names a thing of one of these kinds. It is read as that thing's own id."""

    kinds: tuple[str, ...]


def ref(*kinds: str) -> Ref:
    return Ref(kinds)


def derived(make: Callable[[Any], object]) -> Any:
    """A field that is not a key: it is worked out once from the others."""
    return field(init=False, default=Factory(make, takes_self=True))


def as_declared(table: object, declared: type[T]) -> T:
    """A table that the story hands back, as the class that the ruleset had it read into."""
    if not isinstance(table, declared):
        raise TypeError(f"{type(table).__name__} is not the {declared.__name__} that was declared")
    return table


@frozen
class Between:
    """Marks a whole number with bounds, both included."""

    least: int
    most: int


@frozen
class Expression:
    """Marks text that is an expression. It is read as a function of the World."""

    gives: type


@frozen
class Wording:
    """Marks a line of the writer's prose. It is read as a function of the World."""


Line = Annotated[Callable[[object], str], Wording()]
Test = Annotated[Callable[[object], bool], Expression(bool)]
Number = Annotated[Callable[[object], int], Expression(int)]
# Far beyond any sheet or rulebook, yet small enough to keep odds and printed sums sane.
Score = Annotated[int, Between(-1000, 1000)]
Amount = Annotated[int, Between(0, 1000)]
Positive = Annotated[int, Between(1, 1000)]
Weight = Annotated[int, Between(0, 10)]
ItemId = Annotated[str, ref("item")]
DriveId = Annotated[str, ref("drive")]
PersonId = Annotated[str, ref("person")]
CharacterId = Annotated[str, ref("foe", "person")]


@frozen(eq=False)
class Reason:
    """Why a roll is helped or hindered, perhaps only while a condition holds."""

    SHORT = {str: "text"}

    text: str
    if_: Test | None = None


def holding(world: object, reasons: tuple[Reason, ...]) -> tuple[str, ...]:
    if not reasons:
        return ()
    return tuple([reason.text for reason in reasons if reason.if_ is None or reason.if_(world)])


@frozen(eq=False)
class HeroField(Generic[WorldT_contra]):
    """A name that expressions can read as `hero.NAME`, and set if it has `write`."""

    gives: type
    read: Callable[[WorldT_contra], object]
    write: Callable[..., None] | None = None


def rank_field(table: str, name: str, missing: int = 0) -> HeroField[object]:
    """One number from a table on the hero's sheet, such as a skill."""
    ranks = attrgetter(f"hero.{table}")
    return HeroField(int, lambda world: ranks(world).get(name, missing))


@frozen(eq=False)
class Function:
    """A function of the expression language. `run` takes the World, then the arguments.

    One that `gives` nothing is an effect. If it `asks`, `run` is a Procedure.
    """

    run: Callable[..., object]
    takes: tuple[Ref | type, ...]
    example: str
    gives: type | None = None
    optional: int = 0
    asks: bool = False
    harms: bool = False  # it can take the hero out
    alone: Callable[..., object] | None = None  # if one that gives a value is also an effect
