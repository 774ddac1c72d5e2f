"""The format: destinations, and the names of places. See `rules.schema`."""

from enum import StrEnum
from typing import Annotated, TypeAlias

from attrs import frozen

from rules.names import fold
from rules.schema import KeyPath, ref

SceneId: TypeAlias = Annotated[str, ref("scene")]
HOLD_IDS = ("choice", "cost", "action")  # keys whose own keys are the writer's ids


class Move(StrEnum):
    GOTO = "goto"
    CALL = "call"
    RETURN = "return"
    LEAVE = "leave"
    FLASHBACK = "flashback"
    OFFER = "offer"  # a round of choices within the scene


@frozen(kw_only=True, eq=False)
class Draw:
    """A destination that is drawn among the scenes with a tag."""

    draw: Annotated[str, ref("tag")]
    else_: SceneId | None = None


@frozen(eq=False)
class Way:
    """A destination, and how the story gets there."""

    move: Move
    scene: str | Draw = ""


def parts_of_place(origin: KeyPath) -> list[str]:
    """What names a table in counts, dice and saves: each id, key and branch on the way to it."""
    parts, keys = [] if fold(origin[1]) == "scene" else [origin[1]], iter(origin[3:])
    parts.append(origin[2])
    for key in keys:
        if isinstance(key, int):
            parts.append(str(key + 1))
        elif (folded := fold(key)) == "choice":
            parts.append(next(keys))
        elif folded in HOLD_IDS:
            parts += key, next(keys)
        elif folded != "then":  # which may be left out before a list
            parts.append(key)
    return parts


def place_of(origin: KeyPath) -> str:
    return ".".join(map(fold, parts_of_place(origin)))
