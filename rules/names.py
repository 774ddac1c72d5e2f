"""How ids are matched, spelled for a reader, and suggested after a slip."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from unicodedata import normalize

from rules.caches import SOME

# Out of 100. Below this, a suggestion misleads more often than it helps.
NEAR_ENOUGH = 60
# Loading folds each id wherever it is used, and a very large adventure has about this many.
MOST_NAMES = 1 << 16


@lru_cache(MOST_NAMES)
def fold(name: str) -> str:
    """The form in which letter case is gone and space, `-` and `_` are alike."""
    folded = "_".join(normalize("NFKC", name).casefold().split()).replace("-", "_")
    return name if folded == name else folded  # one string in memory, not two


@lru_cache(SOME)
def title(name: str) -> str:
    """A rulebook name as a player reads it: `off_balance` is Off Balance."""
    return name.replace("_", " ").title()


def nearest(name: str, known: Iterable[str], at_least: int = NEAR_ENOUGH) -> str | None:
    """The known name that `name` was most likely meant to be."""
    from rapidfuzz import fuzz, process  # only a mistake pays for this import

    match = process.extractOne(
        name, list(known), scorer=fuzz.ratio, processor=fold, score_cutoff=at_least
    )
    return match[0] if match else None


def listed(parts: Sequence[str], word: str = "and") -> str:
    """`a`, `a and b`, or `a, b and c`."""
    if len(parts) < 2:
        return "".join(parts)
    return f"{', '.join(parts[:-1])} {word} {parts[-1]}"


def counted(count: int, noun: str) -> str:
    ending = "" if count == 1 else "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{ending}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def has_stop(text: str) -> bool:
    """Whether it ends as a sentence does, perhaps within quotes or brackets."""
    return text.rstrip("\"'”’)").endswith((".", "!", "?", "…"))


def sentence(text: str) -> str:
    """`text` with a capital, and with a full stop unless it ends in a stop already."""
    return capitalised(text) + ("" if has_stop(text) else ".")


def does(who: str, deed: str) -> str:
    """`deed` is worded for "you". An empty `who` is the hero; anyone else gets "he does" forms."""
    if not who:
        return f"you {deed}"
    verb, _, rest = deed.partition(" ")
    irregular = {"are": "is", "have": "has", "try": "tries"}
    ending = "es" if verb.endswith(("s", "sh", "ch", "o", "x")) else "s"
    return f"{who} {irregular.get(verb, verb + ending)} {rest}".rstrip()
