"""Kaernest behind the Ruleset protocol."""

from collections.abc import Mapping

from rules.advancing import advance_command
from rules.drives import drive_command
from rules.fight_terms import FightEnd, FightTerms
from rules.kaernest import vocabulary
from rules.kaernest.check.assess import Check, assess, could_pass, gate
from rules.kaernest.check.prepare import with_boost
from rules.kaernest.check.prospects import check_prospects
from rules.kaernest.check.reading import Resolved
from rules.kaernest.check.run import make_check
from rules.kaernest.check.treatment import cannot_treat, treat
from rules.kaernest.fight.odds import first_attacks
from rules.kaernest.fight.run import fight
from rules.kaernest.hero import advance, creation, display, effort
from rules.kaernest.hero.character import Character, Game, new_character, refit
from rules.kaernest.hero.recovery import breathe, cannot_breathe, come_round, is_down
from rules.kaernest.odds_options import ODDS_OPTIONS, answer
from rules.kaernest.rulebook import Rulebook
from rules.kaernest.tables import Background, Fight, Foe, Gear, Gift, Hero, Species
from rules.kaernest.topics import explain_topic
from rules.kaernest.warnings import warnings
from rules.prompts import Preview, Procedure
from rules.ruleset import WATCHED, Command, Declarations, Ruleset
from rules.world import Stakes


class Kaernest(Ruleset[Rulebook, Character, Check]):
    declares = Declarations(
        rulebook=Rulebook,
        hero=Hero,
        foe=Foe,
        item=Gear,
        check=Check,
        fight=Fight,
        sheet=Character,
        extends={
            "gift": ("gifts", Gift),
            "species": ("species", Species),
            "background": ("backgrounds", Background),
        },
    )
    functions = vocabulary.FUNCTIONS
    odds_options = ODDS_OPTIONS
    shorthand: Mapping[str, str] = {
        "+": "advantages",
        "-": "minor",
        "!": "major",
        "1": "difficulty",
        "+1": "modifier",
        "usual": "moderate",
    }
    resource = "Effort"
    watched: Mapping[str, str] = {
        **WATCHED,
        "bonus": "the bonus die",
        "penalty": "the penalty die",
        "protected": "protection",
        "major": "major disadvantages",
        "opposed": "opposed checks",
        "group": "groups",
        "birth_month": "birth month",
        "pushed": "pushing with Effort",
        "third_die": "flashbacks after the roll",
        "foresaw": "the player's own flashback",
        "strained": "Strain",
        "harmed": "wounds and trauma",
        "absorbed": "armour",
        "stepped": "recovery",
        "burned": "Burn",
    }
    commands: Mapping[str, Command[Game]] = {
        "breathe": Command("Spend Effort to clear a box of Strain", cannot_breathe, breathe),
        "treat": Command("Treat a Condition that came with harm", cannot_treat, treat),
        "drive": drive_command(effort.play_drive),
        "advance": advance_command(advance.purchases),
    }

    names = staticmethod(vocabulary.names)
    fields = staticmethod(vocabulary.fields)
    flaws = staticmethod(creation.flaws)
    build_hero = staticmethod(creation.build_hero)
    carry = staticmethod(creation.carry)
    upgrades = staticmethod(advance.upgrades)
    new_sheet = staticmethod(new_character)
    refit = staticmethod(refit)
    could_pass = staticmethod(could_pass)
    odds = staticmethod(answer)
    prospects = staticmethod(check_prospects)
    first_attacks = staticmethod(first_attacks)
    warnings = staticmethod(warnings)
    is_down = staticmethod(is_down)
    come_round = staticmethod(come_round)
    explain = staticmethod(explain_topic)
    gate = staticmethod(gate)
    drive_reward = staticmethod(effort.drive_reward)
    play_drive = staticmethod(effort.play_drive)
    status = staticmethod(display.status)
    describe = staticmethod(display.describe)
    summary = staticmethod(display.summary)

    def check(self, game: Game, check: Check, stakes: Stakes, /) -> Procedure[Resolved]:
        come_round(game)
        return make_check(game, check, stakes)

    def fight(self, game: Game, terms: FightTerms, stakes: Stakes, /) -> Procedure[FightEnd]:
        come_round(game)
        return fight(game, terms, stakes)

    def largest_die(self, rulebook: Rulebook, /) -> int:
        return rulebook.roll.sides

    def preview(self, game: Game, check: Check, /) -> Preview:
        return with_boost(game, check, assess(game, check))

    def flashback_price(self, game: Game, price: int, /) -> tuple[str, bool]:
        return f"{price} Effort", game.hero.effort >= price

    def pay_for_flashback(self, game: Game, price: int, /) -> None:
        effort.spend(game, price, "for a flashback")


RULESET = Kaernest()
