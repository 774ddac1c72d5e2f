"""A game in progress: the loop, behind a guard that lets only a fitting answer reach it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from rules.dice import Dice
from rules.events import Event, Words
from rules.prompts import CHOICE, ENDED, FAULTS, Procedure, Refused
from solo.adventure.model import Adventure
from solo.story.debug import FORCE, JUMP, SET, as_outcome, force
from solo.story.errors import StoryError
from solo.story.events import Ended, Entered, Fell, Said
from solo.story.loop import narrate
from solo.story.menu import option_in
from solo.story.state import State, new_state

ASIDE = "/write "  # at the table, a line of story that leaves any question standing

# A loop: given a state, and the hero and first scene for a new one, it gives prompts for ever.
Narrator: TypeAlias = Callable[[State, str | None, str | None], Procedure[None]]


class Story:
    """One game of an adventure. It runs at once to its first prompt."""

    def __init__(
        self,
        state: State,
        hero: str | None = None,
        at: str | None = None,
        narrator: Narrator | None = None,
    ) -> None:
        """`hero` and `at`, the first scene, matter only to a state that has not begun."""
        self.state = state
        self._steps = (narrator or narrate)(state, hero, at)
        with self.faults():
            self.prompt = next(self._steps)

    @classmethod
    def start(cls, adventure: Adventure, dice: Dice, hero: str | None = None) -> "Story":
        return cls(new_state(adventure, dice), hero)

    def answer(self, answer: str) -> None:
        """Take an option's id, a line of text, or `/command`. Raises Refused or StoryError."""
        option = option_in(self.prompt.options, answer)
        if option is None:
            if self.state.debugging and answer.startswith(f"{FORCE} "):
                force(self.state, answer)
                return
            if self.state.notebook.is_open and answer.startswith(ASIDE):
                self.state.events.append(Said(answer.removeprefix(ASIDE)))
                return
            answer = self._other_answer(answer)
        elif option.locked:
            raise Refused(option.locked)
        try:
            self.prompt = self._steps.send(answer)
        except FAULTS as error:
            raise StoryError(self.state.scene.id, error) from None

    def take_events(self) -> list[Event]:
        """What has happened since this was last called."""
        events, self.state.events, self.state.entered = self.state.events, [], None
        return events

    def look(self) -> list[Words]:
        """The present scene again. Showing it changes nothing."""
        state = self.state
        if not state.begun:
            return []
        with self.faults():
            place, state.place = state.place, state.scene.place
            shown = Fell(state.place) if state.taken_out else _seen(state)
            state.place = place
        events = [shown, Ended(state.ending)] if state.ending else [shown]
        return [words for event in events for words in event.words()]

    @contextmanager
    def faults(self) -> Iterator[None]:
        """For whatever works out a writer's expressions: names the scene if one goes wrong."""
        try:
            yield
        except FAULTS as error:
            raise StoryError(self.state.scene.id, error) from None

    def _other_answer(self, answer: str) -> str:
        prompt, commands = self.prompt, self.state.ruleset.commands
        if answer.startswith("/") and answer[1:] in commands:
            if self.state.begun and (reason := commands[answer[1:]].refusal(self.state)):
                raise Refused(reason)
            if prompt.kind != CHOICE:
                raise Refused(f"You can only {answer[1:]} while you have a scene's choices.")
            return answer
        if self.state.debugging and answer.startswith((f"{SET} ", f"{JUMP} ")):
            if prompt.kind not in (CHOICE, ENDED):
                raise Refused("Finish this step first, or undo it.")
            as_outcome(self.state, answer)
            return answer
        if answer == prompt.unlisted:
            return answer
        if prompt.read is not None:
            return prompt.read(answer)
        raise Refused(f'"{answer}" is not one of the options.')


def _seen(state: State) -> Entered:
    scene = state.scene
    texts = (scene.title, scene.text, scene.image and scene.image.alt)
    return Entered(scene.id, *(own.show(state) if own else "" for own in texts))
