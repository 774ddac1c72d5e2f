"""Whether a choice is on offer, how it is worded, and whether it is locked."""

from collections.abc import Callable, Iterable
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
Part: TypeAlias = Options | Callable[[Chooser], Options]  # a run that never varies, or one choice
Rule: TypeAlias = Callable[[Chooser, Choice, Option], Option | None]  # None hides it


def parts_of(choices: Iterable[Choice]) -> tuple[Part, ...]:
    """So that at each turn only the choices that can vary are looked at."""
    parts: list[Part] = []
    fixed: list[Option] = []
    for choice in choices:
        option, rules = _option(choice.id, choice.text.fixed), _rules_for(choice)
        if rules:
            parts += tuple(fixed), partial(_offered, choice, option, rules)
            fixed = []
        else:
            fixed.append(option)
    return tuple(filter(None, [*parts, tuple(fixed)]))


def _rules_for(choice: Choice) -> tuple[Rule, ...]:
    """The first to lock a choice gives the reason."""
    rules: tuple[tuple[object, Rule], ...] = (
        (choice.once or choice.flashback, _once),
        (choice.if_, _if),
        (not choice.text.fixed, _worded),
        (choice.needs, _needs),
        (choice.check and choice.check.gate, _gate),
        (choice.flashback, _flashback),
    )
    return tuple([rule for applies, rule in rules if applies])


def _offered(choice: Choice, option: Option, rules: tuple[Rule, ...], game: Chooser) -> Options:
    for rule in rules:
        if (changed := rule(game, choice, option)) is None:
            return ()
        if (option := changed).locked:
            break
    return (option,)


def _once(game: Chooser, choice: Choice, option: Option) -> Option | None:
    return None if game.count(choice.place) else option


def _if(game: Chooser, choice: Choice, option: Option) -> Option | None:
    return option if choice.if_ and choice.if_(game) else None


def _worded(game: Chooser, choice: Choice, _option_so_far: Option) -> Option:
    return _option(choice.id, choice.text.show(game))


def _needs(game: Chooser, choice: Choice, option: Option) -> Option:
    if choice.needs and choice.needs(game):
        return option
    reason = label(choice.locked.show(game)) if choice.locked else ""
    return _locked(option, reason or "You cannot do this now.")


def _gate(game: Chooser, choice: Choice, option: Option) -> Option:
    gate = choice.check.gate if choice.check else None
    return _locked(option, reason) if gate and (reason := gate(game)) else option


def _flashback(game: Chooser, choice: Choice, option: Option) -> Option:
    price, can_pay = game.ruleset.flashback_price(game, choice.effort)
    return option if can_pay else _locked(option, f"This flashback takes {price}.")


def _locked(option: Option, reason: str) -> Option:
    return Option(option.id, option.text, reason)


@lru_cache(maxsize=4096)  # many choices are worded alike, and a label that varies has few forms
def _option(choice_id: str, text: str) -> Option:
    return Option(choice_id, label(text))
