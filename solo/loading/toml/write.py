"""Writing TOML 1.0 as a person would: one header, with smaller tables kept on their key's line."""

import re
from collections.abc import Mapping
from functools import lru_cache

import tomli_w

# Python keeps an undecodable byte of a name as one of these. TOML has no way to write it.
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def table(header: str, keys: Mapping[str, object]) -> str:
    """Keys with nothing in them are left out."""
    lines = [_pair(key, value) for key, value in filled(keys)]
    return "\n".join([*filter(None, [header]), *lines, ""])


def filled(keys: Mapping[str, object]) -> list[tuple[str, object]]:
    return [(key, value) for key, value in keys.items() if value not in (None, "", [], {}, ())]


@lru_cache(maxsize=256)  # most are the format's own
def key_of(key: str) -> str:
    return _line(key, 0).removesuffix(" = 0")


def _pair(key: str, value: object) -> str:
    return f"{key_of(key)} = {_value(value)}"


def _value(value: object) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(_pair(key, each) for key, each in value.items() if each is not None)
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        if any(isinstance(each, dict) for each in value):
            return "[\n" + "".join(f"  {_value(each)},\n" for each in value) + "]"
        return f"[{', '.join(map(_value, value))}]"
    return _line("x", value).removeprefix("x = ")


def _line(key: str, value: object) -> str:
    line = tomli_w.dumps({key: value}).removesuffix("\n")
    return _SURROGATE.sub("\N{REPLACEMENT CHARACTER}", line)
