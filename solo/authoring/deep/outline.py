"""An adventure as parts that lead to each other, with the scripts and conditions of each.

It plays nothing. It says what could lie ahead of a state, and errs toward too much.
"""

import ast
from collections.abc import Iterable, Iterator, Mapping

import attrs
from attrs import Factory, define, frozen

from rules.names import fold
from rules.schema import KeyPath
from solo.adventure.choices import Checked, Choice, Route, Trial, WrittenCost, WrittenFlashback
from solo.adventure.functions import HEROS_NAME, paid_key
from solo.adventure.model import Adventure
from solo.adventure.scenes import Scene
from solo.adventure.ways import Draw, Move
from solo.authoring.deep.facts import COIN, SHEET, Fact, Kind
from solo.authoring.deep.scripts import Read, Scripts, Uses
from solo.graph.edges import OUT, Junction
from solo.script.effects import Effects
from solo.script.parse import parse_expression
from solo.script.runtime import source_of
from solo.script.text import Text
from solo.story.state import State

# Nodes that are not scenes. No id of a scene begins with a slash.
AT = "/at/"  # a scene, once it has been entered
ROUND = "/round/"
TABLE = "/table/"
ANYWHERE = "/anywhere/"
END = "/end/"


@frozen(eq=False)
class Guard:
    """One of the things that must be so for a part to be played."""

    source: str
    wanted: bool
    reads: frozenset[Read]
    path: KeyPath  # of the whole condition
    whole: str  # empty for a choice that is offered once


@define(eq=False)
class Part:
    """A scene, a choice, an outcome or the like."""

    guards: list[Guard] = Factory(list)
    uses: list[Uses] = Factory(list)
    risks: list[KeyPath] = Factory(list)  # where it might be a fault
    leads: list[tuple[Move, str]] = Factory(list)  # how it gets to each node
    within: list["Part"] = Factory(list)
    trial: Trial | None = None

    def all(self) -> Iterator["Part"]:
        yield self
        for part in self.within:
            yield from part.all()


def standing(state: State) -> tuple[str, ...]:
    """The nodes that a state at a choice goes on from, the first caller first."""
    nodes = []
    for scene, own in [
        *((call.scene, call.round) for call in state.calls),
        (state.scene, state.round),
    ]:
        nodes.append(AT + scene.id)
        while own:
            nodes.append(ROUND + own.place)
            own = own.outer
    return tuple(nodes)


def always_leaves(route: Route) -> bool:
    """Whether it leads away for good, however its conditions and dice go."""
    outcomes = [*route.results.values()] if isinstance(route, Trial) else []
    if _waits(route) or any(map(_waits, outcomes)):
        return False
    if route.then and route.then[-1].if_ is None and all(map(always_leaves, route.then)):
        return True
    return route.way is not None or (bool(outcomes) and all(map(always_leaves, outcomes)))


def _waits(route: Route) -> bool:
    """Whether the story may come back from where it leads."""
    waits = route.way is not None and route.way.move in (Move.CALL, Move.FLASHBACK, Move.OFFER)
    return waits or any(map(_waits, route.then))


class Outline:
    def __init__(self, adventure: Adventure) -> None:
        self.adventure, self.scripts = adventure, Scripts(adventure)
        self._fatal = {k for k, rule in adventure.rulebook.conditions.items() if rule.takes_out}
        self.nodes = {END: Part(), OUT: Part(leads=[(Move.GOTO, END)]), ANYWHERE: self._anywhere()}
        for scene in adventure.scenes.values():
            self._scene(scene)
        for place, each in adventure.rounds.items():
            within = [self._route(choice, choice.origin) for choice in each.route.choice.values()]
            self.nodes[ROUND + place] = Part(within=within + self._after(each.route, each.origin))
        for tag, scenes in adventure.tagged.items():
            self.nodes[Junction.TAG + tag] = Part(within=[*map(self._card, scenes)])
        for name, clock in adventure.clocks.items():
            path = (*adventure.manuscript.things["clock", name], "full")
            full = self._route(clock.full, path) if clock.full else Part()
            self.nodes[Junction.CLOCK + name] = full
        for name, table in adventure.tables.items():
            part = self.nodes[TABLE + name] = Part()
            self._read(part, table, adventure.manuscript.things["table", name], name)
        self.graph = {
            name: [target for part in node.all() for _, target in part.leads if target]
            for name, node in self.nodes.items()
        }

    def _anywhere(self) -> Part:
        adventure, part = self.adventure, Part()
        for test in adventure.header.always:
            part.uses.append(self.scripts.uses(test, True, None))
        self._read(part, (adventure.rulebook, adventure.characters, adventure.heroes), ())
        self._read(part, (adventure.facts, adventure.names), ())
        for name, clock in adventure.clocks.items():
            if clock.stake:  # even a command can lead to a bargain
                fact = Fact(Kind.CLOCK, name)
                part.uses.append(Uses(reads={Read(fact)} if clock.full else set(), changes={fact}))
                part.leads.append((Move.GOTO, Junction.CLOCK + name))
        return part

    def _scene(self, scene: Scene) -> None:
        menu, at = Junction.MENU + scene.id, AT + scene.id
        entry = self.nodes[scene.id] = self._route(scene, scene.origin)
        if scene.ending or not always_leaves(scene):
            entry.leads.append((Move.GOTO, END if scene.ending else at))
        self.nodes[menu] = Part(
            leads=[(Move.GOTO, Junction.MENU + name) for name in scene.include],
            within=[self._route(choice, choice.origin) for choice in scene.choice.values()],
        )
        self.nodes[at] = Part(leads=[(Move.GOTO, menu)], within=self._after(scene, scene.origin))

    def _after(self, choices: Route, path: KeyPath) -> list[Part]:
        outcomes = {"else": choices.else_, "next": choices.next}
        return [self._route(each, (*path, key)) for key, each in outcomes.items() if each]

    def _card(self, scene: Scene) -> Part:
        part = Part(self._guards(scene.if_, (*scene.origin, "if")), leads=[(Move.GOTO, scene.id)])
        if scene.once:
            part.uses.append(Uses(reads={Read(Fact(Kind.COUNT, scene.place), 0)}))
        return part

    def _route(self, route: Route | WrittenFlashback, path: KeyPath) -> Part:
        part = Part()
        for field in attrs.fields(type(route)):
            if field.init and field.name != "choice":
                self._read(part, getattr(route, field.name), (*path, field.name.rstrip("_")))
        for key in () if isinstance(route, Scene) else ("if_", "needs"):
            part.guards += self._guards(getattr(route, key, None), (*path, key.rstrip("_")))
        passed_over: list[Guard] = []
        for number, branch in enumerate(route.then):
            part.within.append(inner := self._route(branch, (*path, "then", number)))
            inner.guards += passed_over
            passed_over += self._guards(branch.if_, (*path, "then", number, "if"), wanted=False)
        if (way := route.way) and way.move is Move.OFFER:
            part.leads.append((Move.GOTO, f"{ROUND}{way.scene}"))
        elif way:
            if isinstance(target := way.scene, Draw):
                part.leads.append((way.move, Junction.TAG + fold(target.draw)))
                part.risks += [] if target.else_ else [path]
                target = target.else_ or Junction.TAG + fold(target.draw)
            part.leads.append((way.move, target))
        if isinstance(route, Trial):
            self._trial(part, route)
        return part

    def _trial(self, part: Part, trial: Trial) -> None:
        part.trial, count, path = trial, Fact(Kind.COUNT, trial.place), trial.origin
        part.uses.append(uses := Uses(steps={(count, 1)}))
        if trial.rolls:
            uses.reads.add(Read(SHEET))
        for foe in trial.fight.foes if trial.fight else ():  # who may be looted
            loot = self.adventure.characters[foe.who]
            uses.changes |= {Fact(Kind.ITEM, item) for item in loot.items}
            uses.changes |= {COIN} if loot.coin else set()
        if isinstance(trial, Choice):
            if trial.once or trial.flashback:
                uses.reads.add(read := Read(count, 0))
                source = f"chose({trial.name!r})"
                part.guards.append(Guard(source, False, frozenset([read]), (*path, "once"), ""))
            if trial.flashback:
                uses.reads.add(Read(SHEET))
            if trial.plays:
                uses.feeds.add((Read(count, 0), SHEET))
            if trial.ask:
                is_name = trial.ask.var == HEROS_NAME
                uses.changes.add(SHEET if is_name else Fact(Kind.VARIABLE, trial.ask.var))
        part.within += [self._route(each, (*path, key)) for key, each in trial.results.items()]
        part.within += [self._route(action, action.origin) for action in trial.action.values()]
        shared = {name: self.adventure.costs[name] for name in trial.costs}
        for name, cost in {**shared, **trial.cost}.items():
            part.within.append(self._counted(cost, cost.origin, paid_key(name)))
        for name, past in trial.prepared.items():
            key = f"prepared:{trial.place}.{fold(name)}"
            part.within.append(self._counted(past, (*path, "prepared", name), key))

    def _counted(self, offer: WrittenCost | WrittenFlashback, path: KeyPath, key: str) -> Part:
        part, count = self._route(offer, path), Fact(Kind.COUNT, key)
        repeats = isinstance(offer, WrittenCost) and offer.repeat
        part.uses.append(Uses(reads=set() if repeats else {Read(count, 0)}, steps={(count, 1)}))
        return part

    def _read(self, part: Part, value: object, path: KeyPath, table: str = "") -> None:
        """Add every script in a value, whatever class a ruleset has declared for it."""
        if isinstance(value, Text | Effects) or source_of(value):
            truth = path[-1:] in (("if",), ("needs",))
            uses = self.scripts.uses(value, truth, Fact(Kind.TABLE, table) if table else None)
            part.uses.append(uses)
            part.risks += [path] * uses.risky
            part.leads += [(Move.GOTO, node) for node in self._set_off_by(uses)]
        elif isinstance(value, Checked):
            self._read(part, value.terms, path)
        elif isinstance(value, str):
            if value in self._fatal and "check" in path[3:]:  # as what a critical failure brings
                part.leads.append((Move.GOTO, self.adventure.header.taken_out or OUT))
        elif not isinstance(value, Route | WrittenFlashback):
            for key, each in _members(value):
                self._read(part, each, (*path, key), table)

    def _set_off_by(self, uses: Uses) -> Iterator[str]:
        yield from (TABLE + name for name in sorted(uses.tables))
        yield from sorted(Junction.CLOCK + f.name for f in uses.changes if f.kind is Kind.CLOCK)
        if uses.harms:
            yield self.adventure.header.taken_out or OUT

    def _guards(self, test: object, path: KeyPath, *, wanted: bool = True) -> list[Guard]:
        if not (whole := source_of(test)):
            return []
        return [
            Guard(
                ast.unparse(node),
                truth,
                frozenset(self.scripts.reads(node, truth=True)),
                path,
                whole,
            )
            for node, truth in _all_of(parse_expression(whole), wanted)
        ]


def _all_of(node: ast.expr, wanted: bool) -> Iterator[tuple[ast.expr, bool]]:
    """The pieces of a condition, and what each must be if the whole is to be as wanted."""
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        yield from _all_of(node.operand, not wanted)
    elif isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And) is wanted:
        for piece in node.values:
            yield from _all_of(piece, wanted)
    else:
        yield node, wanted


def _members(value: object) -> Iterable[tuple[object, object]]:
    if isinstance(value, Mapping):
        return value.items()
    if isinstance(value, tuple):
        return enumerate(value)
    if attrs.has(declared := type(value)):
        names = [field.name for field in attrs.fields(declared) if field.init]
        return [(name.rstrip("_"), getattr(value, name)) for name in names]
    return ()
