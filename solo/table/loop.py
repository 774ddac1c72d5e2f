"""The table's loop: the player says what happens, and calls on the rules when they want them."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from attrs import evolve

from rules.events import Ruled, Voice, Words, details
from rules.inventory import item_name, several
from rules.names import listed, title
from rules.prompts import CHOICE, Procedure, Prompt, Refused, relay
from rules.spelling import first_word
from rules.world import TakenOut
from solo.adventure.model import Adventure, Extras
from solo.loading.load import load_ruleset
from solo.loading.sources import TABLE
from solo.script.scope import Flaws
from solo.story.events import Fell
from solo.story.heroes import begin
from solo.story.notebook import EDITION
from solo.story.state import State
from solo.table import referee
from solo.table.deeds import Deed, Mentioned, Noted, advise
from solo.table.grammar import quoted
from solo.table.hints import as_command, hint_for
from solo.table.ideas import own_tables
from solo.table.recap import remember
from solo.table.unrest import stir
from solo.table.verbs import VERBS, write

LAST_LINE = "line"  # a setting, so that `undo` can say what it has undone

_EDITION = "2"
_WHAT_TO_DO = "Write what happens, or type help."
_HOW_TO_BEGIN = (
    "Begin with scene TITLE: TEXT, and give yourself a goal with thread TEXT. "
    "Then write what happens, or type help."
)
# These leave a proposal standing, since the player may need them to make up their mind.
_WHILE_THINKING = (
    *("ask", "idea", "roll", "person", "foe", "item", "thread", "clock"),
    *("rename", "title", "erase"),
)


def load_table(ruleset: str, extras: Extras) -> Adventure:
    ideas = Path(__file__).with_name("ideas.toml").read_text(encoding="utf-8")
    blank = load_ruleset(ruleset, extras, f"custom_heroes = true\n{ideas}")
    return evolve(blank, location=TABLE + blank.header.rules)


def narrate_table(state: State, hero: str | None, _at: str | None) -> Procedure[None]:
    read = partial(_checked, state)
    state.notebook.is_open = True
    if not state.begun:
        yield from begin(state, hero)
        state.notebook.set(EDITION, _EDITION)
        if state.hero_id not in state.adventure.heroes:
            name, rest = Words(Voice.HEADING, state.hero.name), details(_gear_and_drives(state))
            state.events.append(Mentioned([name, *state.ruleset.describe(state), *rest]))
        if tables := own_tables(state):
            advise(state, f"Your tables, for idea: {listed(tables)}.")
        advise(state, _HOW_TO_BEGIN)
    shown = None
    while True:
        state.place, notebook = state.scene.place, state.notebook
        prompt = Prompt(CHOICE, read=read)
        if notebook.proposal:
            prompt = referee.prompt_for(state, notebook.proposal, read, shown is notebook.proposal)
        shown = notebook.proposal
        line = yield from _with_hints(state, prompt)
        deed, hint = _deed(state, line)
        notebook.is_old, notebook.hints = False, [hint] if hint else []
        notebook.set(LAST_LINE, line)
        if not notebook.reads_loosely:
            notebook.set(EDITION, _EDITION)
        is_thinking = first_word(line)[0].removesuffix(":") in _WHILE_THINKING
        if not (is_thinking or referee.answer_in(line, notebook.proposal)):
            referee.pass_over(state)
        try:
            if steps := deed():
                yield from relay(steps, partial(_with_hints, state))
        except TakenOut:
            state.events += Fell(state.place), Ruled("Say what becomes of you.")
            referee.propose(state, referee.FALL)
        while state.ringing:
            _ring(state, state.clocks[state.ringing.pop(0)].name)
        remember(state)


def _with_hints(state: State, prompt: Prompt) -> Procedure[str]:
    hints, state.notebook.hints = "\n".join(state.notebook.hints), []
    if hints:
        prompt = evolve(prompt, question=f"{hints}\n\n{prompt.worded()}".rstrip())
    return (yield prompt)


def _gear_and_drives(state: State) -> Iterator[str]:
    carried = [several(item_name(state, item), count) for item, count in state.hero.items.items()]
    yield f"Carrying: {', '.join(carried) or 'nothing'}"
    yield from (f"{title(drive['kind'])}: {drive['text']}" for drive in state.hero.own_drives)


def _ring(state: State, clock: str) -> None:
    full, aside = (
        f"The clock {quoted(clock)} is full. It happens now.",
        f"Time has run out: {clock}.",
    )
    state.events.append(Noted("clock_filled", full, aside, Voice.REFEREE))
    stir(state, 1)
    referee.propose(state, referee.FULL, clock=clock)


def _checked(state: State, line: str) -> str:
    _deed(state, line)
    return line


def _deed(state: State, line: str) -> tuple[Deed, str]:
    """With any hint. A capital letter makes it prose, so that a sentence may begin with Rest."""
    word, rest = first_word(as_command(state, line))
    if word.endswith(":") and word[:-1] in VERBS:
        word, rest = word[:-1], f": {rest}" if word == "close:" else rest
    proposal = state.notebook.proposal
    if not line:
        raise Refused("Type 1, 2 or 3, or play on." if proposal else _WHAT_TO_DO)
    if line.startswith("/") and (command := state.ruleset.commands.get(line[1:])):
        return partial(command.run, state), ""
    if (answer := referee.answer_in(line, proposal)) and proposal:
        return partial(referee.settle, state, proposal, *answer), ""
    if word in VERBS:
        try:
            return VERBS[word].read(state, rest.strip()), ""
        except Flaws as error:
            raise Refused(str(error)) from None
    return write(state, line), hint_for(state, line, [*VERBS, *referee.ANSWERS])
