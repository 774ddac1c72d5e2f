"""What every game's fights share: who stands where, whose turn it is, morale, and the end."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from attrs import Factory, define, evolve

from rules.autopilot import Autopilot
from rules.bargain import BARGAIN, FAIL
from rules.events import Event, Told
from rules.fight_events import Beat, Course, Did, Fought, Left, Moved, Out, Party, Spoke
from rules.fight_terms import Combative, FightEnd, FightTerms, Occasion, Pacing
from rules.names import capitalised, does, sentence
from rules.prompts import Facts, Procedure, Prompt, relay
from rules.schema import Function, ref
from rules.sheet import Profile, Sheet
from rules.world import AnyWorld, FoeSeen, Stakes, TakenOut

FARTHEST = 3  # the last of the four range bands; 0 is within arm's reach
HERO = "hero"  # the hero's id in a fight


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

    @property
    def kind(self) -> str:
        """The name that like foes share."""
        return self.profile.name if self.profile else ""

    def facts(self) -> Facts:
        """What else can be seen of them, besides their range, harm and Conditions."""
        return {}

    def distance(self, other: "Fighter") -> int:
        return min(abs(self.position - other.position), FARTHEST)

    def after_step(self, other: "Fighter", bands: int) -> int:
        """Their position if they moved toward `other`, or away if `bands` is negative."""
        gap = other.position - self.position
        onward = (gap > 0) - (gap < 0) or (1 if self.friendly else -1)
        distance = max(0, min(self.distance(other) - bands, FARTHEST))
        return other.position - onward * distance


FighterT = TypeVar("FighterT", bound=Fighter)


@define(eq=False)
class Battlefield(Generic[FighterT]):
    """A fight in progress."""

    world: AnyWorld
    stakes: Stakes
    bands: Sequence[str]
    hero: FighterT
    fighters: list[FighterT]  # in the order of their turns
    ground: range  # the positions that anyone can back away to
    stepwise: bool  # the player wants to be asked at every action
    round: int = 0
    called: FightEnd | None = None  # by the story
    settled: set[str] = Factory(set)  # kinds of prompt whose answer stands for this fight
    lines_told: Counter[tuple[Profile, Occasion]] = Factory(Counter)
    beats: list[Beat] = Factory(list)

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
                return self.called
        return FightEnd.VICTORY

    def targets(self, among: Iterable[FighterT]) -> list[FighterT]:
        """One foe of each kind, the nearest and then the most hurt. Step by step, any of them."""
        if self.stepwise:
            return list(among)
        picked: dict[Profile | None, FighterT] = {}
        for foe in among:
            rival = picked.setdefault(foe.profile, foe)
            if rival is not foe and self._appeal(foe) > self._appeal(rival):
                picked[foe.profile] = foe
        return list(picked.values())

    def name_of(self, target: FighterT) -> str:
        return target.who if self.stepwise else target.kind

    def _appeal(self, foe: FighterT) -> tuple[int, float]:
        return -self.hero.distance(foe), self.hurt(foe)

    def remove(self, fighter: FighterT, how: Out) -> None:
        fighter.out = how
        line = self._line(fighter, "falls" if how is Out.DOWN else "gives_up")
        self.world.events.append(Left(fighter.id, how, fighter.who, line))
        self.beats.append(Beat(fighter.id, out=how, lines=[line] if line else []))

    def put_out(self, profile: Profile) -> None:
        """For the story, which tells how."""
        others = self.opponents(self.hero) + self.friends(self.hero)
        if fighter := next((other for other in others if other.profile is profile), None):
            fighter.out = Out.DOWN
            line = sentence(does(fighter.who, "are out of the fight"))
            self.world.events.append(Left(fighter.id, Out.DOWN, fighter.who, line))
            self.beats.append(Beat(fighter.id, out=Out.DOWN, lines=[line]))

    def tell(self, fighter: FighterT, deed: str) -> None:
        self.world.events.append(Did(fighter.who, deed))

    def landed(self, attacker: FighterT, defender: FighterT) -> None:
        """Tell whatever the writer has for either of them, when a blow is over."""
        hurt = "" if defender.out else self._line(defender, "hurt")
        lines = [*filter(None, [self._line(attacker, "hits"), hurt])]
        self.world.events.extend(map(Spoke, lines))
        self.beats.append(
            Beat(defender.id, attacker.id, round(100 * self.hurt(defender)), None, lines)
        )

    def _line(self, fighter: FighterT, occasion: Occasion) -> str:
        profile = fighter.profile
        if not isinstance(profile, Combative) or profile.lines is None:
            return ""
        lines, told = getattr(profile.lines, occasion), self.lines_told[profile, occasion]
        self.lines_told[profile, occasion] += 1
        return lines[told](self.world) if told < len(lines) else ""

    def can_withdraw(self, fighter: FighterT, other: FighterT) -> bool:
        return fighter.distance(other) < FARTHEST and fighter.after_step(other, -1) in self.ground

    def move(
        self, fighter: FighterT, other: FighterT, bands: int, how: str = "", *covers: Event
    ) -> None:
        """`covers` is any roll that it took."""
        fighter.position = fighter.after_step(other, bands)
        closer, events = bands >= 0, self.world.events
        how = how or ("close on" if closer else "back away from")
        deed = f"{how} {other.who or 'you'}, to {self.band(fighter, other)} range"
        last = events[-1] if events else None
        if isinstance(last, Moved) and (last.who, last.closer) == (fighter.who, closer):
            covers = (last,)
        events.append(Moved(covers, fighter.who, deed, closer))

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
        """The field at a glance: who is still fighting, with those who are alike on one line."""
        alike: dict[tuple[str, str], list[FighterT]] = {}
        for other in self.opponents(self.hero) + self.friends(self.hero):
            place = "ally" if other.friendly else self.band(self.hero, other)
            alike.setdefault((other.kind, ", ".join([place, *facts(other)])), []).append(other)
        lines = [f"Round {self.round}. {heading}"]
        for (kind, state), others in alike.items():
            name = self.world.company([kind] * len(others)) if others[1:] else others[0].who
            lines.append(f"  {capitalised(name)}: {state}")
        return "\n".join(lines)


def muster(
    world: AnyWorld,
    terms: FightTerms,
    stakes: Stakes,
    bands: Sequence[str],
    fighter: type[FighterT],
    pacing: Pacing,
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
    ground = range(-pacing.ground, bands.index(terms.range) + pacing.ground + 1)
    return Battlefield(world, stakes, bands, hero, [*fighters.values()], ground, pacing.stepwise)


def run_fight(
    field: Battlefield[FighterT],
    opening: Procedure[None] | None,
    take_turn: Callable[[FighterT], Procedure[None]],
    most_rounds: int,
) -> Procedure[FightEnd]:
    """Run `opening`, then rounds of turns until it is over. `auto` is taken at any prompt."""

    def rounds() -> Procedure[FightEnd]:
        if foes := field.opponents(field.hero):
            names, band = [foe.kind for foe in foes], field.band(field.hero, foes[0])
            course.opening = f"face {world.company(names)}, at {band} range"
            world.events.append(Told("", course.opening))
            yield from opening or ()
        while field.round < most_rounds:
            field.round += 1
            for fighter in field.fighters:
                try:
                    if not fighter.out and not field.end:
                        yield from take_turn(fighter)
                except TakenOut:  # by a writer's action, or by a Condition that came with a check
                    field.remove(field.hero, Out.DOWN)
            if end := field.end:
                return end
        return _stalemate(field)

    world = field.world
    course = Course(beats=field.beats, hurt=round(100 * field.hurt(field.hero)))
    world.field = field
    try:
        end = yield from Autopilot().run(relay(rounds(), _on_enter))
    finally:
        world.field = None
    course.parties = [Party(each.id, each.kind, each.friendly) for each in field.fighters]
    world.events.append(Fought(end, field.round, world.place, field.hero.out is Out.DOWN, course))
    return end


def _on_enter(prompt: Prompt) -> Procedure[str]:
    """A fight can be played on Enter alone, which declines a bargain."""
    if prompt.kind == BARGAIN and any(option.id == FAIL.id for option in prompt.options):
        prompt = evolve(prompt, default=prompt.default or FAIL.id)
    return (yield prompt)


def _stalemate(field: Battlefield[FighterT]) -> FightEnd:
    """No fight goes on for ever: both sides are spent, and the less hurt has the better of it."""
    field.tell(field.hero, "and your foes are too spent to go on")
    if all(field.hurt(field.hero) < field.hurt(foe) for foe in field.opponents(field.hero)):
        return FightEnd.VICTORY
    return FightEnd.FLED if field.stakes.can_flee else FightEnd.DEFEAT


def _put_out(world: AnyWorld, who: str) -> None:
    if world.field:
        world.field.put_out(world.profile(who))


def _win(world: AnyWorld) -> None:
    if world.field:
        world.field.called = FightEnd.VICTORY


FUNCTIONS = {
    "fight_round": Function(
        lambda world: world.field.round if world.field else 0, (), "fight_round()", gives=int
    ),
    "put_out": Function(_put_out, (ref("foe", "person"),), "put_out('guard')"),
    "win_fight": Function(_win, (), "win_fight()"),
}
