"""Flashbacks after the roll: the writer's prepared ones, and the player's own."""

from functools import partial

from rules.events import Voice, Words
from rules.flashbacks import remember
from rules.kaernest.check.prepare import recall, worth
from rules.kaernest.check.reading import Reading, Rolled, read_dice
from rules.kaernest.check.terms import Terms, with_advantages
from rules.kaernest.hero.character import Game
from rules.prompts import Option, Preview, Procedure, ask
from rules.world import Prepared, Stakes

FLASHBACK = "flashback"


def flashbacks_for(game: Game, terms: Terms, stakes: Stakes) -> dict[str, Prepared]:
    """Those that the hero can pay for, if a flashback would do the roll any good."""
    effort, rules = game.hero.effort, game.rulebook.flashback
    if not terms.gains_by(rules.after, priced=True):
        return {}
    found = {}
    skilled = terms.asked.skill and terms.rank >= rules.rank
    if rules.price <= effort and skilled and game.spent.count(FLASHBACK) < rules.per_scene:
        own = partial(_own, game, terms.asked.attribute)
        found[FLASHBACK] = Prepared(FLASHBACK, "say how you saw this coming", rules.price, own)
    return found | {past.id: past for past in stakes.prepared() if past.effort <= effort}


def flashback_option(game: Game, roll: Reading, flashback: Prepared) -> Option:
    gain = worth(roll.terms, at_best(game, roll).terms)
    return Option(flashback.id, flashback.label, note=f"{flashback.effort} Effort; {gain}")


def flash_back(game: Game, roll: Reading, throw: str, flashback: Prepared) -> Procedure[Reading]:
    yield from recall(game, flashback)
    rules, face = roll.terms.rules, 0
    if at_best(game, roll).terms.dice > len(roll.faces):
        [face] = yield from game.dice.roll(throw, 1, rules.sides, "as your bonus die", rules.dice)
    reason = "Your flashback" if flashback.id == FLASHBACK else flashback.text
    after = _after(game, roll, face, reason)
    if after.faces != roll.faces:
        game.events.append(Rolled(after))
    return after


def at_best(game: Game, roll: Reading) -> Reading:
    return _after(game, roll, roll.terms.rules.sides)


def foresee(game: Game, roll: Reading) -> Preview:
    """What a flashback would make of the roll."""
    faces = range(1, roll.terms.rules.sides + 1)
    results = [_after(game, roll, face) for face in faces]
    enough = [face for face, after in zip(faces, results, strict=True) if after.miss <= 0]
    priced = sum(after.miss <= after.terms.reach for after in results)
    if len(results[0].faces) <= len(roll.faces):  # no die is rolled
        miss = results[0].miss
        nearer = f"leaves you {miss} short" if miss < roll.miss else "makes the price lower"
        if roll.terms.reach < miss == roll.miss:
            nearer = f"gives a price to a miss by {results[0].terms.reach}"
        return Preview("enough to succeed" if enough else nearer)
    if enough:
        detail = f"The bonus die succeeds by itself on {enough[0]} or more."
    else:
        detail = "The bonus die cannot succeed by itself, but it may bring success within reach."
    return Preview("", len(enough) / len(faces), [Words(Voice.DETAIL, detail)], priced / len(faces))


def _after(game: Game, roll: Reading, face: int, reason: str = "A flashback") -> Reading:
    """A bonus die joins the dice on the table, and a penalty die, rolled last, leaves them."""
    terms = with_advantages(roll.terms, *[reason] * game.rulebook.flashback.after)
    return read_dice(terms, (*roll.faces, face)[: terms.dice], roll.their_faces, roll.pushed)


def _own(game: Game, attribute: str) -> Procedure[None]:
    game.spent.append(FLASHBACK)
    ideas = game.rulebook.flashback.ideas.get(attribute, ())
    fresh = {
        f"idea:{n}": idea for n, idea in enumerate(ideas, 1) if idea not in game.hero.flashbacks
    }
    question = "You saw this coming. What did you do about it, earlier? Tell me in a line"
    question += ", or pick one." if fresh else "."
    line = yield ask(question, [Option(name, idea) for name, idea in fresh.items()])
    remember(game, fresh.get(line, line))
