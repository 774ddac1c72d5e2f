"""Each step by which a hero could be better, with its price."""

from collections.abc import Iterable

from attrs import evolve

from rules.d6.character import ranked
from rules.d6.rulebook import Rulebook
from rules.d6.tables import GiftKind, Hero
from rules.names import title
from rules.ruleset import Upgrade
from rules.schema import Toml, as_declared
from rules.sheet import Profile


def upgrades(rulebook: Rulebook, profile: Profile) -> Iterable[Upgrade]:
    """XP buys neither attributes nor Fixed Gifts."""
    hero, rules = as_declared(profile, Hero), rulebook.advancement
    for name in rulebook.attributes:
        scores = {**hero.attributes, name: hero.attributes.get(name, 1) + 1}
        raised = evolve(hero, attributes=scores)
        yield Upgrade(f"attribute:{name}", f"{title(name)} +1", None, raised)
    trained = [name for name, of in rulebook.specializations.items() if hero.foundations.get(of)]
    tables: tuple[tuple[str, Iterable[str], int | None], ...] = (
        ("foundation", rulebook.foundations, rules.foundation),
        ("specialization", dict.fromkeys([*hero.specializations, *trained]), rules.specialization),
        ("move", rulebook.moves, rules.technique),
        ("spell", rulebook.spells if hero.gift is GiftKind.OPEN else (), rules.technique),
        ("gift", rulebook.gifts if hero.gift is GiftKind.FIXED else (), None),
    )
    for kind, names, rate in tables:
        ranks = ranked(getattr(hero, f"{kind}s"))
        for name in names:
            if (rank := ranks.get(name, 0) + 1) <= rules.most_rank:
                change: Toml = {f"{kind}s": {**ranks, name: rank}}
                price = rate and rate * rank
                yield Upgrade(f"{kind}:{name}", f"{title(name)} +1", price, evolve(hero, **change))
