"""Handing a check or a fight to the rules, with its stakes, and running what comes of it."""

from functools import lru_cache, partial

from attrs import define

from rules.bargain import WRITTEN
from rules.events import Ruled
from rules.names import fold
from rules.prompts import Procedure
from rules.rolls import Result
from rules.world import Cost, Prepared
from solo.adventure.clocks import at_stake
from solo.adventure.functions import paid_key
from solo.adventure.outcomes import Way, WrittenCost, WrittenFlashback
from solo.adventure.scenes import Trial
from solo.script.prose import label
from solo.story.events import Tried
from solo.story.outcomes import run_outcome
from solo.story.state import State


@define(eq=False)
class Attempt:
    """The Stakes of one check."""

    state: State
    trial: Trial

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
        state, trial = self.state, self.trial
        if not trial.cost and not trial.costs:
            return ()
        written = {name: state.adventure.costs[name] for name in trial.costs} | dict(trial.cost)
        return tuple(
            _as_cost(name, cost, cost.text.show(state))
            for name, cost in written.items()
            if (cost.repeat or not state.count(paid_key(name)))
            and (cost.if_ is None or cost.if_(state))
        )

    def pay(self, cost: Cost) -> Procedure[None]:
        raise NotImplementedError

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
            if not state.count(self._recalled_key(name)) and (past.if_ is None or past.if_(state))
        ]

    def _recall(self, name: str, past: WrittenFlashback) -> Procedure[None]:
        self.state.add_one(self._recalled_key(name))
        yield from run_outcome(self.state, past.outcome)

    def _recalled_key(self, name: str) -> str:
        return f"prepared:{self.trial.place}.{fold(name)}"


def run_trial(state: State, trial: Trial) -> Procedure[Way | None]:
    """A cost's destination wins over the outcome's."""
    check = trial.check
    state.diverted = None
    if check is None:
        end = yield from state.ruleset.fight(state, trial.fight, Attempt(state, trial))
        way = yield from run_outcome(state, getattr(trial, end))
        return state.diverted or way
    # A choice that is barred is locked, but a scene's own check cannot be declined.
    if check.gate is not None and (reason := check.gate(state)):
        state.events.append(Ruled(reason))
        result = Result.FAILURE
    else:
        verdict = yield from state.ruleset.check(state, check.terms, Attempt(state, trial))
        state.events.append(Tried(state.place, verdict.summary))
        result = verdict.result
    way = yield from run_outcome(state, trial.outcome_for(result))
    return state.diverted or way


@lru_cache(maxsize=4096)
def _as_cost(name: str, cost: WrittenCost, text: str) -> Cost:
    takes = [item for effect, item in cost.do.calls if effect == "take" and item] if cost.do else []
    pay = partial(_pay, name, cost)
    return Cost(f"cost:{name}", WRITTEN, label(text), cost.weight, pay, takes=takes)


def _pay(name: str, cost: WrittenCost, state: State) -> Procedure[None]:
    state.add_one(paid_key(name))
    way = yield from run_outcome(state, cost)
    state.diverted = state.diverted or way
