"""A check from start to end: gather the pool, add to it, roll, and haggle over the result."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Annotated, NamedTuple

from attrs import evolve, frozen

from rules import people
from rules.d6 import techniques, vitals
from rules.d6.character import Game
from rules.d6.costs import buy_near_miss, market_for, pay_for_partial
from rules.d6.pool import Extra, Kinds, Pool, Test, forecast, gather, helps, kinds_of, misfit
from rules.d6.roll import Bought, Rolled, roll
from rules.d6.tables import Attribute, Foundation, Rank, Specialization, Target
from rules.events import Ruled
from rules.market import Market
from rules.names import fold
from rules.prompts import PREPARE, Boost, Option, Preview, Procedure, Prompt
from rules.rolls import FAILURE, PARTIAL
from rules.rulebook import Moment
from rules.schema import CharacterId, Code, Flaw, PersonId, Positive, Reason, holding, ref
from rules.world import Prepared, Stakes

ROLL = Option("roll", "Roll")
PUSH = "push"
WORTH_SPENDING_BELOW = 0.7  # the odds at which the careful bot spends before a roll


@frozen(kw_only=True, eq=False)
class Opponent:
    SHORT = {str: "foe"}

    foe: CharacterId
    attribute: Attribute | None = None
    foundation: Foundation | None = None
    specialization: Specialization | None = None


@frozen(kw_only=True, eq=False)
class Check:
    attribute: Attribute | None = None
    foundation: Foundation | None = None
    specialization: Specialization | None = None
    tn: Target | Annotated[str, ref("difficulty")] | None = None
    successes: Positive = 1
    against: Rank | Opponent | None = None
    advantages: tuple[Reason, ...] = ()
    disadvantages: tuple[Reason, ...] = ()
    help: PersonId | None = None

    @staticmethod
    def key_flaws(keys: Mapping[str, object]) -> Iterable[Flaw]:
        if "attribute" not in keys and "foundation" not in keys:
            message = 'This check needs an attribute, such as attribute = "agility".'
            yield Flaw(Code.MISSING_KEY, message)


class _Boost(NamedTuple):
    """More dice, which can be bought before the roll."""

    option: Option
    extra: Extra
    pay: Callable[[], Procedure[None] | None]


def assess(game: Game, check: Check) -> Test:
    rulebook, attribute = game.rulebook, attribute_of(game, check)
    pool = gather(game, game.hero, attribute, check.foundation, check.specialization)
    reasons = [(1, text) for text in holding(game, check.advantages)]
    reasons += [(-1, text) for text in holding(game, check.disadvantages)]
    if check.help and people.along(game, check.help):
        reasons.append((1, f"help from {game.profile(check.help).name}"))
    if isinstance(check.against, Opponent) and helps(rulebook.people.sways, _kinds(game, check)):
        reasons += people.sway(game, check.against.foe)
    for dice, text in {(dice, fold(text)): (dice, text) for dice, text in reasons}.values():
        pool = pool.plus(Extra(dice, text))
    tn = rulebook.difficulties[check.tn] if isinstance(check.tn, str) else check.tn
    return Test(
        rulebook.roll,
        pool,
        tn or rulebook.roll.tn,
        check.successes,
        _against(game, check, attribute),
    )


def make_check(game: Game, check: Check, stakes: Stakes) -> Procedure[Rolled | Bought]:
    vitals.must_live(game)
    if reason := misfit(game.rulebook, check.foundation, check.specialization):
        game.events.append(Ruled(reason))
    test = yield from _prepare(game, check, stakes)
    rolled = yield from roll(game, test, told=True)
    short = test.needed - rolled.net
    if rolled.result is PARTIAL and not stakes.has_partial:
        yield from pay_for_partial(game, stakes, _market(game, check, stakes))
    elif rolled.result is FAILURE and (market := market_for_miss(game, check, stakes, short)):
        bought = yield from buy_near_miss(game, stakes, market, short)
        if bought:
            game.events.append(verdict := Bought(rolled))
            return verdict
    return rolled


def market_for_miss(game: Game, check: Check, stakes: Stakes, short: int) -> Market | None:
    """If a failure so many successes short can be bought. It takes a writer's cost on offer."""
    rules = game.rulebook.bargain
    if short > rules.near_miss or not stakes.costs():
        return None
    market = _market(game, check, stakes)
    return market if short * rules.miss_price <= market.worth else None


def preview(game: Game, check: Check) -> Preview:
    """With what a Push would make of it."""
    test, boost = assess(game, check), None
    if can_push(game, attribute_of(game, check)):
        pushed = _priced(game, test.plus(pushing(game)))
        price = vitals.price_of(game.hero, game.rulebook.stamina.push_price)
        boost = Boost(PUSH, price, pushed.odds or 0, pushed.at_cost)
    return evolve(_priced(game, test), boost=boost)


def _priced(game: Game, test: Test) -> Preview:
    at_cost = test.chance_within(game.rulebook.bargain.near_miss)
    return evolve(forecast(test), at_cost=at_cost, needs_written_cost=True)


def _market(game: Game, check: Check, stakes: Stakes) -> Market:
    attribute = attribute_of(game, check)
    track = game.rulebook.attributes[attribute]
    dealing = helps(game.rulebook.bargain.dealings, {attribute, check.foundation})
    concerned = [check.against.foe] if isinstance(check.against, Opponent) else []
    return market_for(game, stakes, track, Moment.DEALING if dealing else Moment(track), concerned)


def can_push(game: Game, attribute: str) -> bool:
    """Neither the Exhausted nor the critical can Push."""
    hero, rulebook = game.hero, game.rulebook
    able = hero.stamina and hero.health and vitals.can_pay(hero, rulebook.stamina.push_price)
    return bool(able) and rulebook.attributes[attribute] == "physical"


def pushing(game: Game) -> Extra:
    return Extra(game.rulebook.stamina.push_dice, "Push", ("pushed",))


def push(game: Game) -> None:
    vitals.pay(game, game.rulebook.stamina.push_price, "to Push")


def _prepare(game: Game, check: Check, stakes: Stakes) -> Procedure[Test]:
    """Offer more dice until the player rolls, or there are no more to be had."""
    test, taken = assess(game, check), set[str]()
    while boosts := {b.option.id: b for b in _boosts(game, check, stakes, taken)}:
        options = [ROLL, *(boost.option for boost in boosts.values())]
        after = {name: test.plus(boost.extra) for name, boost in boosts.items()}
        preview, question = partial(_preview, game, stakes, after | {ROLL.id: test}), test.outline
        advice = _advice(game, test, options)
        answer = yield Prompt(PREPARE, options, preview, question, ROLL.id, advice=advice)
        if answer == ROLL.id:
            break
        taken.add(answer)
        yield from boosts[answer].pay() or ()
        test = after[answer]
    return test


def _boosts(game: Game, check: Check, stakes: Stakes, taken: set[str]) -> Iterator[_Boost]:
    rules, attribute, hero = game.rulebook.stamina, attribute_of(game, check), game.hero
    if PUSH not in taken and can_push(game, attribute):
        option = Option(PUSH, "Push yourself", note=vitals.price_of(hero, rules.push_price))
        yield _Boost(option, pushing(game), partial(push, game))
    for past in stakes.prepared() if rules.flashback_dice else ():
        if vitals.can_pay(hero, price := past.effort * rules.flashback_price):
            option = Option(past.id, past.label, note=vitals.price_of(hero, price))
            extra = Extra(rules.flashback_dice, "flashback")
            yield _Boost(option, extra, partial(_recall, game, past, price))
    kinds = _kinds(game, check)
    for known in techniques.usable(game):
        if known.id not in taken and helps(known.rule.helps, kinds):
            yield _Boost(known.option(game), known.extra, partial(known.use, game))


def _recall(game: Game, flashback: Prepared, price: int) -> Procedure[None]:
    vitals.pay(game, price, "for a flashback")
    return flashback.recall()


def _advice(game: Game, test: Test, options: list[Option]) -> str:
    """Spend on poor odds, but keep enough Stamina not to be Exhausted."""
    spare = game.hero.stamina > 2 * game.rulebook.stamina.push_price
    worthwhile = [option.id for option in options[1:] if spare or option.id.startswith("spell:")]
    return worthwhile[-1] if worthwhile and test.chance < WORTH_SPENDING_BELOW else ROLL.id


def _preview(game: Game, stakes: Stakes, after: dict[str, Test], option: str) -> Preview:
    return evolve(
        _priced(game, after[option]) if stakes.costs() else forecast(after[option]), note=""
    )


def attribute_of(game: Game, check: Check) -> str:
    return check.attribute or game.rulebook.foundations[check.foundation or ""]


def _kinds(game: Game, check: Check) -> Kinds:
    attribute = attribute_of(game, check)
    return kinds_of(game.rulebook, attribute, check.foundation, check.specialization)


def _against(game: Game, check: Check, attribute: str) -> Pool | None:
    """A foe rolls what the hero does, unless the check names something else."""
    them = check.against
    if not isinstance(them, Opponent):
        return None if them is None else Pool("the other side", "opposition", ((them, "dice"),))
    foe = game.character(them.foe)
    if them.attribute or them.foundation:
        theirs = them.attribute or game.rulebook.foundations[them.foundation or ""]
        return gather(game, foe, theirs, them.foundation, them.specialization)
    specialization = them.specialization or check.specialization
    return gather(game, foe, attribute, check.foundation, specialization)
