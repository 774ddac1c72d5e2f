"""Opening a slot: resuming the game in it, or starting one."""

from functools import cache
from pathlib import Path

from attrs import frozen

from rules.events import Words
from rules.names import fold, listed
from saves.store import Store
from solo.adventure.load import load_adventure
from solo.adventure.model import Adventure
from solo.adventure.sources import Source, bundled
from solo.play.playthrough import Playthrough, new_seed
from solo.play.resume import stored_setup
from solo.play.setup import Setup
from solo.play.slots import DEFAULT_SLOT
from solo.script.scope import unknown_name


class WrongOptions(Exception):
    """The options do not fit the adventure, or the game that is being resumed."""


@frozen(kw_only=True)
class Request:
    """What the player asked for. None means no preference."""

    slot: str = DEFAULT_SLOT
    new: bool = False
    hero: str | None = None
    seed: int | None = None
    rolls: tuple[int, ...] | None = None
    ironman: bool = False
    real_dice: bool | None = None
    house_rules: Source | None = None


class Opener:
    """Loads the adventure at once, so that its problems are told before any save is touched."""

    def __init__(self, path: Path, request: Request) -> None:
        self._request = request
        self._source = next(
            (name for name, at in bundled().items() if at == path), str(path.resolve())
        )
        self._load = cache(lambda house_rules: load_adventure(path, house_rules))
        self._adventure: Adventure = self._load(request.house_rules)
        self._hero = self._hero_id()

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
            ironman=request.ironman,
            real_dice=bool(request.real_dice),
            house_rules=request.house_rules,
        )

    def _hero_id(self) -> str | None:
        wanted, heroes = self._request.hero, self._adventure.heroes
        if wanted is None:
            return None
        for hero in heroes:
            if fold(hero) == fold(wanted):
                return hero
        raise WrongOptions(unknown_name("hero", wanted, heroes).message)

    def _would_change(self, saved: Setup, playing: object) -> list[str]:
        request, hero = self._request, self._hero
        rules, saved_rules = request.house_rules, saved.house_rules
        differs = {
            "--seed": request.seed not in (None, saved.seed),
            "--rolls": request.rolls not in (None, saved.rolls),
            "--hero": hero and hero != saved.hero and self._adventure.heroes[hero].name != playing,
            "--ironman": request.ironman and not saved.ironman,
            "--house-rules": rules and rules.text != (saved_rules and saved_rules.text),
        }
        return [option for option, changed in differs.items() if changed]
