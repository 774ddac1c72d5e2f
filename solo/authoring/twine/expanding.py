"""Printing and including by a computed value, said again with conditions and plain values."""

import re
from collections.abc import Callable, Iterator, Sequence

from solo.authoring.twine.nodes import (
    Branch,
    Break,
    Const,
    Expr,
    If,
    Include,
    Node,
    Nodes,
    Op,
    Show,
    Unsupported,
    Var,
    Words,
)
from solo.authoring.twine.prose import Pick
from solo.authoring.twine.routes import Routes
from solo.authoring.twine.statements import when
from solo.authoring.twine.variables import Variables

MOST_PASSAGES = 50  # that one variable may name, to be included
MOST_IN_A_LINE = 12  # things that a list may hold; more are printed one under another

_MARKUP = re.compile(r"[|{}\[<$_\\&*\n]|//|''|\(\S+:")


def plain_pick(value: Expr, variables: Variables) -> Pick | None:
    """Plain words can be picked with no roll."""
    if not (isinstance(value, Op) and value.name in ("either", ".random")):
        return None
    options = variables.options(value)
    texts = tuple(str(each.value) for each in options if isinstance(each, Const))
    is_plain = len(texts) == len(options) and not any(map(_MARKUP.search, texts))
    return Pick(texts) if is_plain and "".join(texts).strip() else None


def printed(show: Show, variables: Variables, read: Callable[[str], Nodes]) -> Nodes | None:
    """None if the value can be shown as it is. `read` parses the story's markup."""
    value, source = show.value, show.source
    match value:
        case Const(str(text)):
            return read(text)
        case Const(float(number)):
            return (Words(str(number)),)
        case Op(".join" | "joined", args) if lists := [*filter(variables.is_list, args)]:
            return tuple(_listed(lists[0], variables, source))
        case _ if variables.is_list(value):
            return tuple(_listed(value, variables, source))
        case Op("+" | "str" | "string" | "text", args) if variables.kind_of(value) is str:
            return tuple(Show(arg, source) for arg in args)
        case Var(name) if not variables.is_followed(name):
            if name.startswith("_") and name not in variables.given:
                return (Words(source),)  # as in _an underlined_ phrase
            raise Unsupported(f"no passage gives `{name}` a value that Solo can follow")
    return _by_cases(_cases(value, variables), Show, source)


def included(include: Include, variables: Variables, routes: Routes) -> Nodes:
    target, cases = include.target, _cases(include.target, variables)
    if isinstance(target, Var) and len(names := routes.named_by(target.name)) <= MOST_PASSAGES:
        cases = [(Op("==", (target, Const(name))), Const(name)) for name in names]
    if nodes := _by_cases(cases, Include, include.source):
        return nodes
    raise Unsupported("the passage's name is worked out in play")


def _cases(value: Expr, variables: Variables) -> Sequence[tuple[Expr | None, Expr]]:
    match value:
        case Op("either" | ".random") if options := variables.options(value):
            die = Op("random", (Const(1), Const(len(options))))
            tests = [Op("==", (die, Const(face))) for face in range(1, len(options))]
            return list(zip([*tests, None], options, strict=True))
        case Op("if" | "cond", args) if len(args) % 2 and len(args) > 1:
            return [*zip(args[:-1:2], args[1::2], strict=True), (None, args[-1])]
    return []


def _by_cases(
    cases: Sequence[tuple[Expr | None, Expr]], kind: type[Show] | type[Include], source: str
) -> Nodes | None:
    branches = tuple(Branch(test, (kind(value, source),), source) for test, value in cases)
    return (If(branches),) if branches else None


def _listed(held: Expr, variables: Variables, source: str) -> Iterator[Node]:
    members = [Const(member) for member in variables.members(held)]
    tests = [Op("contains", (held, member)) for member in members]
    for at, member in enumerate(members):
        comma = when(Op("or", tuple(tests[:at])), (Words(", "),), source)
        before = (Break(),) if len(members) > MOST_IN_A_LINE else (comma,) * bool(at)
        yield when(tests[at], (*before, Show(member, source)), source)
