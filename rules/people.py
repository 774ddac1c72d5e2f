"""People: who travels with the hero, how each feels about them, and the Tags that say why."""

from collections.abc import Iterable
from functools import lru_cache, partial

from attrs import define, field

from rules.caches import SOME
from rules.events import Event, Risk, Voice, Words
from rules.names import fold, sentence, title
from rules.world import AnyWorld, Cost


@define(eq=False)
class Company(Event):
    kind = "company"
    person: str
    joined: bool
    name: str = field(eq=False)

    def words(self) -> Iterable[Words]:
        if self.joined:
            yield Words(Voice.GAIN, sentence(f"{self.name} is with you"))
        else:
            yield Words(Voice.LOSS, sentence(f"{self.name} is no longer with you"))

    def risk(self) -> Risk | None:
        return None if self.joined else Risk(f"losing {self.name}", f"losing {self.name}")


@define(eq=False)
class Related(Event):
    kind = "related"
    person: str
    change: int
    now: int
    name: str = field(eq=False)

    def words(self) -> Iterable[Words]:
        voice, better = (Voice.GAIN, "better") if self.change > 0 else (Voice.LOSS, "less")
        yield Words(
            voice, sentence(f"{self.name} thinks {better} of you (now {_signed(self.now)})")
        )

    def risk(self) -> Risk | None:
        regard = f"losing the goodwill of {self.name}"
        return Risk(regard, regard) if self.change < 0 else None


@define(eq=False)
class Tagged(Event):
    kind = "tagged"
    person: str
    tag: str
    added: bool
    name: str = field(eq=False)
    ruled: bool = field(eq=False)  # a Tag that no rule reads is the writer's own note

    def in_story(self) -> bool:
        return self.ruled

    def words(self) -> Iterable[Words]:
        now = "now" if self.added else "no longer"
        yield Words(Voice.ROLL, sentence(f"{self.name} is {now} {title(self.tag)}"))


def along(world: AnyWorld, person: str) -> bool:
    return person in world.hero.party


def join(world: AnyWorld, person: str) -> None:
    if not along(world, person):
        world.hero.party.append(person)
        world.events.append(Company(person, True, world.profile(person).name))


def part(world: AnyWorld, person: str) -> None:
    if along(world, person):
        world.hero.party.remove(person)
        world.events.append(Company(person, False, world.profile(person).name))


def relationship(world: AnyWorld, person: str) -> int:
    return world.hero.relationships.get(person, world.profile(person).relationship)


def relate(world: AnyWorld, person: str, change: int) -> None:
    before, most = relationship(world, person), world.rulebook.people.most
    now = max(min(-most, before), min(before + change, max(most, before)))
    if now != before:
        world.hero.relationships[person] = now
        world.events.append(Related(person, now - before, now, world.profile(person).name))


def sway(world: AnyWorld, person: str) -> list[tuple[int, str]]:
    """+1 or -1 with its reason, if they feel strongly enough either way."""
    regard, name = relationship(world, person), world.profile(person).name
    if not regard or abs(regard) < world.rulebook.people.sways_at:
        return []
    return [(1, f"{name} likes you") if regard > 0 else (-1, f"{name} dislikes you")]


def tags(world: AnyWorld, person: str) -> list[str]:
    if person in world.hero.tags:
        return list(world.hero.tags[person])
    return [fold(tag) for tag in world.profile(person).tags]


def tagged(world: AnyWorld, person: str, name: str) -> bool:
    return fold(name) in tags(world, person)


def tag(world: AnyWorld, person: str, name: str, added: bool = True) -> None:
    if tagged(world, person, name) != added:
        others = [each for each in tags(world, person) if each != fold(name)]
        world.hero.tags[person] = [*others, fold(name)] if added else others
        ruled = world.rulebook.reads_tag(fold(name))
        world.events.append(Tagged(person, fold(name), added, world.profile(person).name, ruled))


def untag(world: AnyWorld, person: str, name: str) -> None:
    tag(world, person, name, added=False)


def goodwill(world: AnyWorld, present: Iterable[str]) -> tuple[Cost, ...]:
    """The regard of companions and of others who are `present`, as something to offer."""
    costs = []
    for person in dict.fromkeys([*world.hero.party, *present]):
        weight = world.rulebook.people.weight if relationship(world, person) > 0 else 0
        costs.append(_letting_down(person, world.profile(person).name, weight))
    return tuple(costs)


def describe(world: AnyWorld) -> Iterable[str]:
    """A line for each person who is along, or whose feelings have changed."""
    hero = world.hero
    for person in dict.fromkeys([*hero.party, *hero.relationships, *hero.tags]):
        facts = ["with you"] if along(world, person) else []
        ruled = [title(tag) for tag in tags(world, person) if world.rulebook.reads_tag(tag)]
        if facts or ruled or person in hero.relationships:
            facts += [f"relationship {_signed(relationship(world, person))}", *ruled]
            yield f"{world.profile(person).name}: {', '.join(facts)}"


def _signed(number: int) -> str:
    return f"{number:+}" if number else "0"


@lru_cache(SOME)
def _letting_down(person: str, name: str, weight: int) -> Cost:
    note = "-1 to the relationship" if weight else sentence(f"{name} has no goodwill to lose")
    pay = partial(relate, person=person, change=-1)
    text, told = f"Let {name} down", f"You let {name} down."
    return Cost(f"relationship:{person}", "relationship", text, weight, pay, note, told=told)
