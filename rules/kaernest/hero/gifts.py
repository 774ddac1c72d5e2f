"""Gifts: talents, spells, species magic, rituals and enchantments, and the price in Burn."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from attrs import define, field, frozen

from rules.caches import SOME
from rules.events import Event, Ruled, Told, Voice, Words
from rules.kaernest.hero import rituals
from rules.kaernest.hero.character import Character, Game
from rules.kaernest.rulebook import Rulebook
from rules.kaernest.tables import PHYSICAL, Gear, GiftKind
from rules.names import capitalised, fold, listed, sentence, title
from rules.prompts import Fault, Option


@define(eq=False)
class Learned(Event):
    kind = "learned"
    gift: str
    name: str = field(eq=False)

    def words(self) -> Iterable[Words]:
        yield Words(Voice.GAIN, f"New Gift: {self.name}")


@define(eq=False)
class Burned(Event):
    kind = "burned"
    change: int
    now: int
    most: int

    def words(self) -> Iterable[Words]:
        voice = Voice.LOSS if self.change > 0 else Voice.GAIN
        yield Words(voice, f"{self.change:+} Burn (now {self.now} of {self.most})")


@frozen(eq=False)
class Held:
    every: tuple[str, ...]
    passive: tuple[str, ...]  # always at work
    active: tuple[str, ...]  # these must be used


_NONE = Held((), (), ())


def name_of(rulebook: Rulebook, gift: str) -> str:
    return rulebook.gifts[gift].name or title(gift)


def held(game: Game, character: Character) -> Held:
    """Their own Gifts, and the enchantments on what they carry."""
    if not character.gifts and not character.items:
        return _NONE
    return _held(game.rulebook, (*character.gifts,), *character.items)


def empowering(rulebook: Rulebook, character: Character, weapon: Gear) -> list[str]:
    """The Gifts whose Force goes into a blow. A weapon's enchantment is for its own blows alone."""
    carried = [rulebook.items[item] for item in character.items]
    worn = [gift for gear in carried if gear.force is None for gift in gear.gifts]
    own = (*character.gifts, *worn) if weapon.track is PHYSICAL else ()
    return [gift for gift in dict.fromkeys((*own, *weapon.gifts)) if rulebook.gifts[gift].passive]


@lru_cache(SOME)
def openers(rulebook: Rulebook, skill: str | None) -> tuple[str, ...]:
    """The Gifts of which one is needed to roll this skill. Most skills have none."""
    return tuple(name for name, gift in rulebook.gifts.items() if skill in gift.opens)


def is_closed(rulebook: Rulebook, known: Collection[str], skill: str | None) -> bool:
    needed = openers(rulebook, skill)
    return bool(needed) and not any(gift in known for gift in needed)


def never_opens(rulebook: Rulebook, species: str, skill: str) -> bool:
    """Whether this species can have no Gift that opens the skill, unless on an item."""
    needed = openers(rulebook, skill)
    return bool(needed) and all(cannot_have(rulebook, species, rulebook.gifts, g) for g in needed)


def cannot_roll(game: Game, skill: str | None) -> str | None:
    rulebook = game.rulebook
    if not is_closed(rulebook, held(game, game.hero).every, skill):
        return None
    names = [name_of(rulebook, gift) for gift in openers(rulebook, skill)]
    return f"This takes the Gift of {listed(names, 'or')}."


def usable(game: Game) -> list[str]:
    """The active Gifts that the hero can use now."""
    return [gift for gift in held(game, game.hero).active if not cannot_use(game, gift)]


def gifted(game: Game, gift: str) -> bool:
    return gift in held(game, game.hero).every


def cannot_use(game: Game, gift: str) -> str | None:
    rule, name = game.rulebook.gifts[gift], name_of(game.rulebook, gift)
    if not gifted(game, gift):
        return f"This takes {name}."
    if rule.is_ritual and (reason := rituals.too_few(game, gift, capitalised(name))):
        return reason
    if 1 + len(game.hero.party) < (rule.participants or 1):
        return sentence(f"{name} takes {rule.participants} people")
    if game.hero.burn + rule.burn > (limit := burn_limit(game)):
        return sentence(f"{name} takes {rule.burn} Burn, and you can bear no more than {limit}")
    return None


def use(game: Game, gift: str) -> None:
    if reason := cannot_use(game, gift):
        raise Fault(f"use('{gift}') was run while can_use('{gift}') was false. {reason}")
    if not game.rulebook.gifts[gift].passive:
        game.events.append(Told("", f"call on {name_of(game.rulebook, gift)}"))
        set_burn(game, game.hero.burn + game.rulebook.gifts[gift].burn)


def option(game: Game, option_id: str, gift: str) -> Option:
    rule = game.rulebook.gifts[gift]
    note = "; ".join(filter(None, [f"{rule.burn} Burn" if rule.burn else "", rule.text]))
    return Option(option_id, f"Call on {name_of(game.rulebook, gift)}", note=note)


def burn_limit(game: Game, character: Character | None = None) -> int:
    """The hero's, unless someone else is named."""
    sheet, mind = character or game.hero, game.rulebook.harm.mental
    own = sheet.attributes.get(mind.attribute, 0) + sheet.skills.get(mind.mitigation, 0)
    return max(0, game.rulebook.burn.base + own)


def set_burn(game: Game, burn: int) -> None:
    """Burn stops at the hero's limit. It never spills on to either track."""
    hero, burn = game.hero, max(0, min(burn, burn_limit(game)))
    if burn != hero.burn:
        game.events.append(Burned(burn - hero.burn, burn, burn_limit(game)))
        hero.burn = burn


def cannot_have(rulebook: Rulebook, species: str, known: Collection[str], gift: str) -> str | None:
    """Why a character of this species, with these Gifts, may not have that one."""
    rule, name = rulebook.gifts[gift], name_of(rulebook, gift)
    if rule.kind is GiftKind.ENCHANTMENT:
        return sentence(f"{name} is an enchantment, which only an item can have")
    learners = [fold(key) for key, kind in rulebook.species.items() if kind.learns_any_magic]
    allowed = not rule.species or species in map(fold, rule.species)
    if not allowed and not (species in learners and rule.kind is GiftKind.SPECIES):
        only = listed([title(each) for each in rule.species], "or")
        return sentence(f"{name} is only for the species {only}")
    if missing := [name_of(rulebook, other) for other in rule.needs if other not in known]:
        return sentence(f"{name} needs {listed(missing)} first")
    return None


def learn(game: Game, gift: str) -> None:
    hero = game.hero
    if gift in hero.gifts:
        return
    if reason := cannot_have(game.rulebook, hero.species, hero.gifts, gift):
        game.events.append(Ruled(f"You cannot learn it. {reason}"))
        return
    hero.gifts.append(gift)
    game.events.append(Learned(gift, name_of(game.rulebook, gift)))


@lru_cache(SOME)
def _held(rulebook: Rulebook, own: tuple[str, ...], *items: str) -> Held:
    every = own + tuple(gift for item in items for gift in rulebook.items[item].gifts)
    return _sorted_out(rulebook, every)


@lru_cache(SOME)
def _sorted_out(rulebook: Rulebook, every: tuple[str, ...]) -> Held:
    """Made once for all inventories with the same Gifts, since it keys the terms of a roll."""
    passive = tuple(gift for gift in every if rulebook.gifts[gift].passive)
    return Held(every, passive, tuple(gift for gift in dict.fromkeys(every) if gift not in passive))
