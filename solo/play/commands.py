"""Reading a player's line as an answer or a command, and replying to it."""

from collections.abc import Callable, Mapping
from unicodedata import normalize

from attrs import Factory, frozen

from rules.dice import percent
from rules.events import Voice, Words
from rules.names import nearest
from rules.prompts import ASK, ENDED, LONGEST_LINE, Refused
from solo.play import matching
from solo.play.playthrough import Overtaken, Playthrough
from solo.play.sheet import describe_hero
from solo.script.prose import harmless, one_line
from solo.story.loop import StoryError

ALIASES = {
    "?": "help",
    "exit": "quit",
    "inventory": "sheet",
    "i": "sheet",
    "l": "look",
    "q": "quit",
}


@frozen
class Reply:
    words: list[Words] = Factory(list)
    error: str | None = None
    moved: bool = False  # the prompt should be shown afresh
    quit: bool = False


@frozen
class Command:
    help: str
    run: Callable[[Playthrough, str], list[Words]]
    argument: str = ""
    moves: bool = False


def respond(game: Playthrough, typed: str) -> Reply:
    try:
        if len(typed) > LONGEST_LINE:
            raise Refused(f"That line is over {LONGEST_LINE:,} characters. Shorten it.")
        return _interpret(game, normalize("NFC", one_line(harmless(typed))).strip())
    except Overtaken as error:
        return Reply(error.words, str(error), moved=True)
    except (Refused, StoryError) as error:
        return Reply(error=str(error))


def commands_for(game: Playthrough) -> Mapping[str, Command]:
    """The commands of every game, and this ruleset's own."""
    own = {
        name: Command(command.help, _answering(f"/{name}"), moves=True)
        for name, command in game.story.state.ruleset.commands.items()
    }
    return {**own, **COMMANDS}


def _interpret(game: Playthrough, line: str) -> Reply:
    view, commands = game.view, commands_for(game)
    word, _, argument = line.removeprefix("/").strip().partition(" ")
    name = ALIASES.get(word.casefold(), word.casefold())
    command = commands.get(name)
    if line.startswith("/"):
        if command is None:
            near = nearest(word, commands)
            hint = f"Did you mean /{near}?" if near else "Type /help for the list."
            raise Refused(f"There is no command /{word}. {hint}")
        return _run(game, name, command, argument)
    if view.kind == ASK:
        return _answer(game, line)

    if option := matching.exactly(view.options, line):
        return _answer(game, option.id)
    # "Save the boy" is an option before it is a command to save as "the boy".
    if argument and (option := matching.opening_words(view.options, line)):
        return _answer(game, option.id)
    if command and (command.argument or not argument) and (name != "new" or view.kind == ENDED):
        return _run(game, name, command, argument)
    if view.takes_text:
        return _answer(game, line)
    if view.kind == ENDED:
        raise Refused("This game is over. Type new, undo, journal or quit.")
    if line:
        return _answer(game, matching.by_words(view.options, line, commands).id)
    if view.default is None:
        raise Refused("Type an option's number or a few of its words, or help.")
    return _answer(game, view.default)


def _answer(game: Playthrough, answer: str) -> Reply:
    return Reply(game.answer(answer), moved=True)


def _answering(answer: str) -> Callable[[Playthrough, str], list[Words]]:
    return lambda game, _: game.answer(answer)


def _run(game: Playthrough, name: str, command: Command, argument: str) -> Reply:
    if command.argument and not argument:
        saves = f" Your saves: {', '.join(game.save_names())}." if name == "load" else ""
        raise Refused(f"Type {name} {command.argument}.{saves}")
    if argument and not command.argument:
        raise Refused(f"Type {name} by itself.")
    return Reply(command.run(game, argument), moved=command.moves, quit=name == "quit")


def _help(game: Playthrough, _: str) -> list[Words]:
    how = (
        "Answer with an option's number, its id, or a few of its words. "
        "A / before a command means the command, whatever is on offer."
    )
    usage = [
        (f"{name} {command.argument}", command.help) for name, command in commands_for(game).items()
    ]
    lines = [Words(Voice.DETAIL, f"{typed.strip()}: {does}") for typed, does in sorted(usage)]
    return [Words(Voice.NOTICE, how), *lines]


def _sheet(game: Playthrough, _: str) -> list[Words]:
    if not game.story.state.begun:
        raise Refused("Choose a hero first.")
    return describe_hero(game.story.state)


def _odds(game: Playthrough, _: str) -> list[Words]:
    words = []
    for option in game.view.options:
        if option.odds is not None:
            head = f"{option.number}. {option.text}: {percent(option.odds)}"
            words += [Words(Voice.NOTICE, head), *option.detail]
    return words or [Words(Voice.NOTICE, "Nothing on offer here needs a roll.")]


COMMANDS = {
    "help": Command("List the commands", _help),
    "look": Command(
        "Show the scene and its options again", lambda game, _: game.look(), moves=True
    ),
    "sheet": Command("Show your hero", _sheet),
    "odds": Command("Show the exact odds of each option, and their reasons", _odds),
    "why": Command("Explain the last roll, rule by rule", lambda game, _: game.why()),
    "journal": Command("Show the story so far", lambda game, _: game.journal(), moves=True),
    "note": Command("Write in the journal", Playthrough.note, "TEXT"),
    "undo": Command("Go back to the last choice", lambda game, _: game.undo(), moves=True),
    "save": Command("Leave a copy of the game under a name", Playthrough.save, "NAME"),
    "load": Command("Go on from a copy", Playthrough.load, "NAME", moves=True),
    "new": Command(
        "Start again once the game has ended", lambda game, _: game.start_again(), moves=True
    ),
    "quit": Command("Stop. The game is saved already", lambda *_: []),
}
