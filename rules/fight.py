"""What every game's fights share: who stands where, whose turn it is, morale, and the end."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Generic, TypeAlias, TypeVar

from attrs import define, field

from rules.autopilot import AUTO, Autopilot
from rules.events import Event, Told, Voice, Words
from rules.fight_terms import FightEnd, FightTerms
from rules.inventory import several
from rules.names import capitalised, does, listed, sentence
from rules.prompts import Facts, Option, Preview, Procedure, Prompt
from rules.sheet import Profile, Sheet
from rules.world import AnyWorld, FoeSeen, Stakes

FARTHEST = 3  # the last of the four range bands; 0 is within arm's reach
HERO = "hero"  # the hero's id in a fight
ACTION = "action"

Act: TypeAlias = Callable[[], Procedure[None] | None]  # taking an action

END = Option("end", "End your turn", brief=True)
SURRENDER = Option("surrender", "Surrender", brief=True)


class Out(StrEnum):
    """Why someone is no longer fighting."""

    DOWN = "down"
    YIELDED = "yielded"
    FLED = "fled"


@define(kw_only=True, eq=False)
class Fighter:
    """Everyone stands on one line, a range band to each step. A ruleset adds what it needs."""

    id: str
    sheet: Sheet
    profile: Profile | None  # the writer's table, or None for the hero
    friendly: bool
    position: int
    out: Out | None = None

    @property
    def who(self) -> str:
        """The name in events, which is empty for the hero."""
        return "" if self.profile is None else self.sheet.name

    def facts(self) -> Facts:
        """What else can be seen of them, besides their range, harm and Conditions."""
        return {}

    def distance(self, other: "Fighter") -> int:
        return min(abs(self.position - other.position), FARTHEST)

    def step(self, other: "Fighter", bands: int) -> None:
        """Move toward `other`, or away if `bands` is negative."""
        gap = other.position - self.position
        onward = (gap > 0) - (gap < 0) or (1 if self.friendly else -1)
        distance = max(0, min(self.distance(other) - bands, FARTHEST))
        self.position = other.position - onward * distance


FighterT = TypeVar("FighterT", bound=Fighter)


@define(eq=False)
class Left(Event):
    kind = "left"
    fighter: str
    how: Out
    who: str = field(eq=False)

    def words(self) -> Iterable[Words]:
        deed = {Out.DOWN: "go down", Out.YIELDED: "give in", Out.FLED: "get away"}[self.how]
        yield Words(Voice.PROSE, sentence(does(self.who, deed)))


@define(eq=False)
class Fought(Event):
    kind = "fought"
    end: FightEnd
    rounds: int
    scene: str
    felled: bool = False  # the hero went down

    def words(self) -> Iterable[Words]:
        text = {
            "victory": "You win the fight",
            "defeat": "You lose the fight",
            "fled": "You are clear",
        }
        voice = Voice.LOSS if self.end is FightEnd.DEFEAT else Voice.GAIN
        yield Words(voice, f"{text[self.end]}, in round {self.rounds}.")


@define(eq=False)
class Battlefield(Generic[FighterT]):
    """A fight in progress."""

    world: AnyWorld
    stakes: Stakes
    bands: Sequence[str]
    hero: FighterT
    fighters: list[FighterT]  # in the order of their turns
    round: int = 0

    def opponents(self, fighter: FighterT) -> list[FighterT]:
        """Those still fighting on the other side, the nearest first."""
        others = [f for f in self.fighters if f.friendly is not fighter.friendly and not f.out]
        return sorted(others, key=fighter.distance) if len(others) > 1 else others

    def friends(self, fighter: FighterT) -> list[FighterT]:
        return [other for other in self.side(fighter) if other is not fighter and not other.out]

    def side(self, fighter: FighterT) -> list[FighterT]:
        """All who began on that side."""
        return [other for other in self.fighters if other.friendly is fighter.friendly]

    @property
    def end(self) -> FightEnd | None:
        if self.hero.out:
            return FightEnd.FLED if self.hero.out is Out.FLED else FightEnd.DEFEAT
        for fighter in self.fighters:
            if not fighter.friendly and not fighter.out:
                return None
        return FightEnd.VICTORY

    def remove(self, fighter: FighterT, how: Out) -> None:
        fighter.out = how
        self.world.events.append(Left(fighter.id, how, fighter.who))

    def tell(self, fighter: FighterT, deed: str) -> None:
        self.world.events.append(Told(fighter.who, deed))

    def move(self, fighter: FighterT, other: FighterT, bands: int) -> None:
        fighter.step(other, bands)
        way = "close on" if bands > 0 else "back away from"
        self.tell(fighter, f"{way} {other.who or 'you'}, to {self.band(fighter, other)} range")

    def band(self, fighter: FighterT, other: FighterT) -> str:
        return self.bands[fighter.distance(other)]

    def foes_seen(self) -> list[FoeSeen]:
        foes = [fighter for fighter in self.fighters if not fighter.friendly]
        return [FoeSeen(foe.id, foe.sheet, self.band(self.hero, foe), foe.out) for foe in foes]

    def facts(self) -> Facts:
        facts: dict[str, int] = {}
        for fighter in self.fighters:
            own: Facts = {"out": 1}
            if not fighter.out:
                own = {
                    "range": self.hero.distance(fighter),
                    "tenths hurt": round(10 * self.hurt(fighter)),
                    **dict.fromkeys(fighter.sheet.conditions, 1),
                    **fighter.facts(),
                }
            facts |= {f"{fighter.id} {name}": value for name, value in own.items() if value}
        return facts

    def hurt(self, fighter: FighterT) -> float:
        return fighter.sheet.hurt(self.world.rulebook)

    def target_for(self, fighter: FighterT, enemies: list[FighterT], *, weakest: bool) -> FighterT:
        """A side shares out those of `enemies`, listed nearest first, who are equally near."""
        if len(enemies) == 1:
            return enemies[0]
        if weakest:
            return max(enemies, key=self.hurt)
        least = fighter.distance(enemies[0])
        nearest = [enemy for enemy in enemies if fighter.distance(enemy) == least]
        return nearest[self.side(fighter).index(fighter) % len(nearest)]

    def breaks(self, fighter: FighterT, morale: str | int) -> bool:
        """Give up if the percentage of harm, or of comrades lost, has reached their morale."""
        side = self.side(fighter)
        limit = self.world.rulebook.morale[morale] if isinstance(morale, str) else morale
        lost = sum(other.out is not None for other in side) / len(side)
        if 100 * max(self.hurt(fighter), lost) < limit:
            return False
        cornered = any(fighter.distance(other) == 0 for other in self.opponents(fighter))
        self.remove(fighter, Out.YIELDED if cornered else Out.FLED)
        return True

    def survey(self, heading: str, facts: Callable[[FighterT], Iterable[str]]) -> str:
        """The state of the field at a glance: a line for each other who is still fighting."""
        lines = [f"Round {self.round}. {heading}"]
        for other in self.opponents(self.hero) + self.friends(self.hero):
            place = "ally" if other.friendly else self.band(self.hero, other)
            lines.append(f"  {capitalised(other.who)}: {', '.join([place, *facts(other)])}")
        return "\n".join(lines)


def muster(
    world: AnyWorld,
    terms: FightTerms,
    stakes: Stakes,
    bands: Sequence[str],
    fighter: type[FighterT],
) -> Battlefield[FighterT]:
    """Line up the hero, the allies and the foes. A foe named twice is `guard` and `guard_2`."""
    hero = fighter(id=HERO, sheet=world.hero, profile=None, friendly=True, position=0)
    fighters = {HERO: hero}
    for friendly, entrants in ((True, terms.allies), (False, terms.foes)):
        for name in [each.who for each in entrants if each.if_ is None or each.if_(world)]:
            sheet, own_id, number = world.character(name), name, 1
            while own_id in fighters:
                number += 1
                own_id = f"{name}_{number}"
            sheet.name += f" ({number})" if number > 1 else ""
            position = 0 if friendly else bands.index(terms.range)
            fighters[own_id] = fighter(
                id=own_id,
                sheet=sheet,
                profile=world.profile(name),
                friendly=friendly,
                position=position,
            )
    return Battlefield(world, stakes, bands, hero, list(fighters.values()))


def run_fight(
    field: Battlefield[FighterT],
    opening: Procedure[None] | None,
    take_turn: Callable[[FighterT], Procedure[None]],
    most_rounds: int,
) -> Procedure[FightEnd]:
    """Run `opening`, then rounds of turns until it is over. `auto` is taken at any prompt."""

    def rounds() -> Procedure[FightEnd]:
        if names := Counter(foe.profile.name for foe in field.opponents(field.hero) if foe.profile):
            foes = [several(name, count) for name, count in names.items()]
            band = field.band(field.hero, field.opponents(field.hero)[0])
            field.tell(field.hero, f"face {listed(foes)}, at {band} range")
            yield from opening or ()
        while field.round < most_rounds:
            field.round += 1
            for fighter in field.fighters:
                if not fighter.out and not field.end:
                    yield from take_turn(fighter)
            if end := field.end:
                return end
        return _stalemate(field)

    world = field.world
    world.field = field
    try:
        end = yield from Autopilot().run(rounds())
    finally:
        world.field = None
    world.events.append(Fought(end, field.round, world.place, field.hero.out is Out.DOWN))
    return end


@define(eq=False)
class CommonAction:
    """Something that the hero can do in their turn. A ruleset adds what it needs."""

    option: Option
    do: Act


ActionT = TypeVar("ActionT", bound=CommonAction)


@define(eq=False)
class Offer(Generic[ActionT]):
    """What the hero can do next, besides ending the turn or surrendering."""

    actions: Mapping[str, ActionT]  # by option
    preview: Callable[[str], Preview | None]
    survey: Callable[[], str]
    default: str
    advice: str


def heros_turn(
    field: Battlefield[FighterT], offer_after: Callable[[ActionT | None], Offer[ActionT] | None]
) -> Procedure[None]:
    """Take actions while the ruleset, told of the last one, has more to offer."""
    last = None
    while not field.end and (offer := offer_after(last)):
        options = [action.option for action in offer.actions.values()]
        options += END, SURRENDER, AUTO
        answer = yield Prompt(
            ACTION, options, offer.preview, offer.survey, offer.default, advice=offer.advice
        )
        if answer == SURRENDER.id:
            field.remove(field.hero, Out.YIELDED)
        if answer not in offer.actions:
            return
        last = offer.actions[answer]
        yield from last.do() or ()


def choose_target(
    candidates: Sequence[FighterT],
    question: str,
    preview: Callable[[str], Preview | None] | None = None,
) -> Procedure[FighterT]:
    """Asked only when there is more than one."""
    if len(candidates) == 1:
        return candidates[0]
    by_id: Mapping[str, FighterT] = {fighter.id: fighter for fighter in candidates}
    options = [Option(fighter.id, capitalised(fighter.who or "you")) for fighter in candidates]
    return by_id[(yield Prompt("target", options, preview, question, default=options[0].id))]


def _stalemate(field: Battlefield[FighterT]) -> FightEnd:
    """No fight goes on for ever: both sides are spent, and the less hurt has the better of it."""
    field.tell(field.hero, "and your foes are too spent to go on")
    if all(field.hurt(field.hero) < field.hurt(foe) for foe in field.opponents(field.hero)):
        return FightEnd.VICTORY
    return FightEnd.FLED if field.stakes.can_flee else FightEnd.DEFEAT
