"""Handing a check to the rules, with its stakes, and running what comes of it."""

from functools import lru_cache, partial

from attrs import define

from rules.events import Ruled
from rules.market import WRITTEN
from rules.prompts import Procedure
from rules.rolls import Result
from rules.world import Cost, Prepared, WrittenAction
from solo.adventure.choices import Outcome, Trial, WrittenCost, WrittenFlashback
from solo.adventure.clocks import at_stake
from solo.adventure.functions import paid_key, prepared_key
from solo.adventure.ways import Way
from solo.script.prose import label
from solo.story.events import Tried
from solo.story.outcomes import ClockWay, Onward, do_and_say, play
from solo.story.risks import risk_of
from solo.story.state import State

_COST = "cost:"


@define(eq=False)
class CheckStakes:
    """The Stakes of a check that a writer has set. Those of a fight add to these."""

    state: State
    trial: Trial
    way: Way | None = None  # where it leads, by the outcomes that have run so far

    @property
    def counter(self) -> bool:
        return self.trial.counter

    @property
    def has_partial(self) -> bool:
        return self.trial.partial is not None

    @property
    def can_flee(self) -> bool:
        return self.trial.fled is not None

    def costs(self) -> tuple[Cost, ...]:
        state = self.state
        return tuple(
            [
                _as_cost(
                    name, cost, cost.text.show(state), cost.told.show(state) if cost.told else ""
                )
                for name, cost in state.adventure.costs_of(self.trial).items()
                if (cost.repeat or not state.count(paid_key(name)))
                and (cost.if_ is None or cost.if_(state))
            ]
        )

    def pay(self, cost: Cost) -> Procedure[None]:
        name = cost.id.removeprefix(_COST)
        self.state.add_one(paid_key(name))
        return self.run(self.state.adventure.costs_of(self.trial)[name])

    def goods(self) -> tuple[Cost, ...]:
        return at_stake(self.state) if self.state.clocks else ()

    def prepared(self) -> list[Prepared]:
        if not self.trial.prepared:
            return []
        state = self.state
        return [
            Prepared(
                f"prepared:{name}",
                label(past.text.show(state)),
                past.effort,
                partial(self._recall, name, past),
            )
            for name, past in self.trial.prepared.items()
            if not state.count(prepared_key(self.trial.place, name))
            and (past.if_ is None or past.if_(state))
        ]

    def risk(self) -> str:
        return risk_of(self.state, self.trial)

    def actions(self) -> list[WrittenAction]:
        return []

    def run(self, outcome: Outcome | WrittenFlashback) -> Procedure[None]:
        """The first to lead anywhere wins, so a cost beats the result. A clock beats both."""
        if isinstance(self.way, ClockWay):
            yield from do_and_say(self.state, outcome)
        else:
            way = yield from play(self.state, outcome)
            self.way = way if isinstance(way, ClockWay) else self.way or way

    def _recall(self, name: str, past: WrittenFlashback) -> Procedure[None]:
        self.state.add_one(prepared_key(self.trial.place, name))
        return self.run(past)


def run_check(state: State, trial: Trial) -> Onward:
    stakes, check = CheckStakes(state, trial), trial.check
    assert check is not None
    if check.gate is not None and (reason := check.gate(state)):
        # A choice that is barred is locked, but a scene's own check cannot be declined.
        state.events.append(Ruled(reason))
        outcome = trial.outcome_for(Result.FAILURE)
    else:
        verdict = yield from state.ruleset.check(state, check.terms, stakes)
        state.events.append(Tried(state.place, verdict.summary))
        outcome = trial.outcome_for(verdict.result)
    yield from stakes.run(outcome)
    return stakes.way


@lru_cache(maxsize=4096)  # the rules know a market again by its costs; few adventures have more
def _as_cost(name: str, cost: WrittenCost, text: str, told: str) -> Cost:
    calls = cost.do.calls if cost.do else ()
    takes = tuple(item for effect, item in calls if effect == "take" and item)
    return Cost(
        _COST + name,
        WRITTEN,
        label(text),
        cost.weight,
        None,
        "",
        takes,
        label(told),
        cost.say is not None,
    )
