"""A Kaernest character in play."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

from attrs import Factory, define

from rules.caches import SOME
from rules.kaernest.rulebook import Condition, Rulebook
from rules.kaernest.tables import LEVELS, MENTAL, PHYSICAL, Anyone, Foe, GiftKind, Hero, Track
from rules.names import fold
from rules.schema import as_declared
from rules.sheet import Profile, Sheet, belongings
from rules.world import World


@define(kw_only=True, eq=False)
class Character(Sheet):
    SPENDABLE = Sheet.SPENDABLE | {"effort", "xp_spent", "legacy_spent", "reputation", "renown"}
    REFERS_TO = {
        **Sheet.REFERS_TO,
        "armour_uses": "item",
        "attributes": "attribute",
        "skills": "skill",
    }

    attributes: dict[str, int] = Factory(dict)
    skills: dict[str, int] = Factory(dict)
    birth_month: int | None = None
    effort: int = 0
    gifts: list[str] = Factory(list)
    species: str = "human"
    background: str = ""
    minion: bool = False
    xp_spent: int = 0
    legacy_spent: int = 0  # of that XP, how much has been spent a second time
    reputation: int = 0
    renown: int = 0
    acclaim: int = 0  # Reputation earned toward the next point of Renown
    burn: int = 0
    strain: int = 0
    held_strain: int = 0  # of that Strain, how much was taken as a cost
    wounds: list[int] = Factory(lambda: [0] * len(LEVELS))  # boxes marked at each level
    trauma: list[int] = Factory(lambda: [0] * len(LEVELS))
    felled_by: list[str] = Factory(list)  # the tracks that took the hero out, until they come round
    mending: dict[str, int] = Factory(dict)  # days toward the next step, by "track:level"
    armour_uses: dict[str, int] = Factory(dict)  # by item; its suits wear out one after another
    always_absorbs: bool = False

    def marked(self, track: Track) -> list[int]:
        return self.wounds if track is PHYSICAL else self.trauma

    def boxes(self, rulebook: Rulebook, track: Track) -> tuple[int, ...]:
        rows = rulebook.harm.boxes
        score = self.attributes.get(rulebook.harm.track(track).attribute, 0)
        return rows[0 if score < 0 else score if score < len(rows) else -1]

    def free(self, rulebook: Rulebook, track: Track) -> tuple[int, ...]:
        return _unmarked(self.boxes(rulebook, track), *self.marked(track))

    def hurt(self, rulebook: object) -> float:
        """The share of its boxes that the worse track has marked."""
        rulebook = as_declared(rulebook, Rulebook)
        body = sum(self.wounds) / sum(self.boxes(rulebook, PHYSICAL))
        return min(1, max(body, sum(self.trauma) / sum(self.boxes(rulebook, MENTAL))))

    def carry(self, rulebook: object, item: str, count: int) -> None:
        """The most worn suits of armour are the first to go, and a new one is whole."""
        rulebook = as_declared(rulebook, Rulebook)
        uses, had = self.armour_uses.pop(item, 0), self.items.get(item, 0)
        if uses and (kind := rulebook.items[item].armour):
            life = rulebook.armour[kind].life
            if (uses := min(uses, had * life) - max(0, had - count) * life) > 0:
                self.armour_uses[item] = uses
        Sheet.carry(self, rulebook, item, count)


Game: TypeAlias = World[Character, Rulebook]


def new_character(rulebook: Rulebook, table: Profile) -> Character:
    profile = as_declared(table, Anyone)
    character = Character(
        **belongings(profile),
        attributes=dict(profile.attributes),
        skills=dict(profile.skills),
        gifts=list(dict.fromkeys(profile.gifts)),
        species=fold(profile.species),
        background=profile.background,
        minion=isinstance(profile, Foe) and profile.minion,
    )
    if isinstance(profile, Hero):
        effort = rulebook.effort.start if profile.effort is None else profile.effort
        character.effort = min(effort, rulebook.effort.most)
        character.birth_month = profile.birth_month
        character.xp, character.xp_spent = profile.xp, profile.xp_spent
        character.legacy_spent = profile.legacy_spent
        if profile.xp_spent and profile.point_buy is not False:
            owed = min(legacy_price(rulebook, character.gifts), profile.xp_spent)
            character.legacy_spent = max(profile.legacy_spent, owed)
        character.reputation, character.renown = profile.reputation, profile.renown
    return character


def legacy_price(rulebook: Rulebook, gifts: Iterable[str]) -> int:
    """The spent XP that the legacy Gifts among these take."""
    rules = [rulebook.gifts[name] for name in gifts]
    return rulebook.advancement.gift * sum(g.cost for g in rules if g.kind is GiftKind.LEGACY)


@lru_cache(SOME)
def _unmarked(boxes: tuple[int, ...], *marked: int) -> tuple[int, ...]:
    return tuple(max(0, count - used) for count, used in zip(boxes, marked, strict=True))


def refit(game: Game) -> None:
    """Marked boxes stay, even where a new score gives fewer of that level: harm has to mend."""
    hero, rulebook = game.hero, game.rulebook
    hero.effort = min(hero.effort, rulebook.effort.most)
    hero.strain = min(hero.strain, rulebook.harm.strain_boxes)
    hero.held_strain = min(hero.held_strain, hero.strain)


def active(game: Game, character: Character) -> list[tuple[str, Condition]]:
    """The Conditions that apply now, each with its rule."""
    if not character.conditions:
        return []
    return [(name, game.rulebook.conditions[name]) for name in character.suffering()]
