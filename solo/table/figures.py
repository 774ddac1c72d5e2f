"""What `solo stats` says of a campaign."""

from collections import Counter
from collections.abc import Iterable

from rules.events import Record

FIGURES = {
    "scenes": "Scenes",
    "person": "People brought in",
    "foe": "Foes brought in",
    "item": "Items brought in",
    "thread_opened": "Threads opened",
    "thread_closed": "Threads closed",
    "thread_dropped": "Threads given up",
    "consulted": "Questions to the oracle",
    "clock_filled": "Clocks filled",
    "proposed": "Proposals by the referee",
    "accepted": "Proposals accepted",
    "rewritten": "Proposals rewritten",
    "waved": "Proposals waved away",
    "unanswered": "Proposals left unanswered",
}


def figures(records: Iterable[Record]) -> dict[str, int]:
    counts = Counter(record.get("what", record["event"]) for record in records)
    counts["scenes"] = counts["entered"]
    answered = counts["accepted"] + counts["rewritten"] + counts["waved"]
    counts["unanswered"] = counts["proposed"] - answered
    return {key: counts[key] for key in FIGURES}
