"""Solo's expressions, put together with their types known and no more brackets than they need."""

from collections.abc import Callable, Container, Iterable
from enum import IntEnum
from functools import lru_cache

from attrs import define, evolve, frozen

from solo.authoring.twine.nodes import Unsupported
from solo.authoring.twine.variables import Kind, Value
from solo.script.limits import LARGEST_NUMBER
from solo.script.prose import harmless

# These leave room, within Solo's own limits, for a variable's name and a condition beside them.
LONGEST, DEEPEST = 850, 30
_COPY = len("_before_99")
_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_KINDS: dict[Kind, str] = {str: "text", int: "a number", bool: "true or false"}


class Level(IntEnum):
    CHOICE, OR, AND, NOT, COMPARISON, SUM, PRODUCT, ATOM = range(8)


_FLAT = (Level.OR, Level.AND, Level.SUM, Level.PRODUCT)  # a run of these is not nesting


@define(eq=False)
class Reading:
    """A variable, as it stood at one point of a passage.

    Solo runs all of a scene's effects before it shows the text. So a value that is shown, and then
    changed, must be copied first.
    """

    id: str
    new_copy: Callable[[], str]
    is_overwritten: bool = False
    copy: str = ""

    def spelled(self, changing: Container[str]) -> str:
        if not self.is_overwritten and self.id not in changing:
            return self.id
        self.copy = self.copy or self.new_copy()
        return self.copy


@frozen
class Formula:
    kind: Kind
    parts: tuple[str | Reading, ...]
    level: Level = Level.ATOM
    value: Value | None = None  # if it is a constant
    opposite: "Formula | None" = None
    depth: int = 0
    spares_links: bool = False  # a link that stands under this condition is offered regardless

    def spelled(self, changing: Container[str] = ()) -> str:
        """`changing` holds the variables that may be set before this is worked out."""
        return "".join(
            each if isinstance(each, str) else each.spelled(changing) for each in self.parts
        )

    @property
    def size(self) -> int:
        return sum(
            len(each) if isinstance(each, str) else len(each.id) + _COPY for each in self.parts
        )


@lru_cache(maxsize=4096, typed=True)  # each change to a list looks at all that it may hold
def constant(value: Value) -> Formula:
    if isinstance(value, str):
        value = " ".join(
            harmless(value).replace("\u2028", "\n").replace("\u2029", "\n").split("\n")
        )
        value = value.replace("'", "’") if '"' in value else value
        quote = '"' if "'" in value else "'"
        written = quote + value.replace("\\", "\\\\") + quote
    elif abs(value) > LARGEST_NUMBER:
        raise Unsupported("its number is too large")
    else:
        written = str(value).lower()
    return evolve(built(type(value), Level.ATOM, written), value=value)


def built(kind: Kind, level: Level, *pieces: str | Formula) -> Formula:
    inner = [piece for piece in pieces if isinstance(piece, Formula)]
    parts = (part for each in pieces for part in ((each,) if isinstance(each, str) else each.parts))
    depths = [each.depth + (each.level != level or level not in _FLAT) for each in inner]
    spares_links = any(each.spares_links for each in inner)
    formula = Formula(
        kind, tuple(parts), level, depth=max(depths, default=0), spares_links=spares_links
    )
    if formula.size > LONGEST or formula.depth > DEEPEST:
        raise Unsupported("it is too long for one expression")
    return formula


TRUE, FALSE = constant(True), constant(False)
GUESS = Formula(bool, ("false",), spares_links=True)  # for a condition that is not carried over


def bracketed(formula: Formula, level: int) -> Formula:
    return formula if formula.level >= level else built(formula.kind, Level.ATOM, "(", formula, ")")


def call(name: str, *args: Formula) -> Formula:
    return built(int, Level.ATOM, f"{name}(", *_parted(args, ", "), ")")


def _parted(formulas: Iterable[Formula], word: str) -> list[str | Formula]:
    pieces: list[str | Formula] = []
    for formula in formulas:
        pieces += word, formula
    return pieces[1:]


def operation(left: Formula, sign: str, right: Formula) -> Formula:
    level = Level.SUM if sign in "+-" else Level.PRODUCT
    return built(left.kind, level, bracketed(left, level), f" {sign} ", bracketed(right, level + 1))


def compared(left: Formula, sign: str, right: Formula) -> Formula:
    if left.value is not None and right.value is not None and sign in ("==", "!="):
        return constant((left.value == right.value) == (sign == "=="))
    if left.kind is not right.kind:
        if right.value is None and (left.value is not None or left.kind is bool):
            left = as_kind(left, right.kind)
        else:
            right = as_kind(right, left.kind)
    if right.kind is bool and right.value is not None and sign in ("==", "!="):
        return left if right.value == (sign == "==") else negated(left)
    left, right = bracketed(left, Level.SUM), bracketed(right, Level.SUM)
    opposite = built(bool, Level.COMPARISON, left, f" {_OPPOSITE[sign]} ", right)
    return evolve(built(bool, Level.COMPARISON, left, f" {sign} ", right), opposite=opposite)


def negated(test: Formula) -> Formula:
    if test.value is not None:
        return constant(not test.value)
    parts = test.parts if test.level is Level.ATOM else ("(", *test.parts, ")")
    wrapped = evolve(test, parts=("not ", *parts), level=Level.NOT, depth=test.depth + 1)
    opposite = test.opposite or wrapped
    return evolve(opposite, opposite=evolve(test, opposite=None), spares_links=test.spares_links)


def all_of(tests: Iterable[Formula]) -> Formula:
    return _joined(tests, " and ", Level.AND, TRUE)


def any_of(tests: Iterable[Formula]) -> Formula:
    return _joined(tests, " or ", Level.OR, FALSE)


def _joined(tests: Iterable[Formula], word: str, level: Level, idle: Formula) -> Formula:
    kept = [test for test in dict.fromkeys(tests) if test.value is not idle.value]
    if deciding := [test for test in kept if test.value is not None]:
        return deciding[0]
    if any(test.opposite and test.opposite.parts == kept[0].parts for test in kept):
        return constant(not idle.value)
    if len(kept) < 2:
        return kept[0] if kept else idle
    return built(bool, level, *_parted((bracketed(test, level) for test in kept), word))


def chosen(test: Formula, first: Formula, second: Formula) -> Formula:
    if test.value is not None:
        return first if test.value else second
    kind = next(kind for kind in _KINDS if kind in (first.kind, second.kind))
    if kind is bool and first.value is not None:
        return any_of([second, test]) if first.value else all_of([second, negated(test)])
    first, test = bracketed(as_kind(first, kind), Level.OR), bracketed(test, Level.OR)
    return built(kind, Level.CHOICE, first, " if ", test, " else ", as_kind(second, kind))


def as_kind(formula: Formula, kind: Kind) -> Formula:
    """As JavaScript would take it, but that an unset variable's 0 is no text at all."""
    if formula.kind is kind:
        return formula
    if (value := formula.value) is not None:
        if kind is str:
            return constant(str(value).lower() if value else "")
        if kind is bool or not isinstance(value, str):
            return constant(kind(value))
        if value.isdecimal() and len(value) < len(str(LARGEST_NUMBER)):
            return constant(int(value))
    elif kind is bool:
        return compared(formula, "!=", constant(formula.kind()))
    elif formula.kind is bool:
        return chosen(formula, as_kind(TRUE, kind), as_kind(FALSE, kind))
    raise Unsupported(f"it uses {_KINDS[formula.kind]} as {_KINDS[kind]}")
