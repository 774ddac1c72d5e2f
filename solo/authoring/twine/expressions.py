"""Parsing the expressions of Harlowe and of SugarCube. What they mean is settled later."""

import re
from itertools import islice

from solo.authoring.twine.nodes import UNREADABLE, Const, Expr, Op, Unsupported, Var, every_part

DEEPEST = 100  # operators within operators, which keeps every later step inside Python's stack

STRING = r"""(?:"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+')"""
POSSESSIVE = r"(?<=[\w)])'s(?=\s)"

_COMMON = (
    rf"(?P<text>{STRING})|(?P<number>\d{{1,15}}(?:\.\d{{1,15}})?|\.\d{{1,15}})(?:m?s\b)?"
    r"|(?P<variable>\$\w+|_\w+)|(?P<word>[^\W\d]\w*)"
    r"|(?P<sign>\.\.\.|[=!]==?|[<>+*/%-]=|&&|\|\||\+\+|--|\S)"
)
_HARLOWE = re.compile(
    rf"\((?P<macro>[\w-]+):|(?P<hook>\?\w+)|(?P<place>\d+(?:st|nd|rd|th)\w*|2bind)"
    rf"|(?P<phrase>{POSSESSIVE}|is\s+not\s+in\b|is\s+(?:not|in)\b|does\s+not\s+contain\b)|{_COMMON}",
    re.DOTALL,
)
_SUGARCUBE = re.compile(rf"(?P<phrase>is\s+not\b)|{_COMMON}", re.DOTALL)
_SAME = {
    **dict.fromkeys(("is", "eq", "==="), "=="),
    **dict.fromkeys(("is not", "isnot", "neq", "!=="), "!="),
    **{"gt": ">", "gte": ">=", "lt": "<", "lte": "<=", "&&": "and", "||": "or", "!": "not"},
    "to": "=",
}
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_TESTS = (*COMPARISONS, "contains", "does not contain", "is in", "is not in")
_LEVELS = (
    ("=", "into", "+=", "-=", "*=", "/=", "%="),
    ("?",),
    ("or",),
    ("and",),
    _TESTS,
    ("+", "-"),
    ("*", "/", "%"),
    ("of",),
    ("'s", ".", "[", "(", "++", "--"),
)
_POWER = {sign: power for power, signs in enumerate(_LEVELS, 1) for sign in signs}
_WORDS: dict[str, Expr] = {"true": Const(True), "false": Const(False)}
_WORDS |= dict.fromkeys(("null", "undefined"), Const(False))
_HOLDERS = {"State.variables": "", "variables": "", "State.temporary": "_", "setup": "setup."}
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)


def parse(source: str, *, harlowe: bool = False) -> tuple[Expr, ...]:
    """Expressions parted by commas or semicolons."""
    try:
        return _Parser(source, harlowe).several("")
    except Unsupported:
        return (UNREADABLE,)


def parse_one(source: str) -> Expr:
    found = parse(source)
    return found[0] if len(found) == 1 else UNREADABLE


def _property(owner: Expr, key: Expr) -> Expr:
    match owner, key:
        case _, Const("length"):
            return Op("length", (owner,))
        case Op("history" | "visitedpassages"), Const("last"):
            return Op("previous")
        case Var(name), Const(own):
            return Var(f"{name}.{own}")
        case Op(name, ()), Const(own):
            return Var(f"{_HOLDERS[name]}{own}") if name in _HOLDERS else Op(f"{name}.{own}")
    return Op("item", (owner, key))


class _Parser:
    def __init__(self, source: str, harlowe: bool) -> None:
        found = (_HARLOWE if harlowe else _SUGARCUBE).finditer(source)
        self._tokens = [self._token(each) for each in found][::-1]
        self._harlowe = harlowe
        self._depth = 0
        self._it: Expr = UNREADABLE  # Harlowe's word for what was last set or compared

    @staticmethod
    def _token(found: re.Match[str]) -> tuple[str, str]:
        kind = found.lastgroup or ""
        if kind not in ("word", "sign", "phrase"):
            return kind, found[kind]
        return "word", " ".join(found[kind].split())

    def several(self, closer: str) -> tuple[Expr, ...]:
        found = []
        while not (self._takes(closer) if closer else not self._tokens):
            found.append(self._expression(0))
            if not (self._takes(",") or self._takes(";") or self._takes(":")) and closer:
                self._expect(closer)
                break
        return tuple(found)

    def _peek(self) -> str:
        kind, text = self._tokens[-1] if self._tokens else ("", "")
        return _SAME.get(text, text) if kind == "word" else ""

    def _takes(self, sign: str) -> bool:
        return self._peek() == sign and bool(self._tokens.pop())

    def _expect(self, sign: str) -> None:
        if not self._takes(sign):
            raise Unsupported

    def _next(self) -> tuple[str, str]:
        if not self._tokens:
            raise Unsupported
        return self._tokens.pop()

    def _deeper(self) -> None:
        self._depth += 1
        if self._depth > DEEPEST:
            raise Unsupported

    def _expression(self, power: int) -> Expr:
        depth = self._depth
        self._deeper()
        left = self._it if self._harlowe and self._peek() in _TESTS else self._operand()
        while _POWER.get(sign := self._peek(), 0) > power:
            self._deeper()
            self._next()
            left = self._after(left, sign)
        self._depth = depth
        return left

    def _after(self, left: Expr, sign: str) -> Expr:
        match sign:
            case "." | "'s":
                return self._member(left)
            case "[":
                return _property(left, self._only("]"))
            case "(":
                name = left.name if isinstance(left, Op) and not left.args else "unreadable"
                return Op(name.removeprefix("Math.").lower(), self.several(")"))
            case "++" | "--":
                return Op("=", (left, Op(sign[0], (left, Const(1)))))
            case "?":
                chosen = self._expression(0)
                self._expect(":")
                return Op("if", (left, chosen, self._expression(1)))
            case "of":
                key = Const(left.name) if isinstance(left, Op) and not left.args else left
                return _property(self._expression(_POWER[sign] - 1), key)
        if sign == "=" or sign in _TESTS:
            self._it = (
                left if len(list(islice(every_part(left), DEEPEST))) < DEEPEST else UNREADABLE
            )
        return self._joined(left, sign, self._expression(_POWER[sign]))

    def _joined(self, left: Expr, sign: str, right: Expr) -> Expr:
        match sign:
            case "into":
                return Op("=", (right, left))
            case "+=" | "-=" | "*=" | "/=" | "%=":
                return Op("=", (left, Op(sign[0], (left, right))))
            case "is in" | "is not in" | "does not contain":
                test = Op("contains", (left, right) if "does" in sign else (right, left))
                return Op("not", (test,)) if "not" in sign else test
            case "and" | "or" if self._harlowe and isinstance(right, Const):
                last = left  # `$a is 1 or 2` compares twice
                while isinstance(last, Op) and last.name in ("and", "or") and last.args:
                    last = last.args[-1]
                if isinstance(last, Op) and last.name in _TESTS and type(right.value) is not bool:
                    right = Op(last.name, (*last.args[:1], right))
        return Op(sign, (left, right))

    def _member(self, owner: Expr) -> Expr:
        if self._takes("("):
            return _property(owner, self._only(")"))
        kind, name = self._next()
        is_static = isinstance(owner, Op) and owner.name[0].isupper()
        if not self._harlowe and not is_static and self._takes("("):
            return Op(f".{name.lower()}", (owner, *self.several(")")))
        return _property(owner, Const(name[1:-1] if kind == "text" else name))

    def _only(self, closer: str) -> Expr:
        found = self._expression(0)
        self._expect(closer)
        return found

    def _operand(self) -> Expr:
        kind, text = self._next()
        match kind:
            case "text":
                return Const(_ESCAPE.sub(lambda sign: sign[1].replace("n", "\n"), text[1:-1]))
            case "number":
                return Const(int(float(text)) if float(text).is_integer() else float(text))
            case "variable":
                return Var(text.removeprefix("$"))
            case "macro":
                return Op(re.sub("[-_]", "", text.lower()) or "unreadable", self.several(")"))
            case "hook":
                return Op("hook", (Const(text[1:].lower()),))
        return self._word(_SAME.get(text, text))

    def _word(self, word: str) -> Expr:
        match word:
            case "(":
                return self._only(")")
            case "[":
                return Op("a", self.several("]"))
            case "{":
                return Op("dm", self.several("}"))
            case "not" if self._harlowe:
                return Op("not", (self._expression(_POWER["and"]),))
            case "not" | "def" | "ndef" | "..." | "bind" | "2bind":
                return Op(word.removeprefix("2"), (self._expression(_POWER["*"]),))
            case "-" | "+":
                value = self._expression(_POWER["*"])
                if isinstance(value, Const) and not isinstance(value.value, str):
                    return Const(-value.value) if word == "-" else value
                return Op(word, (Const(0), value))
            case "it" if self._harlowe:
                return self._it
            case "its" if self._harlowe:
                return self._member(self._it)
        if not word[0].isalnum():
            raise Unsupported
        return _WORDS.get(word, Op(word))
