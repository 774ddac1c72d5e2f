"""Warnings of what plays, but not as it was meant: idle choices, and branches out of order."""

import re
from collections.abc import Iterator, Sequence

from rules.schema import Code, Flaw, KeyPath
from solo.adventure.choices import Action, Choice, Outcome, Route
from solo.adventure.model import Adventure
from solo.adventure.scenes import shared_menus
from solo.authoring.possible import Possible
from solo.graph.edges import trials

_TAG = re.compile(r"\{\{|\{\s*(if|elif|end)\b([^{}]*)\}", re.IGNORECASE)


def idle_choices(adventure: Adventure) -> Iterator[Flaw]:
    menus = shared_menus(adventure.scenes)
    led_on = menus if any(each.next and each.include for each in adventure.scenes.values()) else ()
    for name, scene in adventure.scenes.items():
        for choice in filter(does_nothing, () if scene.next else scene.choice.values()):
            counted = ("choice", choice.name) in adventure.named
            makes_way = (choice.once or choice.rolls) and (scene.else_ or name in menus)
            if not (counted or makes_way or _switched_off(adventure, choice) or name in led_on):
                message = (
                    f'The choice "{name}.{choice.id}" leads nowhere, says nothing and changes '
                    'nothing. Add goto = "some_scene", or say = "…" to stay here.'
                )
                yield Flaw(Code.IDLE_CHOICE, message, choice.origin)


def idle_actions(adventure: Adventure) -> Iterator[Flaw]:
    """A fight's own actions that do nothing, or that put out someone who is not in it."""
    for trial in trials(adventure):
        if not trial.fight:
            continue
        present = {each.who for each in trial.fight.foes + trial.fight.allies}
        for name, action in trial.action.items():
            parts: list[Action | Outcome] = [action, *action.cost.values()]
            parts += action.results.values()
            if all(map(_is_empty, parts)):
                message = f'The action "{name}" says nothing and changes nothing. Add do or say.'
                yield Flaw(Code.IDLE_CHOICE, message, action.origin)
            for part in parts:  # which grows
                parts += part.then
                for effect, who in part.do.calls if part.do else ():
                    if effect == "put_out" and who and who not in present:
                        message = f'The action "{name}" puts out "{who}", who is not in this fight.'
                        yield Flaw(Code.IDLE_CHOICE, message, action.origin)


def does_nothing(choice: Choice) -> bool:
    if choice.ask or choice.plays or choice.fight or choice.cost or choice.costs:
        return False
    return _is_empty(choice) and all(map(_is_empty, choice.results.values()))


def _is_empty(route: Action | Choice | Outcome) -> bool:
    return not (route.way or route.do or route.say) and all(map(_is_empty, route.then))


def _switched_off(adventure: Adventure, choice: Choice) -> bool:
    """By a bare `false`, as for a door that is shown and never opens."""
    for key, test in (("if", choice.if_), ("needs", choice.needs)):
        written = adventure.manuscript.condition_at((*choice.origin, key))
        if test and (written is None or written[0].strip().lower() == "false"):
            return True
    return False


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
