"""Reading a passage in SugarCube: macros in double angle brackets, and its wiki markup."""

import re

from attrs import frozen

from solo.authoring.twine.expressions import STRING, parse, parse_one
from solo.authoring.twine.markup import Found, Markup, link_parts, tokens
from solo.authoring.twine.nodes import (
    PREVIOUS,
    UNREADABLE,
    Branch,
    Const,
    Expr,
    Goto,
    If,
    Include,
    Link,
    Lost,
    Nodes,
    Op,
    Picture,
    Prompt,
    Set,
    Show,
    Words,
    literal_of,
    words_of,
)
from solo.authoring.twine.statements import (
    NO_WAIT,
    SCRIPT,
    SOUND,
    STYLING,
    offer,
    picker,
    statements,
    text_box,
    tick_box,
    timed,
    when,
)

_INSIDE = r"(?:[^\[\]\n]|\[[^\[\]\n]{0,200}\]){1,1000}+"
_LINK = rf"\[\[{_INSIDE}\](?:\[{_INSIDE}\])?\]"
_IMAGE = rf"\[[<>]?[Ii][Mm][Gg]\[[^\[\]\n]++\](?:\[{_INSIDE}\]){{0,2}}\]"
_NAME = r"/?[A-Za-z][\w-]*+|[=-]"
_QUOTED = r""""(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'"""
_MACRO = re.compile(rf"<<({_NAME})(.*)>>", re.DOTALL)
_ARGUMENT = re.compile(rf"{_LINK}|{_IMAGE}|{STRING}|`[^`]*`|\S+", re.DOTALL)
_VARIABLE = r"""(?:\$|(?<!\w)_)[A-Za-z]\w*+(?:\.[A-Za-z_]\w*+|\[(?:\d+|"\w+"|'\w+'|[$_]\w+)\])*+"""
_COMPUTED = re.compile(r"""(?:\$|_)[A-Za-z].*|["'].*["'].*\+.*|(?:either|previous|passage)\(.*""")
_ARGS = re.compile(r"[$_]args\[(\d+)\]")
_STYLE = re.compile(r"(?:[.#][\w-]++[\w.#-]*+;|[\w-]++\s*:[^;|\n@]{1,200};|\s(?=[.#]\w))*+")

_LINKS = ("link", "button", "click", "linkreplace", "linkappend", "linkprepend")
_KEPT = {
    **dict.fromkeys(("capture", "done", "do"), ""),
    **dict.fromkeys(("type", "fadein", "fadeout"), STYLING),
    **dict.fromkeys(("replace", "append", "prepend"), "its text is shown here, and not elsewhere"),
}
_SOUNDS = re.compile(r"\w*(audio|playlist|track)\w*")


@frozen
class _Macro:
    name: str
    code: str
    source: str


def _macro_of(token: str) -> _Macro:
    found = _MACRO.fullmatch(token)
    name, code = found.groups() if found else ("", "")
    name = f"/{name[3:]}" if re.fullmatch("end(if|nobr|silently|for|widget|link)", name) else name
    if name == "else" and re.match(r"\s*if\b", code):
        name, code = "elseif", code.lstrip()[2:]
    return _Macro(name, code.strip(), token)


def widget_key(name: str) -> str:
    return f"\n<<{name}>>"


class SugarCube(Markup):
    TOKENS = tokens(
        {
            "macro": rf"<<(?:{_NAME})(?:{_QUOTED}|[^<>]|>(?!>)|<(?!<))*+>>",
            "unclosed": rf"<<(?:{_NAME})",
            "link": _LINK,
            "image": _IMAGE,
            "remark": r"/\*|/%",
            "verbatim": r'"""|\{\{\{|<nowiki>',
            "dollar": r"\$\$",
            "variable": _VARIABLE,
            "style": r"@@",
            "bullet": r"^(?:\*+|#+)[ \t]+",
            "layout": r"^(?:!{1,6}|>+)",
            "emphasis": r"//|''|__(?!_)(?<!___)|==(?!=)(?<!===)|~~|\^\^",
        }
    )

    def target(self, text: str) -> Expr:
        return parse_one(text) if _COMPUTED.fullmatch(text) else Const(text)

    def setter(self, code: str, source: str) -> Nodes:
        return statements(parse(code), source)

    def on_link(self, found: Found) -> Nodes:
        return (self._bracketed(found[0]),)

    def on_image(self, found: Found) -> Nodes:
        link = self._bracketed(found[0])
        return (link,) if link.body else link.label

    def on_unclosed(self, found: Found) -> Nodes:
        return (Lost(found[0] + self.rest_of_line(), "it is never closed"),)

    def on_remark(self, found: Found) -> Nodes:
        return (Lost(self.up_to(re.escape(found[0][::-1]))),)

    def on_verbatim(self, found: Found) -> Nodes:
        return (Words(self.up_to({"{": r"\}\}\}", "<": "</nowiki>"}.get(found[0][0], '"""'))),)

    def on_dollar(self, found: Found) -> Nodes:
        return (Words("$"),)

    def on_variable(self, found: Found) -> Nodes:
        return (Show(parse_one(found[0]), found[0]),)

    def on_style(self, found: Found) -> Nodes:
        style = _STYLE.match(self.text, self.at)
        self.at = style.end() if style else self.at
        return ()

    def on_macro(self, found: Found) -> Nodes:
        macro = _macro_of(found[0])
        return self._flow(macro) or self._container(macro, found)

    def _bracketed(self, source: str) -> Link:
        """A link or a picture, which may have a setter. A plain picture has no body."""
        inside, *more = source[source.index("[", 1) + 1 : -2].split("][", 2)
        if source.startswith("[["):
            return self.link(inside, source, self.setter("][".join(more), source))
        alt, address = link_parts(inside)
        picture = Picture(address, alt if alt != address else "", source)
        setter = self.setter("".join(more[1:]), source)
        return Link((picture,), (*setter, Goto(self.target(more[0]), source)) if more else ())

    def _sections(self, macro: _Macro, *dividers: str) -> list[tuple[_Macro, Nodes]]:
        """Each tag of a container, with what follows it."""
        ends, sections = (*dividers, f"/{macro.name}"), []
        while True:
            sections.append((macro, self.read(lambda token: _macro_of(token).name in ends)))
            macro = _macro_of(self.closer)
            if macro.name not in dividers:
                return sections

    def _body(self, macro: _Macro) -> Nodes:
        return self._sections(macro)[0][1]

    def _arguments(self, macro: _Macro) -> list[Expr]:
        return [self._argument(text) for text in _ARGUMENT.findall(macro.code)]

    def _argument(self, text: str) -> Expr:
        if re.fullmatch(_LINK, text):
            return self.target(link_parts(text[2:-2].split("][")[0])[1].strip())
        is_code = re.match(r"""["'`$_]|-?[\d.]+$|(true|false)$|setup\.|\w+\(""", text)
        return parse_one(text.strip("`")) if is_code else Const(text)

    def _flow(self, macro: _Macro) -> Nodes:
        """A macro that has no body, or else nothing."""
        source, args = macro.source, self._arguments(macro)
        match macro.name, args:
            case "set" | "run" | "remember", _:
                return self.setter(macro.code, source) or (Words(""),)
            case "unset", _:
                return statements(
                    [Op("=", (each, Const(False))) for each in parse(macro.code)], source
                )
            case "print" | "=" | "-", _:
                return self.shown(parse_one(macro.code), source) or (Words(""),)
            case "goto", [target, *_]:
                return (Goto(target if len(args) == 1 else parse_one(macro.code), source),)
            case "include" | "display", [target, *_]:
                return (Include(target, source),)
            case "back" | "return" | "choice", _:
                return (self._link(macro, ()),)
            case "actions", targets:
                return tuple(self._action(target, source) for target in targets)
            case "textbox" | "textarea", [Const(str(name)), first, *rest]:
                onward = tuple(
                    Goto(each, source) for each in rest[:1] if each != Const("autofocus")
                )
                box = text_box(name.removeprefix("$"), first, source)
                return (*box, *timed(onward))
            case "radiobutton", [Const(str(name)), value, *rest]:
                name, label = name.removeprefix("$"), self._beside()
                default = (Set(name, value, source),) * (Const("checked") in rest)
                return *default, offer(name, Const(label) if label else value, value, source)
            case "checkbox", [Const(str(name)), off, on, *rest]:
                name, first = name.removeprefix("$"), on if Const("checked") in rest else off
                return Set(name, first, source), tick_box(name, self._beside(), off, on, source)
        return ()

    def _beside(self) -> str:
        """The words after a box or a button, which say what it is for."""
        found = self.TOKENS.search(self.text, self.at)
        return words_of(self.words(self.text[self.at : found.start() if found else None]))

    def _action(self, target: Expr, source: str) -> If:
        link = Link((Show(target, source),), (Goto(target, source),), in_prose=False)
        return when(Op("not", (Op("visited", (target,)),)), (link,), source)

    def _link(self, macro: _Macro, body: Nodes) -> Link:
        source, args = macro.source, self._arguments(macro)
        if found := re.match(f"{_LINK}|{_IMAGE}", macro.code):
            link = self._bracketed(found[0])
            return Link(link.label, body + link.body, repeats=True)
        if macro.name == "choice":
            args = [*args[1:2], *args[:1]] if len(args) > 1 else args * 2
        elif macro.name in ("back", "return"):
            args = [*(args or [Const(macro.name.title())]), PREVIOUS]
        label = self.shown(args[0], source) if args else ()
        if macro.name.startswith("link") and macro.name != "link":
            return Link(label, body)
        return Link(label, (*body, *(Goto(each, source) for each in args[1:2])), repeats=True)

    def _container(self, macro: _Macro, found: Found) -> Nodes:
        name, source = macro.name, macro.source
        match name:
            case "if":
                sections = self._sections(macro, "elseif", "else")
                return (If(tuple(_branch(tag, body) for tag, body in sections)),)
            case "switch":
                _, *cases = self._sections(macro, "case", "default")
                value = parse_one(macro.code)
                return (If(tuple(self._case(value, source, tag, body) for tag, body in cases)),)
            case "nobr":
                return self.read_collapsed(lambda token: _macro_of(token).name == "/nobr")
            case "silently" | "silent":
                return silent(self._body(macro))
            case "timed" | "repeat":
                body = tuple(node for _, own in self._sections(macro, "next") for node in own)
                return Lost(source, NO_WAIT), *timed(body)
            case "listbox" | "cycle":
                return self._picker(macro)
            case "widget":
                return self._widget(macro)
            case "script" | "for":
                self._pass_over(name)
                return (
                    Lost(self.since(found), SCRIPT if name == "script" else "Solo has no loops"),
                )
        if name in _LINKS:
            return (self._link(macro, self._body(macro)),)
        if name in _KEPT:
            return (Lost(source, _KEPT[name]),) * bool(_KEPT[name]) + self._body(macro)
        if name.startswith("/") or name in ("else", "elseif"):
            return (Lost(source, "it closes nothing that Solo knows"),)
        if _SOUNDS.fullmatch(name) and widget_key(name) not in self.parts:
            return (Lost(source, SOUND),)
        return self._call(macro)

    def _pass_over(self, name: str) -> None:
        depth = 1
        for tag in re.compile(rf"<<(/|end)?{name}\b").finditer(self.text, self.at):
            depth += -1 if tag[1] else 1
            if not depth:
                self.at = tag.end()
                self.up_to(">>")
                return
        self.rest_of_line()

    def _case(self, value: Expr, switch: str, tag: _Macro, body: Nodes) -> Branch:
        tests = tuple(Op("==", (value, each)) for each in self._arguments(tag))
        test = Op("or", tests) if tests else UNREADABLE
        return Branch(None if tag.name == "default" else test, body, switch + tag.source)

    def _picker(self, macro: _Macro) -> Nodes:
        tags = [tag for tag, _ in self._sections(macro, "option", "optionsfrom")]
        source = "".join(tag.source for tag in tags)
        [name, *_], *options = (self._arguments(tag) or [UNREADABLE] for tag in tags)
        if (variable := literal_of(name)) is None or "<<optionsfrom" in source:
            return (Lost(source, "its options are worked out in play"),)
        pairs = [(own[0], own[:2][-1]) for own in options]
        return picker(variable.removeprefix("$"), pairs, source)

    def _widget(self, macro: _Macro) -> Nodes:
        """Its arguments become variables, which each use of it sets."""
        name = literal_of([*self._arguments(macro), UNREADABLE][0]) or ""
        text = self.up_to("<<(?:/|end)widget>>")
        text = _ARGS.sub(lambda found: f"${_argument_name(name, int(found[1][:3]))}", text)
        reader = self.within(text)
        reader.collapsed = self.collapsed
        self.parts[widget_key(name)] = reader.read()
        return ()

    def _call(self, macro: _Macro) -> Nodes:
        """Widgets are read before any other passage."""
        if widget_key(macro.name) not in self.parts:
            return (Lost(macro.source, "Solo has nothing like this macro"),)
        given = enumerate(self._arguments(macro))
        sets = (Set(_argument_name(macro.name, at), value, macro.source) for at, value in given)
        return *sets, Include(Const(widget_key(macro.name)), macro.source)


def silent(nodes: Nodes) -> Nodes:
    """What these do, without what they show. Their words were notes to the writer."""
    kept = tuple(
        If(tuple(Branch(each.condition, silent(each.body), each.source) for each in node.branches))
        if isinstance(node, If)
        else node
        for node in nodes
        if isinstance(node, If | Set | Prompt | Goto | Include | Lost)
    )
    words = "".join(node.text for node in nodes if isinstance(node, Words)).strip()
    return (Lost(words), *kept) if words else kept


def _branch(tag: _Macro, body: Nodes) -> Branch:
    return Branch(None if tag.name == "else" else parse_one(tag.code), body, tag.source)


def _argument_name(widget: str, number: int) -> str:
    return re.sub(r"\W", "_", f"{widget}_{number + 1}")
