"""Ideas. Ours are dealt like cards, so that none comes twice running; the player's are rolled."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from rules.events import Ruled
from rules.names import capitalised, fold, listed
from rules.prompts import Procedure, Refused
from rules.schema import ref
from solo.adventure.functions import row_of, show_table
from solo.adventure.lookup import id_called, shown_names, take_name
from solo.adventure.model import Source
from solo.loading.markdown import parse_tables
from solo.loading.merge import part
from solo.story.state import State
from solo.table.deeds import Deed

T = TypeVar("T")

MOST_AT_ONCE = 30
_PART = re.compile(r"\{table\('(\w+)'\)\}")
_OF_ANOTHER = "part_"  # such a table is not listed


def deal(state: State, deck: str, cards: Sequence[T]) -> T:
    """The next card. A reshuffle moves each only a little, so none can come back soon."""
    key = f"dealt:{deck}"
    shuffle, number = divmod(state.count(key), len(cards))
    state.add_one(key)

    def shuffled(numbers: Sequence[int], name: object) -> list[int]:
        return sorted(numbers, key=lambda card: state.dice.pick(f"{key}:{name}:{card}", 2**32))

    order = shuffled(range(len(cards)), "first")
    run = max(1, len(cards) - MOST_AT_ONCE + 1 if len(cards) > MOST_AT_ONCE else len(cards) // 2)
    start, place = number - number % run, number % run
    return cards[shuffled(order[start : start + run], shuffle)[place]]


def table_names(state: State) -> list[str]:
    return [name for name in state.tables if not name.startswith(_OF_ANOTHER)]


def is_own(state: State, table: str) -> bool:
    source = state.adventure.extras.tables
    return source is not None and fold(table) in _tables_in(source)


def idea(state: State, line: str) -> Deed:
    names, words = shown_names(state.adventure, ref("table")), line.replace(",", " ").split()
    wanted: list[str] = []
    while words and len(wanted) <= MOST_AT_ONCE:
        count = int(words.pop(0)) if words[1:] and re.fullmatch("[1-9][0-9]{0,8}", words[0]) else 1
        name = take_name(names, words)
        if name not in ("and", "+"):
            table = id_called(state.adventure, ref("table"), {"people": "person"}.get(name, name))
            wanted += [table] * min(count, MOST_AT_ONCE + 1)
    if not wanted:
        raise Refused(f"From which tables? There are {listed(table_names(state))}.")
    if len(wanted) > MOST_AT_ONCE:
        raise Refused(f"Ask for at most {MOST_AT_ONCE} ideas at once.")

    def show() -> Procedure[None]:
        for table in wanted:
            if is_own(state, table):
                yield from show_table(state, table, shown=True)
            else:
                text = capitalised((yield from _dealt(state, table)))
                label = f"{capitalised(table)}: " if len(set(wanted)) > 1 else ""
                state.events.append(Ruled(label + text))

    return show


def _dealt(state: State, table: str) -> Procedure[str]:
    if is_own(state, table):
        return (yield from row_of(state, table))
    pieces = _PART.split(deal(state, table, state.tables[table].rows).text.source)
    for number in range(1, len(pieces), 2):
        pieces[number] = yield from _dealt(state, pieces[number])
    return "".join(pieces)


@lru_cache(maxsize=4)
def _tables_in(source: Source) -> frozenset[str]:
    return frozenset(map(fold, part(parse_tables(source).tables, "table")))
