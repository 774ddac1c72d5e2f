"""What a passage says and does, in terms that Harlowe and SugarCube share."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TypeAlias

from attrs import frozen


class Unsupported(Exception):
    """Something that Solo cannot say. The message tells the writer why."""


@frozen
class Const:
    value: str | int | float | bool


@frozen
class Var:
    name: str  # `gold`, `_temporary`, or `player.health`


@frozen
class Op:
    """An operator, macro or function. A method's name starts with a dot."""

    name: str
    args: "tuple[Expr, ...]" = ()


Expr: TypeAlias = Const | Var | Op
UNREADABLE, PREVIOUS = Op("unreadable"), Op("previous")


@frozen
class Words:
    text: str


@frozen
class Break:
    """The end of a line."""


@frozen
class Emphasis:
    stars: str
    on: bool


@frozen
class Show:
    value: Expr
    source: str


@frozen
class Set:
    name: str
    value: Expr
    source: str


@frozen
class Branch:
    condition: Expr | None
    body: "Nodes"
    source: str


@frozen
class If:
    branches: tuple[Branch, ...]
    continues: bool = False  # the last If, with text between them


@frozen
class Link:
    """Taking it runs `body`, which may end in a Goto."""

    label: "Nodes"
    body: "Nodes"
    repeats: bool = False
    in_prose: bool = True
    ask: str = ""  # a variable that the player fills in


@frozen
class Prompt:
    """A question that the rest of the passage waits for."""

    name: str
    question: "Nodes"


@frozen
class Goto:
    target: Expr
    source: str


@frozen
class Include:
    target: Expr
    source: str


@frozen
class Picture:
    address: str
    alt: str
    source: str


@frozen
class Lost:
    """What was not carried over. With no reason, it is a comment of the writer's."""

    source: str
    why: str = ""


Node: TypeAlias = (
    Words | Break | Emphasis | Show | Set | If | Link | Prompt | Goto | Include | Picture | Lost
)
Nodes: TypeAlias = tuple[Node, ...]


def every_node(nodes: Iterable[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        if isinstance(node, If):
            for branch in node.branches:
                yield from every_node(branch.body)
        elif isinstance(node, Link):
            yield from every_node(node.label + node.body)


def every_part(value: Expr) -> Iterator[Expr]:
    waiting = [value]
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, Op):
            waiting += reversed(part.args)


def literal_of(value: Expr) -> str | None:
    return value.value if isinstance(value, Const) and isinstance(value.value, str) else None


def words_of(nodes: Iterable[Node]) -> str:
    return " ".join(_words(nodes).split())


def as_text(nodes: Iterable[Node]) -> tuple[str, bool]:
    """The words of some markup, and whether they are all that it says."""
    every = list(every_node(nodes))
    return _words(every), all(isinstance(node, Words | Break | Emphasis) for node in every)


def _words(nodes: Iterable[Node]) -> str:
    return "".join(
        each.text if isinstance(each, Words) else " " * (each == Break()) for each in nodes
    )


def expressions_in(node: Node) -> list[Expr]:
    match node:
        case Show(value) | Set(_, value) | Goto(value) | Include(value):
            return [value]
        case If(branches):
            return [branch.condition for branch in branches if branch.condition]
    return []


def source_of(nodes: Iterable[Node]) -> str:
    """Much as they were written, for a comment."""
    sources = map(_source, every_node(nodes))
    return "".join(source for source, _ in groupby(sources))  # several may come from one macro


def _source(node: Node) -> str:
    match node:
        case Words(text):
            return text
        case If(branches):
            return "".join(branch.source for branch in branches)
        case Show() | Set() | Goto() | Include() | Picture() | Lost():
            return node.source
    return "\n" if isinstance(node, Break) else ""
