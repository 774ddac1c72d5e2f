"""`solo check`: the loader's errors, and warnings of what is certainly amiss but can be played."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from math import inf
from pathlib import Path

from rules.classes import readonly
from rules.names import counted, fold, listed, nearest
from rules.schema import Code
from solo.adventure.load import NO_EXTRAS, load_adventure
from solo.adventure.manuscript import Manuscript
from solo.adventure.model import Adventure
from solo.adventure.problems import Finding, Problem, Unplayable
from solo.adventure.scenes import Choice
from solo.authoring.stranded import never_back, used_up
from solo.authoring.values import Possible
from solo.graph.edges import (
    CALLS,
    RETURNED,
    distances,
    edges_of,
    reversed_graph,
    successors,
    traps,
    trials,
)

MOST_NAMED = 8  # scenes in one message


@readonly
class Review:
    problems: list[Problem]
    adventure: Adventure | None  # None if it has errors
    by_scene: dict[str, list[Problem]]

    def __str__(self) -> str:
        severities = Counter(problem.severity for problem in self.problems)
        verdict = (
            listed([counted(n, kind) for kind, n in sorted(severities.items())]) or "No problems"
        )
        return "\n".join(
            [
                *map(str, self.problems),
                f"{verdict}.",
                *([_size(self.adventure)] if self.adventure else []),
            ]
        )


def review(path: Path) -> Review:
    manuscript = Manuscript()
    try:
        adventure = load_adventure(path, NO_EXTRAS, manuscript)
    except Unplayable as error:
        partial, errors = error.partial, error.problems
        found = list(_despite_errors(partial, errors)) if partial and partial.header else []
        return Review(sorted({*errors, *manuscript.locate(found)}), None, {})
    found = [
        *_unused(adventure),
        *_never_true(adventure),
        *_dead_ways(adventure),
        *_impossible(adventure),
    ]
    problems, by_scene = manuscript.locate(found), dict[str, list[Problem]]()
    for finding, problem in zip(found, problems, strict=True):
        if fold(finding.path[1]) == "scene":
            by_scene.setdefault(finding.path[2], []).append(problem)
    return Review(sorted(set(problems)), adventure, by_scene)


def _size(adventure: Adventure) -> str:
    prose = re.sub(r"\{(?:if|elif|else|end)\b[^{}]*\}", " ", " ".join(adventure.manuscript.texts))
    counts = {
        "scene": len(adventure.scenes),
        "choice": sum(isinstance(trial, Choice) for trial in trials(adventure)),
        "word": len(prose.split()),
        "ending": sum(bool(scene.ending) for scene in adventure.scenes.values()),
    }
    return ", ".join(counted(count, noun) for noun, count in counts.items()) + "."


def _despite_errors(adventure: Adventure, errors: list[Problem]) -> Iterator[Finding]:
    """With some tables unread, only a thing that nothing names is sure to be unused.

    Nothing is sure if a key or an effect was not understood, since it may name or set anything.
    """
    suggested = " ".join(error.message for error in errors)
    unsure = adventure.manuscript.lost_effects or any(
        error.code in (Code.SYNTAX, Code.UNKNOWN_KEY, Code.WRONG_TYPE, Code.TOO_LARGE)
        for error in errors
    )
    if unsure:
        return
    yield from _never_true(adventure)
    for finding in _unused(adventure, scenes=True):
        if f'"{finding.path[-1]}"' not in suggested:
            yield finding


def _unused(adventure: Adventure, *, scenes: bool = False) -> Iterator[Finding]:
    used = adventure.scope.names.used
    for (kind, name), path in adventure.manuscript.things.items():
        if (kind, name) in used or (kind == "variable" and ("text variable", name) in used):
            continue
        if kind == "scene" and scenes and (scene := adventure.scenes[name]) and not scene.tags:
            yield _unreachable(adventure, name)
        staked = kind == "clock" and adventure.clocks[name] and adventure.clocks[name].stake
        offered = kind == "drive" and adventure.header.custom_heroes
        if kind not in ("scene", "hero") and not staked and not offered:
            yield Finding(
                Code.UNUSED, f'Nothing uses the {kind} "{name}". Use it, or remove it.', path
            )


def _unreachable(adventure: Adventure, name: str) -> Finding:
    scene, advice = adventure.scenes[name], "Add a way there, or remove it."
    # A slip in a choice's header makes a new scene, with nothing in it but that choice.
    bare = scene.choice and not (scene.text or scene.title)
    if bare and (near := nearest(name, [other for other in adventure.scenes if other != name])):
        advice = f'Did you mean "{near}"? If not, add a way there.'
    return Finding(Code.UNREACHABLE, f'Nothing leads to the scene "{name}". {advice}', scene.origin)


def _never_true(adventure: Adventure) -> Iterator[Finding]:
    manuscript, scenes = adventure.manuscript, adventure.scenes
    variables = {name: first for name, first in adventure.vars.items() if first is not None}
    possible = Possible(variables, _always_zero(adventure))
    for kind, name in adventure.scope.names.used:
        if kind == "text variable":  # filled in by an ask
            possible.anything(name)
    times: Counter[str] = Counter()
    for source, path in manuscript.effects:
        scene = (
            scenes.get(path[2])
            if len(path) > 4 and path[1] == "scene" and path[3] == "choice"
            else None
        )
        times[source] += 1 if scene and scene.choice[path[4]].once else inf  # type: ignore[assignment]
    for source, count in times.items():
        possible.learn(source, count)
    never_true = cache(possible.never_true)
    for source, path, offset in manuscript.conditions:
        if never_true(source):
            message = f"`{source.strip()}` can never be true: nothing in the adventure makes it so."
            yield Finding(Code.NEVER_TRUE, message, path, offset)


def _always_zero(adventure: Adventure) -> Iterator[tuple[str, str]]:
    """Items that no hero can come by, people who never join, and clocks that never move."""
    effects = fold(" ".join({source for source, _ in adventure.manuscript.effects}))
    sheets = [*adventure.heroes.values(), *adventure.characters.values()]
    if all(sheets) and not adventure.header.custom_heroes:
        carried = {item for sheet in sheets for item in sheet.items}
        yield from (
            ("has", fold(name))
            for name in adventure.items
            if name not in carried and not _calls(effects, "give", name)
        )
    yield from (
        ("along", fold(name)) for name in adventure.characters if not _calls(effects, "join", name)
    )
    for name, clock in adventure.clocks.items():
        if clock and not clock.stake and not _calls(effects, "tick", name):
            yield "clock", fold(name)


def _calls(folded_effects: str, function: str, thing: str) -> bool:
    return bool(
        re.search(rf"{function}_*\(_*['\"]_*{re.escape(fold(thing))}_*['\"]", folded_effects)
    )


def _dead_ways(adventure: Adventure) -> Iterator[Finding]:
    scenes, edges = adventure.scenes, edges_of(adventure)
    onward = successors(edges)
    forward = {name: targets for name, targets in onward.items() if name != RETURNED}
    reached = distances(forward, filter(None, [adventure.header.start, adventure.header.taken_out]))
    included = distances({name: scene.include for name, scene in scenes.items()}, reached)
    yield from (_unreachable(adventure, name) for name in scenes if name not in included)

    called = distances(forward, [edge.target for edge in edges if edge.kind in CALLS])
    for name in dict.fromkeys(e.source for e in edges if e.target == RETURNED and e.kind == "goto"):
        if name in reached and name not in called:
            message = (
                f'The scene "{name}" has a return, but no call can lead to it. '
                "Lead to it with call in place of goto, or replace its return with a goto."
            )
            yield Finding(Code.TRAP, message, scenes[name].origin)

    trapped = {name for name in traps(adventure, onward) if name in reached}
    sound = reached.keys() & scenes.keys() - trapped
    yield from used_up(adventure, edges, sound)
    yield from never_back(adventure, edges, sound)

    within = {name: onward[name] & trapped for name in trapped}
    back = reversed_graph(within)
    both_ways = {name: within[name] | back[name] for name in trapped}
    for name in [name for name in scenes if name in trapped]:
        if name in trapped:
            group = sorted(distances(both_ways, [name]), key=reached.__getitem__)
            trapped -= set(group)
            named = [f'"{each}"' for each in group[:MOST_NAMED]] + [
                f"{len(group) - MOST_NAMED} more"
            ] * (len(group) > MOST_NAMED)
            yield Finding(
                Code.TRAP,
                f"No ending can be reached from {listed(named)}. Add a way out.",
                scenes[name].origin,
            )


def _impossible(adventure: Adventure) -> Iterator[Finding]:
    """Silent if a hero could be other than the writer's, or could grow."""
    grows = any(
        "xp" in source.lower() or "learn" in source.lower()
        for source, _ in adventure.manuscript.effects
    )
    if grows or adventure.header.custom_heroes:
        return
    ruleset, rulebook = adventure.ruleset, adventure.rulebook
    sheets = [ruleset.new_sheet(rulebook, hero) for hero in adventure.heroes.values()]
    for sheet in sheets:
        sheet.items |= dict.fromkeys(
            [name for kind, name in adventure.manuscript.things if kind == "item"], 1
        )
    passable = cache(
        lambda terms: any(
            sheet.xp or ruleset.could_pass(rulebook, sheet, terms) for sheet in sheets
        )
    )
    for trial in trials(adventure):
        if trial.check and not passable(trial.check.terms):
            message = "No hero can pass this check, whatever they roll or spend. Make it easier."
            yield Finding(Code.IMPOSSIBLE_CHECK, message, (*trial.origin, "check"))
