"""Each step by which a hero could be better, and its price in XP."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from attrs import evolve

from rules.advancing import Purchase, raise_rank
from rules.d6.character import Character, Game, new_character
from rules.d6.rulebook import Rulebook
from rules.d6.tables import GiftKind, Hero
from rules.names import title
from rules.ruleset import Upgrade
from rules.schema import Toml, as_declared
from rules.sheet import Profile


class _Step(NamedTuple):
    kind: str
    name: str
    rank: int  # the new one
    price: int | None  # XP buys neither attributes nor Fixed Gifts


def purchases(game: Game) -> Iterable[Purchase]:
    """All that the hero can pay for now."""
    hero = game.hero
    for kind, name, rank, price in _steps(game.rulebook, hero):
        if price and price <= hero.xp:
            buy = partial(raise_rank, game, getattr(hero, f"{kind}s"), name, price)
            yield Purchase(f"{kind}:{name}", f"{title(name)} {rank}", f"{price} XP", buy)


def upgrades(rulebook: Rulebook, profile: Profile) -> Iterable[Upgrade]:
    hero, sheet = as_declared(profile, Hero), new_character(rulebook, profile)
    for kind, name, rank, price in _steps(rulebook, sheet):
        change: Toml = {f"{kind}s": {**getattr(sheet, f"{kind}s"), name: rank}}
        yield Upgrade(f"{kind}:{name}", f"{title(name)} +1", price, evolve(hero, **change))


def _steps(rulebook: Rulebook, hero: Character) -> Iterator[_Step]:
    """One more rank in what is learned, and rank 1 in whatever could be."""
    for name in rulebook.attributes:
        yield _Step("attribute", name, hero.score(name) + 1, None)
    rules = rulebook.advancement
    trained = [name for name, of in rulebook.specializations.items() if hero.foundations.get(of)]
    tables: tuple[tuple[str, Iterable[str], int | None], ...] = (
        ("foundation", rulebook.foundations, rules.foundation),
        ("specialization", dict.fromkeys([*hero.specializations, *trained]), rules.specialization),
        ("move", rulebook.moves, rules.technique),
        ("spell", rulebook.spells if hero.gift == GiftKind.OPEN else (), rules.technique),
        ("gift", rulebook.gifts if hero.gift == GiftKind.FIXED else (), None),
    )
    for kind, names, rate in tables:
        ranks = getattr(hero, f"{kind}s")
        for name in names:
            if (rank := ranks.get(name, 0) + 1) <= rules.most_rank:
                yield _Step(kind, name, rank, rate and rate * rank)
