"""One of something and several: `the wrecker`, and `two wreckers`."""

import re
from collections import Counter
from collections.abc import Iterable

from rules.names import listed
from solo.script.numerals import in_words, plural

_IRREGULAR = {
    **{"wolf": "wolves", "thief": "thieves", "elf": "elves", "dwarf": "dwarves", "knife": "knives"},
    **{"person": "people", "child": "children", "mouse": "mice", "goose": "geese", "ox": "oxen"},
    **{"human": "humans", "shaman": "shamans", "zombie": "zombies", "pixie": "pixies"},
    **{name: name for name in ("sheep", "deer", "fish", "undead", "dead", "folk")},
}
_SINGULARS = {many: one for one, many in _IRREGULAR.items()}
_ENDINGS = (
    *(("(?<=..)ies$", "y"), ("(?<=x)es$|(?<=ss|ch|sh)es$", ""), ("(?<![siu])(?<=..)s$", "")),
    *(("(?<!^o)men$", "man"), ("wolves$", "wolf")),
)
_HEAD = re.compile(r"(.*?)([^\W\d]+)((?: (?:of|in|with|from) .*)?)")


def singular(word: str) -> str:
    for ending, instead in () if word in _SINGULARS else _ENDINGS:
        if re.search(ending, word):
            return re.sub(ending, instead, word)
    return _SINGULARS.get(word, word)


def one_of(names: str) -> str:
    """`men in grey` gives `man in grey`."""
    parts = _HEAD.fullmatch(names)
    return f"{parts[1]}{singular(parts[2])}{parts[3]}" if parts else names


def many_of(name: str) -> str:
    """`the man in grey` gives `men in grey`."""
    parts = _HEAD.fullmatch(name := without_article(name))
    if not parts or singular(parts[2]) != parts[2]:
        return name
    usual = re.sub("man$", "men", parts[2]) if parts[2].endswith("man") else plural(2, parts[2])[2:]
    return f"{parts[1]}{_IRREGULAR.get(parts[2], usual)}{parts[3]}"


def without_article(name: str) -> str:
    return re.sub("^(?:an?|the) ", "", name, flags=re.IGNORECASE)


def company(names: Iterable[str]) -> str:
    """`Hobb and two wreckers`."""
    counts = Counter(names).items()
    return listed([name if n == 1 else f"{in_words(n)} {many_of(name)}" for name, n in counts])
