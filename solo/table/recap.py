"""Where the campaign stands: the last few lines, the open threads, the people and the clocks."""

from collections.abc import Callable, Mapping
from itertools import islice
from textwrap import shorten

from rules import people
from rules.events import Voice, Words, details
from rules.names import capitalised, listed
from rules.prompts import Refused
from solo.script.prose import label
from solo.story.notebook import CLOCK, FOE, ITEM, PERSON, THREAD, Entry
from solo.story.state import State
from solo.table import nouns, threads, unrest
from solo.table.attempts import Attempted
from solo.table.fights import Engaged
from solo.table.finding import clock_entries, fitting, open_threads, stems
from solo.table.ideas import is_own, own_tables, table_names
from solo.table.oracle import Consulted

LAST_LINES = 3
LONGEST_LINE = 300  # characters
TWO_ROWS = 140  # characters of an entry, in a recap of everything
MOST_OF_A_KIND = 5


def remember(state: State) -> None:
    """Keep the last of what has just been added to the story."""
    lines = list(state.notebook.lines)
    for event in state.events:
        if isinstance(event, Attempted):
            lines.append(event.told())
        elif isinstance(event, Consulted):
            lines.append(event.prose)
        elif isinstance(event, Engaged):
            lines.append(f"{event.opening} {event.outcome}")
        elif event.kind == "said":
            lines += [label(words.text) for words in event.words()]
        elif event.kind == "entered":
            lines = []
    state.notebook.lines = tuple(map(_short, filter(None, lines[-LAST_LINES:])))


def recap(state: State, topic: str = "") -> list[Words]:
    """With a topic, the whole of one list, or whatever has that name."""
    if name := next((name for name in LISTS if stems(name) == stems(topic)), None):
        lines = LISTS[name](state)
        return list(details(lines)) or [Words(Voice.NOTICE, f"You have no {name} yet.")]
    if topic:
        if found := fitting([*state.notebook.entries(), *clock_entries(state)], topic):
            return list(details(_line(state, entry) for entry in found))
        raise Refused(f'Nothing is called "{topic}". Give a name, or {listed([*LISTS], "or")}.')
    notebook, lines = state.notebook, []
    for name, kind in (("threads", THREAD), ("people", PERSON)):
        latest = list(islice(notebook.latest(kind), MOST_OF_A_KIND))
        latest.sort(key=lambda entry: int(entry.id) if kind == THREAD else 0)
        rows = [_short(_line(state, entry), TWO_ROWS) for entry in latest]
        rows += _more(name, len(notebook.pages[kind]))
        lines += [f"{capitalised(name)}:", *(f"  {row}" for row in rows)] if rows else []
    in_short = {
        "foes": [each.name for each in notebook.latest(FOE) if not each.fate],
        "items": [each.name for each in notebook.latest(ITEM) if each.id in state.hero.items],
        "clocks": _clocks(state),
        "tables": own_tables(state),
    }
    for name, names in in_short.items():
        shown = "; ".join(names[:MOST_OF_A_KIND] + _more(name, len(names)))
        lines += [f"{capitalised(name)}: {shown}"] if names else []
    story = [Words(Voice.PROSE, "\n".join(notebook.lines))] if notebook.lines else []
    return [*story, *details([*lines, unrest.told(state)])]


def at_a_glance(state: State) -> list[Words]:
    """For resuming: with the scene, it fits a small screen."""
    notebook = state.notebook
    lists = {
        "threads": [each.name for each in notebook.latest(THREAD)],
        "people": [each.name for each in notebook.latest(PERSON) if not each.fate],
        "items": [each.name for each in notebook.latest(ITEM) if each.id in state.hero.items],
    }
    rows = [
        _short(f"{capitalised(name)}: {'; '.join(names[:MOST_OF_A_KIND])}", TWO_ROWS)
        for name, names in lists.items()
        if names
    ]
    story = "\n".join(_short(line, TWO_ROWS) for line in notebook.lines[-2:])
    more = ["Type recap for more."] if rows else []
    return [*([Words(Voice.PROSE, story)] if story else []), *details([*rows, *more])]


def _more(name: str, count: int) -> list[str]:
    rest = count - MOST_OF_A_KIND
    return [f"and {rest:,} more: type recap {name}"] if rest > 0 else []


def as_data(state: State) -> dict[str, object]:
    """For JSON."""
    proposal = state.notebook.proposal
    return {
        "unrest": state.notebook.unrest,
        "proposal": proposal and {"cause": proposal.cause, "text": proposal.text},
        "threads": [
            {"id": each.id, "text": each.name, "progress": each.progress, "steps": each.size}
            for each in open_threads(state)
        ],
    }


def _short(line: str, longest: int = LONGEST_LINE) -> str:
    if len(line) <= longest:
        return line
    return max(shorten(line, longest, placeholder="…"), line[: longest // 2] + "…", key=len)


def _line(state: State, entry: Entry) -> str:
    if entry.kind == THREAD:
        return threads.shown(entry)
    if entry.kind == CLOCK:
        return f"{capitalised(entry.name)} ({state.ticks.get(entry.id, 0)} of {entry.size})"
    if entry.kind == ITEM:
        where = "" if entry.id in state.hero.items else " (not with you)"
    else:
        where = " (with you)" if people.along(state, entry.id) else ""
    return nouns.described(state, entry) + where


def _page(kind: str) -> Callable[[State], list[str]]:
    return lambda state: [_line(state, entry) for entry in state.notebook.latest(kind)]


def _clocks(state: State) -> list[str]:
    clocks = sorted(clock_entries(state), key=lambda clock: clock.id in state.rung)
    return [_line(state, clock) for clock in clocks]


def _tables(state: State) -> list[str]:
    ours = [name for name in table_names(state) if not is_own(state, name)]
    names = [table.name or key for key, table in state.tables.items() if is_own(state, key)]
    own = [f"Yours: {', '.join(names)}"] if names else []
    return [*own, f"Solo's: {', '.join(ours)}", "Type idea and one or more of these."]


LISTS: Mapping[str, Callable[[State], list[str]]] = {
    "threads": lambda state: [*map(threads.shown, open_threads(state))],
    "people": _page(PERSON),
    "foes": _page(FOE),
    "items": _page(ITEM),
    "clocks": _clocks,
    "tables": _tables,
}
