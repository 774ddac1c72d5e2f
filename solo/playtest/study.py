"""A run of many games: what is to be played, and playing a share of it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import TypeAlias

from attrs import Factory, define, evolve, frozen

from rules.autopilot import AUTO
from rules.fight_turn import SURRENDER
from rules.names import fold
from solo.adventure.model import NO_EXTRAS, Adventure, Extras, Source
from solo.adventure.problems import COMMAND_LINE
from solo.loading.load import load_ruleset, load_sources
from solo.loading.sources import read_sources
from solo.playtest.bots.careful import Careful, Lessons, practise
from solo.playtest.bots.explorer import Chart, Explorer
from solo.playtest.bots.simple import Bot, random_bot
from solo.playtest.course import GAMES_FOLLOWED
from solo.playtest.differences import Differences, Outcome, practices_for
from solo.playtest.failures import Failure, FailureFinder, reads_a_count
from solo.playtest.games import Setting, play
from solo.playtest.policy import Policy, read_rules
from solo.playtest.tally import Tally
from solo.playtest.tweaks import Entry, with_drawn_heroes, with_hero_tweak, with_upgrade
from solo.playtest.usage import Decision
from solo.story.heroes import RANDOM_HERO, hero_id

ARENA = "solo_arena"  # the scene that `solo fight` adds

# What the careful bot has learned: for each hero, one or more practices that take turns to play.
Team: TypeAlias = Mapping[str, Sequence[Lessons]]


@frozen(kw_only=True)
class Plan:
    """All that a worker needs to know. It is small, since each loads the adventure for itself."""

    path: Path | None = None
    ruleset: str = ""  # for a fight with no adventure
    arena: str = ""  # the TOML of that fight
    extras: Extras = NO_EXTRAS
    drawn_heroes: int = 0  # for the dice to make beforehand, in place of the adventure's
    hero_tweaks: tuple[tuple[Entry, int], ...] = ()
    upgrade: str = ""
    policy: Source | None = None
    hero: str | None = None
    bot: str = "random"
    seed: int = 1
    traffic: bool = False  # whether to count the games that reach each place, for the map
    practises: bool = True  # False for a variant too slight to be worth a practice of its own


@define(eq=False)
class Results:
    by_hero: defaultdict[str, Tally] = Factory(lambda: defaultdict(Tally))
    failures: dict[tuple[str, str], Failure] = Factory(dict)  # the first of each kind in each scene
    examples: dict[str, tuple[int, list[str]]] = Factory(dict)  # a seed and answers for each ending
    differences: Differences = Factory(Differences)  # from the first variant, if this is another
    by_habit: bool = False  # the careful bot found the game too large to work out the best play

    def __iadd__(self, other: "Results") -> "Results":
        for hero, tally in other.by_hero.items():
            self.by_hero[hero] += tally
        self.differences.update(other.differences)
        self.examples = other.examples | self.examples
        for failure in other.failures.values():
            self.add_failure(failure)
        return self

    def add_failure(self, failure: Failure) -> None:
        known = self.failures.setdefault((failure.kind, failure.scene), failure)
        if known is not failure:
            known.games += failure.games

    @property
    def everyone(self) -> Tally:
        if len(self.by_hero) == 1:
            return next(iter(self.by_hero.values()))
        total = Tally()
        for tally in self.by_hero.values():
            total += tally
        return total

    def seen(self) -> set[str]:
        return {place for tally in self.by_hero.values() for place in tally.visited}


@cache
def setting_for(plan: Plan) -> Setting:
    if plan.upgrade:
        usual = setting_for(evolve(plan, upgrade=""))
        return evolve(usual, adventure=with_upgrade(usual.adventure, plan.upgrade))
    adventure = _loaded(plan.path, plan.ruleset, plan.arena, plan.extras)
    chosen = hero_id(adventure, plan.hero)
    if plan.drawn_heroes:
        adventure, chosen = with_drawn_heroes(adventure, plan.drawn_heroes, plan.seed), None
    for entry, value in plan.hero_tweaks:
        adventure = _tweaked(adventure, chosen, entry, value)
    heroes = [chosen] if chosen else list(adventure.heroes) or [RANDOM_HERO.id]
    return Setting(adventure, heroes, ARENA if plan.arena else None, _policy(plan, adventure))


def _tweaked(adventure: Adventure, chosen: str | None, entry: Entry, value: int) -> Adventure:
    """Only the heroes who play are changed, and so only they need to be fit for it."""
    playing = {name: hero for name, hero in adventure.heroes.items() if chosen in (None, name)}
    changed = with_hero_tweak(evolve(adventure, heroes=playing), entry, value).heroes
    return evolve(adventure, heroes={**adventure.heroes, **changed})


def _policy(plan: Plan, adventure: Adventure) -> Policy | None:
    """`auto` would play on past any rule, and `solo fight` is a fight to the finish."""
    rules = read_rules(plan.policy, adventure) if plan.policy else {}
    if plan.arena:
        return Policy(rules, {AUTO.id, SURRENDER.id})
    return Policy(rules, {AUTO.id}) if rules else None


@cache
def failure_finder_for(plan: Plan) -> FailureFinder:
    @cache
    def counts_read() -> set[str]:
        adventure = _loaded(plan.path, plan.ruleset, plan.arena, plan.extras, keep_manuscript=True)
        manuscript = adventure.manuscript
        scripts = [(source, path) for source, path, _ in manuscript.conditions] + manuscript.effects
        places = {
            fold(path[2]) if path[1] == "scene" else ""
            for source, path in scripts
            if reads_a_count(source)
        }
        sharing = {s.place for s in adventure.scenes.values() if s.include or "" in places}
        return places | sharing if places else places

    return FailureFinder(setting_for(plan), counts_read)


@cache
def _chart_for(plan: Plan) -> Chart:
    return Chart(setting_for(plan).adventure)


def lessons_for(plan: Plan, hero: str, number: int, progress: Callable[[float], None]) -> Lessons:
    """The `number`th practice of a hero. Every variant of a plan practises on the same dice."""
    seed = abs(plan.seed) * practices_for(1) + number
    return practise(setting_for(plan), hero, seed, progress)


def play_share(
    plan: Plan,
    numbers: Iterable[int],
    team: Team,
    seen: set[str],
    outcomes: list[Outcome] | None = None,
) -> Results:
    """`team` is for the careful bot, and `seen` is for the explorer. Adds to any `outcomes`."""
    setting, results = setting_for(plan), Results()
    explorer = Explorer(_chart_for(plan), seen) if plan.bot == "explorer" else None
    decisions: defaultdict[str, Counter[Decision]] = defaultdict(Counter)
    for number in numbers:
        seed, (turn, which) = plan.seed + number, divmod(number, len(setting.heroes))
        if explorer:
            explorer.before_game(Random(-seed).random)
        hero, follow = setting.heroes[which], number < GAMES_FOLLOWED and not plan.arena
        game = play(setting, explorer or _bot(plan, team, hero, turn), seed, hero, follow=follow)
        figures = game.count_in(results.by_hero[hero])
        decisions[hero].update(game.decisions)
        if outcomes is not None:
            story = game.answers, game.ending, len(game.state.events), game.state.vars
            outcomes.append(
                Outcome((which, turn % practices_for(len(setting.heroes))), figures, story)
            )
        if plan.traffic:
            results.by_hero[hero].traffic.update(game.state.counts.keys())
        if explorer:
            explorer.after_game(game.state)
        if game.ending is None and (failure := failure_finder_for(plan).failure(game)):
            results.add_failure(failure)
        elif game.ending and game.ending not in results.examples:
            results.examples[game.ending] = seed, game.answers
    for hero, own in decisions.items():
        results.by_hero[hero].usage.add(own)
    return results


def play_variants(
    variants: Sequence[tuple[Plan, Team]], numbers: range, seen: set[str]
) -> list[Results]:
    """The same games of each variant, with how each differs from the first variant's."""
    (plan, team), *others = variants
    before: list[Outcome] = []
    played = [play_share(plan, numbers, team, seen, before if others else None)]
    for plan, team in others:
        after: list[Outcome] = []
        played.append(play_share(plan, numbers, team, seen, after))
        for pair in zip(before, after, strict=True):
            played[-1].differences.add(*pair)
    return played


def _bot(plan: Plan, team: Team, hero: str, turn: int) -> Bot:
    return Careful(team[hero][turn % len(team[hero])]) if plan.bot == "careful" else random_bot


@cache
def _loaded(
    path: Path | None, ruleset: str, arena: str, extras: Extras, *, keep_manuscript: bool = False
) -> Adventure:
    if path is None:
        tables = f"custom_heroes = true\n[scene.table]\nending = 'win'\n{arena}"
        return load_ruleset(ruleset, extras, tables)
    fight = [Source(COMMAND_LINE, arena)] if arena else []
    return load_sources(read_sources(path) + fight, extras, keep_manuscript=keep_manuscript)
