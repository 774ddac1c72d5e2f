"""What a writer's names mean: things by kind, variables, the hero's sheet and functions."""

from collections.abc import Collection, Mapping
from typing import Never

from attrs import Factory, define, frozen

from rules.names import fold, listed, nearest
from rules.schema import Code, Flaw, Function, HeroField, Ref

MOST_LISTED = 24  # names that a message spells out when none is near: enough for a list of skills
MOST_COMPARED = 500_000  # names, in all of one adventure's suggestions, or many slips take minutes


class Flaws(Exception):
    def __init__(self, *found: Flaw) -> None:
        self.found = found

    def __str__(self) -> str:
        return " ".join(flaw.message for flaw in self.found)


@frozen(eq=False)
class Scope:
    """All that an adventure's script can name."""

    kinds: Mapping[str, Mapping[str, str]]  # the ids of each kind of thing, by their folded form
    variables: Mapping[str, type | None]  # None where the first value was a mistake
    fields: Mapping[str, HeroField[Never]]
    functions: Mapping[str, Function]

    def ids(self, kind: str) -> Collection[str]:
        return self.kinds[kind].values() if kind in self.kinds else ()


@define(eq=False)
class Names:
    """Looks ids up however they are spelled, and keeps count for one reading of some script."""

    scope: Scope
    used: set[tuple[str, str]] = Factory(set)  # each kind and id that has been referred to
    read: set[tuple[str, str]] = Factory(set)  # of those, each that an expression asks about
    sides: int = 0  # of the largest die that is rolled
    _compared: int = 0

    def find(self, ref: Ref, name: str) -> str | None:
        """The id, as it was defined, that `name` refers to."""
        folded, kinds = fold(name), self.scope.kinds
        for kind in ref.kinds:
            if kind in kinds and (found := kinds[kind].get(folded)) is not None:
                self.used.add((kind, found))
                return found
        return None

    def unknown(self, ref: Ref, name: str, advice: str = "") -> Flaw:
        self._compared += sum(len(self.scope.ids(kind)) for kind in ref.kinds)
        kinds = ref.kinds if self._compared <= MOST_COMPARED else ()
        known = [name for kind in kinds for name in self.scope.ids(kind)]
        return unknown_name(" or ".join(ref.kinds), name, known, advice)


def unknown_name(kind: str, name: str, known: Collection[str], advice: str = "") -> Flaw:
    message = f'There is no {kind} called "{name}". {suggestion(name, known, advice)}'
    return Flaw(Code.UNKNOWN_NAME, message.rstrip(), name=name)


def suggestion(name: str, known: Collection[str], advice: str = "") -> str:
    """The nearest name, or else `advice`, or else the names if they are few."""
    if near := nearest(name, known):
        return f'Did you mean "{near}"?'
    if advice or not 0 < len(known) <= MOST_LISTED:
        return advice
    return f"Use {listed(list(known), 'or')}."
