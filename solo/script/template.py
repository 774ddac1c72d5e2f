"""Parsing a text template: its tags, and its markup."""

import re
from collections.abc import Callable, Iterator
from typing import TypeAlias

from attrs import Factory, evolve

from rules.classes import mutable
from rules.schema import Code
from solo.script import prose
from solo.script.limits import DEEPEST_NESTING
from solo.script.parse import TOO_DEEP
from solo.script.runtime import Runtime
from solo.script.scope import Mistake, Mistakes
from solo.script.text import Branches, Hole, Text, Value, Variation
from solo.script.translate import Typed

Translate: TypeAlias = Callable[[str, type | None], Typed]

_TAG = r"""\{(?:[^{}'"]|'[^'\n]*'|"[^"\n]*")*+\}|\{[^{}]*\}"""
_VARIATION = r"\{(?i:cycle|sequence|random)\s+(?=[^\s}])"
_TOKEN = re.compile(rf"\{{\{{|\}}\}}|{_VARIATION}|{_TAG}|[{{}}]")
_TOKEN_IN_VARIATION = re.compile(rf"\{{\{{|{_VARIATION}|{_TAG}|[{{}}|]")
_KEYWORD = re.compile(r"\s*(if|elif|else|end)\b(.*)", re.DOTALL | re.IGNORECASE)
_OTHER_ENDS = re.compile(r"\s*(endif|/if|end\s+if)\s*", re.IGNORECASE)
_HOLE = "\x00"  # stands for a tag while markup is being found
_VERSE = re.compile(f"^([ \t{_HOLE}]*)>(?: |$)", re.MULTILINE)
_INSIDE = r"(?=[^\s*])((?:[^*\n]|\n(?![ \t]*\n))+)(?<=\S)"
_STRONG = re.compile(r"\*\*(?=\S)((?:[^*\n]|\*(?!\*)|\*(?=\*\*)|\n(?![ \t]*\n))++)(?<=\S)\*\*")
_SOFT = re.compile(rf"\*{_INSIDE}\*")


@mutable
class _Open:
    """An `{if}` or a variation whose end has not been met."""

    offset: int
    outer: Text
    hole: Branches | Variation
    has_else: bool = False


@mutable
class _Parser:
    translate: Translate
    run: Text
    conditions: list[tuple[str, int]]
    open: list[_Open] = Factory(list)
    mistakes: list[Mistake] = Factory(list)

    def token(self, token: str, offset: int) -> None:
        inner = self.open[-1].hole if self.open else None
        if token in ("{{", "}}"):
            self.run.literals[-1] += token[0]
        elif token == "|" and not isinstance(inner, Variation):
            self.run.literals[-1] += token
        elif token in "|}" and isinstance(inner, Variation):
            self._next_variant(inner) if token == "|" else self._close()
        elif token == "{":
            self._wrong("This { is never closed. Close it with }, or write {{ for a brace.", offset)
        elif token == "}":
            self._wrong("This } closes nothing. Remove it, or write }} for a brace.", offset)
        elif not token.endswith("}"):
            variation = Variation(token[1:].strip().lower(), str(len(self.run.holes)))
            self._open(variation, offset)
            self._next_variant(variation)
        elif _OTHER_ENDS.fullmatch(token[1:-1]):
            self._wrong(f"Write {{end}} instead of {token}.", offset)
            self._keyword("end", "", offset)
        elif keyword := _KEYWORD.fullmatch(token[1:-1]):
            self._keyword(keyword[1].lower(), keyword[2].strip(), offset)
        else:
            self._fill(Value(*self._expression(token[1:-1], None, offset)))

    def finish(self) -> Text:
        for unclosed in self.open:
            opener, closer = (
                ("if", "{end}")
                if isinstance(unclosed.hole, Branches)
                else (unclosed.hole.kind, "}")
            )
            self._wrong(
                f"This {{{opener}}} is never closed. Put {closer} after its text.", unclosed.offset
            )
        if self.mistakes:
            raise Mistakes(*self.mistakes)
        return self.run

    def _keyword(self, word: str, rest: str, offset: int) -> None:
        if word == "if":
            self._open(Branches(), offset)
        if not self.open or not isinstance(branches := self.open[-1].hole, Branches):
            self._wrong(f"This {{{word}}} has no {{if}} before it.", offset)
            return
        inner = self.open[-1]
        if rest and word in ("else", "end"):
            advice = " For a further condition, write {elif …}." if word == "else" else ""
            self._wrong(f"{{{word}}} takes nothing after it.{advice}", offset)
        if word != "if":
            self.run.literals[-1] += prose.TAG
        if word == "end":
            self._close()
            return
        if inner.has_else:
            self._wrong(f"This {{{word}}} comes after {{else}}, which must be last.", offset)
        inner.has_else = word == "else" and not rest
        self.run = Text(self.run.runtime, [prose.TAG])
        condition = "True"
        if word != "else":
            condition = self._expression(rest, bool, offset)[0]
            self.conditions.append((rest, offset))
        branches.cases.append((condition, self.run))

    def _open(self, hole: Branches | Variation, offset: int) -> None:
        if len(self.open) == DEEPEST_NESTING:
            raise Mistakes(*self.mistakes, evolve(TOO_DEEP, offset=offset))
        self.open.append(_Open(offset, self.run, hole))

    def _close(self) -> None:
        closed = self.open.pop()
        self.run = closed.outer
        self._fill(closed.hole)

    def _next_variant(self, variation: Variation) -> None:
        self.run = Text(self.run.runtime, [""])
        variation.variants.append(self.run)

    def _fill(self, hole: Hole) -> None:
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


def compile_text(
    source: str, translate: Translate, runtime: Runtime
) -> tuple[Text, list[tuple[str, int]]]:
    """Also gives each condition in it, with its offset."""
    if "{" not in source and "}" not in source:
        return Text(runtime, list(_marked([source])), (), source), []
    tokens = list(_tokens(source))
    starts, ends = [token.start() for token in tokens], [token.end() for token in tokens]
    literals = _marked(
        [source[a:b] for a, b in zip([0, *ends], [*starts, len(source)], strict=True)]
    )
    parser = _Parser(translate, Text(runtime, [next(literals)], (), source), [])
    for token in tokens:
        parser.token(token[0], token.start())
        parser.run.literals[-1] += next(literals)
    return parser.finish(), parser.conditions


def _tokens(source: str) -> Iterator[re.Match[str]]:
    """Inside a variation, | parts the variants and }} is two closing braces."""
    position = depth = 0
    while token := (_TOKEN_IN_VARIATION if depth else _TOKEN).search(source, position):
        yield token
        position = token.end()
        depth = max(0, depth + token[0][-1].isspace() - (token[0] == "}"))


def _marked(literals: list[str]) -> Iterator[str]:
    """Turn the writer's markup into marks. Emphasis may reach across a tag."""
    text = _HOLE.join(literals)
    if ">" in text:
        text = _VERSE.sub(rf"\1{prose.VERSE}", text)
    if "*" in text:
        text = _STRONG.sub(rf"{prose.STRONG}\1{prose.END_STRONG}", text)
        text = _SOFT.sub(rf"{prose.SOFT}\1{prose.END_SOFT}", text)
    return iter(text.split(_HOLE))
