"""The player's own clocks: starting one, and moving it."""

import re
from functools import partial

from rules.names import fold
from rules.prompts import Refused
from solo.adventure import clocks
from solo.story.state import State
from solo.table.deeds import Deed, last_word
from solo.table.finding import clock_entries, fitting, the_one

LARGEST_CLOCK = 100


def clock(state: State, line: str) -> Deed:
    name, size = last_word(re.sub(r" (steps|ticks|segments)$", "", line.rstrip(")")))
    name, size = name.rstrip(",: "), size.lstrip("(")
    if not (name and re.fullmatch("[0-9]{1,3}", size) and 1 <= int(size) <= LARGEST_CLOCK):
        raise Refused(f"Give a name and a size from 1 to {LARGEST_CLOCK}, as in: clock the alarm 4")

    def start() -> None:
        state.notebook.clocks[fold(name)] = name, int(size)
        state.open_notebook()
        clocks.reset(state, fold(name))
        state.events.append(clocks.Ticked(fold(name), 0, int(size), state.clocks[fold(name)], 0))

    return start


def tick(state: State, line: str) -> Deed:
    name, count = last_word(line)
    known = clock_entries(state)
    if not re.fullmatch("[+-]?[0-9]{1,3}", count):
        name, count = line, "1"
    if not known:
        raise Refused("There is no clock. Start one first: clock NAME SIZE")
    advice = f"You have: {', '.join(each.name for each in known)}."
    partly = [each for each in known if fold(name) in fold(each.name)]
    if not name and partly[1:]:
        raise Refused(f"Which clock? {advice}")
    is_partly = len(partly) == 1 and not fitting(known, name)
    meant = partly[0] if is_partly else the_one(known, name, "clock", advice)
    return partial(clocks.tick, state, meant.id, int(count))
