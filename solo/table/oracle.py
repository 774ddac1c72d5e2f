"""The oracle: yes or no, at the odds that the player thinks fair, and now and then a twist."""

from collections.abc import Iterable

from attrs import define

from rules.events import Event, Ruled, Voice, Words
from rules.names import sentence
from rules.prompts import Procedure
from solo.adventure.functions import show_table
from solo.script.notation import DiceSpec
from solo.script.roll import roll
from solo.story.state import State
from solo.table import referee
from solo.table.finding import bring_up
from solo.table.ideas import is_own

LIKELIHOODS = {"very unlikely": 10, "very likely": 90, "unlikely": 25, "likely": 75, "even": 50}
EMPHATIC = 5  # the outer fifth of either answer is "and", and the inner fifth is "but"
TWIST_DIE = 12
TWIST_EVERY = 11  # doubles on percentile dice


@define(eq=False)
class Consulted(Event):
    kind = "consulted"
    question: str
    chance: int
    face: int

    @property
    def answer(self) -> str:
        yes = self.face <= self.chance
        depth, span = (self.face, self.chance) if yes else (101 - self.face, 100 - self.chance)
        word = "Yes" if yes else "No"
        if depth * EMPHATIC <= span:
            return f"{word}, and more so."
        if depth * EMPHATIC > span * (EMPHATIC - 1):
            return "Yes, but with a catch." if yes else "No, but not all is lost."
        return f"{word}."

    @property
    def prose(self) -> str:
        asked = sentence(self.question)
        if asked.endswith(".") and not self.question.endswith("."):
            asked = f"{asked[:-1]}?"
        return f"{asked} {self.answer}" if self.question else ""

    def words(self) -> Iterable[Words]:
        if self.question:
            yield Words(Voice.PROSE, sentence(self.question))
        yield Words(Voice.ROLL, f"Roll 1d100: {self.face}, for a yes on {self.chance} or less")
        yield Words(Voice.REFEREE, self.answer)

    def why(self) -> list[Words]:
        rule = (
            "The outer fifth of a yes or a no makes it stronger, and the inner fifth weaker. "
            "Doubles bring a twist."
        )
        return [*self.words(), Words(Voice.DETAIL, rule)]


def consult(state: State, question: str, chance: int) -> Procedure[None]:
    [face] = yield from state.dice.roll(state.throw("oracle"), 1, 100, "for the oracle")
    state.events.append(Consulted(question, chance, face))
    bring_up(state, question)
    if face % TWIST_EVERY == 0:
        if is_own(state, "twist"):
            yield from show_table(state, "twist", shown=True)
        elif not referee.has_material(state):
            yield from _twist(state)
        if referee.has_material(state):
            referee.propose(state, referee.TWIST)


def _twist(state: State) -> Procedure[None]:
    """Each roll is on the next dozen rows, since nobody owns a die with a side for every row."""
    rows, first = state.tables["twist"].rows, TWIST_DIE * state.count("twists")
    face = yield from roll(state, DiceSpec.read(f"1d{TWIST_DIE}"), "twist", "twist")
    state.add_one("twists")
    state.events.append(Ruled(rows[(first + face - 1) % len(rows)].text.source))
