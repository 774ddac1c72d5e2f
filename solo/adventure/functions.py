"""The functions that every adventure has, whatever its ruleset, and the counts that they read."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Protocol

from rules import inventory, people
from rules.events import Ruled
from rules.names import fold
from rules.prompts import Fault, Procedure
from rules.schema import Function, HeroField, ref
from rules.world import AnyWorld
from solo.adventure import clocks
from solo.adventure.tables import Table
from solo.script.limits import MOST_SIDES
from solo.script.notation import DiceSpec, Term
from solo.script.numerals import in_words, plural
from solo.script.prose import label, one_line
from solo.script.roll import roll
from solo.script.text import settled
from solo.script.translate import AnyText

ITEM, PERSON, CLOCK = ref("item"), ref("person"), ref("clock")
ANYONE = ref("person", "foe")
HERO_NAME = "hero.name"
MOST_TABLE_ROLLS = 100  # for one row; more is taken for tables that roll on each other for ever
PAID, PREPARED = "paid", "prepared"  # what a key of the counts is for, before its colon


class Played(AnyWorld, Protocol):
    """What these functions need of the story's state."""

    tables: Mapping[str, Table]
    table_rolls: int

    def count(self, key: str) -> int: ...


def paid_key(cost: str) -> str:
    """Costs with one id are one cost, wherever each was written."""
    return f"{PAID}:{fold(cost)}"


def prepared_key(place: str, flashback: str) -> str:
    return f"{PREPARED}:{place}.{fold(flashback)}"


def row_of(game: Played, name: str, *, shown: bool = False) -> Procedure[str]:
    """In a story the row is the point, and the roll is not shown."""
    table, is_outermost = game.tables[name], not game.table_rolls
    if game.table_rolls >= MOST_TABLE_ROLLS:
        raise Fault(f'the table "{name}" led to more than {MOST_TABLE_ROLLS} rolls on tables')
    game.table_rolls += 1
    try:
        row = table.row_for((yield from roll(game, table.spec, name, table.name, shown=shown)))
        return label((yield from settled(row.text.show(game))))
    finally:
        if is_outermost:
            game.table_rolls = 0


def show_table(game: Played, name: str, *, shown: bool = False) -> Procedure[None]:
    row = yield from row_of(game, name, shown=shown)  # first: a prompt replaces the events
    game.events.append(Ruled(row))


def _random(game: Played, least: int, most: int) -> Procedure[int]:
    """A roll that only `why` shows."""
    if not 0 <= most - least < MOST_SIDES:
        raise Fault(
            f"random({least}, {most}) needs the lower first, and at most {MOST_SIDES:,} numbers"
        )
    return roll(game, DiceSpec((Term(1, most - least + 1),), least - 1), shown=False)


def _times(game: Played, place: str) -> int:
    return game.count(fold(place))


def _rename(game: AnyWorld, name: str) -> None:
    game.hero.name = one_line(name)


FIELDS: Mapping[str, HeroField[AnyWorld]] = {
    "name": HeroField(str, attrgetter("hero.name"), _rename),
    "coin": HeroField(int, attrgetter("hero.coin"), inventory.set_coin),
    "xp": HeroField(int, attrgetter("hero.xp"), inventory.set_xp),
}

FUNCTIONS: Mapping[str, Function] = {
    "visits": Function(_times, (ref("scene"),), "visits('bridge')", gives=int),
    "chose": Function(_times, (ref("choice"),), "chose('bridge.climb')", gives=int),
    "words": Function(lambda _, number: in_words(number), (int,), "words(3)", gives=str),
    "plural": Function(
        lambda _, count, *nouns: plural(count, *nouns),
        (int, AnyText, AnyText),
        "plural(n, 'clue') or plural(n, 'mouse', 'mice')",
        gives=str,
        optional=1,
    ),
    "has": Function(inventory.has, (ITEM,), "has('rope')", gives=int),
    "paid": Function(
        lambda game, cost: game.count(paid_key(cost)), (ref("cost"),), "paid('seen')", gives=int
    ),
    "along": Function(people.along, (PERSON,), "along('ada')", gives=bool),
    "roll": Function(roll, (DiceSpec,), "roll('2d6+1')", gives=int, asks=True),
    "random": Function(_random, (int, int), "random(1, 6)", gives=int, asks=True),
    "table": Function(
        row_of, (ref("table"),), "table('weather')", gives=str, asks=True, alone=show_table
    ),
    "clock": Function(clocks.reading, (CLOCK,), "clock('alarm')", gives=int),
    "tick": Function(clocks.tick, (CLOCK, int), "tick('alarm') or tick('alarm', 2)", optional=1),
    "reset": Function(clocks.reset, (CLOCK,), "reset('alarm')"),
    "give": Function(inventory.give, (ITEM, int), "give('rope') or give('arrow', 5)", optional=1),
    "take": Function(inventory.take, (ITEM, int), "take('rope') or take('arrow', 5)", optional=1),
    "join": Function(people.join, (PERSON,), "join('ada')"),
    "part": Function(people.part, (PERSON,), "part('ada')"),
    "relationship": Function(people.relationship, (ANYONE,), "relationship('ada')", gives=int),
    "relate": Function(people.relate, (ANYONE, int), "relate('ada', 1)"),
    "tagged": Function(people.tagged, (ANYONE, str), "tagged('ada', 'indebted')", gives=bool),
    "tag": Function(people.tag, (ANYONE, str), "tag('ada', 'indebted')"),
    "untag": Function(people.untag, (ANYONE, str), "untag('ada', 'indebted')"),
}
