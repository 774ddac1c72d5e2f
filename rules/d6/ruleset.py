"""The d6 pool game behind the Ruleset protocol."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from operator import attrgetter

from rules import conditions
from rules.advancing import advance_command
from rules.d6 import advance, costs, creation, display, techniques, vitals
from rules.d6.character import STATES, Character, Game, new_character, refit
from rules.d6.check import Check, make_check, preview
from rules.d6.fight import fight
from rules.d6.odds import check_prospects, first_attacks
from rules.d6.odds_options import ODDS_OPTIONS, answer
from rules.d6.outlook import armor_of
from rules.d6.rulebook import Rulebook
from rules.d6.tables import BANDS, Fight, Foe, Gear, Hero, Technique
from rules.d6.topics import explain_topic
from rules.d6.warnings import warnings
from rules.drives import drive_command
from rules.fight import FUNCTIONS as FIGHT_FUNCTIONS
from rules.fight_terms import FightEnd, FightTerms
from rules.inventory import set_xp
from rules.names import fold, title
from rules.prompts import Preview, Procedure
from rules.ruleset import WATCHED, Command, Declarations, Ruleset
from rules.schema import Function, HeroField, Toml, rank_field, ref
from rules.sheet import Drive
from rules.world import Stakes


def _play_drive(game: Game, drive: Drive) -> None:
    set_xp(game, game.hero.xp + game.rulebook.xp_per_drive, f"for playing your {title(drive.kind)}")


def _set(pool: str, game: Game, to: int) -> None:
    vitals.set_pool(game, pool, to)


class D6(Ruleset[Rulebook, Character, Check]):
    declares = Declarations(
        rulebook=Rulebook,
        hero=Hero,
        foe=Foe,
        item=Gear,
        check=Check,
        fight=Fight,
        sheet=Character,
        extends={
            "move": ("moves", Technique),
            "spell": ("spells", Technique),
            "gift": ("gifts", Technique),
        },
        named_by_sheets={"specialization": "specializations"},
    )
    functions: Mapping[str, Function] = {
        **conditions.FUNCTIONS,
        **FIGHT_FUNCTIONS,
        "suffers": Function(
            lambda game, name: game.hero.suffers(name) or name in game.hero.states(),
            (ref("condition", "state"),),
            "suffers('exhausted')",
            gives=bool,
        ),
        "damage": Function(vitals.damage, (int,), "damage(2)", asks=True, harms=True),
        "heal": Function(vitals.heal, (int,), "heal(2)"),
        "rest": Function(vitals.rest, (ref("kind of rest"),), "rest('short')", asks=True),
        "reveal": Function(techniques.reveal, (ref("gift", "own gift"),), "reveal('gift')"),
    }
    commands: Mapping[str, Command[Game]] = {
        "cast": Command("Heal yourself with a spell", techniques.cannot_cast, techniques.cast),
        "drive": drive_command(_play_drive),
        "advance": advance_command(advance.purchases),
    }

    odds_options = ODDS_OPTIONS
    shorthand: Mapping[str, str] = {"+": "advantages", "-": "disadvantages", "1": "tn"}
    resource = "Stamina"
    watched: Mapping[str, str] = {
        **WATCHED,
        "opposed": "opposed checks",
        "pushed": "Pushing",
        "exhausted": "Exhaustion",
        "exploded": "exploding sixes",
        "death_save": "Death Saves",
    }

    odds = staticmethod(answer)
    prospects = staticmethod(check_prospects)
    first_attacks = staticmethod(first_attacks)
    flaws = staticmethod(creation.flaws)
    build_hero = staticmethod(creation.build_hero)
    carry = staticmethod(creation.carry)
    upgrades = staticmethod(advance.upgrades)
    new_sheet = staticmethod(new_character)
    refit = staticmethod(refit)
    check = staticmethod(make_check)
    warnings = staticmethod(warnings)
    come_round = staticmethod(vitals.must_live)
    play_drive = staticmethod(_play_drive)
    status = staticmethod(display.status)
    describe = staticmethod(display.describe)
    explain = staticmethod(explain_topic)
    summary = staticmethod(display.summary)

    def names(self, rulebook: Toml, /) -> Mapping[str, Iterable[str]]:
        return {
            "attribute": rulebook["attributes"],
            "foundation": rulebook["foundations"],
            "specialization": rulebook["specializations"],
            "difficulty": rulebook["difficulties"],
            "condition": rulebook["conditions"],
            "tactic": rulebook["tactics"],
            "terrain": rulebook["fight"]["terrain"],
            "origin": rulebook["origins"],
            "kind of cost": costs.KINDS,
            "own gift": [techniques.OWN_GIFT],
            "state": STATES,
            "range": BANDS,
            "track": ["physical", "mental"],
        }

    def fields(self, names: Callable[[str], Iterable[str]], /) -> Mapping[str, HeroField[Game]]:
        found: dict[str, HeroField[Game]] = {
            "armor": HeroField(int, lambda game: armor_of(game, game.hero))
        }
        for name in ("health", "bleed", "revelations"):
            found[name] = HeroField(int, attrgetter(f"hero.{name}"))
        for name in ("stamina", "mana"):
            found[name] = HeroField(int, attrgetter(f"hero.{name}"), partial(_set, name))
        for name in ("gift", "ancestry", "homeland", "background"):
            found[name] = HeroField(str, attrgetter(f"hero.{name}"))
        for kind, missing in (("attribute", 1), ("foundation", 0), ("specialization", 0)):
            for name in names(kind):
                found.setdefault(fold(name), rank_field(f"{kind}s", name, missing))
        return found

    def fight(self, game: Game, terms: FightTerms, stakes: Stakes, /) -> Procedure[FightEnd]:
        vitals.must_live(game)
        return fight(game, terms, stakes)

    def is_down(self, game: Game, /) -> bool:
        return game.hero.dead

    def died(self, sheet: Character, felled: bool, /) -> bool:
        return sheet.dead

    def largest_die(self, rulebook: Rulebook, /) -> int:
        return rulebook.roll.sides

    def preview(self, game: Game, check: Check, /) -> Preview:
        return preview(game, check)

    def drive_reward(self, game: Game, drive: Drive, /) -> str:
        return f"+{game.rulebook.xp_per_drive} XP for your {title(drive.kind)}"

    def flashback_price(self, game: Game, effort: int, /) -> tuple[str, bool]:
        stamina = effort * game.rulebook.stamina.flashback_price
        if vitals.can_pay(game.hero, stamina):
            return vitals.price_of(game.hero, stamina), True
        return f"{stamina} Stamina", False

    def pay_for_flashback(self, game: Game, effort: int, /) -> None:
        vitals.pay(game, effort * game.rulebook.stamina.flashback_price, "for a flashback")


RULESET = D6()
