"""A check or a fight at the table: what it is for, and what the referee makes of how it went."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from attrs import define, evolve

from rules.dice import percent
from rules.events import Event, Ruled, Words
from rules.fight_terms import Entrant, FightEnd
from rules.market import OWN_COST
from rules.names import listed, sentence, title
from rules.prompts import Procedure, Prompt, Refused, relay
from rules.rolls import CRITICAL_SUCCESS, PASSES, Result
from rules.ruleset import Verdict
from rules.spelling import plain
from rules.world import Cost
from solo.adventure.choices import Checked, Declared
from solo.loading.load import read_value
from solo.script.numerals import in_words
from solo.story.events import Tried
from solo.story.notebook import FOE, PERSON, THREAD, Entry
from solo.story.state import State, Unwritten
from solo.table import referee, threads
from solo.table.checks import check_table, opponent_in, resistance_in, what_is_rolled
from solo.table.deeds import Deed
from solo.table.fights import fight_table
from solo.table.finding import bring_up

_PURPOSE = re.compile(r"(?:^|\s)(?=(?:to|for)\s)")
_FOR = re.compile(r"(?:^|\s)for\s+")
_SIGNED = re.compile(r"\s[+-]\d+(?!\S)")
_FIRST_REASON = re.compile(r"(?:^|\s)[+!-][^\s\d]|$")
_ENDS = {
    Result.CRITICAL_FAILURE: "and it goes badly wrong",
    Result.FAILURE: "and fail",
    Result.PARTIAL: "and partly succeed",
    Result.SUCCESS: "and succeed",
    Result.CRITICAL_SUCCESS: "and it could not go better",
}


class OpenStakes(Unwritten):
    """With no writer, the player can always run, and can name a cost in their own words."""

    can_flee = True

    def goods(self) -> tuple[Cost, ...]:
        return (*super().goods(), OWN_COST)


@define(eq=False)
class Attempted(Event):
    """The rules have told of it; this is for a recap, and for a journal in prose."""

    kind = "attempted"
    prose: str

    def words(self) -> Iterable[Words]:
        return ()


@define(eq=False)
class Engaged(Event):
    """How a journal in prose begins a fight that is now over."""

    kind = "engaged"
    opening: str

    def words(self) -> Iterable[Words]:
        return ()


def check(state: State, line: str) -> Deed:
    terms, purpose, thread = _purpose(state, line)
    table = check_table(state, plain(terms))
    if recalled := state.notebook.flashback:
        table.setdefault(state.ruleset.shorthand["+"], []).append(recalled)
    check = read_value(state.known, Annotated[Checked, Declared("check")], table)
    if check.gate and (reason := check.gate(state)):
        raise Refused(f"{reason} If you have it, add: permission true")
    rolled, them = what_is_rolled(state.adventure, table), opponent_in(state, table)
    aim = f"You try {purpose}"
    if not purpose.startswith("to "):
        against = f" against {state.profile(them).name}" if them else ""
        aim = f"You try your {title(rolled)}{against} {purpose}".rstrip()
    toward = f", for “{thread.name}”" if thread else ""
    lead = [sentence(aim + toward)] if purpose or thread else []
    for skill in resistance_in(table):
        lead.append(sentence(f"{state.profile(str(them)).name} resists with {title(skill)}"))

    def attempt() -> Procedure[None]:
        state.notebook.flashback = ""
        state.place = f"table.{rolled}"
        preview = state.ruleset.preview(state, check.terms)
        odds = f"{preview.note}: {percent(preview.odds or 0)}."
        state.events.append(Ruled(" ".join([*lead, odds])))
        rolling = state.ruleset.check(state, check.terms, OpenStakes(state))
        verdict = yield from _without_repeating(preview.note, rolling)
        told = aim if purpose else aim + toward
        state.events.append(Tried(state.place, verdict.summary))
        state.events.append(Attempted(f"{told}, {_ENDS[verdict.result]}."))
        bring_up(state, line)
        concerned = _concerned(state, [them] if them else [])
        passed = verdict.result in PASSES
        state.notebook.fortune += 1 if passed else -1
        if not passed:
            concerned += [referee.Subject(THREAD, thread.id, thread.name)] if thread else []
            referee.propose(state, referee.MISS, concerned)
        elif thread:
            threads.advance(state, thread, 1 + (verdict.result is CRITICAL_SUCCESS))

    return attempt


def fight(state: State, line: str) -> Deed:
    table = fight_table(state, plain(line))
    terms = read_value(state.known, state.ruleset.declares.fight, table)

    def battle() -> Procedure[None]:
        end = yield from state.ruleset.fight(state, terms, OpenStakes(state))
        beside = f", with {_party(state, terms.allies)} beside you" if terms.allies else ""
        state.events.append(Engaged(f"You fight {_party(state, terms.foes)}{beside}."))
        foes = _concerned(state, (each.who for each in terms.foes))
        state.notebook.fortune += 1 if end is FightEnd.VICTORY else -1
        if end is not FightEnd.VICTORY:
            referee.propose(state, referee.FALL if end is FightEnd.DEFEAT else referee.MISS, foes)

    return battle


def _party(state: State, side: Iterable[Entrant]) -> str:
    """`Hobb and two wreckers`. Only a name like `the wrecker` is sure to have a plain plural."""
    parts = []
    for name, count in Counter(state.profile(each.who).name for each in side).items():
        if count == 1:
            parts.append(name)
        elif noun := re.fullmatch(r"the ([a-z ]*(?:[^\Wsxzhfny]|[^a]n))", name):
            parts.append(f"{in_words(count)} {noun[1]}s")
        else:
            parts.append(f"{name} ({in_words(count)} of them)")
    return listed(parts)


def _concerned(state: State, characters: Iterable[str]) -> list[referee.Subject]:
    pages, found = state.notebook.pages, []
    for key in dict.fromkeys(characters):
        if entry := pages[PERSON].get(key) or pages[FOE].get(key):
            state.notebook.put(entry)
        kind = PERSON if key in state.known.scope.ids(PERSON) else FOE
        found.append(referee.Subject(kind, key, state.profile(key).name))
    return found


def _purpose(state: State, line: str) -> tuple[str, str, Entry | None]:
    """The terms, the words from `to` or `for` up to the reasons, and any thread that they name."""
    reason = _FIRST_REASON.search(line)
    assert reason is not None
    terms, purpose = [*_PURPOSE.split(line[: reason.start()], maxsplit=1), ""][:2]
    terms += "".join(_SIGNED.findall(purpose)) + line[reason.start() :]
    purpose = _SIGNED.sub("", purpose).rstrip(" .,")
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
    told = [f"{terms}."]

    def ask(prompt: Prompt) -> Procedure[str]:
        if told:
            prompt = evolve(prompt, question=prompt.worded().removeprefix(told.pop()).lstrip())
        return (yield prompt)

    return relay(rolling, ask)
