"""The few things that a designer should hear first of a run."""

from collections.abc import Iterator, Mapping

from rules.autopilot import AUTO
from rules.dice import percent
from rules.fight_turn import SURRENDER
from rules.names import capitalised, counted, listed
from solo.playtest.findings import never_fired, unseen
from solo.playtest.tally import Tally
from solo.playtest.usage import ENOUGH, Use, family
from solo.playtest.wording import Wording

DOMINANT = 0.4  # a share of all costs, or of all falls
NEARLY_ALWAYS = 0.95
MOST_LISTED = 6
_WAYS_OUT = (AUTO.id, SURRENDER.id)  # which a bot that means to win has no use for


def wins(heroes: Mapping[str, Tally], noun: str) -> Iterator[str]:
    """`heroes` are by name."""
    shares = {name: tally.total("win") / tally.games for name, tally in heroes.items()}
    for name in sorted(shares, key=shares.__getitem__, reverse=True)[:1]:
        others = [f"{other} {percent(shares[other])}" for other in shares if other != name]
        first = f"{capitalised(name)} won {percent(shares[name])} of {noun}s"
        yield f"{listed([first, *others])}."


def of_story(wording: Wording, tally: Tally) -> Iterator[str]:
    adventure = wording.adventure
    for cost, times in sorted(tally.costs.items()):
        if tally.costs.total() >= ENOUGH and (share := times / tally.costs.total()) > DOMINANT:
            yield f'One cost, "{wording.option(cost)}", is {percent(share)} of all that were paid.'
    for place, times in sorted(tally.falls.items()):
        if tally.falls.total() >= ENOUGH and (share := times / tally.falls.total()) > DOMINANT:
            yield f'Of all falls, {percent(share)} came at "{wording.place(place)}".'
    if (resource := adventure.ruleset.resource) and tally.games >= ENOUGH:
        if not tally.total("spent"):
            yield f"{resource} was never spent."
        elif (dry := tally.total("dry") / tally.games) > DOMINANT:
            yield f"{resource} ran dry in {percent(dry)} of games."


def of_usage(wording: Wording, tally: Tally) -> Iterator[str]:
    by_prompt: dict[str, list[Use]] = {}
    for use in tally.usage:
        if use.is_telling and use.option == family(use.option) and use.option not in _WAYS_OUT:
            by_prompt.setdefault(use.prompt, []).append(use)
    for prompt, uses in by_prompt.items():
        where = f"At the {prompt} prompt"
        if never := [wording.option(use.option) for use in uses if not use.taken]:
            was = "was" if len(never) == 1 else "were"
            yield f"{where}, {_some(never)} {was} on offer but never taken."
        for use in uses:
            if len(uses) > len(never) + 1 and use.share >= NEARLY_ALWAYS:
                name, share = wording.option(use.option), percent(use.share)
                yield f"{where}, {name} was taken {share} of the times that it was offered."


def of_gaps(wording: Wording, tally: Tally) -> Iterator[str]:
    if rules := never_fired(wording.adventure, tally):
        yield f"These rules were never used: {_some(rules)}."
    scenes, choices = unseen(wording.adventure, tally)
    gaps = {"scene": scenes, "choice": choices}
    if parts := [counted(len(own), noun) for noun, own in gaps.items() if own]:
        yield f"Never seen in any game: {listed(parts)}."


def _some(names: list[str]) -> str:
    if len(names) > MOST_LISTED + 1:
        names = [*names[:MOST_LISTED], f"{len(names) - MOST_LISTED} more"]
    return listed(names)
