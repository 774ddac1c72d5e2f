"""The terms of a roll: all that is settled before the dice fall."""

from collections.abc import Callable
from functools import lru_cache

from attrs import evolve, frozen

from rules.caches import MANY, SOME
from rules.kaernest.check.degrees import PLAIN, Die, capped, extra_die, spare
from rules.kaernest.hero.character import Character, Game
from rules.kaernest.hero.gifts import Held, held, name_of
from rules.kaernest.rulebook import Condition, RollRules, Rulebook
from rules.kaernest.tables import Rolls, Track
from rules.names import title
from rules.schema import derived

Parts = tuple[tuple[int, str], ...]  # numbers in a sum, each with its name if it has one


@frozen(eq=False)
class Other:
    """Whoever rolls against the roller."""

    name: str
    bonuses: Parts
    die: Die = PLAIN
    major: bool = False
    circumstances: tuple[str, ...] = ()
    attacks: bool = False  # then they roll first, and lose ties


@frozen(kw_only=True, eq=False)
class Situation:
    """What is asked of the roller, and what helps or hinders from outside."""

    skill: str | None
    attribute: str
    difficulty: Parts = ()
    other: Other | None = None
    group: int = 1
    advantages: tuple[str, ...] = ()
    minor: tuple[str, ...] = ()
    major: tuple[str, ...] = ()
    penalty: tuple[str, ...] = ()
    modifiers: Parts = ()
    gifts: tuple[str, ...] = ()  # those being used for it
    people: tuple[str, ...] = ()  # those it concerns, whose goodwill can be offered
    rank: tuple[int, str] | None = None  # in place of the skill's
    dealing: bool = False  # with someone who could be paid, or think less of the roller
    takes_effort: bool = True
    condition: str | None = None  # for a critical failure
    blow: bool = False  # an attack or a defence, whose result the fight tells

    def target_parts(self) -> Parts:
        return (self.other.bonuses if self.other else ()) + self.difficulty


# Equal ones are made once, so that the caches below can go by identity, which is far quicker.
other = lru_cache(SOME)(Other)
situation = lru_cache(MANY)(Situation)


@lru_cache(MANY)
def adding(asked: Situation, **more: tuple[object, ...]) -> Situation:
    """With more at the end of some of its lists."""
    changes = {key: getattr(asked, key) + added for key, added in more.items() if added}
    return evolve(asked, **changes) if changes else asked


@lru_cache(MANY)
def facing(asked: Situation, them: Other) -> Situation:
    return evolve(asked, other=them)


@frozen(kw_only=True, eq=False)
class Terms:
    """Equal rolls share one of these, so it keys the caches."""

    rules: RollRules
    asked: Situation
    roller: str  # empty for the hero
    rank: int
    rank_name: str
    score: int
    track: Track
    birth_month: int | None
    modifiers: Parts
    advantages: tuple[str, ...]
    minor: tuple[str, ...]
    major: tuple[str, ...]
    penalty: tuple[str, ...]
    uses_up: tuple[str, ...]  # Conditions that last for one roll
    spells: tuple[str, ...]  # the Gifts that bear on it, and would have to be used
    other: Other | None = derived(lambda terms: terms.asked.other)
    target_parts: Parts = derived(lambda terms: terms.asked.target_parts())
    target: int = derived(lambda terms: sum(amount for amount, _ in terms.target_parts))
    defending: bool = derived(lambda terms: bool(terms.other and terms.other.attacks))
    ties_lose: bool = derived(lambda terms: bool(terms.other) and not terms.defending)
    modifier: int = derived(lambda terms: sum(amount for amount, _ in terms.modifiers))
    bonus: int = derived(lambda t: t.score + t.rank + capped(t.rules, t.modifier))
    die: Die = derived(lambda terms: terms.die_with(0))
    dice: int = derived(lambda terms: terms.rules.dice + (terms.die is not PLAIN))
    purpose: str = derived(lambda terms: f"for {terms.roller or 'yourself'}")  # to ask for dice
    spare: int = derived(lambda terms: terms.spare_with(0))
    reach: int = derived(lambda terms: terms.rules.near_miss + terms.spare)  # of a price

    def die_with(self, more_advantages: int) -> Die:
        advantages = len(self.advantages) + more_advantages
        return extra_die(self.rules, advantages, bool(self.minor), bool(self.penalty))

    def spare_with(self, more_advantages: int) -> int:
        return spare(self.rules, len(self.advantages) + more_advantages, bool(self.minor))

    def gains_by(self, more_advantages: int, *, priced: bool) -> bool:
        """A spare advantage is a gain only if a miss can be `priced` at all."""
        more_spare = priced and self.spare_with(more_advantages) > self.spare
        return more_spare or self.die_with(more_advantages) is not self.die

    @property
    def name(self) -> str:
        return title(self.asked.skill or self.asked.attribute)

    @property
    def target_name(self) -> str:
        """The other side's name, or the difficulty's if it has one."""
        return self.other.name if self.other else self.target_parts[0][1]


def terms_for(game: Game, roller: Character, asked: Situation) -> Terms:
    return _terms(
        game.rulebook,
        asked,
        "" if roller is game.hero else roller.name,
        roller.attributes.get(asked.attribute, 0),
        roller.skills.get(asked.skill or "", 0),
        roller.birth_month,
        roller.suffering() if roller.conditions else (),
        held(game, roller),
    )


@lru_cache(MANY)
def with_advantages(terms: Terms, *reasons: str) -> Terms:
    return evolve(terms, advantages=terms.advantages + reasons)


def bears_on(rulebook: Rulebook, rolls: Rolls, skill: str | None, attribute: str) -> bool:
    return skill in rolls or attribute in rolls or rulebook.attributes[attribute] in rolls


@lru_cache(MANY)
def _terms(
    rulebook: Rulebook,
    asked: Situation,
    roller: str,
    score: int,
    rank: int,
    birth_month: int | None,
    suffering: tuple[str, ...],
    own: Held,
) -> Terms:
    def bears(rolls: Rolls) -> bool:
        return bool(rolls) and bears_on(rulebook, rolls, asked.skill, asked.attribute)

    def from_conditions(rolls: Callable[[Condition], Rolls]) -> tuple[str, ...]:
        return tuple([title(name) for name, rule in conditions if bears(rolls(rule))])

    conditions = [(name, rulebook.conditions[name]) for name in suffering]
    gifts = [(name, rulebook.gifts[name]) for name in dict.fromkeys(own.passive + asked.gifts)]
    unused = [(name, rulebook.gifts[name]) for name in own.active if name not in asked.gifts]
    rank, rank_name = asked.rank or (rank, title(asked.skill or ""))
    gifted = tuple(name_of(rulebook, name) for name, gift in gifts if bears(gift.advantage))
    boosts = tuple((g.modifier, name_of(rulebook, name)) for name, g in gifts if bears(g.modifies))
    return Terms(
        rules=rulebook.roll,
        asked=asked,
        roller=roller,
        rank=rank,
        rank_name=rank_name,
        score=score,
        track=rulebook.attributes[asked.attribute],
        birth_month=birth_month,
        modifiers=asked.modifiers + boosts,
        advantages=asked.advantages + gifted + from_conditions(lambda rule: rule.advantage),
        minor=asked.minor + from_conditions(lambda rule: rule.minor),
        major=asked.major + from_conditions(lambda rule: rule.major),
        penalty=asked.penalty + from_conditions(lambda rule: rule.penalty),
        uses_up=tuple(name for name, rule in conditions if rule.one_check),
        spells=tuple(name for name, gift in unused if bears(gift.advantage + gift.modifies)),
    )
