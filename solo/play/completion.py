"""What a half-typed line could go on to."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.prompts import ASK
from rules.spelling import comparable, unaccented
from solo.play.commands import commands_for
from solo.play.playthrough import Playthrough
from solo.script.prose import harmless
from solo.table.checks import check_words

# The kinds of name that each command takes.
_TAKES = {
    "jump": ["scene"],
    "set": ["variable"],
    "fight": ["foe", "person", "range"],
    "idea": ["table"],
    "rest": ["kind of rest"],
}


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
        names = _arguments(game, command.casefold())
        yield from ((last, name, "") for name in names if _starts(name, last))
    slash = "/" if typed.startswith("/") or game.view.kind == ASK else ""
    for option in game.view.options:
        if not option.locked and _starts(option.id, typed):
            yield typed, option.id, option.text
        elif not option.locked and _starts(option.text, typed):
            yield typed, option.text, ""
    for name, each in commands_for(game).items():
        if _starts(slash + name, typed):
            yield typed, slash + name + (" " if each.argument else ""), each.help


def _arguments(game: Playthrough, command: str) -> Iterable[str]:
    state = game.story.state
    if command == "load":
        return game.save_names()
    if command == "check":
        return check_words(state.adventure)
    if command == "tick":
        return state.clocks
    return [name for kind in _TAKES.get(command, ()) for name in state.adventure.scope.ids(kind)]


def _starts(text: str, typed: str) -> bool:
    return unaccented(comparable(text)).startswith(unaccented(comparable(typed)))
