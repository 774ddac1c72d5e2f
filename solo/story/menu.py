"""Which of a scene's choices are on offer, and which of those are locked."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from typing import overload

from rules.prompts import CHOICE, ENDED, Option, Prompt
from solo.adventure.scenes import Choice
from solo.script.prose import label
from solo.story.staging import Stage, Step, menus_of
from solo.story.state import State

MOST_REMEMBERED = 64  # prompts of one scene
_ENDED = Prompt(ENDED)


def offer(state: State, stage: Stage) -> Prompt | None:
    """The scene's prompt, or None if the hero could take none of its choices."""
    if state.ending is not None:
        return _ENDED
    if not stage.include:
        return _own(state, stage)
    menus = [menu for menu in menus_of(state.adventure, stage.include).stages if menu is not stage]
    return _prompt(_Joined([_options(state, each) for each in (stage, *menus)]))


class _Joined(Sequence[Option]):
    """Several runs of options as one, so that a long menu is not copied at every turn."""

    def __init__(self, runs: list[Sequence[Option]]) -> None:
        self._runs = runs
        self._starts = [0, *accumulate(map(len, runs))]

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[Option]:
        return chain.from_iterable(self._runs)

    @overload
    def __getitem__(self, index: int) -> Option: ...
    @overload
    def __getitem__(self, index: slice) -> list[Option]: ...
    def __getitem__(self, index: int | slice) -> Option | list[Option]:
        if isinstance(index, slice):
            return list(self)[index]
        index = range(len(self))[index]
        run = bisect(self._starts, index) - 1
        return self._runs[run][index - self._starts[run]]


def _options(state: State, stage: Stage) -> Sequence[Option]:
    if stage.conditions is None:  # then some may be locked, and are shown even if all are
        return _worked_out(state, stage)
    prompt = _own(state, stage)
    return prompt.options if prompt else ()


def _own(state: State, stage: Stage) -> Prompt | None:
    if stage.conditions is None or state.spent:
        return _prompt(_worked_out(state, stage))
    # Here the prompt depends on nothing but these conditions, so it is built once for each case.
    case = 0
    for condition in stage.conditions:
        case += case + condition(state)
    if case != stage.last_case:
        stage.last_prompt = stage.prompts.get(case) or _remembered(state, stage, case)
        stage.last_case = case
    return stage.last_prompt


def _remembered(state: State, stage: Stage, case: int) -> Prompt | None:
    prompt = _prompt(_worked_out(state, stage))
    if prompt and len(stage.prompts) < MOST_REMEMBERED:
        stage.prompts[case] = prompt
    return prompt


def _prompt(options: Sequence[Option]) -> Prompt | None:
    any_open = any(not option.locked for option in options)
    return Prompt(CHOICE, options) if any_open else None


def _worked_out(state: State, stage: Stage) -> tuple[Option, ...]:
    state.place = state.stage.place
    options = []
    for step in stage.steps:
        choice = step.choice
        if (step.guarded or state.spent) and _is_gone(state, step):
            continue
        if choice.if_ is not None and not choice.if_(state):
            continue
        option = _option(choice.id, choice.text.fixed or choice.text.show(state))
        if step.guarded and (reason := _locked(state, choice)):
            option = Option(option.id, option.text, reason)
        options.append(option)
    return tuple(options)


def _is_gone(state: State, step: Step) -> bool:
    if (step.choice.once or step.choice.flashback is not None) and state.count(step.place):
        return True
    return step.place in state.spent


def _locked(state: State, choice: Choice) -> str | None:
    if choice.needs is not None and not choice.needs(state):
        return (choice.locked and label(choice.locked.show(state))) or "You cannot do this now."
    if choice.check is not None:
        return choice.check.gate(state) if choice.check.gate else None
    if choice.flashback is not None:
        price, can_pay = state.ruleset.flashback_price(state, choice.effort)
        return None if can_pay else f"This flashback takes {price}."
    return None


@lru_cache(maxsize=4096)
def _option(choice_id: str, text: str) -> Option:
    return Option(choice_id, label(text))
