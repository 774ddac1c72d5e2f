"""A d6 character in play."""

from collections.abc import Mapping
from typing import TypeAlias

from attrs import Factory, define

from rules.d6.rulebook import Rulebook
from rules.d6.tables import Anyone, GiftKind, Hero
from rules.schema import as_declared
from rules.sheet import Profile, Sheet, belongings
from rules.world import World

POOLS = ("health", "stamina", "mana")
STATES = ("exhausted", "critical", "unconscious", "dead")  # Conditions that follow from the numbers


@define(kw_only=True, eq=False)
class Character(Sheet):
    SPENDABLE = Sheet.SPENDABLE | {*POOLS, "revelations"}
    REFERS_TO = {
        **Sheet.REFERS_TO,
        "attributes": "attribute",
        "foundations": "foundation",
        "specializations": "specialization",
    }

    attributes: dict[str, int] = Factory(dict)
    foundations: dict[str, int] = Factory(dict)
    specializations: dict[str, int] = Factory(dict)
    moves: dict[str, int] = Factory(dict)
    spells: dict[str, int] = Factory(dict)
    gifts: dict[str, int] = Factory(dict)
    gift: str = ""
    revelations: int = 0
    armor: int = 0
    ancestry: str = ""
    homeland: str = ""
    background: str = ""
    health: int = 0
    stamina: int = 0
    mana: int = 0
    bleed: int = 0
    death_dice: int = 0
    unconscious: bool = False
    dead: bool = False

    def score(self, attribute: str) -> int:
        return self.attributes.get(attribute, 1)

    def most(self, rulebook: Rulebook, pool: str) -> int:
        if pool == "mana" and self.gift != GiftKind.OPEN:
            return 0
        rules = rulebook.pools
        return (self.score(getattr(rules, pool)) + self.score(rules.shared)) * rules.multiplier

    def hurt(self, rulebook: object) -> float:
        return 1 - self.health / self.most(as_declared(rulebook, Rulebook), "health")

    def states(self) -> list[str]:
        holds = (not self.stamina, not self.health and not self.dead, self.unconscious, self.dead)
        return [state for state, held in zip(STATES, holds, strict=True) if held]


Game: TypeAlias = World[Character, Rulebook]


def new_character(rulebook: Rulebook, table: Profile) -> Character:
    profile = as_declared(table, Anyone)
    character = Character(
        **belongings(profile),
        attributes=dict(profile.attributes),
        foundations=dict(profile.foundations),
        specializations=dict(profile.specializations),
        moves=ranked(profile.moves),
        spells=ranked(profile.spells),
        gifts=ranked(profile.gifts),
        gift=profile.gift or "",
        armor=profile.armor,
        ancestry=profile.ancestry,
        homeland=profile.homeland,
        background=profile.background,
    )
    if isinstance(profile, Hero):
        character.xp, character.revelations = profile.xp, profile.revelations
    for pool in POOLS:
        setattr(character, pool, character.most(rulebook, pool))
    return character


def refit(game: Game) -> None:
    for pool in POOLS:
        setattr(game.hero, pool, min(getattr(game.hero, pool), game.hero.most(game.rulebook, pool)))


def ranked(known: tuple[str, ...] | Mapping[str, int]) -> dict[str, int]:
    return dict.fromkeys(known, 1) if isinstance(known, tuple) else dict(known)
