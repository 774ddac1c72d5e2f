"""After a failure: pushing on with Effort, a flashback, or success at a cost."""

from collections.abc import Iterable, Iterator
from functools import partial

from attrs import define, evolve

from rules.bargain import BARGAIN, COUNTER, Haggled, offers
from rules.events import Event, Voice, Words
from rules.kaernest.check.costs import market_for
from rules.kaernest.check.degrees import BONUS, PLAIN, capped
from rules.kaernest.check.prepare import EFFORT, recall
from rules.kaernest.check.reading import Reading, Rolled, read_dice
from rules.kaernest.check.terms import Terms, dearest_miss, with_advantages
from rules.kaernest.hero.character import Game
from rules.kaernest.hero.effort import spend
from rules.kaernest.rulebook import Rulebook
from rules.prompts import Option, Preview, Procedure, Prompt, ask
from rules.rolls import FAILURE
from rules.world import Prepared, Stakes

FAIL = "fail"
FLASHBACK = "flashback"

_FAIL = Option(FAIL, "Accept the failure")
_FAIL_BADLY = evolve(_FAIL, note="a critical failure, under a major disadvantage")


@define(eq=False)
class Foresaw(Event):
    """The player's own flashback."""

    kind = "foresaw"
    text: str

    def words(self) -> Iterable[Words]:
        yield Words(Voice.GAIN, f"Flashback: {self.text}")


def bargain(
    game: Game, roll: Reading, throw: str, stakes: Stakes
) -> Procedure[tuple[Reading, bool]]:
    """Haggle while success is within reach. Gives the last roll, and whether it was bought."""
    rulebook, opened = game.rulebook, False
    while roll.degree is FAILURE:
        flashbacks = _flashbacks(game, roll, stakes)
        push = most_push(rulebook, roll, game.hero.effort)
        if not flashbacks and roll.miss - push > dearest_miss(roll.terms):
            break
        market = market_for(game, stakes, roll.terms)
        price = roll.miss + surcharge(rulebook, roll.terms)
        for_sale = dearest_miss(roll.terms, market.worth - surcharge(rulebook, roll.terms))
        options = [_FAIL_BADLY if roll.terms.major else _FAIL]
        if push and roll.miss - push <= for_sale:
            options.append(_push_option(game, roll))
        if flashbacks:
            options += _flashback_options(game, roll, flashbacks.values(), for_sale)
        if roll.miss <= for_sale:
            options += offers(market, price)
        if len(options) == 1:
            break

        if not opened:
            opened = True
            game.events.append(Haggled())
        question = partial(_question, roll, price, for_sale, stakes)
        preview, advice = partial(_preview, roll, flashbacks), _advice(game, roll, push, options)
        answer = yield Prompt(BARGAIN, options, preview, question, advice=advice)
        if answer == FAIL:
            break
        if answer == EFFORT:
            roll = _push(game, roll)
        elif answer in flashbacks:
            roll = yield from _flash_back(game, roll, throw, flashbacks[answer])
        elif (yield from market.settle(game, stakes, answer, price)):
            return roll, True
    return roll, False


def surcharge(rulebook: Rulebook, terms: Terms) -> int:
    return rulebook.bargain.major_surcharge if terms.major else 0


def _advice(game: Game, roll: Reading, push: int, options: list[Option]) -> str:
    """Push if that is enough. In a fight pay nothing lasting; elsewhere, take what is offered."""
    if push >= roll.miss and options[1].id == EFFORT:
        return EFFORT
    advice = FAIL
    for option in options if game.field is None else ():
        if option.id.startswith("cost:"):
            return option.id
        if option.id != COUNTER:
            advice = option.id
    return advice


def most_push(rulebook: Rulebook, roll: Reading, effort: int) -> int:
    """How much the total could still gain from `effort`."""
    if not effort or not roll.terms.asked.takes_effort:
        return 0
    rules, now = rulebook.effort, roll.terms.modifier + roll.pushed
    pushes = min(effort // rules.push_price, rules.most_pushes - roll.pushed // rules.push_adds)
    return capped(roll.terms.rules, now + pushes * rules.push_adds) - capped(roll.terms.rules, now)


def _pushed(game: Game, roll: Reading) -> Reading:
    pushed = roll.pushed + game.rulebook.effort.push_adds
    return read_dice(roll.terms, roll.faces, roll.their_faces, pushed)


def _push_option(game: Game, roll: Reading) -> Option:
    miss = _pushed(game, roll).miss
    result = "enough to succeed" if miss <= 0 else f"leaves you {miss} short"
    rules = game.rulebook.effort
    note = f"{rules.push_price} Effort; {result}"
    return Option(EFFORT, f"Push harder, for +{rules.push_adds}", note=note)


def _push(game: Game, roll: Reading) -> Reading:
    spend(game, game.rulebook.effort.push_price, "to push")
    roll = _pushed(game, roll)
    game.events.append(Rolled(roll))
    return roll


def _flashbacks(game: Game, roll: Reading, stakes: Stakes) -> dict[str, Prepared]:
    """Those that the hero can pay for, if one more advantage would bring the bonus die."""
    hero, terms, own = game.hero, roll.terms, game.rulebook.flashback
    if terms.die is not PLAIN or terms.one_more is not BONUS:
        return {}
    flashbacks = {}
    skilled = terms.asked.skill and terms.rank >= own.rank
    if own.price <= hero.effort and skilled and game.spent.count(FLASHBACK) < own.per_scene:
        text = "say how you saw this coming"
        flashbacks[FLASHBACK] = Prepared(FLASHBACK, text, own.price, partial(_own_flashback, game))
    for past in stakes.prepared():
        if past.effort <= hero.effort:
            flashbacks[past.id] = past
    return flashbacks


def _flashback_options(
    game: Game, roll: Reading, flashbacks: Iterable[Prepared], for_sale: int
) -> Iterator[Option]:
    """Those whose best bonus die, with the Effort that is left, would bring success in reach."""
    best = _with_third_die(roll, roll.terms.rules.sides)
    for flashback in flashbacks if best.miss < roll.miss else ():
        if (
            best.miss - most_push(game.rulebook, roll, game.hero.effort - flashback.effort)
            <= for_sale
        ):
            note = f"{flashback.effort} Effort; roll a bonus die now"
            yield Option(flashback.id, flashback.label, note=note)


def _own_flashback(game: Game) -> Procedure[None]:
    game.spent.append(FLASHBACK)
    line = yield ask("You saw this coming. What did you do about it, earlier? Tell me in a line.")
    game.events.append(Foresaw(line))


def _flash_back(game: Game, roll: Reading, throw: str, flashback: Prepared) -> Procedure[Reading]:
    yield from recall(game, flashback)
    rules = roll.terms.rules
    [face] = yield from game.dice.roll(throw, 1, rules.sides, "as your bonus die", rules.dice)
    reason = "Your flashback" if flashback.id == FLASHBACK else flashback.text
    roll = _with_third_die(roll, face, reason)
    game.events.append(Rolled(roll))
    return roll


def _with_third_die(roll: Reading, face: int, reason: str = "A flashback") -> Reading:
    terms = with_advantages(roll.terms, reason)
    return read_dice(terms, (*roll.faces, face), roll.their_faces, roll.pushed)


def _preview(roll: Reading, flashbacks: dict[str, Prepared], option: str) -> Preview | None:
    if option not in flashbacks:
        return None
    sides = roll.terms.rules.sides
    enough = [face for face in range(1, sides + 1) if _with_third_die(roll, face).miss <= 0]
    if enough:
        detail = f"The bonus die succeeds by itself on {enough[0]} or more."
    else:
        detail = "The bonus die cannot succeed by itself, but it may bring success within reach."
    return Preview(odds=len(enough) / sides, detail=[Words(Voice.DETAIL, detail)])


def _question(roll: Reading, price: int, for_sale: int, stakes: Stakes) -> str:
    question = _offer(roll, price, for_sale)
    if roll.terms.asked.group > 1 and stakes.has_partial:
        question += " So narrow a success will move the group only in part."
    return question


def _offer(roll: Reading, price: int, for_sale: int) -> str:
    short = f"You are {roll.miss} short" + (" of beating them" if roll.terms.ties_lose else "")
    if roll.terms.defending:
        short = f"It will land: you are {roll.miss} short"
    if roll.miss <= for_sale:
        danger = ", given the danger" if price > roll.miss else ""
        have = "escape" if roll.terms.defending else "have"
        return f"{short}. You can {have} it anyway, for a cost of weight {price}{danger}."
    if for_sale:
        return f"{short}. Get within {for_sale} and we can talk about a price."
    return f"{short}. There is no price you could pay for this one, but it is not over yet."
