"""The format: facts, achievements and the writer's own commands, with their effects."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from attrs import define, field, frozen

from rules.events import Event, Voice, Words
from rules.names import fold, sentence
from rules.schema import Function, ref
from rules.world import AnyWorld
from solo.script.prose import label
from solo.script.text import Text

# Those of every game, which a writer's may not hide.
COMMANDS = (
    *("help", "look", "sheet", "odds", "why", "journal", "note", "rules", "undo", "save", "load"),
    *("new", "record", "quit", "vars", "set", "jump", "force"),
)


@frozen(kw_only=True, eq=False)
class Fact:
    text: Text
    tags: tuple[str, ...] = ()
    was: tuple[str, ...] = ()


@frozen(kw_only=True, eq=False)
class Achievement:
    name: str
    text: str = ""
    hidden: bool = False
    was: tuple[str, ...] = ()


@frozen(kw_only=True, eq=False)
class Screen:
    """A `[command.ID]` table."""

    help: str = ""
    text: Text


class Knowing(AnyWorld, Protocol):
    """What these need of the story's state."""

    facts: Mapping[str, Fact]
    achievements: Mapping[str, Achievement]

    def count(self, key: str) -> int: ...

    def add_one(self, key: str) -> None: ...


@define(eq=False)
class Discovered(Event):
    kind = "discovered"
    fact: str
    text: str = field(eq=False)

    def words(self) -> Iterable[Words]:
        yield Words(Voice.GAIN, f"Noted: {label(self.text)}")

    def reveals(self) -> bool:
        return True


@define(eq=False)
class Achieved(Event):
    kind = "achieved"
    achievement: str
    rule: Achievement = field(eq=False)

    def words(self) -> Iterable[Words]:
        yield Words(Voice.GAIN, f"Achievement: {told(self.rule)}")

    def reveals(self) -> bool:
        return True


def told(achievement: Achievement) -> str:
    return f"{sentence(achievement.name)} {achievement.text}".rstrip()


def mark_of(achievement: str) -> str:
    """Its key in a game's counts, and among what is kept across games."""
    return f"achieved:{fold(achievement)}"


def earned(achievements: Mapping[str, Achievement], marks: set[str]) -> list[str]:
    own = achievements.items()
    return [name for name, each in own if not marks.isdisjoint(map(mark_of, (name, *each.was)))]


def _discover(game: Knowing, fact: str) -> None:
    if fact not in game.hero.facts:
        game.hero.facts.append(fact)
        game.events.append(Discovered(fact, game.facts[fact].text.show(game)))


def known(game: Knowing, tag: str) -> int:
    return sum([fold(tag) in map(fold, game.facts[fact].tags) for fact in game.hero.facts])


def _achieve(game: Knowing, achievement: str) -> None:
    if not game.count(mark_of(achievement)):
        game.add_one(mark_of(achievement))
        game.events.append(Achieved(achievement, game.achievements[achievement]))


_FACT = (ref("fact"),)
FUNCTIONS = {
    "discover": Function(_discover, _FACT, "discover('late')"),
    "knows": Function(lambda game, fact: fact in game.hero.facts, _FACT, "knows('late')", bool),
    "known": Function(known, (ref("tag of a fact"),), "known('clue')", gives=int),
    "achieve": Function(_achieve, (ref("achievement"),), "achieve('patient')"),
}
