"""Reading a check from a short line, such as `stealth hard +dark cloak -wet floor`."""

import re
from collections.abc import Iterator
from typing import cast, get_args

from rules.names import fold, listed
from rules.prompts import Refused
from rules.schema import Ref
from solo.adventure.keys import keys_of
from solo.adventure.lookup import shown_names, take_name
from solo.adventure.model import Adventure
from solo.loading.toml.documents import Toml
from solo.script.scope import suggestion

_REASON = re.compile(r"(?:^|\s)([+!-])(?=\S)")
_NUMBER = re.compile(r"-?[0-9]{1,9}")
_TRUTHS = {"true": True, "false": False}
_NOT_BY_NAME = ("against", "help", "toward", "condition")  # these need their key said first


def check_table(adventure: Adventure, line: str) -> Toml:
    """The `check` table that a writer would have given."""
    shorthand = adventure.ruleset.shorthand
    terms, *signed = _REASON.split(line)
    table: Toml = {}
    words = terms.replace("=", " ").split()
    while words:
        key, value = _term(adventure, words)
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
    return table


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


def _term(adventure: Adventure, words: list[str]) -> tuple[str, str]:
    """Take one term off the front of `words`."""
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
        return key, take_name(shown_names(adventure, kinds), words)
    # A check's first keys say what is rolled.
    rolled = [key for key in keys_of(declared) if key in named.values()][:2]
    choices = {key: sorted(name for name in named if named[name] == key) for key in rolled}
    advice = "".join(f"The {key} can be {listed(names, 'or')}. " for key, names in choices.items())
    advice += "A check is like: check stealth hard +dark cloak -wet floor"
    raise Refused(f'"{words[0]}" means nothing in a check. {suggestion(words[0], named, advice)}')


def _kinds(annotation: object) -> Iterator[str]:
    for field in getattr(annotation, "SHORT", {}).values():
        yield from _kinds(keys_of(cast(type, annotation))[field].annotation)
    for arg in get_args(annotation):
        yield from arg.kinds if isinstance(arg, Ref) else _kinds(arg)
