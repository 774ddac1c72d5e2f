"""Reading a check from a short line, such as `stealth hard +dark cloak -wet floor`."""

import re
from collections.abc import Iterator
from typing import cast, get_args

from rules.names import fold, listed
from rules.prompts import Refused
from rules.schema import Ref
from solo.adventure.keys import keys_of
from solo.adventure.model import Adventure
from solo.loading.toml.documents import Toml
from solo.script.scope import suggestion
from solo.story.notebook import PERSON, table_rules
from solo.story.state import State
from solo.table.finding import take_anyone, take_known

_REASON = re.compile(r"(?:^|\s)([+!-])(?=\S)")
_NUMBER = re.compile(r"-?[0-9]{1,9}")
_TRUTHS = {"true": True, "false": False}
_NOT_BY_NAME = ("against", "help", "toward", "condition")  # these need their key said first


def check_table(state: State, line: str) -> Toml:
    """The `check` table that a writer would have given."""
    shorthand = state.ruleset.shorthand
    terms, *signed = _REASON.split(line)
    table: Toml = {}
    words = terms.replace("=", " ").split()
    while words:
        key, value = _term(state, words)
        table[key] = int(value) if _NUMBER.fullmatch(value) else _TRUTHS.get(value, value)
    for sign, reason in zip(signed[::2], signed[1::2], strict=True):
        if _NUMBER.fullmatch(reason.strip()) and sign != "!" and "+1" in shorthand:
            table[shorthand["+1"]] = table.get(shorthand["+1"], 0) + int(sign + reason.strip())
        elif sign in shorthand:
            table.setdefault(shorthand[sign], []).append(reason.strip())
        else:
            raise Refused(f"These rules have nothing for {sign} to mean. Use + or -.")
    if "against" not in table and "usual" in shorthand:
        table.setdefault(shorthand["1"], shorthand["usual"])
    if isinstance(table.get("against"), str) and not state.notebook.is_old:
        resists = table_rules(state.adventure.header.rules)["resists"]
        if theirs := {
            key: resists[value]
            for key, value in table.items()
            if key not in _NOT_BY_NAME and isinstance(value, str) and value in resists
        }:
            table["against"] = {"foe": table["against"], **theirs}
    return table


def opponent_in(state: State, table: Toml) -> str | None:
    them = table.get("against", table.get("toward"))
    them = them["foe"] if isinstance(them, dict) else them
    return them if isinstance(them, str) and them in state.known.characters else None


def resistance_in(table: Toml) -> list[str]:
    """What the opponent rolls, if it is not what the hero does."""
    them = table.get("against")
    return [them[key] for key in them if key != "foe"] if isinstance(them, dict) else []


def what_is_rolled(adventure: Adventure, table: Toml) -> str:
    """Its dice go by this, so however else the same check is worded, they fall the same."""
    declared: type = adventure.ruleset.declares.check
    first_keys = sorted(list(keys_of(declared))[:2], key="attribute".__eq__)
    return next((fold(str(table[key])) for key in first_keys if key in table), "check")


def check_words(adventure: Adventure) -> dict[str, str]:
    """Each name that can stand by itself in a check, with the key that it fills."""
    declared: type = adventure.ruleset.declares.check
    found: dict[str, str] = {}
    for key, each in keys_of(declared).items():
        for kind in () if key in _NOT_BY_NAME else _kinds(each.annotation):
            found = {fold(name): key for name in adventure.scope.ids(kind)} | found
    return found


def _term(state: State, words: list[str]) -> tuple[str, str]:
    """Take one term off the front of `words`."""
    adventure = state.adventure
    declared: type = adventure.ruleset.declares.check
    named, word = check_words(adventure), fold(words[0])
    for length in (3, 2, 1):
        if (name := fold(" ".join(words[:length]))) in named and len(words) >= length:
            del words[:length]
            return named[name], name
    if _NUMBER.fullmatch(words[0]) and "1" in adventure.ruleset.shorthand:
        return adventure.ruleset.shorthand["1"], words.pop(0)
    key = "against" if word in ("vs", "vs.", "versus") else word
    if key in keys_of(declared) and len(words) > 1:
        del words[0]
        kinds = Ref(tuple(_kinds(keys_of(declared)[key].annotation)))
        is_anyone = PERSON in kinds.kinds and not _NUMBER.fullmatch(words[0])
        return key, (take_anyone if is_anyone else take_known)(state, kinds, words)
    # A check's first keys say what is rolled.
    rolled = [key for key in keys_of(declared) if key in named.values()][:2]
    choices = {key: sorted(name for name in named if named[name] == key) for key in rolled}
    advice = "".join(f"The {key} can be {listed(names, 'or')}. " for key, names in choices.items())
    advice += "A check is like: check stealth hard to slip by +dark cloak -wet floor"
    raise Refused(f'"{words[0]}" means nothing in a check. {suggestion(words[0], named, advice)}')


def _kinds(annotation: object) -> Iterator[str]:
    for field in getattr(annotation, "SHORT", {}).values():
        yield from _kinds(keys_of(cast(type, annotation))[field].annotation)
    for arg in get_args(annotation):
        yield from arg.kinds if isinstance(arg, Ref) else _kinds(arg)
