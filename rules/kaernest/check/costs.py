"""What a Kaernest hero has to offer in a bargain, and what each thing weighs."""

from collections.abc import Iterable
from functools import lru_cache, partial

from rules.bargain import Market, losing_coin, open_market, suffering
from rules.caches import SOME
from rules.kaernest.check.terms import Terms
from rules.kaernest.hero.character import Game
from rules.kaernest.hero.harm import harm_hero, mark_strain, named
from rules.kaernest.hero.intrigue import witnessed
from rules.kaernest.rulebook import Rulebook
from rules.kaernest.tables import LEVELS, Track
from rules.names import title
from rules.world import Cost, Stakes

KINDS = ("strain", "condition", "harm", "coin", "item", "reputation", "relationship", "clock")


def market_for(game: Game, stakes: Stakes, terms: Terms) -> Market:
    """A physical check costs the body and a mental one the mind. Either can cost belongings."""
    hero, rulebook, track = game.hero, game.rulebook, terms.track
    free = hero.free(rulebook, track)
    goods = _goods(rulebook, track, hero.strain, tuple(hero.conditions), free, hero.coin)
    if hero.reputation > 0 and terms.asked.attribute == rulebook.standing.attribute:
        goods += (_losing_face(rulebook.bargain.reputation_weight),)
    return open_market(game, stakes, goods, rulebook.bargain, terms.asked.people)


@lru_cache(SOME)
def _goods(
    rulebook: Rulebook,
    track: Track,
    strain: int,
    suffered: tuple[str, ...],
    free: tuple[int, ...],
    purse: int,
) -> tuple[Cost, ...]:
    rules = rulebook.bargain
    return (
        _strain(rulebook, strain),
        *_conditions(rulebook, track, suffered),
        _harm(rulebook, track, free),
        *losing_coin(purse, rules),
    )


def _strain(rulebook: Rulebook, strain: int) -> Cost:
    weight, note = rulebook.bargain.strain_weight, "stays until a full rest"
    if strain >= rulebook.harm.strain_boxes:
        weight, note = 0, "You have no Strain box free."

    def pay(game: Game) -> None:
        if game.hero.strain < rulebook.harm.strain_boxes:  # a cost paid with it may fill the last
            mark_strain(game, game.hero)

    return Cost("strain", "strain", "Mark a box of Strain", weight, pay, note)


def _conditions(rulebook: Rulebook, track: Track, suffered: tuple[str, ...]) -> Iterable[Cost]:
    for name, rule in rulebook.conditions.items():
        if rule.weight and rule.track is track:
            yield suffering(name, rule.text, rule.weight, already=name in suffered)


def _harm(rulebook: Rulebook, track: Track, free: tuple[int, ...]) -> Cost:
    weight, impact = rulebook.bargain.harm_weight, rulebook.bargain.harm_impact
    level = LEVELS[impact - 1]
    condition = rulebook.harm.track(track).conditions.get(level)
    note = f"leaves you {title(condition)}" if condition else ""
    if not free[impact - 1]:
        weight, note = 0, f"You have no {level} box free."
    elif sum(free) == 1 or (condition and rulebook.conditions[condition].takes_out):
        weight, note = 0, "That would take you out, and I will not let it."
    option = "wound" if track is Track.PHYSICAL else "trauma"
    pay = partial(harm_hero, impact=impact, track=track)
    return Cost(option, "harm", f"Take {named(track, [impact - 1])}", weight, pay, note)


@lru_cache(SOME)
def _losing_face(weight: int) -> Cost:
    pay = partial(witnessed, change=-1)
    return Cost("reputation", "reputation", "Lose face", weight, pay, "-1 Reputation")
