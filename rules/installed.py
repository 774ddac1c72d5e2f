"""Finding rulesets: the packages in `rules`, and those of other distributions."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import rules
from rules.names import fold
from rules.prompts import Refused
from rules.ruleset import AnyRuleset

DEFAULT = "kaernest"
NONE = "none"
RULEBOOK = "rulebook.toml"
ENTRY_POINTS = "solo.rulesets"


def ruleset_names() -> list[str]:
    return list(_our_own() | _plugged_in())


def games() -> list[str]:
    """The rulesets that have heroes and dice."""
    return [name for name in ruleset_names() if name != NONE]


def is_ruleset(name: str) -> bool:
    return _package(name) is not None


def find_ruleset(name: str) -> AnyRuleset:
    """Raises Refused if it is installed but broken."""
    try:
        ruleset: AnyRuleset = import_module(f"{_package(name)}.ruleset").RULESET
    except Exception as error:  # it is anybody's code
        raise Refused(f'The ruleset "{name}" cannot be loaded: {error!r}.') from error
    return ruleset


def folder_of_ruleset(name: str) -> Path:
    """Where its rulebook is, and any starter."""
    spec = find_spec(f"{_package(name)}.ruleset")
    assert spec and spec.origin
    return Path(spec.origin).parent


def _package(name: str) -> str | None:
    return _our_own().get(fold(name)) or _plugged_in().get(fold(name))


def _our_own() -> dict[str, str]:
    found = (path for folder in rules.__path__ for path in Path(folder).glob(f"*/{RULEBOOK}"))
    return {path.parent.name: f"rules.{path.parent.name}" for path in sorted(found)}


def _plugged_in() -> dict[str, str]:
    from importlib.metadata import entry_points  # a fifth of start-up, which few games need

    return {fold(point.name): point.module for point in entry_points(group=ENTRY_POINTS)}
