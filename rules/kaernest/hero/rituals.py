"""Rituals: how many they take, who can take part, and what those add."""

from collections.abc import Iterable

from rules.kaernest.hero.character import Character, Game
from rules.kaernest.rulebook import Rulebook
from rules.names import title


def company(rulebook: Rulebook, gift: str | None) -> int:
    """How many a ritual takes, the hero included. With no Gift, it is a bare roll of the skill."""
    return (gift and rulebook.gifts[gift].participants) or rulebook.ritual.participants


def able(rulebook: Rulebook, people: Iterable[Character], gift: str | None) -> list[Character]:
    """Those who have the skill, or know this very ritual."""
    rules = rulebook.ritual
    return [p for p in people if p.skills.get(rules.skill, 0) >= rules.rank or gift in p.gifts]


def too_few(game: Game, gift: str | None, name: str) -> str | None:
    """Why the hero's companions are not enough for the ritual of this name."""
    needed = company(game.rulebook, gift)
    present = 1 + len(_taking_part(game, gift))
    if present >= needed:
        return None
    has = "nobody with you has" if present == 1 else "too few of those with you have"
    return f"{name} takes {needed} people, and {has} the {title(game.rulebook.ritual.skill)} skill."


def support(game: Game) -> tuple[tuple[int, str], ...]:
    """What each companion's skill adds to the roll."""
    rules = game.rulebook.ritual
    ranks = [(each.skills.get(rules.skill, 0), each.name) for each in _taking_part(game, None)]
    return tuple(
        (-(-rank // rules.ranks_per_point), f"{name} takes part")
        for rank, name in ranks
        if rank > 0
    )


def _taking_part(game: Game, gift: str | None) -> list[Character]:
    return able(game.rulebook, map(game.character, game.hero.party), gift)
