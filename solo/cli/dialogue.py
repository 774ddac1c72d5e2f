"""A few questions outside any game, such as those of the hero builder."""

import sys
from typing import TextIO, TypeVar

from rules.events import Event
from rules.prompts import ASK, Procedure, Prompt, Refused
from rules.spelling import comparable
from solo.play import matching
from solo.play.reply import passages
from solo.script.prose import harmless
from solo.terminal.layout import Layout
from solo.terminal.stdin import is_typed, read_line

T = TypeVar("T")


def ask_all(procedure: Procedure[T], events: list[Event]) -> T:
    """Questions go to standard error, which leaves standard output for the result.

    Raises EOFError if the player leaves.
    """
    try:
        prompt = next(procedure)
        while True:
            _tell(events)
            prompt = procedure.send(ask_one(prompt, sys.stderr))
    except StopIteration as done:
        _tell(events)
        result: T = done.value
        return result


def ask_one(prompt: Prompt, stream: TextIO | None = None) -> str:
    view, layout = matching.view_of(prompt), Layout(styled=False)
    _say(layout.menu(view.question, view.options, view.default), stream)
    while True:
        if is_typed():
            print("\n> ", end="", file=stream, flush=True)
        try:
            line = matching.tidied(read_line())
            if comparable(line) in ("/quit", *(() if view.kind == ASK else ("quit", "q", "exit"))):
                raise EOFError
            answer = matching.answer_for(view, line, ["quit"], way_out="quit")
            for option in view.options:
                if option.id == answer and option.locked:
                    raise Refused(option.locked)
            return prompt.read(answer) if prompt.read else answer
        except Refused as error:
            _say(layout.error(harmless(str(error))), stream)


def _tell(events: list[Event]) -> None:
    passage = [words for event in events for words in event.words()]
    _say(Layout(styled=False).passages(passages(passage)), sys.stderr)
    events.clear()


def _say(lines: list[str], stream: TextIO | None) -> None:
    for line in lines:
        print(line, file=stream)
