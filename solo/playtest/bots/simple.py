"""What a bot is, and the two that need no memory."""

from collections.abc import Callable
from math import floor
from typing import Protocol, TypeAlias

from rules.prompts import Option, Prompt
from solo.story.state import State

Chance: TypeAlias = Callable[[], float]

SOME_WORDS = "Robin"  # for whatever a bot is asked
MOST_WEIGHED = 40  # options of one prompt, or a long game in a large hub would cost its square


class Bot(Protocol):
    def __call__(self, prompt: Prompt, state: State, chance: Chance, /) -> str: ...


def random_bot(prompt: Prompt, _state: State, chance: Chance) -> str:
    options = prompt.options
    if not options:
        return prompt.default or SOME_WORDS
    while (option := options[floor(chance() * len(options))]).locked:
        pass
    return option.id


def on_advice(prompt: Prompt, state: State, chance: Chance) -> str:
    """What the rules themselves call sensible."""
    return prompt.advised or random_bot(prompt, state, chance)


def to_weigh(prompt: Prompt, chance: Chance) -> list[Option]:
    """The options that are open or, of very many, some that catch the eye."""
    options = prompt.options
    if len(options) > MOST_WEIGHED:
        options = [options[floor(chance() * len(options))] for _ in range(MOST_WEIGHED)]
    return [o for o in options if not o.locked] or [o for o in prompt.options if not o.locked]
