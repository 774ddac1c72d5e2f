"""`solo check`: the loader's errors, and warnings of what is certainly amiss but can be played."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from attrs import frozen

from rules.names import counted, fold, listed
from rules.schema import Code, Flaw
from solo.adventure.choices import Choice
from solo.adventure.model import Adventure
from solo.adventure.problems import Problem, Unplayable
from solo.authoring.warnings.foreign_markup import foreign_texts
from solo.authoring.warnings.idle import idle_actions, idle_choices
from solo.authoring.warnings.impossible import impossible
from solo.authoring.warnings.never_true import never_true, possible_in
from solo.authoring.warnings.reachability import reachability, unreachable
from solo.authoring.warnings.shadowed import shadowed
from solo.authoring.warnings.unpaid import unpaid
from solo.authoring.warnings.unused import unnamed_entries, unused_things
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
        *unused_things(adventure),
        *unnamed_entries(adventure),
        *never_true(adventure, possible),
        *reachability(adventure, edges),
        *impossible(adventure),
        *idle_choices(adventure),
        *idle_actions(adventure),
        *shadowed(adventure, possible),
        *unpaid(adventure, edges),
        *foreign_texts(adventure),
        *adventure.manuscript.doubts,
    ]
    problems, by_scene = adventure.manuscript.locate(found), dict[str, list[Problem]]()
    for flaw, problem in zip(found, problems, strict=True):
        if fold(flaw.path[1]) == "scene":
            by_scene.setdefault(flaw.path[2], []).append(problem)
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
    for flaw in (*unused_things(adventure), *unreachable(adventure, unnamed)):
        if flaw.path[-1] not in suggested:
            yield flaw
