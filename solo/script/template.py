"""Parsing a text template into its literal text and its tags."""

import re
from functools import cache, lru_cache, partial

from attrs import evolve

from rules.schema import Code, Flaw
from solo.script import prose
from solo.script.foreign_syntax import for_foreign_tag
from solo.script.limits import DEEPEST_NESTING, LONGEST_TEXT
from solo.script.markup import BACKTICKS, BRACE, FENCED, FORK, VALUE, marked
from solo.script.parse import TOO_DEEP
from solo.script.runtime import Compiled
from solo.script.scope import Flaws, Names
from solo.script.text import Branches, Hole, Run, Snippet, Text, Value, Variation, fixed_text
from solo.script.translate import SNIPPET, VARIABLE, compile_expression

TOO_LONG = Flaw(Code.TOO_LARGE, f"This is longer than {LONGEST_TEXT:,} characters. Split it up.")

# Each of these follows a {.
_TAG = r"""(?:[^{}'"]++|'[^'\n]*'|"[^"\n]*")*+\}|[^{}]*\}"""
_VARIATION = r"(?i:cycle|sequence|random|shuffle)\s+(?=[^\s}])"
_OPENER = rf"\{{(?:\{{|{_VARIATION}|{_TAG})?"
_TOKEN = re.compile(rf"{_OPENER}|\}}\}}?")
_TOKEN_OR_FENCED = re.compile(f"{FENCED}|{_TOKEN.pattern}")
_TOKEN_IN_VARIATION = re.compile(rf"{FENCED}|{_OPENER}|\}}|\|")
_KEYWORD = re.compile(r"\s*(if|elif|else|end)\b(.*)", re.DOTALL | re.IGNORECASE)
_OTHER_ENDS = re.compile(r"\s*(endif|/if|end\s+if)\s*", re.IGNORECASE)


class Templates:
    """Compiles the texts of one adventure."""

    def __init__(self, names: Names, *, may_roll: bool = False) -> None:
        self.names, self.may_roll = names, may_roll
        compiled = partial(compile_expression, names=names, may_roll=may_roll)
        self.condition = cache(partial(compiled, gives=bool))
        self.value = cache(partial(compiled, gives=None))

    def compile(self, source: str) -> Text:
        if "{" not in source and "}" not in source and BACKTICKS not in source:
            [shown] = marked([source])
            if len(shown) > LONGEST_TEXT:
                raise Flaws(TOO_LONG)
            return fixed_text(source, shown)
        literals, tokens = _split(source)
        literals = marked(literals, (_stand_in(token[0]) for token in tokens))
        parser = _Parser(self, Run(literals[:1]))
        for number, token in enumerate(tokens, 1):
            if token.lastgroup:
                parser.run.literals[-1] += prose.fenced(token["lines"])
            else:
                parser.token(token[0], token.start())
            parser.run.literals[-1] += literals[number]
        return parser.finish(source)


class _Open:
    """An `{if}` or a variation whose end has not been met."""

    def __init__(self, offset: int, outer: Run, hole: Branches | Variation) -> None:
        self.offset, self.outer, self.hole = offset, outer, hole
        self.has_else = False


class _Parser:
    def __init__(self, templates: Templates, run: Run) -> None:
        self.run = run  # what is being added to: the whole text, a branch or a variant
        self._templates = templates
        self._whole = run
        self._conditions: list[tuple[str, int]] = []
        self._snippets: list[str] = []
        self._values: list[str] = []
        self._varies = False
        self._open: list[_Open] = []
        self._flaws: list[Flaw] = []

    def token(self, token: str, offset: int) -> None:
        if len(token) == 1:
            self._sign(token, offset)
        elif token in ("{{", "}}"):
            self.run.literals[-1] += token[0]
        elif token[-1] != "}":
            variation = Variation(token[1:].strip().lower(), str(len(self.run.holes)))
            self._varies = True
            self._begin(variation, offset)
            self._next_variant(variation)
        else:
            self._tag(token, offset)

    def finish(self, source: str) -> Text:
        for unclosed in self._open:
            hole = unclosed.hole
            opener, closer = ("if", "{end}") if isinstance(hole, Branches) else (hole.kind, "}")
            message = f"This {{{opener}}} is never closed. Put {closer} after its text."
            self._wrong(message, unclosed.offset)
        if len(source) > LONGEST_TEXT and _longest_run(self._whole) > LONGEST_TEXT:
            self._flaws.append(TOO_LONG)
        if self._flaws:
            raise Flaws(*self._flaws)
        show = self._whole.compiled(may_roll=self._templates.may_roll)
        uses = tuple(self._conditions), tuple(self._values), self._varies, tuple(self._snippets)
        return Text(source, show, "", *uses)

    def _sign(self, sign: str, offset: int) -> None:
        """A |, or a brace that is no part of a tag."""
        inner = self._open[-1].hole if self._open else None
        if sign == "|" and isinstance(inner, Variation):
            self._next_variant(inner)
        elif sign == "}" and isinstance(inner, Variation):
            self._close()
        elif sign == "|":
            self.run.literals[-1] += sign
        elif sign == "{":
            self._wrong("This { is never closed. Close it with }, or write {{ for a brace.", offset)
        else:
            self._wrong("This } closes nothing. Remove it, or write }} for a brace.", offset)

    def _tag(self, tag: str, offset: int) -> None:
        word, rest = _parts(tag)
        if not word:
            self._value(rest, offset)
        elif word == "endif":
            self._wrong(f"Write {{end}} instead of {tag}.", offset)
            self._keyword("end", "", offset)
        else:
            self._keyword(word, rest, offset)

    def _value(self, source: str, offset: int) -> None:
        earlier, names, name = len(self._flaws), self._templates.names, source.strip()
        snippet = names.find(SNIPPET, name) if name.isidentifier() else None
        capital = (
            name[:1].isupper() and (snippet or names.find(VARIABLE, name) or name)[0].islower()
        )
        if snippet:
            self._snippets.append(snippet)
            self._fill(Snippet(snippet, capital))
            return
        self._values.append(source)
        value, gives = self._expression(source, offset)
        self._fill(Value(value, gives, gives is str and (capital or name.startswith("Words("))))
        if len(self._flaws) > earlier and (advice := for_foreign_tag(source)):
            self._flaws[earlier:] = [Flaw(Code.SYNTAX, advice, offset=offset)]

    def _keyword(self, word: str, rest: str, offset: int) -> None:
        if word == "if":
            self._begin(Branches(), offset)
        if not self._open or not isinstance(branches := self._open[-1].hole, Branches):
            self._wrong(f"This {{{word}}} has no {{if}} before it.", offset)
            return
        inner = self._open[-1]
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
        self.run, condition = Run([prose.TAG]), None
        if word != "else":
            condition, _ = self._expression(rest, offset, is_condition=True)
            self._conditions.append((rest, offset))
        branches.runs.append(self.run)
        branches.conditions.append(condition)

    def _begin(self, hole: Branches | Variation, offset: int) -> None:
        if len(self._open) == DEEPEST_NESTING:
            raise Flaws(*self._flaws, evolve(TOO_DEEP, offset=offset))
        self._open.append(_Open(offset, self.run, hole))

    def _close(self) -> None:
        closed = self._open.pop()
        self.run = closed.outer
        self._fill(closed.hole)

    def _next_variant(self, variation: Variation) -> None:
        self.run = Run([""])
        variation.runs.append(self.run)

    def _fill(self, hole: Hole) -> None:
        self.run.holes.append(hole)
        self.run.literals.append("")

    def _expression(
        self, source: str, offset: int, *, is_condition: bool = False
    ) -> tuple[Compiled, type | None]:
        translate = self._templates.condition if is_condition else self._templates.value
        try:
            return translate(source)
        except Flaws as error:
            self._flaws += (evolve(flaw, offset=offset) for flaw in error.found)
            return str, None  # which is never run

    def _wrong(self, message: str, offset: int) -> None:
        self._flaws.append(Flaw(Code.SYNTAX, message, offset=offset))


def _split(source: str) -> tuple[list[str], list[re.Match[str]]]:
    """The literal pieces, and the tokens between them.

    Inside a variation, | parts the variants and }} is two closing braces.
    """
    literals, tokens = [], []
    position = depth = 0
    plain = _TOKEN_OR_FENCED.search if BACKTICKS in source else _next_token
    while token := (_TOKEN_IN_VARIATION.search if depth else plain)(source, position):
        literals.append(source[position : token.start()])
        tokens.append(token)
        position = token.end()
        if token[0][-1].isspace():
            depth += 1
        elif depth and token[0] == "}":
            depth -= 1
    literals.append(source[position:])
    return literals, tokens


def _stand_in(token: str) -> str:
    if token in ("{{", "}}"):
        return BRACE
    return VALUE if len(token) > 1 and token[-1] == "}" and not _parts(token)[0] else FORK


def _longest_run(run: Run) -> int:
    """The most literal text that is sure to be shown together, if each branch is ever shown."""
    inner = [
        each for hole in run.holes if isinstance(hole, Branches | Variation) for each in hole.runs
    ]
    return sum(map(len, run.literals)) + max(map(_longest_run, inner), default=0)


def _next_token(source: str, position: int) -> re.Match[str] | None:
    """`find` crosses prose many times faster than a search does."""
    opener = source.find("{", position)
    closer = source.find("}", position, None if opener < 0 else opener)
    return _TOKEN.match(source, opener if closer < 0 else closer) if opener != closer else None


@lru_cache(maxsize=4096)
def _parts(tag: str) -> tuple[str, str]:
    """A tag's keyword, if it has one, and the rest of it."""
    inside = tag[1:-1]
    if _OTHER_ENDS.fullmatch(inside):
        return "endif", ""
    keyword = _KEYWORD.fullmatch(inside)
    return (keyword[1].lower(), keyword[2].strip()) if keyword else ("", inside)
