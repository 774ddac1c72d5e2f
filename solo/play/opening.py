"""Opening a slot: resuming the game in it, or starting one."""

from functools import cache, partial

from attrs import evolve

from rules.classes import readonly
from rules.dice import new_seed
from rules.events import Words
from rules.installed import rulebooks
from rules.names import fold, listed
from rules.schema import ref
from saves.store import Slot, Store
from solo.adventure.load import NO_EXTRAS, Extras, load_adventure
from solo.adventure.sources import bundled, find_adventure
from solo.play.playthrough import Playthrough
from solo.play.resume import Loader, stored_setup
from solo.play.setup import Setup
from solo.play.slots import DEFAULT_SLOT, About, existing_slot
from solo.story.heroes import WrongOptions, hero_id

TABLE = "table:"  # before a ruleset's name, it stands where an adventure's path would


@readonly(kw_only=True)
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

    def amend(self, setup: Setup) -> Setup:
        """The only things that may change in the middle of a game."""
        real_dice = setup.real_dice if self.real_dice is None else self.real_dice
        extras = evolve(setup.extras, tables=self.extras.tables or setup.extras.tables)
        return evolve(setup, real_dice=real_dice, extras=extras)


class Opener:
    """Loads the adventure at once, so that its problems are told before any save is touched."""

    def __init__(self, source: str, request: Request) -> None:
        self._request = request
        self._source = _lasting(source)
        self._load = loader_for(source)
        self._adventure = self._load(request.extras)
        self._hero = hero_id(self._adventure, request.hero)

    def open(self, store: Store) -> tuple[Playthrough, list[Words]]:
        request = self._request
        game = Playthrough(store, self._load, self._source, request.amend)
        slot = None if request.new else store.find(self._adventure.header.id, request.slot)
        if slot is None:
            return game, game.start(request.slot, self._setup())
        if changed := self._would_change(stored_setup(store, slot.head), About.of(slot).hero):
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
            table=self._source.startswith(TABLE),
            ironman=request.ironman,
            real_dice=bool(request.real_dice),
            extras=request.extras,
        )

    def _first_scene(self) -> str | None:
        wanted, names = self._request.at, self._adventure.scope.names
        if wanted is not None and names.find(ref("scene"), wanted) is None:
            raise WrongOptions(names.unknown(ref("scene"), wanted).message)
        return wanted and names.find(ref("scene"), wanted)

    def _would_change(self, saved: Setup, playing: str) -> list[str]:
        request, hero, heroes = self._request, self._hero, self._adventure.heroes

        def other_file(kind: str) -> bool:
            given, stored = getattr(request.extras, kind), getattr(saved.extras, kind)
            return bool(given) and given.text != (stored and stored.text)

        same_name = hero is not None and hero in heroes and heroes[hero].name == playing
        same_hero = hero in (None, saved.hero) or same_name
        differs = {
            "--seed": request.seed not in (None, saved.seed),
            "--rolls": request.rolls not in (None, saved.rolls),
            "--hero": other_file("hero") or not same_hero,
            "--ironman": request.ironman and not saved.ironman,
            "--house-rules": other_file("house_rules"),
        }
        return [option for option, changed in differs.items() if changed]


def loader_for(source: str) -> Loader:
    if source.startswith(TABLE):
        from solo.table.loop import load_table

        return cache(partial(load_table, source.removeprefix(TABLE)))
    return cache(partial(load_adventure, find_adventure(source)))


def slots_of(store: Store, adventure: str | None, name: str | None) -> list[Slot]:
    """`adventure` is an id in the list of saves, what `solo play` takes, or a table's ruleset."""
    slots = store.slots()
    if adventure is None:
        return [slot for slot in slots if name is None or fold(slot.name) == fold(name)]
    known = {fold(slot.adventure) for slot in slots}
    if fold(adventure) not in known:
        source = TABLE + adventure if fold(adventure) in rulebooks() else adventure
        adventure = loader_for(source)(NO_EXTRAS).header.id
    own = [slot for slot in slots if fold(slot.adventure) == fold(adventure)]
    return own if own and name is None else [existing_slot(store, adventure, name or DEFAULT_SLOT)]


def saved_game(store: Store, adventure: str, name: str | None) -> Playthrough:
    [slot] = slots_of(store, adventure, name or DEFAULT_SLOT)
    source = About.of(slot).source
    game = Playthrough(store, loader_for(source), source, Request().amend)
    game.resume(slot)
    return game


def _lasting(source: str) -> str:
    """A name by which the adventure can be found again from any folder."""
    if source.startswith(TABLE):
        return source.lower()
    path = find_adventure(source)
    return next((name for name, folder in bundled().items() if folder == path), str(path.resolve()))
