"""A fight as a writer gives it: who takes part, and how it can end."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, ClassVar

from attrs import frozen

from rules.schema import CharacterId, Code, Flaw, Test, ref


class FightEnd(StrEnum):
    """Each value is the key of the outcome that a writer gives it."""

    VICTORY = "victory"
    DEFEAT = "defeat"
    FLED = "fled"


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

    def flaws(self) -> Iterable[Flaw]:
        if not self.foes:
            yield Flaw(Code.MISSING_KEY, "A fight needs at least one foe.", "foes")
        if max(len(self.foes), len(self.allies)) > self.MOST:
            yield Flaw(Code.TOO_LARGE, f"A fight has at most {self.MOST} on a side.", "foes")
