"""Before the roll: Effort, prepared flashbacks and spells, bought to better the dice."""

from functools import partial

from attrs import evolve, frozen

from rules.dice import percent
from rules.kaernest import gifts
from rules.kaernest.assess import Check, assess
from rules.kaernest.character import Game
from rules.kaernest.degrees import capped
from rules.kaernest.effort import spend
from rules.kaernest.forecast import chances, forecast, outline
from rules.kaernest.terms import Terms, bears_on, with_advantages
from rules.prompts import Option, Preview, Procedure, Prompt
from rules.world import Prepared, Stakes

ROLL = "roll"
EFFORT = "effort"
WORTH_SPENDING_BELOW = 0.7  # the odds at which `auto` and the careful bot spend before a roll


@frozen(kw_only=True, eq=False)
class _Spend:
    """Effort, a flashback or a Gift: its price, and what it adds to the roll."""

    effort: int = 0
    gift: str = ""
    burn: int = 0
    advantages: int = 1
    modifier: int = 0


def prepare(game: Game, check: Check, terms: Terms, stakes: Stakes) -> Procedure[Terms]:
    """Offer advantages until the player rolls, or none that is left could better the dice."""
    bought: dict[str, str] = {}
    cast: tuple[str, ...] = ()
    while True:
        flashbacks = {flashback.id: flashback for flashback in stakes.prepared()}
        spends = {}
        if check.effort and EFFORT not in bought:
            spends[EFFORT] = _Spend(effort=game.rulebook.effort.advantage_price)
        spends |= {option: _Spend(effort=past.effort) for option, past in flashbacks.items()}
        spends |= _spells(game, check, terms, cast)
        useful = {o: each for o, each in spends.items() if _could_help(game, terms, spends, o)}
        if not useful:
            return terms

        options, changed = [Option(ROLL, "Roll")], {}
        for option, each in useful.items():
            if each.gift:
                after = assess(game, check, (*cast, each.gift))
                changed[option] = after = with_advantages(after, *bought.values())
                options.append(gifts.option(game, option, each.gift))
                if after.die is terms.die and after.bonus <= terms.bonus:
                    note = f"no use without another spend; {options[-1].note}"
                    options[-1] = evolve(options[-1], note=note)
            else:
                changed[option] = with_advantages(terms, "This")
                past = flashbacks.get(option)
                text = flashback_text(past) if past else "Put Effort into it"
                options.append(Option(option, text, note=f"{each.effort} Effort; {_worth(terms)}"))
        preview = partial(_preview, {ROLL: terms, **changed})
        advice = _advice(game, terms, changed)
        answer = yield Prompt(
            "prepare", options, preview, partial(outline, terms), ROLL, advice=advice
        )
        if answer == ROLL:
            return terms

        if answer == EFFORT:
            spend(game, spends[EFFORT].effort, "for an advantage")
            bought[answer] = "Effort"
        elif gift := spends[answer].gift:
            gifts.use(game, gift)
            cast += (gift,)
        else:
            yield from recall(game, flashbacks[answer])
            bought[answer] = flashbacks[answer].text
        # Assessed again, because a flashback's effects may have changed the terms.
        terms = with_advantages(assess(game, check, cast), *bought.values())


def recall(game: Game, flashback: Prepared) -> Procedure[None]:
    spend(game, flashback.effort, "for a flashback")
    yield from flashback.recall()


def flashback_text(flashback: Prepared) -> str:
    return f"Flashback: {flashback.text}"


def _worth(terms: Terms) -> str:
    """What one more advantage would do."""
    if terms.one_more is terms.die:
        enough = with_advantages(terms, *["This"] * terms.rules.protection)
        return f"no use alone, but with another spend {percent(chances(enough).success)}"
    return "cancels the penalty die" if terms.penalty else "a bonus die"


def _could_help(game: Game, terms: Terms, spends: dict[str, _Spend], option: str) -> bool:
    """Whether this, with any of the others that the hero can also pay for, betters the roll."""
    this, others = spends[option], [each for key, each in spends.items() if key != option]
    effort = game.hero.effort - this.effort
    if effort < 0:
        return False
    spells = [each for each in others if each.gift]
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


def _spells(game: Game, check: Check, terms: Terms, cast: tuple[str, ...]) -> dict[str, _Spend]:
    """The Gifts that could be used now, and that bear on this roll."""
    spells = {}
    for name in gifts.must_be_used(game):
        gift, asked = game.rulebook.gifts[name], terms.asked
        bears = bears_on(
            game.rulebook, gift.advantage + gift.modifies, asked.skill, asked.attribute
        )
        if not bears or name in cast or name == check.gift or gifts.cannot_use(game, name):
            continue
        before, after = assess(game, check, cast), assess(game, check, (*cast, name))
        spells[f"gift:{name}"] = _Spend(
            gift=name,
            burn=gift.burn,
            advantages=len(after.advantages) - len(before.advantages),
            modifier=after.modifier - before.modifier,
        )
    return spells


def _advice(game: Game, terms: Terms, changed: dict[str, Terms]) -> str:
    """Spend first only on poor odds, and not if the Effort is better kept for a flashback."""
    if terms.rank >= game.rulebook.flashback.rank and game.hero.effort < game.rulebook.effort.start:
        return ROLL
    better = [option for option, after in changed.items() if after.die is not terms.die]
    return better[-1] if better and chances(terms).success < WORTH_SPENDING_BELOW else ROLL


def _preview(terms: dict[str, Terms], option: str) -> Preview:
    preview = forecast(terms[option])
    return Preview(odds=preview.odds, detail=preview.detail)
