"""Reading the markup that both story formats have: links, emphasis, lines and HTML."""

import html
import re
from collections.abc import Callable, Iterator
from typing import ClassVar, Self, TypeAlias

from solo.authoring.twine.nodes import (
    Break,
    Const,
    Emphasis,
    Expr,
    Goto,
    Link,
    Lost,
    Node,
    Nodes,
    Op,
    Picture,
    Show,
    Unsupported,
    Var,
    Words,
    literal_of,
)
from solo.authoring.twine.page import attributes_of
from solo.authoring.twine.statements import NO_WEB, SCRIPT, SOUND, STYLING

DEEPEST = 40  # hooks or macros within one another
MOST_UNCLOSED = 50  # in a passage; the search for each one's end reads all the rest of it

Found: TypeAlias = re.Match[str]
Parts: TypeAlias = dict[str, Nodes]  # what can be included: passages, widgets and named hooks

# Each is read by the method of its name.
COMMON = {
    "comment": r"<!--",
    "tag": r"""</?[A-Za-z][\w-]*+(?:[\s/](?:"[^"<]*+"|'[^'<]*+'|[^<>])*+)?>""",
    "address": r"\b(?:https?|ftp)://[^\s<>\[\]\"']+",
    "joined": r"\\[ \t]*\n|\n[ \t]*\\",
    "line": r"\n",
    "rule": r"^[ \t]*-{3,}[ \t]*$",
    "emphasis": r"//|''",
}
_STARS = {"//": "*", "''": "**", "*": "*", "**": "**", "i": "*", "em": "*", "cite": "*"}
_STARS |= dict.fromkeys(("b", "strong"), "**")
_BLOCKS = re.compile(r"br|hr|p|div|h\d|li|[uod]l|d[td]|tr|table|center|blockquote|section|pre")
_UNSHOWN = {"script": SCRIPT, "style": STYLING, "audio": SOUND, "video": SOUND}
_UNSHOWN |= dict.fromkeys(("iframe", "svg", "canvas", "select", "textarea"), "Solo shows only text")
_CODE = re.compile(r"\[\[|<[<a-z/]|\([\w-]+:")


class Markup:
    """Reads one passage. A story format adds its own tokens, and a method for each."""

    TOKENS: ClassVar[re.Pattern[str]]

    def __init__(self, name: str, text: str, parts: Parts, depth: int = 0) -> None:
        self.name, self.text, self.parts = name, text, parts
        self.at = 0
        self.collapsed = False  # line ends count as spaces
        self.closer = ""  # the token that ended the last `read`
        self._depth = depth
        self._unclosed = 0
        self._emphasised: set[str] = set()
        self._awaited: list[Callable[[str], object]] = []

    def read(self, is_closer: Callable[[str], object] = lambda _: False) -> Nodes:
        """Up to a token that closes this or anything round it, or else to the end."""
        if self._depth + len(self._awaited) > DEEPEST:
            raise Unsupported(f"it is nested more than {DEEPEST} deep")
        nodes: list[Node] = []
        self._awaited.append(is_closer)
        closer = ""
        while found := self.TOKENS.search(self.text, self.at):
            nodes += self.words(self.text[self.at : found.start()])
            if any(closes(found[0]) for closes in self._awaited):
                closer = found[0] if is_closer(found[0]) else ""
                self.at = found.start() + len(closer)
                break
            self.at = found.end()
            self.add(nodes, getattr(self, f"on_{found.lastgroup}")(found))
        else:
            nodes += self.words(self.text[self.at :])
            self.at = len(self.text)
        self._awaited.pop()
        self.closer = closer
        return tuple(nodes)

    def read_collapsed(self, is_closer: Callable[[str], object]) -> Nodes:
        before, self.collapsed = self.collapsed, True
        nodes = self.read(is_closer)
        self.collapsed = before
        return nodes

    def add(self, nodes: list[Node], more: Nodes) -> None:
        nodes += more

    def words(self, text: str) -> Nodes:
        return (Words(html.unescape(text)),) if text else ()

    def within(self, text: str) -> Self:
        """A reader for markup that stands in quotes, or in a link."""
        return type(self)(self.name, text, self.parts, self._depth + len(self._awaited) + 1)

    def up_to(self, end: str) -> str:
        """The text before a pattern, which is passed. With no such end, it is the line's rest."""
        if found := re.compile(end, re.IGNORECASE).search(self.text, self.at):
            text, self.at = self.text[self.at : found.start()], found.end()
            return text
        return self.rest_of_line()

    def rest_of_line(self) -> str:
        """For something that is never closed."""
        self.missed()
        start, end = self.at, self.text.find("\n", self.at)
        self.at = end if end >= 0 else len(self.text)
        return self.text[start : self.at]

    def missed(self) -> None:
        self._unclosed += 1
        if self._unclosed > MOST_UNCLOSED:
            raise Unsupported("too much in it is opened and never closed")

    def since(self, found: Found) -> str:
        return self.text[found.start() : self.at]

    def shown(self, value: Expr, source: str) -> Nodes:
        """Twine reads printed text as markup, so a story may build a link out of pieces."""
        terms = list(_terms(value))
        texts = [text for term in terms if (text := literal_of(term)) is not None]
        if len(terms) > 1 and any(map(_CODE.search, texts)):
            pieces = [
                f"${term.name}" if isinstance(term, Var) else literal_of(term) for term in terms
            ]
            if None in pieces:
                return (Lost(source, "it builds markup out of pieces"),)
            return self.within("".join(filter(None, pieces))).read()
        if len(terms) == 1 and texts:
            return self.within(texts[0]).read()
        return (Show(value, source),)

    def link(self, inside: str, source: str, first: Nodes = ()) -> Link:
        label, target = link_parts(inside)
        words = self.within(label).read()
        return Link(words, (*first, Goto(self.target(target.strip()), source)))

    def target(self, text: str) -> Expr:
        return Const(text)

    def on_comment(self, found: Found) -> Nodes:
        return (Lost(self.up_to("-->")),)

    def on_address(self, found: Found) -> Nodes:
        return (Words(found[0]),)

    def on_joined(self, found: Found) -> Nodes:
        return ()

    def on_line(self, found: Found) -> Nodes:
        return (Words(" ") if self.collapsed else Break(),)

    def on_rule(self, found: Found) -> Nodes:
        return (Break(),)

    def on_bullet(self, found: Found) -> Nodes:
        return (Words("• "),)

    def on_layout(self, found: Found) -> Nodes:
        return ()

    def on_emphasis(self, found: Found) -> Nodes:
        mark = found[0]
        if mark not in self._emphasised and self.text.find(mark, self.at) < 0:
            return (Words(mark),)
        self._emphasised ^= {mark}
        return (Emphasis(_STARS[mark], mark in self._emphasised),) if mark in _STARS else ()

    def on_tag(self, found: Found) -> Nodes:
        tag, opens = found[0], found[0][1] != "/"
        name = re.split(r"[\s/>]", tag.lstrip("</"), maxsplit=1)[0].lower()
        if opens and name in _UNSHOWN:
            self.up_to(rf"</{name}\s*>")
            return (Lost(self.since(found), _UNSHOWN[name]),)
        if opens and (element := self._element(name, tag)):
            return element
        if name in _STARS:
            return (Emphasis(_STARS[name], opens),)
        return (Break(),) if _BLOCKS.fullmatch(name) else self.words(" " * (name in ("td", "th")))

    def _element(self, name: str, tag: str) -> Nodes:
        """What a tag does, beyond laying out its text."""
        own = attributes_of(tag) if "=" in tag else {}
        picture = (Picture(own.get("src", ""), own.get("alt", ""), tag),) if name == "img" else ()
        if target := own.get("data-passage"):
            closer = re.compile(rf"</{re.escape(name)}\s*>", re.IGNORECASE).fullmatch
            label = picture or (() if name == "area" else self.read(closer))
            setter = self.setter(own.get("data-setter", ""), tag)
            return (Link(label, (*setter, Goto(self.target(target), tag))),)
        if any(key.startswith("on") for key in own) or name == "input":
            return *picture, Lost(tag, SCRIPT)
        return (Lost(tag, NO_WEB),) if "href" in own else picture

    def setter(self, code: str, source: str) -> Nodes:
        return ()


def tokens(own: dict[str, str]) -> re.Pattern[str]:
    """A story format's tokens are tried before the common ones."""
    patterns = own | {name: pattern for name, pattern in COMMON.items() if name not in own}
    either = "|".join(f"(?P<{name}>{pattern})" for name, pattern in patterns.items())
    return re.compile(either, re.MULTILINE)


def link_parts(inside: str) -> tuple[str, str]:
    """A link's words and its passage. An arrow points to the passage."""
    if "->" in inside:
        label, _, target = inside.rpartition("->")
    elif "<-" in inside:
        target, _, label = inside.partition("<-")
    else:
        label, _, target = inside.rpartition("|")
    return label or target, target


def _terms(value: Expr) -> Iterator[Expr]:
    if isinstance(value, Op) and value.name == "+":
        for term in value.args:
            yield from _terms(term)
    else:
        yield value
