"""What a Kaernest adventure's expressions can read and do."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from operator import attrgetter

from attrs import evolve

from rules import conditions, fight
from rules.kaernest.check import costs
from rules.kaernest.hero import armour, effort, gifts, harm, intrigue, recovery
from rules.kaernest.hero.character import Game
from rules.kaernest.tables import BANDS, LEVELS, MENTAL, PHYSICAL, Track
from rules.schema import Function, HeroField, Toml, rank_field, ref

GIFT = (ref("gift"),)
HARM = (int, ref("way to take harm"))

FUNCTIONS: Mapping[str, Function] = {
    **conditions.FUNCTIONS,
    "cure": evolve(conditions.FUNCTIONS["cure"], run=recovery.cure_hero),
    **fight.FUNCTIONS,
    "wound": Function(
        partial(harm.harm_hero, track=PHYSICAL), HARM, "wound(2)", optional=1, asks=True, harms=True
    ),
    "trauma": Function(
        partial(harm.harm_hero, track=MENTAL), HARM, "trauma(2)", optional=1, asks=True, harms=True
    ),
    "rest": Function(recovery.rest, (ref("kind of rest"),), "rest('short')"),
    "recover": Function(
        recovery.recover,
        (int, ref("kind of care")),
        "recover(7) or recover(7, 'tended')",
        optional=1,
    ),
    "setback": Function(recovery.setback, (ref("kind of harm"),), "setback('wounds')"),
    "repair": Function(armour.repair, (), "repair()"),
    "witnessed": Function(intrigue.witnessed, (int,), "witnessed(1)"),
    "gifted": Function(gifts.gifted, GIFT, "gifted('sorcery')", gives=bool),
    "can_use": Function(
        lambda game, gift: not gifts.cannot_use(game, gift), GIFT, "can_use('glamour')", gives=bool
    ),
    "use": Function(gifts.use, GIFT, "use('glamour')"),
    "learn": Function(gifts.learn, GIFT, "learn('rootsense')"),
}


def names(rulebook: Toml) -> Mapping[str, Iterable[str]]:
    return {
        "attribute": rulebook["attributes"],
        "skill": rulebook["skills"],
        "difficulty": rulebook["difficulties"],
        "condition": rulebook["conditions"],
        "tactic": rulebook["tactics"],
        "terrain": rulebook["fight"]["terrain"],
        "kind of armour": rulebook["armour"],
        "kind of cost": costs.KINDS,
        "kind of care": recovery.CARE,
        "kind of harm": recovery.TRACKS,
        "way to take harm": ["overflow"],
        "level of harm": LEVELS,
        "range": BANDS,
        "track": [track.value for track in Track],
    }


def fields(known: Callable[[str], Iterable[str]]) -> Mapping[str, HeroField[Game]]:
    found: dict[str, HeroField[Game]] = {
        "effort": HeroField(int, attrgetter("hero.effort"), effort.set_effort),
        "burn": HeroField(int, attrgetter("hero.burn"), gifts.set_burn),
        "birth_month": HeroField(int, lambda game: game.hero.birth_month or 0),
        "wounds": HeroField(int, lambda game: sum(game.hero.wounds)),
        "trauma": HeroField(int, lambda game: sum(game.hero.trauma)),
    }
    for name in ("strain", "reputation", "renown", "xp_spent"):
        found[name] = HeroField(int, attrgetter(f"hero.{name}"))
    for name in ("species", "background"):
        found[name] = HeroField(str, attrgetter(f"hero.{name}"))
    for kind in ("attribute", "skill"):
        found |= {name: rank_field(f"{kind}s", name) for name in known(kind)}
    return found
