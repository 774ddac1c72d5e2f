"""Compiling a text template to a function of the game that gives marked prose."""

import re
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from attrs import Factory, define, evolve, frozen

from rules.schema import Code
from solo.script import prose
from solo.script.limits import DEEPEST_NESTING, LONGEST_TEXT, short_enough
from solo.script.parse import TOO_DEEP
from solo.script.scope import Mistake, Mistakes

Show: TypeAlias = Callable[[Any], str]
Compile: TypeAlias = Callable[[str, type], Callable[[Any], Any]]

_TOKEN = re.compile(r"""(\{\{|\}\}|\{(?:[^{}'"]|'[^'\n]*'|"[^"\n]*")*+\}|\{[^{}]*\}|[{}])""")
_KEYWORD = re.compile(r"\s*(if|elif|else|end)\b(.*)", re.DOTALL | re.IGNORECASE)
_OTHER_ENDS = re.compile(r"\s*(endif|/if|end\s+if)\s*", re.IGNORECASE)
_HOLE = "\x00"  # stands for a tag while markup is being found
_VERSE = re.compile(f"^([ \t{_HOLE}]*)>(?: |$)", re.MULTILINE)
_INSIDE = r"(?=[^\s*])((?:[^*\n]|\n(?![ \t]*\n))+)(?<=\S)"
_STRONG = re.compile(r"\*\*(?=\S)((?:[^*\n]|\*(?!\*)|\*(?=\*\*)|\n(?![ \t]*\n))++)(?<=\S)\*\*")
_SOFT = re.compile(rf"\*{_INSIDE}\*")


@frozen
class Text:
    source: str
    show: Show
    fixed: str | None  # what it always shows, if it has no tags


@define
class _Run:
    """Literal text with holes: there is always one more literal than there are holes."""

    literals: list[str] = Factory(lambda: [""])
    holes: list[Show] = Factory(list)

    def fill(self, hole: Show) -> None:
        self.holes.append(hole)
        self.literals.append("")


@define
class _OpenIf:
    offset: int
    outer: _Run
    branches: list[tuple[Callable[[Any], object] | None, _Run]] = Factory(list)
    has_else: bool = False


@define
class _Parser:
    compile: Compile
    run: _Run = Factory(_Run)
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
            self.run.fill(self._expression(token[1:-1], str, offset))

    def finish(self) -> _Run:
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
        if word == "end":
            self.run = self.open_ifs.pop().outer
            self.run.fill(_branching(inner))
            return
        if inner.has_else:
            self._wrong(f"This {{{word}}} comes after {{else}}, which must be last.", offset)
        inner.has_else = word == "else" and not rest
        self.run = _Run([prose.TAG])
        test = None if word == "else" else self._expression(rest, bool, offset)
        inner.branches.append((test, self.run))

    def _expression(self, source: str, gives: type, offset: int) -> Callable[[Any], Any]:
        try:
            return self.compile(source, gives)
        except Mistakes as error:
            self.mistakes += (evolve(mistake, offset=offset) for mistake in error.found)
            return str  # never called: a template with mistakes is not built

    def _wrong(self, message: str, offset: int) -> None:
        self.mistakes.append(Mistake(Code.SYNTAX, message, offset))


def compile_text(source: str, compile_expression: Compile) -> Text:
    pieces = _TOKEN.split(source)
    literals = _marked(pieces[::2])
    parser = _Parser(compile_expression, _Run([next(literals)]))
    offset = len(pieces[0])
    for token, after in zip(pieces[1::2], pieces[2::2], strict=True):
        parser.token(token, offset)
        parser.run.literals[-1] += next(literals)
        offset += len(token) + len(after)
    run = parser.finish()
    return Text(source, _showing(run), None if run.holes else run.literals[0])


def _marked(literals: list[str]) -> Iterator[str]:
    """Turn the writer's markup into marks. Emphasis may reach across a tag."""
    text = _HOLE.join(literals)
    if ">" in text:
        text = _VERSE.sub(rf"\1{prose.VERSE}", text)
    if "*" in text:
        text = _STRONG.sub(rf"{prose.STRONG}\1{prose.END_STRONG}", text)
        text = _SOFT.sub(rf"{prose.SOFT}\1{prose.END_SOFT}", text)
    return iter(text.split(_HOLE))


def _showing(run: _Run) -> Show:
    first, *rest = run.literals
    if not rest:
        return (lambda _: first) if len(first) <= LONGEST_TEXT else (lambda _: short_enough(first))
    steps = tuple(zip(run.holes, rest, strict=True))

    def show(game: Any) -> str:
        text = first
        for hole, literal in steps:
            text = f"{text}{hole(game)}{literal}"
            if len(text) > LONGEST_TEXT:
                short_enough(text)
        return text

    return show


def _branching(parsed: _OpenIf) -> Show:
    for _, run in parsed.branches:
        run.literals[-1] += prose.TAG
    branches = tuple((test, _showing(run)) for test, run in parsed.branches)

    def show(game: Any) -> str:
        for test, branch in branches:
            if test is None or test(game):
                return branch(game)
        return prose.NOTHING

    return show
