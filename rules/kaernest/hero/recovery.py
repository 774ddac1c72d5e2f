"""Getting better: coming round, a breath, a rest, and days of recovery with their setbacks."""

from collections.abc import Iterable

from attrs import define

from rules.conditions import ANY_CAUSE, Cause, Dead, cure, end, gain, sleep_off
from rules.events import Event, Rested, Ruled, Told, Voice, Words
from rules.kaernest.hero.character import Game
from rules.kaernest.hero.effort import spend
from rules.kaernest.hero.gifts import set_burn
from rules.kaernest.hero.harm import box_takes_out, clear_strain, lose_progress, named
from rules.kaernest.tables import LEVELS, MENTAL, PHYSICAL, Track
from rules.names import counted, listed, sentence, title
from rules.prompts import Fault

CARE = {"tended": (PHYSICAL, MENTAL), "chirurgeon": (PHYSICAL,), "counsel": (MENTAL,)}
TRACKS = {"wounds": PHYSICAL, "trauma": MENTAL}


@define(eq=False)
class Passed(Event):
    kind = "days_passed"
    days: int
    care: str

    def words(self) -> Iterable[Words]:
        care = ", and you are tended" if self.care else ""
        yield Words(Voice.GAIN, f"{counted(self.days, 'day')} of rest{care}.")


@define(eq=False)
class Stepped(Event):
    """A box moved along its track."""

    kind = "stepped"
    track: Track
    level: int
    to: int

    def words(self) -> Iterable[Words]:
        voice, verb = (Voice.GAIN, "eases") if self.to < self.level else (Voice.LOSS, "worsens")
        now = f"{verb} to {LEVELS[self.to]}" if self.to >= 0 else "is gone"
        yield Words(voice, sentence(f"{named(self.track, [self.level])} {now}"))


@define(eq=False)
class Healed(Event):
    kind = "healed"
    track: Track
    levels: list[int]

    def words(self) -> Iterable[Words]:
        yield Words(Voice.GAIN, f"You recover from {named(self.track, self.levels)}.")


def is_down(game: Game) -> bool:
    hero = game.hero
    for name in hero.conditions:
        if game.rulebook.conditions[name].takes_out:
            return True
    return bool(hero.felled_by)


def come_round(game: Game) -> None:
    """A hero whom harm took out gets up again, with a Condition that lasts until it is treated."""
    if not is_down(game):
        return
    hero, harm = game.hero, game.rulebook.harm
    tracks, hero.felled_by = [*map(Track, hero.felled_by)], []
    game.events.append(Ruled("You come round, but you are in a bad way."))
    for name in [name for name in hero.conditions if game.rulebook.conditions[name].takes_out]:
        tracks.append(MENTAL if name in harm.mental.leaves else PHYSICAL)
        end(game, hero, name, ANY_CAUSE)
    for rules in map(harm.track, dict.fromkeys(tracks)):
        if gain(game, hero, rules.comes_round, Cause.HARM):
            raise Dead
        healer = title(rules.healer)
        until = f"until it is treated, which takes the {healer} skill"
        game.events.append(Ruled(f"You stay {title(rules.comes_round)} {until}."))


def cure_hero(game: Game, condition: str) -> None:
    """A hero who is cured before they come round is spared the Condition too."""
    hero, harm = game.hero, game.rulebook.harm
    hero.felled_by = [t for t in hero.felled_by if harm.track(Track(t)).comes_round != condition]
    cure(game, condition)


def carer(game: Game, track: Track) -> str | None:
    """A companion who has the skill to see to this kind of harm."""
    skill, rank = game.rulebook.harm.track(track).healer, game.rulebook.recovery.treat_rank
    skilled = (p for p in game.hero.party if game.character(p).skills.get(skill, 0) >= rank)
    return next(skilled, None)


def rest(game: Game, length: str) -> None:
    hero = game.hero
    come_round(game)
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
        return "That Strain was the cost of a success. Only a full rest or a wound clears it."
    if hero.effort < price:
        return f"Clearing Strain takes {price} Effort, and you have {hero.effort}."
    return None


def breathe(game: Game) -> None:
    spend(game, game.rulebook.effort.breathe_price, "to catch your breath")
    clear_strain(game, game.hero, most=1)


def recover(game: Game, days: int, care: str = "") -> None:
    """Days of safety and rest. Days toward a step are kept for the next time."""
    if days < 0:
        raise Fault(f"recover() was given {days} days, and needs 0 or more")
    if not days:
        return
    hero = game.hero
    come_round(game)
    game.events.append(Passed(days, care))
    rest(game, "full")
    tended = _tended(game, CARE.get(care, ()))
    for day in range(days):
        burning = hero.burn > 0
        if day:
            set_burn(game, hero.burn - game.rulebook.burn.per_rest)
        busy = _mend_for_a_day(game, PHYSICAL, PHYSICAL in tended)
        busy |= not burning and _mend_for_a_day(game, MENTAL, MENTAL in tended)
        if not busy and not (burning and game.rulebook.burn.per_rest):
            break
    for track in tended:
        _tend_conditions(game, track)


def setback(game: Game, track_name: str) -> None:
    """The days spent mending are lost, and the worst box worsens if there is room above it."""
    hero, track = game.hero, TRACKS[track_name]
    marked, free = hero.marked(track), hero.free(game.rulebook, track)
    lose_progress(hero, track)
    worst = max((level for level, count in enumerate(marked) if count), default=None)
    if worst is None:
        return
    has_room = any(free[worst + 1 : worst + 2])
    if not has_room or box_takes_out(game.rulebook, track, worst + 1):
        game.events.append(Ruled("Your recovery stalls, and must begin again."))
        return
    _move(game, track, worst, worst + 1)
    if condition := game.rulebook.harm.track(track).conditions.get(LEVELS[worst + 1]):
        gain(game, hero, condition, Cause.HARM)


def _tended(game: Game, given: tuple[Track, ...]) -> list[Track]:
    """The tracks that the writer gives care to, and those that a companion now sees to."""
    hero, tended, by_carer = game.hero, list(given), dict[str, list[str]]()
    for noun, track in TRACKS.items():
        left = game.rulebook.harm.track(track).leaves
        lingers = any(Cause.HARM in hero.conditions.get(name, ()) for name in left)
        needy = track not in given and (lingers or any(hero.marked(track)))
        if needy and (person := carer(game, track)):
            by_carer.setdefault(person, []).append(noun)
            tended.append(track)
    for person, nouns in by_carer.items():
        game.events.append(Told(game.profile(person).name, f"tend your {listed(nouns)}"))
    return tended


def _mend_for_a_day(game: Game, track: Track, tended: bool) -> bool:
    """Gives whether anything on this track is still mending."""
    hero, rulebook = game.hero, game.rulebook
    marked, busy = hero.marked(track), False
    worst = len(LEVELS) - 1 if tended else LEVELS.index(rulebook.recovery.untended_up_to)
    pace = rulebook.recovery.tended_pace if tended else 1
    for level in range(worst + 1):  # from the bottom up, so that lower boxes make room
        key = f"{track}:{LEVELS[level]}"
        needed = rulebook.harm.track(track).days.get(LEVELS[level], 1)
        if not marked[level]:
            hero.mending.pop(key, None)
            continue
        busy = True
        hero.mending[key] = hero.mending.get(key, 0) + pace
        if hero.mending[key] < needed:
            continue
        boxes = hero.boxes(rulebook, track)
        below = max((lower for lower in range(level) if boxes[lower]), default=-1)
        while marked[level] and (below < 0 or marked[below] < boxes[below]):
            _move(game, track, level, below)
            hero.mending.pop(f"{track}:{LEVELS[below]}", None)
        if not marked[level]:
            hero.mending.pop(key, None)
    return busy


def _move(game: Game, track: Track, level: int, to: int) -> None:
    game.hero.marked(track)[level] -= 1
    if to >= 0:
        game.hero.marked(track)[to] += 1
    game.events.append(Stepped(track, level, to))


def _tend_conditions(game: Game, track: Track) -> None:
    """Under care, a Condition ends once no box as bad as the one that brought it is marked."""
    for name, level in game.rulebook.harm.track(track).leaves.items():
        if name in game.hero.conditions and not any(game.hero.marked(track)[LEVELS.index(level) :]):
            end(game, game.hero, name, {Cause.HARM})
