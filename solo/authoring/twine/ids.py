"""Turning names, in any script, into ids that are readable and all different."""

import re
from collections import Counter
from collections.abc import Iterable
from unicodedata import normalize

from rules.names import fold

LONGEST_ID = 40

_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


def slug(name: str, most_words: int = 8) -> str:
    """Letters keep their script, since the writer reads that best."""
    name = normalize("NFKC", _HUMP.sub(" ", name[:200])).lower()
    kept = (char if f"a{char}".isidentifier() else " " * (char not in "'’") for char in name)
    words = fold("".join(kept).replace("_", " ")).split("_")[:most_words]
    while len(words) > 1 and len("_".join(words)) > LONGEST_ID:
        words.pop()
    return normalize("NFKC", "_".join(words)[:LONGEST_ID])


class Ids:
    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self._taken = set(reserved)
        self._counts = Counter[str]()

    def new(self, stem: str) -> str:
        name = stem
        while fold(name) in self._taken:
            self._counts[stem] += 1
            name = f"{stem}_{self._counts[stem] + 1}"
        self._taken.add(fold(name))
        return name
