"""What a player can do at the table. Each verb reads its line, and gives the deed to be done."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from attrs import frozen

from rules.events import Ruled, Voice
from rules.names import capitalised, fold, has_stop, sentence, title
from rules.prompts import Option, Procedure, Prompt, Refused
from rules.sheet import Drive
from rules.spelling import first_word
from solo.script.notation import DiceSpec
from solo.script.roll import roll
from solo.script.scope import Flaws
from solo.story.events import Entered, Said, TimeShifted
from solo.story.notebook import FOE, PERSON
from solo.story.state import State
from solo.table import (
    attempts,
    belongings,
    fights,
    ideas,
    nouns,
    oracle,
    referee,
    renaming,
    threads,
    ticking,
    unrest,
)
from solo.table.deeds import Deed, Erased, Noted, advise, at_colon
from solo.table.finding import bring_up
from solo.table.grammar import quoted

TITLE = "title"  # a setting
_DASH = re.compile(" [-–—] |—")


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
    title, setting = map(capitalised, at_colon(line if ":" in line else _DASH.sub(":", line, 1)))
    if number := re.fullmatch(r"#?(\d+)\.?", title):
        name, rest = at_colon(setting)
        is_title = name and (rest or not has_stop(name))
        title, setting = (f"{number[1]}. {name}", rest) if is_title else (f"Scene {title}", setting)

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
        advise(state, "To see all that would bear on a check first, type odds in place of check.")
        state.notebook.flashback = "Your flashback"
        state.hero.flashbacks.append(text)

    return recall


def _earn(state: State, text: str) -> Deed:
    """The first word may say which kind of drive it was."""
    kinds, (first, rest) = state.rulebook.drives, first_word(text)
    if not kinds:
        raise Refused("Under these rules there are no drives.")
    named = fold(first.rstrip(":")) in kinds
    own = {drive["kind"]: drive["text"] for drive in state.hero.own_drives}
    options = [Option(kind, title(kind), note=own.get(kind, "")) for kind in kinds]

    def earn() -> Procedure[None]:
        deed, kind = (rest, fold(first.rstrip(":"))) if named else (text, kinds[0])
        if kinds[1:] and not named:
            kind = yield Prompt("earn", options, question="Which drive did you act on?")
        state.events += (
            Said(deed and sentence(deed)),
            Noted("earned", "", f"You act on your {kind}"),
        )
        state.ruleset.play_drive(state, Drive(kind=kind, text=""))

    return earn


def _title(state: State, title: str) -> Deed:
    def name() -> None:
        state.notebook.set(TITLE, title)
        state.events.append(
            Noted("titled", f"The journal's title is {quoted(title)}.", voice=Voice.NOTICE)
        )

    return name


def _erase(state: State, line: str) -> Deed:
    """The line is one that the journal has, in full."""

    def strike_out() -> None:
        state.notebook.lines = tuple(each for each in state.notebook.lines if each != line)
        state.events.append(Erased(line))

    return strike_out


def _roll(state: State, dice: str) -> Deed:
    """One rolls on a table, too."""
    try:
        return partial(roll, state, DiceSpec.read(dice))
    except Flaws as no_dice:
        try:
            return ideas.idea(state, dice)
        except Refused:
            if first_word(dice)[0] == "on":
                raise
            hint = "For a skill, use check. For a table, recap tables has the names."
            raise Refused(f"{no_dice} {hint}") from None


# By what they are for, as `help` shows them.
GROUPS: Mapping[str, Mapping[str, Verb]] = {
    "Story": {
        "scene": Verb("TITLE", "Begin a scene. After a colon, say what is there", _scene),
        "write": Verb("TEXT", "Add to the story. So does any line that is not a command", write),
        "erase": Verb("WORDS", "Take the latest line with these words out of the journal", _erase),
        "title": Verb("TEXT", "Give the journal a title", _title),
    },
    "Cast": {
        "person": Verb(
            "NAME: TEXT",
            "Bring in someone, or add to them, as in: person Hobb, tough, friendly: drinks",
            partial(nouns.character, PERSON),
        ),
        "foe": Verb(
            "NAME, RANK",
            "As in: foe wrecker, tough. Or: foe eel like FOE",
            partial(nouns.character, FOE),
        ),
        "join": Verb("NAME", "Take someone along, who then fights beside you", belongings.join),
        "part": Verb("NAME", "Go on without them", belongings.part),
        "rename": Verb("OLD: NEW", "Rename your hero, or anyone or anything", renaming.rename),
        "forget": Verb("NAME", "Remove a person, foe, item, thread or clock", renaming.forget),
    },
    "Things": {
        "item": Verb("NAME: TEXT", "Gain a thing, or change it", nouns.item),
        "give": Verb("ITEM to NAME", "Hand a thing over", belongings.give),
        "drop": Verb("ITEM", "Be without a thing, which stays in the story", belongings.give),
        "coin": Verb("+N", "Gain coin, or with -N spend it", belongings.coin),
    },
    "Goals": {
        "thread": Verb(
            "TEXT", "Open a goal or a question. It may end in, say, 4 steps", threads.thread
        ),
        "progress": Verb("[THREAD N]", "Mark a step on a thread", threads.progress),
        "close": Verb("[THREAD: HOW]", "Close a thread, for XP", threads.close),
    },
    "Dice": {
        "check": Verb(
            "[TERMS]", "Roll, as in: check stealth vs Hobb to slip by +dark cloak", attempts.check
        ),
        "fight": Verb("FOES", "As in: fight 2 weak wreckers with Hobb at far", fights.fight),
        "roll": Verb("DICE", "Roll dice, such as 2d6+1, or roll on a table", _roll),
        "flashback": Verb(
            "TEXT", "Say what you did earlier, for an advantage on your next check", _flashback
        ),
    },
    "Fate": {
        "ask": Verb(
            "[QUESTION]",
            "Ask the oracle. Begin or end with the odds, such as likely, very unlikely or 60%",
            oracle.ask,
        ),
        "idea": Verb("[TABLES]", "Draw ideas, as in: idea person place", ideas.idea),
        "clock": Verb("NAME SIZE", "Start a clock", ticking.clock),
        "tick": Verb("[NAME N]", "Move a clock", ticking.tick),
        "unrest": Verb(
            "[N]", "Set how often scenes go astray. 0 silences the referee", unrest.set_unrest
        ),
    },
    "Hero": {
        "rest": Verb("[short|full]", "Rest", belongings.rest),
        "hurt": Verb("N", "Take harm", partial(belongings.by_the_rules, "hurt")),
        "heal": Verb("N", "Recover from harm", partial(belongings.by_the_rules, "heal")),
        "earn": Verb("[TEXT]", "Take the reward for acting on a drive", _earn),
        "do": Verb(
            "EFFECT", "Run any effect of the format, such as: do hero.xp += 3", belongings.do
        ),
    },
}
VERBS: Mapping[str, Verb] = {name: verb for own in GROUPS.values() for name, verb in own.items()}
