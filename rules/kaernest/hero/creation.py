"""Making a hero by point-buy, holding a sheet to those rules, and carrying a hero onward."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from attrs import evolve

from rules.builder import DONE, HeroTable, Workshop, ranks
from rules.kaernest.hero import gifts
from rules.kaernest.hero.character import Game, legacy_price
from rules.kaernest.rulebook import Rulebook
from rules.kaernest.tables import Anyone, Background, GiftKind, Hero, Species, Track
from rules.names import counted, fold, listed, title
from rules.prompts import Option, Procedure
from rules.schema import Code, Flaw, as_declared
from rules.sheet import Profile
from rules.topics import inline

MOST_RANDOM_GIFTS = 2
_DRIVES = {
    "foundation": "It is what you stand on, come what may. ",
    "loyalty": "It is who or what you will not fail. ",
    "ambition": "It is what you want for yourself. ",
}
_OUTSIDE = "For a hero outside the point-buy, write point_buy = false."


def build_hero(shop: Workshop[Rulebook]) -> Procedure[HeroTable]:
    rulebook = shop.rulebook
    rules = rulebook.creation
    name = yield from shop.name()
    question = "Of what people? That decides which Gifts and what magic are open to you."
    species = yield from shop.pick("species", question, _options(rulebook.species))
    pasts = [
        evolve(option, note="; ".join(filter(None, [option.note, inline(each.skills)])))
        for option, each in zip(
            _options(rulebook.backgrounds), rulebook.backgrounds.values(), strict=True
        )
    ]
    question = "What were you before? Your background gives your first skills, gear and coin."
    past = yield from shop.pick("background", question, pasts)
    background = _as_lived(rulebook, rulebook.backgrounds[past], fold(species))

    names, points, cap = list(rulebook.attributes), rules.attribute_points, rules.attribute_cap
    suggested = _spread({}, [*background.favours, *names], points, cap)
    question = (
        f"Share {points} points, at most {cap} each, among {', '.join(names)}. An attribute adds "
        f"to every roll of its skills:\n{_by_attribute(rulebook)}\n"
        f"{title(rulebook.harm.physical.attribute)} also sets how many wounds you can bear, and "
        f"{title(rulebook.harm.mental.attribute)} how much trauma."
    )
    attributes = yield from ranks(question, names, suggested, partial(over_budget, {}, points, cap))

    points = rules.skill_points - sum(background.skills.values())
    chosen = yield from _choose_gifts(shop, fold(species), points)
    points -= sum(rulebook.gifts[gift].cost for gift in chosen)
    skills = yield from _choose_skills(shop, background, chosen, points)

    months = [Option(str(month), f"Month {month}", brief=True) for month in range(1, 13)]
    question = "When were you born? When both dice show that month, the result is a step better."
    month = yield from shop.pick("birth_month", question, months)
    return {
        "name": name,
        "species": species,
        "background": past,
        "birth_month": int(month),
        "attributes": attributes,
        "skills": skills,
        "gifts": chosen,
        "items": list(background.items),
        "coin": background.coin,
        "drives": (yield from shop.drives_of(rulebook.drives, partial(_about_drive, rulebook))),
        # A background that house rules have made too generous is not the player's doing.
        "point_buy": not over_budget({}, rules.skill_points, rules.skill_cap, skills),
    }


def carry(game: Game) -> HeroTable:
    """Between adventures harm heals and Reputation is left behind. What was learned stays."""
    keys = ["species", "background", "birth_month", "attributes", "skills", "gifts"]
    keys += ["xp_spent", "legacy_spent", "renown"]
    return {key: getattr(game.hero, key) for key in keys} | {"point_buy": False}


def _as_lived(rulebook: Rulebook, background: Background, species: str) -> Background:
    """Without the skills that this species can never roll, so that their points go elsewhere."""
    own = background.skills
    usable = {name: own[name] for name in own if not gifts.never_opens(rulebook, species, name)}
    return evolve(background, skills=usable)


def _by_attribute(rulebook: Rulebook) -> str:
    skills = rulebook.skills
    return "\n".join(
        f"  {title(name)}: {', '.join(title(s) for s in skills if skills[s] == name) or 'none'}"
        for name in rulebook.attributes
    )


def _about_drive(rulebook: Rulebook, kind: str) -> str:
    earns = f"Acting on it earns {rulebook.effort.per_drive} Effort, which buys better rolls."
    return _DRIVES.get(kind, "") + earns


def _options(things: Mapping[str, Species | Background]) -> list[Option]:
    return [Option(key, each.name or title(key), note=each.text) for key, each in things.items()]


def _choose_gifts(shop: Workshop[Rulebook], species: str, points: int) -> Procedure[list[str]]:
    rulebook = shop.rulebook
    chosen: list[str] = []
    while True:
        options = [
            Option(
                name,
                gifts.name_of(rulebook, name),
                note=f"{counted(gift.cost, 'point')}; {gift.text}",
            )
            for name, gift in rulebook.gifts.items()
            if gift.cost <= points
            and gift.kind is not GiftKind.LEGACY
            and name not in chosen
            and not gifts.cannot_have(rulebook, species, chosen, name)
        ]
        if not options:
            return chosen
        question = f"You have {counted(points, 'point')} for Gifts and more skills. Take a Gift?"
        question += "" if chosen else " It is a knack or a power. What you keep goes on skills."
        advice = DONE.id if len(chosen) >= MOST_RANDOM_GIFTS else None
        answer = yield from shop.pick("gift", question, [DONE, *options], advice)
        if answer == DONE.id:
            return chosen
        chosen.append(answer)
        points -= rulebook.gifts[answer].cost


def _choose_skills(
    shop: Workshop[Rulebook], background: Background, chosen: list[str], points: int
) -> Procedure[dict[str, int]]:
    rulebook, own = shop.rulebook, background.skills
    names, cap = list(rulebook.skills), rulebook.creation.skill_cap
    if points <= 0:
        return dict(own)
    wanted = [*list(own)[:2], rulebook.fight.defence, *(shop.draw(names) for _ in range(3)), *names]
    wanted = [name for name in wanted if not gifts.is_closed(rulebook, chosen, name)]
    suggested = _spread(own, wanted, points, cap, step=2)
    has = ", ".join(f"{name} {rank}" for name, rank in own.items())
    question = (
        f"Your background gives {has}. Add {points} points, to at most {cap} in a skill, among "
        f"{', '.join(names)}. Each point adds 1 to that skill's rolls, and rank "
        f"{rulebook.flashback.rank} lets you have flashbacks of your own with it."
    )
    added = yield from ranks(question, names, suggested, partial(over_budget, own, points, cap))
    return {name: own.get(name, 0) + added.get(name, 0) for name in {**own, **added}}


def _spread(
    own: Mapping[str, int], wanted: Sequence[str], points: int, cap: int, step: int = 1000
) -> dict[str, int]:
    """Spend `points` on the names in the order wanted, `step` at a time."""
    added: dict[str, int] = {}
    for name in wanted:
        room = cap - own.get(name, 0) - added.get(name, 0)
        if (amount := min(step, room, points)) > 0:
            added[name] = added.get(name, 0) + amount
            points -= amount
    return added


def flaws(rulebook: Rulebook, table: Profile, custom: bool) -> Iterable[Flaw]:
    profile = as_declared(table, Anyone)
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
    legacies = [gift for gift in hero.gifts if rulebook.gifts[gift].kind is GiftKind.LEGACY]
    bought = sum(rulebook.gifts[gift].cost for gift in hero.gifts if gift not in legacies)
    if (price := legacy_price(rulebook, legacies)) > hero.xp_spent:
        names = listed([gifts.name_of(rulebook, gift) for gift in legacies])
        message = (
            f"Legacy Gifts take spent XP, not points: {price} for {names}, and this hero has "
            f"spent {hero.xp_spent}. {_OUTSIDE}"
        )
        yield Flaw(Code.WRONG_TYPE, message, "gifts")
    pools = (
        ("attributes", hero.attributes, rules.attribute_points, rules.attribute_cap),
        ("skills", hero.skills, rules.skill_points - bought, rules.skill_cap),
    )
    for key, scores, points, cap in pools:
        if reason := over_budget({}, points, cap, scores):
            wrong = [name for name, score in scores.items() if not 0 <= score <= cap]
            yield Flaw(Code.WRONG_TYPE, f"{reason} {_OUTSIDE}", (key, *wrong[:1]))
