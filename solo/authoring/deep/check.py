"""`solo check --deep`: search, replay whatever is found, and report only what the replay shows."""

from collections.abc import Callable, Hashable
from enum import Enum
from itertools import count
from time import monotonic

from attrs import evolve, frozen

from rules.dice import Dice
from rules.names import counted, listed
from rules.prompts import Refused
from rules.schema import Code
from solo.adventure.model import Adventure
from solo.adventure.problems import Problem, Replay
from solo.authoring.deep import SECONDS
from solo.authoring.deep.blame import Blame
from solo.authoring.deep.outline import Outline
from solo.authoring.deep.relevance import Relevance
from solo.authoring.deep.replay import Paths, stops
from solo.authoring.deep.search import ROUND, Lead, Search
from solo.loading.load import load_sources
from solo.story.always import broken_always

TO_REPLAY = 2  # seconds more, if the time runs out with something found
MOST_LEADS = 30  # that are followed up; most are one mistake, met in several ways


class Extent(Enum):
    """How far a search got."""

    ALL = "all"
    SAMPLED = "sampled"  # every state that was met, but not every way that each could go
    FOUND = "found"  # it stopped soon after an error
    TIME = "time"
    MEMORY = "memory"


@frozen(kw_only=True)
class DeepCheck:
    problems: tuple[Problem, ...]  # each is an error, and has a replay
    extent: Extent
    states: int
    foregone: int  # of those, the ones from which an ending must come
    seconds: float
    sampled: tuple[str, ...]  # the kinds of thing that were not tried in every way
    doubts: tuple[str, ...]  # what looks wrong, but is not certain

    def __str__(self) -> str:
        size = f"{counted(self.states, 'state')} in {self.seconds:.1f} s"
        lines = [
            {
                Extent.ALL: f"The deep check searched everything: {size}.",
                Extent.SAMPLED: f"The deep check searched all that it met: {size}.",
                Extent.FOUND: f"The deep check stopped early, after {size}.\n"
                "Mend what it found, and run it again.",
                Extent.TIME: f"The deep check stopped at its time limit, after {size}.\n"
                "There are more, and --seconds gives it longer.",
                Extent.MEMORY: f"The deep check stopped at its memory limit, after {size}.",
            }[self.extent]
        ]
        if self.foregone and self.extent is Extent.ALL:
            which = "each" if self.foregone == self.states else f"{self.foregone:,} of them"
            lines.append(f"From {which}, an ending is sure to come, whatever happens.")
        if self.sampled and self.extent is not Extent.FOUND:
            lines.append(f"It only sampled {listed(self.sampled)}.")
        return "\n".join([*lines, *self.doubts])


def deep_check(
    adventure: Adventure,
    seconds: float = SECONDS,
    progress: Callable[[int], None] = lambda _: None,
) -> DeepCheck:
    """Find soft locks, faults and any broken `always`. `progress` is often told the states met."""
    began = monotonic()
    if not adventure.manuscript.things:
        adventure = load_sources(adventure.sources, adventure.extras, keep_manuscript=True)
    outline = Outline(adventure)
    search, deadline = Search(outline, Relevance(outline)), began + seconds

    def go_on() -> bool:
        progress(len(search.nodes))
        return monotonic() < deadline

    search.run(go_on)
    extent = _extent(search, go_on())
    deadline = max(deadline, monotonic() + TO_REPLAY)
    inquiry = _Inquiry(search, go_on)
    inquiry.follow_up()
    doubts = [f"Not certain, for want of a seed: {each}" for each in inquiry.unproven.values()]
    if not inquiry.problems and (node := next(iter(search.doubts()), None)) and node.state:
        doubts.append(f'Not certain: no ending was found from the scene "{node.state.scene.id}".')
    return DeepCheck(
        problems=tuple(sorted(inquiry.problems.values())),
        extent=extent,
        states=len(search.nodes),
        foregone=sum(node.foregone for node in search.nodes.values()),
        seconds=monotonic() - began,
        sampled=tuple(sorted(search.sampled)),
        doubts=tuple(doubts),
    )


def _extent(search: Search, has_time: bool) -> Extent:
    if search.finished:
        return Extent.SAMPLED if search.sampled else Extent.ALL
    if search.full:
        return Extent.MEMORY
    return Extent.FOUND if has_time else Extent.TIME


class _Inquiry:
    """Turns a search's leads into problems, one for each cause."""

    def __init__(self, search: Search, go_on: Callable[[], bool]) -> None:
        self._search, self._go_on = search, go_on
        self._adventure, self._blame = search.outline.adventure, Blame(search.outline)
        self.problems: dict[Hashable, Problem] = {}
        self.unproven: dict[Hashable, str] = {}

    def follow_up(self) -> None:
        """A path with many draws may fit no seed, and then each seed in turn is searched."""
        search = self._search
        self._follow(search)
        locks = {node.key for node in search.locked}
        for seed in count(1):
            if self.problems or not self.unproven or not self._go_on():
                return
            seeded = Search(search.outline, search.relevance, seed, locks)
            self._run(seeded, ways=max(search.effort, ROUND))
            self._follow(seeded)

    def _run(self, search: Search, ways: int) -> None:
        search.run(lambda: search.effort < ways and self._go_on())

    def _follow(self, search: Search) -> None:
        if not (leads := search.leads()):
            return
        paths, distinct = Paths(search), dict[Hashable, Lead]()
        for lead in sorted(leads, key=lambda lead: paths.distance[lead.node]):
            state = lead.node.state
            distinct.setdefault(lead.about or (state and (state.scene, state.hero_id)), lead)
        for lead in list(distinct.values())[:MOST_LEADS]:
            cause, words = self._cause(lead)
            if cause in self.problems:
                continue
            replay = paths.replay(lead, self._go_on)
            if replay and (problem := self._confirmed(lead, replay)):
                self.problems[cause] = problem
                self.unproven.pop(cause, None)
            else:
                self.unproven[cause] = words

    def _cause(self, lead: Lead) -> tuple[Hashable, str]:
        if lead.code is not Code.SOFT_LOCK or lead.node.state is None:
            broken = f"`{lead.about}` can be false."
            return lead.about, broken if lead.code is Code.ALWAYS else lead.about
        scene, blocker = lead.node.state.scene.id, self._blame.blocker(lead.node)
        words = f'a player may be shut in at the scene "{scene}".'
        return blocker[0].path if blocker else scene, words

    def _confirmed(self, lead: Lead, replay: Replay) -> Problem | None:
        """None unless real dice, with that seed and those rolls, bring the very same thing."""
        dice = Dice(replay.seed, replay.rolls)
        try:
            played = list(stops(self._adventure, dice, replay.answers))
        except Refused:
            return None
        if not played:
            return None
        last = played[-1]
        if last.error:
            flaw = self._blame.fault(last) if lead.code is Code.FAILS else None
        elif lead.code is Code.ALWAYS and broken_always(last.state) == lead.about:
            flaw = self._blame.always(lead.about, played)
        elif (
            lead.code is Code.SOFT_LOCK and self._search.relevance.key(last.state) == lead.node.key
        ):
            flaw = self._blame.lock(lead.node, played)
        else:
            flaw = None
        if flaw is None:
            return None
        [problem] = self._adventure.manuscript.locate([flaw])
        return evolve(problem, replay=Replay(replay.seed, replay.rolls[: dice.used], last.answers))
