"""Reading what a person typed or pasted, whatever keyboard or word processor it came from."""

from collections.abc import Mapping
from functools import lru_cache
from unicodedata import category, combining, name, normalize

from rules.caches import SOME
from rules.names import fold

ARTICLES = ("a", "an", "the")

# anyascii reads these as < and >, and NFKC would take the accent apart.
_QUOTES = str.maketrans("«»「」『』‹›´`ʼ", '""""""' + "'''''")
_SIGNS = ("Nd", "Sm", "Pd", "Pi", "Pf", "Ps", "Pe", "Po")  # digits, arithmetic and punctuation
# Marks up to this class make another letter, as the voicing of kana and the Indic virama do.
_LAST_SPELLING_MARK = 9


def plain(text: str) -> str:
    """With ASCII's digits, signs, quotes and spaces, and nothing invisible. Letters stay.

    This is for whatever is to be understood. Words that are to be shown stay as they were typed.
    """
    if not text.isascii() or "`" in text:
        text = "".join(map(_plain, normalize("NFKC", text.translate(_QUOTES))))
    return " ".join(text.split())


@lru_cache(SOME)  # a story compares the same few texts again and again
def comparable(text: str) -> str:
    """The form in which two texts are equal if a reader would call them the same."""
    return plain(text).casefold().replace('"', "'")


def unaccented(text: str) -> str:
    """As a keyboard without accents has it: Łódź is Lodz. Other scripts stay in their own."""
    return normalize("NFC", "".join(map(_unaccented, normalize("NFD", text))))


def first_word(line: str) -> tuple[str, str]:
    """The first word, made plain, and the rest as it was typed."""
    word, rest = [*line.split(maxsplit=1), "", ""][:2]
    return plain(word), rest


def words_in(text: str) -> list[str]:
    """Runs of letters and digits. Unlike `\\w`, this keeps the vowel signs of Indic scripts."""
    return "".join(char if category(char)[0] in "LMN" else " " for char in text).split()


def called(typed: str, names: Mapping[str, str]) -> str | None:
    """Of some ids, each with the name that players are shown, the one that `typed` means."""
    for form in (fold, _bare):
        wanted = form(typed)
        for spellings in (zip(names, names, strict=True), names.items()):
            found = [key for key, spelling in spellings if form(spelling) == wanted]
            if wanted and len(found) == 1:
                return found[0]
    return None


def _plain(char: str) -> str:
    from anyascii import anyascii  # which is slow to import, and which most text never needs

    kind = category(char)
    if kind == "Cf":
        return ""
    return (anyascii(char) or char) if kind in _SIGNS else char


def _unaccented(char: str) -> str:
    from anyascii import anyascii

    if combining(char) > _LAST_SPELLING_MARK:
        return ""
    return anyascii(char) if name(char, "").startswith("LATIN") else char


def _bare(text: str) -> str:
    words = words_in(unaccented(comparable(text)).replace("'", ""))
    return " ".join(words[1:] if words[1:] and words[0] in ARTICLES else words)
