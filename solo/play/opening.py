"""Opening a slot: resuming the game in it, or starting one."""

from attrs import evolve, frozen

from rules.dice import new_seed
from rules.events import Voice, Words
from rules.installed import is_ruleset
from rules.names import fold, listed
from rules.prompts import Refused
from rules.schema import ref
from saves.store import Slot, Store
from solo.adventure.lookup import id_called
from solo.adventure.model import NO_EXTRAS, Adventure, Extras
from solo.loading.load import with_extras
from solo.loading.sources import TABLE, can_be_found
from solo.play.locations import load_from
from solo.play.playthrough import Playthrough, refuse_rewinding
from solo.play.saving.ownership import is_a_version_of, passed_over, seat_for
from solo.play.saving.setup import Setup
from solo.play.saving.slots import DEFAULT_SLOT, About, existing_slot, saved_adventure, slot_name
from solo.play.saving.turns import Ledger
from solo.script.scope import Flaws
from solo.story.errors import WrongOptions
from solo.story.heroes import hero_id, hero_now


@frozen(kw_only=True, eq=False)
class Request:
    """What the player asked for. None means no preference."""

    slot: str = DEFAULT_SLOT
    new: bool = False
    hero: str | None = None
    seed: int | None = None
    rolls: tuple[int, ...] | None = None
    at: str | None = None
    debugging: bool = False
    ironman: bool = False
    real_dice: bool | None = None
    extras: Extras = NO_EXTRAS

    def amend(self, setup: Setup) -> Setup:
        """The only things that may change in the middle of a game."""
        fixed = self.real_dice is None or setup.ironman
        real_dice = setup.real_dice if fixed else bool(self.real_dice)
        extras = evolve(setup.extras, tables=self.extras.tables or setup.extras.tables)
        return evolve(setup, real_dice=real_dice, extras=extras)


class Opener:
    def __init__(self, adventure: Adventure, request: Request) -> None:
        self._request = request
        self._adventure = with_extras(adventure, request.extras)
        self._hero = hero_id(self._adventure, request.hero)

    def open(self, store: Store) -> tuple[Playthrough, list[Words]]:
        request, header = self._request, self._adventure.header
        game = Playthrough(store, self._adventure, request.amend)
        seat = seat_for(store, self._adventure, request.slot)
        told = [Words(Voice.NOTICE, passed_over(seat, header))] if seat.taken else []
        slot = seat.slot
        if slot is None and seat.taken and is_a_version_of(About.of(seat.taken), header):
            slot = seat.taken  # a copy of the folder goes on from a copy of the game
        if slot is None or request.new:
            try:
                name = seat.name if seat.slot or seat.taken else slot_name(seat.name)
            except Refused as error:
                raise WrongOptions(str(error)) from None
            return game, told + game.start(name, self._setup())
        ledger = Ledger.read(store, slot.head)
        saved = ledger.setup()
        refuse_rewinding(store, slot, saved)
        if changed := self._would_change(saved, About.of(slot).hero):
            raise WrongOptions(
                f'There is a game in the slot "{slot.name}", and {listed(changed)} cannot change '
                "in the middle of one. Add --new to start again; the old game will be kept."
            )
        if slot is seat.taken:
            slot, _ = store.point(seat.name, slot, copy=False)
        return game, told + game.resume(slot, ledger)

    def _setup(self) -> Setup:
        request = self._request
        return Setup(
            seed=new_seed() if request.seed is None else request.seed,
            rolls=request.rolls or (),
            hero=self._hero,
            at=self._first_scene(),
            tinkering=request.debugging,
            table=self._adventure.location.startswith(TABLE),
            ironman=request.ironman,
            real_dice=bool(request.real_dice),
            extras=request.extras,
        )

    def _first_scene(self) -> str | None:
        wanted = self._request.at
        try:
            return None if wanted is None else id_called(self._adventure, ref("scene"), wanted)
        except Flaws as error:
            raise WrongOptions(str(error)) from None

    def _would_change(self, saved: Setup, playing: str) -> list[str]:
        request, hero, heroes = self._request, self._hero, self._adventure.heroes

        def other_file(kind: str) -> bool:
            given, stored = getattr(request.extras, kind), getattr(saved.extras, kind)
            return bool(given) and given.text != (stored and stored.text)

        same_name = hero is not None and hero in heroes and heroes[hero].name == playing
        same_hero = hero in (None, saved.hero, hero_now(self._adventure, saved.hero)) or same_name
        differs = {
            "--seed": request.seed not in (None, saved.seed),
            "--rolls": request.rolls not in (None, saved.rolls),
            "--hero": other_file("hero") or not same_hero,
            "--ironman": request.ironman and not saved.ironman,
            "--real-dice": saved.ironman and request.real_dice not in (None, saved.real_dice),
            "--house-rules": other_file("house_rules"),
        }
        return [option for option, changed in differs.items() if changed]


def slots_of(store: Store, adventure: str | None, name: str | None) -> list[Slot]:
    """`adventure` is one in the list of saves, what `solo play` takes, or a table's ruleset."""
    slots = store.slots()
    if adventure is None:
        return [slot for slot in slots if name is None or fold(slot.name) == fold(name)]
    known = saved_adventure(store, adventure)
    if known is None:
        loaded = load_from(_source(adventure))
        known = loaded.header.id
        if name and (slot := seat_for(store, loaded, name).slot):
            return [slot]
    own = [slot for slot in slots if fold(slot.adventure) == fold(known)]
    return own if own and name is None else [existing_slot(store, known, name or DEFAULT_SLOT)]


def saved_game(store: Store, adventure: str, name: str | None) -> Playthrough:
    """It is only to be looked at."""
    [slot] = slots_of(store, adventure, name or DEFAULT_SLOT)
    about = About.of(slot)
    loaded = load_from(about.source if can_be_found(about.source) else _source(adventure))
    if loaded.header.rules != about.rules:
        raise Refused(f'"{slot.name}" is a game under other rules ({about.rules}).')
    game = Playthrough(store, loaded)
    game.stand_at(slot)
    return game


def _source(adventure: str) -> str:
    return TABLE + adventure if is_ruleset(adventure) else adventure
