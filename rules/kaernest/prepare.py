"""Before the roll: Effort, prepared flashbacks and spells, bought to better the dice."""

from functools import partial

from rules.dice import percent
from rules.kaernest import gifts
from rules.kaernest.assess import Check, assess
from rules.kaernest.character import Game
from rules.kaernest.effort import spend
from rules.kaernest.forecast import chances, forecast, outline
from rules.kaernest.terms import Terms, bears_on, with_advantages
from rules.prompts import Option, Preview, Procedure, Prompt
from rules.world import Prepared, Stakes

ROLL = "roll"
EFFORT = "effort"
WORTH_SPENDING_BELOW = 0.7  # the odds at which `auto` and the careful bot spend before a roll


def prepare(game: Game, check: Check, terms: Terms, stakes: Stakes) -> Procedure[Terms]:
    """Offer advantages until the player rolls, or none that is left could better the dice."""
    bought: dict[str, str] = {}
    cast: tuple[str, ...] = ()
    while True:
        flashbacks, prices = {}, {}
        if check.effort and EFFORT not in bought:
            prices[EFFORT] = game.rulebook.effort.advantage_price
        for flashback in stakes.prepared():
            flashbacks[flashback.id], prices[flashback.id] = flashback, flashback.effort
        useful = [option for option in prices if _could_help(game, terms, prices, option)]
        spells = {f"gift:{name}": name for name in _spells(game, check, terms, cast)}
        if not useful and not spells:
            return terms

        alone = "a bonus die" if not terms.penalty else "cancels the penalty die"
        if terms.one_more is terms.die:
            enough = with_advantages(terms, *["This"] * terms.rules.protection)
            alone = f"no use alone, but with another spend {percent(chances(enough).success)}"
        options = [Option(ROLL, "Roll")]
        for option in useful:
            text = "Put Effort into it" if option == EFFORT else flashback_text(flashbacks[option])
            options.append(Option(option, text, note=f"{prices[option]} Effort; {alone}"))
        options += [gifts.option(game, option, name) for option, name in spells.items()]
        changed = {option: with_advantages(terms, "This") for option in useful}
        for option, name in spells.items():
            changed[option] = with_advantages(assess(game, check, (*cast, name)), *bought.values())
        preview = partial(_preview, {ROLL: terms, **changed})
        advice = _advice(game, terms, changed)
        answer = yield Prompt(
            "prepare", options, preview, partial(outline, terms), ROLL, advice=advice
        )
        if answer == ROLL:
            return terms

        if answer == EFFORT:
            spend(game, prices[EFFORT], "for an advantage")
            bought[answer] = "Effort"
        elif answer in spells:
            gifts.use(game, spells[answer])
            cast += (spells[answer],)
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


def _could_help(game: Game, terms: Terms, prices: dict[str, int], option: str) -> bool:
    """Whether this, with as many of the others as the hero can pay for, changes the dice."""
    if prices[option] > game.hero.effort:
        return False
    others = sorted(price for other, price in prices.items() if other != option)
    effort, advantages = game.hero.effort, 0
    for price in (prices[option], *others):
        effort -= price
        if effort < 0:
            break
        advantages += 1
    return terms.die_with(advantages) is not terms.die


def _spells(game: Game, check: Check, terms: Terms, cast: tuple[str, ...]) -> list[str]:
    """The Gifts that could be used now, and would change this roll."""
    spells = []
    for name in gifts.must_be_used(game):
        gift, asked = game.rulebook.gifts[name], terms.asked
        bears = bears_on(
            game.rulebook, gift.advantage + gift.modifies, asked.skill, asked.attribute
        )
        if not bears or name in cast or name == check.gift or gifts.cannot_use(game, name):
            continue
        after = assess(game, check, (*cast, name))
        more_advantages = len(after.advantages) > len(terms.advantages)
        if after.bonus > terms.bonus or (more_advantages and terms.one_more is not terms.die):
            spells.append(name)
    return spells


def _advice(game: Game, terms: Terms, changed: dict[str, Terms]) -> str:
    """Spend first only on poor odds, and not if the Effort is better kept for a flashback."""
    if terms.rank >= game.rulebook.flashback.rank and game.hero.effort < game.rulebook.effort.start:
        return ROLL
    better = [option for option, after in changed.items() if after.die is not terms.die]
    return better[-1] if better and chances(terms).success < WORTH_SPENDING_BELOW else ROLL


def _preview(terms: dict[str, Terms], _: Game, option: str) -> Preview:
    preview = forecast(terms[option])
    return Preview(odds=preview.odds, detail=preview.detail)
