"""A check that has not been rolled, in words: its terms, its dice and its odds."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from rules.caches import MANY, SOME
from rules.dice import percent
from rules.events import details
from rules.kaernest.check.degrees import BONUS, PLAIN, capped, earns_bonus
from rules.kaernest.check.odds import Odds, odds
from rules.kaernest.check.terms import Other, Terms, other
from rules.names import counted, sentence, title
from rules.prompts import Bearing, Preview
from rules.rolls import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, SUCCESS


@lru_cache(MANY)
def chances(terms: Terms) -> Odds:
    return odds(
        terms.rules,
        terms.bonus - terms.target,
        die=terms.die,
        their_die=terms.other.die if terms.other else None,
        ties_lose=terms.ties_lose,
        birth_month=terms.birth_month,
        major=bool(terms.major),
        near_miss=terms.reach,
    )


@lru_cache(SOME)
def forecast(terms: Terms) -> Preview:
    die, found = terms.die, chances(terms)
    note = [headline(terms)]
    if die is not PLAIN:
        note.append(f"{die} die" if die is BONUS else f"{die} die ({', '.join(terms.penalty)})")
    if terms.spare:
        note.append(counted(terms.spare, "spare advantage"))
    if terms.major:
        note.append("major disadvantage")
    degrees = ", ".join(
        f"{result.spoken} {percent(found.of(result))}"
        for result in (CRITICAL_SUCCESS, SUCCESS, FAILURE, CRITICAL_FAILURE)
    )
    detail = [
        outline(terms),
        dice_rule(terms),
        *spare_rule(terms),
        sentence(degrees),
        f"A miss by {terms.reach} or less, which has a price: {percent(found.near_miss)}.",
    ]
    said = details(detail if terms.reach else detail[:-1])
    return Preview(", ".join(note), found.success, said, found.at_cost, bearing=_bearing(terms))


def _bearing(terms: Terms) -> Bearing:
    named = [(amount, text) for amount, text in terms.modifiers if text]
    helps = [*terms.advantages, *(text for amount, text in named if amount > 0)]
    hinders = [*terms.major, *terms.penalty, *terms.minor]
    hinders += [text for amount, text in named if amount < 0]
    return Bearing(terms.name, tuple(dict.fromkeys(helps)), tuple(dict.fromkeys(hinders)))


def headline(terms: Terms) -> str:
    """`Athletics +5 against Moderate 18`."""
    if terms.other:
        target = f"{terms.target_name} {terms.target:+}"
    elif terms.target_name and len(terms.target_parts) == 1:
        target = f"{terms.target_name} {terms.target}"
    else:
        target = str(terms.target)
    group = f" (a group of {terms.asked.group})" if terms.asked.group > 1 else ""
    return f"{terms.name} {terms.bonus:+} against {target}{group}"


def outline(terms: Terms) -> str:
    return " ".join([f"{headline(terms)}.", *circumstances(terms)])


def circumstances(terms: Terms) -> list[str]:
    modifiers = [f"{amount:+} {text}" for amount, text in terms.modifiers if text]
    kinds = {
        "Advantage": terms.advantages,
        "Minor disadvantage": terms.minor,
        "Major disadvantage": terms.major,
        "Penalty": terms.penalty,
        "Modifier": modifiers,
    }
    own = [sentence(f"{kind}: {_each_once(reasons)}") for kind, reasons in kinds.items() if reasons]
    return [*own, *(terms.other.circumstances if terms.other else ())]


def _each_once(reasons: Sequence[str]) -> str:
    times = Counter(reasons)
    return "; ".join(text if n == 1 else f"{text} (counts as {n})" for text, n in times.items())


def dice_rule(terms: Terms) -> str:
    """Why these dice are the ones rolled."""
    rules, die = terms.rules, terms.die
    count = len(terms.advantages)
    plain = f"a plain {rules.dice}d{rules.sides}"
    if die is not PLAIN:
        keep = "best" if die is BONUS else "worst"
        roll = f"roll {rules.dice + 1}d{rules.sides} and keep the {keep} {rules.dice}"
        if die is not BONUS:
            return f"A penalty die applies: {roll}."
        if terms.minor:
            return f"{count} advantages protect the bonus die from minor disadvantages: {roll}."
        return f"With {counted(count, 'advantage')} there is one bonus die: {roll}."
    if earns_bonus(rules, count, bool(terms.minor)):
        return f"The bonus die and the penalty die cancel, leaving {plain}."
    if count:
        return (
            f"A minor disadvantage cancels the bonus die unless you have {rules.protection} "
            f"advantages, so it is {plain}."
        )
    if terms.minor:
        return f"A minor disadvantage only cancels a bonus die, and there is none: {plain}."
    return f"No advantage or penalty applies, so it is {plain}."


def spare_rule(terms: Terms) -> list[str]:
    if not terms.spare:
        return []
    spare = counted(terms.spare, "spare advantage")
    return [
        f"With {spare}, a miss by up to {terms.reach} has a price, which is {terms.spare} less."
    ]


@lru_cache(SOME)
def as_other(terms: Terms, attacks: bool) -> Other:
    bonuses = [(terms.score, title(terms.asked.attribute)), (terms.rank, terms.rank_name)]
    bonuses.append((capped(terms.rules, terms.modifier), "modifier"))
    lines = circumstances(terms)
    notes = tuple(f"For {terms.roller}, {line[:1].lower()}{line[1:]}" for line in lines)
    parts = tuple(part for part in bonuses if part[0])
    return other(terms.roller, parts, terms.die, bool(terms.major), notes, attacks)
