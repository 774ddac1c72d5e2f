"""Before the roll: Effort, prepared flashbacks and spells, bought for their advantages."""

from functools import lru_cache, partial
from typing import NamedTuple

from attrs import evolve

from rules.caches import MANY, SOME
from rules.dice import percent
from rules.kaernest.check.assess import Check, assess
from rules.kaernest.check.degrees import capped
from rules.kaernest.check.forecast import chances, forecast, outline
from rules.kaernest.check.terms import Terms, with_advantages
from rules.kaernest.hero import gifts
from rules.kaernest.hero.character import Game
from rules.kaernest.hero.effort import spend
from rules.names import counted, listed
from rules.prompts import PREPARE, Boost, Option, Preview, Procedure, Prompt
from rules.world import Prepared, Stakes

ROLL = "roll"
EFFORT = "effort"
EFFORT_SPENT = "Effort"  # as an advantage
# The odds at which `auto` and the careful bot spend before a roll.
WORTH_SPENDING_BELOW, WORTH_SPARE_EFFORT_BELOW = 0.7, 0.9


_ROLL = Option(ROLL, "Roll")


class Spend(NamedTuple):
    """Effort, a flashback or a Gift: its price, and what it adds to the roll."""

    effort: int = 0
    flashback: Prepared | None = None
    gift: str = ""
    burn: int = 0
    advantages: int = 1
    modifier: int = 0


def prepare(
    game: Game, check: Check, terms: Terms, spends: dict[str, Spend], stakes: Stakes
) -> Procedure[Terms]:
    """Offer advantages until the player rolls, or none that is left could do any good."""
    bought: tuple[str, ...] = ()
    cast: tuple[str, ...] = ()
    priced = stakes.counter or bool(stakes.costs())
    while spends:
        options, changed = [_ROLL], {}
        for option, each in spends.items():
            if not _could_help(game, terms, spends, option, priced=priced):
                continue
            if each.gift:
                after = assess(game, check, (*cast, each.gift))
                changed[option] = after = with_advantages(after, *bought)
                options.append(gifts.option(game, option, each.gift))
                if (after.die, after.spare) == (
                    terms.die,
                    terms.spare,
                ) and after.bonus <= terms.bonus:
                    note = f"no use without another spend; {options[-1].note}"
                    options[-1] = evolve(options[-1], note=note)
            else:
                changed[option] = after = with_advantages(terms, *["This"] * each.advantages)
                text = each.flashback.label if each.flashback else "Put Effort into it"
                options.append(_advantage_option(terms, after, option, text, each.effort))
        if not changed:
            break
        preview, question = (
            partial(_preview, game, spends, {ROLL: terms, **changed}),
            partial(outline, terms),
        )
        advice = _advice(game, terms, changed)
        answer = yield Prompt(PREPARE, options, preview, question, ROLL, advice=advice)
        if answer == ROLL:
            break

        chosen = spends[answer]
        if chosen.gift:
            gifts.use(game, chosen.gift)
            cast += (chosen.gift,)
        elif chosen.flashback:
            yield from recall(game, chosen.flashback)
            bought += (chosen.flashback.text,) * chosen.advantages
        else:
            spend(game, chosen.effort, "for an advantage")
            bought += (EFFORT_SPENT,)
        # Assessed again, because a flashback's effects may have changed the terms.
        terms = with_advantages(assess(game, check, cast), *bought)
        spent = EFFORT not in spends or answer == EFFORT
        spends = affordable(game, check, terms, stakes, len(bought), cast)
        if spent:
            spends.pop(EFFORT, None)
    return terms


def recall(game: Game, flashback: Prepared) -> Procedure[None]:
    spend(game, flashback.effort, "for a flashback")
    yield from flashback.recall()


def affordable(
    game: Game,
    check: Check,
    terms: Terms,
    stakes: Stakes,
    bought: int = 0,
    cast: tuple[str, ...] = (),
) -> dict[str, Spend]:
    """By option, all that the hero can pay for and that bears on this roll."""
    spends, effort, price = {}, game.hero.effort, game.rulebook.effort.advantage_price
    if price <= effort and check.effort:
        spends[EFFORT] = Spend(price)
    for past in stakes.prepared():
        if past.effort <= effort:
            spends[past.id] = Spend(past.effort, past, advantages=game.rulebook.flashback.before)
    for name in terms.spells:
        if not gifts.cannot_use(game, name):
            after = assess(game, check, (*cast, name))
            advantages = len(after.advantages) + bought - len(terms.advantages)
            burn, modifier = game.rulebook.gifts[name].burn, after.modifier - terms.modifier
            spends[f"gift:{name}"] = Spend(0, None, name, burn, advantages, modifier)
    return spends


def with_boost(game: Game, check: Check, terms: Terms) -> Preview:
    """The forecast, and what plain Effort would make of it."""
    return _boosted(game, terms, game.hero.effort) if check.effort else forecast(terms)


def _boosted(game: Game, terms: Terms, effort: int) -> Preview:
    price = game.rulebook.effort.advantage_price
    return _with_effort(terms, price) if price <= effort else forecast(terms)


@lru_cache(SOME)
def _with_effort(terms: Terms, price: int) -> Preview:
    if not terms.gains_by(1, priced=True):
        return forecast(terms)
    after = chances(with_advantages(terms, EFFORT_SPENT))
    boost = Boost(EFFORT, f"{price} Effort", after.success, after.at_cost)
    return evolve(forecast(terms), boost=boost)


def worth(terms: Terms, after: Terms) -> str:
    """What more advantages do for a roll, in words."""
    gains = []
    if after.die is not terms.die:
        gains.append("cancels the penalty die" if terms.penalty else "a bonus die")
    if more := after.spare - terms.spare:
        gains.append(counted(more, "spare advantage"))
    return listed(gains)


@lru_cache(MANY)
def _advantage_option(terms: Terms, after: Terms, option: str, text: str, effort: int) -> Option:
    if not (gain := worth(terms, after)):
        enough = with_advantages(terms, *["This"] * terms.rules.protection)
        gain = f"no use alone, but with another spend {percent(chances(enough).success)}"
    return Option(option, text, note=f"{effort} Effort; {gain}")


def _could_help(
    game: Game, terms: Terms, spends: dict[str, Spend], option: str, *, priced: bool
) -> bool:
    """Whether this, with any of the others that the hero can also pay for, betters the roll."""
    this = spends[option]
    if terms.gains_by(this.advantages, priced=priced):
        return True
    others = [each for key, each in spends.items() if key != option]
    spells = [each for each in others if each.gift]
    effort = game.hero.effort - this.effort
    burn = gifts.burn_limit(game) - game.hero.burn - this.burn
    if this.modifier > 0:
        modifier = this.modifier + _most(burn, [(each.burn, each.modifier) for each in spells])
        if capped(terms.rules, terms.modifier + modifier) > capped(terms.rules, terms.modifier):
            return True
    by_effort = _most(effort, [(each.effort, each.advantages) for each in others if not each.gift])
    by_burn = _most(burn, [(each.burn, each.advantages) for each in spells])
    advantages = this.advantages + by_effort + by_burn
    return this.advantages > 0 and terms.gains_by(advantages, priced=priced)


def _most(budget: int, offers: list[tuple[int, int]]) -> int:
    """The most that can be gained within a budget, where each offer is a price and a gain."""
    best = {0: 0}  # by what has been spent
    for price, gain in offers:
        for spent, gained in list(best.items()):
            if spent + price <= budget:
                best[spent + price] = max(best.get(spent + price, 0), gained + gain)
    return max(best.values())


def _advice(game: Game, terms: Terms, changed: dict[str, Terms]) -> str:
    """Spend on poor odds, unless Effort is short, or when more could not be held."""
    effort, rules = game.hero.effort, game.rulebook.effort
    if terms.rank >= game.rulebook.flashback.rank and effort < rules.start:
        return ROLL  # it is better kept for a flashback
    better = [option for option, after in changed.items() if after.die is not terms.die]
    below = WORTH_SPARE_EFFORT_BELOW if effort >= rules.most - 1 else WORTH_SPENDING_BELOW
    return better[-1] if better and chances(terms).success < below else ROLL


def _preview(game: Game, spends: dict[str, Spend], after: dict[str, Terms], option: str) -> Preview:
    if option in (ROLL, EFFORT) or EFFORT not in after:
        return evolve(forecast(after[option]), note="")
    return evolve(_boosted(game, after[option], game.hero.effort - spends[option].effort), note="")
