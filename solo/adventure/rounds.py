"""Rounds: the sets of choices that stand within an outcome, and what is around each."""

from collections.abc import Iterable, Iterator

from attrs import frozen

from rules.schema import KeyPath, derived
from solo.adventure.choices import Choice, Route, Trial
from solo.adventure.menu import Part, parts_of
from solo.adventure.scenes import Scene
from solo.adventure.ways import place_of


@frozen(eq=False)
class Round:
    route: Route  # the outcome that holds its choices, its `else` and its `next`
    outer: "Round | None"  # the set around it, if that is not the scene's own
    answers_outer: bool  # whether that set's `next` is due when this one is over
    origin: KeyPath = derived(lambda own: next(iter(own.route.choice.values())).origin[:-2])
    place: str = derived(lambda own: place_of(own.origin))
    menu: tuple[Part, ...] = derived(lambda own: parts_of(own.route.choice.values()))


def rounds_in(routes: Iterable[Route | None]) -> Iterator[Round]:
    """In the order of the story. `routes` are scenes, and outcomes that stand outside any."""
    for route in filter(None, routes):
        yield from _rounds(route, None, answers=False)


def choices_in(route: Route) -> Iterator[Choice]:
    """Its own and those within them, at any depth."""
    if isinstance(route, Scene):
        yield from route.choice.values()
    for each in rounds_in([route]):
        yield from each.route.choice.values()


def _rounds(route: Route, outer: Round | None, *, answers: bool) -> Iterator[Round]:
    before: list[Route] = [*route.then]
    if isinstance(route, Trial) and route.rolls:
        before += [*route.cost.values(), *route.action.values(), *route.results.values()]
    for outcome in before:
        yield from _rounds(outcome, outer, answers=answers)
    own = None
    if route.choice and not isinstance(route, Scene):
        yield (own := Round(route, outer, answers))
    for answer in filter(None, [*route.choice.values(), route.else_]):
        if answer.choice or answer.then or (isinstance(answer, Trial) and answer.rolls):
            yield from _rounds(answer, own, answers=True)
    if route.next:
        yield from _rounds(route.next, outer, answers=answers)
