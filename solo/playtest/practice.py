"""Who plays each variant, so that the bot can adapt and yet its luck in learning is no effect.

The bot practises on every variant. If no variant calls for play of its own, all are played by the
same team of those practices, and any difference is the rules'. One that does gets a team of its
own, as does the first, and how far their members disagree goes into the interval.
"""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

from attrs import define

from solo.playtest.differences import Outcome, practices_for
from solo.playtest.study import Plan, Team, lessons_for, play_share, setting_for
from solo.playtest.workers import Stage, Workers

FEWEST_TRIALS, MOST_TRIALS = 200, 2000  # games; between these, a quarter as many as are counted
FIRST_TRIAL = 10**12  # the number of a game that no run reaches
TRIAL_SHARE = 50
# To call for its own play, a variant must favour its own practice by this many standard errors,
# and by this much on a scale from -1 for a loss to 1 for a win.
SURE, WORTH_IT = 2.5, 0.02


@define(eq=False)
class Coach:
    workers: Workers
    stage: Stage

    def teams(self, plans: Sequence[Plan], runs: int) -> list[Team]:
        """For each plan. Those that have the first's bots are given the very same team."""
        first, heroes = plans[0], setting_for(plans[0]).heroes
        numbers = range(practices_for(len(heroes)))
        if any(plan.hero != first.hero for plan in plans):
            return list(self._practise(plans, numbers, "Practising").values())
        learners = [first, *(plan for plan in plans[1:] if plan.practises)]
        learned = self._practise(learners, numbers[:1], "Practising")
        apart = self._calling_for_own_play(learned, runs)
        if not apart:
            return [_joined(*learned.values())] * len(plans)
        more = self._practise([first, *apart], numbers[1:], "Practising more")
        own = {plan: _joined(learned[plan], team) for plan, team in more.items()}
        return [own.get(plan, own[first]) for plan in plans]

    def _practise(self, plans: Sequence[Plan], numbers: range, label: str) -> dict[Plan, Team]:
        heroes = {plan: setting_for(plan).heroes for plan in plans}
        tasks = [(plan, hero, n) for plan in heroes for hero in heroes[plan] for n in numbers]
        with self.stage(label, len(tasks)) as progress:
            lessons = iter(list(self.workers.map(lessons_for, tasks, progress)))
        return {
            plan: {hero: [next(lessons) for _ in numbers] for hero in own}
            for plan, own in heroes.items()
        }

    def _calling_for_own_play(self, learned: dict[Plan, Team], runs: int) -> list[Plan]:
        first, *others = learned.items()
        if not others:
            return []
        games = range(FIRST_TRIAL, FIRST_TRIAL + min(max(FEWEST_TRIALS, runs // 4), MOST_TRIALS))
        shares = [games[at : at + TRIAL_SHARE] for at in range(0, len(games), TRIAL_SHARE)]
        tasks = [(first, other, share) for other in others for share in shares]
        gains: dict[Plan, Counter[int]] = {plan: Counter() for plan, _ in others}
        with self.stage("Trying it out", len(tasks)) as progress:
            for task, part in zip(tasks, self.workers.map(_home_gains, tasks), strict=True):
                gains[task[1][0]].update(part)
                progress(1)
        return [plan for plan, own in gains.items() if _is_clear(sorted(own.elements()))]


def _home_gains(one: tuple[Plan, Team], other: tuple[Plan, Team], numbers: range) -> list[int]:
    """In each game, how much better two teams do in their own variants than in each other's.

    A team that merely learned better gains as much away as at home, so that cancels.
    """

    def scores(plan: Plan, team: Team) -> list[int]:
        outcomes: list[Outcome] = []
        play_share(plan, numbers, team, set(), outcomes)
        return [each.figures.get("win", 0) - each.figures.get("loss", 0) for each in outcomes]

    sides = scores(*one), scores(*other), scores(one[0], other[1]), scores(other[0], one[1])
    return [a + b - c - d for a, b, c, d in zip(*sides, strict=True)]


def _is_clear(gains: list[int]) -> bool:
    return fmean(gains) > max(WORTH_IT, SURE * stdev(gains) / sqrt(len(gains)))


def _joined(*teams: Team) -> Team:
    return {hero: [lessons for team in teams for lessons in team[hero]] for hero in teams[0]}
