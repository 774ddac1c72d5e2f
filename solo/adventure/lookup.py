"""Finding a thing by what a person types in play: its id, or the name that they were shown."""

import re
from collections.abc import Mapping

from rules.schema import Ref
from rules.spelling import called
from solo.adventure.model import Adventure
from solo.script.prose import label
from solo.script.scope import Flaws, Names

LONGEST_NAME = 8  # words
_SINGULARS = (
    *((r"s\b", ""), (r"s$", ""), (r"es\b", ""), (r"ies\b", "y")),
    *((r"ves\b", "f"), (r"ves\b", "fe"), (r"men\b", "man")),
)


def id_called(adventure: Adventure, ref: Ref, typed: str) -> str:
    """Raises Flaws."""
    if found := called(typed, shown_names(adventure, ref)):
        return found
    raise Flaws(Names(adventure.scope).unknown(ref, typed))


def take_name(names: Mapping[str, str], words: list[str]) -> str:
    """Take the longest of `names` off the front of `words` and give its id, or else one word."""
    for length in range(min(len(words), LONGEST_NAME), 0, -1):
        spoken = " ".join(words[:length]).lower()
        singulars = (re.sub(plural, one, spoken, count=1) for plural, one in _SINGULARS)
        for form in dict.fromkeys([spoken, *singulars]):
            if found := called(form, names):
                del words[:length]
                return found
    return words.pop(0).lower()


def shown_names(adventure: Adventure, ref: Ref) -> dict[str, str]:
    """By id. Things of some kinds have no other name."""
    ids = adventure.scope.ids
    return {each: _shown(adventure, kind, each) for kind in ref.kinds for each in ids(kind)}


def _shown(adventure: Adventure, kind: str, thing: str) -> str:
    if kind == "scene":
        title = adventure.scenes[thing].title
        return label(title.source) if title else ""
    shelves: dict[str, Mapping[str, object]] = {
        "item": adventure.rulebook.items,
        "foe": adventure.characters,
        "person": adventure.characters,
        "clock": adventure.clocks,
        "table": adventure.tables,
    }
    if extended := adventure.ruleset.declares.extends.get(kind):
        shelves[kind] = getattr(adventure.rulebook, extended[0])
    return str(getattr(shelves.get(kind, {}).get(thing), "name", ""))
