"""Running the variants of a plan: the bot's practice, and then the same games of each."""

from collections.abc import Sequence

from solo.playtest.failures import SHRINKING_BUDGET
from solo.playtest.practice import Coach
from solo.playtest.study import Plan, Results, Team, failure_finder_for, play_variants
from solo.playtest.workers import Progress, ShowProgress, Workers, ctrl_c_put_off

LARGEST_SHARE = 250  # games, of all variants together; Ctrl-C loses at most one share a process
# The explorer learns from earlier games, so its shares and rounds are fixed whatever the jobs.
EXPLORER_SHARE, EXPLORER_ROUND = 20, 160


class Runner:
    """After Ctrl-C, `interrupted` is set and a run gives the games that every variant finished."""

    def __init__(self, jobs: int, stage: ShowProgress) -> None:
        self.interrupted = False
        self._workers, self._stage = Workers(jobs), stage

    def close(self) -> None:
        self._workers.close(interrupted=self.interrupted)

    def run(self, plans: Sequence[Plan], runs: int, label: str = "Playing") -> list[Results]:
        results = [Results() for _ in plans]
        if self.interrupted:
            return results
        try:
            teams: Sequence[Team] = [{}] * len(plans)
            if plans[0].bot == "careful":
                teams = Coach(self._workers, self._stage).teams(plans, runs)
                for own, team in zip(results, teams, strict=True):
                    own.differences.own_bots = team is not teams[0]
                    own.by_habit = any(each.habits for lessons in team.values() for each in lessons)
            with self._stage(label, runs) as progress:
                self._play(list(zip(plans, teams, strict=True)), runs, results, progress)
            failures = sum(len(own.failures) for own in results)
            for plan, own in zip(plans, results, strict=True):
                for key, failure in own.failures.items():
                    budget = SHRINKING_BUDGET // failures
                    own.failures[key] = failure_finder_for(plan).shortened(failure, budget)
        except KeyboardInterrupt:
            self.interrupted = True
        return results

    def _play(
        self,
        variants: Sequence[tuple[Plan, Team]],
        runs: int,
        results: list[Results],
        progress: Progress,
    ) -> None:
        share = min(LARGEST_SHARE // min(10, len(variants)), runs // (8 * self._workers.jobs))
        share, per_round = max(1, share), runs
        if variants[0][0].bot == "explorer":
            share, per_round = EXPLORER_SHARE, EXPLORER_ROUND
        for first in range(0, runs, per_round):
            games = range(first, min(runs, first + per_round))
            seen = {place for own in results for place in own.seen()}
            tasks = ((variants, games[at : at + share], seen) for at in range(0, len(games), share))
            for parts in self._workers.map(play_variants, tasks):
                with ctrl_c_put_off():  # or a share could be half counted
                    for number, part in enumerate(parts):
                        results[number] += part
                progress(parts[0].everyone.games)
