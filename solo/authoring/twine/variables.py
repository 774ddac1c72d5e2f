"""A story's variables. Twine's can hold anything, so each one's type is found from its uses.

An object becomes a variable for each property, and a list one for each thing that it may hold.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from keyword import kwlist
from typing import TypeAlias

from solo.authoring.twine.expressions import COMPARISONS
from solo.authoring.twine.ids import Ids, slug
from solo.authoring.twine.nodes import (
    Const,
    Expr,
    Link,
    Node,
    Op,
    Prompt,
    Set,
    Unsupported,
    Var,
    every_part,
    expressions_in,
)

Value: TypeAlias = str | int | bool
Kind: TypeAlias = type[str] | type[int] | type[bool]

LISTS = ("a", "array", "ds", "dataset")
# Solo compares text whatever its letter case and the spaces round it, so these change nothing.
SAME_TEXT: tuple[str, ...] = (
    "lowercase",
    "uppercase",
    "upperfirst",
    "trimmed",
    ".trim",
    ".toupperfirst",
)
SAME_TEXT += (".tolowercase", ".touppercase")
MOST_MEMBERS = 200  # of a list, or properties of an object
ROUNDS = 5  # of passing a type from one variable to another

_RESERVED = (*kwlist, "true", "false", "none", "hero", "end", "endif", "elif")
_RESERVED += ("cycle", "sequence", "random", "shuffle")
_WIDEST_FIRST: tuple[Kind, ...] = (str, int, bool)
_NUMBERS = "- * / % random floor ceil round trunc abs min max clamp .clamp num number parseint"
_NUMBERS += " length count visits visit visited"
_TESTS = (
    "and or not def ndef contains .includes .contains .has .includesall .includesany hasvisited"
)
_GIVES: dict[str, Kind] = {
    **dict.fromkeys((*COMPARISONS, *_TESTS.split()), bool),
    **dict.fromkeys(_NUMBERS.split(), int),
    **dict.fromkeys(("passage", "passage.name", "State.passage", "previous"), str),
    **dict.fromkeys(("str", "text", "string", *SAME_TEXT), str),
}


class Variables:
    def __init__(self, nodes: Iterable[Node]) -> None:
        self.given: dict[str, list[Expr]] = defaultdict(list)
        self.fields: dict[str, dict[str, None]] = defaultdict(dict)
        self.lists: dict[str, dict[Value, None]] = {}
        self.first: dict[str, Value] = {}  # by id: all that the adventure must declare
        self.ids = Ids(_RESERVED)
        self._by_name: dict[str, str] = {}
        self._kinds: dict[str, Kind] = {}
        self._compared: dict[str, list[Expr]] = defaultdict(list)
        for node in nodes:
            self._meet(node)
        for name in list(self.given):
            self._meet_field(name)
        for _ in range(ROUNDS):
            for name in [*self.given, *self._compared]:
                self._infer(name)

    def kind(self, name: str) -> Kind:
        """One that is only ever tested is a flag."""
        return self._kinds.get(name, int if name in self.given else bool)

    def is_followed(self, name: str) -> bool:
        """Whether any passage gives it a value that Solo can work out."""
        return any(self.kind_of(value) for value in self.given.get(name, ()))

    def options(self, pick: Op) -> list[Expr]:
        """What an `either` picks among. A list that is never changed may be spread in it."""
        return [option for arg in pick.args for option in self._spread(arg)]

    def _spread(self, value: Expr) -> Sequence[Expr]:
        match value:
            case Op("...", (inner,)):
                return self._spread(inner)
            case Op(name, items) if name in LISTS:
                return items
            case Var(name) if name in self.lists:
                match self.given[name]:
                    case [Op(made, items)] if made in LISTS:
                        return items
                raise Unsupported("it picks from a list that changes")
        return [value]

    def id(self, name: str, kind: Kind, stem: str = "") -> str:
        """Declares it, if this is its first use."""
        if name not in self._by_name:
            self._by_name[name] = self.new_id(stem or name)
            self.first[self._by_name[name]] = kind()
        return self._by_name[name]

    def new_id(self, stem: str) -> str:
        """Snippets are shown as variables are, so they share these."""
        name = slug(stem)
        return self.ids.new(name if name.isidentifier() else f"value_{name}".rstrip("_"))

    def constants(self, values: Iterable[Expr]) -> Iterator[Value]:
        """All that these may be, through any copies from other variables."""
        waiting, seen = list(values)[::-1], set()
        while waiting:
            match waiting.pop():
                case Const(value) if not isinstance(value, float):
                    yield value
                case Var(name) if name not in seen:
                    seen.add(name)
                    waiting += reversed(self.given.get(name, ()))
                case Op("if", (_, *args)) | Op("either" | "..." | ".random", args):
                    waiting += reversed(args)
                case Op(name, args) if name in LISTS:
                    waiting += reversed(args)

    def _meet(self, node: Node) -> None:
        match node:
            case Set(name, value):
                self.given[name].append(value)
            case Prompt(name) | Link(ask=name) if name:
                self.given[name].append(Const("…"))
        for value in expressions_in(node):
            for part in every_part(value):
                match part:
                    case Op(sign, (Var(name), other)) if sign in COMPARISONS:
                        self._compared[name].append(other)

    def _meet_field(self, name: str) -> None:
        for at, char in enumerate(name):
            if char == "." and len(self.fields[name[:at]]) < MOST_MEMBERS:
                self.fields[name[:at]][name[at + 1 :]] = None

    def _infer(self, name: str) -> None:
        values = self.given.get(name, [])
        for value in values:
            if self.is_list(value):
                members = self.lists.setdefault(name, {})
                for member in self.members(value):
                    if len(members) < MOST_MEMBERS:
                        members[member] = None
            elif isinstance(value, Var) and "." not in name:
                self._copy_fields(name, value.name)
        # 0 is what a variable holds before it is set, whatever it is for.
        telling = [each for each in values if each != Const(0) or self.kind_of(each) is bool]
        for evidence in (telling, self._compared.get(name, []), values):
            if kind := _widest(map(self.kind_of, evidence)):
                self._kinds[name] = kind
                return

    def _copy_fields(self, name: str, source: str) -> None:
        for field in list(self.fields.get(source, ())):
            if (value := Var(f"{source}.{field}")) not in self.given[f"{name}.{field}"][-20:]:
                self.given[f"{name}.{field}"].append(value)
                self._meet_field(f"{name}.{field}")

    def is_list(self, value: Expr) -> bool:
        match value:
            case Op("+" | "-", args):
                return any(map(self.is_list, args))
            case Op(name):
                return name in LISTS
        return isinstance(value, Var) and value.name in self.lists

    def members(self, value: Expr) -> list[Value]:
        """All that a list may hold."""
        match value:
            case Var(name):
                return list(self.lists.get(name, ()))
            case Op("+" | "-", args):
                return list(dict.fromkeys(each for arg in args for each in self.members(arg)))
        return list(dict.fromkeys(self.constants([value])))

    def kind_of(self, value: Expr) -> Kind | None:
        match value:
            case Const(constant):
                return int if isinstance(constant, float) else type(constant)
            case Var(name) if name in self.lists:
                return _widest(map(type, self.lists[name]))
            case Var(name):
                return self._kinds.get(name)
            case Op("cond", args):
                return self.kind_of(Op("either", (*args[1::2], *args[-1:])))
            case Op("if", (_, *args)) | Op("+" | "either" | ".random" | "..." | "a", args):
                return _widest(map(self.kind_of, args))
        return _GIVES.get(value.name)


def _widest(kinds: Iterable[type | None]) -> Kind | None:
    met = set(kinds)
    return next((kind for kind in _WIDEST_FIRST if kind in met), None)
