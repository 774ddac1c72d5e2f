"""A run of many games: what is to be played, and playing a share of it."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from random import Random

from attrs import Factory, define, frozen

from rules.names import fold
from solo.adventure.model import NO_EXTRAS, Adventure, Extras, Source
from solo.adventure.problems import COMMAND_LINE
from solo.loading.load import load_ruleset, load_sources
from solo.loading.sources import read_sources
from solo.playtest.bots.careful import Careful, Lessons, practise
from solo.playtest.bots.explorer import Chart, Explorer
from solo.playtest.bots.simple import Bot, on_advice, random_bot
from solo.playtest.failures import Failure, Inquest, reads_a_count
from solo.playtest.games import Setting, play
from solo.playtest.tally import Tally
from solo.playtest.tweaks import with_hero_tweak
from solo.story.heroes import hero_id

ARENA = "solo_arena"  # the scene that `solo fight` adds


@frozen(kw_only=True)
class Plan:
    """All that a worker needs to know. It is small, since each loads the adventure for itself."""

    path: Path | None = None
    ruleset: str = ""  # for a fight with no adventure
    arena: str = ""  # the TOML of that fight
    extras: Extras = NO_EXTRAS
    hero_tweak: tuple[str, int] | None = None
    hero: str | None = None
    bot: str = "random"
    seed: int = 1
    traffic: bool = False  # whether to count the games that reach each place, for the map


@define(eq=False)
class Results:
    by_hero: defaultdict[str, Tally] = Factory(lambda: defaultdict(Tally))
    failures: dict[tuple[str, str], Failure] = Factory(dict)  # the first of each kind in each scene
    examples: dict[str, tuple[int, list[str]]] = Factory(dict)  # a seed and answers for each ending

    def __iadd__(self, other: "Results") -> "Results":
        for hero, tally in other.by_hero.items():
            self.by_hero[hero] += tally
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
    adventure = _load(plan)
    if plan.hero_tweak:
        adventure = with_hero_tweak(adventure, *plan.hero_tweak)
    chosen = hero_id(adventure, plan.hero)
    heroes = [chosen] if chosen else list(adventure.heroes) or ["random"]
    return Setting(adventure, heroes, ARENA if plan.arena else None)


@cache
def inquest_for(plan: Plan) -> Inquest:
    @cache
    def counts_read() -> set[str]:
        adventure = _load(plan, keep_manuscript=True)
        manuscript = adventure.manuscript
        scripts = [(source, path) for source, path, _ in manuscript.conditions] + manuscript.effects
        places = {
            fold(path[2]) if path[1] == "scene" else ""
            for source, path in scripts
            if reads_a_count(source)
        }
        sharing = {s.place for s in adventure.scenes.values() if s.include or "" in places}
        return places | sharing if places else places

    return Inquest(setting_for(plan), counts_read)


@cache
def _chart_for(plan: Plan) -> Chart:
    return Chart(setting_for(plan).adventure)


def lessons_for(plan: Plan, hero: str) -> Lessons:
    return practise(setting_for(plan), hero)


def play_share(
    plan: Plan, numbers: Iterable[int], lessons: dict[str, Lessons], seen: set[str]
) -> Results:
    """`lessons` are for the careful bot, and `seen` is for the explorer."""
    setting, results = setting_for(plan), Results()
    explorer = Explorer(_chart_for(plan), seen) if plan.bot == "explorer" else None
    for number in numbers:
        seed = plan.seed + number
        if explorer:
            explorer.before_game(Random(-seed).random)
        hero = setting.heroes[number % len(setting.heroes)]
        game = play(setting, explorer or _bot(plan, lessons, hero), seed, hero)
        game.count_in(results.by_hero[hero])
        if plan.traffic:
            results.by_hero[hero].traffic.update(game.state.counts.keys())
        if explorer:
            explorer.after_game(game.state)
        if game.ending is None and (failure := inquest_for(plan).failure(game)):
            results.add_failure(failure)
        elif game.ending and game.ending not in results.examples:
            results.examples[game.ending] = seed, game.answers
    return results


def _bot(plan: Plan, lessons: dict[str, Lessons], hero: str) -> Bot:
    if plan.arena:
        return on_advice
    return Careful(lessons[hero]) if plan.bot == "careful" else random_bot


def _load(plan: Plan, *, keep_manuscript: bool = False) -> Adventure:
    if plan.path is None:
        tables = f"custom_heroes = true\n[scene.table]\nending = 'win'\n{plan.arena}"
        return load_ruleset(plan.ruleset, plan.extras, tables)
    arena = [Source(COMMAND_LINE, plan.arena)] if plan.arena else []
    return load_sources(
        read_sources(plan.path) + arena, plan.extras, keep_manuscript=keep_manuscript
    )
