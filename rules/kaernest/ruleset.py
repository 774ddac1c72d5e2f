"""Kaernest behind the Ruleset protocol."""

from collections.abc import Mapping

from rules.advancing import advance_command
from rules.drives import drive_command
from rules.events import Words
from rules.fight_terms import FightEnd
from rules.kaernest import advance, creation, display, effort, legality, vocabulary
from rules.kaernest.assess import Check, assess, could_pass, gate
from rules.kaernest.character import Character, Game, new_character, refit
from rules.kaernest.check import make_check
from rules.kaernest.forecast import forecast
from rules.kaernest.questions import QUESTIONS, answer
from rules.kaernest.rest import breathe, cannot_breathe
from rules.kaernest.rulebook import Rulebook
from rules.kaernest.tables import Background, Fight, Foe, Gear, Gift, Hero, Species
from rules.kaernest.treatment import cannot_treat, treat
from rules.prompts import Preview, Procedure
from rules.ruleset import WATCHED, Command, Declarations, Ruleset
from rules.world import Stakes


class Kaernest(Ruleset):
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
    questions = QUESTIONS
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
    commands: Mapping[str, Command] = {
        "breathe": Command("Spend Effort to clear a box of Strain", cannot_breathe, breathe),
        "treat": Command("Treat a Condition that came with harm", cannot_treat, treat),
        "drive": drive_command(effort.play_drive),
        "advance": advance_command(advance.purchases),
    }

    names = staticmethod(vocabulary.names)
    fields = staticmethod(vocabulary.fields)
    flaws = staticmethod(legality.flaws)
    build_hero = staticmethod(creation.build_hero)
    carry = staticmethod(creation.carry)
    new_sheet = staticmethod(new_character)
    refit = staticmethod(refit)
    could_pass = staticmethod(could_pass)
    odds = staticmethod(answer)
    check = staticmethod(make_check)
    gate = staticmethod(gate)
    drive_reward = staticmethod(effort.drive_reward)
    play_drive = staticmethod(effort.play_drive)
    status = staticmethod(display.status)
    describe = staticmethod(display.describe)
    summary = staticmethod(display.summary)

    def preview(self, game: Game, check: Check, /) -> Preview:
        return forecast(assess(game, check))

    def fight(self, game: Game, terms: Fight, stakes: Stakes, /) -> Procedure[FightEnd]:
        from rules.kaernest.fight.run import fight  # not every adventure has one

        return fight(game, terms, stakes)

    def explain(self, rulebook: Rulebook, topic: str, /) -> list[Words]:
        from rules.kaernest.topics import explain_topic

        return explain_topic(rulebook, topic)

    def flashback_price(self, game: Game, price: int, /) -> tuple[str, bool]:
        return f"{price} Effort", game.hero.effort >= price

    def pay_for_flashback(self, game: Game, price: int, /) -> None:
        effort.spend(game, price, "for a flashback")


RULESET = Kaernest()
