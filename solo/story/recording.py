"""Writing a game down as a walkthrough."""

from collections.abc import Mapping

from attrs import Factory, define

from rules.prompts import CHOICE, ENDED
from solo.loading.toml import write
from solo.script.limits import LARGEST_NUMBER
from solo.story.story import Story


@define(eq=False)
class Recording:
    """A step is the answers from one choice to the next, and what they led to."""

    start: Mapping[str, object]
    _steps: list[Mapping[str, object]] = Factory(list)
    _answers: list[str] = Factory(list)
    _vars: Mapping[str, object] = Factory(dict)  # as the step began

    def answer(self, story: Story, answer: str) -> None:
        state = story.state
        if not self._answers:
            self._vars = dict(state.vars)
        story.answer(answer)
        self._answers.append(answer)
        if story.prompt.kind in (CHOICE, ENDED):
            step = {
                "answer": self._answers if len(self._answers) > 1 else answer,
                "scene": state.scene.id,
                "vars": {name: now for name, now in state.vars.items() if now != self._vars[name]},
                "ending": state.ending and state.ending.value,
            }
            self._steps.append(step)
            self._answers = []

    def text(self) -> str:
        unfinished = [{"answer": self._answers}] if self._answers or not self._steps else []
        steps = [write.table("[[step]]", step) for step in self._steps + unfinished]
        start = {key: _as_toml_takes(value) for key, value in self.start.items()}
        return "\n".join([write.table("", start), *steps])


def _as_toml_takes(value: object) -> object:
    return str(value) if isinstance(value, int) and abs(value) > LARGEST_NUMBER else value
