"""`solo test`: playing a writer's walkthroughs, and saying where one goes astray."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from textwrap import indent
from typing import Annotated

from attrs import Factory, evolve, frozen

from rules.dice import Dice
from rules.events import spoken
from rules.names import fold
from rules.prompts import Refused
from rules.schema import Between, Code, Flaw, ref
from rules.spelling import plain
from solo.adventure.model import Adventure
from solo.adventure.problems import Unplayable
from solo.adventure.scenes import Ending
from solo.adventure.ways import SceneId
from solo.loading.files import WALKTHROUGHS, toml_files
from solo.loading.reader import Reader
from solo.loading.sources import MOST_BYTES, folder_of, read_source
from solo.loading.toml.documents import Document, locate, parse
from solo.script.prose import harmless, one_line
from solo.story.errors import StoryError, WrongOptions
from solo.story.heroes import hero_id
from solo.story.state import new_state
from solo.story.story import Story

_OUT_OF_DATE = (
    "    If you meant to change the story, delete this file. In play, record NAME writes another."
)


@frozen(kw_only=True, eq=False)
class Step:
    """Some answers, and then what must be so."""

    answer: tuple[str | int, ...] = ()
    scene: SceneId | None = None
    prompt: str | None = None
    text: tuple[str, ...] = ()
    vars: dict[Annotated[str, ref("variable")], int | bool | str] = Factory(dict)
    ending: Ending | None = None


@frozen(kw_only=True, eq=False)
class Walkthrough:
    adventure: str | None = None
    seed: int | str = 0  # in quotes if it is too long for TOML
    rolls: tuple[Annotated[int, Between(1, 10**9)], ...] = ()
    real_dice: bool = False
    hero: str | None = None
    at: SceneId | None = None
    step: tuple[Step, ...]

    def flaws(self) -> Iterable[Flaw]:
        if not re.fullmatch("-?[0-9]{1,4300}", str(self.seed)):
            yield Flaw(Code.WRONG_TYPE, "A seed is a whole number.", "seed")


def walk_all(adventure: Adventure, path: Path) -> Iterator[tuple[Path, str | None]]:
    """Each walkthrough's file, and its failure if it has one."""
    for file in toml_files(folder_of(path), WALKTHROUGHS):
        try:
            document = parse(read_source(file, MOST_BYTES))
            owner = document.tables.get("adventure", adventure.header.id)
            if fold(str(owner)) == fold(adventure.header.id):  # several files may share the folder
                failure = _walk(adventure, document)
                yield file, failure and f"{failure}\n{_OUT_OF_DATE}"
        except Unplayable as error:
            stale = any(problem.code is Code.UNKNOWN_NAME for problem in error.problems)
            yield file, "\n".join([*map(str, error.problems), *([_OUT_OF_DATE] if stale else [])])


def _walk(adventure: Adventure, document: Document) -> str | None:
    reader, name = Reader(adventure.scope, adventure.ruleset), document.source.name
    plan = None if document.problems else reader.read(Walkthrough, document.tables, (name,))
    if plan is None:
        flaws = [_with_new_name(adventure, flaw) for flaw in reader.findings]
        raise Unplayable(document.problems + locate(flaws, [document]))
    state = new_state(adventure, Dice(int(plan.seed), plan.rolls, real=plan.real_dice))
    state.debugging, number = True, 0
    try:
        story = Story(state, hero_id(adventure, plan.hero), plan.at)
        for number, step in enumerate(plan.step):  # noqa: B007 - the handler names the step
            for answer in step.answer:
                story.answer(_option_id(story, str(answer)))
            if differences := list(_differences(story, step)):
                raise Refused("\n".join(differences))
    except (Refused, StoryError, WrongOptions) as error:
        line = document.lines.line(("step", number))
        return harmless(f"{name}:{line}: step {number + 1} failed.\n{indent(str(error), '    ')}")
    return None


def _with_new_name(adventure: Adventure, flaw: Flaw) -> Flaw:
    """Say so if an unknown scene or variable was renamed."""
    wanted = "variable" if "vars" in flaw.path[1:-1] else "scene"
    for kind, old, new in adventure.renames.values():
        if flaw.name and (kind, old) == (wanted, fold(flaw.name)):
            message = f'The {kind} "{flaw.name}" is now called "{new}". Change it here too.'
            return evolve(flaw, message=message)
    return flaw


def _option_id(story: Story, answer: str) -> str:
    prompt = story.prompt
    if prompt.read or answer.startswith("/") or answer == prompt.unlisted:
        return answer
    for option in prompt.options:
        if fold(option.id) == fold(answer) or (not answer and option.id == prompt.default):
            return option.id
    offered = ", ".join(option.id for option in prompt.options) or "none"
    raise Refused(
        f'expected the option "{answer}"\nactual: a {prompt.kind} prompt in '
        f'"{story.state.scene.id}", with options: {offered}'
    )


def _differences(story: Story, step: Step) -> Iterator[str]:
    state = story.state
    told = [words.text for words in spoken(story.take_events())]
    said = one_line(harmless(" ".join([*told, story.prompt.worded()])))
    pairs = [
        ("scene", step.scene, state.scene.id),
        ("prompt", step.prompt and fold(step.prompt), story.prompt.kind),
        ("ending", step.ending and step.ending.value, state.ending and state.ending.value),
        *((name, value, _as_written(state.vars[name])) for name, value in step.vars.items()),
    ]
    for what, expected, actual in pairs:
        if expected is not None and (expected, type(expected)) != (actual, type(actual)):
            yield f"expected {what}: {_shown(expected)}\nactual {what}: {_shown(actual)}"
    for text in step.text:
        if plain(text) not in plain(said):
            yield f'expected text: "{text}"\nactual text: "{said}"'


def _as_written(value: object) -> object:
    """A walkthrough's texts are read as one line each."""
    return one_line(value) if isinstance(value, str) else value


def _shown(value: object) -> str:
    return f'"{value}"' if isinstance(value, str) else str(value).lower()
