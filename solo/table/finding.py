"""Finding the campaign's people, things and threads by a few of their words."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from rules.caches import MANY
from rules.names import listed
from rules.prompts import Refused
from rules.schema import Ref
from rules.spelling import ARTICLES, comparable, unaccented, words_in
from solo.adventure.lookup import LONGEST_NAME, shown_names, take_name
from solo.script.plurals import singular, without_article
from solo.script.scope import suggestion
from solo.story.notebook import CLOCK, FOE, ITEM, PERSON, THREAD, Entry
from solo.story.state import State

MOST_LISTED = 6
STEM = 3  # letters that a plural keeps, even in "wolves"
_OWNER = re.compile(r"(?:[A-Z]\w* )*\w+['’]s\b")


@lru_cache(MANY)
def bare_words(text: str) -> tuple[str, ...]:
    words = words_in(unaccented(comparable(text)).replace("'s ", " ").replace("'", ""))
    return tuple(words[1:] if words[1:] and words[0] in ARTICLES else words)


def id_for(name: str) -> str:
    return "_".join(bare_words(name))


@lru_cache(MANY)
def stems(text: str) -> tuple[str, ...]:
    """Its words, such that a plural is like its singular."""
    return tuple(singular(word).removesuffix("e") for word in bare_words(text))


def fitting(entries: Iterable[Entry], typed: str) -> list[Entry]:
    """Those with just this name or id, or else with all of its words, or their plurals."""
    words = bare_words(typed)
    wanted, key = set(stems(typed)), "_".join(words)
    found = [e for e in entries if words and (e.id == key or wanted.issubset(stems(e.name)))]
    return (
        [each for each in found if each.id == key or bare_words(each.name) == words]
        or [each for each in found if stems(each.name) == stems(typed)]
        or [each for each in found if set(words) <= set(bare_words(each.name))]
        or found
    )


def best_known(entries: Iterable[Entry], typed: str) -> list[Entry]:
    """As `fitting`, but `Hobb` is Old Hobb before he is Hobb's wife."""
    found = fitting(entries, typed)
    return [each for each in found if not is_owner(typed, each.name)] or found


def is_owner(typed: str, name: str) -> bool:
    owners = re.findall(r"(\w+)'s\b", unaccented(comparable(name)))
    return any(word in owners for word in bare_words(typed)[-1:])


def the_one(entries: list[Entry], typed: str, what: str, advice: str) -> Entry:
    found = best_known(entries, typed)
    if len(found) == 1:
        return found[0]
    if found:
        raise could_mean(typed, [each.name for each in found])
    hint = suggestion(typed, [each.name for each in entries], advice)
    raise Refused(f'There is no {what} called "{typed}". {hint}')


def take_known(state: State, ref: Ref, words: list[str]) -> str:
    """As `take_name`, but one part of a name will do, and many names take no longer than few."""
    if not ref.kinds:
        return words.pop(0).lower()
    starts = {word[:STEM] for word in bare_words(" ".join(words[:LONGEST_NAME]))}
    own = [entry for kind in ref.kinds for entry in state.notebook.pages.get(kind, {}).values()]
    near = [e for e in own if any(word[:STEM] in starts for word in bare_words(e.name))]
    for length in range(min(len(words), LONGEST_NAME), 0, -1):
        typed = bare_words(" ".join(words[:length]))
        if exact := [entry for entry in near if bare_words(entry.name) == typed]:
            del words[:length]
            return exact[0].id
    names: Mapping[str, str] = shown_names(state.adventure, ref) | {e.id: e.name for e in near}
    name = take_name(names, words)
    if name in names or not (partly := best_known(near, name)):
        return name
    if partly[1:]:
        raise could_mean(name, [each.name for each in partly])
    return partly[0].id


def bring_up(state: State, text: str) -> None:
    """Whoever and whatever is named in full comes to the front of the referee's mind."""
    notebook, words = state.notebook, bare_words.__wrapped__(text)
    pages = [page for kind in (PERSON, FOE, ITEM) if (page := notebook.pages[kind])]
    runs = ("_".join(words[n : n + length]) for length in (1, 2, 3) for n in range(len(words)))
    for key in dict.fromkeys(runs) if pages else ():
        for page in pages:
            if key in page:
                notebook.put(page[key])


def named_in(state: State, text: str) -> list[str]:
    """The ids of the people and foes in some words, as they come. `Hobb's dog` is not Hobb.

    A name goes by its last word, or by any that is typed with its capital.
    """
    typed = words_in(_OWNER.sub("", text))
    places = {word: place for place, word in reversed(list(enumerate(typed)))}
    places |= {stem: place for word, place in places.items() for stem in stems(word)}
    found = {}
    for entry in (each for kind in (PERSON, FOE) for each in state.notebook.latest(kind)):
        if own := [places[word] for word in _known_by(entry.name) if word in places]:
            found[entry.id] = min(own), -len(own)
    return sorted(found, key=found.__getitem__)


@lru_cache(MANY)
def _known_by(name: str) -> tuple[str, ...]:
    words = words_in(_OWNER.sub("", without_article(name)))
    return (*(word for word in words if word.istitle()), *stems(name)[-1:])


def open_threads(state: State) -> list[Entry]:
    return sorted(state.notebook.pages[THREAD].values(), key=lambda thread: int(thread.id))


def clock_entries(state: State) -> list[Entry]:
    return [Entry(CLOCK, key, clock.name, size=clock.size) for key, clock in state.clocks.items()]


def could_mean(typed: str, names: list[str]) -> Refused:
    some = [f'"{name}"' for name in names[:MOST_LISTED]] + ["others"] * (len(names) > MOST_LISTED)
    return Refused(f'"{typed}" could mean {listed(some, "or")}. Give more of the name.')
