"""Loading what a player names: an adventure or a table, and the files that they bring."""

import os
from pathlib import Path
from typing import TypeAlias

from solo.adventure.model import NO_EXTRAS, Adventure, Extras
from solo.loading.load import load_adventure
from solo.loading.sources import TABLE, find_adventure, read_source
from solo.table.loop import load_table

StrPath: TypeAlias = str | os.PathLike[str]


def load(adventure: StrPath, *, house_rules: StrPath | None = None) -> Adventure:
    """A bundled adventure's id, a folder, a .toml file, or `table:RULESET` for free play.

    Raises Unplayable with every problem in it, or FileProblem if it cannot be read.
    """
    return load_from(os.fspath(adventure), extras_from(house_rules))


def load_from(location: str, extras: Extras = NO_EXTRAS) -> Adventure:
    """A bundled adventure's id, a path, or a table."""
    if location.startswith(TABLE):
        return load_table(location.removeprefix(TABLE), extras)
    return load_adventure(find_adventure(location), extras)


def extras_from(
    house_rules: StrPath | None = None, hero: StrPath | None = None, tables: StrPath | None = None
) -> Extras:
    """`hero` is taken for a file if it looks like one."""
    is_file = hero and (str(hero).lower().endswith(".toml") or Path(hero).is_file())
    files = (house_rules, hero if is_file else None, None, tables)
    return Extras(*(read_source(Path(file)) if file else None for file in files))
