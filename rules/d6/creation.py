"""Making a hero, holding a sheet to those rules, and carrying a hero onward."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import count, zip_longest

from rules.builder import HeroTable, Workshop, ranks
from rules.d6.character import Game, ranked
from rules.d6.rulebook import Rulebook
from rules.d6.tables import Anyone, GiftKind, Hero, Technique
from rules.events import Ruled
from rules.names import capitalised, fold, listed, title
from rules.prompts import Option, Procedure
from rules.schema import Code, Flaw, as_declared
from rules.sheet import Profile

_ABOUT = {
    "specialization": "It adds a die to rolls of that one thing.",
    "spell": "Casting it takes Mana.",
    "fixed_gift": "It costs nothing to use.",
    "move": "It is a trick that takes Stamina, and is offered when it would help.",
    "belief": "It is what you hold to be true.",
    "goal": "It is what you are after.",
    "bond": "It is who or what you are tied to.",
    "hook": "It is a loose end that a story can pull on.",
}


def build_hero(shop: Workshop[Rulebook]) -> Procedure[HeroTable]:
    rulebook = shop.rulebook
    rules = rulebook.creation
    hero: HeroTable = {"name": (yield from shop.name())}
    hero["attributes"] = yield from _attributes(shop)
    for key, ideas in rulebook.origins.items():
        texts = {fold(text): text for text in ideas}
        options = [Option(name, capitalised(text)) for name, text in texts.items()]
        if options:
            question = f"Choose your {key}. It is part of your story, and changes no roll."
            hero[key] = texts[(yield from shop.pick(key, question, options))]

    names = list(rulebook.foundations)
    suggested = dict(zip(shop.shuffled(names), rules.foundations, strict=False))
    among = ", ".join(names)
    question = (
        f"Give the ranks {_numbers(rules.foundations)} to Foundations among {among}. "
        "A Foundation is a broad skill, and each rank adds a die to its rolls."
    )
    refusal = partial(_not_from, rules.foundations, len(suggested))
    hero["foundations"] = yield from ranks(question, names, suggested, refusal)
    trained = {
        name: f"under {title(under)}"
        for name, under in rulebook.specializations.items()
        if under in hero["foundations"]
    }
    chosen = yield from _several(shop, "specialization", trained, rules.specializations)
    hero["specializations"] = dict.fromkeys(chosen, 1)

    options = [
        Option("open", "Open", note="Mana, and spells that XP improves"),
        Option("fixed", "Fixed", note="one talent, always at work, that grows by Revelations"),
    ]
    question = "Everyone has a Gift, a little magic of their own. How does yours show itself?"
    hero["gift"] = yield from shop.pick("gift", question, options)
    if hero["gift"] == GiftKind.OPEN:
        hero["spells"] = yield from _several(shop, "spell", _texts(rulebook.spells), rules.spells)
    else:
        hero["gifts"] = yield from _several(shop, "fixed_gift", _texts(rulebook.gifts), 1)
    hero["moves"] = yield from _several(shop, "move", _texts(rulebook.moves), rules.moves)
    kits = [
        Option(name, capitalised(listed([rulebook.items[item].name for item in kit])))
        for name, kit in rulebook.kits.items()
    ]
    question = "What do you carry? It is what you fight with, and can give up in a bargain."
    hero["items"] = list(rulebook.kits[(yield from shop.pick("kit", question, kits))])
    earns = f"Acting on it earns {rulebook.xp_per_drive} XP."
    drives = shop.drives_of(rulebook.drives, lambda kind: f"{_ABOUT.get(kind, '')} {earns}".strip())
    return hero | {"drives": (yield from drives), "point_buy": True}


def flaws(rulebook: Rulebook, profile: Profile, custom: bool) -> Iterable[Flaw]:
    profile = as_declared(profile, Anyone)
    for key, kind in (("spells", GiftKind.OPEN), ("gifts", GiftKind.FIXED)):
        if getattr(profile, key) and profile.gift is not kind:
            yield Flaw(Code.WRONG_TYPE, f'Only someone with gift = "{kind}" can have {key}.', key)
    if not isinstance(profile, Hero):
        return
    if not (custom if profile.point_buy is None else profile.point_buy):
        return
    rules = rulebook.creation
    limits: dict[str, tuple[Iterable[int], Sequence[int]]] = {
        "attributes": (profile.attributes.values(), [rules.sides] * len(rulebook.attributes)),
        "foundations": (profile.foundations.values(), rules.foundations),
        "specializations": (profile.specializations.values(), [1] * rules.specializations),
        "moves": (ranked(profile.moves).values(), [1] * rules.moves),
        "spells": (ranked(profile.spells).values(), [1] * rules.spells),
    }
    for key, (given, most) in limits.items():
        pairs = zip_longest(sorted(given, reverse=True), sorted(most, reverse=True), fillvalue=0)
        if any(rank > allowed for rank, allowed in pairs):
            message = (
                f"A new hero's {key} can be no better than {_numbers(most)}. For any other hero, "
                "write point_buy = false."
            )
            yield Flaw(Code.WRONG_TYPE, message, key)


def carry(game: Game) -> HeroTable:
    keys = ["attributes", "foundations", "specializations", "gift", "moves", "spells", "gifts"]
    keys += ["revelations", "armor", *game.rulebook.origins]
    return {key: getattr(game.hero, key) for key in keys} | {"point_buy": False}


def _attributes(shop: Workshop[Rulebook]) -> Procedure[dict[str, int]]:
    rules, names = shop.rulebook.creation, list(shop.rulebook.attributes)
    pools = shop.rulebook.pools
    for attempt in count():
        throw = f"attributes:{attempt}"
        faces = yield from shop.dice.roll(throw, rules.dice, rules.sides, "for your attributes")
        best, rolled = sorted(faces, reverse=True)[: len(names)], f"You roll {_numbers(faces)}."
        if sum(best) > rules.reroll_up_to:
            break
        shop.events.append(Ruled(f"{rolled} The best come to only {sum(best)}, so roll again."))
    question = (
        f"{rolled} Give one to each of {listed(names)}. Each point is a die on that attribute's "
        f"rolls. {title(pools.health)} sets your Health, {title(pools.stamina)} your Stamina and "
        f"{title(pools.mana)} your Mana, and {title(pools.shared)} adds to all three."
    )
    drawn = dict(zip(shop.shuffled(names), best, strict=True))
    suggested = {name: drawn[name] for name in names}
    return (yield from ranks(question, names, suggested, partial(_not_from, faces, len(names))))


def _several(
    shop: Workshop[Rulebook], kind: str, notes: Mapping[str, str], wanted: int
) -> Procedure[list[str]]:
    chosen: list[str] = []
    while len(chosen) < min(wanted, len(notes)):
        left = [Option(name, title(name), note=notes[name]) for name in notes if name not in chosen]
        which = f" ({len(chosen) + 1} of {wanted})" if wanted > 1 else ""
        question = f"Choose a {kind.replace('_', ' ')}{which}."
        question += "" if chosen else f" {_ABOUT[kind]}"
        chosen.append((yield from shop.pick(kind, question, left)))
    return chosen


def _not_from(available: Sequence[int], wanted: int, chosen: Mapping[str, int]) -> str | None:
    if len(chosen) != wanted or Counter(chosen.values()) - Counter(available):
        return f"Name {wanted} of them, each with a different one of {_numbers(available)}."
    return None


def _texts(techniques: Mapping[str, Technique]) -> dict[str, str]:
    return {name: technique.text for name, technique in techniques.items()}


def _numbers(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))
