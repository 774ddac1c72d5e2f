"""Reading a check from a short line, such as `stealth hard +dark cloak -wet floor`."""

import re
from collections.abc import Collection, Iterator
from itertools import dropwhile
from typing import cast, get_args

from rules.names import fold, listed, nearest, title
from rules.prompts import Refused
from rules.schema import Ref, ref
from rules.spelling import ARTICLES
from solo.adventure.keys import keys_of
from solo.adventure.model import Adventure
from solo.loading.toml.documents import Toml
from solo.script.scope import suggestion
from solo.story.notebook import FOE, PERSON, table_rules
from solo.story.state import State
from solo.table.casting import Casting
from solo.table.finding import named_in, take_known

_REASON = re.compile(r"(?:^|\s)([+!-])(?=\S)")
_NUMBER = re.compile(r"-?[0-9]{1,9}")
_TRUTHS = {"true": True, "false": False}
_VERSUS = ("vs", "vs.", "versus")
_TOWARD = ("past", "on", "with", "from")
_AFTER_A_NAME = ("past", "into", "about", "that", "with", "on", "by", "through")
_NOT_BY_NAME = ("against", "help", "toward", "condition")  # these need their key said first
_WORD = re.compile(r"[^\s=,]+")
SURELY_A_SLIP = 75  # how near a lone word must be to a term, out of 100


def check_table(casting: Casting, terms: str, purpose: str, reasons: str) -> tuple[Toml, str]:
    """The `check` table that a writer would have given, and the aim in the player's own words."""
    state = casting.state
    shorthand, rules = state.ruleset.shorthand, table_rules(state.adventure.header.rules)
    table, aim = _terms(casting, terms, purpose)
    signed = _REASON.split(reasons)[1:]
    for sign, reason in zip(signed[::2], signed[1::2], strict=True):
        if _NUMBER.fullmatch(reason.strip()) and sign != "!" and "+1" in shorthand:
            table[shorthand["+1"]] = table.get(shorthand["+1"], 0) + int(sign + reason.strip())
        elif _NUMBER.fullmatch(reason.strip()):
            raise Refused(f"These rules have no {sign}{reason.strip()}. Give a reason, as in: +fog")
        elif sign in shorthand:
            table.setdefault(shorthand[sign], []).append(reason.strip(" ,"))
        else:
            raise Refused(f"These rules have nothing for {sign} to mean. Use + or -.")
    for each in rules["implied"]:
        if implied := getattr(state.rulebook, each["table"]).get(table.get(each["key"])):
            table.setdefault(each["needs"], implied)
    keys = [k for k in _rolled_keys(state.adventure) if k in check_words(state.adventure).values()]
    if keys and table.keys().isdisjoint(keys):
        raise Refused(f"This check needs a {listed(keys, 'or')}. {_advice(state.adventure)}")
    is_open = table.keys().isdisjoint(("against", "toward", shorthand.get("1")))
    rolled = what_is_rolled(state.adventure, table)
    if is_open and state.notebook.reads_loosely and rolled not in rules["unopposed"]:
        for key in _opponents(state, aim, is_talk=casting.is_talk):
            table.setdefault("against", key)
    if "against" not in table and "usual" in shorthand:
        table.setdefault(shorthand["1"], shorthand["usual"])
    if isinstance(table.get("against"), str) and not state.notebook.is_old:
        resists = rules["resists"]
        if theirs := {
            key: resists[value]
            for key, value in table.items()
            if key not in _NOT_BY_NAME and isinstance(value, str) and value in resists
        }:
            table["against"] = {"foe": table["against"], **theirs}
    usual = (rules["aims"].get(value) for value in table.values() if isinstance(value, str))
    return table, aim or next(filter(None, usual), title(rolled))


def _terms(casting: Casting, terms: str, purpose: str) -> tuple[Toml, str]:
    """The aim begins at the first word that is no term, or with the skill, as in `lie to Hobb`."""
    adventure = casting.state.adventure
    named, found = check_words(adventure), list(_WORD.finditer(terms))
    words = [each[0] for each in found]
    table: Toml = {}
    _take_terms(casting, words, table)
    taken = [fold(each[0]) for each in found[: len(found) - len(words)]]
    is_plain = len(table.keys() - {"against"}) == 1 and {*taken}.isdisjoint((*_VERSUS, "against"))
    is_to_someone = purpose and named_in(casting.state, " ".join(purpose.split()[1:2]))
    is_whole = is_plain and (words or "against" in table or taken[0] not in named or is_to_someone)
    start, end = found[len(taken)].start() if words else len(terms), len(terms)
    if late := next((n for n in range(1, len(words)) if _are_terms(adventure, words[n:])), 0):
        end, rest = found[len(taken) + late].start(), words[late:]
        _take_terms(casting, rest, table)
        purpose = " ".join([*rest, purpose])
    aim = f"{terms[0 if is_whole else start : end].rstrip(' ,')} {purpose}".strip()
    return table, aim.removeprefix("to ")


def _take_terms(casting: Casting, words: list[str], table: Toml) -> None:
    while words and (term := _term(casting, words, is_first=not table)):
        key, word = term
        casting.is_talk |= word in table_rules(casting.state.adventure.header.rules)["asks"]
        value = int(word) if _NUMBER.fullmatch(word) else _TRUTHS.get(word, word)
        if table.setdefault(key, value) != value:
            raise Refused(f"A check has one {key}, and this has {table[key]} and {value}.")


def _are_terms(adventure: Adventure, words: list[str]) -> bool:
    """After the aim, as in `climb the wall vs Hobb` or `climb the wall hard 2 successes`."""
    declared: type = adventure.ruleset.declares.check
    keys, measure = keys_of(declared), adventure.ruleset.shorthand.get("1", "")
    is_measure = check_words(adventure).get(fold(words[0])) == measure
    is_counted = _NUMBER.fullmatch(words[0]) and words[1:]
    is_closing = (is_measure or is_counted) and all(_is_term(word, keys) for word in words[1:])
    return fold(words[0]) in _VERSUS or bool(is_closing)


def _opponents(state: State, aim: str, *, is_talk: bool) -> list[str]:
    """Not the dead or the gone, nor a companion, unless they need talking round."""
    pages = state.notebook.pages
    return [
        key
        for key in named_in(state, aim)
        if not (pages[PERSON].get(key) or pages[FOE][key]).fate
        and (is_talk or key not in state.hero.party)
    ]


def reasons_in(state: State, table: Toml, signs: str) -> list[str]:
    keys = [key for sign in signs if (key := state.ruleset.shorthand.get(sign))]
    return [reason for key in keys for reason in table.get(key, ())]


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
    return next((fold(str(table[key])) for key in _rolled_keys(adventure) if key in table), "check")


def check_words(adventure: Adventure) -> dict[str, str]:
    """Each name that can stand by itself in a check, with the key that it fills."""
    declared: type = adventure.ruleset.declares.check
    found: dict[str, str] = {}
    for key, each in keys_of(declared).items():
        for kind in () if key in _NOT_BY_NAME else _kinds(each.annotation):
            found = {fold(name): key for name in adventure.scope.ids(kind)} | found
    return found


def other_words(adventure: Adventure) -> dict[str, str]:
    """What players call some of the `check_words`."""
    named, means = check_words(adventure), table_rules(adventure.header.rules)["means"]
    return {word: name for word, name in means.items() if name in named and word not in named}


def _rolled_keys(adventure: Adventure) -> list[str]:
    """A check's first keys say what is rolled."""
    declared: type = adventure.ruleset.declares.check
    return sorted(list(keys_of(declared))[:2], key="attribute".__eq__)


def _term(casting: Casting, words: list[str], *, is_first: bool) -> tuple[str, str] | None:
    """Take one term off the front of `words`, if they begin with one."""
    adventure = casting.state.adventure
    declared: type = adventure.ruleset.declares.check
    keys, named, means = keys_of(declared), check_words(adventure), other_words(adventure)
    for length in range(min(len(words), 3), 0, -1):
        name = fold(" ".join(words[:length]))
        if (name := means.get(name, name)) in named:
            del words[:length]
            return named[name], name
    word, second, third = [*map(fold, words), "", ""][:3]
    if _NUMBER.fullmatch(words[0]):
        counted = next((key for key in (second, f"{second}es") if key in keys), None)
        has_own_value = _NUMBER.fullmatch(third) or third in _TRUTHS
        if counted and not has_own_value and not any(_kinds(keys[counted].annotation)):
            del words[1]  # as in: 2 successes
            return counted, words.pop(0)
        if "1" in adventure.ruleset.shorthand:
            return adventure.ruleset.shorthand["1"], words.pop(0)
    key = "against" if word in _VERSUS else word
    terms = {*named, *keys, *_VERSUS}
    if key not in keys and not is_first and (them := _someone(casting, words, terms)):
        return "against", them
    if key not in keys:
        if not is_first and (second or not nearest(word, named, SURELY_A_SLIP)):
            return None
        hint = suggestion(words[0], named, _advice(adventure))
        raise Refused(f'"{words[0]}" means nothing in a check. {hint}')
    if not second:
        raise Refused(f'Say what "{words[0]}" is, after it.')
    del words[0]
    kinds = Ref(tuple(_kinds(keys[key].annotation)))
    ends = [n for n, each in enumerate(words) if _is_term(each, {*terms, *_AFTER_A_NAME})]
    if _NUMBER.fullmatch(words[0]) and words[1:] and 1 not in ends:
        del ends[0]  # as in: vs 2 guards
    if PERSON not in kinds.kinds or (_NUMBER.fullmatch(words[0]) and 0 in ends):
        return key, take_known(casting.state, kinds, words)
    return key, casting.take(kinds, words, min(ends, default=len(words)))


def _is_term(word: str, terms: Collection[str]) -> bool:
    return fold(word) in terms or bool(_NUMBER.fullmatch(word))


def _someone(casting: Casting, words: list[str], terms: Collection[str]) -> str | None:
    """A known name needs no `vs`, as in `persuade Hobb` or `sneak past the guard`."""
    rest = list(dropwhile(lambda word: word.lower() in (*_TOWARD, *ARTICLES), words))
    them = casting.take_known(ref(FOE, PERSON), rest) if rest else None
    if not them or (rest and not _is_term(rest[0], terms)):
        return None
    words[:] = rest
    return casting.able(them)


def _advice(adventure: Adventure) -> str:
    named = check_words(adventure)
    choices = {key: sorted(n for n in named if named[n] == key) for key in _rolled_keys(adventure)}
    advice = "".join(f"The {key} can be {listed(names, 'or')}. " for key, names in choices.items())
    return f"{advice}A check is like: check stealth hard to slip by +dark cloak -wet floor"


def _kinds(annotation: object) -> Iterator[str]:
    for field in getattr(annotation, "SHORT", {}).values():
        yield from _kinds(keys_of(cast(type, annotation))[field].annotation)
    for arg in get_args(annotation):
        yield from arg.kinds if isinstance(arg, Ref) else _kinds(arg)
