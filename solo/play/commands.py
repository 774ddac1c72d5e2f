"""Reading a player's line as an answer or a command, and replying to it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from attrs import evolve, frozen

from rules.builder import OWN_WORDS
from rules.events import Voice, Words, details
from rules.names import fold, has_stop, nearest, sentence
from rules.prompts import ASK, CHOICE, ENDED, Refused
from rules.spelling import comparable, first_word, plain
from solo.adventure.lore import Screen
from solo.adventure.problems import FileProblem
from solo.play import boosting, debug, matching, table_commands
from solo.play.playthrough import Overtaken, Playthrough
from solo.play.sheet import achievements, describe_hero
from solo.story.debug import FORCE, JUMP, SET
from solo.story.errors import StoryError
from solo.story.events import Said
from solo.story.story import ASIDE
from solo.table.attempts import odds
from solo.table.recap import LISTS
from solo.table.verbs import VERBS

ALIASES = {
    "?": "help",
    "exit": "quit",
    "inventory": "sheet",
    "i": "sheet",
    "l": "look",
    "q": "quit",
}
_NEVER_MIND = ("cancel", "none", "never mind", "nevermind", "back", "go back")
SURELY_A_SLIP = 80  # how near a line must be to an option, out of 100
OWN_WORDS_FROM = 3  # words: fewer are more likely a slip


@frozen(eq=False)
class Response:
    words: Sequence[Words] = ()
    error: str | None = None
    moved: bool = False  # the prompt should be shown afresh
    quit: bool = False


@frozen(eq=False)
class Command:
    help: str
    run: Callable[[Playthrough, str], list[Words]]
    argument: str = ""
    moves: bool = False


@frozen(eq=False)
class _Answer:
    id: str  # or a line of text
    boosted: bool = False


def respond(game: Playthrough, typed: str, *, brisk: bool) -> Response:
    try:
        meant = _interpret(game, matching.tidied(typed))
        if isinstance(meant, Response):
            return meant
        is_unseen = game.setup.table and not (typed.strip() or game.view.options)  # a default
        words = boosting.answer(game, meant.id, boosted=meant.boosted, brisk=brisk)
        return Response([*[Words(Voice.ANSWER, meant.id)] * is_unseen, *words], moved=True)
    except Overtaken as error:
        return Response(error.words, str(error), moved=True)
    except (Refused, StoryError, FileProblem) as error:
        return Response(error=str(error))


def commands_for(game: Playthrough) -> Mapping[str, Command]:
    """The commands of every game, and this ruleset's own."""
    own = {
        name: Command(command.help, _answering(f"/{name}"), moves=True)
        for name, command in game.story.state.ruleset.commands.items()
    }
    if game.setup.table and game.view.kind == CHOICE:
        for name, verb in VERBS.items():
            run = table_commands.ANSWERS.get(name) or _answering(name)
            own[name] = Command(verb.help, run, verb.argument, moves=True)
    if game.setup.table and game.story.state.begun:
        own.setdefault("write", Command("Add to the story", table_commands.aside, "TEXT"))
        own["recap"] = Command(
            "Show where the story stands, or all of one list, as in: recap people",
            table_commands.recap_of,
            "[LIST]",
        )
    for name, screen in game.story.state.adventure.commands.items():
        own[name] = Command(screen.help, partial(_screen, screen))
    every = COMMANDS if game.story.state.ruleset.has_dice else _WITH_NO_DICE
    if game.setup.table and game.story.state.begun:
        every = {name: _AT_TABLE.get(name, each) for name, each in every.items()}
    return {**own, **every, **(DEBUGGING if game.setup.tinkering else {})}


def _interpret(game: Playthrough, line: str) -> Response | _Answer:
    view, commands = game.view, commands_for(game)
    is_slashed = plain(line).startswith("/")
    word, argument = first_word(line[1:] if is_slashed else line)
    if game.setup.table and word.removesuffix(":") in table_commands.ANSWERS:
        word = word.removesuffix(":")
    name = fold(word) if fold(word) in commands else ALIASES.get(word.casefold(), word.casefold())
    command, option = commands.get(name), matching.exactly(view.options, line)
    if is_slashed and (command or not option):
        if command is None and name == view.unlisted:
            return _Answer(name)
        if command is None:
            near = nearest(word, commands)
            hint = f"Did you mean /{near}?" if near else "Type /help for the list."
            raise Refused(f"There is no command /{word}. {hint}")
        return _run(game, name, command, argument)
    if game.setup.table and view.kind == CHOICE and line in LISTS:
        return _run(game, "recap", commands["recap"], line)
    is_midway = game.setup.table and game.story.state.begun and view.kind != CHOICE
    if view.kind == ASK and game.setup.table and line in ("cancel", "undo", "quit", "help"):
        return _interpret(game, f"/{line.replace('cancel', 'undo')}")
    if view.kind == ASK:
        return _Answer(matching.answer_for(view, line, commands))

    if view.kind == CHOICE and view.takes_text and argument and word.istitle():
        return _Answer(line)  # at the table, this is a sentence of the story
    if option:
        return _Answer(option.id)
    if not command and (boosted := boosting.boosted_answer(view, line)):
        return _Answer(boosted, boosted=True)
    # "Save the boy" is an option before it is a command to save as "the boy".
    if argument and (option := matching.opening_words(view.options, line)):
        return _Answer(option.id)
    if is_midway and _is_story(line) and not line[0].islower():
        if view.takes_text:
            return Response(table_commands.aside(game, line))
        command = None  # "Save us all!" is no command
    if command and (command.argument or not argument) and (name != "new" or view.kind == ENDED):
        return _run(game, name, command, argument)
    if view.kind == ENDED:
        raise Refused("This game is over. Type new, undo, journal or quit.")
    if comparable(line) == "new" and not any("new" in o.text.casefold() for o in view.options):
        raise Refused("This game is not over. To put it aside and start again, type /new.")
    try:
        return _Answer(matching.answer_for(view, line, commands))
    except matching.NoOption as error:
        return _instead(game, line, error, is_midway=is_midway)


def _instead(game: Playthrough, line: str, error: Refused, *, is_midway: bool) -> Response:
    """What a line that is none of the options may yet mean."""
    state, ids = game.story.state, [option.id for option in game.view.options]
    is_words = len(line.split()) >= OWN_WORDS_FROM
    if is_midway:
        labels = [option.text for option in game.view.options]
        is_words = _is_story(line) and not nearest(line, labels, SURELY_A_SLIP)
    if OWN_WORDS.id in ids and is_words and (is_midway or not state.begun):
        words = game.answer(OWN_WORDS.id, aloud=False)
        is_asked = game.view.kind == ASK  # an offer may have to weigh more first
        return Response(words + game.answer(line if is_asked else ASIDE + line), moved=True)
    if not is_midway:
        raise error
    if is_words:
        return Response(table_commands.aside(game, line))
    way_out = "type undo, for the whole fight" if state.field else "type cancel"
    if comparable(line) in _NEVER_MIND and not state.field:
        return _run(game, "undo", _AT_TABLE["undo"], "")
    advice = f'To back out, {way_out}. To add it to the story, begin with "write".'
    if (word := first_word(line)[0]) in VERBS:
        until = "the fight is over" if state.field else "you have answered"
        raise Refused(f"{word} must wait until {until}. {advice}")
    raise Refused(f"{error} {advice}")


def _is_story(line: str) -> bool:
    """In the midst of a step, as against a slip or a command that must wait."""
    is_sentence = has_stop(plain(line)) and not line.islower()
    is_long = len(line.split()) >= OWN_WORDS_FROM and first_word(line)[0] not in VERBS
    return (is_sentence or is_long) and not line[0].isdecimal()


def _answering(answer: str) -> Callable[[Playthrough, str], list[Words]]:
    return lambda game, argument: game.answer(f"{answer} {argument}".rstrip())


def _run(game: Playthrough, name: str, command: Command, argument: str) -> Response:
    if command.argument[:1].isalpha() and not argument:
        saves = f" Your saves: {', '.join(game.save_names())}." if name == "load" else ""
        raise Refused(f"Type {name} {command.argument}.{saves}")
    if argument and not command.argument:
        raise Refused(f"Type {name} by itself.")
    return Response(command.run(game, argument), moved=command.moves, quit=name == "quit")


def _help(game: Playthrough, _: str) -> list[Words]:
    how = (
        "Answer with an option's number, its id, or a few of its words. "
        "A / before a command means the command, whatever is on offer."
    )
    if game.story.state.ruleset.has_dice:
        how += " Where an option shows its number with a +, type that to pay for better odds."
    usage = {f"{name} {each.argument}": each.help for name, each in commands_for(game).items()}
    lines = [Words(Voice.DETAIL, f"{typed.strip()}: {usage[typed]}") for typed in sorted(usage)]
    return [Words(Voice.NOTICE, how), *lines]


def _table_help(game: Playthrough, topic: str) -> list[Words]:
    if game.view.kind != CHOICE and not topic:
        return _help(game, topic)
    usage = {name: (each.argument, each.help) for name, each in commands_for(game).items()}
    return table_commands.help_in_groups(usage, topic)


def _table_odds(game: Playthrough, terms: str) -> list[Words]:
    if game.view.kind == CHOICE and not terms:
        raise Refused("Give a check, as in: odds stealth hard")
    if terms:
        with game.story.faults():
            return odds(game.story.state, terms.removeprefix("check").strip())
    return _odds(game, terms)


def _sheet(game: Playthrough, _: str) -> list[Words]:
    if not game.story.state.begun:
        raise Refused("Choose a hero first.")
    with game.story.faults():
        return describe_hero(game.story.state) + achievements(game.story.state, game.marks())


def _screen(screen: Screen, game: Playthrough, _: str) -> list[Words]:
    if not game.story.state.begun:
        raise Refused("Choose a hero first.")
    with game.story.faults():
        return list(Said(screen.text.show(game.story.state)).words())


def _odds(game: Playthrough, _: str) -> list[Words]:
    words = []
    for option in game.view.options:
        if option.odds is not None:
            head = f"{option.number}. {option.text}: {option.chance}"
            words += [Words(Voice.NOTICE, head), *(Words(p.voice, p.text) for p in option.detail)]
            words += details(map(sentence, option.stakes))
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
    "rules": Command(
        "Look up a rule, or any word on the screen",
        lambda game, topic: game.rules(plain(topic)),
        "[TOPIC]",
    ),
    "undo": Command("Go back to the last choice", lambda game, _: game.undo(), moves=True),
    "save": Command("Leave a copy of the game under a name", Playthrough.save, "NAME"),
    "load": Command("Go on from a copy", Playthrough.load, "NAME", moves=True),
    "new": Command(
        "Start again; before the end, type /new", lambda game, _: game.start_again(), moves=True
    ),
    "record": Command("Write the game so far as a walkthrough", debug.record, "NAME"),
    "quit": Command("Stop. The game is saved already", lambda *_: []),
}
_WITH_NO_DICE = {
    **{name: each for name, each in COMMANDS.items() if name not in ("odds", "rules")},
    "sheet": evolve(COMMANDS["sheet"], help="Show what you carry and what you know"),
    "why": evolve(COMMANDS["why"], help="Explain the last thing that was left to chance"),
}
_AT_TABLE = {
    "help": Command("List the commands, or explain one, or all", _table_help, "[COMMAND]"),
    "odds": Command("Show the odds of each option, or of a check", _table_odds, "[TERMS]"),
    "undo": Command("Take back your last line", table_commands.undo, moves=True),
}
DEBUGGING = {
    "vars": Command("Show the variables", debug.show_vars),
    "set": Command("Run an effect, such as: set alarm = 3", _answering(SET), "EFFECT", moves=True),
    "jump": Command("Go to a scene", _answering(JUMP), "SCENE", moves=True),
    "force": Command("Fix the next dice, such as: force 7 7", _answering(FORCE), "FACES"),
}
