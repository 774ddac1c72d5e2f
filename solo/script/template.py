"""Parsing a text template: its tags, and its markup."""

import re
from collections.abc import Callable, Iterator
from typing import TypeAlias

from attrs import Factory, define, evolve

from rules.schema import Code
from solo.script import prose
from solo.script.limits import DEEPEST_NESTING
from solo.script.parse import TOO_DEEP
from solo.script.runtime import Runtime
from solo.script.scope import Mistake, Mistakes
from solo.script.text import Branches, Text, Value
from solo.script.translate import Typed

Translate: TypeAlias = Callable[[str, type | None], Typed]

_TOKEN = re.compile(r"""(\{\{|\}\}|\{(?:[^{}'"]|'[^'\n]*'|"[^"\n]*")*+\}|\{[^{}]*\}|[{}])""")
_KEYWORD = re.compile(r"\s*(if|elif|else|end)\b(.*)", re.DOTALL | re.IGNORECASE)
_OTHER_ENDS = re.compile(r"\s*(endif|/if|end\s+if)\s*", re.IGNORECASE)
_HOLE = "\x00"  # stands for a tag while markup is being found
_VERSE = re.compile(f"^([ \t{_HOLE}]*)>(?: |$)", re.MULTILINE)
_INSIDE = r"(?=[^\s*])((?:[^*\n]|\n(?![ \t]*\n))+)(?<=\S)"
_STRONG = re.compile(r"\*\*(?=\S)((?:[^*\n]|\*(?!\*)|\*(?=\*\*)|\n(?![ \t]*\n))++)(?<=\S)\*\*")
_SOFT = re.compile(rf"\*{_INSIDE}\*")


@define
class _OpenIf:
    offset: int
    outer: Text
    branches: Branches = Factory(Branches)
    has_else: bool = False


@define
class _Parser:
    translate: Translate
    run: Text
    open_ifs: list[_OpenIf] = Factory(list)
    mistakes: list[Mistake] = Factory(list)

    def token(self, token: str, offset: int) -> None:
        if token in ("{{", "}}"):
            self.run.literals[-1] += token[0]
        elif token == "{":
            self._wrong(
                "This { is never closed. Close it with }, or write {{ to show a brace.", offset
            )
        elif token == "}":
            self._wrong("This } closes nothing. Remove it, or write }} to show a brace.", offset)
        elif _OTHER_ENDS.fullmatch(token[1:-1]):
            self._wrong(f"Write {{end}} instead of {token}.", offset)
            self._keyword("end", "", offset)
        elif keyword := _KEYWORD.fullmatch(token[1:-1]):
            self._keyword(keyword[1].lower(), keyword[2].strip(), offset)
        else:
            self._fill(Value(*self._expression(token[1:-1], None, offset)))

    def finish(self) -> Text:
        for unclosed in self.open_ifs:
            self._wrong("This {if} is never closed. Put {end} after its text.", unclosed.offset)
        if self.mistakes:
            raise Mistakes(*self.mistakes)
        return self.run

    def _keyword(self, word: str, rest: str, offset: int) -> None:
        if word == "if":
            if len(self.open_ifs) == DEEPEST_NESTING:
                raise Mistakes(*self.mistakes, evolve(TOO_DEEP, offset=offset))
            self.open_ifs.append(_OpenIf(offset, self.run))
        elif not self.open_ifs:
            self._wrong(f"This {{{word}}} has no {{if}} before it.", offset)
            return
        inner = self.open_ifs[-1]
        if rest and word in ("else", "end"):
            advice = " For a further condition, write {elif …}." if word == "else" else ""
            self._wrong(f"{{{word}}} takes nothing after it.{advice}", offset)
        if word != "if":
            self.run.literals[-1] += prose.TAG
        if word == "end":
            self.run = self.open_ifs.pop().outer
            self._fill(inner.branches)
            return
        if inner.has_else:
            self._wrong(f"This {{{word}}} comes after {{else}}, which must be last.", offset)
        inner.has_else = word == "else" and not rest
        self.run = Text(self.run.runtime, [prose.TAG])
        condition = "True" if word == "else" else self._expression(rest, bool, offset)[0]
        inner.branches.cases.append((condition, self.run))

    def _fill(self, hole: Value | Branches) -> None:
        self.run.holes += (hole,)
        self.run.literals.append("")

    def _expression(self, source: str, gives: type | None, offset: int) -> Typed:
        try:
            return self.translate(source, gives)
        except Mistakes as error:
            self.mistakes += (evolve(mistake, offset=offset) for mistake in error.found)
            return "None", None

    def _wrong(self, message: str, offset: int) -> None:
        self.mistakes.append(Mistake(Code.SYNTAX, message, offset))


def compile_text(source: str, translate: Translate, runtime: Runtime) -> Text:
    if "{" not in source and "}" not in source:
        return Text(runtime, list(_marked([source])))
    pieces = _TOKEN.split(source)
    literals = _marked(pieces[::2])
    parser = _Parser(translate, Text(runtime, [next(literals)]))
    offset = len(pieces[0])
    for token, after in zip(pieces[1::2], pieces[2::2], strict=True):
        parser.token(token, offset)
        parser.run.literals[-1] += next(literals)
        offset += len(token) + len(after)
    return parser.finish()


def _marked(literals: list[str]) -> Iterator[str]:
    """Turn the writer's markup into marks. Emphasis may reach across a tag."""
    text = _HOLE.join(literals)
    if ">" in text:
        text = _VERSE.sub(rf"\1{prose.VERSE}", text)
    if "*" in text:
        text = _STRONG.sub(rf"{prose.STRONG}\1{prose.END_STRONG}", text)
        text = _SOFT.sub(rf"{prose.SOFT}\1{prose.END_SOFT}", text)
    return iter(text.split(_HOLE))
