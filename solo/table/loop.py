"""The table's loop: the player says what happens, and calls on the rules when they want them."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from attrs import define, evolve, field

from rules.events import Event, Ruled, Voice, Words
from rules.names import sentence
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
from solo.table import referee
from solo.table.deeds import AS_STORY, Deed, Noted
from solo.table.hints import hint_for
from solo.table.recap import remember
from solo.table.unrest import stir
from solo.table.verbs import VERBS, write

_WHAT_TO_DO = "Write what happens, or type help."
_HOW_TO_BEGIN = (
    "Begin with scene TITLE: TEXT, and give yourself a goal with thread TEXT. "
    "Then write what happens, or type help."
)
# These leave a proposal standing, since the player may need them to make up their mind.
_WHILE_THINKING = ("ask", "idea", "roll", "person", "foe", "item", "thread", "clock")
_FILLERS = ("", "it", "away", "it away")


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
    read, hint = partial(_checked, state), ""
    state.notebook.is_open = True
    if not state.begun:
        yield from begin(state, hero)
        if state.hero_id not in state.adventure.heroes:
            name = Words(Voice.HEADING, state.hero.name)
            state.events.append(Introduced([name, *state.ruleset.describe(state)]))
        hint = _HOW_TO_BEGIN
    while True:
        state.place, notebook = state.scene.place, state.notebook
        if notebook.proposal:
            line = yield referee.prompt_for(state, notebook.proposal, read)
        else:  # as a question, a hint stays out of the journal
            line = yield Prompt(CHOICE, question=hint, read=read)
        deed, hint = _deed(state, line)
        notebook.is_old = False
        if first_word(line)[0] not in _WHILE_THINKING:
            notebook.proposal = None
        try:
            yield from deed() or ()
        except TakenOut:
            state.events += Fell(state.place), Ruled("Say what becomes of you.")
            referee.propose(state, referee.FALL)
        while state.ringing:
            _ring(state, state.clocks[state.ringing.pop(0)].name)
        remember(state)


def _ring(state: State, clock: str) -> None:
    full, aside = sentence(f"{clock} is full. It happens now"), f"Time has run out: {clock}."
    state.events.append(Noted("clock_filled", full, aside, Voice.REFEREE))
    stir(state, 1)
    referee.propose(state, referee.FULL)


def _checked(state: State, line: str) -> str:
    _deed(state, line)
    return line


def _deed(state: State, line: str) -> tuple[Deed, str]:
    """With any hint. A capital letter makes it prose, so that a sentence may begin with Rest."""
    word, rest = first_word(line)
    if word.endswith(":") and word[:-1] in (*VERBS, referee.REWRITE):
        word, rest = word[:-1], f": {rest}" if word == "close:" else rest
    proposal = state.notebook.proposal
    if not line:
        raise Refused("Type 1, 2 or 3, or play on." if proposal else _WHAT_TO_DO)
    if line.startswith("/") and (command := state.ruleset.commands.get(line[1:])):
        return partial(command.run, state), ""
    if word in referee.ANSWERS and proposal and (word == referee.REWRITE or rest in _FILLERS):
        return partial(referee.settle, state, proposal, word, rest), ""
    if word == referee.REWRITE or line in referee.ANSWERS:
        raise Refused(f"The referee has proposed nothing to {word}. {AS_STORY}")
    if word in VERBS:
        try:
            return VERBS[word].read(state, rest.strip()), ""
        except Flaws as error:
            raise Refused(str(error)) from None
    return write(state, line), hint_for(state, line, [*VERBS, *referee.ANSWERS])
