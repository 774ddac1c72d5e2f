"""Which of a turn's events belong in the story. All of them are recorded."""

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
    return list(told.values())
