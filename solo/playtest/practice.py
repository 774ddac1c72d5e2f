"""Who plays each variant, so that the bot can adapt and yet its luck in learning is no effect.

The bot practises on every variant. If no variant calls for play of its own, all are played by the
same team of those practices, and any difference is the rules'. One that does gets a team of its
own, as does the first, and how far their members disagree goes into the interval.
"""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from attrs import Factory, define, evolve

from solo.playtest.bots.careful import Lessons
from solo.playtest.differences import Outcome, practices_for
from solo.playtest.study import Plan, Team, lessons_for, play_share, setting_for
from solo.playtest.workers import ShowProgress, Workers

FEWEST_TRIALS, MOST_TRIALS = 200, 2000  # games; between these, a quarter as many as are counted
FIRST_TRIAL = 10**12  # the number of a game that no run reaches
TRIAL_SHARE = 50
# To call for its own play, a variant must favour its own practice by this many standard errors,
# and by this much on a scale from -1 for a loss to 1 for a win.
SURE, WORTH_IT = 2.5, 0.02


class Trial(NamedTuple):
    """One game's scores, when two teams play their own variants and each other's."""

    first_at_home: int
    other_at_home: int
    other_away: int
    first_away: int


@define(eq=False)
class Coach:
    workers: Workers
    stage: ShowProgress
    _learned: dict[tuple[Plan, str, int], Lessons] = Factory(dict)

    def teams(self, plans: Sequence[Plan], runs: int) -> list[Team]:
        """For each plan. Those that have the first's bots are given the very same team."""
        first, *others = plans
        several = practices_for(len(setting_for(first).heroes))
        if any(plan.hero != first.hero for plan in others):
            return list(self._practise(plans, several, "Practising").values())
        learned = self._practise([first, *(p for p in others if p.practises)], 1, "Practising")
        trials = self._trials(learned, runs)
        special = [plan for plan in trials if _favours_its_own(trials[plan])]
        apart = [plan for plan in special if _needs_its_own(trials[plan])]
        if not apart:
            return [_joined(*(learned[p] for p in learned if p not in special))] * len(plans)
        own = self._practise([first, *apart], several, "Practising more")
        return [own.get(plan, own[first]) for plan in plans]

    def _practise(self, plans: Sequence[Plan], times: int, label: str) -> dict[Plan, Team]:
        wanted = {
            plan: {
                hero: [(_plainest(plan, hero), hero, number) for number in range(times)]
                for hero in setting_for(plan).heroes
            }
            for plan in plans
        }
        every = (task for team in wanted.values() for own in team.values() for task in own)
        tasks = [task for task in dict.fromkeys(every) if task not in self._learned]
        with self.stage(label, len(tasks)) as progress:
            self._learned |= zip(tasks, self.workers.map(lessons_for, tasks, progress), strict=True)
        return {
            plan: {hero: [self._learned[task] for task in own] for hero, own in team.items()}
            for plan, team in wanted.items()
        }

    def _trials(self, learned: dict[Plan, Team], runs: int) -> dict[Plan, list[Trial]]:
        first, *others = learned.items()
        trials: dict[Plan, list[Trial]] = {plan: [] for plan, _ in others}
        games = range(FIRST_TRIAL, FIRST_TRIAL + min(max(FEWEST_TRIALS, runs // 4), MOST_TRIALS))
        shares = [games[at : at + TRIAL_SHARE] for at in range(0, len(games), TRIAL_SHARE)]
        if tasks := [(first, other, share) for other in others for share in shares]:
            with self.stage("Trying it out", len(tasks)) as progress:
                for task, part in zip(tasks, self.workers.map(_try_out, tasks), strict=True):
                    trials[task[1][0]] += part
                    progress(1)
        return trials


def _plainest(plan: Plan, hero: str) -> Plan:
    """A hero who cannot take an upgrade has nothing new to learn."""
    usual = evolve(plan, upgrade="")
    before, after = (setting_for(each).adventure.heroes.get(hero) for each in (usual, plan))
    return usual if before is after else plan


def _try_out(first: tuple[Plan, Team], other: tuple[Plan, Team], numbers: range) -> list[Trial]:
    def scores(plan: Plan, team: Team) -> list[int]:
        outcomes: list[Outcome] = []
        play_share(plan, numbers, team, set(), outcomes)
        return [each.figures.get("win", 0) - each.figures.get("loss", 0) for each in outcomes]

    sides = scores(*first), scores(*other), scores(first[0], other[1]), scores(other[0], first[1])
    return list(map(Trial, *sides))


def _favours_its_own(trials: list[Trial]) -> bool:
    """A team that merely learned better gains as much away as at home, so that cancels."""
    gains = [t.first_at_home + t.other_at_home - t.first_away - t.other_away for t in trials]
    return fmean(gains) > max(WORTH_IT, SURE * stdev(gains) / sqrt(len(gains)))


def _needs_its_own(trials: list[Trial]) -> bool:
    """Not if the first team plays it as well as its own does."""
    return sum(each.other_at_home - each.first_away for each in trials) > 0


def _joined(*teams: Team) -> Team:
    return {hero: [lessons for team in teams for lessons in team[hero]] for hero in teams[0]}
