"""Opening a slot: resuming the game in it, or starting one."""

import os
from functools import cache
from pathlib import Path

from attrs import frozen

from rules.dice import new_seed
from rules.events import Words
from rules.names import listed
from rules.schema import ref
from saves.store import Store
from solo.adventure.load import NO_EXTRAS, Extras, load_adventure
from solo.adventure.model import Adventure
from solo.adventure.sources import bundled, find_adventure
from solo.play.playthrough import Playthrough
from solo.play.resume import stored_setup
from solo.play.setup import Setup
from solo.play.slots import DEFAULT_SLOT, About, existing_slot
from solo.story.heroes import WrongOptions, hero_id


@frozen(kw_only=True)
class Request:
    """What the player asked for. None means no preference."""

    slot: str = DEFAULT_SLOT
    new: bool = False
    hero: str | None = None
    seed: int | None = None
    rolls: tuple[int, ...] | None = None
    at: str | None = None
    watch: bool = False
    ironman: bool = False
    real_dice: bool | None = None
    extras: Extras = NO_EXTRAS

    @property
    def is_scratch(self) -> bool:
        """A writer's trial, which is kept apart from the saves."""
        return self.watch or self.at is not None


class Opener:
    """Loads the adventure at once, so that its problems are told before any save is touched."""

    def __init__(self, path: Path, request: Request) -> None:
        self._request = request
        self._source = next(
            (name for name, at in bundled().items() if at == path), str(path.resolve())
        )
        self._load = cache(lambda extras: load_adventure(path, extras))
        self._adventure: Adventure = self._load(request.extras)
        self._hero = hero_id(self._adventure, request.hero)

    def open(self, store: Store) -> tuple[Playthrough, list[Words]]:
        request = self._request
        game = Playthrough(store, self._load, self._source, request.real_dice)
        slot = None if request.new else store.find(self._adventure.header.id, request.slot)
        if slot is None:
            return game, game.start(request.slot, self._setup())
        if changed := self._would_change(stored_setup(store, slot.head), slot.about.get("hero")):
            raise WrongOptions(
                f'There is a game in the slot "{slot.name}", and {listed(changed)} cannot change '
                "in the middle of one. Add --new to start again; the old game will be kept."
            )
        return game, game.resume(slot)

    def _setup(self) -> Setup:
        request = self._request
        return Setup(
            seed=new_seed() if request.seed is None else request.seed,
            rolls=request.rolls or (),
            hero=self._hero,
            at=self._first_scene(),
            tinkering=request.is_scratch,
            ironman=request.ironman,
            real_dice=bool(request.real_dice),
            extras=request.extras,
        )

    def _first_scene(self) -> str | None:
        wanted, names = self._request.at, self._adventure.scope.names
        if wanted is not None and names.find(ref("scene"), wanted) is None:
            raise WrongOptions(names.unknown(ref("scene"), wanted).message)
        return wanted and names.find(ref("scene"), wanted)

    def _would_change(self, saved: Setup, playing: object) -> list[str]:
        request, hero = self._request, self._hero
        rules, saved_rules = request.extras.house_rules, saved.extras.house_rules
        named = (
            self._adventure.heroes[hero].name if hero and hero in self._adventure.heroes else None
        )
        file, saved_file = request.extras.hero, saved.extras.hero
        differs = {
            "--seed": request.seed not in (None, saved.seed),
            "--rolls": request.rolls not in (None, saved.rolls),
            "--hero": file.text != (saved_file and saved_file.text)
            if file
            else hero and hero != saved.hero and named != playing,
            "--ironman": request.ironman and not saved.ironman,
            "--house-rules": rules and rules.text != (saved_rules and saved_rules.text),
        }
        return [option for option, changed in differs.items() if changed]


def saved_game(store: Store, adventure: str, slot: str | None) -> Playthrough:
    """A game that must exist already. `adventure` may also be the id in the list of saves."""
    name = slot or DEFAULT_SLOT
    known = store.find(adventure, name) if not os.path.exists(adventure) else None  # noqa: PTH110
    path = find_adventure(About.of(known).source if known else adventure)
    load = cache(lambda extras: load_adventure(path, extras))
    game = Playthrough(store, load, str(path))
    game.resume(known or existing_slot(store, load(NO_EXTRAS).header.id, name))
    return game
