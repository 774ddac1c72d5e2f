"""Parsing a line of script with Python's own parser, and putting its errors in a writer's terms."""

import ast
import re
from itertools import accumulate
from keyword import iskeyword
from threading import Lock

from rules.schema import Code, Flaw
from solo.script.limits import DEEPEST_NESTING, LONGEST_EXPRESSION
from solo.script.scope import Flaws

TOO_DEEP = Flaw(Code.TOO_LARGE, f"This is nested more than {DEEPEST_NESTING} deep. Split it up.")
SEVERAL_EFFECTS = 'Put several effects in a list, each in its own quotes: do = ["…", "…"]'

_PARSING = Lock()  # in early releases of Python 3.11 and 3.12, two threads cannot parse at once
_QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")
_CAUSES = (
    (r"[“”‘’]", "These are curly quotes, as a word processor types them. Use straight ones: 'so'."),
    (r"&&", 'Write "and" instead of &&.'),
    (r"\|\|", 'Write "or" instead of ||.'),
    (r"=>|=<", "Write >= or <=, with the = last."),
    (r"===|!==|<>", "Compare with == or !=."),
    (r"!(?!=)", 'Write "not" instead of !.'),
    (r"\+\+|--", "Write += 1 or -= 1."),
    (r"\b(AND|OR|NOT|And|Or|Not)\b", 'Write "and", "or" and "not" in small letters.'),
    (r"[–−—]", "This is a dash, as a word processor types it. Use a plain minus: -."),
    (r"""['"]""", "A quote is opened and never closed."),
)
# Python would warn of an unknown escape, or of a number run into a word, in terms of its own.
_WARNED_OF = re.compile(
    r"""(?P<text>'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")|\b[0-9][0-9_.]*(?=and|or|if|else|not|i[ns]|for)"""
    r"|[^\S\x00-\x7f]"  # and it refuses a no-break space, as pasted from a web page
)
_ESCAPE = re.compile(r"""\\(?:[\\'"abfnrtvxNuU0-3]|(.))""")
_LONE_EQUALS = re.compile(r"(?<![=!<>])=(?!=)")


def parse_expression(source: str) -> ast.expr:
    if source.isidentifier() and not iskeyword(source) and len(source) <= LONGEST_EXPRESSION:
        return ast.Name(source)  # as most tags are
    tree = _parse(" ".join(source.strip().split("\n")), "eval")
    assert isinstance(tree, ast.Expression)
    return tree.body


def parse_effects(line: str) -> list[ast.stmt]:
    tree = _parse(line.strip(), "exec")
    assert isinstance(tree, ast.Module)
    return tree.body


def statements_in(effects: str) -> list[ast.stmt]:
    return [node for line in effects.split("\n") for node in parse_effects(line)]


def constant_of(node: ast.AST) -> int | str | None:
    """Its value, if it is a number, a text, `true` or `false`."""
    match node:
        case ast.Constant(int(value) | str(value)):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
            return -number
        case ast.Name(id=name) if name.lower() in ("true", "false"):
            return name.lower() == "true"
    return None


def _parse(source: str, mode: str) -> ast.AST:
    if len(source) > LONGEST_EXPRESSION:
        message = f"This is longer than {LONGEST_EXPRESSION:,} characters. Split it up."
        raise Flaws(Flaw(Code.TOO_LARGE, message))
    if source.count("(") > DEEPEST_NESTING and _bracket_depth(source) > DEEPEST_NESTING:
        raise Flaws(TOO_DEEP)
    try:
        with _PARSING:
            return ast.parse(_WARNED_OF.sub(_unwarned, source), mode=mode)
    except (RecursionError, MemoryError):
        raise Flaws(TOO_DEEP) from None
    except (SyntaxError, ValueError):
        raise Flaws(Flaw(Code.SYNTAX, _cause(source, mode))) from None


def _unwarned(found: re.Match[str]) -> str:
    if found["text"]:
        return _ESCAPE.sub(lambda escape: "\\" * bool(escape[1]) + escape[0], found[0])
    return f"{found[0].strip()} "


def _bracket_depth(source: str) -> int:
    steps = ((char == "(") - (char == ")") for char in _QUOTED.sub("", source))
    return max(accumulate(steps), default=0)


def _cause(source: str, mode: str) -> str:
    if not source:
        return "There is nothing here. Write an expression, such as alarm > 2."
    bare = _QUOTED.sub("_", source)
    unreadable = f"`{source}` cannot be read."
    for pattern, advice in _CAUSES:
        if re.search(pattern, bare):
            return f"{unreadable} {advice}"
    if mode == "eval" and _LONE_EQUALS.search(bare):
        return f"{unreadable} Write == to compare; a single = sets a variable, in do or enter."
    if bare.count("(") != bare.count(")"):
        return f"{unreadable} Each ( needs a ) to match."
    if mode == "eval":
        return f"{unreadable} An expression looks like: alarm > 2 and has('rope')"
    if "," in re.sub(r"\(.*?\)", "", bare):
        return f"{unreadable} {SEVERAL_EFFECTS}"
    return f"{unreadable} Write one effect a line, such as: alarm += 1"
