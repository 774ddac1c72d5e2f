"""Spending XP on skills, attributes and Gifts, and spending it a second time on legacy Gifts."""

from collections.abc import Iterable
from functools import partial

from rules.advancing import Purchase, raise_rank
from rules.inventory import set_xp
from rules.kaernest.hero import gifts
from rules.kaernest.hero.character import Game
from rules.kaernest.tables import GiftKind
from rules.names import title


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
            if rank <= cap and (price := rate * max(1, rank)) <= hero.xp:
                buy = partial(_raise, game, scores, name, price)
                yield Purchase(f"{kind}:{name}", f"{title(name)} {rank}", f"{price} XP", buy)
    for name, gift in rulebook.gifts.items():
        if name in hero.gifts or gifts.cannot_have(rulebook, hero.species, hero.gifts, name):
            continue
        price, legacy = rules.gift * gift.cost, gift.kind is GiftKind.LEGACY
        to_spend = hero.xp_spent - hero.legacy_spent if legacy else hero.xp
        if price <= to_spend and (legacy or hero.xp):
            buy = partial(_learn, game, name, price, legacy)
            note = f"{price} {'spent XP' if legacy else 'XP'}; {gift.text}"
            yield Purchase(f"gift:{name}", gifts.name_of(rulebook, name), note, buy, brief=False)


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
