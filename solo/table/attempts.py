"""A check at the table: what it is for, and what the referee makes of how it went."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, NamedTuple

from attrs import define, evolve

from rules.caches import SOME
from rules.dice import percent
from rules.events import Event, Ruled, Voice, Words
from rules.market import OWN_COST
from rules.names import capitalised, sentence, title
from rules.prompts import Procedure, Prompt, Refused, relay
from rules.rolls import CRITICAL_SUCCESS, PASSES, Result
from rules.ruleset import Verdict
from rules.spelling import plain
from rules.world import Cost
from solo.adventure.choices import Checked, Declared
from solo.loading.load import read_value
from solo.loading.toml.documents import Toml
from solo.script.scope import Flaws
from solo.story.events import Tried
from solo.story.notebook import CLOCK, FOE, PERSON, THREAD, Entry, table_rules
from solo.story.state import State, Unwritten
from solo.table import referee, threads
from solo.table.casting import Casting
from solo.table.checks import check_table, opponent_in, reasons_in, resistance_in, what_is_rolled
from solo.table.deeds import Deed
from solo.table.finding import bare_words, bring_up
from solo.table.grammar import as_you, quoted

ENDS = {
    Result.CRITICAL_FAILURE: "and it goes badly wrong",
    Result.FAILURE: "and fail",
    Result.PARTIAL: "and partly succeed",
    Result.SUCCESS: "and succeed",
    Result.CRITICAL_SUCCESS: "and it could not go better",
}
_PURPOSE = re.compile(r"(?:^|\s)(?=(?:to|for)\s)")
_FOR = re.compile(r"(?:^|\s)for\s+")
_SIGNED = re.compile(r"\s[+-]\d+(?!\S)")
_FIRST_REASON = re.compile(r"(?:^|\s)[+!-][^\s\d]|$")
# What a hero does in talking someone round. Any other verb is what they want of that someone.
_TALKING = (
    "get|make|have|convince|persuade|talk|beg|ask|bribe|trick|fool|scare|frighten|threaten|calm|"
    "charm|win|learn|find|bargain|haggle|bluff|lie|pass|buy|borrow|gain|earn|plead|negotiate|seem|"
    r"claim|pretend|pose|deny|prove|distract|impress|reassure|stall|say(?= (?:that )?(?:we|you)\b)"
)
_THEM = re.compile(
    rf"^to (\w+) (?:him|them|her(?=$| (?:to|into|that|down|out|off)\b))\b|^to ({_TALKING}) her\b"
)


class OpenStakes(Unwritten):
    """With no writer, the player can always run, and can name a cost in their own words."""

    can_flee = True

    def goods(self) -> tuple[Cost, ...]:
        clocks = self.state.clocks
        ticks = [_tick(cost, clocks[cost.id.partition(":")[2]].name) for cost in super().goods()]
        return (*ticks, OWN_COST)


@lru_cache(SOME)
def _tick(cost: Cost, clock: str) -> Cost:
    """A player's clock may be named as an event, which cannot gain on anyone."""
    text, note = (
        f"Let the {CLOCK} {quoted(clock)} run on",
        cost.note.replace(capitalised(clock), "it"),
    )
    return evolve(cost, text=text, note=note, told=f"You l{text[1:]}.")


@define(eq=False)
class Attempted(Event):
    """The rules have told of it; this is for a recap, and for a journal in prose."""

    kind = "attempted"
    prose: str
    helps: list[str]
    hinders: list[str]

    def words(self) -> Iterable[Words]:
        return ()


class _Reading(NamedTuple):
    casting: Casting
    table: Toml
    check: Checked
    purpose: str
    thread: Entry | None


def odds(state: State, line: str) -> list[Words]:
    """Of a check that is not made."""
    try:
        reading = _read(state, line)
    except Flaws as error:
        raise Refused(str(error)) from None
    preview = state.ruleset.preview(reading.casting.trial(), reading.check.terms)
    return [Words(Voice.NOTICE, f"{preview.note}: {percent(preview.odds or 0)}"), *preview.detail]


def check(state: State, line: str) -> Deed:
    casting, table, check, purpose, thread = _read(state, line)
    trial = casting.trial()
    rolled, them = what_is_rolled(state.adventure, table), opponent_in(trial, table)
    name = trial.profile(them).name if them else ""
    aim = _aim(state, as_you(purpose), rolled, name)
    toward = f", for {quoted(thread.name)}" if thread else ""
    helps, hinders = reasons_in(state, table, "+"), reasons_in(state, table, "-!")
    lead = [sentence(aim + toward)] if purpose or thread else []
    for side, reasons in (("For", helps), ("Against", hinders)):
        lead += [sentence(f"{side} you: {'; '.join(reasons)}")] if reasons else []
    lead += [sentence(f"{name} resists with {title(skill)}") for skill in resistance_in(table)]

    def attempt() -> Procedure[None]:
        casting.bring_in()
        recalled, state.notebook.flashback = state.notebook.flashback, ""
        state.place = f"table.{rolled}"
        preview = state.ruleset.preview(state, check.terms)
        odds = f"{preview.note}: {percent(preview.odds or 0)}."
        state.events.append(Ruled(" ".join([*lead, odds])))
        rolling = state.ruleset.check(state, check.terms, OpenStakes(state))
        verdict = yield from _without_repeating(preview.note, rolling)
        told = f"{aim}, {ENDS[verdict.result]}."
        state.events.append(Tried(state.place, verdict.summary))
        state.events.append(Attempted(told, [each for each in helps if each != recalled], hinders))
        bring_up(state, line)
        subjects = concerned(state, [them] if them else [])
        passed = verdict.result in PASSES
        state.notebook.fortune += 1 if passed else -1
        if not passed:
            subjects += [referee.Subject(THREAD, thread.id, thread.name)] if thread else []
            referee.propose(state, referee.MISS, subjects)
        elif thread:
            threads.advance(state, thread, 1 + (verdict.result is CRITICAL_SUCCESS))

    return attempt


def concerned(state: State, characters: Iterable[str]) -> list[referee.Subject]:
    pages, found = state.notebook.pages, []
    for key in dict.fromkeys(characters):
        if entry := pages[PERSON].get(key) or pages[FOE].get(key):
            state.notebook.put(entry)
        kind = PERSON if key in state.known.scope.ids(PERSON) else FOE
        found.append(referee.Subject(kind, key, state.profile(key).name))
    return found


def _read(state: State, line: str) -> _Reading:
    terms, purpose, thread = _purpose(state, line)
    casting = Casting(state)
    table = check_table(casting, plain(terms))
    if recalled := state.notebook.flashback:
        table.setdefault(state.ruleset.shorthand["+"], []).append(recalled)
    trial = casting.trial()
    check = read_value(trial.known, Annotated[Checked, Declared("check")], table)
    if check.gate and (reason := check.gate(trial)):
        raise Refused(f"{reason} If you have it, add: permission true")
    return _Reading(casting, table, check, purpose, thread)


def _aim(state: State, purpose: str, rolled: str, them: str) -> str:
    """A sentence with no stop, which names any opponent."""
    rules = table_rules(state.adventure.header.rules)
    purpose = purpose or rules["aims"].get(rolled, "")
    if not purpose.startswith("to "):
        against = f" against {them}" if them else ""
        return f"You try your {title(rolled)}{against} {purpose}".rstrip()
    if not them or set(bare_words(them)) & set(bare_words(purpose)):
        return f"You try {purpose}"
    if found := _THEM.match(purpose):
        return f"You try to {found[1] or found[2]} {them}{purpose[found.end() :]}"
    is_asked = rolled in rules["asks"]
    is_own_deed = re.match(rf"to ({_TALKING})\b(?! you\b(?! are| were))", purpose)
    if is_asked and not is_own_deed:
        return f"You try to get {them} {purpose}"
    return f"{'Facing' if is_asked else 'Up against'} {them}, you try {purpose}"


def _purpose(state: State, line: str) -> tuple[str, str, Entry | None]:
    """The terms, the words from `to` or `for` up to the reasons, and any thread that they name."""
    reason = _FIRST_REASON.search(line)
    assert reason is not None
    terms, purpose = [*_PURPOSE.split(line[: reason.start()], maxsplit=1), ""][:2]
    terms += "".join(_SIGNED.findall(purpose)) + line[reason.start() :]
    purpose = _SIGNED.sub("", purpose).rstrip(" .,")
    if late := re.search(r",? (vs\.? .+?)(?= for |$)", purpose):
        terms, purpose = f"{late[1]} {terms}", purpose.replace(late[0], "")
    for found in _FOR.finditer(purpose):
        name, _, aim = purpose[found.end() :].partition(" to ")
        if thread := threads.served_by(state, purpose[found.end() :]):
            return terms, purpose[: found.start()].rstrip(","), thread
        if not found.start() and (thread := threads.served_by(state, name)):
            return terms, f"to {aim}", thread
        if re.fullmatch(r"(thread\s+)?\d+", name):
            raise Refused(f"There is no open thread {name.split()[-1]}. Type recap threads.")
    return terms, purpose, None


def _without_repeating(terms: str, rolling: Procedure[Verdict]) -> Procedure[Verdict]:
    """The terms are already told, for the journal, so the first question need not give them."""
    untold = [terms]

    def ask(prompt: Prompt) -> Procedure[str]:
        if untold:
            question = prompt.worded()
            stops = [stop.start() for stop in re.finditer(r"\.(?= |$)", question)]
            told = [stop + 1 for stop in stops if terms.startswith(question[:stop])]
            prompt = evolve(prompt, question=question[max(told, default=0) :].lstrip())
            untold.clear()
        return (yield prompt)

    return relay(rolling, ask)
