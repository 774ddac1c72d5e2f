"""A prompt as a player sees it: numbered options, each with its odds worked out."""

from collections.abc import Sequence
from itertools import count

from rules.classes import readonly
from rules.events import Words
from rules.prompts import Option, Preview, Prompt
from solo.story.story import Story


@readonly
class Shown:
    number: int
    id: str
    text: str
    locked: str | None
    note: str
    odds: float | None
    detail: Sequence[Words]
    brief: bool


@readonly
class View:
    kind: str
    question: str
    options: Sequence[Shown]
    default: str | None
    takes_text: bool
    unlisted: str | None


def view_of(story: Story) -> View:
    with story.faults():
        return view_of_prompt(story.prompt, story.state)


def view_of_prompt(prompt: Prompt, world: object) -> View:
    options = []
    for number, option in zip(_numbers(prompt.options), prompt.options, strict=True):
        preview = prompt.preview(world, option.id) if prompt.preview and not option.locked else None
        preview = preview or Preview()
        note = "; ".join(filter(None, [option.note, preview.note]))
        options.append(
            Shown(
                number,
                option.id,
                option.text,
                option.locked,
                note,
                preview.odds,
                preview.detail,
                option.brief,
            )
        )
    question = prompt.worded()
    takes_text = prompt.read is not None
    return View(prompt.kind, question, options, prompt.default, takes_text, prompt.unlisted)


def _numbers(options: Sequence[Option]) -> list[int]:
    """An option whose id is a number gets that number, so that typing it has one meaning."""
    own = {
        option.id: int(option.id)
        for option in options
        if option.id.isdecimal() and len(option.id) < 10
    }
    free = (number for number in count(1) if number not in own.values())
    return [own[option.id] if option.id in own else next(free) for option in options]
