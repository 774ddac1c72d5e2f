"""What can be settled only once every scene is read: includes, and the scenes of each tag."""

from collections.abc import Mapping

from attrs import evolve

from rules.names import fold
from rules.schema import Code
from solo.adventure.reader import Reader
from solo.adventure.scenes import Choice, Scene


def with_includes(scenes: Mapping[str, Scene], reader: Reader) -> dict[str, Scene]:
    """A scene's own choices come first, then those of each scene that it includes, and so on."""
    linked = dict(scenes)
    for name, scene in scenes.items():
        if scene and scene.include:
            linked[name] = evolve(scene, choice=_all_choices(scenes, scene, reader))
    return linked


def by_tag(scenes: Mapping[str, Scene]) -> dict[str, list[Scene]]:
    """Sorted, so that the order of files never changes a draw."""
    tagged: dict[str, list[Scene]] = {}
    with_tags = [scene for scene in scenes.values() if scene and scene.tags]
    for scene in sorted(with_tags, key=lambda scene: scene.place):
        for tag in {fold(tag) for tag in scene.tags}:
            tagged.setdefault(tag, []).append(scene)
    return tagged


def _all_choices(scenes: Mapping[str, Scene], scene: Scene, reader: Reader) -> dict[str, Choice]:
    choices: dict[str, Choice] = {}
    waiting, seen = [scene], {scene.id}
    while waiting:
        current = waiting.pop()
        for name, choice in current.choice.items():
            if (first := choices.setdefault(fold(name), choice)) is not choice:
                message = f'The scene "{scene.id}" would have two choices called "{name}".'
                reader.note(Code.DUPLICATE, message, choice.origin, first.origin)
        included = [each for each in dict.fromkeys(current.include) if each not in seen]
        seen.update(included)
        waiting += [scenes[each] for each in reversed(included) if scenes[each]]
    return {choice.id: choice for choice in choices.values()}
