"""Belongings, coin and XP: gaining and losing them."""

from collections.abc import Iterable

from attrs import define, field

from rules.events import Event, Risk, Voice, Words
from rules.prompts import Fault
from rules.world import AnyWorld, adjust

MOST_OF_AN_ITEM = 1_000_000  # the JSON face lists an item once for each that is carried


@define(eq=False)
class Carried(Event):
    kind = "carried"
    item: str
    change: int
    name: str = field(eq=False)

    def words(self) -> Iterable[Words]:
        what = several(self.name, abs(self.change))
        if self.change > 0:
            yield Words(Voice.GAIN, f"Gained: {what}")
        else:
            yield Words(Voice.LOSS, f"Lost: {what}")

    def reveals(self) -> bool:
        return self.change > 0

    def risk(self) -> Risk | None:
        loss = Risk(f"losing {self.name}", f"losing {several(self.name, -self.change)}")
        return loss if self.change < 0 else None


def has(world: AnyWorld, item: str) -> int:
    return world.hero.items.get(item, 0)


def item_name(world: AnyWorld, item: str) -> str:
    return world.name_of("item", item, world.rulebook.items[item].name)


def give(world: AnyWorld, item: str, count: int = 1) -> None:
    _carry(world, item, has(world, item) + _not_negative("give", count))


def take(world: AnyWorld, item: str, count: int = 1) -> None:
    """Take as many as the hero has, up to `count`."""
    _carry(world, item, max(0, has(world, item) - _not_negative("take", count)))


def set_coin(world: AnyWorld, coin: int) -> None:
    adjust(world, "coin", "coin", max(0, coin))


def set_xp(world: AnyWorld, xp: int, cause: str = "") -> None:
    adjust(world, "XP", "xp", max(0, xp), cause)


def several(name: str, count: int) -> str:
    return name if count == 1 else f"{name} (x{count})"


def _not_negative(effect: str, count: int) -> int:
    if count < 0:
        raise Fault(f"{effect}() was asked for {count} of an item, and needs 0 or more")
    return count


def _carry(world: AnyWorld, item: str, count: int) -> None:
    if count > MOST_OF_AN_ITEM:
        raise Fault(f'the hero would carry more than {MOST_OF_AN_ITEM:,} of "{item}"')
    change = count - has(world, item)
    if not change:
        return
    world.hero.carry(world.rulebook, item, count)
    world.events.append(Carried(item, change, item_name(world, item)))
