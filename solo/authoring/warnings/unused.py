"""Warnings of what nothing names: a writer's things, and entries that house rules add."""

import re
from collections.abc import Iterator

from rules.names import fold
from rules.schema import Code, Flaw
from solo.adventure.model import Adventure, OwnEntry


def unused_things(adventure: Adventure) -> Iterator[Flaw]:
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


def unnamed_entries(adventure: Adventure) -> Iterator[Flaw]:
    """The adventure must have its manuscript."""
    words = _words_in_scripts(adventure) if adventure.own_rules else set()
    for entry in adventure.own_rules:
        if entry.name not in words and not _is_used(adventure, entry):
            yield Flaw(Code.UNUSED, _warning(entry), entry.path)


def likely_slips(adventure: Adventure) -> Iterator[str]:
    """For house rules that a player brought, which `solo check` never sees."""
    own_files = {source.name for source in adventure.sources}
    for entry in adventure.own_rules:
        is_brought = entry.path[0] not in own_files
        if is_brought and not _is_used(adventure, entry) and entry.may_have_meant():
            yield f"{entry.path[0]}: {_warning(entry)}"


def _warning(entry: OwnEntry) -> str:
    added = f'This adds "{entry.name}" to the rulebook\'s {".".join(entry.table)}'
    return f"{added}, and nothing uses it. {entry.may_have_meant() or 'Use it, or remove it.'}"


def _is_used(adventure: Adventure, entry: OwnEntry) -> bool:
    if any((kind, entry.name) in adventure.named for kind in entry.kinds):
        return True
    if entry.table == ("conditions",):  # one with a weight is offered in bargains
        return bool(adventure.rulebook.conditions[entry.name].weight)
    if adventure.header.custom_heroes and not entry.kinds and not entry.may_have_meant():
        return True  # no script can name it, but the builder may offer it
    people = () if entry.kinds else adventure.characters.values()
    return any(entry.name in map(fold, person.tags) for person in people if person)


def _words_in_scripts(adventure: Adventure) -> set[str]:
    """The loader keeps no count of `hero.NAME`, or of plain text in quotes, such as a Tag."""
    manuscript = adventure.manuscript
    code = [source for source, _, _ in manuscript.conditions]
    code += [source for source, _ in manuscript.effects]
    code += [part for text, _ in manuscript.texts for part in re.findall(r"{[^{}]*", text.source)]
    found = re.findall(r"""hero\.(\w+)|["']([\w -]+)["']""", "\n".join(code))
    return {fold(field or quoted) for field, quoted in found}
