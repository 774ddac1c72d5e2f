"""What a half-typed line could go on to."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rules.prompts import ASK, CHOICE
from rules.spelling import ARTICLES, comparable, unaccented
from solo.adventure.lookup import LONGEST_NAME
from solo.play.commands import commands_for
from solo.play.playthrough import Playthrough
from solo.script.prose import harmless
from solo.story.notebook import CLOCK, FOE, ITEM, KINDS, PERSON, THREAD
from solo.table.checks import check_words
from solo.table.finding import clock_entries
from solo.table.ideas import table_names
from solo.table.nouns import ranks
from solo.table.recap import LISTS

# The kinds of name that each command takes.
_TAKES = {
    "jump": ["scene"],
    "set": ["variable"],
    "fight": ["foe", "person", "range"],
    "rest": ["kind of rest"],
}
# And the pages of the notebook.
_OWN: dict[str, Sequence[str]] = {
    **{kind: [kind] for kind in KINDS},
    **dict.fromkeys(("check", "fight"), (PERSON, FOE)),
    **dict.fromkeys(("progress", "close"), (THREAD,)),
    **dict.fromkeys(("rename", "forget", "recap"), (*KINDS, CLOCK)),
    **dict.fromkeys(("join", "part"), (PERSON,)),
    "give": (ITEM, PERSON),
    "drop": (ITEM,),
    "tick": (CLOCK,),
}
_FREE_TEXT = ("write", "scene", "ask", "flashback", "earn")
_IN_CHECKS = {"vs": (PERSON, FOE), "for": (THREAD,)}


class Completion(NamedTuple):
    replaces: str  # the end of what was typed
    text: str
    meaning: str


def completions(game: Playthrough, typed: str) -> Iterator[Completion]:
    return (
        Completion(old, harmless(new), harmless(why)) for old, new, why in _ways_on(game, typed)
    )


def _ways_on(game: Playthrough, typed: str) -> Iterator[tuple[str, str, str]]:
    command, _, argument = typed.removeprefix("/").partition(" ")
    if " " in typed and command.casefold() in commands_for(game):
        last = argument if command.casefold() == "load" else argument.rpartition(" ")[2]
        pages = _pages(command.casefold(), argument)
        own = list(_own_names(game, argument, pages))
        # Halfway through a name of several words, nothing else is meant.
        is_begun = any(" " in begun for begun, _, _ in own)
        names = () if is_begun else _arguments(game, command.casefold())
        yield from ((last, name, "") for name in names if _starts(name, last))
        yield from own
    elif " " in typed and game.setup.table and game.view.kind == CHOICE:
        yield from _own_names(game, typed, (PERSON, FOE, ITEM))
    slash = "/" if typed.startswith("/") or game.view.kind == ASK else ""
    for option in game.view.options:
        if not option.locked and _starts(option.id, typed):
            yield typed, option.id, option.text
        elif not option.locked and _starts(option.text, typed):
            yield typed, option.text, ""
    for name, each in commands_for(game).items():
        if _starts(slash + name, typed):
            yield typed, slash + name + (" " if each.argument else ""), each.help


def _pages(command: str, argument: str) -> Sequence[str]:
    if command == "check":
        said = [word for word in argument.split() if word in _IN_CHECKS]
        return _IN_CHECKS[said[-1]] if said else ()
    return _OWN.get(command, (PERSON, FOE, ITEM) if command in _FREE_TEXT else ())


def _own_names(
    game: Playthrough, typed: str, kinds: Sequence[str]
) -> Iterator[tuple[str, str, str]]:
    """A name may be of several words, and its article need not be typed."""
    state, words = game.story.state, typed.split(" ")
    endings = [" ".join(words[n:]) for n in range(max(0, len(words) - LONGEST_NAME), len(words))]
    for kind in kinds:
        is_named = kind in (THREAD, CLOCK) or (not words[1:] and kind in (FOE, ITEM))
        for entry in clock_entries(state) if kind == CLOCK else state.notebook.latest(kind):
            first, _, rest = entry.name.partition(" ")
            names = [entry.name, rest] if first.lower() in ARTICLES else [entry.name]
            names += [word for word in rest.split() if word.istitle() or is_named]
            fits = ((end, name) for end in endings for name in names if _starts(name, end))
            if found := next(fits, None):
                yield *found, entry.text


def _arguments(game: Playthrough, command: str) -> Iterable[str]:
    state = game.story.state
    if command == "load":
        return game.save_names()
    if command == "check":
        return check_words(state.adventure)
    if command == "help":
        return commands_for(game) if game.setup.table else ()
    if command == "idea":
        return table_names(state)
    if command == "recap":
        return LISTS
    if command in (PERSON, FOE):
        return ranks(state)
    return [name for kind in _TAKES.get(command, ()) for name in state.adventure.scope.ids(kind)]


def _starts(text: str, typed: str) -> bool:
    return unaccented(comparable(text)).startswith(unaccented(comparable(typed)))
