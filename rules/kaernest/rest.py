"""Getting better: catching a breath, and resting."""

from collections.abc import Iterable

from attrs import define

from rules.conditions import sleep_off
from rules.events import Event, Rested, Voice, Words
from rules.kaernest.character import Game
from rules.kaernest.effort import spend
from rules.kaernest.gifts import set_burn
from rules.kaernest.harm import clear_strain, named
from rules.kaernest.kinds import Track


@define(eq=False)
class Healed(Event):
    kind = "healed"
    track: Track
    levels: list[int]

    def words(self) -> Iterable[Words]:
        yield Words(Voice.GAIN, f"You recover from {named(self.track, self.levels)}.")


def rest(game: Game, length: str) -> None:
    hero = game.hero
    game.events.append(Rested(length))
    if length == "full":
        hero.held_strain = 0
        set_burn(game, hero.burn - game.rulebook.burn.per_rest)
    clear_strain(game, hero)
    for track in Track:
        if minor := hero.marked(track)[0]:
            hero.marked(track)[0] = 0
            game.events.append(Healed(track, [0] * minor))
    sleep_off(game, full=length == "full")


def cannot_breathe(game: Game) -> str | None:
    hero, price = game.hero, game.rulebook.effort.breathe_price
    if not hero.strain:
        return "You have no Strain to clear."
    if hero.strain == hero.held_strain:
        return "That Strain was the cost of a success. Only a full rest clears it."
    if hero.effort < price:
        return f"Clearing Strain takes {price} Effort, and you have {hero.effort}."
    return None


def breathe(game: Game) -> None:
    spend(game, game.rulebook.effort.breathe_price, "to catch your breath")
    clear_strain(game, game.hero, most=1)
