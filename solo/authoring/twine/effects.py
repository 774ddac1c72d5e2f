"""The lines of one `enter` or `do`, gathered as a passage is read from top to bottom."""

from collections import Counter
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import TypeAlias

from attrs import Factory, define, evolve

from solo.authoring.twine.formulas import (
    TRUE,
    Formula,
    Reading,
    all_of,
    as_kind,
    chosen,
)
from solo.authoring.twine.variables import Kind, Value, Variables

LONGEST_GUARD = 250  # characters; a longer one is kept in a variable

_SPARES = attrgetter("spares_links")

Guard: TypeAlias = tuple[Formula, ...]  # the conditions that something stands under


@define(eq=False)
class Effects:
    variables: Variables
    spares: Counter[str] = Factory(Counter)  # how many of each spare variable the scene has taken
    written: set[str] = Factory(set)
    starts_game: bool = False
    _steps: list[str | Reading] = Factory(list)
    _readings: dict[str, Reading] = Factory(dict)

    def read(self, variable: str) -> Formula:
        kind = type(self.variables.first[variable])
        if variable not in self._readings:
            reading = Reading(variable, partial(self.spare, f"{variable}_before", kind))
            self._readings[variable] = reading
            self._steps.append(reading)
        return Formula(kind, (self._readings[variable],))

    def set(self, variable: str, value: Formula, guard: Guard = ()) -> None:
        test, value = all_of(guard), as_kind(value, type(self.variables.first[variable]))
        if self._is_first_value(variable, value.value, test):
            return
        old = self.read(variable)
        if value == old or (value := chosen(test, value, old)) == old:
            return
        line = f"{variable} = {value.spelled()}"
        if (
            value.parts[0] is old.parts[0]
            and len(value.parts) == 3
            and value.parts[1] in (" + ", " - ")
        ):
            line = f"{variable}{str(value.parts[1]).rstrip()}= {line.split(' ', 4)[-1]}"
        self._steps.append(line)
        self._readings.pop(variable).is_overwritten = True
        self.written.add(variable)

    def kept(self, stem: str, value: Formula, guard: Guard = ()) -> Formula:
        """A value that is worked out now, once."""
        variable = self.spare(stem, value.kind)
        self.set(variable, value, guard)
        return evolve(self.read(variable), spares_links=value.spares_links)

    def under(self, guard: Guard, test: Formula) -> Guard:
        """A guard with one more condition, and short enough to stand in an effect."""
        test = self._short(test) if test.size > LONGEST_GUARD else test
        if sum(each.size + len(" and ()") for each in (*guard, test)) > LONGEST_GUARD:
            kinds = groupby(sorted(guard, key=_SPARES), _SPARES)
            guard = tuple(self._short(all_of(tests)) for _, tests in kinds)
        return guard if test.value is True else (*guard, test)

    def spare(self, stem: str, kind: Kind) -> str:
        """A variable of the importer's own. Scenes share them, since each sets what it reads."""
        self.spares[stem] += 1
        name = stem if self.spares[stem] == 1 else f"{stem}_{self.spares[stem]}"
        return self.variables.id(f"\n{kind.__name__} {name}", kind, name)

    def lines(self) -> list[str]:
        """Ask once all that reads a variable has been spelled."""
        return [
            step if isinstance(step, str) else f"{step.copy} = {step.id}"
            for step in self._steps
            if isinstance(step, str) or step.copy
        ]

    def _short(self, test: Formula) -> Formula:
        return test if len(test.parts) == 1 else self.kept("holds", test)

    def _is_first_value(self, variable: str, value: Value | None, test: Formula) -> bool:
        """What a story sets before it starts goes under [vars]."""
        is_untouched = variable not in self._readings and variable not in self.written
        if self.starts_game and is_untouched and value is not None and test == TRUE:
            self.variables.first[variable] = value
            return True
        return False
