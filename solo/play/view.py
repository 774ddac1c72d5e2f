"""A prompt as a player sees it: numbered options, each with its odds worked out."""

from collections.abc import Sequence
from itertools import count

from attrs import frozen

from rules.events import Words
from rules.prompts import Option, Preview, Prompt
from solo.story.preview import preview as choice_preview
from solo.story.story import Story


@frozen(eq=False)
class Shown:
    number: int
    id: str
    text: str
    locked: str | None
    note: str
    odds: float | None
    detail: Sequence[Words]
    brief: bool


@frozen(eq=False)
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
        preview = None
        if not option.locked:
            preview = (
                prompt.preview(option.id)
                if prompt.preview
                else choice_preview(world, option.id)
                if prompt.kind == "choice"
                else None
            )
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
    """An option whose id is a number gets that number, so that typing it has one meaning.

    So does one whose label is the number that another would have had.
    """
    own = {int(each.id): each.id for each in options if each.id.isdecimal() and len(each.id) < 10}
    labels = {str(number) for number in range(1, len(options) + 1)}
    for option in options:
        if option.text in labels and option.id not in own.values():
            own.setdefault(int(option.text), option.id)
    numbers = {option: number for number, option in own.items()}
    free = (number for number in count(1) if number not in own)
    return [numbers[option.id] if option.id in numbers else next(free) for option in options]
