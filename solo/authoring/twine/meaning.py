"""What a Twine expression means, as one of Solo's."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from typing import Protocol

from attrs import Factory, frozen

from solo.authoring.twine import formulas
from solo.authoring.twine.effects import Effects, Guard
from solo.authoring.twine.expressions import COMPARISONS
from solo.authoring.twine.formulas import (
    FALSE,
    TRUE,
    Formula,
    all_of,
    any_of,
    as_kind,
    call,
    chosen,
    compared,
    constant,
    negated,
    operation,
)
from solo.authoring.twine.nodes import Const, Expr, Op, Unsupported, Var, every_part
from solo.authoring.twine.variables import LISTS, SAME_TEXT, Value, Variables
from solo.script.limits import MOST_SIDES

LARGEST_PRODUCT = 10_000_000  # for a variable that multiplies itself, so that its square fits
WIDE_DIE = 10_000  # sides, for a range whose ends are known only in play
MOST_IN_A_LINE = 4  # options of a random pick; more take a line each

_CONTAINS = ("contains", ".includes", ".contains", ".has")
_ROUNDED = ("floor", "trunc", "num", "number", "parseint")
_UNKNOWN = {
    "unreadable": "Solo could not read it",
    "item": "it picks from a list or an object by a value",
    "length": "it measures something that is not a list",
}


class Place(Protocol):
    """What an expression may ask about the story."""

    name: str
    tags: tuple[str, ...]

    def visits(self, passage: str) -> Formula: ...
    def previous(self) -> Formula: ...
    def plain(self, text: str) -> str: ...


@frozen
class Meaning:
    """Works at one point of a passage. A roll there becomes an effect, under `guard`."""

    effects: Effects
    guard: Guard
    place: Place
    # A `switch` compares one roll many times, so each is kept, with what made it.
    _rolled: dict[int, tuple[Expr, Formula]] = Factory(dict)

    @property
    def variables(self) -> Variables:
        return self.effects.variables

    def test(self, value: Expr) -> Formula:
        return as_kind(self.of(value), bool)

    def number(self, value: Expr) -> Formula:
        return as_kind(self.of(value), int)

    def of(self, value: Expr) -> Formula:
        match value:
            case Const(float()):
                raise Unsupported("Solo has only whole numbers")
            case Const(str(text)):
                return constant(self.place.plain(text))
            case Const(int(number)):
                return constant(number)
            case Var(name):
                return self.effects.read(self.variable(name))
        assert isinstance(value, Op)
        if id(value) not in self._rolled and (rolled := self._chance(value)):
            self._rolled[id(value)] = value, rolled
        if id(value) in self._rolled:
            return self._rolled[id(value)][1]
        if found := self._logic(value) or self._arithmetic(value) or self._history(value):
            return found
        raise Unsupported(_UNKNOWN.get(value.name, f"Solo has nothing like `{value.name}` here"))

    def variable(self, name: str) -> str:
        known, owner = self.variables, name.rpartition(".")[0]
        if name in known.lists or known.fields.get(name):
            raise Unsupported("it uses a whole list or object as one value")
        if owner and (owner in known.lists or name not in known.given):
            raise Unsupported(f"no passage gives `{name}` a value that Solo can follow")
        return known.id(name, known.kind(name))

    def assign(self, name: str, value: Expr) -> None:
        known = self.variables
        if name in known.lists:
            held = {member: self.holds(value, member) for member in known.lists[name]}
            for member, test in held.items():
                self.effects.set(self._member(name, member), test, self.guard)
        elif isinstance(value, Var) and (fields := known.fields.get(value.name)):
            for field in fields:
                target, source = self.variable(f"{name}.{field}"), Var(f"{value.name}.{field}")
                self.effects.set(target, self.of(source), self.guard)
        else:
            formula = self._to_set(name, value)
            self.effects.set(self.variable(name), formula, self.guard)

    def holds(self, held: Expr, member: Value) -> Formula:
        """Whether a list has this in it."""
        match held:
            case Var(name) if name in self.variables.lists:
                return self.effects.read(self._member(name, member))
            case Op("+", args):
                return any_of([self.holds(arg, member) for arg in args])
            case Op("-", (whole, part)):
                return all_of([self.holds(whole, member), negated(self.holds(part, member))])
            case Op(name, items) if name in LISTS and not any(isinstance(i, Op) for i in items):
                return any_of([self._equal(item, Const(member)) for item in items])
            case Const(False):
                return FALSE
        raise Unsupported("Solo can follow only lists of plain words or numbers")

    def cases(self, value: Expr) -> Iterator[tuple[Formula, Expr]]:
        """The values that this may take, each with its condition. The first that holds is meant."""
        match value:
            case Op("either" | ".random") if options := self.variables.options(value):
                die = self._die(len(options))
                for face, option in enumerate(options, 1):
                    yield (
                        (TRUE if face == len(options) else compared(die, "==", constant(face))),
                        option,
                    )
            case Op("if" | "cond", (test, first, *rest)) if rest:
                yield self.test(test), first
                yield from self.cases(Op("cond", tuple(rest)) if len(rest) > 1 else rest[0])
            case _:
                yield TRUE, value

    def _member(self, name: str, member: Value) -> str:
        return self.variables.id(f"{name}\n{member}", bool, f"{name} {member}")

    def _to_set(self, name: str, value: Expr) -> Formula:
        match value:
            case Op("random", (Const(int()), Const(int())) as ends):
                return self._between(*map(self.number, ends), keep=False)
        formula, parts = self.of(value), list(every_part(value))
        grows = any(isinstance(part, Op) and part.name == "*" for part in parts)
        if formula.kind is int and parts.count(Var(name)) > (not grows):
            return call("min", formula, constant(LARGEST_PRODUCT))
        return formula

    def _equal(self, left: Expr, right: Expr) -> Formula:
        return compared(self.of(left), "==", self.of(right))

    def _logic(self, value: Op) -> Formula | None:
        match value.name, value.args:
            case "and", args:
                return all_of([self.test(arg) for arg in args])
            case "or", args:
                return any_of([self.test(arg) for arg in args])
            case "not" | "ndef", (arg,):
                return negated(self.test(arg))
            case "def", (arg,):
                return self.test(arg)
            case "attached", (Var(name) as arg,):  # any other value before a hook is a style
                return self.test(arg) if self.variables.kind(name) is bool else TRUE
            case sign, (left, right) if sign in COMPARISONS:
                return compared(self.of(left), sign, self.of(right))
            case name, (held, item) if name in _CONTAINS:
                return self._contains(held, item)
            case ".includesall" | ".includesany", (held, *items):
                join = all_of if value.name.endswith("all") else any_of
                return join([self._contains(held, item) for item in items])
            case "if" | "cond", (_, _, _, *_):
                return self._first_that_holds(value)
            case name, (arg,) if name in SAME_TEXT:
                return as_kind(self.of(arg), str)
            case "str" | "string" | "text", (_, *_):
                texts = [as_kind(self.of(arg), str) for arg in value.args]
                return reduce(lambda left, right: operation(left, "+", right), texts)
        return None

    def _first_that_holds(self, value: Op) -> Formula:
        *cases, (_, last) = [(test, self.of(option)) for test, option in self.cases(value)]
        if len(cases) >= MOST_IN_A_LINE and {option.kind for _, option in cases} == {last.kind}:
            variable = self.effects.spare(f"picked_{last.kind.__name__}", last.kind)
            for test, option in [(TRUE, last), *reversed(cases)]:
                self.effects.set(variable, option, (test,))
            return self.effects.read(variable)
        return reduce(lambda rest, case: chosen(case[0], case[1], rest), reversed(cases), last)

    def _contains(self, held: Expr, item: Expr) -> Formula:
        match held, item:
            case Op("history" | "visitedpassages"), Const(str(name)):
                return compared(
                    self.place.visits(name), ">", constant(int(name == self.place.name))
                )
            case Op("tags", ()) | Op("passage.tags"), Const(tag):
                return constant(tag in self.place.tags)
        if not self.variables.is_list(held):
            raise Unsupported("Solo cannot look inside text, or a list that it does not know")
        members = self.variables.members(held)
        if isinstance(item, Const):
            return self.holds(held, item.value) if not isinstance(item.value, float) else FALSE
        value = self.of(item)
        return any_of(
            [
                all_of([compared(value, "==", constant(each)), self.holds(held, each)])
                for each in members
            ]
        )

    def _arithmetic(self, value: Op) -> Formula | None:
        match value.name, value.args:
            case "+", (left, right):
                first, second = self.of(left), self.of(right)
                kind = str if str in (first.kind, second.kind) else int
                return operation(as_kind(first, kind), "+", as_kind(second, kind))
            case ("*", (Op("Math.random" | "random", ()), other)) | (
                "*",
                (other, Op("random", ())),
            ):
                return self._between(constant(0), operation(self.number(other), "-", constant(1)))
            case "*", _ if (fraction := _as_division(value)) is not value:
                return self.of(fraction)
            case "round" | "ceil", (arg,) if (fraction := _as_division(arg)) is not arg:
                return self.of(Op(value.name, (fraction,)))
            case "-" | "*", (left, right):
                return operation(self.number(left), value.name, self.number(right))
            case "/" | "%", (left, right):
                divisor = self.number(right)
                result = operation(self.number(left), value.name, divisor)
                return chosen(as_kind(divisor, bool), result, constant(0))
            case "ceil", (Op("/", (left, right)),):
                return self.of(Op("/", (Op("-", (Op("+", (left, right)), Const(1))), right)))
            case "round", (Op("/", (left, right)),):
                return self.of(Op("/", (Op("+", (left, Op("/", (right, Const(2))))), right)))
            case name, (arg,) if name in (*_ROUNDED, "round", "ceil"):
                return self.number(arg)
            case ("abs", (_,)) | ("min" | "max", (_, _, *_)):
                return call(value.name, *map(self.number, value.args))
            case "clamp" | ".clamp", (arg, low, high):
                return self.of(Op("max", (low, Op("min", (arg, high)))))
            case "length", (held,) if self.variables.is_list(held):
                members = self.variables.members(held)
                ones = [as_kind(self.holds(held, member), int) for member in members]
                return self._sum(ones)
        return None

    def _sum(self, terms: list[Formula]) -> Formula:
        total = terms[0] if terms else constant(0)
        for term in terms[1:]:
            total = (
                self.effects.kept("count", total) if total.size > formulas.LONGEST / 2 else total
            )
            total = operation(total, "+", term)
        return total

    def _chance(self, value: Op) -> Formula | None:
        match value.name, value.args:
            case "random", (high,):
                return self._between(constant(0), self.number(high))
            case "random", (low, high):
                return self._between(self.number(low), self.number(high))
            case "either" | ".random", _ if self.variables.options(value):
                return self._first_that_holds(value)
        return None

    def _die(self, sides: int) -> Formula:
        return self._between(constant(1), constant(sides))

    def _between(self, low: Formula, high: Formula, *, keep: bool = True) -> Formula:
        def once(roll: Formula) -> Formula:
            return self.effects.kept("rolled", roll, self.guard) if keep else roll

        if isinstance(low.value, int) and isinstance(high.value, int):
            least, most = sorted((low.value, high.value))
            if least == most:
                return low
            if most - least < MOST_SIDES and abs(least) < MOST_SIDES:
                return once(call("random", constant(least), constant(most)))
        sides = operation(call("abs", operation(high, "-", low)), "+", constant(1))
        offset = operation(once(call("random", constant(1), constant(WIDE_DIE))), "%", sides)
        return operation(call("min", low, high), "+", offset)

    def _history(self, value: Op) -> Formula | None:
        match value.name, value.args:
            case "visits" | "visit" | "visited", ():
                return self.place.visits(self.place.name)
            case ("visited" | "hasvisited", (Const(str(name)),)) | (
                "count",
                (Op("history"), Const(str(name))),
            ):
                return self.place.visits(name)
            case "visited" | "hasvisited", (_, _, *_):
                return call("min", *(self.of(Op("visited", (arg,))) for arg in value.args))
            case "passage" | "passage.name" | "State.passage", ():
                return constant(self.place.name)
            case "previous", ():
                return self.place.previous()
        return None


def _as_division(value: Expr) -> Expr:
    """`x * 0.5` needs no fractions as `x * 1 / 2`."""
    match value:
        case Op("*", (other, Const(float(share))) | (Const(float(share)), other)):
            over, under = Fraction(share).limit_denominator(1000).as_integer_ratio()
            return Op("/", (other if over == 1 else Op("*", (other, Const(over))), Const(under)))
    return value
