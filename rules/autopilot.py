"""`auto`: finishing a procedure on each prompt's own advice."""

from typing import TypeVar

from rules.classes import mutable
from rules.prompts import Option, Procedure

T = TypeVar("T")

AUTO = Option("auto", "Fight on automatically", brief=True)


@mutable
class Autopilot:
    flying: bool = False

    def run(self, procedure: Procedure[T]) -> Procedure[T]:
        """Pass prompts on until the player says `auto`.

        Real dice are still asked for after that.
        """
        try:
            prompt = next(procedure)
            while True:
                advice = prompt.advice or prompt.default
                if advice is None or prompt.read:
                    answer = yield prompt
                elif self.flying:
                    answer = advice
                else:
                    prompt.unlisted = AUTO.id
                    answer = yield prompt
                    if answer == AUTO.id:
                        self.flying, answer = True, advice
                prompt = procedure.send(answer)
        except StopIteration as done:
            result: T = done.value
            return result
