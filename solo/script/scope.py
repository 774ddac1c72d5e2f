"""What a writer's names mean: things by kind, variables, the hero's sheet and functions."""

from collections.abc import Collection, Iterable, Mapping

from attrs import Factory, define

from rules.names import fold, listed, nearest
from rules.schema import Code, Flaw, Function, HeroField, Ref
from solo.script.runtime import Runtime

MOST_LISTED = 24  # names that a message spells out when none is near: enough for a list of skills
MOST_COMPARED = 500_000  # names, in all of one adventure's suggestions, or many slips take minutes


class Flaws(Exception):
    def __init__(self, *found: Flaw) -> None:
        self.found = found

    def __str__(self) -> str:
        return " ".join(mistake.message for mistake in self.found)


@define(eq=False)
class Names:
    """The ids of each kind of thing, found however they are spelled."""

    _kinds: dict[str, dict[str, str]] = Factory(dict)
    _later: dict[str, Iterable[str]] = Factory(dict)
    used: set[tuple[str, str]] = Factory(set)  # each kind and id that has been referred to
    _compared: int = 0

    def add(self, kind: str, names: Iterable[str]) -> None:
        known = self._kinds.setdefault(kind, {})
        for name in names:
            known.setdefault(fold(name), name)

    def add_later(self, kind: str, names: Iterable[str]) -> None:
        """For a kind that has many names, and that few adventures refer to."""
        self._later[kind] = names

    def of(self, kind: str) -> Collection[str]:
        return self._known(kind).values()

    def find(self, ref: Ref, name: str) -> str | None:
        """The id, as it was defined, that `name` refers to."""
        folded = fold(name)
        for kind in ref.kinds:
            if (found := (self._kinds.get(kind) or self._known(kind)).get(folded)) is not None:
                self.used.add((kind, found))
                return found
        return None

    def unknown(self, ref: Ref, name: str, advice: str = "") -> Flaw:
        self._compared += sum(len(self.of(kind)) for kind in ref.kinds)
        kinds = ref.kinds if self._compared <= MOST_COMPARED else ()
        known = [name for kind in kinds for name in self.of(kind)]
        return unknown_name(" or ".join(ref.kinds), name, known, advice)

    def _known(self, kind: str) -> dict[str, str]:
        self.add(kind, self._later.pop(kind, ()))
        return self._kinds[kind]


@define(eq=False)
class Scope:
    names: Names
    variables: Mapping[str, type | None]  # None where the first value was a mistake
    fields: Mapping[str, HeroField]
    functions: Mapping[str, Function]
    runtime: Runtime = Factory(Runtime)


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
