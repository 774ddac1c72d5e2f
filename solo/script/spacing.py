"""Where each writing system puts a space: at the join of two lines, and beside punctuation."""

import re
from collections.abc import Iterable
from unicodedata import category, east_asian_width, name

QUOTES = "\"'“”‘’«»‹›"  # each of these opens in one language and closes in another

_SPACED_BY_PHRASE = ("THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN", "TAI ", "JAVANESE", "BALINESE")
_NOT_STOPS = "¿¡#@&%*/\\§¶†‡•·"
_ELISION = re.compile(r"(?<![\w'‘])(?:[^\W\d]|qu)['’]$", re.IGNORECASE)  # as in l'épée


def is_letter(char: str) -> bool:
    """Digits count, and so do the accents and vowel signs that letters carry."""
    return category(char)[0] in "LMN"


def is_korean(char: str) -> bool:
    return "HANGUL" in name(char, "")


def is_wide(char: str) -> bool:
    """A letter or punctuation of Chinese or Japanese."""
    return east_asian_width(char) in "WFH" and category(char)[0] in "LMNP" and not is_korean(char)


def is_unspaced(char: str) -> bool:
    """Of a script that puts no space between its words."""
    return is_wide(char) or name(char, "").startswith(_SPACED_BY_PHRASE)


def run_together(before: str, after: str) -> bool:
    """Whether two lines join with no space. Digits and quotes go by the script round them."""
    sides = [char for char in (_telling(reversed(before)), _telling(after)) if char]
    if not sides or any(map(is_korean, sides)):
        return False
    return all(map(is_unspaced, sides)) or _is_wide_sign(before[-1]) or _is_wide_sign(after[0])


def ends_in_opener(text: str) -> bool:
    """Whether its last character is one that the next word follows with no space."""
    last, earlier = text[-1], text[:-1].rstrip(QUOTES)[-1:] or " "
    if last in QUOTES:
        opens = earlier.isspace() or earlier == ":" or category(earlier) in ("Ps", "Pd")
        return opens or is_wide(earlier) or bool(_ELISION.search(text))
    return category(last) == "Ps" or last in "¿¡" or _is_wide_sign(last) or _is_dash(text[::-1])


def starts_with_closer(text: str) -> bool:
    """Whether its first character is one that follows a word with no space."""
    first, later = text[0], text[1:2] or " "
    if first in QUOTES:
        return first in "'’" or not is_letter(later) or is_wide(later)
    return (category(first) in ("Pe", "Po") and first not in _NOT_STOPS) or _is_dash(text)


def is_called_for(before: str, space: str, after: str) -> bool:
    """Whether punctuation takes this special space, as in « Quoi ? » and after a Japanese stop."""
    if space == "\u3000":
        return category(before) == "Po" and not starts_with_closer(after)
    return before in "«‹" or after in "?!:;»›"


def _telling(chars: Iterable[str]) -> str:
    """The first character that shows which script this is."""
    return next((char for char in chars if char.isalpha() or is_unspaced(char)), "")


def _is_wide_sign(char: str) -> bool:
    """These have their space built in."""
    return is_wide(char) and not is_letter(char)


def _is_dash(text: str) -> bool:
    """A lone hyphen may be a minus or a bullet."""
    return text.startswith("--") or (text[0] != "-" and category(text[0]) == "Pd")
