"""Finding the markup of other tools in a text. It loads, since it could be prose, and is shown."""

import re
from collections.abc import Container, Iterator
from functools import cache
from itertools import islice

from rules.names import fold
from rules.schema import Code, Flaw
from solo.adventure.model import Adventure
from solo.script.foreign_syntax import for_control_code
from solo.script.markup import BACKTICKS, FENCED

_LINK = 'Make it a choice: choice.north = { text = "Go north", goto = "a_scene" }'
_SET = 'Set a variable in do or enter: do = "gold += 1"'
_IF = "Write {if condition}this{else}that{end}."
_JUMP = 'Go to a scene with goto = "a_scene", in a choice or a scene.'
_SHOW = "Show a value with braces, as in {gold}."
_INK_CHOICE = f"{_LINK}. What follows a - gather goes in next."
_NESTED = 'Put choices within a choice, in its table: choice.yes = { text = "Yes", say = "…" }'
_GATHER = 'What follows any of a set of choices goes beside them: next = { say = "…" }'
_NEW_SCENE = "Close this text, and start a scene with a line like [scene.a_scene]."
_SNIPPET = 'Put shared words under [text], as in weather = "It rains.", and show them by {weather}.'
_GLUE = "Remove it: lines are joined unless a blank line parts them."
_TAG = 'A note goes outside the quotes, after #. A picture is image = { file = "…", alt = "…" }.'
_STYLE = (
    'Write *soft* or **strong**, a blank line for a paragraph, or "> " to keep a line\'s break.'
)

# A macro has no arguments, or some that are plainly code: <<if you like>> is speech.
_ARGUMENTS = r"""(?:\s(?=[^<>\n]{0,200}?[$_="'(\[\d])[^<\n]{0,200}?)?>>"""
_VALUE = r'(?:[-+%\d"(]|true$|false$)'
_SCENE = r"(?P<scene>[\w .-]{1,100})"
_INK_TAG = r"(?:(?i:image|audio|class|background|speaker|portrait|theme) *: *\S.*|CLEAR|RESTART)"

# A sign that is quick to look for, the pattern, whose markup it is, and what to write.
# A line is found by the break before it, since searching for ^ is many times slower.
_KINDS = (
    ("[", r"\[\[[^\[\]\n]{0,200}?(?:->|<-|\|)[^\[\]\n]{1,200}\]\]", "a Twine link", _LINK),
    ("[", rf"\[\[{_SCENE}\]\]", "a Twine link", _LINK),
    ("[", r"\n[ \t]*[*+] +\[[^\[\]\n]{2,200}\]", "an ink choice", _INK_CHOICE),
    ("* *", r"\n[ \t]*\* \* +(?:\* +(?=\[))*[^*\s][^*\n]*$", "a nested ink choice", _NESTED),
    ("**", r"\n[ \t]*\*{2,5} +\[[^\[\]*\n]{2,200}\][^*\n]*$", "a nested ink choice", _NESTED),
    ("- -", r"\n[ \t]*- - +[^-\s][^-\n]*$", "an ink gather", _GATHER),
    ("==", r"\n[ \t]*={2,3} *[a-z]\w*(?: *={2,3})?$", "an ink knot", _NEW_SCENE),
    ("<>", r"(?:\n[ \t]*<>(?= ?\w)|(?<=[\w,.]) ?<>$)", "ink's glue", _GLUE),
    ("#", rf"(?<!\S)# ?{_INK_TAG}$", "an ink tag", _TAG),
    ("::", r"\n[ \t]*:: ?\w[^:\n]*$", "a Twine passage", _NEW_SCENE),
    ("<", r"<<(?:set|unset|run)" + _ARGUMENTS, "a Twine macro", _SET),
    ("<", r"<</?(?:if|elseif|else|endif|switch)" + _ARGUMENTS, "a Twine macro", _IF),
    ("<", r"<<(?:print|=|-)" + _ARGUMENTS, "a Twine macro", _SHOW),
    ("<", r"<<(?:goto|link|button)" + _ARGUMENTS, "a Twine macro", _LINK),
    ("<", r"<<(?:include|display)" + _ARGUMENTS, "a Twine macro", _SNIPPET),
    ("<", r"<br ?/?>|</(?:i|b|em|strong|p)>", "HTML", _STYLE),
    ("$", r"\((?:set|put): *\$\w+", "a Twine macro", _SET),
    ("$", r"\((?:if|unless|else-if): *(?:not )?\$\w+", "a Twine macro", _IF),
    ("$", r"\(print: *\$\w+", "a Twine macro", _SHOW),
    ("(", r"""\((?:go-?to|link|link-goto): *["']""", "a Twine macro", _LINK),
    ("(", r"""\(display: *["']""", "a Twine macro", _SNIPPET),
    (">", rf"-> *(?:END|DONE|{_SCENE})$", "an ink divert", _JUMP),
    ("=", r"\n[ \t]*(?:~|VAR) +\w+ *[-+]?=", "ink's logic", _SET),
    ("*", rf"\n[ \t]*\*(?:set|create|temp) \w+ {_VALUE}[^*\n]*$", "ChoiceScript", _SET),
    ("*", r"\n[ \t]*\*(?:if|elseif) (?:\(|\w+ *[<>=!]|\w+$)[^*\n]*$", "ChoiceScript", _IF),
    ("*", r"\n[ \t]*\*(?:fake_)?choice$", "ChoiceScript", _LINK),
    ("*", r"\n[ \t]*\*(?:(?:goto|gosub)(?:_scene)? \w+|finish|page_break)$", "ChoiceScript", _JUMP),
)
_SIGNS = {sign for sign, *_ in _KINDS}  # among them $, which also begins a variable


def foreign_texts(adventure: Adventure) -> Iterator[Flaw]:
    scenes = set(map(fold, adventure.scenes))
    variables = {fold(name) for kind, name in adventure.manuscript.things if kind == "variable"}
    found_in = cache(lambda source: foreign_markup(source, scenes, variables))
    for text, path in adventure.manuscript.texts:
        for message, offset in found_in(text.source):
            yield Flaw(Code.FOREIGN_MARKUP, message, path, offset)


def foreign_markup(
    text: str, scenes: Container[str], variables: Container[str] = ()
) -> list[tuple[str, int]]:
    """A message for the first of each kind, and its offset. The names given are folded."""
    found = [(for_control_code(each), text.index(each)) for each in "\u2028\u2029" if each in text]
    if BACKTICKS in text:  # a map or a letter may look like anything
        found += _fenced_tags(text, variables)
        text = re.sub(FENCED, lambda fenced: " " * len(fenced[0]), text)
    if signs := [sign for sign in _SIGNS if sign in text]:
        found += list(_markup(text, signs, scenes)) or islice(_variables(text, variables), 1)
    return found


def _fenced_tags(text: str, variables: Container[str]) -> Iterator[tuple[str, int]]:
    for fenced in re.finditer(FENCED, text):
        tags = re.finditer(r"\{(hero\.name|\w+)\}", fenced[0])
        if tag := next((t for t in tags if "." in t[1] or fold(t[1]) in variables), None):
            message = f"Between backticks, players will see {tag[0]} as it is."
            message += ' For lines with tags, begin each with "> ".'
            yield message, fenced.start() + tag.start()


def _markup(text: str, signs: list[str], scenes: Container[str]) -> Iterator[tuple[str, int]]:
    for sign, pattern, what, advice in _KINDS:
        for found in re.finditer(pattern, f"\n{text}", re.MULTILINE) if sign in signs else ():
            scene = found.groupdict().get("scene")
            if scene is None or fold(scene) in scenes:
                yield _message(found[0], what, advice), found.start() - (found[0][0] != "\n")
                break


def _variables(text: str, variables: Container[str]) -> Iterator[tuple[str, int]]:
    for found in re.finditer(r"\$(?<![\w$]\$)(\w+)", text):
        if fold(found[1]) in variables:
            yield _message(found[0], "a Twine variable", f"Write {{{found[1]}}}."), found.start()


def _message(markup: str, what: str, advice: str) -> str:
    return f"`{markup.strip()}` looks like {what}, and players will see it as it is. {advice}"
