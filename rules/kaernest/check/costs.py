"""What a Kaernest hero has to offer in a bargain, and what each thing weighs."""

from collections.abc import Iterable
from functools import lru_cache, partial

from rules.caches import SOME
from rules.kaernest.check.terms import Terms
from rules.kaernest.hero.character import Game
from rules.kaernest.hero.harm import box_takes_out, fills_track, harm_hero, mark_strain, named
from rules.kaernest.hero.intrigue import witnessed
from rules.kaernest.rulebook import Rulebook
from rules.kaernest.tables import LEVELS, Track
from rules.market import Market, losing_coin, open_market, suffering
from rules.names import title
from rules.rulebook import Moment
from rules.world import Cost, Stakes

KINDS = ("strain", "condition", "harm", "coin", "item", "reputation", "relationship", "clock")


def market_for(game: Game, stakes: Stakes, terms: Terms) -> Market:
    """A physical check costs the body and a mental one the mind."""
    hero, rulebook, track, asked = game.hero, game.rulebook, terms.track, terms.asked
    free = hero.free(rulebook, track)
    goods = _goods(
        rulebook, track, hero.strain, tuple(hero.conditions), free, hero.coin, _is_alone(game)
    )
    if hero.reputation > 0:
        goods += (_losing_face(rulebook.bargain.reputation_weight),)
    moment = Moment.BLOW if asked.blow else Moment.DEALING if asked.dealing else Moment(track)
    return open_market(game, stakes, goods, rulebook.bargain, moment, asked.people)


def _is_alone(game: Game) -> bool:
    """Whether there is nobody to be cut off from: no companion, and no drive that can be barred."""
    barred = {kind for rule in game.rulebook.conditions.values() for kind in rule.bars_drives}
    kinds = [game.drives[name].kind for name in game.hero.drives]
    return not game.hero.party and barred.isdisjoint(
        kinds + [own["kind"] for own in game.hero.own_drives]
    )


@lru_cache(SOME)
def _goods(
    rulebook: Rulebook,
    track: Track,
    strain: int,
    suffered: tuple[str, ...],
    free: tuple[int, ...],
    purse: int,
    alone: bool,
) -> tuple[Cost, ...]:
    rules = rulebook.bargain
    return (
        _strain(rulebook, track, strain),
        *_conditions(rulebook, track, suffered, alone),
        _harm(rulebook, track, free),
        *losing_coin(purse, rules),
    )


def _strain(rulebook: Rulebook, track: Track, strain: int) -> Cost:
    weight, note = rulebook.bargain.strain_weight, "+1 Strain, until a full rest or a wound"
    if strain >= rulebook.harm.strain_boxes:
        weight, note = 0, "You have no Strain box free."

    def pay(game: Game) -> None:
        if game.hero.strain < rulebook.harm.strain_boxes:  # a cost paid with it may fill the last
            mark_strain(game, game.hero)

    means = "strength" if track is Track.PHYSICAL else "nerve"
    text, told = (
        f"Spend {means} that you cannot spare",
        f"You spent {means} that you could not spare.",
    )
    return Cost("strain", "strain", text, weight, pay, note, told=told)


def _conditions(
    rulebook: Rulebook, track: Track, suffered: tuple[str, ...], alone: bool
) -> Iterable[Cost]:
    """But for one that only cuts the hero off from others, when there are none."""
    for name, rule in rulebook.conditions.items():
        hinders = rule.minor or rule.major or rule.penalty or rule.lost_actions
        idle = alone and (rule.bars_help or rule.bars_drives) and not hinders
        if rule.weight and rule.track in (track, None) and not idle:
            yield suffering(name, rule, already=name in suffered, lasts=not rule.one_check)


def _harm(rulebook: Rulebook, track: Track, free: tuple[int, ...]) -> Cost:
    weight, impact = rulebook.bargain.harm_weight, rulebook.bargain.harm_impact
    level = LEVELS[impact - 1]
    condition = rulebook.harm.track(track).conditions.get(level)
    note = f"leaves you {title(condition)}" if condition else ""
    if not free[impact - 1]:
        weight, note = 0, f"You have no {level} box free."
    elif fills_track(free, [impact - 1]) or box_takes_out(rulebook, track, impact - 1):
        weight, note = 0, "That would take you out, and I will not let it."
    option = "wound" if track is Track.PHYSICAL else "trauma"
    pay = partial(harm_hero, impact=impact, track=track)
    harm = named(track, [impact - 1])
    return Cost(
        option,
        "harm",
        f"Force it, and take {harm}",
        weight,
        pay,
        note,
        told=f"You forced it, and took {harm}.",
    )


@lru_cache(SOME)
def _losing_face(weight: int) -> Cost:
    pay = partial(witnessed, change=-1)
    text, told = "Stoop to something that will be talked of", "You stooped, and it was talked of."
    return Cost("reputation", "reputation", text, weight, pay, "-1 Reputation", told=told)
