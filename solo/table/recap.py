"""Where the campaign stands: the last few lines, the open threads, the people and the clocks."""

from collections.abc import Callable, Mapping
from textwrap import shorten

from rules import people
from rules.events import Voice, Words, details
from rules.names import capitalised, listed
from rules.prompts import Refused
from rules.spelling import comparable
from solo.script.prose import label
from solo.story.notebook import FOE, ITEM, PERSON, Entry
from solo.story.state import State
from solo.table import nouns, threads, unrest
from solo.table.attempts import Attempted, Engaged
from solo.table.finding import fitting, open_threads
from solo.table.oracle import Consulted

LAST_LINES = 3
LONGEST_LINE = 300  # characters
MOST_OF_A_KIND = 5


def remember(state: State) -> None:
    """Keep the last of what has just been added to the story."""
    lines = list(state.notebook.lines)
    for event in state.events:
        if isinstance(event, Attempted | Consulted):
            lines.append(event.prose)
        elif isinstance(event, Engaged):
            lines.append(event.opening)
        elif event.kind == "said":
            lines += [label(words.text) for words in event.words()]
        elif event.kind == "entered":
            lines = []
    state.notebook.lines = tuple(map(_short, filter(None, lines[-LAST_LINES:])))


def recap(state: State, topic: str = "") -> list[Words]:
    """With a topic, the whole of one list, or whatever has that name."""
    if comparable(topic) in LISTS:
        lines = LISTS[comparable(topic)](state)
        return list(details(lines)) or [Words(Voice.NOTICE, f"You have no {topic} yet.")]
    if topic:
        if found := fitting(state.notebook.entries(), topic):
            return list(details(_line(state, entry) for entry in found))
        raise Refused(f'Nothing is called "{topic}". Give a name, or {listed([*LISTS], "or")}.')
    words = [Words(Voice.PROSE, line) for line in state.notebook.lines]
    for name, lines_of in LISTS.items():
        if lines := lines_of(state):
            rest = len(lines) - MOST_OF_A_KIND
            more = [f"And {rest:,} more: type recap {name}"] if rest > 0 else []
            shown = [f"  {_short(line)}" for line in lines[:MOST_OF_A_KIND] + more]
            words += details([f"{capitalised(name)}:", *shown])
    return [*words, Words(Voice.DETAIL, unrest.told(state))]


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


def _short(line: str) -> str:
    if len(line) <= LONGEST_LINE:
        return line
    return max(
        shorten(line, LONGEST_LINE, placeholder="…"), line[: LONGEST_LINE // 2] + "…", key=len
    )


def _line(state: State, entry: Entry) -> str:
    if entry.kind not in (PERSON, FOE, ITEM):
        return threads.shown(entry)
    if entry.kind == ITEM:
        facts = [] if entry.id in state.hero.items else ["not with you"]
    else:
        facts = ["with you"] if people.along(state, entry.id) else []
        if regard := state.hero.relationships.get(entry.id):
            facts.append(f"relationship {regard:+}")
    return nouns.described(state, entry) + (f" ({', '.join(facts)})" if facts else "")


def _page(kind: str) -> Callable[[State], list[str]]:
    return lambda state: [_line(state, entry) for entry in state.notebook.latest(kind)]


def _clocks(state: State) -> list[str]:
    keys = sorted(state.clocks, key=state.rung.__contains__)
    clocks = [(state.clocks[key], state.ticks.get(key, 0)) for key in keys]
    return [f"{capitalised(clock.name)}: {now} of {clock.size}" for clock, now in clocks]


LISTS: Mapping[str, Callable[[State], list[str]]] = {
    "threads": _page("thread"),
    "people": _page(PERSON),
    "foes": _page(FOE),
    "items": _page(ITEM),
    "clocks": _clocks,
}
