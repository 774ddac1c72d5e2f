"""Finding the rulesets that are installed."""

from importlib import import_module
from pathlib import Path

import rules
from rules.ruleset import Ruleset

DEFAULT = "kaernest"
RULEBOOK = "rulebook.toml"


def rulebooks() -> dict[str, Path]:
    """Each ruleset's name and its rulebook: a ruleset is a package in `rules` that holds one."""
    found = (path for folder in rules.__path__ for path in Path(folder).glob(f"*/{RULEBOOK}"))
    return {path.parent.name: path for path in sorted(found)}


def find_ruleset(name: str) -> Ruleset:
    ruleset: Ruleset = import_module(f"rules.{name}.ruleset").RULESET
    return ruleset
