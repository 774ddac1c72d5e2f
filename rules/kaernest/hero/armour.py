"""Armour: absorbing Impact, and wearing out."""

from collections.abc import Iterable

from attrs import define, field

from rules.events import Event, Voice, Words
from rules.kaernest.hero.character import Character, Game
from rules.kaernest.rulebook import Armour
from rules.names import sentence
from rules.prompts import Option, Procedure, Prompt

ARMOUR = "armour"


@define(eq=False)
class Absorbed(Event):
    kind = "absorbed"
    item: str
    impact: int
    broke: bool
    name: str = field(eq=False)

    def words(self) -> Iterable[Words]:
        text = f"{self.name} absorbs {self.impact} Impact{', and breaks' if self.broke else ''}"
        yield Words(Voice.ROLL, sentence(text))


def sound_armour(game: Game, wearer: Character) -> tuple[str, Armour] | None:
    """The best unbroken armour that they have, and its item's id."""
    worn = [
        (item, game.rulebook.armour[kind])
        for item, suits in wearer.items.items()
        if (kind := game.rulebook.items[item].armour)
        and wearer.armour_uses.get(item, 0) < suits * game.rulebook.armour[kind].life
    ]
    return max(worn, key=lambda pair: pair[1].absorbs, default=None)


def offer_armour(game: Game, wearer: Character, impact: int) -> Procedure[int]:
    """Let the wearer spend a use of their armour, and give the Impact that is left."""
    worn = sound_armour(game, wearer)
    strained = wearer.strain >= game.rulebook.harm.strain_boxes  # so Impact 0 would count as 1
    if worn is None or (strained and impact == 1):
        return impact
    item, armour = worn
    name, uses = game.rulebook.items[item].name, wearer.armour_uses.get(item, 0)
    left, safe_uses = max(0, impact - armour.absorbs), armour.safe_uses - uses % armour.life - 1
    breaks = safe_uses < 0
    fight = game.field if game.field and not game.field.stepwise else None
    settled = fight and ARMOUR in fight.settled and not breaks
    if wearer is game.hero and not wearer.always_absorbs and not settled:
        felt = "1, since your Strain is full" if strained and not left else left
        wear = "this breaks it" if breaks else f"safe uses left after: {safe_uses}"
        wear += ", which this fight will use" if fight and safe_uses > 0 else ""
        options = [
            Option("absorb", f"Let {name} take it", note=f"Impact {felt}; {wear}"),
            Option("take", "Take it yourself", note=f"Impact {impact}"),
            Option("always", "Use armour now and always, without asking"),
        ]
        question = f"Impact {impact} is coming at you."
        facts = {"impact": impact}
        answer = yield Prompt(ARMOUR, options, question=question, default="absorb", facts=facts)
        if answer == "take":
            return impact
        wearer.always_absorbs = answer == "always"
        if fight:
            fight.settled.add(ARMOUR)
    wearer.armour_uses[item] = uses + 1
    game.events.append(Absorbed(item, impact - left, breaks, name))
    return left


@define(eq=False)
class Repaired(Event):
    kind = "repaired"

    def words(self) -> Iterable[Words]:
        yield Words(Voice.GAIN, "Your armour is as good as new.")


def repair(game: Game) -> None:
    if game.hero.armour_uses:
        game.hero.armour_uses.clear()
        game.events.append(Repaired())
