"""The graph of a game's states, grown the most novel first, and the locks that it proves."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from math import log2

from attrs import Factory, define, frozen

from rules.dice import Dice
from rules.schema import Code
from solo.authoring.deep.outline import Outline
from solo.authoring.deep.relevance import Relevance
from solo.authoring.deep.settled import shut_for_good
from solo.authoring.deep.ways import Move, Mover, Trace, Way
from solo.story.always import broken_always
from solo.story.state import State

# These bound the memory, whatever the time limit.
MOST_HELD = 5_000_000  # values in the states that are kept whole, and ways in unfinished moves
MOST_EDGES = 500_000

FIRST_TURN = 4  # ways of each move; each later turn is as long as all before it
LONGEST_TURN = 1000
FOREGONE_WAYS = 200  # of a move whose outcome cannot matter, in case the rules themselves fail
ROUND = 400  # ways between two looks for a lock, at the least
CHASE = 1200  # ways spent in looking for an ending from one state
DICE_TO_A_WAY = 6  # a way with so many more dice, such as a fight, counts as one more
FEW_VALUES = 8  # of one thing at one scene; past these, a new one is less of a novelty
STATE_SIZE = 100  # as so many values, apart from its variables and counts


@define(eq=False)
class Node:
    key: bytes
    state: State | None  # None at the start, and once it is of no more use
    rank: int  # the lower, the more novel
    parent: "tuple[Node, Trace] | None" = None  # the way by which `state` came
    foregone: bool = False
    moves: list[Move] | None = None  # those that have ways left; None until its first turn
    effort: int = 0
    sampled: bool = False
    onward: "dict[Node, Trace]" = Factory(dict)
    back: "list[Node]" = Factory(list)
    free: bool = False  # an ending can be reached, or a fault, which is reported for itself
    shut: bool = False

    @property
    def finished(self) -> bool:
        return self.moves == []


@frozen(eq=False)
class Lead:
    """Something amiss: at a node, or one way on from it."""

    code: Code
    node: Node
    last: Trace | None = None
    about: str = ""  # the fault's message, or the condition that is broken


def length(trace: Trace) -> float:
    """How much it adds to a replay. Each rare draw makes a seed harder to find."""
    rarity = sum([log2(total / len(numbers)) for numbers, total in trace.draws])
    return len(trace.answers) + len(trace.rolls) / 10 + 3 * rarity


class Search:
    def __init__(
        self,
        outline: Outline,
        relevance: Relevance,
        seed: int | None = None,
        locks: Collection[bytes] = (),
    ) -> None:
        """With a `seed` it sees only that seed's draws, and so takes its `locks` as given."""
        self.outline, self.relevance, self.seed = outline, relevance, seed
        self.start = Node(b"", None, 1)
        self.nodes: dict[bytes, Node] = {}
        self.faults: dict[tuple[Code, str], Lead] = {}
        self.locked: set[Node] = set()
        self.sampled: set[str] = set()
        self.effort = 0  # in ways, and not in seconds, so that every run goes alike
        self.mover, self._locks = Mover(outline, relevance, seed), locks
        self._order = count()
        self._waiting = [(0, next(self._order), self.start)]
        self._suspects: list[tuple[int, int, Node]] = []
        self._values: dict[Hashable, set[Hashable]] = defaultdict(set)
        self._crowd: Counter[str] = Counter()
        self._held = self._edges = 0
        self._allowed: Callable[[], bool] = lambda: False

    @property
    def finished(self) -> bool:
        return not self._waiting

    @property
    def full(self) -> bool:
        return self._held > MOST_HELD or self._edges > MOST_EDGES

    def run(self, go_on: Callable[[], bool]) -> None:
        """Search until all is seen, or soon after something is found. `go_on` is asked often."""
        self._allowed = go_on
        enough, owed = None, 0
        while self._waiting and self._go_on() and (enough is None or self.effort < enough):
            size = ROUND + len(self.nodes) // 4
            self._widen(self.effort + size)
            owed += size // 3 + self.effort
            self._chase(owed)
            owed = min(0, owed - self.effort)  # a chase may run over, and the next ones wait
            self._find_locks()
            if enough is None and (self.faults or self.locked):
                enough = self.effort + CHASE
        self._find_locks()

    def leads(self) -> list[Lead]:
        """Each fault, and each lock that is entered from outside one."""
        entries = [
            Lead(Code.SOFT_LOCK, node)
            for node in self.nodes.values()
            if node in self.locked and not self.locked.issuperset(node.back)
        ]
        return [*self.faults.values(), *entries]

    def doubts(self) -> list[Node]:
        """Where no ending was found, though only sampling keeps that from being certain."""
        open_ = [node for node in self.nodes.values() if node.free or not node.finished]
        clear = _behind([*open_, *self.locked])
        return [node for node in self.nodes.values() if node not in clear]

    def _go_on(self) -> bool:
        return self._allowed() and not self.full

    def _widen(self, until: int) -> None:
        while self._waiting and self.effort < until and self._go_on():
            node = heappop(self._waiting)[2]
            self._take_turn(node)
            if not node.finished:
                heappush(self._waiting, (node.rank * (node.effort + 8), next(self._order), node))

    def _chase(self, until: int) -> None:
        """Look for an ending from the most novel states that have none yet."""
        while self._suspects and self.effort < until and self._go_on():
            suspect = heappop(self._suspects)[2]
            if not suspect.free and suspect not in self.locked:
                # Even one that is shut in is played for a while, in case the rules have a way out.
                self._try_shutting(suspect)
                self._follow(suspect, self.effort + (ROUND if suspect.shut else CHASE))

    def _follow(self, suspect: Node, until: int) -> None:
        waiting, met = deque([suspect]), {suspect}
        while waiting and not suspect.free and self.effort < until and self._go_on():
            self._take_turn(node := waiting.pop())
            if not node.finished:
                waiting.appendleft(node)
            new = [other for other in node.onward if other not in met and not other.shut]
            met.update(new)
            waiting += sorted(new, key=lambda other: -other.rank)

    def _try_shutting(self, node: Node) -> None:
        """Mark it, and each state before it that is shut in too."""
        while node.state and node.parent and not node.free and not node.shut:
            if not (node.key in self._locks or shut_for_good(self.outline, node.state)):
                return
            node.shut, node = True, node.parent[0]

    def _find_locks(self) -> None:
        unsure = [node for node in self.nodes.values() if not node.free]
        if self.finished:
            for node in [node for node in unsure if node.sampled and not node.back[0].shut]:
                self._try_shutting(node)
        in_full = self.seed is None
        exits = [n for n in unsure if not (n.shut or (in_full and n.finished and not n.sampled))]
        self.locked = {*unsure} - _behind(exits, stop=lambda node: node.free or node.shut)

    def _take_turn(self, node: Node) -> None:
        if node.moves is None:
            node.moves = self.mover.moves(node.state)
        for move in node.moves:
            for _ in range(min(max(FIRST_TURN, move.tried), LONGEST_TURN)):
                if way := move.next_way():
                    self._arrive(node, way)
                effort = 1 + (len(way.trace.rolls) // DICE_TO_A_WAY if way else 0)
                node.effort += effort
                self.effort += effort
                self._held += 1
                move.finished |= node.foregone and move.tried >= FOREGONE_WAYS
                if move.finished or not self._go_on():
                    break
            if move.finished:
                self._held -= move.tried
            if move.sampled and not node.foregone:
                node.sampled = True
                self.sampled.add(move.sampled)
            if not self._go_on():
                break
        node.moves = [move for move in node.moves if not move.finished]
        self._let_go(node)

    def _arrive(self, source: Node, way: Way) -> None:
        state, trace = way.state, way.trace
        if way.error:
            self._note(Lead(Code.FAILS, source, trace, str(way.error)))
        elif broken := broken_always(state):
            self._note(Lead(Code.ALWAYS, source, trace, broken))
        if way.error or state.ending:
            self._set_free(source)
            return
        key = self.relevance.key(state)
        node = self.nodes.get(key) or self._add(key, state, source, trace)
        if node not in source.onward:
            self._edges += 1
            node.back.append(source)
        if node not in source.onward or length(trace) < length(source.onward[node]):
            source.onward[node] = trace
        if node.free:
            self._set_free(source)

    def _note(self, lead: Lead) -> None:
        known = self.faults.setdefault((lead.code, lead.about), lead)
        if known.node is lead.node and known.last and lead.last:
            shorter = length(lead.last) < length(known.last)
            self.faults[lead.code, lead.about] = lead if shorter else known

    def _add(self, key: bytes, state: State, source: Node, trace: Trace) -> Node:
        state = state.fork(Dice(0))  # without all that the run holds
        foregone = self.relevance.ahead(state).foregone
        node = Node(key, state, self._rank(state), (source, trace), foregone, free=foregone)
        self.nodes[key] = node
        self._held += _size(state)
        heappush(self._waiting, (node.rank * 8, next(self._order), node))
        heappush(self._suspects, (node.rank, next(self._order), node))
        return node

    def _rank(self, state: State) -> int:
        """A value that is new to the scene puts a state first, unless that thing has had many."""
        scene = state.scene.id
        self._crowd[scene] += 1
        rank = 8 * self._crowd[scene]
        for feature, value, dullness in self.relevance.features(state):
            if value not in (seen := self._values[scene, feature]):
                seen.add(value)
                self._held += 2
                rank = min(rank, dullness * (1 + len(seen) // FEW_VALUES))
        return rank

    def _set_free(self, node: Node) -> None:
        for each in () if node.free else _behind([node], stop=lambda other: other.free):
            each.free = True
            self._let_go(each)

    def _let_go(self, node: Node) -> None:
        if node.free and node.finished and node.state:
            self._held -= _size(node.state)
            node.state = None


def ahead_of(node: Node) -> Iterator[Node]:
    """Itself and all that it is known to lead to, the nearest first."""
    found, met = [node], {node}
    for each in found:  # which grows
        yield each
        found += [other for other in each.onward if other not in met]
        met.update(each.onward)


def _behind(nodes: Iterable[Node], stop: Callable[[Node], bool] = lambda _: False) -> set[Node]:
    """These, and all that lead to one of them by way of none at which to `stop`."""
    waiting = list(nodes)
    found = set(waiting)
    while waiting:
        for other in waiting.pop().back:
            if other not in found and not stop(other):
                found.add(other)
                waiting.append(other)
    return found


def _size(state: State) -> int:
    return STATE_SIZE + len(state.vars) + len(state.counts)
