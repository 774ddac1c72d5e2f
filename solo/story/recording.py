"""Writing a game down as a walkthrough."""

from typing import Any

from attrs import Factory

from rules.classes import mutable
from rules.prompts import CHOICE, ENDED
from solo.adventure import writing
from solo.story.story import Story


@mutable
class Recording:
    """A step is the answers from one choice to the next, and what they led to."""

    start: dict[str, Any]
    _steps: list[dict[str, Any]] = Factory(list)
    _answers: list[str] = Factory(list)
    _vars: dict[str, Any] | None = None

    def answer(self, story: Story, answer: str) -> None:
        state = story.state
        self._vars = dict(state.vars) if self._vars is None else self._vars
        story.answer(answer)
        self._answers.append(answer)
        if story.prompt.kind in (CHOICE, ENDED):
            changed = {
                name: value for name, value in state.vars.items() if value != self._vars[name]
            }
            answers = self._answers if len(self._answers) > 1 else self._answers[0]
            ending = state.ending and state.ending.value
            self._steps.append(
                {"answer": answers, "scene": state.scene.id, "vars": changed, "ending": ending}
            )
            self._answers, self._vars = [], None

    def text(self) -> str:
        steps = self._steps + [{"answer": self._answers}] * (bool(self._answers) or not self._steps)
        return "\n".join(
            [writing.table("", self.start), *(writing.table("[[step]]", step) for step in steps)]
        )
