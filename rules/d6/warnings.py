"""What `solo check` tells a writer of a Specialization that is certain not to count."""

from collections.abc import Iterator

from rules.d6.character import Character
from rules.d6.check import Check, Opponent
from rules.d6.pool import misfit
from rules.d6.rulebook import Rulebook
from rules.d6.tables import Gear
from rules.ruleset import Cast
from rules.schema import Code, Flaw, KeyPath


def warnings(rulebook: Rulebook, table: object, _cast: Cast[Character]) -> Iterator[Flaw]:
    for foundation, specialization, path in _pools(rulebook, table):
        if reason := misfit(rulebook, foundation, specialization):
            message = f"{reason} Change one of them, or leave the Specialization out."
            yield Flaw(Code.UNUSED, message, (*path, "specialization"))


def _pools(rulebook: Rulebook, table: object) -> Iterator[tuple[str | None, str | None, KeyPath]]:
    """Each Foundation that this table rolls, with its Specialization and where that is written."""
    if isinstance(table, Check):
        yield table.foundation, table.specialization, ()
        if isinstance(them := table.against, Opponent):
            foundation = them.foundation if them.attribute or them.foundation else table.foundation
            yield foundation, them.specialization, ("against",)
    elif isinstance(table, Gear):
        yield table.foundation or rulebook.fight.foundation, table.specialization, ()
