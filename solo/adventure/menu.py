"""Whether a choice is on offer, how it is worded, and whether it is locked."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import Protocol, TypeAlias

from rules.prompts import Option
from rules.ruleset import AnyRuleset
from rules.world import AnyWorld
from solo.adventure.choices import Choice
from solo.script.prose import label


class Chooser(AnyWorld, Protocol):
    """What a menu needs of the story's state."""

    ruleset: AnyRuleset

    def count(self, key: str) -> int: ...


Options: TypeAlias = tuple[Option, ...]
Shown: TypeAlias = Callable[[Chooser], bool]
Lock: TypeAlias = Callable[[Chooser], str | None]  # gives the reason
# A run of choices, and when it is shown. One whose option varies is a run by itself.
Part: TypeAlias = tuple[Shown | None, Options | Callable[[Chooser], Options]]


def parts_of(choices: Iterable[Choice]) -> tuple[Part, ...]:
    """So that at each turn only the choices that can vary are looked at."""
    parts: list[Part] = []
    plain: list[Option] = []
    for choice in choices:
        shown, locks = _shown(choice), tuple(_locks(choice))
        if locks or not choice.text.fixed:
            parts += (None, tuple(plain)), (shown, partial(_worked_out, choice, locks))
        elif shown:
            parts += (None, tuple(plain)), (shown, (_option(choice.id, choice.text.fixed),))
        else:
            plain.append(_option(choice.id, choice.text.fixed))
            continue
        plain = []
    return tuple([part for part in (*parts, (None, tuple(plain))) if part[1]])


def _shown(choice: Choice) -> Shown | None:
    test = choice.if_
    if choice.once or choice.flashback:
        return lambda game: not game.count(choice.place) and (test is None or test(game))
    return test


def _locks(choice: Choice) -> Iterator[Lock]:
    if choice.needs:
        yield partial(_needs, choice)
    if choice.check and choice.check.gate:
        yield choice.check.gate
    if choice.flashback:
        yield partial(_flashback, choice)


def _worked_out(choice: Choice, locks: tuple[Lock, ...], game: Chooser) -> Options:
    option = _option(choice.id, choice.text.show(game))
    for lock in locks:
        if reason := lock(game):
            return (Option(option.id, option.text, reason),)
    return (option,)


def _needs(choice: Choice, game: Chooser) -> str | None:
    if choice.needs and choice.needs(game):
        return None
    return (choice.locked and label(choice.locked.show(game))) or "You cannot do this now."


def _flashback(choice: Choice, game: Chooser) -> str | None:
    price, can_pay = game.ruleset.flashback_price(game, choice.effort)
    return None if can_pay else f"This flashback takes {price}."


@lru_cache(maxsize=4096)  # many choices are worded alike, and a label that varies has few forms
def _option(choice_id: str, text: str) -> Option:
    return Option(choice_id, label(text))
