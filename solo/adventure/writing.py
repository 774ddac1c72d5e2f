"""Writing TOML as a person would: one header, with smaller tables kept on their key's line."""

from typing import Any


def table(header: str, keys: dict[str, Any]) -> str:
    """Keys with nothing in them are left out."""
    lines = [
        f"{key_of(key)} = {_value(value)}"
        for key, value in keys.items()
        if value not in (None, "", [], {}, ())
    ]
    return "\n".join([*filter(None, [header]), *lines, ""])


def key_of(key: str) -> str:
    return _dumps({key: 0}).removesuffix(" = 0")


def _value(value: object) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{key_of(key)} = {_value(each)}" for key, each in value.items())
        return f"{{ {pairs} }}"
    if isinstance(value, list) and any(isinstance(each, dict) for each in value):
        return "[\n" + "".join(f"  {_value(each)},\n" for each in value) + "]"
    return _dumps({"x": value}).removeprefix("x = ")


def _dumps(keys: dict[str, Any]) -> str:
    import toml_rs

    return toml_rs.dumps(keys).strip()
