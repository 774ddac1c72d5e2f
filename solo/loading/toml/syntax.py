"""Putting TOML's own errors in a writer's terms, at the line where the trouble starts."""

import re
from string import ascii_letters, digits

import tomli
from attrs import frozen

from rules.schema import Code
from solo.loading.toml.lines import HEADER, Lines, header_keys
from solo.script.foreign_syntax import BREAKS, for_control_code, for_foreign_line
from solo.script.spacing import is_letter

_TOKEN = re.compile(
    r'''#.*|"""(?s:\\.|.)*?(?:"{3,5}|\Z)|\'\'\'(?s:.)*?(?:'{3,5}|\Z)'''
    r"""|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|[\[\]{}]"""
)
_TRIPLE = ('"""', "'''")
_CURLY = "“”‘’"
_KEY = re.compile(r"""\s*((?:[\w\-. \t]|"[^"]*"|'[^']*')+?)\s*=""")
_KEY_ERRORS = ("Expected '='", "Expected ']", "Invalid statement", "Invalid initial")
_BARE = ascii_letters + digits + "_-"
_BARE_KEY = re.compile(r"""\s*(?:[\w-]+|"[^"]*"|'[^']*')\s*""", re.ASCII)
_REST_OF_KEY = re.compile(r"[^=\[\]{},#]*[^=\[\]{},#\s](?=\s*([=\]]))")
_OPENS_A_NAME = re.compile(r"""(\w\(|= ?)["']$""")
_SINGLE_QUOTES = """Put single quotes inside double ones, as in "has('rope')"."""
_ASTERISK = r"In double quotes, write \\* for an asterisk. In single quotes, \* is enough."
_DIALOGUE = 'For dialogue, put three quotes round the whole text: """He says "Halt" and waits."""'


@frozen(eq=False)
class Diagnosis:
    line: int
    message: str
    code: Code = Code.SYNTAX


def diagnose(error: tomli.TOMLDecodeError, file: str) -> Diagnosis:
    text, position = error.doc, error.pos
    line = text[text.rfind("\n", 0, position) + 1 :].partition("\n")[0]
    if error.msg.startswith(("Cannot", "Duplicate")):
        return _defined_again(error, file, line)
    string, brackets = _scan(text, position)
    if string and string[0].startswith(_TRIPLE) and _never_closed(string[0], error):
        quotes = string[0][:3]
        message = f"This {quotes} is never closed. Put {quotes} after the last line of its text."
        return Diagnosis(_line_at(text, string.start()), message)
    in_text = string and string.end() > position - error.colno + 1
    if not in_text and (advice := for_foreign_line(line)):
        return Diagnosis(error.lineno, advice)
    if advice := _in_key(error, line) or _in_line(error, line, string):
        return Diagnosis(error.lineno, advice)
    if brackets and (not line.lstrip().startswith("[") or brackets[-1] < position - len(line)):
        return _in_brackets(error, brackets[-1])
    return Diagnosis(error.lineno, _in_statement(error, line))


def _scan(text: str, position: int) -> tuple[re.Match[str] | None, list[int]]:
    """The last string to start before `position`, and where each bracket still open began."""
    string, brackets = None, []
    for token in _TOKEN.finditer(text):
        if token.start() >= position:
            break
        if token[0] in "[{":
            brackets.append(token.start())
        elif token[0] in "]}":
            del brackets[-1:]
        elif not token[0].startswith("#"):
            string = token
    return string, brackets


def _never_closed(string: str, error: tomli.TOMLDecodeError) -> bool:
    """It runs to the end of the file, or was closed by the quotes that open the next text."""
    ran_out = error.pos >= len(error.doc) and (len(string) < 6 or not string.endswith(string[:3]))
    return ran_out or ("\n" in string and string.rstrip(string[0]).rstrip(" \t").endswith("="))


def _in_key(error: tomli.TOMLDecodeError, line: str) -> str | None:
    """A key in a writer's own alphabet, which TOML takes only in quotes."""
    here = error.doc[error.pos : error.pos + 1]
    if here.isascii() or not is_letter(here) or not error.msg.startswith(_KEY_ERRORS):
        return None
    column = error.colno - 1
    start = len(line[:column].rstrip(_BARE))
    if not (rest := _REST_OF_KEY.match(line, column)) or line[:start].rstrip()[-1:] not in "[{,.":
        return None
    keys = line[start : rest.end()].split(".")
    written = ".".join(key if _BARE_KEY.fullmatch(key) else f'"{key.strip()}"' for key in keys)
    mended = f"{line[:start]}{written}]" if rest[1] == "]" else f"{written} = …"
    return (
        f'A key needs quotes if it has a letter outside a to z, such as "{here}". '
        f"Write {mended.strip()}{']' * mended.count('[[')}"
    )


def _in_line(error: tomli.TOMLDecodeError, line: str, string: re.Match[str] | None) -> str | None:
    """Trouble with quotes."""
    text, position = error.doc, error.pos
    here = text[position : position + 1]
    within = string is not None and string.end() >= position
    ran_out = here in ("\n", "") or error.msg.startswith(("Expected \"'", "Found"))
    unclosed = within and ran_out
    if (here and here in _CURLY) or (unclosed and line.rstrip(" ,}]").endswith(tuple(_CURLY))):
        return 'These are curly quotes, as a word processor types them. Use straight ones: "so".'
    if here in BREAKS:
        return for_control_code(here)
    if not here.isprintable() and here not in "\n\t":
        return f"There is an invisible character here (U+{ord(here):04X}). Retype the line."
    if line.startswith("```"):
        return "This line is left over from Markdown. Remove it."
    if error.msg.startswith("Unescaped") and "\\*" in text[position - 2 : position + 1]:
        return _ASTERISK
    if error.msg.startswith(("Unescaped", "Invalid hex", "Escaped")):
        return "In quotes, a backslash starts a code such as \\n. Write \\\\ to show one."
    if string is None or string[0].startswith(_TRIPLE):
        return None
    quote = string[0][0]
    if unclosed and (len(string[0]) == 1 or not string[0].endswith(quote)):
        return (
            f"This text is not closed on its line. End it with {quote}, or, to go on over "
            'several lines, put """ before and after it.'
        )
    if string.end() <= position and quote in text[position:].partition("\n")[0]:
        between = text[string.end() : position]
        next_key = between and _KEY.match(text, position)
        if not between.strip(" ") and not next_key and not (between and here == quote):
            advice = _SINGLE_QUOTES if _OPENS_A_NAME.search(string[0]) else _DIALOGUE
            return f"A {quote} inside this text ends it too early. {advice}"
    return None


def _in_brackets(error: tomli.TOMLDecodeError, start: int) -> Diagnosis:
    text = error.doc
    opener = text[start]
    closer = "}" if opener == "{" else "]"
    header = HEADER.search(text, start + 1)
    _, still_open = _scan(text, header.start() if header else len(text))
    if start in still_open:
        return Diagnosis(_line_at(text, start), f"This {opener} is never closed. Add its {closer}.")
    if error.msg.startswith("Unclosed"):
        return Diagnosis(error.lineno, "A comma is missing before or in this line.")
    return Diagnosis(error.lineno, _in_statement(error, ""))


def _in_statement(error: tomli.TOMLDecodeError, line: str) -> str:
    rest = error.doc[error.pos :].partition("\n")[0].strip()
    if line.lstrip().startswith("["):
        return (
            "This table header cannot be read. Write it like [scene.far_bank], "
            "with _ for spaces and a ] at the end."
        )
    if error.msg == "Invalid value":
        if not rest or rest.startswith(("#", ",", "}")):
            return "There is no value after the =."
        if re.match(r"(true|false|yes|no)\b\s*([,}#]|$)", rest, re.IGNORECASE):
            return "Write true or false, in small letters."
        return 'Text needs straight quotes round it, "like this".'
    if error.msg.startswith(("Expected '='", "Invalid statement", "Invalid initial")):
        return 'Write this as key = "value". A key has no spaces, and all text is in quotes.'
    if error.msg.startswith("Expected newline"):
        return f"`{rest}` cannot follow the value. Put one key on a line, and text in quotes."
    return f"This is not valid TOML: {error.msg}."


def _defined_again(error: tomli.TOMLDecodeError, file: str, line: str) -> Diagnosis:
    text, number = error.doc, error.lineno
    is_header = bool(HEADER.match(line))
    keys = header_keys(line)
    if not is_header:
        number, keys = _statement_keys(text, error.pos)
    before = Lines("\n".join(text.split("\n")[: number - 1]))
    if error.msg.startswith("Duplicate") or not keys:
        return Diagnosis(error.lineno, "A key is given twice here. Remove one.", Code.DUPLICATE)
    for length in range(1, len(keys) + is_header):
        node = before.node(keys[:length])
        if node and node.get("value_raw", "").startswith("{"):
            message = (
                f"{'.'.join(keys[:length])} was written inside {{ }} on line "
                f"{before.line(keys[:length])}, and nothing can be added to it later. "
                "Move these keys inside its braces, or give it a [header] of its own there."
            )
            return Diagnosis(number, message)
    message = f"{'.'.join(keys)} is defined twice: here and at {file}:{before.line(keys)}."
    advice = "Rename or remove one."
    if not is_header and keys[-1] in ("do", "enter"):
        advice = f'Put several effects in one list: {keys[-1]} = ["…", "…"]'
    return Diagnosis(number, f"{message} {advice}", Code.DUPLICATE)


def _statement_keys(text: str, end: int) -> tuple[int, tuple[str, ...]]:
    """The first line and the full keys of the `key = value` that ends at `end`."""
    string, brackets = _scan(text, end - 1)
    start = string.start() if string and string.end() == end else end - 1
    if brackets:
        start = brackets[0]
    start = text.rfind("\n", 0, start) + 1
    key = _KEY.match(text, start)
    headers = HEADER.findall(text, 0, start)
    table = header_keys(headers[-1]) if headers else ()
    return _line_at(text, start), (*table, *header_keys(f"[{key[1]}]")) if key else ()


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1
