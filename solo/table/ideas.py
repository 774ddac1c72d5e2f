"""Ideas. Ours are dealt like cards, so that none comes twice running; the player's are rolled."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import TypeVar

from rules.events import Ruled
from rules.names import capitalised, fold, listed, nearest
from rules.prompts import Procedure, Refused
from solo.adventure.functions import row_of, show_table
from solo.adventure.lookup import LONGEST_NAME
from solo.adventure.model import Source
from solo.loading.markdown import parse_tables
from solo.loading.merge import part
from solo.story.state import State
from solo.table.deeds import Deed
from solo.table.finding import stems

T = TypeVar("T")

MOST_AT_ONCE = 30
SURELY_A_SLIP = 82  # how near a name must be to that of a table, out of 100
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


def own_tables(state: State) -> list[str]:
    """As they are headed, less those that are one column of another."""
    names = [state.tables[key].name or key for key in state.tables if is_own(state, key)]
    return [name for name in names if not any(name.startswith(f"{other} ") for other in names)]


def table_called(state: State, typed: str) -> str | None:
    """In the singular or the plural. The player's own comes before one of ours."""
    wanted = stems(typed)
    found = [
        key
        for key in table_names(state)
        if wanted in (stems(key), stems(state.tables[key].name)) and wanted
    ]
    return max(found, key=lambda key: (is_own(state, key), fold(key) == fold(typed)), default=None)


def idea(state: State, line: str) -> Deed:
    if not table_called(state, "theme"):  # an action comes with one
        line = re.sub(r"\baction(?:,| and| \+)? ?[ /]theme\b", "action", line)
    words, wanted = line.replace(",", " ").split(), list[str]()
    while words and len(wanted) <= MOST_AT_ONCE:
        if words[1:] and words[0] in ("and", "+", "on", "from", "a", "an"):
            del words[0]
        count = int(words.pop(0)) if words[1:] and re.fullmatch("[1-9][0-9]{0,8}", words[0]) else 1
        wanted += [_take_table(state, words)] * min(count, MOST_AT_ONCE + 1)
    if not wanted:
        raise Refused(f"From which tables? There are {listed(_headings(state))}.")
    if len(wanted) > MOST_AT_ONCE:
        raise Refused(f"Ask for at most {MOST_AT_ONCE} ideas at once.")
    return partial(show, state, wanted)


def show(state: State, tables: Sequence[str]) -> Procedure[None]:
    for table in tables:
        if is_own(state, table):
            yield from show_table(state, table, shown=True)
        else:
            text = capitalised((yield from _dealt(state, table)))
            label = f"{capitalised(table)}: " if len(set(tables)) > 1 else ""
            state.events.append(Ruled(label + text))


def _take_table(state: State, words: list[str]) -> str:
    for length in range(min(len(words), LONGEST_NAME), 0, -1):
        if table := table_called(state, " ".join(words[:length])):
            del words[:length]
            return table
    typed, names = " ".join(words), _headings(state)
    if (slip := nearest(typed, names, SURELY_A_SLIP)) and (table := table_called(state, slip)):
        words.clear()
        return table
    partly = [name for name in names if set(stems(words[0])) & set(stems(name))]
    near = min(partly, key=len, default=None) or nearest(typed, names) or nearest(words[0], names)
    hint = f'Did you mean "{near}"?' if near else "Type recap tables for the list."
    raise Refused(f'There is no table called "{typed}". {hint}')


def _headings(state: State) -> list[str]:
    return [(state.tables[key].name or key).lower() for key in table_names(state)]


def _dealt(state: State, table: str) -> Procedure[str]:
    if is_own(state, table := table_called(state, table) or table):
        return (yield from row_of(state, table))
    pieces = _PART.split(deal(state, table, state.tables[table].rows).text.source)
    for number in range(1, len(pieces), 2):
        pieces[number] = yield from _dealt(state, pieces[number])
    return "".join(pieces)


@lru_cache(maxsize=4)
def _tables_in(source: Source) -> frozenset[str]:
    return frozenset(map(fold, part(parse_tables(source).tables, "table")))
