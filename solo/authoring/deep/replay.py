"""From a path through the graph to a seed, rolls and answers that really go that way."""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from math import prod

from attrs import frozen

from rules.dice import Dice, seeds_that_pick
from rules.events import Event
from rules.prompts import CHOICE, ENDED, Refused
from solo.adventure.model import Adventure
from solo.adventure.problems import Replay
from solo.authoring.deep.search import Lead, Node, Search, length
from solo.authoring.deep.ways import Mover, Share, Trace, show_odds
from solo.story.errors import StoryError
from solo.story.state import State, new_state
from solo.story.story import Story

RAREST = 50_000_000  # seeds to one that fits; past that, trying them in turn is hopeless
SEEDS_AT_ONCE = 20_000


@frozen(eq=False)
class Stop:
    """A choice or an ending that a replay came to, or the fault that cut it short."""

    state: State
    events: list[Event]  # since the last stop
    answers: tuple[str, ...]  # all so far
    answer: str  # the one that was given at the last stop
    error: StoryError | None = None


def stops(adventure: Adventure, dice: Dice, answers: Sequence[str]) -> Iterator[Stop]:
    """Play as `solo play --new` does. Raises Refused."""
    state, given, first = new_state(adventure, dice), 0, ""
    try:
        story = Story(state, adventure.brought_hero)
        while True:
            show_odds(story)
            if is_stop := story.prompt.kind in (CHOICE, ENDED):
                yield Stop(state.fork(Dice(0)), story.take_events(), tuple(answers[:given]), first)
            if given == len(answers):
                return
            first = answers[given] if is_stop else first
            given += 1
            story.answer(answers[given - 1])
    except StoryError as error:
        yield Stop(state, state.events, tuple(answers[:given]), first, error)


class Paths:
    """The shortest known way to each node."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self.distance: dict[Node, float] = {}
        self._from: dict[Node, tuple[Node, Trace] | None] = {}
        order = count()
        waiting: list[tuple[float, int, Node, tuple[Node, Trace] | None]]
        waiting = [(0, next(order), search.start, None)]
        while waiting:
            distance, _, node, step = heappop(waiting)
            if node not in self.distance:
                # One seed's draws go by how often each has been made, which no key holds.
                self._from[node] = step if search.seed is None else node.parent
                self.distance[node] = distance
                for other, trace in node.onward.items():
                    if other not in self.distance:
                        further = distance + length(trace)
                        heappush(waiting, (further, next(order), other, (node, trace)))

    def replay(self, lead: Lead, go_on: Callable[[], bool]) -> Replay | None:
        """None if no seed is found that draws as the path does."""
        search, traces, node = self._search, [lead.last] if lead.last else [], lead.node
        while step := self._from[node]:
            node = step[0]
            traces.append(step[1])
        traces.reverse()
        answers = tuple(answer for trace in traces for answer in trace.answers)
        rolls = tuple(face for trace in traces for face in trace.rolls)
        if search.seed is not None:
            return Replay(search.seed, rolls, answers)
        dice = _Stacked(search.mover, rolls, [each for trace in traces for each in trace.draws])
        try:
            for _ in stops(search.outline.adventure, dice, answers):
                pass
        except Refused:
            return None
        seed = _seed_for(dice.wanted, go_on)
        return None if seed is None else Replay(seed, rolls, answers)


class _Stacked(Dice):
    """Dice that draw as they are told, to learn what each draw is called."""

    def __init__(self, mover: Mover, rolls: Sequence[int], draws: Sequence[Share]) -> None:
        super().__init__(0, rolls)
        self._mover, self._draws = mover, iter(draws)
        self.wanted: dict[str, Share] = {}

    def pick(self, throw: str, count: int, shares: Sequence[int] = ()) -> int:
        if not self._mover.is_drawn(throw):
            return 0
        if throw not in self.wanted:
            self.wanted[throw] = next(self._draws, (range(count), count))
        return self.wanted[throw][0].start % count


def _seed_for(wanted: dict[str, Share], go_on: Callable[[], bool]) -> int | None:
    rarity = {throw: total / len(numbers) for throw, (numbers, total) in wanted.items()}
    if prod(rarity.values()) > RAREST:
        return None
    for first in count(1, SEEDS_AT_ONCE):
        seeds: Sequence[int] = range(first, first + SEEDS_AT_ONCE)
        for throw in sorted(wanted, key=rarity.__getitem__, reverse=True):
            seeds = seeds_that_pick(throw, wanted[throw][1], wanted[throw][0], seeds)
        if seeds or not go_on():
            break
    return seeds[0] if seeds else None
