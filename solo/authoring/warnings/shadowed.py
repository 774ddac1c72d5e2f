"""Warnings of a branch that is never taken, because an earlier one always is."""

import re
from collections.abc import Iterator, Sequence

from rules.schema import Code, Flaw, KeyPath
from solo.adventure.choices import Outcome, Route
from solo.adventure.model import Adventure
from solo.authoring.warnings.possible import Possible
from solo.graph.edges import trials

_TAG = re.compile(r"\{\{|\{\s*(if|elif|end)\b([^{}]*)\}", re.IGNORECASE)


def shadowed(adventure: Adventure, possible: Possible) -> Iterator[Flaw]:
    for route, path in _routes(adventure):
        if len(route.then) > 1:
            yield from _in_then(adventure, possible, route, path)
    for text, path in adventure.manuscript.texts:
        for chain in _chains(text.source) if len(text.conditions) > 1 else ():
            sources = [tag[2] for tag in chain]
            for number, earlier in possible.shadowed(sources):
                message = _never_taken(sources[number], earlier)
                yield Flaw(Code.SHADOWED, message, path, chain[number].start())


def _routes(adventure: Adventure) -> Iterator[tuple[Route, KeyPath]]:
    """Each that holds other outcomes, and where it is. The path has no `then` in it."""
    found: list[tuple[Route | None, KeyPath]] = []
    for trial in trials(adventure):
        found.append((trial, trial.origin))
        if trial.rolls:
            found += [(outcome, (*trial.origin, key)) for key, outcome in trial.results.items()]
            found += [(cost, cost.origin) for cost in trial.cost.values()]
    found += [(cost, cost.origin) for cost in adventure.costs.values()]
    for name, clock in adventure.clocks.items():
        if path := adventure.manuscript.things.get(("clock", name)):
            found.append((clock.full, (*path, "full")))
    for route, path in found:  # which grows
        if route and (route.then or route.else_ or route.next):
            yield route, path
            found += [(branch, (*path, number)) for number, branch in enumerate(route.then)]
            found += [(route.else_, (*path, "else")), (route.next, (*path, "next"))]


def _in_then(
    adventure: Adventure, possible: Possible, route: Route, path: KeyPath
) -> Iterator[Flaw]:
    written = []
    for number, branch in enumerate(route.then):
        if found := adventure.manuscript.condition_at((*path, number, "if")):
            written.append(found)
        elif branch.if_ is None and number + 1 < len(route.then):
            message = (
                f"Outcome {number + 1} of this list has no if, so none after it is ever taken. "
                "Put it last, or give it an if."
            )
            key = () if isinstance(route, Outcome) else ("then",)
            yield Flaw(Code.SHADOWED, message, (*path, *key, number))
            break
    for number, earlier in possible.shadowed([source for source, _ in written]):
        yield Flaw(Code.SHADOWED, _never_taken(written[number][0], earlier), written[number][1])


def _chains(text: str) -> list[list[re.Match[str]]]:
    """Each `{if}` of a text, with its `{elif}`s."""
    chains: list[list[re.Match[str]]] = []
    unclosed = []
    for tag in _TAG.finditer(text):
        word = (tag[1] or "").lower()
        if word == "if":
            chains.append([tag])
            unclosed.append(chains[-1])
        elif word == "elif" and unclosed:
            unclosed[-1].append(tag)
        elif word == "end" and unclosed:
            unclosed.pop()
    return chains


def _never_taken(source: str, earlier: Sequence[str]) -> str:
    first = " or ".join(f"`{each.strip()}`" for each in earlier)
    return (
        f"`{source.strip()}` never gets its turn: whenever it is true, so is {first}, "
        "which comes first. Move it up, or change one of them."
    )
