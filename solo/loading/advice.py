"""What to tell a writer whose key or value is in the wrong place. Only a mistake comes here."""

from collections.abc import Collection
from typing import cast

from attrs import has

from rules.names import fold, listed, nearest
from rules.rulebook import CommonRulebook
from rules.ruleset import Declarations
from rules.schema import KeyPath
from rules.sheet import Sheet
from solo.adventure.choices import OUTCOME_KEYS, Action, Choice, Outcome, Trial, WrittenCost
from solo.adventure.keys import keys_of
from solo.adventure.scenes import Ending, Scene
from solo.script.scope import suggestion

_ENDINGS = listed([f'"{ending}"' for ending in Ending], "or")
_NOUNS: dict[type, str] = {
    Scene: "a scene",
    Choice: "a choice",
    Action: "an action",
    WrittenCost: "a cost",
    Outcome: "an outcome",
}
_A_CHOICE = 'Give each choice a name: choice.north = { text = "Go north", goto = "a_scene" }'
# Other tools' words, which spelling would miss: the key that is meant, and what to write.
_OTHER_NAMES = {
    **dict.fromkeys(("target", "divert"), ("goto", 'Write goto = "a_scene".')),
    **dict.fromkeys(("choices", "options", "option", "links"), ("choice", _A_CHOICE)),
    "link": ("goto", f'To lead to a scene, write goto = "a_scene". {_A_CHOICE}'),
    "gather": ("next", 'What follows any of the choices is next = { say = "…" }'),
    "fallback": ("else", 'What happens when no choice is left is else = { say = "…" }'),
    "tunnel": ("call", 'Write call = "a_scene", and return = true in that scene.'),
    "sticky": ("once", "A choice stays on offer unless it has once = true."),
}


def header(path: KeyPath) -> str:
    return "[" + ".".join(key for key in path[1:] if isinstance(key, str)) + "]"


def last_key(path: KeyPath) -> str:
    return next(key for key in reversed(path) if isinstance(key, str))


def unknown_key(
    declared: type,
    value: object,
    path: KeyPath,
    declares: Declarations[CommonRulebook, Sheet, object],
    variables: Collection[str],
) -> tuple[str, str | None]:
    """The message, and the key that was probably meant."""
    key, keys, meant = path[-1], keys_of(declared), None
    nouns = {**_NOUNS, declares.check: "a check", declares.fight: "a fight"}
    here = next((nouns[each] for each in declared.__mro__[:-1] if each in nouns), None)
    ours, instead = _OTHER_NAMES.get(fold(key), ("", ""))
    if ours in keys and key not in variables:
        advice, meant = instead, ours
    elif "choice" in keys and isinstance(value, dict) and isinstance(value.get("text"), str):
        advice, meant = f"For a choice, write {header((*path[:-1], 'choice', key))}.", "choice"
    elif key in variables and (effects := [each for each in ("do", "enter") if each in keys]):
        advice = f'To set the variable, write {effects[0]} = "{key} = …".'
    else:
        advice = getattr(declared, "HINTS", {}).get(fold(key), "")
        if here and not advice:
            advice = _home(fold(key), declared, path, declares)
    if not advice:
        meant = nearest(key, keys)
        advice = suggestion(meant or key, keys)
    here = here or (header(path[:-1]) if path[2:] else "this file")
    return f'"{key}" is not a key of {here}. {advice}'.rstrip(), meant


def unknown_table(key: str, allowed: Collection[str]) -> str:
    if "scene" in allowed and fold(key).removesuffix("s") in ("passage", "knot"):
        return "Write each as a scene: [scene.some_id]."
    return suggestion(key, allowed)


def _home(
    key: str, declared: type, path: KeyPath, declares: Declarations[CommonRulebook, Sheet, object]
) -> str:
    """Where a key of a neighbouring table belongs."""
    if key == "ending":
        return 'Only a scene can end the story. Use goto, to a scene with ending = "win".'
    if fold(path[1]) != "scene":
        return ""
    if not issubclass(declared, Trial):
        if key in keys_of(Choice) and declared is not WrittenCost:
            return f"It goes outside {last_key(path[:-1])}, on a line of its own."
        return ""
    for name, inner in (("check", cast(type, declares.check)), ("fight", declares.fight)):
        if has(inner) and key in keys_of(inner):  # rules with no dice declare no check
            return f"It goes inside the braces of {name} = {{ … }}, or is written {name}.{key}."
    if key in keys_of(Scene):
        return f"It belongs to the scene, under {header(path[:3])}."
    if key in keys_of(Choice):
        return f"It belongs to a choice, under {header((*path[:3], 'choice', 'some_id'))}."
    return ""


def missing_key(key: str, path: KeyPath) -> str:
    return f"{header(path) if path[1:] else 'This file'} needs the key {key}."


def no_id(path: KeyPath) -> str:
    return f"This {last_key(path)} needs a name of its own, as in {header((*path, 'some_id'))}."


def for_wrong_type(value: object, path: KeyPath) -> str:
    key, in_scene = fold(last_key(path)), fold(str(path[1])) == "scene"
    if key == "ending":
        return f"Use {_ENDINGS}."
    if in_scene and key == "cost" and isinstance(value, str | list):
        return f'To name a shared cost, write costs = ["{value if type(value) is str else "…"}"].'
    if key in ("image", "cover"):
        return f'Write {key} = {{ file = "…", alt = "What it shows" }}.'
    if in_scene and key == "choice":
        return no_id(path)
    if isinstance(value, str) and (value.lower() in ("true", "false") or value.isdecimal()):
        return "Remove the quotes."
    return ""


def for_unknown_name(name: str, path: KeyPath) -> str:
    """An outcome that is only text names a scene, but a writer may take it for words to show."""
    if " " in name and (key := fold(last_key(path))) in OUTCOME_KEYS:
        return f'To show these words, write {key} = {{ say = "…", goto = "some_scene" }}.'
    return ""
