"""Where each choice leads, in words for a proofreader."""

from collections.abc import Iterator

from rules.names import fold, listed
from rules.schema import KeyPath
from solo.adventure.choices import Choice, Route
from solo.adventure.model import Adventure
from solo.adventure.rounds import Round
from solo.adventure.scenes import Scene, shared_menus
from solo.adventure.ways import Draw, Move, Way
from solo.script.prose import harmless

_STAYS = ["(stays here)"]
_SHARED = ["(back to the scene that offers it)"]


def leads_of(adventure: Adventure) -> dict[KeyPath, tuple[str, ...]]:
    """By each choice's origin: one line, or one for each outcome of its check or fight."""
    # For each set of choices, where one of them goes that has no way of its own.
    after: dict[Scene | Round | None, list[str]] = {None: _STAYS}
    sets: list[tuple[Route, list[str]]] = []
    menus = shared_menus(adventure.scenes)
    for name, scene in adventure.scenes.items():
        is_shared = name in menus
        after[scene] = _places(scene.next, [] if is_shared else _STAYS) + _SHARED * is_shared
        sets.append((scene, after[scene]))
    for own in adventure.rounds.values():
        home = adventure.scenes[own.origin[2]] if fold(own.origin[1]) == "scene" else None
        beyond = after[own.outer or home] if own.answers_outer else _STAYS
        after[own] = _places(own.route.next, beyond)
        sets.append((own.route, after[own]))
    return {
        choice.origin: tuple(map(harmless, _lines(adventure, choice, otherwise)))
        for route, otherwise in sets
        for choice in route.choice.values()
    }


def _lines(adventure: Adventure, choice: Choice, otherwise: list[str]) -> Iterator[str]:
    own = _places(choice, otherwise)
    if not choice.rolls:
        yield f"→ {listed(own, 'or')}"
    for result, outcome in choice.results.items():
        yield f"{result.replace('_', ' ')} → {listed(_places(outcome, own), 'or')}"
    shared = {name: adventure.costs[name] for name in choice.costs}
    for name, cost in {**shared, **choice.cost}.items():
        if places := _places(cost, []):
            yield f"the cost {name} → {listed(places, 'or')}"


def _places(route: Route | None, otherwise: list[str]) -> list[str]:
    if route is None:
        return otherwise
    places = []
    for branch in route.then:
        places += _places(branch, otherwise)
        if branch.if_ is None:
            break
    else:
        places += [_place(route.way)] if route.way else otherwise
    return list(dict.fromkeys(places))


def _place(way: Way) -> str:
    match way:
        case Way(move=Move.OFFER):
            return "(more choices)"
        case Way(move=Move.RETURN):
            return "(returns)"
        case Way(scene=Draw(draw=tag, else_=other)):
            scene = f"a scene tagged {tag}" + (f", or else {other}" if other else "")
        case _:
            scene = str(way.scene)
    return f"{scene} (and back)" if way.move in (Move.CALL, Move.FLASHBACK) else scene
