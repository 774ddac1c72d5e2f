"""Which of a turn's events belong in the story, and in what order. All of them are recorded."""

from collections.abc import Sequence

from rules.conditions import ConditionEnded, ConditionGained
from rules.events import Event


def worth_telling(events: Sequence[Event]) -> list[Event]:
    """Not the writer's own workings, nor a Condition that came and went with no roll between."""
    told: dict[int, Event] = {}
    gained: dict[tuple[str, str], int] = {}
    for number, event in enumerate(events):
        if isinstance(event, ConditionEnded) and (event.who, event.condition) in gained:
            del told[gained.pop((event.who, event.condition))]
        elif event.in_story():
            told[number] = event
            if isinstance(event, ConditionGained) and not event.rule.takes_out:
                gained[event.who, event.condition] = number
            elif gained and event.as_roll():
                gained.clear()
    return _in_order(list(told.values()))


def _in_order(events: Sequence[Event]) -> list[Event]:
    """Effects run before their `say`, but a fact or a gift would give away what is to be said."""
    told: list[Event] = []
    waiting: list[Event] = []
    for event in events:
        if event.reveals():
            waiting.append(event)
        else:
            told += [event, *waiting] if event.introduces else [*waiting, event]
            waiting = []
    return told + waiting
