"""`solo check`: the loader's errors, and warnings of what is certainly amiss but can be played."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from attrs import frozen

from rules.names import counted, fold, listed
from rules.schema import Code, Flaw
from solo.adventure.choices import Choice
from solo.adventure.model import Adventure
from solo.adventure.problems import Problem, Unplayable
from solo.authoring.foreign_markup import foreign_markup
from solo.authoring.never_true import impossible, never_true, possible_in
from solo.authoring.own_rules import unnamed_entries
from solo.authoring.reachability import dead_ways, unreachable
from solo.authoring.slips import idle_actions, idle_choices, shadowed
from solo.authoring.unpaid import unpaid
from solo.graph.edges import edges_of, trials
from solo.loading.load import read_all
from solo.loading.sources import folder_of, read_sources
from solo.script.effects import Effects


@frozen(eq=False)
class Review:
    problems: list[Problem]
    adventure: Adventure | None  # None if it has errors
    by_scene: dict[str, list[Problem]]

    def __str__(self) -> str:
        return "\n".join([*map(str, self.problems), self.summary()])

    def summary(self) -> str:
        severities = Counter(problem.severity for problem in self.problems)
        counts = [counted(count, kind) for kind, count in sorted(severities.items())]
        lines = [f"{listed(counts) or 'No problems'}."]
        return "\n".join([*lines, _size(self.adventure)] if self.adventure else lines)


def review(path: Path) -> Review:
    try:
        adventure, errors = read_all(
            read_sources(path), keep_manuscript=True, folder=folder_of(path)
        )
    except Unplayable as error:
        adventure, errors = None, list(error.problems)
    if adventure is None or errors:
        warnings = (
            adventure.manuscript.locate(_despite_errors(adventure, errors)) if adventure else []
        )
        return Review(sorted({*errors, *warnings}), None, {})
    edges, possible = edges_of(adventure), possible_in(adventure)
    found = [
        *_unused(adventure),
        *unnamed_entries(adventure),
        *never_true(adventure, possible),
        *dead_ways(adventure, edges),
        *impossible(adventure),
        *idle_choices(adventure),
        *idle_actions(adventure),
        *shadowed(adventure, possible),
        *unpaid(adventure, edges),
        *_foreign(adventure),
        *adventure.manuscript.doubts,
    ]
    problems, by_scene = adventure.manuscript.locate(found), dict[str, list[Problem]]()
    for finding, problem in zip(found, problems, strict=True):
        if fold(finding.path[1]) == "scene":
            by_scene.setdefault(finding.path[2], []).append(problem)
    return Review(sorted(set(problems)), adventure, by_scene)


def _size(adventure: Adventure) -> str:
    written = " ".join(text.source for text, _ in adventure.manuscript.texts)
    prose = re.sub(r"\{(?:if|elif|else|end)\b[^{}]*\}", " ", written)
    counts = {
        "scene": len(adventure.scenes),
        "choice": sum(isinstance(trial, Choice) for trial in trials(adventure)),
        "word": len(prose.split()),
        "ending": sum(bool(scene.ending) for scene in adventure.scenes.values()),
    }
    return ", ".join(counted(count, noun) for noun, count in counts.items()) + "."


def _despite_errors(adventure: Adventure, errors: list[Problem]) -> Iterator[Flaw]:
    """With some tables unread, only a thing that nothing names is sure to be unused.

    Nothing is sure if a key or an effect was not understood, since it may name or set anything.
    """
    suggested = {name for error in errors for name in error.message.split('"')}
    unsure = any(each.compiled is None for each in adventure.manuscript.of(Effects)) or any(
        error.code in (Code.SYNTAX, Code.UNKNOWN_KEY, Code.WRONG_TYPE, Code.TOO_LARGE)
        for error in errors
    )
    if unsure:
        return
    yield from never_true(adventure, possible_in(adventure))
    named = adventure.named
    unnamed = [
        name
        for name, scene in adventure.scenes.items()
        if scene and not scene.tags and ("scene", name) not in named
    ]
    for finding in (*_unused(adventure), *unreachable(adventure, unnamed)):
        if finding.path[-1] not in suggested:
            yield finding


def _foreign(adventure: Adventure) -> Iterator[Flaw]:
    scenes = set(map(fold, adventure.scenes))
    variables = {fold(name) for kind, name in adventure.manuscript.things if kind == "variable"}
    found_in = cache(lambda source: foreign_markup(source, scenes, variables))
    for text, path in adventure.manuscript.texts:
        for message, offset in found_in(text.source):
            yield Flaw(Code.FOREIGN_MARKUP, message, path, offset)


def _unused(adventure: Adventure) -> Iterator[Flaw]:
    used, things = adventure.named, adventure.manuscript.things
    with_scenes = {path[0] for (kind, _), path in things.items() if kind == "scene"}
    for (kind, name), path in adventure.manuscript.things.items():
        if (kind, name) in used or (kind == "variable" and ("text variable", name) in used):
            continue
        staked = kind == "clock" and adventure.clocks[name] and adventure.clocks[name].stake
        offered = kind == "drive" and adventure.header.custom_heroes
        offered |= kind == "snippet" and path[0] not in with_scenes  # a stock, such as pronouns
        if kind not in ("scene", "hero", "command") and not staked and not offered:
            message = f'Nothing uses the {kind} "{name}". Use it, or remove it.'
            yield Flaw(Code.UNUSED, message, path)
