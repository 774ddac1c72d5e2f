"""A fight as a writer gives it: who takes part, and how it can end."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, ClassVar, Literal, TypeAlias

from attrs import frozen

from rules.schema import Amount, CharacterId, Code, Flaw, Line, Positive, Reason, Test, ref
from rules.sheet import Profile

Occasion: TypeAlias = Literal["hits", "hurt", "falls", "gives_up"]


class FightEnd(StrEnum):
    """Each value is the key of the outcome that a writer gives it."""

    VICTORY = "victory"
    DEFEAT = "defeat"
    FLED = "fled"


@frozen(kw_only=True, eq=False)
class Lines:
    """What the writer has a foe or an ally say or do, for each Occasion."""

    hits: tuple[Line, ...] = ()
    hurt: tuple[Line, ...] = ()
    falls: tuple[Line, ...] = ()
    gives_up: tuple[Line, ...] = ()


@frozen(kw_only=True, eq=False, slots=False)  # so that it can be mixed with a ruleset's own
class Combative(Profile):
    """The keys of a foe or a person that any game's fights read."""

    tactics: Annotated[str, ref("tactic")] = "direct"
    morale: Annotated[str, ref("morale")] | Amount = "steady"
    lines: Lines | None = None


@frozen(kw_only=True, eq=False)
class Pacing:
    """The keys of a rulebook's `[fight]` that any game's fights read."""

    most_rounds: Positive
    ground: Amount
    stepwise: bool


@frozen(kw_only=True, eq=False)
class Entrant:
    SHORT = {str: "who"}

    who: CharacterId
    if_: Test | None = None


@frozen(kw_only=True, eq=False)
class FightTerms:
    """A `fight` table. A ruleset may add keys."""

    MOST: ClassVar[int] = 50  # on a side: every one of them is listed at each turn

    foes: tuple[Entrant, ...]
    allies: tuple[Entrant, ...] = ()
    range: Annotated[str, ref("range")] = "near"
    terrain: Annotated[str, ref("terrain")] = "clear"
    advantages: tuple[Reason, ...] = ()

    def flaws(self) -> Iterable[Flaw]:
        if not self.foes:
            yield Flaw(Code.MISSING_KEY, "A fight needs at least one foe.", "foes")
        if max(len(self.foes), len(self.allies)) > self.MOST:
            yield Flaw(Code.TOO_LARGE, f"A fight has at most {self.MOST} on a side.", "foes")
