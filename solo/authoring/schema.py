"""A JSON Schema for adventures, made from the declarations that the loader reads."""

from collections.abc import Mapping
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, TypeAlias, Union, get_args, get_origin

from attrs import define

from rules.installed import ruleset_names
from rules.schema import Between, Expression, Ref, Wording
from solo.adventure.choices import Declared
from solo.adventure.keys import keys_of
from solo.adventure.model import Adventure, Header
from solo.loading.build import declared_tables
from solo.script.effects import Effects
from solo.script.text import Rolling, Text

Json: TypeAlias = dict[str, Any]

_PLAIN: dict[object, Json] = {
    int: {"type": "integer"},
    bool: {"type": "boolean"},
    str: {"type": "string"},
    Text: {"type": "string"},
    Effects: {"type": ["string", "array"], "items": {"type": "string"}},
}
_JSON_TYPES = {str: "string", list: "array"}


def schema_for(blanks: Mapping[str, Adventure]) -> Json:
    """`blanks` has an empty adventure for each ruleset that is to be allowed."""
    definitions: Json = {}
    choices = [_Writer(name, blank, definitions).adventure() for name, blank in blanks.items()]
    # Tombi takes a table that does not mention additionalProperties to allow none.
    either = {"type": "object", "anyOf": choices, "additionalProperties": True}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A Solo adventure",
        "x-tombi-toml-version": "v1.1.0",  # or Tombi refuses some of what Solo reads
        **(choices[0] if len(choices) == 1 else either),
        "definitions": definitions,
    }


@define(eq=False)
class _Writer:
    name: str
    blank: Adventure
    definitions: Json

    def adventure(self) -> Json:
        declares = self.blank.ruleset.declares
        things = {**declared_tables(self.blank.ruleset), "vars": int | bool | str}
        tables = {
            key: {"type": "object", "additionalProperties": self.of(kind)}
            for key, kind in things.items()
        }
        tables |= {
            "adventure": self.of(Header),
            "house_rules": self.of(declares.rulebook, optional=True),
        }
        return {"type": "object", "properties": tables, "additionalProperties": False}

    def of(self, annotation: Any, *, optional: bool = False) -> Json:
        """With `optional`, as in house rules, no key is required."""
        origin, args = get_origin(annotation), get_args(annotation)
        if origin in (Union, UnionType):
            choices = [self.of(arg, optional=optional) for arg in args if arg is not NoneType]
            return choices[0] if len(choices) == 1 else {"anyOf": choices}
        if origin is Annotated:
            return self._marked(args[1])
        if origin is tuple:
            each = self.of(args[0], optional=optional)
            return {"anyOf": [{"type": "array", "items": each}, each]}
        if origin in (dict, Mapping):
            each = self.of(args[1], optional=optional)
            known = dict.fromkeys(self.of(args[0]).get("examples", ()), each)
            return {"type": "object", "properties": known, "additionalProperties": each}
        if annotation in _PLAIN:
            return _PLAIN[annotation]
        if issubclass(annotation, Enum):
            return {"type": "string", "examples": [member.value for member in annotation]}
        return self._table(annotation, optional)

    def _marked(self, mark: object) -> Json:
        """Names are offered, not demanded: they match in any case, and writers add their own."""
        match mark:
            case Ref(kinds=kinds):
                known = self.blank.scope
                names = [name for kind in kinds if kind != "scene" for name in known.ids(kind)]
                names = ruleset_names() if kinds == ("ruleset",) else names
                description = f"The name of a {' or '.join(kinds)}"
                return {"type": "string", "description": description, "examples": names}
            case Between(least=least, most=most):
                return {"type": "integer", "minimum": least, "maximum": most}
            case Expression(gives=gives):
                types = ["string", "boolean"] if gives is bool else "string"
                return {"type": types, "description": "An expression"}
            case Rolling() | Wording():
                return _PLAIN[Text]
        assert isinstance(mark, Declared)
        if not self.blank.ruleset.has_dice:
            return {"not": {}}
        return self.of(getattr(self.blank.ruleset.declares, mark.name))

    def _table(self, declared: type, optional: bool) -> Json:
        name = f"{self.name}.{declared.__name__}{'.override' if optional else ''}"
        if name not in self.definitions:
            table = self.definitions[name] = {}  # before its keys, since a table may hold itself
            keys = keys_of(declared)
            short = getattr(declared, "SHORT", ())
            table["type"] = ["object", *(_JSON_TYPES[kind] for kind in short)]
            table["properties"] = {
                key: self.of(each.annotation, optional=optional) for key, each in keys.items()
            }
            required = [key for key, each in keys.items() if each.required and key != "name"]
            table["required"] = [] if optional else required
            table["additionalProperties"] = False
        return {"$ref": f"#/definitions/{name}"}
