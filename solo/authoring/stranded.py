"""Warnings of where a player is left stranded: with no choice left, or in a call with no end."""

from collections.abc import Collection, Iterator
from functools import cache

from rules.schema import Code
from solo.adventure.model import Adventure
from solo.adventure.problems import Finding
from solo.adventure.routes import Move, Route
from solo.adventure.scenes import Choice, Scene
from solo.graph.edges import (
    CALLS,
    RESULTS,
    RETURNED,
    Edge,
    distances,
    edges_of_route,
    reversed_graph,
    successors,
    traps,
)


def used_up(adventure: Adventure, edges: list[Edge], among: Collection[str]) -> Iterator[Finding]:
    """Whatever might lead away, such as a condition or a clock, is trusted to."""
    # A call from which no ending can be reached, but for its return, can only come back.
    comes_back = traps(adventure, successors(e for e in edges if e.target != RETURNED))
    moves_on = {edge.source for edge in edges if edge.choice is None}

    def stays(route: Route) -> bool:
        return all(
            edge.kind in CALLS and edge.target in comes_back
            for edge in edges_of_route(adventure, route)
        )

    def is_spent_here(choice: Choice) -> bool:
        outcomes = [outcome for result in RESULTS if (outcome := getattr(choice, result))]
        goes = choice.once or choice.flashback or (outcomes and not choice.retry)
        return bool(goes) and stays(choice) and (not outcomes or any(map(stays, outcomes)))

    for name in among:
        scene = adventure.scenes[name]
        if not scene.choice or scene.else_ or name in moves_on:
            continue
        if all(map(is_spent_here, scene.choice.values())):
            yield Finding(Code.TRAP, _used_up(scene), scene.origin)


def _used_up(scene: Scene) -> str:
    rolled = any(choice.check or choice.fight for choice in scene.choice.values())
    mend = "Give each outcome a goto, add retry = true" if rolled else "Add a choice with a goto"
    return (
        f'Every choice in "{scene.id}" can be used up, leaving the player stuck. '
        f'{mend}, or give the scene else = "some_scene".'
    )


def never_back(
    adventure: Adventure, edges: list[Edge], among: Collection[str]
) -> Iterator[Finding]:
    """A call may be meant to end in `leave` or an ending, and a flashback in `leave`."""
    # The return of an inner call ends only that call.
    level = [edge for edge in edges if edge.kind not in CALLS]
    returning = distances(reversed_graph(successors(level)), [RETURNED])
    gotos = successors(edge for edge in level if edge.move is Move.GOTO)
    leaving = {edge.source for edge in level if edge.kind == "goto" and edge.move is Move.LEAVE}
    onward = cache(lambda name: distances(gotos, [name]))
    messages = {}
    for edge in edges:
        if edge.kind not in CALLS or edge.source not in among or edge.target in returning:
            continue
        name = edge.target
        if edge.source in onward(name):
            fault = f'goes back to "{edge.source}" by goto'
        elif edge.kind == "flashback" and leaving.isdisjoint(onward(name)):
            fault = "reaches no return"
        else:
            continue
        messages[name] = (
            f'The scene "{name}" {fault}, so the {edge.kind} never ends. End it with return = true.'
        )
    for name, message in messages.items():
        yield Finding(Code.TRAP, message, adventure.scenes[name].origin)
