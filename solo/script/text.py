"""A parsed template, and the function that shows it."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeAlias

from attrs import Factory, frozen

from solo.script import prose
from solo.script.limits import LARGEST_NUMBER, LONGEST_TEXT, short_enough
from solo.script.runtime import Runtime

# Shows a text, given its literals and the game. All texts with the same tags share one.
Shape: TypeAlias = Callable[[tuple[object, ...], Any], str]

_LONGEST_NUMBER = len(str(-LARGEST_NUMBER))
_LONGEST_NOTHING = len(prose.SPACED + prose.NOTHING + prose.SPACED)


@frozen(eq=False)
class Value:
    """`{alarm}`"""

    code: str
    gives: type | None

    def python(self, runtime: Runtime, _given: list[object]) -> str:
        if self.gives is bool:
            return f"'true' if {self.code} else 'false'"
        return f"{runtime.name_for(_inline)}({self.code})" if self.gives is str else self.code

    def longest(self) -> int:
        return LONGEST_TEXT if self.gives is str else _LONGEST_NUMBER


@frozen(eq=False)
class Branches:
    """`{if}…{elif}…{else}…{end}`: each condition's code, and what it shows."""

    cases: list[tuple[str, "Text"]] = Factory(list)

    def python(self, _runtime: Runtime, given: list[object]) -> str:
        code, nothing = "", _nothing([text for _, text in self.cases])
        for condition, text in self.cases:  # no text is empty, since each holds a TAG mark
            code += f"{condition} and given{len(given)}{'.show(game)' if text.holes else ''} or "
            shown = text.literals[0] if text.literals[0].strip(prose.TAG) else nothing
            given.append(text if text.holes else shown)
        return code + repr(nothing)

    def longest(self) -> int:
        return max([text.longest() for _, text in self.cases]) + _LONGEST_NOTHING


@frozen(eq=False)
class Variation:
    """`{cycle a|b}`, `{sequence a|b}` or `{random a|b}`"""

    kind: str
    salt: str  # tells one {random} from another in the same place
    variants: list["Text"] = Factory(list)

    def show(self, game: Any) -> str:
        """It depends only on the visit, so looking again changes nothing and shifts no roll."""
        visit, count = max(0, game.count(game.place) - 1), len(self.variants)
        if self.kind == "random":
            visit = game.dice.pick(f"text:{game.first_name(game.place)}:{visit}:{self.salt}", count)
        variant = self.variants[min(visit, count - 1) if self.kind == "sequence" else visit % count]
        return variant.show(game) or _nothing(self.variants)

    def python(self, _runtime: Runtime, given: list[object]) -> str:
        given.append(self)
        return f"given{len(given) - 1}.show(game)"

    def longest(self) -> int:
        return max([text.longest() for text in self.variants]) + _LONGEST_NOTHING


# Each gives its Python, adding to `given` the things which that uses, and the most it can show.
Hole = Value | Branches | Variation


class Text:
    """Literal text with holes: there is always one more literal than there are holes."""

    __slots__ = ("_compiled", "conditions", "fixed", "holes", "literals", "runtime", "source")

    def __init__(self, runtime: Runtime, literals: list[str], source: str = "") -> None:
        self.runtime = runtime
        self.literals = literals
        self.source = source  # as it was written
        self.holes: tuple[Hole, ...] = ()
        self.conditions: tuple[tuple[str, int], ...] = ()  # each as written, with its offset
        self.fixed = ""  # what it always shows, if it has no braces
        self._compiled: tuple[Shape, tuple[object, ...]] | None = None

    def show(self, game: Any) -> str:
        """Marked prose."""
        shape, given = self._compiled or self.compiled()
        return shape(given, game)

    def longest(self) -> int:
        longest = sum(map(len, self.literals))
        for hole in self.holes:
            longest += hole.longest()
        return longest

    def compiled(self) -> tuple[Shape, tuple[object, ...]]:
        """Made when first wanted, since one game sees little of an adventure's text."""
        if self._compiled is None:
            runtime, given = self.runtime, list[object](self.literals)
            holes = tuple([hole.python(runtime, given) for hole in self.holes])
            join = runtime.name_for(_joined) if self.longest() > LONGEST_TEXT else None
            self._compiled = runtime.define(_python(holes, len(given), join)), tuple(given)
        return self._compiled


NO_TEXT = Text(Runtime(), [""])


@lru_cache(maxsize=4096)
def _python(holes: tuple[str, ...], given: int, join: str | None) -> str:
    lines = ["def run(given, game):", "".join(f"given{n}, " for n in range(given)) + "= given"]
    pieces = ["given0"]
    for number, code in enumerate(holes):
        lines.append(f"hole{number} = {code}")
        pieces += f"hole{number}", f"given{number + 1}"
    result = f"{join}({', '.join(pieces)})" if join else "f'{" + "}{".join(pieces) + "}'"
    return "\n ".join([*lines, f"return {result}"])


def _inline(value: str) -> str:
    """A value may not part paragraphs."""
    return (prose.one_line(value) if "\n" in value else value) or prose.NOTHING


def _nothing(hidden: list[Text]) -> str:
    """The marks for a tag that shows none of these texts."""
    first = any(text.literals[0].lstrip(prose.TAG)[:1].isspace() for text in hidden)
    last = any(text.literals[-1].rstrip(prose.TAG)[-1:].isspace() for text in hidden)
    return prose.SPACED * first + prose.NOTHING + prose.SPACED * last


def _joined(*pieces: object) -> str:
    text = ""
    for piece in pieces:
        text = short_enough(f"{text}{piece}")
    return text
