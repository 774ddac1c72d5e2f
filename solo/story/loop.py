"""The narrative loop. Every face, and every bot, plays through this."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from rules.dice import Dice
from rules.events import Event, Words
from rules.prompts import CHOICE, ENDED, FAULTS, Fault, Procedure, Prompt, Refused
from rules.world import TakenOut
from solo.adventure.model import Adventure, Ending, Move, Way
from solo.story.choices import take
from solo.story.events import Ended, Entered, Fell
from solo.story.heroes import choose_hero
from solo.story.menu import offer
from solo.story.outcomes import ring, run_outcome
from solo.story.scenes import end, follow, seen, way_in
from solo.story.state import State, new_state
from solo.story.tinkering import FORCE, JUMP, SET, as_outcome, force, tinker

MOST_STEPS = 10_000  # between two prompts; more is taken for a loop with no way out
STEPS_NAMED = 50  # the last steps, whose scenes the message names

_ENDED = Prompt(ENDED)
_STUCK = (
    "no choice is left, and the scene has no else. "
    "It needs an else, a goto on each outcome, or retry = true on a check"
)

# A loop: given a state, and the hero and first scene for a new one, it gives prompts for ever.
Narrator: TypeAlias = Callable[[State, str | None, str | None], Procedure[None]]


class StoryError(Exception):
    """A fault in the adventure stopped an answer. The Story that raised it cannot go on."""

    def __init__(self, scene: str, error: Exception) -> None:
        cause = str(error) if isinstance(error, Fault) else "a number was divided by zero"
        super().__init__(f'In the scene "{scene}", {cause.rstrip(".")}.')
        self.scene = scene
        self.kind = getattr(error, "kind", "error")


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
        self._steps = (narrator or _narrate)(state, hero, at)
        with self.faults():
            self.prompt = next(self._steps)

    @classmethod
    def start(cls, adventure: Adventure, dice: Dice, hero: str | None = None) -> "Story":
        return cls(new_state(adventure, dice), hero)

    def answer(self, answer: str) -> None:
        """Take an option's id, a line of text, or `/command`. Raises Refused or StoryError."""
        for option in self.prompt.options:
            if option.id == answer:
                if option.locked:
                    raise Refused(option.locked)
                break
        else:
            if self.state.tinkering and answer.startswith(f"{FORCE} "):
                return force(self.state, answer)
            answer = self._other_answer(answer)
        try:
            self.prompt = self._steps.send(answer)
        except FAULTS as error:
            raise StoryError(self.state.scene.id, error) from None
        return None

    def take_events(self) -> list[Event]:
        """What has happened since this was last called."""
        events, self.state.events = self.state.events, []
        return events

    def look(self) -> list[Words]:
        """The present scene again. Showing it changes nothing."""
        state = self.state
        if not state.begun:
            return []
        with self.faults():
            place, state.place = state.place, state.scene.place
            events: list[Event] = [
                Fell(state.place) if state.taken_out else seen(state, state.scene)
            ]
            state.place = place
        if state.ending:
            events.append(Ended(state.ending))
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
        if self.state.tinkering and answer.startswith((f"{SET} ", f"{JUMP} ")):
            if prompt.kind not in (CHOICE, ENDED):
                raise Refused("Finish this step first, or undo it.")
            as_outcome(self.state, answer)
            return answer
        if answer == prompt.unlisted:
            return answer
        if prompt.read is not None:
            return prompt.read(answer)
        raise Refused(f'"{answer}" is not one of the options.')


def begin(state: State, hero: str | None) -> Procedure[None]:
    state.hero = state.ruleset.new_sheet(state.rulebook, (yield from choose_hero(state, hero)))
    state.begun = True


def _narrate(state: State, hero: str | None, at: str | None) -> Procedure[None]:
    way = None
    if not state.begun:
        yield from begin(state, hero)
        first = at if at and at in state.adventure.scenes else state.adventure.header.start
        way = way_in(state, first) if state.tinkering and first == at else Way(Move.GOTO, first)
    steps = 0
    while True:
        try:
            steps += 1
            if steps > MOST_STEPS:
                raise Fault(_going_round(state), kind="endless")
            if state.summons is not None:
                way, state.summons = state.summons, None
            if way is not None:
                way = yield from follow(state, way)
                if way is not None or state.summons is not None:
                    continue
            state.place = state.scene.place
            if (prompt := offer(state) if state.ending is None else _ENDED) is not None:
                answer = yield prompt
                steps = 0
                choice = state.scene.choice.get(answer)
                way = yield from take(state, choice) if choice else _command(state, answer)
            elif state.scene.else_ is not None:
                way = yield from run_outcome(state, state.scene.else_)
            else:
                raise Fault(_STUCK, kind="stuck")
        except TakenOut:
            way = _taken_out(state)


def _command(state: State, answer: str) -> Procedure[Way | None]:
    if answer[1:] not in state.ruleset.commands:
        if answer.startswith(JUMP):
            state.ending, state.taken_out = None, False
        return (yield from tinker(state, answer))
    yield from state.ruleset.commands[answer[1:]].run(state) or ()
    yield from ring(state)
    return None


def _taken_out(state: State) -> Way | None:
    state.events.append(Fell(state.place))
    state.summons, state.ringing = None, []
    if scene := state.adventure.header.taken_out:
        return Way(Move.LEAVE, scene)
    state.calls.clear()
    state.taken_out = True
    end(state, Ending.LOSS)
    return None


def _going_round(state: State) -> str:
    entered = [event.scene for event in state.events if isinstance(event, Entered)]
    scenes = ", ".join(f'"{scene}"' for scene in sorted({*entered[-STEPS_NAMED:], state.scene.id}))
    return f"the story took {MOST_STEPS:,} steps with no prompt, going round {scenes}"
