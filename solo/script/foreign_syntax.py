"""What to write in place of things that come from a word processor or from another engine."""

import re

from solo.script.limits import LONGEST_EXPRESSION

_NEW_LINE = 'Put a new line in its place, inside """…""". Start a line with "> " to keep its break.'
_NEW_PARAGRAPH = 'Put a blank line in its place, inside """…""".'
BREAKS = {
    "\x0b": ("a soft line break", _NEW_LINE),
    "\x85": ("a line break", _NEW_LINE),
    "\u2028": ("a soft line break", _NEW_LINE),
    "\x0c": ("a page break", _NEW_PARAGRAPH),
    "\u2029": ("a paragraph break", _NEW_PARAGRAPH),
}

_QUOTED = re.compile(r"""(?<!\w)(?:'[^']*'|"[^"]*")""")
_IF = "{if condition}this{else}that{end}"
_TAGS = (
    (r"^\s*(?:&|cycle\s*:)", "This is how ink cycles through texts. Write {cycle a|b}."),
    (r"^\s*(?:~|shuffle\s*:)", "This is how ink shuffles texts. Write {shuffle a|b}."),
    (r"(?s)^\s*(?:!.*\||once\s*:)", "This is how ink shows each text once. Write {sequence a|b|}."),
    (r"^\s*stopping\s*:", "This is how ink varies a text. Write {sequence a|b}."),
    (r"^[^|:]*[\w)]\s*:(?!\d)", f"A : after a condition is ink's way. Write {_IF}."),
    (
        r"(?<!\|)\|(?!\|)|\|\s*$",
        "Texts parted by |, as in ink or ChoiceScript, need a word to say which is shown. "
        "Write {sequence a|b}, {cycle a|b}, {random a|b} or " + _IF + ".",
    ),
    (r"^\s*%", f"This is a tag of Jinja or Liquid. Write {_IF}."),
    (r"\$[^\W\d]", "A $ before a variable is Twine's way. Write its name alone, as in {gold}."),
)

_CHOICE = 'choice.north = { text = "Go north", goto = "a_scene" }'
_SCENE = 'Write [scene.a_scene], and under it text = "…".'
_LINES = (
    (r"={2,} *\w", f"This is how ink starts a knot. {_SCENE}"),
    (r"= *\w+$", f"This is how ink starts a stitch. {_SCENE}"),
    (r":: *\w", f"This is how Twine starts a passage. {_SCENE} `solo import` converts a story."),
    (
        r"(?:[*+] +){2,}[^*\s][^*]*$",
        "This is how ink nests a choice. Under the outer one's [header], write "
        'choice.yes = { text = "Yes", say = "…" }',
    ),
    (r"[*+] +(?:[\[{(\"']|.*->)", f"This is how ink offers a choice. Write {_CHOICE}"),
    (
        r"(?:- *)?-> *(?:END|DONE)$",
        'This is how ink ends a story. In a scene, write ending = "end".',
    ),
    (r"(?:- *)?-> *\w", 'This is how ink diverts. Write goto = "a_scene".'),
    (r"(?:- +)+(?:\(\w+\)|->)|- - +\w", 'This is how ink gathers. Write next = { say = "…" }'),
    (r"VAR +\w+ *=", "This is how ink makes a variable. Under [vars], write gold = 0."),
    (r"~ *\w|<<set |\(set:", 'This is how ink or Twine sets a variable. Write do = "gold += 1".'),
    (r"INCLUDE ", "This is how ink joins files. Remove it: every .toml file in a folder is read."),
    (r"\[\[[^\]]*(?:->|<-|\|).*\]\]", f"This is a Twine link. Write {_CHOICE}"),
)


def for_control_code(char: str) -> str:
    number = f"U+{ord(char):04X}"
    if char not in BREAKS:
        return f"This text holds a control code ({number}). To show a backslash, write \\\\."
    what, advice = BREAKS[char]
    escape = " If it is a backslash before an f, write \\\\f." if char == "\x0c" else ""
    return f"There is {what} here ({number}), as Word and its like type it. {advice}{escape}"


def for_foreign_line(line: str) -> str | None:
    """`line` stands outside any quotes, and could not be read as TOML."""
    start = line.strip()[:LONGEST_EXPRESSION]
    return next((advice for pattern, advice in _LINES if re.match(pattern, start)), None)


def for_foreign_tag(inside: str) -> str | None:
    """`inside` is what a pair of braces holds, which could not be read as an expression."""
    bare = _QUOTED.sub("_", inside[:LONGEST_EXPRESSION])
    return next((advice for pattern, advice in _TAGS if re.search(pattern, bare)), None)
