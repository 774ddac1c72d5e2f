"""What a player can do at the table. Each verb reads its line, and gives the deed to be done."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from attrs import frozen

from rules.events import Ruled
from rules.names import fold
from rules.prompts import Refused
from rules.sheet import Drive
from rules.spelling import called, comparable, first_word, plain
from solo.adventure import clocks
from solo.script.notation import DiceSpec
from solo.script.roll import roll
from solo.story.debug import SET, as_outcome
from solo.story.events import Entered, Said, TimeShifted
from solo.story.notebook import FOE, PERSON
from solo.story.outcomes import play
from solo.story.state import State
from solo.table import attempts, ideas, nouns, oracle, referee, threads, unrest
from solo.table.deeds import Deed, at_colon, last_word
from solo.table.finding import bring_up

LARGEST_CLOCK = 100


@frozen(eq=False)
class Verb:
    argument: str
    help: str
    read: Callable[[State, str], Deed]  # changes nothing, and raises Refused


def write(state: State, text: str) -> Deed:
    def add() -> None:
        state.events.append(Said(text))
        bring_up(state, text)

    return add


def _scene(state: State, line: str) -> Deed:
    title, setting = at_colon(line)

    def begin() -> None:
        state.vars.update(scene=title, setting=setting)
        state.spent = []
        state.events.append(Entered(state.scene.id, title, setting))
        bring_up(state, line)
        referee.new_scene(state)

    return begin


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


def _rest(state: State, length: str) -> Deed:
    return _do(state, f"rest({plain(length) or 'short'!r})")


def _do(state: State, effect: str) -> Deed:
    try:
        return partial(play, state, as_outcome(state, f"{SET} {effect}"))
    except Refused:
        if "(" in effect or "=" in effect:
            raise
        raise Refused(
            "do runs an effect, as in: do wound(2). To ask the oracle, begin with ask. "
            "To add this to the story, begin with a capital."
        ) from None


def _clock(state: State, line: str) -> Deed:
    name, size = last_word(line)
    if not (name and re.fullmatch("[0-9]{1,3}", size) and 1 <= int(size) <= LARGEST_CLOCK):
        raise Refused(f"Give a name and a size from 1 to {LARGEST_CLOCK}, as in: clock the alarm 4")

    def start() -> None:
        state.notebook.clocks[fold(name)] = name, int(size)
        state.open_notebook()
        clocks.reset(state, fold(name))
        state.events.append(clocks.Ticked(fold(name), 0, int(size), state.clocks[fold(name)], 0))

    return start


def _tick(state: State, line: str) -> Deed:
    name, count = last_word(line)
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


def _roll(state: State, dice: str) -> Deed:
    return partial(roll, state, DiceSpec.read(dice))


VERBS: Mapping[str, Verb] = {
    "scene": Verb("TITLE", "Begin a scene. After a colon, say what is there", _scene),
    "write": Verb("TEXT", "Add to the story. So does any line that is not a command", write),
    "check": Verb(
        "[TERMS]", "Roll, as in: check stealth vs Hobb to slip by +dark cloak", attempts.check
    ),
    "person": Verb(
        "NAME: TEXT", "Bring in someone, or change them", partial(nouns.character, PERSON)
    ),
    "foe": Verb(
        "NAME, RANK",
        "As in: foe wrecker, tough. Or: foe eel like FOE",
        partial(nouns.character, FOE),
    ),
    "item": Verb("NAME: TEXT", "Gain a thing, or change it", nouns.item),
    "rename": Verb("OLD: NEW", "Rename a person, foe, item or thread", nouns.rename),
    "forget": Verb("NAME", "Remove one of those, or a clock", nouns.forget),
    "thread": Verb(
        "TEXT", "Open a goal or a question. It may end in, say, 4 steps", threads.thread
    ),
    "progress": Verb("[THREAD N]", "Mark a step on a thread", threads.progress),
    "close": Verb("[THREAD: HOW]", "Close a thread, for XP", threads.close),
    "unrest": Verb(
        "[N]", "Set how often scenes go astray. 0 silences the referee", unrest.set_unrest
    ),
    "flashback": Verb(
        "TEXT", "Say what you did earlier, for an advantage on your next check", _flashback
    ),
    "earn": Verb("[TEXT]", "Take the reward for acting on a drive", _earn),
    "fight": Verb("FOES", "As in: fight 2 wreckers with Hobb at far", attempts.fight),
    "rest": Verb("[short|full]", "Rest", _rest),
    "do": Verb("EFFECT", "Run any effect of the format, such as: do hero.xp += 3", _do),
    "clock": Verb("NAME SIZE", "Start a clock", _clock),
    "tick": Verb("[NAME N]", "Move a clock", _tick),
    "ask": Verb(
        "[QUESTION]",
        "Ask the oracle. Begin with likely, unlikely, very likely or very unlikely",
        _ask,
    ),
    "idea": Verb("[TABLES]", "Draw ideas, as in: idea person place", ideas.idea),
    "roll": Verb("DICE", "Roll dice, such as 2d6+1", _roll),
}
