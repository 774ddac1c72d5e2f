"""`auto`: finishing a procedure on each prompt's own advice."""

from typing import TypeVar

from attrs import define

from rules.prompts import Option, Procedure, Prompt, relay

T = TypeVar("T")

AUTO = Option("auto", "Fight on automatically", brief=True)


@define(eq=False)
class Autopilot:
    flying: bool = False

    def run(self, procedure: Procedure[T]) -> Procedure[T]:
        """Pass prompts on until the player says `auto`. Real dice are asked for even then."""
        return relay(procedure, self._answer)

    def _answer(self, prompt: Prompt) -> Procedure[str]:
        if prompt.read or not prompt.suggests:
            return (yield prompt)
        if not self.flying:
            prompt.unlisted = AUTO.id
            if (answer := (yield prompt)) != AUTO.id:
                return answer
            self.flying = True
        advice = prompt.advised
        assert advice is not None
        return advice
