"""The format: scenes. See `rules.schema`."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum

from attrs import frozen

from rules.schema import Amount, Code, Flaw, Number, Test, derived
from solo.adventure.choices import DESTINATIONS, Trial
from solo.adventure.keys import Keys, at_most_one, is_given
from solo.adventure.menu import Part, parts_of
from solo.adventure.pictures import Picture
from solo.adventure.ways import SceneId
from solo.script.effects import Effects
from solo.script.text import Text

_WAYS_ON = (*DESTINATIONS, "choice", "include", "check", "fight", "next")


class Ending(StrEnum):
    WIN = "win"
    LOSS = "loss"
    MIXED = "mixed"
    END = "end"  # neither won nor lost


@frozen(eq=False, repr=False)
class Scene(Trial):
    OWNS_ITS_CHOICES = True
    HINTS = {
        "do": "A scene's effects go in enter.",
        "say": "A scene's words go in text.",
    }

    title: Text | None = None
    image: Picture | None = None
    enter: Effects | None = None
    text: Text | None = None
    include: tuple[SceneId, ...] = ()
    tags: tuple[str, ...] = ()
    if_: Test | None = None
    weight: Amount | Number = 1
    once: bool = False
    ending: Ending | None = None
    menu: tuple[Part, ...] = derived(lambda scene: parts_of(scene.choice.values()))

    @classmethod
    def key_flaws(cls, keys: Keys) -> Iterable[Flaw]:
        yield from super().key_flaws(keys)
        ways_on = [key for key in _WAYS_ON if is_given(keys, key)]
        for other in ways_on if "ending" in keys else ():
            yield from at_most_one(keys, ("ending", other), "Nothing follows an ending")
        for other in ("goto", "leave", "return_") if "choice" in ways_on else ():
            reason = "The scene would be left before its choices were offered"
            yield from at_most_one(keys, ("choice", other), reason)
        for_draws = [key.rstrip("_") for key in ("if_", "weight", "once") if key in keys]
        if for_draws and "tags" not in keys:
            message = f"On a scene, {for_draws[0]} is for draws, and this one has no tags."
            yield Flaw(Code.MISSING_KEY, f"{message} Did you mean it for a choice?", for_draws[0])
        if not ways_on and "ending" not in keys and "else_" not in keys:
            message = 'The story stops here. Give this scene a choice, a goto, or ending = "win".'
            yield Flaw(Code.DEAD_END, message)


def included(scenes: Mapping[str, Scene], names: Iterable[str]) -> Iterator[Scene]:
    """These scenes, each followed by those that it includes, and none of them twice."""
    waiting = list(dict.fromkeys(names))[::-1]
    seen = set(waiting)
    while waiting:
        if scene := scenes[waiting.pop()]:
            yield scene
            more = [name for name in dict.fromkeys(scene.include) if name not in seen]
            seen.update(more)
            waiting += reversed(more)


def shared_menus(scenes: Mapping[str, Scene]) -> set[str]:
    """The scenes that some scene includes."""
    return {name for scene in scenes.values() if scene for name in scene.include}
