"""A check at the table: what it is for, and what the referee makes of how it went."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Annotated, NamedTuple

from attrs import define, evolve

from rules.caches import SOME
from rules.dice import percent
from rules.events import Event, Ruled, Voice, Words
from rules.market import OWN_COST
from rules.names import capitalised, listed, sentence, title
from rules.prompts import Bearing, Preview, Procedure, Prompt, Refused, relay
from rules.rolls import CRITICAL_SUCCESS, PASSES, Result
from rules.ruleset import Verdict
from rules.spelling import plain
from rules.world import Cost
from solo.adventure.choices import Checked, Declared
from solo.loading.load import read_value
from solo.loading.toml.documents import Toml
from solo.script.scope import Flaws
from solo.story.events import Tried
from solo.story.notebook import CLOCK, FOE, PERSON, THREAD, Entry
from solo.story.state import State, Unwritten
from solo.table import referee, threads
from solo.table.casting import Casting
from solo.table.checks import check_table, opponent_in, reasons_in, resistance_in, what_is_rolled
from solo.table.deeds import Deed
from solo.table.finding import bring_up, named_in
from solo.table.grammar import YOU, quoted, retold

# Ways to tell how a check went. A journal takes them in turn.
WAYS = {
    Result.CRITICAL_SUCCESS: ("it could not go better", "you make it look easy"),
    Result.SUCCESS: ("you manage it", "it works", "you pull it off"),
    Result.PARTIAL: ("you partly succeed", "it works, after a fashion"),
    Result.FAILURE: ("you try, and fail", "it is no good", "you cannot manage it"),
    Result.CRITICAL_FAILURE: ("it goes badly wrong", "it is a disaster"),
}
_PURPOSE = re.compile(r"(?:^|\s)(?=(?:to|for)\s)")
_FOR = re.compile(r"(?:^|\s)for\s+")
_SIGNED = re.compile(r"\s[+-]\d+(?!\S)")
_FIRST_REASON = re.compile(r"(?:^|\s)[+!-][^\s\d]")
_ANY_REASON = re.compile(r"(?:^|\s)[+!-]\S")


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
    aim: str
    them: str  # an opponent whom the aim does not name
    result: Result
    helps: list[str]
    hinders: list[str]

    def words(self) -> Iterable[Words]:
        return ()

    def told(self, person: str = YOU, way: int = 0, *, is_bought: bool = False) -> str:
        """The player's words stand as sentences of their own, so that any words will do."""
        ways = WAYS[self.result]
        end = "you manage it, but at a price" if is_bought else ways[way % len(ways)]
        lead = f"against {self.them}, " if self.them else ""
        if bool(self.helps) != bool(self.hinders) and bool(self.hinders) == (self.result in PASSES):
            lead = f"even so, {lead}"
        sides = (
            "; ".join(each.rstrip(".") for each in side) for side in (self.helps, self.hinders)
        )
        parts = _as_question(self.aim), ", but ".join(filter(None, sides))
        return " ".join(map(sentence, filter(None, [*parts, lead + retold(end, person)])))


class _Reading(NamedTuple):
    casting: Casting
    table: Toml
    check: Checked
    aim: str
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
    casting, table, check, aim, thread = _read(state, line)
    trial = casting.trial()
    rolled, them = what_is_rolled(state.adventure, table), opponent_in(trial, table)
    name = trial.profile(them).name if them else ""
    lead = [_as_question(aim), *([sentence(f"For {quoted(thread.name)}")] if thread else [])]
    resists = [sentence(f"{name} resists with {title(skill)}") for skill in resistance_in(table)]

    def attempt() -> Procedure[None]:
        casting.bring_in()
        recalled, state.notebook.flashback = state.notebook.flashback, ""
        state.place = f"table.{rolled}"
        preview = state.ruleset.preview(state, check.terms)
        odds = f"{preview.note}: {percent(preview.odds or 0)}."
        state.events.append(
            Ruled(" ".join([*lead, *_bearing(state, table, preview), *resists, odds]))
        )
        rolling = state.ruleset.check(state, check.terms, OpenStakes(state))
        verdict = yield from _without_repeating(preview.note, rolling)
        state.events.append(Tried(state.place, verdict.summary))
        helps = [each for each in reasons_in(state, table, "+") if each != recalled]
        unnamed = "" if them in named_in(state, aim) else name
        hinders = reasons_in(state, table, "-!")
        state.events.append(Attempted(aim, unnamed, verdict.result, helps, hinders))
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
    head, reasons = _cut(line, _FIRST_REASON)
    terms, purpose = _cut(head, _PURPOSE)
    terms, numbered = _cut(plain(terms), _ANY_REASON)
    reasons = numbered + "".join(_SIGNED.findall(purpose)) + reasons
    terms, purpose, thread = _purpose(
        state, terms.rstrip(" ."), _SIGNED.sub("", purpose).strip(" .,")
    )
    casting = Casting(state)
    table, aim = check_table(casting, terms, purpose, plain(reasons))
    if recalled := state.notebook.flashback:
        table.setdefault(state.ruleset.shorthand["+"], []).append(recalled)
    trial = casting.trial()
    check = _as_check(trial, table)
    if check.gate and (reason := check.gate(trial)):
        raise Refused(f"{reason} If you have it, add: permission true")
    return _Reading(casting, table, check, aim, thread)


def _as_check(state: State, table: Toml) -> Checked:
    check: Checked = read_value(state.known, Annotated[Checked, Declared("check")], table)
    return check


def _as_question(aim: str) -> str:
    return f"{capitalised(aim.rstrip('.?!'))}?"


def _bearing(state: State, table: Toml, preview: Preview) -> Iterator[str]:
    """All that helps and hinders, with a word on any of the player's own that comes to nothing."""
    bearing, shorthand = preview.bearing or Bearing(""), state.ruleset.shorthand
    for side, signs, known in (("For", "+", bearing.helps), ("Against", "-!", bearing.hinders)):
        reasons = "; ".join(known or reasons_in(state, table, signs))
        if (key := shorthand.get(signs[0])) in table:
            without = {name: value for name, value in table.items() if name != key}
            bare = state.ruleset.preview(state, _as_check(state, without).terms)
            if (bare.odds, bare.at_cost) == (preview.odds, preview.at_cost):
                major = "; ! is major" if "!" in signs and "!" in shorthand else ""
                which = "" if len(known) == len(table[key]) else f" from {listed(table[key])}"
                reasons += f" (no effect here{which}{major})"
        if reasons:
            yield sentence(f"{side} you: {reasons}")


def _cut(line: str, start: re.Pattern[str]) -> tuple[str, str]:
    at = found.start() if (found := start.search(line)) else len(line)
    return line[:at], line[at:]


def _purpose(state: State, terms: str, purpose: str) -> tuple[str, str, Entry | None]:
    """The terms, the words from `to` or `for` on, and any thread that they name."""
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
