"""Reading TOML values as their annotations say, strictly, and noting all that is wrong."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from functools import partial
from sys import intern
from types import MappingProxyType, NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import attrs
from attrs import evolve

from rules.names import fold, listed
from rules.rulebook import CommonRulebook
from rules.ruleset import AnyRuleset
from rules.schema import Between, Code, Expression, Flaw, KeyPath, Ref, Wording
from solo.adventure.choices import Checked, Declared
from solo.adventure.manuscript import Script
from solo.loading import advice
from solo.loading.class_reader import ClassReader, Plan, Read
from solo.loading.merge import Merged
from solo.loading.toml.documents import Toml
from solo.script.compiler import Compiler
from solo.script.effects import Effects, in_turn
from solo.script.limits import LARGEST_NUMBER
from solo.script.prose import laid_out, one_line
from solo.script.scope import Flaws, Names, Scope, unknown_name
from solo.script.text import Rolling, Text

_TOML_TYPES: dict[type, str] = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    float: "a fraction",
    list: "a list",
    dict: "a table",
}
_ANY_NUMBER = Between(-LARGEST_NUMBER, LARGEST_NUMBER)


class Reader:
    """Gives None for a value that is wrong, and for each table that holds it."""

    rulebook: CommonRulebook  # to be set before any check is read

    def __init__(
        self,
        scope: Scope,
        ruleset: AnyRuleset,
        merged: Merged | None = None,
        *,
        keep_scripts: bool = False,
    ) -> None:
        self.scope, self.names, self.ruleset = scope, Names(scope), ruleset
        self.scripts: list[Script] = []
        self._keeps_scripts = keep_scripts
        self._merged = merged or Merged([])
        self.findings: list[Flaw] = []
        self._compiler = Compiler(self.names)
        self._checks: dict[str, Checked] = {}
        self._plans: dict[object, Plan] = {}
        self._sound_ids: set[str] = set()

    def read(self, annotation: object, value: object, path: KeyPath) -> Any:
        return self.plan(annotation)[type(value)](value, path)

    def plan(self, annotation: object) -> Plan:
        if annotation not in self._plans:
            self._plans[annotation] = Plan(self._ways_to_read(annotation), self._wrong_type)
        return self._plans[annotation]

    def note(self, code: Code, message: str, path: KeyPath, first: KeyPath | None = None) -> None:
        self.findings.append(Flaw(code, message, path, first=first))

    def note_flaws(self, flaws: Iterable[Flaw], path: KeyPath) -> None:
        for flaw in flaws:
            self.note(flaw.code, flaw.message, (*path, *flaw.path))

    def check_id(self, name: str, path: KeyPath) -> None:
        if fold(name) and name.isprintable() and not name.startswith("/"):
            self._sound_ids.add(name)
        else:
            self.note(Code.SYNTAX, "An id is made of letters, digits, spaces, - and _.", path)

    def _ways_to_read(self, annotation: Any) -> Mapping[type, Read]:
        origin, args = get_origin(annotation), get_args(annotation)
        if origin in (Union, UnionType):
            plans = [self.plan(arg) for arg in args if arg is not NoneType]
            return {kind: read for plan in plans for kind, read in plan.items()}
        if origin is Annotated:
            return self._ways_to_read_marked(args[1])
        if origin is tuple:
            each = self.plan(args[0])
            return dict.fromkeys(each, partial(_list_of_one, each)) | {list: partial(_list, each)}
        if origin in (dict, Mapping):
            return {dict: partial(self._things, args[0], self.plan(args[1]))}
        if annotation is Text:
            return {str: self._script(self._compiler.text, Text)}
        if annotation is Effects:
            one = self._script(self._compiler.effects, Effects)
            return {str: one, list: partial(_effect_list, Plan({str: one}, self._wrong_type))}
        if attrs.has(annotation):
            return ClassReader(self, annotation).ways_to_read()
        if issubclass(annotation, Enum):
            return {str: partial(self._member, annotation)}
        plain: dict[type, Read] = {
            int: partial(self._number, _ANY_NUMBER),
            str: self._script(self._compiler.line, str),
            bool: lambda value, _: value,
        }
        return {annotation: plain[annotation]}

    def _ways_to_read_marked(self, mark: object) -> Mapping[type, Read]:
        match mark:
            case Ref():
                return {str: self._reference(mark)}
            case Between():
                return {int: partial(self._number, mark)}
            case Expression(gives=gives) if gives is bool:
                condition = self._compiler.expression[bool]
                return {
                    str: self._script(condition, bool),
                    bool: lambda value, _: condition(str(value)),
                }
            case Expression(gives=gives):
                return {str: self._script(self._compiler.expression[gives])}
            case Declared(name=name) if not self.ruleset.has_dice:
                return dict.fromkeys(_TOML_TYPES, partial(self._with_no_rules, name))
            case Rolling():
                return {str: self._script(self._compiler.row, Text)}
            case Wording():
                return {str: partial(_line, self.plan(Text)[str])}
            case Declared(name="check"):
                return {dict: self._check}
            case Declared(name=name):
                return self.plan(getattr(self.ruleset.declares, name))
        raise TypeError(f"{mark!r} is not a marker")

    def _wrong_type(self, plan: Plan, value: object, path: KeyPath) -> None:
        wanted = listed([name for kind, name in _TOML_TYPES.items() if kind in plan], "or")
        found = _TOML_TYPES.get(type(value), "a date or time")
        message = f"{advice.last_key(path)} takes {wanted}, not {found}."
        self.note(Code.WRONG_TYPE, f"{message} {advice.for_wrong_type(value, path)}".rstrip(), path)

    def _with_no_rules(self, name: str, _value: object, path: KeyPath) -> None:
        advice = "Name a game in rules, under [adventure], or branch on a roll() with then."
        self.note(Code.UNKNOWN_KEY, f"An adventure with no rules has no {name}s. {advice}", path)

    def _check(self, table: Toml, path: KeyPath) -> Checked | None:
        """Checks that are written alike are read once, and so share their cached odds."""
        written = repr(table)
        if written not in self._checks:
            terms = self.read(self.ruleset.declares.check, table, path)
            if terms is None:
                return None
            self._checks[written] = Checked(terms, self.ruleset.gate(self.rulebook, terms))
        return self._checks[written]

    def _script(self, compile_source: Callable[[str], object], kind: type | None = None) -> Read:
        """With a `kind`, it is one for the manuscript."""

        def read(source: str, path: KeyPath) -> object:
            try:
                compiled = compile_source(source)
            except Flaws as error:
                compiled = None
                for flaw in error.found:
                    self._note_in_text(flaw, path)
            if kind and self._keeps_scripts:
                self.scripts.append(Script(kind, source, path, compiled))
            return compiled

        return read

    def _reference(self, ref: Ref) -> Read:
        names, known = self.names, dict[str, str | None]()

        def read(name: str, path: KeyPath) -> str | None:
            if (found := known.get(name)) is None:
                found = known[name] = names.find(ref, name)
            found = found or self._merged.follow_edits(path[0], ref.kinds, name)
            # What the writer has since deleted is left out of a file that a save holds.
            if found is None and not self._merged.is_saved(path[0]):
                self._note_in_text(
                    names.unknown(ref, name, advice.for_unknown_name(name, path)), path
                )
            return found

        return read

    def _note_in_text(self, flaw: Flaw, path: KeyPath) -> None:
        self.findings.append(evolve(flaw, path=path, offset=flaw.offset or 0))

    def _member(self, choices: type[Enum], name: str, path: KeyPath) -> Enum | None:
        try:
            return choices(fold(name))
        except ValueError:
            known = [member.value for member in choices]
            self._note_in_text(unknown_name(choices.__name__.lower(), name, known), path)
            return None

    def _number(self, bounds: Between, number: int, path: KeyPath) -> int | None:
        if bounds.least <= number <= bounds.most:
            return number
        code = Code.TOO_LARGE if abs(number) > LARGEST_NUMBER else Code.WRONG_TYPE
        message = f"This must be a whole number from {bounds.least:,} to {bounds.most:,}."
        self.note(code, message, path)
        return None

    def _things(
        self, key_type: object, plan: Plan, table: Toml, path: KeyPath
    ) -> Mapping[str, object] | None:
        """A table whose keys are the writer's ids, or names of things."""
        if "text" in table and key_type is str and type(table["text"]) is str and str not in plan:
            self.note(Code.WRONG_TYPE, advice.no_id(path), path)
            return None
        if len(set(map(fold, table))) < len(table):
            self._note_duplicates(table, path)
        things = {}
        for key, value in table.items():
            key = intern(key)
            where = path + (key,)  # noqa: RUF005 - twice as fast
            if key_type is not str:
                key = self.read(key_type, key, where)
            elif key not in self._sound_ids:
                self.check_id(key, where)
            thing = plan[type(value)](value, where)
            if key is not None:
                things[key] = thing
        return MappingProxyType(things)

    def _note_duplicates(self, keys: Iterable[str], path: KeyPath) -> None:
        seen: dict[str, str] = {}
        for key in keys:
            if (first := seen.setdefault(fold(key), key)) != key:
                message = f'"{key}" is defined twice.'
                self.note(Code.DUPLICATE, message, (*path, key), (*path, first))


def _list(plan: Plan, values: list[object], path: KeyPath) -> tuple[object, ...]:
    read = [plan[type(value)](value, (*path, n)) for n, value in enumerate(values)]
    return tuple([each for each in read if each is not None])


def _list_of_one(plan: Plan, value: object, path: KeyPath) -> tuple[object, ...]:
    read = plan[type(value)](value, path)
    return () if read is None else (read,)


def _line(read: Read, source: str, path: KeyPath) -> Callable[[object], str] | None:
    text: Text | None = read(source, path)
    return None if text is None else lambda world: one_line(laid_out(text.show(world)))


def _effect_list(plan: Plan, lines: list[object], path: KeyPath) -> Effects:
    return in_turn(tuple(each for each in _list(plan, lines, path) if isinstance(each, Effects)))
