"""A parsed template, and the function that shows it."""

from collections.abc import Callable, Iterator
from types import MethodType
from typing import Any

from attrs import Factory

from rules.classes import mutable, readonly
from solo.script import prose
from solo.script.limits import LARGEST_NUMBER, LONGEST_TEXT, short_enough
from solo.script.runtime import Runtime


@readonly
class Value:
    """`{alarm}`"""

    code: str
    gives: type | None


@readonly
class Branches:
    """`{if}…{elif}…{else}…{end}`: each condition's code, and what it shows."""

    cases: list[tuple[str, "Text"]] = Factory(list)


@readonly
class Variation:
    """`{cycle a|b}`, `{sequence a|b}` or `{random a|b}`"""

    kind: str
    salt: str  # tells one {random} from another in the same place
    variants: list["Text"] = Factory(list)

    def show(self, game: Any) -> str:
        """It depends only on the visit, so looking again changes nothing and shifts no roll."""
        visit, count = max(0, game.count(game.place) - 1), len(self.variants)
        if self.kind == "random":
            visit = game.dice.pick(f"text:{game.place}:{visit}:{self.salt}", count)
        variant = self.variants[min(visit, count - 1) if self.kind == "sequence" else visit % count]
        return variant.show(game) or prose.NOTHING


Hole = Value | Branches | Variation


@mutable
class Text:
    """Literal text with holes: there is always one more literal than there are holes."""

    runtime: Runtime
    literals: list[str]
    holes: tuple[Hole, ...] = ()
    source: str = ""  # as it was written, for the map
    # Gives marked prose. It is compiled when first called, since most text of a run is never seen.
    show: Callable[[Any], str] = Factory(lambda text: text._compile_and_show, takes_self=True)

    @property
    def fixed(self) -> str | None:
        """What it always shows, if it has no tags."""
        return None if self.holes else self.literals[0]

    def _compile_and_show(self, game: Any) -> str:
        if not self.holes:
            self.show = MethodType(_always, short_enough(self.literals[0]))
            return self.literals[0]
        # The literals are passed in, so that all texts of one shape share one function.
        given: list[object] = list(self.literals)
        steps = [f"hole{n} = {self._code(hole, given)}" for n, hole in enumerate(self.holes)]
        pieces = list(self._pieces())
        if self._longest() > LONGEST_TEXT:
            result = f"{self.runtime.name_for(_joined)}({', '.join(pieces)})"
        else:
            result = "f'{" + "}{".join(pieces) + "}'"
        run = self.runtime.define("\n ".join(["def run(given, game):", *steps, f"return {result}"]))
        self.show = MethodType(run, tuple(given))
        shown: str = self.show(game)
        return shown

    def _pieces(self) -> Iterator[str]:
        yield "given[0]"
        for number in range(len(self.holes)):
            yield from (f"hole{number}", f"given[{number + 1}]")

    def _code(self, hole: Hole, given: list[object]) -> str:
        if isinstance(hole, Branches):
            cases = []
            for condition, text in hole.cases:  # never empty, since each holds a TAG mark
                cases.append(
                    f"{condition} and given[{len(given)}]{'.show(game)' if text.holes else ''}"
                )
                given.append(text if text.holes else text.fixed)
            return " or ".join([*cases, repr(prose.NOTHING)])
        if isinstance(hole, Variation):
            given.append(hole)
            return f"given[{len(given) - 1}].show(game)"
        if hole.gives is bool:
            return f"'true' if {hole.code} else 'false'"
        return f"{self.runtime.name_for(_inline)}({hole.code})" if hole.gives is str else hole.code

    def _longest(self) -> int:
        longest = sum(map(len, self.literals))
        for hole in self.holes:
            if isinstance(hole, Branches):
                longest += max(text._longest() for _, text in hole.cases)
            elif isinstance(hole, Variation):
                longest += max(text._longest() for text in hole.variants) + 1
            else:
                longest += LONGEST_TEXT if hole.gives is str else len(str(-LARGEST_NUMBER))
        return longest


def _always(text: str, _game: Any) -> str:
    return text


def _inline(value: str) -> str:
    """A value may not part paragraphs."""
    return prose.one_line(value) if "\n" in value else value


def _joined(*pieces: object) -> str:
    text = ""
    for piece in pieces:
        text = short_enough(f"{text}{piece}")
    return text
