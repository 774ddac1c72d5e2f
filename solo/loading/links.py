"""What can be settled only once every scene is read: includes, and the scenes of each tag."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count, islice
from types import MappingProxyType

from rules.names import fold
from rules.schema import Code
from solo.adventure.choices import Choice, Trial
from solo.adventure.reach import gathered
from solo.adventure.scenes import Scene, included, shared_menus
from solo.loading.reader import Reader

MOST_CLASHES = 50  # scenes reported: one slip in a menu is a slip in all that include it


def check_includes(scenes: Mapping[str, Scene], reader: Reader) -> None:
    for name in islice(_with_a_clash(scenes), MOST_CLASHES):
        choices: dict[str, Choice] = {}
        for choice in (each for own in included(scenes, [name]) for each in own.choice.values()):
            if (first := choices.setdefault(fold(choice.id), choice)) is not choice:
                message = f'The scene "{name}" would have two choices called "{choice.id}".'
                reader.note(Code.DUPLICATE, message, choice.origin, first.origin)


def check_places(scenes: Mapping[str, Scene], reader: Reader) -> None:
    """A dot in an id could make two places share their count and their dice."""
    if not any("." in name for name in scenes):
        return
    places: dict[str, Trial] = {}
    for scene in filter(None, scenes.values()):
        for trial in (scene, *filter(None, scene.choice.values())):
            if (first := places.setdefault(trial.place, trial)) is not trial:
                message = f'Two scenes or choices are both known as "{trial.place}".'
                reader.note(Code.DUPLICATE, message, trial.origin, first.origin)


def by_tag(scenes: Mapping[str, Scene]) -> Mapping[str, tuple[Scene, ...]]:
    tagged: dict[str, list[Scene]] = {}
    for scene in filter(None, scenes.values()):
        for tag in {fold(tag) for tag in scene.tags}:
            tagged.setdefault(tag, []).append(scene)
    return MappingProxyType({tag: tuple(own) for tag, own in tagged.items()})


def _with_a_clash(scenes: Mapping[str, Scene]) -> Iterator[str]:
    """The scenes that would offer more choices than ids. Only an id in use twice is counted."""
    includes = {name: scene.include for name, scene in scenes.items() if scene and scene.include}
    menus = {name for name in shared_menus(scenes) if scenes[name]}
    ids = {name: list(map(fold, scenes[name].choice)) for name in includes.keys() | menus}
    uses = Counter(each for own in ids.values() for each in own)
    at_risk = {each for name in menus for each in ids[name] if uses[each] > 1}
    numbers, serial = dict(zip(at_risk, count())), count()
    held = {name: at_risk.intersection(own) for name, own in ids.items()}
    all_ids = gathered(includes, {n: sum(1 << numbers[each] for each in held[n]) for n in held})
    choices = gathered(includes, {n: sum(1 << next(serial) for _ in held[n]) for n in held})
    return (name for name in includes if choices[name].bit_count() > all_ids[name].bit_count())
