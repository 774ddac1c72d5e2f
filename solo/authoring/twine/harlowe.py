"""Reading a passage in Harlowe: macros in round brackets, and the hooks that they change."""

import re

from attrs import frozen

from solo.authoring.twine.expressions import POSSESSIVE, STRING, parse
from solo.authoring.twine.markup import Found, Markup, tokens
from solo.authoring.twine.nodes import (
    PREVIOUS,
    UNREADABLE,
    Branch,
    Break,
    Const,
    Emphasis,
    Expr,
    Goto,
    If,
    Include,
    Link,
    Lost,
    Node,
    Nodes,
    Op,
    Show,
    Var,
    Words,
    every_node,
    literal_of,
)
from solo.authoring.twine.statements import (
    BUILT_IN,
    NO_WAIT,
    SOUND,
    STYLING,
    picker,
    statements,
    text_box,
    timed,
    when,
)

_MACRO = r"\((?:[A-Za-z][\w-]*|\$\w+):(?!//)"
_LINK = r"\[\[(?!\[)[^\]\n]{1,1000}\]\]"
_VARIABLE = r"(?:\$|(?<!\w)_)[^\W\d_]\w*+"
_BRACKET = re.compile(rf"{POSSESSIVE}|{STRING}|[()]", re.DOTALL)
_ADDED = re.compile(rf"\s*\+\s*(?:(?P<macro>{_MACRO})|{_VARIABLE})")
_HOOK = re.compile(rf"\s*+(?:(?P<link>{_LINK})|(?:\|(?P<name>\w+)(?P<sign>[>)]))?\[(?P<open>=+)?)")
_NAME_AFTER = re.compile(r"([<(])(\w+)\|")

_VALUES = re.compile(
    r"print|either|random|str(ing)?|text|num(ber)?|round|floor|ceil|abs|min|max|cond|nth|count"
    r"|(upper|lower)(case|first)|plural|joined"
)
_STYLES = re.compile(
    r"(text|t8n|transition|border|b4r|enchant|hover|link|char|line)(?:style|colou?r|size|rotate.?"
    r"|indent|time|delay|depart|arrive|skip|in)?|font|colou?r|size|css|align|background|bg|box"
    r"|floatbox|opacity|change|animate|cornerradius|button|collapse|verbatim|action"
)
_LINKS = re.compile(r"link(replace|reveal|append|repeat|rerun)?")
_CLICKS = re.compile(r"(click|mouseover|mouseout)(replace|append|prepend|rerun)?")
_COMMANDS = re.compile(
    r"set|put|move|goto|redirect|display|print|undo|stop|show|rerun|hide|restart|reload|alert"
    r"|link(goto|undo|show)|(click|mouseover|mouseout)goto|(cycling|seq)link|dropdown|input(box)?"
    r"|(save|load)game|track|enchant|change"
)


@frozen
class _Macro:
    name: str
    args: tuple[Expr, ...]
    source: str


class Harlowe(Markup):
    TOKENS = tokens(
        {
            "macro": _MACRO,
            "link": _LINK,
            "hook": r"(?:\|\w+[>)])?\[",
            "stray": r"[\]}]",
            "collapsed": r"\{=*",
            "verbatim": r"`+",
            "variable": _VARIABLE,
            "bullet": r"^[ \t]*(?:\*+|(?:0\.)+)[ \t]+",
            "layout": r"^[ \t]*(?:#{1,6}|(?:==+>|<=+>?|=+><=+|=+\|+=*|\|+=+\|*)[ \t]*$)",
            "emphasis": r"//|''|\*\*?|~~|\^\^",
        }
    )

    def add(self, nodes: list[Node], more: Nodes) -> None:
        """An (else:) joins the (if:) before it, when only space parts them."""
        match more:
            case (If(branches, continues=True),):
                last = len(nodes) - 1
                while last >= 0 and _is_space(nodes[last]):
                    last -= 1
                if last >= 0 and isinstance(earlier := nodes[last], If):
                    space = tuple(nodes[last + 1 :])
                    if earlier.branches[-1].condition is not None:
                        joined = If(earlier.branches + branches, earlier.continues)
                        nodes[last:] = joined, *space
                        return
        nodes += more

    def on_link(self, found: Found) -> Nodes:
        return (self.link(found[0][2:-2], found[0]),)

    def target(self, text: str) -> Expr:
        return Var(text[1:]) if re.fullmatch(r"\$[^\W\d]\w*", text) else Const(text)

    def on_stray(self, found: Found) -> Nodes:
        return (Lost(found[0], "it closes nothing"),)

    def on_collapsed(self, found: Found) -> Nodes:
        return self.read_collapsed(lambda token: token == "}")

    def on_verbatim(self, found: Found) -> Nodes:
        if self.text.find(found[0], self.at) < 0:
            self.missed()
            return (Words(found[0]),)
        return (Words(self.up_to(found[0])),)

    def on_hook(self, found: Found) -> Nodes:
        self.at = found.start()
        return self._hook() or ()

    def on_variable(self, found: Found) -> Nodes:
        value = Var(found[0].removeprefix("$"))
        if self.text.startswith("[", self.at) and not self.text.startswith("[[", self.at):
            return (when(Op("attached", (value,)), self._hook() or (), found[0]),)
        return (Show(value, found[0]),)

    def on_macro(self, found: Found) -> Nodes:
        macros = [self._macro(found.start())]
        if _COMMANDS.fullmatch(macros[0].name) or _VALUES.fullmatch(macros[0].name):
            return self._command(macros[0])
        while added := _ADDED.match(self.text, self.at):
            self.at = added.end()
            if added["macro"]:
                macros.append(self._macro(added.start("macro")))
        start = self.at
        body = self._hook()
        if body is None and macros[0].name != "linkrevealgoto":
            return tuple(node for macro in macros for node in self._command(macro))
        for macro in sorted(macros, key=lambda macro: macro.name in ("if", "unless", "else")):
            body = self._changed(macro, body or (), self.text[start : self.at])
        return body or ()

    def _macro(self, start: int) -> _Macro:
        """The macro that starts there, whose name has just been passed."""
        name, depth = re.sub("[-_]", "", self.text[start + 1 : self.at - 1].lower()), 1
        for bracket in _BRACKET.finditer(self.text, self.at):
            depth += (bracket[0] == "(") - (bracket[0] == ")")
            if not depth:
                args = parse(self.text[self.at : bracket.start()], harlowe=True)
                self.at = bracket.end()
                return _Macro(name, args, self.text[start : self.at])
        self.rest_of_line()
        return _Macro("unclosed", (), self.text[start : self.at])

    def _hook(self) -> Nodes | None:
        """What the hook that comes next shows. One with a name is kept for (show:) and (click:)."""
        found = _HOOK.match(self.text, self.at)
        if not found:
            return None
        self.at = found.end()
        if link := found["link"]:
            return (self.link(link[2:-2], link),)
        body = self.read(lambda token: token == "]" and not found["open"])
        name, sign = found["name"], found["sign"]
        if after := _NAME_AFTER.match(self.text, self.at):
            (sign, name), self.at = after.groups(), after.end()
        if not name:
            return body
        key = self._key(Op("hook", (Const(name.lower()),)))
        self.parts[key] = self.parts.get(key, ()) + body
        if sign in "()" and f"?{name.lower()}" not in self.text.lower():
            return (Lost(self.since(found), "it is hidden, and this passage never shows it"),)
        return () if sign in "()" else body

    def _key(self, hook: Expr) -> str:
        match hook:
            case Op("hook", (Const(name),)):
                return f"{self.name}\n?{name}"
        return ""

    def _label(self, value: Expr, source: str) -> Nodes:
        """The words that a click is on."""
        if key := self._key(value):
            words = every_node(self.parts.get(key, ()))
            return tuple(node for node in words if isinstance(node, Words | Show))
        return self.shown(value, source)

    def _command(self, macro: _Macro) -> Nodes:
        source = macro.source
        match macro.name, macro.args:
            case "set" | "put" | "move", code:
                return statements(code, source)
            case "print" | "alert", (value,):
                return self.shown(value, source)
            case "goto" | "redirect", (target,):
                return (Goto(target, source),)
            case "display", (target,):
                return (Include(target, source),)
            case "linkgoto", (label, *target):
                return (Link(self.shown(label, source), (Goto([label, *target][-1], source),)),)
            case "clickgoto" | "mouseovergoto" | "mouseoutgoto", (label, target):
                return (Link(self._label(label, source), (Goto(target, source),), in_prose=False),)
            case "linkundo", (label, *_):
                return (Link(self.shown(label, source), (Goto(PREVIOUS, source),)),)
            case "undo", _:
                return (Goto(PREVIOUS, source),)
            case "show" | "rerun", hooks:
                return tuple(Include(Const(self._key(hook)), source) for hook in hooks)
            case "linkshow", (label, *hooks):
                body = self._command(_Macro("show", tuple(hooks), source))
                return (Link(self.shown(label, source), body),)
            case "cyclinglink" | "seqlink" | "dropdown", (Op("bind", (Var(name),)), *options):
                return picker(name, [(option, option) for option in options], source)
            case "cyclinglink" | "seqlink", (first, *_):
                return *self.shown(first, source), Lost(source, "only its first words are shown")
            case "input" | "inputbox", (Op("bind", (Var(name),)), *_):
                return text_box(name, Const(""), source)
            case "stop", _:
                return ()
            case name, args if _VALUES.fullmatch(name):
                return (Show(Op(name, args), source),)
        return (Lost(source, _why_not(macro.name)),)

    def _changed(self, macro: _Macro, body: Nodes, hook: str) -> Nodes:
        source = macro.source
        match macro.name, macro.args:
            case "if" | "elseif" | "unless", args:
                test = args[0] if len(args) == 1 else UNREADABLE
                test = Op("not", (test,)) if macro.name == "unless" else test
                return (If((Branch(test, body, source),), macro.name == "elseif"),)
            case "else", _:
                return (If((Branch(None, body, source),), continues=True),)
            case "linkrevealgoto", (label, *rest):
                target = rest[0] if rest else label
                return (Link(self.shown(label, source), (*body, Goto(target, source))),)
            case name, (label, *_) if _LINKS.fullmatch(name):
                return (Link(self.shown(label, source), body, name.endswith(("repeat", "rerun"))),)
            case name, (label, *_) if _CLICKS.fullmatch(name):
                return (Link(self._label(label, source), body, "rerun" in name, in_prose=False),)
            case "event", (Op("when"), test):
                return (when(test, body, source),)
            case "live" | "after" | "event" | "more", _:
                return Lost(source, NO_WAIT), *timed(body)
            case "replace" | "append" | "prepend", _:
                return Lost(source, "its text is shown here, and not in another place"), *body
            case "textstyle", (style,) if literal_of(style) in ("italic", "bold"):
                stars = "*" if literal_of(style) == "italic" else "**"
                return Emphasis(stars, True), *body, Emphasis(stars, False)
            case "for" | "loop" | "hidden", _:
                return (Lost(source + hook, _why_not(macro.name)),)
        return Lost(source, _why_not(macro.name)), *body


def _is_space(node: Node) -> bool:
    return isinstance(node, Break) or (isinstance(node, Words) and node.text.isspace())


def _why_not(name: str) -> str:
    if name == "unclosed":
        return "its bracket or a quote in it is never closed"
    if name in ("if", "unless", "elseif", "else") or _LINKS.fullmatch(name):
        return "no hook follows it"
    if name in ("savegame", "loadgame", "restart", "reload"):
        return BUILT_IN
    if name in ("track", "playlist", "masteraudio"):
        return SOUND
    return STYLING if _STYLES.fullmatch(name) else "Solo has nothing like this macro"
