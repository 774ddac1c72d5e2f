"""Holding a sheet to the rules of creation."""

from collections.abc import Iterable, Mapping

from rules.kaernest import gifts
from rules.kaernest.kinds import Track
from rules.kaernest.rulebook import Rulebook
from rules.kaernest.tables import Anyone, Hero
from rules.names import fold, title
from rules.schema import Code, Flaw


def flaws(rulebook: Rulebook, profile: Anyone, custom: bool) -> Iterable[Flaw]:
    # Whatever house rules let a hero buy is legal, and uses the last row of boxes.
    caps = rulebook.creation.attribute_cap, rulebook.advancement.attribute_cap
    most = max(len(rulebook.harm.boxes) - 1, *caps)
    for track in Track:
        attribute = rulebook.harm.track(track).attribute
        if profile.attributes.get(attribute, 0) > most:
            message = f"{title(attribute)} can be at most {most}, where the table of boxes ends."
            yield Flaw(Code.WRONG_TYPE, message, ("attributes", attribute))
    for gift in profile.gifts:
        if reason := gifts.cannot_have(rulebook, fold(profile.species), profile.gifts, gift):
            yield Flaw(Code.WRONG_TYPE, reason, "gifts")
    if isinstance(profile, Hero) and (custom if profile.point_buy is None else profile.point_buy):
        yield from _point_buy_flaws(rulebook, profile)


def over_budget(
    own: Mapping[str, int], points: int, cap: int, added: Mapping[str, int]
) -> str | None:
    for name, amount in added.items():
        least = own.get(name, 0)
        if amount < 0 or least + amount > cap:
            return f"{title(name)} would be {least + amount}, and must be from {least} to {cap}."
    total = sum(added.values())
    return f"That is {total} points, and there are {points} to spend." if total > points else None


def _point_buy_flaws(rulebook: Rulebook, hero: Hero) -> Iterable[Flaw]:
    rules = rulebook.creation
    bought = sum(rulebook.gifts[gift].cost for gift in hero.gifts)
    pools = (
        ("attributes", hero.attributes, rules.attribute_points, rules.attribute_cap),
        ("skills", hero.skills, rules.skill_points - bought, rules.skill_cap),
    )
    for key, scores, points, cap in pools:
        if reason := over_budget({}, points, cap, scores):
            wrong = [name for name, score in scores.items() if not 0 <= score <= cap]
            message = f"{reason} For a hero outside the point-buy, write point_buy = false."
            yield Flaw(Code.WRONG_TYPE, message, (key, *wrong[:1]))
