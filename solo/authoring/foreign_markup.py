"""Finding the markup of other tools in a text. It loads, since it could be prose, and is shown."""

import re
from collections.abc import Container, Iterator

from rules.names import fold
from solo.script.habits import for_control_code

_LINK = 'Make it a choice: choice.north = { text = "Go north", goto = "a_scene" }'
_SET = 'Set a variable in do or enter: do = "gold += 1"'
_IF = "Write {if condition}this{else}that{end}."
_JUMP = 'Go to a scene with goto = "a_scene", in a choice or a scene.'
_SHOW = "Show a value with braces, as in {gold}."
_STYLE = (
    'Write *soft* or **strong**, a blank line for a paragraph, or "> " to keep a line\'s break.'
)

# A macro has no arguments, or some that are plainly code: <<if you like>> is speech.
_ARGUMENTS = r"""(?:\s(?=[^<>\n]{0,200}?[$_="'(\[\d])[^<\n]{0,200}?)?>>"""
_VALUE = r'(?:[-+%\d"(]|true$|false$)'
_SCENE = r"(?P<scene>[\w .-]{1,100})"

# A sign that is quick to look for, the pattern, whose markup it is, and what to write.
# A line is found by the break before it, since searching for ^ is many times slower.
_KINDS = (
    ("[", r"\[\[[^\[\]\n]{0,200}?(?:->|<-|\|)[^\[\]\n]{1,200}\]\]", "a Twine link", _LINK),
    ("[", rf"\[\[{_SCENE}\]\]", "a Twine link", _LINK),
    ("[", r"\n[ \t]*[*+] +\[[^\[\]\n]{2,200}\]", "an ink choice", _LINK),
    ("<", r"<<(?:set|unset|run)" + _ARGUMENTS, "a Twine macro", _SET),
    ("<", r"<</?(?:if|elseif|else|endif|switch)" + _ARGUMENTS, "a Twine macro", _IF),
    ("<", r"<<(?:print|=|-)" + _ARGUMENTS, "a Twine macro", _SHOW),
    ("<", r"<<(?:goto|link|button|include|display)" + _ARGUMENTS, "a Twine macro", _LINK),
    ("<", r"<br ?/?>|</(?:i|b|em|strong|p)>", "HTML", _STYLE),
    ("$", r"\((?:set|put): *\$\w+", "a Twine macro", _SET),
    ("$", r"\((?:if|unless|else-if): *(?:not )?\$\w+", "a Twine macro", _IF),
    ("$", r"\(print: *\$\w+", "a Twine macro", _SHOW),
    ("(", r"""\((?:go-?to|link|link-goto|display): *["']""", "a Twine macro", _LINK),
    (">", rf"-> *(?:END|DONE|{_SCENE})$", "an ink divert", _JUMP),
    ("=", r"\n[ \t]*(?:~|VAR) +\w+ *[-+]?=", "ink's logic", _SET),
    ("*", rf"\n[ \t]*\*(?:set|create|temp) \w+ {_VALUE}[^*\n]*$", "ChoiceScript", _SET),
    ("*", r"\n[ \t]*\*(?:if|elseif) (?:\(|\w+ *[<>=!]|\w+$)[^*\n]*$", "ChoiceScript", _IF),
    ("*", r"\n[ \t]*\*(?:fake_)?choice$", "ChoiceScript", _LINK),
    ("*", r"\n[ \t]*\*(?:(?:goto|gosub)(?:_scene)? \w+|finish|page_break)$", "ChoiceScript", _JUMP),
)
_SIGNS = {sign for sign, *_ in _KINDS}


def foreign_markup(text: str, scenes: Container[str]) -> Iterator[tuple[str, int]]:
    """A message for the first of each kind, and its offset. `scenes` holds folded ids."""
    for separator in "\u2028\u2029":
        if separator in text:
            yield for_control_code(separator), text.index(separator)
    signs = [sign for sign in _SIGNS if sign in text]
    for sign, pattern, what, advice in _KINDS if signs else ():
        for found in re.finditer(pattern, f"\n{text}", re.MULTILINE) if sign in signs else ():
            scene = found.groupdict().get("scene")
            if scene is None or fold(scene) in scenes:
                shown = f"`{found[0].strip()}` looks like {what}, and players will see it as it is."
                yield f"{shown} {advice}", found.start() - (found[0][0] != "\n")
                break
