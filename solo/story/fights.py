"""Handing a fight to the rules, with the writer's own actions, and running what comes of it."""

from functools import partial

from attrs import Factory, define, evolve

from rules.fight_terms import FightEnd
from rules.prompts import Preview, Procedure
from rules.world import WrittenAction
from solo.adventure.choices import Action, Trial
from solo.script.prose import label
from solo.story.checks import CheckStakes, run_check
from solo.story.outcomes import Onward, branch, do_and_say
from solo.story.preview import of_check
from solo.story.state import State


@define(eq=False)
class FightStakes(CheckStakes):
    """The Stakes of one fight."""

    taken: set[Action] = Factory(set)
    broken_off: bool = False  # by an action that leads somewhere

    def actions(self) -> list[WrittenAction]:
        state = self.state
        return [
            WrittenAction(
                f"action:{name}",
                label(action.text.show(state)),
                action.actions,
                action.check.gate(state) if action.check and action.check.gate else None,
                partial(self._preview, action),
                partial(self._take, action),
            )
            for name, action in self.trial.action.items()
            if (action.repeat or action not in self.taken)
            and (action.if_ is None or action.if_(state))
        ]

    def _preview(self, action: Action) -> Preview | None:
        if action.check is None:
            return None
        return evolve(of_check(self.state, action, action.check.terms), boost=None)

    def _take(self, action: Action) -> Procedure[None]:
        self.taken.add(action)
        self.state.add_one(action.place)
        way = yield from do_and_say(self.state, action)
        if action.check and not way:
            way = yield from run_check(self.state, action)
        self.way = way or (yield from branch(self.state, action)) or action.way
        if self.way and (field := self.state.field):
            self.broken_off, field.called = True, field.called or FightEnd.FLED


def run_fight(state: State, trial: Trial) -> Onward:
    assert trial.fight is not None
    stakes = FightStakes(state, trial)
    end = yield from state.ruleset.fight(state, trial.fight, stakes)
    if not stakes.broken_off:
        yield from stakes.run(getattr(trial, end))
    return stakes.way
