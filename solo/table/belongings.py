"""Changing the hero's sheet: things, coin, harm and company in plain words, or any effect."""

import re
from functools import partial

from rules import inventory, people
from rules.events import Voice
from rules.names import sentence
from rules.prompts import Refused
from rules.spelling import plain
from solo.script.numerals import in_words
from solo.story.debug import SET, as_outcome
from solo.story.notebook import ITEM, PERSON, Entry, table_rules
from solo.story.outcomes import play
from solo.story.state import State
from solo.table.casting import take_count
from solo.table.deeds import AS_STORY, Deed, Noted
from solo.table.finding import best_known, bring_up, fitting, id_for, the_one
from solo.table.grammar import definite

_NUMBER = "[0-9]{1,9}"
_COUNT = "|".join([_NUMBER, "a", *map(in_words, range(1, 21))])
_COIN = re.compile(rf"(?:(.+) )?({_COUNT}) coins?(?: to (.+))?")


def do(state: State, effect: str) -> Deed:
    try:
        return partial(play, state, as_outcome(state, f"{SET} {effect}"))
    except Refused:
        if "(" in effect or "=" in effect:
            raise
        raise Refused(
            "do runs an effect, as in: do hero.xp += 3. To ask the oracle, begin with ask. "
            + AS_STORY
        ) from None


def rest(state: State, length: str) -> Deed:
    return do(state, f"rest({plain(length) or 'short'!r})")


def by_the_rules(verb: str, state: State, number: str) -> Deed:
    """A verb that the ruleset's `table.toml` gives an effect."""
    effect = table_rules(state.adventure.header.rules)["effects"].get(verb)
    if not effect:
        raise Refused(f"These rules have nothing for {verb} to do. {AS_STORY}")
    if not re.fullmatch(_NUMBER, plain(number)):
        raise Refused(f"Give {effect['number']}, as in: {verb} 2. {AS_STORY}")
    return do(state, f"{effect['does']}({int(plain(number))})")


def coin(state: State, change: str) -> Deed:
    if not re.fullmatch(f"[+-] ?{_NUMBER}", plain(change)):
        raise Refused(f"You have {state.hero.coin} coin. Change it with coin +5 or coin -5.")
    now = state.hero.coin + int(plain(change).replace(" ", ""))
    if now < 0:
        raise Refused(f"You have only {state.hero.coin} coin.")
    return partial(inventory.set_coin, state, now)


def give(state: State, line: str) -> Deed:
    """It stays in the notebook, so `item` can bring it back."""
    if (paid := _COIN.fullmatch(line)) and not any("coin" in key for key in state.hero.items):
        return _pay(state, take_count([paid[2], "coin"]) or 1, paid[1] or paid[3] or "")
    carried = [Entry(ITEM, key, inventory.item_name(state, key)) for key in state.hero.items]
    name, to = _gift(state, carried, line)
    name = name.removeprefix("my ")
    alike = [each for each in carried if id_for(each.name).endswith(id_for(name))]
    name = alike[0].name if len(alike) == 1 and name and not fitting(carried, name) else name
    item = the_one(carried, name, "item in your hands", f"sheet lists them. {AS_STORY}")

    def hand_over() -> None:
        state.hero.carry(state.rulebook, item.id, inventory.has(state, item.id) - 1)
        thing = item.name if inventory.has(state, item.id) else definite(item.name)
        _tell_of_gift(state, thing, to)

    return hand_over


def _pay(state: State, count: int, to: str) -> Deed:
    spend = coin(state, f"-{count}")

    def pay() -> None:
        _tell_of_gift(state, "a coin" if count == 1 else f"{in_words(count)} coins", to)
        spend()

    return pay


def _tell_of_gift(state: State, thing: str, to: str) -> None:
    takers = best_known(state.notebook.latest(PERSON), to)
    to = takers[0].name if len(takers) == 1 else to
    told = sentence(f"You give {thing} to {to}" if to else f"You part with {thing}")
    state.events.append(Noted("given", told, told, Voice.LOSS))
    bring_up(state, to)


def _gift(state: State, carried: list[Entry], line: str) -> tuple[str, str]:
    """What and to whom, from `the rope to Hobb` or `Hobb the rope`."""
    if fitting(carried, line):
        return line, ""
    for gap in re.finditer(" ", line):
        to, name = line[: gap.start()], line[gap.end() :].removeprefix("my ")
        if fitting(carried, name) and fitting(state.notebook.latest(PERSON), to):
            return name, to
    name, _, to = line.partition(" to ")
    return name, to


def join(state: State, name: str) -> Deed:
    advice = f"Bring them in first, with: person {name}. {AS_STORY}"
    person = the_one(list(state.notebook.latest(PERSON)), name, "person", advice)
    if person.fate or people.along(state, person.id):
        raise Refused(sentence(f"{person.name} is {person.fate or 'with you already'}"))
    return partial(people.join, state, person.id)


def part(state: State, name: str) -> Deed:
    party = [Entry(PERSON, key, state.profile(key).name) for key in state.hero.party]
    name = re.sub("^(with|from) ", "", name)
    person = the_one(party, name, "companion", AS_STORY)
    return partial(people.part, state, person.id)
