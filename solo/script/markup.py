"""Turning a writer's markup for emphasis and verse into the marks of `prose`."""

import re

from solo.script import prose

_HOLE = "\x00"  # stands for a tag while markup is being found
_VERSE = re.compile(f"^([ \t{_HOLE}]*)>(?: |$)", re.MULTILINE)
_STRONG = re.compile(r"\*\*(?=\S)((?:[^*\n]|\*(?!\*)|\*(?=\*\*)|\n(?![ \t]*\n))++)(?<=\S)\*\*")
_SOFT = re.compile(r"\*(?=[^\s*])((?:[^*\n]|\n(?![ \t]*\n))+)(?<=\S)\*")


def marked(literals: list[str]) -> list[str]:
    """`literals` are the pieces between a text's tags. Emphasis may reach across a tag."""
    text = _HOLE.join(literals)
    if ">" in text:
        text = _VERSE.sub(rf"\1{prose.VERSE}", text)
    elif "*" not in text:
        return literals
    text = _STRONG.sub(rf"{prose.STRONG}\1{prose.END_STRONG}", text)
    return _SOFT.sub(rf"{prose.SOFT}\1{prose.END_SOFT}", text).split(_HOLE)
