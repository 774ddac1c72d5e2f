"""The conditions that an adventure says are always true."""

from rules.prompts import FAULTS
from solo.script.runtime import source_of
from solo.story.state import State


def broken_always(state: State) -> str | None:
    """The first that is false or cannot be worked out, as written. Ask at a choice or an ending."""
    for test in state.adventure.header.always:
        try:
            if not test(state):
                return source_of(test)
        except FAULTS:
            return source_of(test)
    return None
