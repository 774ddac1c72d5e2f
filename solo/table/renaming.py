"""Renaming, or forgetting, anyone or anything in the campaign."""

import re

from rules.events import Voice
from rules.names import sentence
from rules.prompts import Refused
from rules.spelling import first_word
from solo.story.notebook import CLOCK, FOE, ITEM, PERSON, THREAD, Entry
from solo.story.state import State
from solo.table import nouns
from solo.table.deeds import AS_STORY, Deed, Noted, at_colon
from solo.table.finding import bare_words, best_known, clock_entries, fitting, the_one
from solo.table.grammar import quoted

HERO = "hero"  # a kind of entry, here alone


def rename(state: State, line: str) -> Deed:
    hero = Entry(HERO, "me", state.hero.name)
    old, new = _both_names(state, line, hero)
    entry = hero if old in ("hero", "myself") else _any_entry(state, old, hero)
    if entry.kind in (PERSON, FOE, ITEM):
        nouns.check_name(entry.kind, new)
        kinds = (ITEM,) if entry.kind == ITEM else (PERSON, FOE)
        if nouns.own_called(state, new, *kinds) not in (None, entry):
            raise Refused(f'"{new}" is the name of another already.')
    elif entry is hero:
        nouns.check_name(PERSON, new)

    def change() -> None:
        if entry is hero:
            state.hero.name = new
        elif entry.kind == CLOCK:
            state.notebook.clocks[entry.id] = new, entry.size
            state.open_notebook()
        else:
            state.take_up(entry._replace(name=new))
        told = sentence(f"{entry.name} is now {new}")
        is_news = set(bare_words(entry.name)).isdisjoint(bare_words(new))  # to a reader
        aside = told if entry.kind in (PERSON, FOE) and is_news else ""
        state.events.append(Noted("renamed", told, aside, Voice.ROLL))

    return change


def forget(state: State, name: str) -> Deed:
    notebook, entry = state.notebook, _any_entry(state, name)

    def strike_out() -> None:
        hero = state.hero
        if entry.kind == CLOCK:
            del notebook.clocks[entry.id]
            state.ticks.pop(entry.id, None)
            state.rung = [other for other in state.rung if other != entry.id]
        else:
            notebook.put(entry._replace(gone=True))
        if entry.kind == ITEM:
            nouns.put_down(state, entry.id)
        elif entry.kind in (PERSON, FOE):
            hero.party = [other for other in hero.party if other != entry.id]
            hero.relationships.pop(entry.id, None)
            hero.tags.pop(entry.id, None)
        state.open_notebook()
        what = "thread_dropped" if entry.kind == THREAD else "forgotten"
        told = sentence(f"Forgotten: the {entry.kind} {quoted(entry.name)}")
        state.events.append(Noted(what, told, voice=Voice.ROLL))

    return strike_out


def _both_names(state: State, line: str, hero: Entry) -> tuple[str, str]:
    """They are parted by a colon, or else by the last `to` or `as` that follows a known name."""
    old, new = at_colon(line)
    known = [hero, *state.notebook.entries(), *clock_entries(state)]
    joins = [] if new else list(re.finditer(" (?:to|as|->|=) ", line))
    for join in [each for each in joins if fitting(known, line[: each.start()])] or joins[:1]:
        old, new = line[: join.start()], line[join.end() :]
    if not bare_words(new):
        raise Refused(f"Give both names, as in: rename Hobb: Captain Hobb. {AS_STORY}")
    return old, new


def _any_entry(state: State, name: str, *others: Entry) -> Entry:
    """A clock or a thread is often about someone, so the someone comes first.

    The name may begin with its kind, as in `clock riders`.
    """
    clocks = [each for each in clock_entries(state) if each.id in state.notebook.clocks]
    entries, (kind, rest) = [*others, *state.notebook.entries(), *clocks], first_word(name)
    if fitting(of_kind := [each for each in entries if each.kind == kind], rest):
        entries, name = of_kind, rest
    found = best_known(entries, name)
    entries = [each for each in found if each.kind not in (THREAD, CLOCK)] or entries
    return the_one(entries, name, "person, foe, item, thread or clock of yours", AS_STORY)
