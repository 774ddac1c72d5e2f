"""Following the ids that a writer has renamed with `was`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import islice, product

from rules.names import fold
from rules.prompts import CHOICE, HERO, Prompt
from solo.adventure.choices import Trial
from solo.adventure.functions import PAID, PREPARED
from solo.adventure.model import Adventure
from solo.adventure.rounds import Round
from solo.adventure.scenes import Scene, included
from solo.adventure.ways import parts_of_place

_CHOICE_OF = "choice of "
MOST_SPELLINGS = 1000  # of one place, each of whose parts may have had several names
_NUMBERED = re.compile(r"(.+)(_[0-9]+)")  # the second of two like foes


class Renames:
    """An adventure's renames, less those that a save has `followed` already.

    Each is followed once, so that its old id is then free for something else.
    """

    def __init__(self, adventure: Adventure, followed: Iterable[str] = ()) -> None:
        self._adventure = adventure
        self.by_old = {(kind, old): new for kind, old, new in adventure.renames.values()}
        done = [key.partition(" > ")[0].split(": ") for key in followed]
        for kind, old in sorted(done, key=lambda each: each[0].startswith(_CHOICE_OF)):
            if kind.startswith(_CHOICE_OF):
                kind = _CHOICE_OF + self.now("scene", kind.removeprefix(_CHOICE_OF))
            self.by_old.pop((kind, old), None)

    def now(self, kind: str, name: str) -> str:
        return self.by_old.get((kind, fold(name)), fold(name))

    def key(self, key: str) -> str:
        """A key of the counts: a place, perhaps after a purpose and before a flashback's id."""
        if key in self._places or key.startswith(f"{PAID}:"):
            return self._places.get(key, key)
        purpose, colon, place = key.partition(":")
        place, dot, flashback = place.rpartition(".") if purpose == PREPARED else (place, "", "")
        return purpose + colon + self._places.get(place, place) + dot + flashback

    def counts(self, saved: Mapping[str, int]) -> dict[str, int]:
        if not self.by_old:
            return dict(saved)
        counts: Counter[str] = Counter()
        for key, count in saved.items():
            counts[self.key(key)] += count  # two scenes may have been joined
        return dict(counts)

    def first_names(self, saved: Mapping[str, str], been: Iterable[str]) -> dict[str, str]:
        """What each renamed place was called when this game began, given those known so far.

        Of a place's several old names, the game knew the one that it has `been` to, or else the
        oldest.
        """
        known = {*been, *saved}
        olds = sorted(self._places, key=known.__contains__)
        kept = {place: first for place, first in saved.items() if place not in self._places}
        return kept | {self._places[old]: saved.get(old, old) for old in olds}

    def answer(self, prompt: Prompt, scene: Scene | Round, answer: str) -> str:
        """The option that an answer given before the renames means now."""
        if prompt.kind == CHOICE:
            menus = (
                included(self._adventure.scenes, [scene.id])
                if isinstance(scene, Scene)
                else [scene]
            )
            kinds = {_CHOICE_OF + own.place for own in menus}
        else:
            kinds = {"hero"} if prompt.kind == HERO else {"item", "person"}
        offered = {fold(option.id): option.id for option in prompt.options}
        head, colon, name = ("", "", answer) if prompt.kind == CHOICE else answer.rpartition(":")
        spellings = [head + colon + new for new in self._new_names(name, kinds)] + [fold(answer)]
        return next((offered[each] for each in spellings if each in offered), answer)

    def could_be(self, old: str, new: str) -> bool:
        """Whether a text in a stored event may be an id that is now spelled `new`."""
        head, colon, name = fold(old).rpartition(":")
        things = [head + colon + each for each in self._new_names(name, ("item", "person", "fact"))]
        return fold(new) in (fold(old), self.key(fold(old)), *things)

    def surviving(
        self, kind: str, saved: Iterable[str], defined: Iterable[str], notices: list[str]
    ) -> dict[str, str]:
        """Each saved id that is still defined, with its present spelling. Notes the others."""
        known, kept = {fold(name): name for name in defined}, {}
        for name in saved:
            if found := known.get(self.now(kind, name)):
                kept[name] = found
            elif (notice := f'The adventure no longer has the {kind} "{name}".') not in notices:
                notices.append(notice)
        return kept

    def _new_names(self, name: str, kinds: Iterable[str]) -> list[str]:
        numbered = _NUMBERED.fullmatch(fold(name))
        forms = [(fold(name), ""), *([(numbered[1], numbered[2])] if numbered else [])]
        return [
            self.by_old[kind, old] + number
            for old, number in forms
            for kind in sorted(kinds)
            if (kind, old) in self.by_old
        ]

    @cached_property
    def _places(self) -> dict[str, str]:
        """Each old name of a scene or a choice, the oldest last, with its new one."""
        olds: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        for (kind, old), new in self.by_old.items():
            olds[kind, new].insert(0, old)
        if not olds:
            return {}
        scenes, rounds = self._adventure.scenes.values(), self._adventure.rounds.values()
        sets = [*scenes, *(each.route for each in rounds)]
        things: list[Trial | Round] = [
            *scenes,
            *rounds,
            *(c for own in sets for c in own.choice.values()),
        ]
        places: dict[str, str] = {}
        for thing in things:
            parts = [fold(part) for part in parts_of_place(thing.origin)]
            kinds = ["scene", *(_CHOICE_OF + ".".join(parts[:n]) for n in range(1, len(parts)))]
            spellings = ([part, *olds[kind, part]] for kind, part in zip(kinds, parts, strict=True))
            for spelling in islice(product(*spellings), MOST_SPELLINGS):
                places[".".join(spelling)] = thing.place
        return {old: new for old, new in places.items() if old != new}
