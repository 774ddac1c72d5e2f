"""A scene made ready to play, the first time that the story comes to it.

In a long adventure, most of a turn goes on reaching objects that the processor has not cached. So
all that the loop needs at an ordinary turn is gathered here, and whatever is alike is shared.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from attrs import Factory, define

from rules.prompts import Prompt
from rules.schema import Test
from rules.sharing import shared
from solo.adventure.links import included
from solo.adventure.model import Adventure
from solo.adventure.scenes import Choice, Scene
from solo.script.text import NO_TEXT, Shape


@define(eq=False)
class Step:
    """A choice."""

    choice: Choice
    place: str
    guarded: bool  # something other than `if` can hide, lock or reword it
    goto: str | None  # its scene, if it does no more than set variables and go there
    do: Callable[[Any], object] | None
    prelude: bool  # something comes before its check, its fight or its way on
    ahead: "Stage | None" = None  # that scene, once it has been staged


@define(eq=False)
class Stage:
    scene: Scene
    id: str
    place: str
    quiet: bool  # it has nothing but its text and its choices
    once: bool
    include: tuple[str, ...]
    title: Callable[[Any], str] | None
    text: Shape
    pieces: tuple[object, ...]  # what `text` is given
    steps: tuple[Step, ...]  # its own, without those that it includes
    numbers: Mapping[str, int]  # of each step, by its id
    conditions: tuple[Test, ...] | None  # of its choices, if nothing else bears on the prompt
    prompts: dict[int, Prompt] = Factory(dict)  # for each case of those conditions
    last_case: int = -1
    last_prompt: Prompt | None = None


@define(eq=False)
class Menus:
    """What an `include` brings. Scenes share these, and hold no copy."""

    stages: tuple[Stage, ...]
    steps: Mapping[str, Step]


def stage_of(adventure: Adventure, scene_id: str) -> Stage:
    stage: Stage | None = adventure.stages.get(scene_id)
    if stage is None:
        stage = adventure.stages[scene_id] = _stage(adventure.scenes[scene_id])
    return stage


@lru_cache(maxsize=32)
def menus_of(adventure: Adventure, include: tuple[str, ...]) -> Menus:
    stages = tuple(stage_of(adventure, scene.id) for scene in included(adventure.scenes, include))
    return Menus(stages, {step.choice.id: step for stage in stages for step in stage.steps})


def step_of(adventure: Adventure, stage: Stage, choice_id: str) -> Step:
    if choice_id in stage.numbers:
        return stage.steps[stage.numbers[choice_id]]
    return menus_of(adventure, stage.include).steps[choice_id]


def _stage(scene: Scene) -> Stage:
    steps = tuple(map(_step, scene.choice.values()))
    conditions = None
    if not any(step.guarded for step in steps):
        conditions = shared(tuple([step.choice.if_ for step in steps if step.choice.if_]))
    quiet = not (scene.enter or scene.ending or scene.rolls or scene.then or scene.way)
    title = scene.title.show if scene.title else None
    text, pieces = (scene.text or NO_TEXT).compiled()
    numbers = _numbered(tuple(scene.choice))
    return Stage(
        scene, scene.id, scene.place, quiet, scene.once, scene.include,
        title, text, pieces, steps, numbers, conditions,
    )  # fmt: skip


def _step(choice: Choice) -> Step:
    do, gate = choice.do, choice.check and choice.check.gate
    guarded = bool(choice.once or choice.needs or choice.flashback or choice.text.holes or gate)
    tells = bool(choice.say or choice.plays or choice.ask or choice.flashback)
    busy = tells or choice.rolls or (do and do.calls)
    goto = choice.goto if isinstance(choice.goto, str) and not busy else None
    return Step(choice, choice.place, guarded, goto, do.run if do else None, tells or bool(do))


@lru_cache(maxsize=1024)
def _numbered(ids: tuple[str, ...]) -> dict[str, int]:
    return {choice_id: number for number, choice_id in enumerate(ids)}
