"""Before the roll: Effort, prepared flashbacks and spells, bought to better the dice."""

from collections.abc import Collection
from functools import lru_cache, partial
from typing import NamedTuple

from attrs import evolve

from rules.caches import MANY
from rules.dice import percent
from rules.kaernest.check.assess import Check, assess
from rules.kaernest.check.degrees import capped
from rules.kaernest.check.forecast import chances, forecast, outline
from rules.kaernest.check.terms import Terms, with_advantages
from rules.kaernest.hero import gifts
from rules.kaernest.hero.character import Game
from rules.kaernest.hero.effort import spend
from rules.prompts import Option, Preview, Procedure, Prompt
from rules.world import Prepared, Stakes

ROLL = "roll"
EFFORT = "effort"
WORTH_SPENDING_BELOW = 0.7  # the odds at which `auto` and the careful bot spend before a roll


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
    """Offer advantages until the player rolls, or none that is left could better the dice."""
    bought: dict[str, str] = {}
    cast: tuple[str, ...] = ()
    while spends:
        options, changed = [_ROLL], {}
        for option, each in spends.items():
            if not _could_help(game, terms, spends, option):
                continue
            if each.gift:
                after = assess(game, check, (*cast, each.gift))
                changed[option] = after = with_advantages(after, *bought.values())
                options.append(gifts.option(game, option, each.gift))
                if after.die is terms.die and after.bonus <= terms.bonus:
                    note = f"no use without another spend; {options[-1].note}"
                    options[-1] = evolve(options[-1], note=note)
            else:
                changed[option] = with_advantages(terms, "This")
                text = each.flashback.label if each.flashback else "Put Effort into it"
                options.append(_advantage_option(terms, option, text, each.effort))
        if not changed:
            break
        preview, question = partial(_preview, {ROLL: terms, **changed}), partial(outline, terms)
        advice = _advice(game, terms, changed)
        answer = yield Prompt("prepare", options, preview, question, ROLL, advice=advice)
        if answer == ROLL:
            break

        chosen = spends[answer]
        if chosen.gift:
            gifts.use(game, chosen.gift)
            cast += (chosen.gift,)
        elif chosen.flashback:
            yield from recall(game, chosen.flashback)
            bought[answer] = chosen.flashback.text
        else:
            spend(game, chosen.effort, "for an advantage")
            bought[answer] = "Effort"
        # Assessed again, because a flashback's effects may have changed the terms.
        terms = with_advantages(assess(game, check, cast), *bought.values())
        spends = affordable(game, check, terms, stakes, bought, cast)
    return terms


def recall(game: Game, flashback: Prepared) -> Procedure[None]:
    spend(game, flashback.effort, "for a flashback")
    yield from flashback.recall()


def affordable(
    game: Game,
    check: Check,
    terms: Terms,
    stakes: Stakes,
    bought: Collection[str] = (),
    cast: tuple[str, ...] = (),
) -> dict[str, Spend]:
    """By option, all that the hero can pay for and that bears on this roll."""
    spends, effort, price = {}, game.hero.effort, game.rulebook.effort.advantage_price
    if price <= effort and check.effort and EFFORT not in bought:
        spends[EFFORT] = Spend(price)
    for past in stakes.prepared():
        if past.effort <= effort:
            spends[past.id] = Spend(past.effort, past)
    for name in terms.spells:
        if not gifts.cannot_use(game, name):
            after = assess(game, check, (*cast, name))
            advantages = len(after.advantages) + len(bought) - len(terms.advantages)
            burn, modifier = game.rulebook.gifts[name].burn, after.modifier - terms.modifier
            spends[f"gift:{name}"] = Spend(0, None, name, burn, advantages, modifier)
    return spends


@lru_cache(MANY)
def _advantage_option(terms: Terms, option: str, text: str, effort: int) -> Option:
    worth = "cancels the penalty die" if terms.penalty else "a bonus die"
    if terms.one_more is terms.die:
        enough = with_advantages(terms, *["This"] * terms.rules.protection)
        worth = f"no use alone, but with another spend {percent(chances(enough).success)}"
    return Option(option, text, note=f"{effort} Effort; {worth}")


def _could_help(game: Game, terms: Terms, spends: dict[str, Spend], option: str) -> bool:
    """Whether this, with any of the others that the hero can also pay for, betters the roll."""
    this = spends[option]
    if this.advantages > 0 and terms.one_more is not terms.die:
        return True
    others = [each for key, each in spends.items() if key != option]
    spells = [each for each in others if each.gift]
    effort = game.hero.effort - this.effort
    burn = gifts.burn_limit(game) - game.hero.burn - this.burn
    if this.modifier > 0:
        modifier = this.modifier + _most(burn, [(each.burn, each.modifier) for each in spells])
        if capped(terms.rules, terms.modifier + modifier) > capped(terms.rules, terms.modifier):
            return True
    by_effort = _most(effort, [(each.effort, 1) for each in others if not each.gift])
    by_burn = _most(burn, [(each.burn, each.advantages) for each in spells])
    advantages = this.advantages + by_effort + by_burn
    return this.advantages > 0 and terms.die_with(advantages) is not terms.die


def _most(budget: int, offers: list[tuple[int, int]]) -> int:
    """The most that can be gained within a budget, where each offer is a price and a gain."""
    best = {0: 0}  # by what has been spent
    for price, gain in offers:
        for spent, gained in list(best.items()):
            if spent + price <= budget:
                best[spent + price] = max(best.get(spent + price, 0), gained + gain)
    return max(best.values())


def _advice(game: Game, terms: Terms, changed: dict[str, Terms]) -> str:
    """Spend first only on poor odds, and not if the Effort is better kept for a flashback."""
    if terms.rank >= game.rulebook.flashback.rank and game.hero.effort < game.rulebook.effort.start:
        return ROLL
    better = [option for option, after in changed.items() if after.die is not terms.die]
    return better[-1] if better and chances(terms).success < WORTH_SPENDING_BELOW else ROLL


def _preview(terms: dict[str, Terms], option: str) -> Preview:
    return evolve(forecast(terms[option]), note="")
