"""What went wrong in a replay, in a writer's words, and the line to look at."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise

from rules.bargain import Paid
from rules.prompts import FAULTS
from rules.schema import Code, Flaw, KeyPath
from solo.adventure.manuscript import plain_path
from solo.adventure.reach import distances, reversed_graph
from solo.authoring.deep.facts import Fact, Kind
from solo.authoring.deep.outline import END, Guard, Outline, Part, standing
from solo.authoring.deep.replay import Stop
from solo.authoring.deep.search import Node, ahead_of
from solo.authoring.deep.settled import Reach, fails, reach, shut_for_good
from solo.script.parse import parse_expression
from solo.script.scope import Flaws
from solo.story.menu import choice_of

STATES_ASKED = 200  # of a lock, whether a condition holds in any


class Blame:
    def __init__(self, outline: Outline) -> None:
        self._outline, self._adventure = outline, outline.adventure
        self._to_end = distances(reversed_graph(outline.graph), [END])
        scripts = self._adventure.manuscript.scripts
        self._written = {plain_path(script.path): script.path for script in scripts}

    def fault(self, stop: Stop) -> Flaw:
        """At the one script of its scene or choice that could fail, if there is just one."""
        state, error = stop.state, stop.error
        assert error is not None
        parts = [part for node in self._outline.nodes.values() for part in node.all()]
        here = [part for part in parts if part.trial and part.trial.place == state.place]
        path = state.scene.origin
        if error.kind == "error" and here and here[0].trial:
            risks = [risk for part in here[0].all() for risk in part.risks]
            path = risks[0] if len(risks) == 1 else here[0].trial.origin
        return Flaw(Code.FAILS, str(error), self._as_written(path))

    def always(self, source: str, played: Sequence[Stop]) -> Flaw:
        path = next(
            script.path
            for script in self._adventure.manuscript.of(bool)
            if script.source == source and plain_path(script.path)[1:3] == ("adventure", "always")
        )
        message = f'`{source}` is false in the scene "{played[-1].state.scene.id}"'
        change = self._last_change(source, played)
        message += f": {change[1]}." if change else ", from the start of the game."
        return Flaw(Code.ALWAYS, message, path)

    def blocker(self, node: Node) -> tuple[Guard, Part] | None:
        """The condition that never holds in a lock, and that is nearest to an ending."""
        assert node.state is not None
        found = shut_for_good(self._outline, node.state)
        if found is None:
            states = [each.state for each in islice(ahead_of(node), STATES_ASKED) if each.state]

            def bars(guard: Guard, _: Reach) -> bool:
                return all(fails(self._outline, guard, state) for state in states)

            found = reach(self._outline, standing(node.state), bars)
        onward = [_targets(part) - found.nodes for _, part in found.barred]
        ranked = [
            (min(steps), not guard.whole, number)
            for number, (guard, _) in enumerate(found.barred)
            if (steps := [self._to_end[name] for name in onward[number] if name in self._to_end])
        ]
        return found.barred[min(ranked)[2]] if ranked else None

    def lock(self, node: Node, played: Sequence[Stop]) -> Flaw:
        scene = played[-1].state.scene
        message = f'No ending can be reached from the scene "{scene.id}"'
        entered = f"after {_step(*played[-2:])}" if len(played) > 1 else "where the game starts"
        if (blocker := self.blocker(node)) is None:
            return Flaw(Code.SOFT_LOCK, f"{message}, {entered}. Give it a way on.", scene.origin)
        guard, part = blocker
        change = self._last_change(guard.source, played)
        if change is None or change[0] is not played[-1]:
            message += f", {entered}"
        way = f"The choice {part.trial.place}" if part.trial else "The way on"
        if not guard.whole:
            message += f". {way} can be taken only once"
        else:
            needed = guard.source if guard.wanted else _negated(guard.source)
            message += f". {way} needs `{needed}`"
        message += f", and {change[1]}." if change else ", which can no longer come true."
        return Flaw(Code.SOFT_LOCK, message, self._as_written(guard.path))

    def _as_written(self, path: KeyPath) -> KeyPath:
        return self._written.get(plain_path(path), path)

    def _last_change(self, source: str, played: Sequence[Stop]) -> tuple[Stop, str] | None:
        """The last step that changed anything which a condition reads, and what it did."""
        terms = list(self._terms(parse_expression(source)))
        for before, after in reversed(list(pairwise(played))):
            for term, fact in terms:
                with suppress(Flaws, *FAULTS):
                    value = self._outline.scripts.compiled(term, None)
                    if (old := value(before.state)) != (new := value(after.state)):
                        deed = self._deed(term, fact, old, new, after)
                        return after, f"{deed} at {_step(before, after)}"
        return None

    def _terms(self, node: ast.AST) -> Iterator[tuple[str, Fact]]:
        if fact := self._outline.scripts.fact(node):
            yield ast.unparse(node), fact
        else:
            for child in node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node):
                yield from self._terms(child)

    def _deed(self, term: str, fact: Fact, old: object, new: object, stop: Stop) -> str:
        bargain = " in a bargain" if any(isinstance(each, Paid) for each in stop.events) else ""
        if fact.kind is Kind.ITEM and not (old and new):
            name = self._adventure.rulebook.items[fact.name].name
            lost = f"given up{bargain}" if bargain else "lost"
            return f"{name} was {'gained' if new else lost}"
        if fact.kind is Kind.COMPANION:
            name = self._adventure.characters[fact.name].name
            return f"{name} {'joined' if new else 'left'} the hero{bargain}"
        if term.startswith("chose(") and not old:
            return "that choice was taken"
        return f"{term} went from {_shown(old)} to {_shown(new)}{bargain}"


def _targets(part: Part) -> set[str]:
    return {name for each in part.all() for _, name in each.leads}


def _step(before: Stop, after: Stop) -> str:
    if after.answer.startswith("/"):
        return f"the command {after.answer[1:]} in {before.state.scene.id}"
    return choice_of(before.state, after.answer).place


def _negated(source: str) -> str:
    plain = isinstance(parse_expression(source), ast.Name | ast.Call | ast.Attribute)
    return f"not {source}" if plain else f"not ({source})"


def _shown(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else repr(value)
