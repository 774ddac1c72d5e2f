"""Kaernest behind the Ruleset protocol."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Annotated, Any

from attrs import frozen

from rules.events import Adjusted
from rules.kaernest import conditions, costs, display, effort, harm, rest
from rules.kaernest.character import Character, Foe, Game, Hero, new_character
from rules.kaernest.check import make_check
from rules.kaernest.forecast import forecast
from rules.kaernest.rulebook import LEVELS, Gear, Rulebook, Track
from rules.kaernest.terms import Check, assess, gate
from rules.prompts import Preview
from rules.ruleset import Command, Declarations, Ruleset
from rules.schema import CharacterId, Field, Function, ref

BANDS = ("close", "near", "far", "distant")


@frozen(kw_only=True)
class Fight:
    foes: tuple[CharacterId, ...]
    allies: tuple[CharacterId, ...] = ()
    range: Annotated[str, ref("range")] = "near"


def _set_xp(game: Game, xp: int) -> None:
    hero, xp = game.hero, max(0, xp)
    if xp != hero.xp:
        game.events.append(Adjusted("XP", xp - hero.xp, xp))
        hero.xp = xp


def _score(table: Callable[[Character], dict[str, int]], name: str, game: Game) -> int:
    return table(game.hero).get(name, 0)


class Kaernest:
    declares = Declarations(
        rulebook=Rulebook, hero=Hero, foe=Foe, item=Gear, check=Check, fight=Fight, sheet=Character
    )
    functions: Mapping[str, Function] = {
        "suffers": Function(
            lambda game, name: game.hero.suffers(name),
            (ref("condition"),),
            "suffers('shaken')",
            gives=bool,
        ),
        "inflict": Function(conditions.inflict, (ref("condition"),), "inflict('shaken')"),
        "cure": Function(conditions.cure, (ref("condition"),), "cure('shaken')"),
        "wound": Function(harm.wound, (int,), "wound(2)", asks=True),
        "trauma": Function(harm.trauma, (int,), "trauma(2)", asks=True),
        "rest": Function(rest.rest, (ref("kind of rest"),), "rest('short')"),
        "take_out": Function(harm.take_out, (), "take_out()"),
        "repair": Function(rest.repair, (), "repair()"),
    }
    commands: Mapping[str, Command] = {
        "breathe": Command(
            "Spend Effort to clear a box of Strain", rest.cannot_breathe, rest.breathe
        )
    }

    new_sheet = staticmethod(new_character)
    check = staticmethod(make_check)
    gate = staticmethod(gate)
    drive_reward = staticmethod(effort.drive_reward)
    play_drive = staticmethod(effort.play_drive)
    status = staticmethod(display.status)
    describe = staticmethod(display.describe)
    summary = staticmethod(display.summary)

    def names(self, rulebook: Mapping[str, Any]) -> Mapping[str, Iterable[str]]:
        return {
            "attribute": rulebook["attributes"],
            "skill": rulebook["skills"],
            "difficulty": rulebook["difficulties"],
            "condition": rulebook["conditions"],
            "kind of drive": rulebook["drives"],
            "kind of armour": rulebook["armour"],
            "kind of cost": costs.KINDS,
            "kind of rest": rest.RESTS,
            "level of harm": LEVELS,
            "range": BANDS,
            "track": [track.value for track in Track],
        }

    def fields(self, names: Mapping[str, Iterable[str]]) -> Mapping[str, Field]:
        fields = {
            "effort": Field(int, lambda game: game.hero.effort, effort.set_effort),
            "coin": Field(int, lambda game: game.hero.coin, costs.set_coin),
            "xp": Field(int, lambda game: game.hero.xp, _set_xp),
            "birth_month": Field(int, lambda game: game.hero.birth_month or 0),
            "strain": Field(int, lambda game: game.hero.strain),
            "wounds": Field(int, lambda game: sum(game.hero.wounds)),
            "trauma": Field(int, lambda game: sum(game.hero.trauma)),
        }
        for name in names["attribute"]:
            fields[name] = Field(int, partial(_score, lambda hero: hero.attributes, name))
        for name in names["skill"]:
            fields[name] = Field(int, partial(_score, lambda hero: hero.skills, name))
        return fields

    def preview(self, game: Game, check: Check, /) -> Preview:
        return forecast(assess(game, check))

    def flashback_price(self, game: Game, price: int, /) -> tuple[str, bool]:
        return f"{price} Effort", game.hero.effort >= price

    def pay_for_flashback(self, game: Game, price: int, /) -> None:
        effort.spend(game, price, "for a flashback")


RULESET: Ruleset = Kaernest()
