"""Spending XP on skills, attributes and Gifts, and spending it a second time on legacy Gifts."""

from collections.abc import Iterable
from functools import partial

from attrs import evolve

from rules.advancing import Purchase, raise_rank
from rules.inventory import set_xp
from rules.kaernest.hero import gifts
from rules.kaernest.hero.character import Game
from rules.kaernest.rulebook import Rulebook
from rules.kaernest.tables import GiftKind, Hero
from rules.names import fold, listed, title
from rules.ruleset import Upgrade
from rules.schema import as_declared
from rules.sheet import Profile


def purchases(game: Game) -> Iterable[Purchase]:
    """All that the hero can pay for now."""
    hero, rulebook, rules = game.hero, game.rulebook, game.rulebook.advancement
    tables = (
        ("skill", rulebook.skills, hero.skills, rules.skill, rules.skill_cap),
        ("attribute", rulebook.attributes, hero.attributes, rules.attribute, rules.attribute_cap),
    )
    for kind, names, scores, rate, cap in tables:
        for name in names:
            if kind == "skill" and gifts.cannot_roll(game, name):
                continue
            rank = scores.get(name, 0) + 1
            if rank <= cap and (price := _price(rate, rank)) <= hero.xp:
                buy = partial(_raise, game, scores, name, price)
                yield Purchase(f"{kind}:{name}", f"{title(name)} {rank}", f"{price} XP", buy)
    for name, gift in rulebook.gifts.items():
        if name in hero.gifts or gifts.cannot_have(rulebook, hero.species, hero.gifts, name):
            continue
        price, legacy = rules.gift * gift.cost, gift.kind is GiftKind.LEGACY
        to_spend = hero.xp_spent - hero.legacy_spent if legacy else hero.xp
        if price <= to_spend and (legacy or hero.xp):
            buy = partial(_learn, game, name, price, legacy)
            cost = f"free, for {price} XP already spent" if legacy else f"{price} XP"
            note = f"{cost}; {gift.text}"
            yield Purchase(f"gift:{name}", gifts.name_of(rulebook, name), note, buy, brief=False)


def upgrades(rulebook: Rulebook, profile: Profile) -> Iterable[Upgrade]:
    """A Gift comes with those that it needs, and at the price of them all."""
    hero, rules = as_declared(profile, Hero), rulebook.advancement
    for name in rulebook.attributes:
        if (rank := hero.attributes.get(name, 0) + 1) <= rules.attribute_cap:
            raised = evolve(hero, attributes={**hero.attributes, name: rank})
            price = _price(rules.attribute, rank)
            yield Upgrade(f"attribute:{name}", f"{title(name)} +1", price, raised)
    for name in rulebook.skills:
        if (rank := hero.skills.get(name, 0) + 1) <= rules.skill_cap:
            raised = evolve(hero, skills={**hero.skills, name: rank})
            yield Upgrade(f"skill:{name}", f"{title(name)} +1", _price(rules.skill, rank), raised)
    for name, gift in rulebook.gifts.items():
        new = [each for each in (name, *gift.needs) if each not in hero.gifts]
        known = (*hero.gifts, *new)
        if new and not any(gifts.cannot_have(rulebook, fold(hero.species), known, g) for g in new):
            names = listed([gifts.name_of(rulebook, each) for each in new], "with")
            price = rules.gift * sum(rulebook.gifts[each].cost for each in new)
            yield Upgrade(f"gift:{name}", names, price, evolve(hero, gifts=known))


def _price(rate: int, rank: int) -> int:
    return rate * max(1, rank)


def _raise(game: Game, scores: dict[str, int], name: str, price: int) -> None:
    raise_rank(game, scores, name, price)
    game.hero.xp_spent += price


def _learn(game: Game, gift: str, price: int, legacy: bool) -> None:
    if legacy:
        game.hero.legacy_spent += price
    else:
        set_xp(game, game.hero.xp - price)
        game.hero.xp_spent += price
    gifts.learn(game, gift)
