"""Intrigue: Reputation and Renown, and how they and people's feelings bear on a roll."""

from rules import people
from rules.kaernest.hero.character import Game
from rules.kaernest.tables import Foe
from rules.names import title
from rules.schema import as_declared
from rules.world import adjust


def witnessed(game: Game, change: int) -> None:
    """A deed done in front of people. Reputation moves at once, and good deeds add up to Renown."""
    hero, rules = game.hero, game.rulebook.standing
    most = rules.most_reputation
    adjust(game, "Reputation", "reputation", max(-most, min(hero.reputation + change, most)))
    acclaim = hero.acclaim + max(0, min(change, most))
    earned, hero.acclaim = divmod(acclaim, rules.acclaim_per_renown)
    adjust(game, "Renown", "renown", hero.renown + earned)


def with_person(game: Game, person: str, skill: str | None) -> tuple[list[str], list[str]]:
    """The advantages and minor disadvantages of dealing with someone."""
    name, feelings = game.profile(person).name, people.sway(game, person)
    advantages = [reason for sign, reason in feelings if sign > 0]
    minor = [reason for sign, reason in feelings if sign < 0]
    for tag in people.tags(game, person):
        if rule := game.rulebook.tags.get(tag):
            advantages += [f"{name} is {title(tag)}"] if skill in rule.advantage else []
            minor += [f"{name} is {title(tag)}"] if skill in rule.minor else []
    return advantages, minor


def by_repute(game: Game, person: str) -> tuple[list[str], list[str]]:
    """The same, from Reputation, if the hero's Renown has carried it as far as this person."""
    hero, rules, them = game.hero, game.rulebook.standing, as_declared(game.profile(person), Foe)
    heard_at = rules.heard_at if them.heard_at is None else them.heard_at
    if hero.renown < heard_at or abs(hero.reputation) < rules.reputation_sways_at:
        return [], []
    if hero.reputation > 0:
        return [f"{them.name} has heard well of you"], []
    return [], [f"{them.name} has heard ill of you"]


def with_crowd(game: Game) -> tuple[list[str], list[str]]:
    """The same, for a group."""
    hero, rules = game.hero, game.rulebook.standing
    advantages = ["Your good name"] if hero.reputation >= rules.reputation_sways_at else []
    advantages += ["Your Renown"] if hero.renown >= rules.renown_sways_at else []
    return advantages, ["Your bad name"] if hero.reputation <= -rules.reputation_sways_at else []
