"""What a player can do at the table. Each verb reads its line, and gives the deed to be done."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, TypeAlias

from attrs import evolve, frozen

from rules.dice import percent
from rules.events import Ruled
from rules.market import OWN_COST
from rules.names import fold
from rules.prompts import Procedure, Prompt, Refused, relay
from rules.ruleset import Verdict
from rules.schema import ref
from rules.sheet import Drive
from rules.spelling import called, comparable, first_word, plain
from rules.world import Cost
from solo.adventure import clocks
from solo.adventure.choices import Checked, Declared
from solo.adventure.functions import show_table
from solo.adventure.lookup import id_called
from solo.loading.load import read_value
from solo.script.notation import DiceSpec
from solo.script.roll import roll
from solo.story.debug import SET, as_outcome
from solo.story.events import Entered, Said, TimeShifted, Tried
from solo.story.outcomes import OUTCOME, play
from solo.story.state import State, Unwritten
from solo.table import oracle
from solo.table.checks import check_table, what_is_rolled
from solo.table.fights import fight_table

Deed: TypeAlias = Callable[[], Procedure[object] | None]

LARGEST_CLOCK = 100


@frozen(eq=False)
class Verb:
    argument: str
    help: str
    read: Callable[[State, str], Deed]  # changes nothing, and raises Refused


class OpenStakes(Unwritten):
    """With no writer, the player can always run, and can name a cost in their own words."""

    can_flee = True

    def goods(self) -> tuple[Cost, ...]:
        return (*super().goods(), OWN_COST)


def write(state: State, text: str) -> Deed:
    return partial(state.events.append, Said(text))


def _scene(state: State, line: str) -> Deed:
    colon = next((char for char in line if plain(char) == ":"), ":")
    title, _, setting = (part.strip() for part in line.partition(colon))

    def begin() -> None:
        state.vars.update(scene=title, setting=setting)
        state.spent = []
        state.events.append(Entered(state.scene.id, title, setting))

    return begin


def _check(state: State, line: str) -> Deed:
    table = check_table(state.adventure, plain(line))
    if recalled := state.notebook.flashback:
        table.setdefault(state.ruleset.shorthand["+"], []).append(recalled)
    check = read_value(state.adventure, Annotated[Checked, Declared("check")], table)
    if check.gate and (reason := check.gate(state)):
        raise Refused(f"{reason} If you have it, add: permission true")

    def attempt() -> Procedure[None]:
        state.notebook.flashback = ""
        state.place = f"table.{what_is_rolled(state.adventure, table)}"
        preview = state.ruleset.preview(state, check.terms)
        state.events.append(Ruled(f"{preview.note}: {percent(preview.odds or 0)}."))
        rolling = state.ruleset.check(state, check.terms, OpenStakes(state))
        verdict = yield from _without_repeating(preview.note, rolling)
        state.events.append(Tried(state.place, verdict.summary))

    return attempt


def _without_repeating(terms: str, rolling: Procedure[Verdict]) -> Procedure[Verdict]:
    """The terms are already told, for the journal, so the first question need not give them."""
    told = [f"{terms}."]

    def ask(prompt: Prompt) -> Procedure[str]:
        if told:
            prompt = evolve(prompt, question=prompt.worded().removeprefix(told.pop()).lstrip())
        return (yield prompt)

    return relay(rolling, ask)


def _flashback(state: State, text: str) -> Deed:
    if "+" not in state.ruleset.shorthand:
        raise Refused("Under these rules a flashback cannot help a check.")
    price, can_pay = state.ruleset.flashback_price(state, 1)
    if not can_pay:
        raise Refused(f"A flashback takes {price}.")

    def recall() -> None:
        state.ruleset.pay_for_flashback(state, 1)
        state.events += TimeShifted(to_past=True), Said(text), TimeShifted(to_past=False)
        state.events.append(Ruled("That is an advantage on your next check."))
        state.notebook.flashback = "Your flashback"
        state.hero.flashbacks.append(text)

    return recall


def _earn(state: State, text: str) -> Deed:
    """The first word may say which kind of drive it was."""
    kinds, (first, rest) = state.rulebook.drives, first_word(text)
    if not kinds:
        raise Refused("Under these rules there are no drives.")
    named = fold(first.rstrip(":")) in kinds
    drive = Drive(kind=fold(first.rstrip(":")) if named else kinds[0], text="")

    def earn() -> None:
        state.events.append(Said(rest if named else text))
        state.ruleset.play_drive(state, drive)

    return earn


def _fight(state: State, line: str) -> Deed:
    terms = read_value(
        state.adventure, state.ruleset.declares.fight, fight_table(state.adventure, plain(line))
    )
    return partial(state.ruleset.fight, state, terms, OpenStakes(state))


def _rest(state: State, length: str) -> Deed:
    return _do(state, f"rest({plain(length) or 'short'!r})")


def _do(state: State, effect: str) -> Deed:
    try:
        return partial(play, state, as_outcome(state, f"{SET} {effect}"), OUTCOME)
    except Refused:
        if "(" in effect or "=" in effect:
            raise
        raise Refused(
            "do runs an effect, as in: do wound(2). To ask the oracle, begin with ask. "
            "To add this to the story, begin with a capital."
        ) from None


def _clock(state: State, line: str) -> Deed:
    name, size = _last_word(line)
    if not (name and re.fullmatch("[0-9]{1,3}", size) and 1 <= int(size) <= LARGEST_CLOCK):
        raise Refused(f"Give a name and a size from 1 to {LARGEST_CLOCK}, as in: clock the alarm 4")

    def start() -> None:
        state.notebook.clocks[fold(name)] = name, int(size)
        state.open_notebook()
        clocks.reset(state, fold(name))
        state.events.append(clocks.Ticked(fold(name), 0, int(size), state.clocks[fold(name)], 0))

    return start


def _tick(state: State, line: str) -> Deed:
    name, count = _last_word(line)
    if not re.fullmatch("[+-]?[0-9]{1,3}", count):
        name, count = line, "1"
    names = {key: clock.name for key, clock in state.clocks.items()}
    name = called(name, names) or name
    fitting = [key for key in names if fold(comparable(name)) in fold(comparable(key))]
    if len(fitting) != 1 and name not in fitting:
        known = ", ".join(clock.name for clock in state.clocks.values())
        advice = f"Which clock? You have: {known}." if known else "Start one first: clock NAME SIZE"
        raise Refused(advice)
    return partial(clocks.tick, state, min(fitting, key=len), int(count))


def _ask(state: State, line: str) -> Deed:
    for name, chance in oracle.LIKELIHOODS.items():
        if re.match(rf"{name}\b", comparable(line)):
            rest = re.sub(
                r"\s+".join([r"\w+"] * len(name.split())) + r"[\s:,\uff1a\uff0c]*",
                "",
                line,
                count=1,
            )
            return partial(oracle.consult, state, rest, chance)
    return partial(oracle.consult, state, line, oracle.LIKELIHOODS["even"])


def _idea(state: State, name: str) -> Deed:
    if not name:
        raise Refused(f"From which table? There are: {', '.join(state.adventure.tables)}.")
    return partial(show_table, state, id_called(state.adventure, ref("table"), name), shown=True)


def _roll(state: State, dice: str) -> Deed:
    return partial(roll, state, DiceSpec.read(dice))


def _last_word(line: str) -> tuple[str, str]:
    """What comes before it, as it was typed, and the word made plain."""
    rest, word = ["", "", *line.rsplit(maxsplit=1)][-2:]
    return rest, plain(word)


VERBS: Mapping[str, Verb] = {
    "scene": Verb("TITLE", "Begin a scene. After a colon, say what is there", _scene),
    "write": Verb("TEXT", "Add to the story. So does any line that is not a command", write),
    "check": Verb("[TERMS]", "Roll, as in: check stealth hard +dark cloak -wet floor", _check),
    "flashback": Verb(
        "TEXT", "Say what you did earlier, for an advantage on your next check", _flashback
    ),
    "earn": Verb("[TEXT]", "Take the reward for acting on a drive", _earn),
    "fight": Verb("FOES", "As in: fight 2 bandits and a wolf with watchman at far", _fight),
    "rest": Verb("[short|full]", "Rest", _rest),
    "do": Verb("EFFECT", "Run any effect of the format, such as: do hero.xp += 3", _do),
    "clock": Verb("NAME SIZE", "Start a clock", _clock),
    "tick": Verb("[NAME N]", "Move a clock", _tick),
    "ask": Verb(
        "[QUESTION]",
        "Ask the oracle. Begin with likely, unlikely, very likely or very unlikely",
        _ask,
    ),
    "idea": Verb("[TABLE]", "Roll on a table of ideas", _idea),
    "roll": Verb("DICE", "Roll dice, such as 2d6+1", _roll),
}
