"""Reading TOML values into declared classes, strictly, and noting all that is wrong with them."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from functools import cache, partial
from sys import intern
from types import NoneType, UnionType
from typing import Annotated, Any, TypeAlias, Union, get_args, get_origin

import attrs

from rules.names import fold, listed
from rules.ruleset import Ruleset
from rules.schema import Between, Code, Expression, Flaw, Ref
from solo.adventure import advice
from solo.adventure.keys import keys_of
from solo.adventure.manuscript import Manuscript
from solo.adventure.model import Checked, Declared
from solo.adventure.problems import Finding, Path
from solo.script.effects import Effects, compile_effects, in_turn
from solo.script.expression import compile_expression, translate_expression
from solo.script.limits import DEEPEST_NESTING, LARGEST_NUMBER
from solo.script.parse import TOO_DEEP
from solo.script.prose import CONTROL, one_line
from solo.script.scope import Mistake, Mistakes, Scope, unknown_name
from solo.script.template import compile_text
from solo.script.text import Text

Read: TypeAlias = Callable[[Any, Path], Any]

_TOML_TYPES: dict[type, str] = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    float: "a fraction",
    list: "a list",
    dict: "a table",
}


class Reader:
    """Gives None for a value that is wrong, and for each table that holds it."""

    def __init__(
        self, scope: Scope, ruleset: Ruleset, manuscript: Manuscript | None = None
    ) -> None:
        self.scope = scope
        self.manuscript = manuscript
        self.rulebook: Any = None  # to be set before any check is read
        self.findings: list[Finding] = []
        self._ruleset = ruleset
        self._checks: dict[str, Checked] = {}
        self._plans: dict[Any, Mapping[type, Read]] = {}
        self._expression = cache(lambda source, gives: compile_expression(source, scope, gives))
        self._effects = cache(lambda source: compile_effects(source, scope))
        translate = cache(lambda source, gives: translate_expression(source, scope, gives))
        self._text = cache(lambda source: compile_text(source, translate, scope.runtime))

    def read(self, annotation: Any, value: object, path: Path) -> Any:
        return self._read(self._plan(annotation), value, path)

    def read_now(self, annotation: Any, value: object) -> Any:
        """For a value that comes from no file. Raises Mistakes."""
        self.findings = []
        thing = self.read(annotation, value, ("", "this"))
        if self.findings:
            found = (Mistake(finding.code, finding.message) for finding in self.findings)
            raise Mistakes(*dict.fromkeys(found))
        return thing

    def note(self, code: Code, message: str, path: Path, first: Path | None = None) -> None:
        self.findings.append(Finding(code, message, path, first=first))

    def note_flaws(self, flaws: Iterable[Flaw], path: Path) -> None:
        for flaw in flaws:
            keys = (flaw.key,) if isinstance(flaw.key, str) else flaw.key or ()
            self.note(flaw.code, flaw.message, (*path, *keys))

    def check_id(self, name: str, path: Path) -> None:
        if not fold(name) or not name.isprintable() or name.startswith("/"):
            self.note(Code.SYNTAX, "An id is made of letters, digits, spaces, - and _.", path)

    def _read(self, plan: Mapping[type, Read], value: object, path: Path) -> Any:
        if read := plan.get(type(value)):
            return read(value, path)
        wanted = listed([name for kind, name in _TOML_TYPES.items() if kind in plan], "or")
        key = advice.last_key(path)
        message = f"{key} takes {wanted}, not {_TOML_TYPES.get(type(value), 'a date or time')}."
        message = f"{message} {advice.for_wrong_type(value, path)}".rstrip()
        return self.note(Code.WRONG_TYPE, message, path)

    def _plan(self, annotation: Any) -> Mapping[type, Read]:
        """How to read each TOML type that `annotation` takes."""
        if annotation not in self._plans:
            self._plans[annotation] = self._new_plan(annotation)
        return self._plans[annotation]

    def _new_plan(self, annotation: Any) -> Mapping[type, Read]:
        origin, args = get_origin(annotation), get_args(annotation)
        if origin in (Union, UnionType):
            plans = [self._plan(arg) for arg in args if arg is not NoneType]
            return {kind: read for plan in plans for kind, read in plan.items()}
        if origin is Annotated:
            return self._marked_plan(args[1])
        if origin is tuple:
            each = self._plan(args[0])
            one = partial(self._list_of_one, each)
            return {**dict.fromkeys(each, one), list: partial(self._list, each)}
        if origin in (dict, Mapping):
            return {dict: partial(self._things, args[0], self._plan(args[1]))}
        if annotation is Text:
            return {str: self._read_text}
        if annotation is Effects:
            return {str: self._read_effects, list: self._effect_list}
        if attrs.has(annotation):
            table = _Table(self, annotation)
            return dict.fromkeys([dict, *table.short], table.read)
        if issubclass(annotation, Enum):
            return {str: partial(self._member, annotation)}
        plain: dict[type, Mapping[type, Read]] = {
            int: {int: partial(self._number, Between(-LARGEST_NUMBER, LARGEST_NUMBER))},
            str: {str: partial(self._script, one_line)},
            bool: {bool: lambda value, _: value},
        }
        return plain[annotation]

    def _marked_plan(self, mark: object) -> Mapping[type, Read]:
        match mark:
            case Ref():
                return {str: partial(self._reference, mark)}
            case Between():
                return {int: partial(self._number, mark)}
            case Expression(gives=gives):
                script = partial(self._read_expression, gives)
                constant: dict[type, Read] = {
                    bool: lambda value, path: self._expression(str(value), bool)
                }
                return {str: script, **(constant if gives is bool else {})}
            case Declared(name="check"):
                return {dict: self._check}
            case Declared(name=name):
                return self._plan(getattr(self._ruleset.declares, name))
        raise TypeError(f"{mark!r} is not a marker")

    def _check(self, table: dict[str, Any], path: Path) -> Checked | None:
        """Checks that are written alike are read once, and so share their cached odds."""
        written = repr(table)
        if written not in self._checks:
            terms = self.read(self._ruleset.declares.check, table, path)
            if terms is None:
                return None
            self._checks[written] = Checked(terms, self._ruleset.gate(self.rulebook, terms))
        return self._checks[written]

    def _effect_list(self, lines: list[Any], path: Path) -> Effects:
        steps = self._list({str: self._read_effects}, lines, path)
        return in_turn([step for step in steps if step])

    def _read_text(self, source: str, path: Path) -> Text | None:
        text, conditions = self._script(self._text, source, path) or (None, ())
        if self.manuscript:
            self.manuscript.texts.append(source)
            self.manuscript.conditions += [(each, path, offset) for each, offset in conditions]
        return text

    def _read_expression(self, gives: type, source: str, path: Path) -> Any:
        if self.manuscript and gives is bool:
            self.manuscript.conditions.append((source, path, 0))
        return self._script(lambda source: self._expression(source, gives), source, path)

    def _read_effects(self, source: str, path: Path) -> Any:
        effects = self._script(self._effects, source, path)
        if self.manuscript:
            self.manuscript.effects.append((source, path))
            self.manuscript.lost_effects |= effects is None
        return effects

    def _script(self, compile_source: Callable[[str], Any], source: str, path: Path) -> Any:
        try:
            if control := CONTROL.search(source):
                message = "This text holds a control code. To show a backslash, write \\\\."
                raise Mistakes(Mistake(Code.SYNTAX, message, control.start()))
            return compile_source(source)
        except Mistakes as error:
            for mistake in error.found:
                self._mistake(mistake, path)
            return None

    def _mistake(self, mistake: Mistake, path: Path) -> None:
        self.findings.append(
            Finding(mistake.code, mistake.message, path, mistake.offset, mistake.name)
        )

    def _reference(self, ref: Ref, name: str, path: Path) -> str | None:
        found = self.scope.names.find(ref, name)
        if found is None:
            hint = advice.for_unknown_name(name, path)
            self._mistake(self.scope.names.unknown(ref, name, hint), path)
        return found

    def _member(self, choices: type[Enum], name: str, path: Path) -> Enum | None:
        try:
            return choices(fold(name))
        except ValueError:
            known = [member.value for member in choices]
            self._mistake(unknown_name(choices.__name__.lower(), name, known), path)
            return None

    def _number(self, bounds: Between, number: int, path: Path) -> int | None:
        if bounds.least <= number <= bounds.most:
            return number
        message = f"This must be a whole number from {bounds.least:,} to {bounds.most:,}."
        self.note(
            Code.TOO_LARGE if abs(number) > LARGEST_NUMBER else Code.WRONG_TYPE, message, path
        )
        return None

    def _list(self, plan: Mapping[type, Read], values: list[Any], path: Path) -> tuple[Any, ...]:
        return tuple(self._read(plan, value, (*path, index)) for index, value in enumerate(values))

    def _list_of_one(self, plan: Mapping[type, Read], value: object, path: Path) -> tuple[Any]:
        return (self._read(plan, value, path),)

    def _things(
        self, key_type: Any, plan: Mapping[type, Read], table: dict[str, Any], path: Path
    ) -> dict[str, Any] | None:
        """A table whose keys are the writer's ids, or names of things."""
        if "text" in table and key_type is str and type(table["text"]) is str and str not in plan:
            self.note(Code.WRONG_TYPE, advice.no_id(path), path)
            return None
        things, seen = {}, dict[str, Path]()
        for key, value in table.items():
            where = (*path, key)
            if (first := seen.setdefault(fold(key), where)) is not where:
                self.note(Code.DUPLICATE, f'"{key}" is defined twice.', where, first)
            if key_type is str:
                self.check_id(key, where)
            else:
                key = self.read(key_type, key, where)
            things[key and intern(key)] = self._read(plan, value, where)
        return things


class _Table:
    """Reads one declared class."""

    def __init__(self, reader: Reader, declared: type) -> None:
        self.short: Mapping[type, str] = getattr(declared, "SHORT", {})
        self._reader = reader
        self._declared = declared
        self._keys = keys_of(declared)
        self._required = [key.field for key in self._keys.values() if key.required]
        self._wants_origin = "origin" in attrs.fields_dict(declared)
        self._key_flaws = getattr(declared, "key_flaws", lambda _: ())
        self._flaws = getattr(declared, "flaws", lambda _: ())
        # Filled in as keys are met, which also lets a class hold itself.
        self._plans: dict[str, tuple[str, Mapping[type, Read]]] = {}

    def read(self, value: Any, path: Path) -> Any:
        reader = self._reader
        if len(path) > DEEPEST_NESTING and _nesting(path) > DEEPEST_NESTING:
            return reader.note(TOO_DEEP.code, TOO_DEEP.message, path)
        before, given, meant = len(reader.findings), dict[str, Any](), dict[str, None]()
        if type(value) is not dict:
            self._learn(self.short[type(value)])
            self._read_key(self.short[type(value)], value, path, given)
        else:
            for key, item in value.items():
                if key in self._plans or self._learn(key):
                    self._read_key(key, item, (*path, key), given)
                else:
                    meant |= self._unknown(item, (*path, key))
        for field in self._required:
            if field not in given and field not in meant:
                reader.note(Code.MISSING_KEY, f"{advice.header(path)} needs the key {field}.", path)
        for flaw in self._key_flaws(given):
            if not meant or flaw in list(self._key_flaws(meant | given)):
                reader.note_flaws([flaw], path)
        if len(reader.findings) > before:
            return None
        if self._wants_origin:
            given["origin"] = path
        thing = self._declared(**given)
        reader.note_flaws(self._flaws(thing), path)
        return thing

    def _learn(self, key: str) -> bool:
        if known := self._keys.get(fold(key)):
            self._plans[key] = known.field, self._reader._plan(known.annotation)
        return known is not None

    def _read_key(self, key: str, value: object, path: Path, given: dict[str, Any]) -> None:
        field, plan = self._plans[key]
        if field in given:
            self._reader.note(Code.DUPLICATE, f"{key} is given twice. Remove one.", path)
        given[field] = self._reader._read(plan, value, path)

    def _unknown(self, value: object, path: Path) -> dict[str, None]:
        """Gives the field that was probably meant, so that it is not also reported missing."""
        reader = self._reader
        message, meant = advice.unknown_key(
            self._declared, value, path, reader._ruleset.declares, reader.scope.variables
        )
        reader.note(Code.UNKNOWN_KEY, message, path)
        return {self._keys[meant].field: None} if meant else {}


def _nesting(path: Path) -> int:
    """Outcomes within outcomes: each adds a key, an index, or both."""
    inner = path[5:]
    return max(
        sum(isinstance(key, int) for key in inner), sum(isinstance(key, str) for key in inner)
    )
