"""The table's loop: the player says what happens, and calls on the rules when they want them."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from attrs import define, evolve, field

from rules.events import Event, Ruled, Voice, Words
from rules.names import nearest, sentence
from rules.prompts import CHOICE, Procedure, Prompt, Refused
from rules.spelling import first_word
from rules.world import TakenOut
from solo.adventure.model import Adventure, Extras
from solo.loading.load import load_ruleset
from solo.loading.sources import TABLE
from solo.script.scope import Flaws
from solo.story.events import Fell
from solo.story.heroes import begin
from solo.story.state import State
from solo.table.verbs import VERBS, Deed, write

SURELY_A_SLIP = 75  # how near a first word must be to a verb, out of 100

_WHAT_TO_DO = "Write what happens, or type help."


@define(eq=False)
class Introduced(Event):
    """A hero who was just made."""

    kind = "told"
    sheet: list[Words] = field(eq=False)

    def words(self) -> Iterable[Words]:
        return self.sheet


def load_table(ruleset: str, extras: Extras) -> Adventure:
    ideas = Path(__file__).with_name("ideas.toml").read_text(encoding="utf-8")
    blank = load_ruleset(ruleset, extras, f"custom_heroes = true\n{ideas}")
    return evolve(blank, location=TABLE + blank.header.rules)


def narrate_table(state: State, hero: str | None, _at: str | None) -> Procedure[None]:
    prompt = usual = Prompt(CHOICE, read=partial(_checked, state))
    if not state.begun:
        yield from begin(state, hero)
        if state.hero_id not in state.adventure.heroes:
            name = Words(Voice.HEADING, state.hero.name)
            state.events.append(Introduced([name, *state.ruleset.describe(state)]))
        # As a question, it stays out of the journal.
        prompt = Prompt(CHOICE, question=_WHAT_TO_DO, read=usual.read)
    while True:
        state.place = state.scene.place
        line = yield prompt
        prompt = usual
        command = state.ruleset.commands.get(line[1:]) if line.startswith("/") else None
        try:
            yield from (command.run(state) if command else _deed(state, line)()) or ()
        except TakenOut:
            state.events += Fell(state.place), Ruled("Say what becomes of you.")
        while state.ringing:
            clock = state.clocks[state.ringing.pop(0)]
            state.events.append(Ruled(sentence(f"{clock.name} is full. It happens now")))


def _checked(state: State, line: str) -> str:
    _deed(state, line)
    return line


def _deed(state: State, line: str) -> Deed:
    """A capital letter makes it prose, so that a sentence may begin with Rest or Ask."""
    word, rest = first_word(line)
    if not line:
        raise Refused(_WHAT_TO_DO)
    if word in VERBS:
        try:
            return VERBS[word].read(state, rest.strip())
        except Flaws as error:
            raise Refused(str(error)) from None
    if word.islower() and len(word) > 3 and (near := nearest(word, VERBS, SURELY_A_SLIP)):
        raise Refused(
            f'Did you mean {near}? To write this as it stands, begin with a capital, or "write".'
        )
    return write(state, line)
