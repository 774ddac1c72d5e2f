"""Telling a line of the story from a command that has gone a little wrong."""

import re
from collections.abc import Collection

from rules.names import nearest
from rules.prompts import Refused
from rules.spelling import first_word, plain
from solo.adventure.lore import COMMANDS
from solo.story.state import State
from solo.table.checks import check_words

SURELY_A_SLIP = 75  # how near a first word must be to a command, out of 100
FEW_WORDS = 3

# What other games and tools call the same things.
_MEANT = {
    **dict.fromkeys(("npc", "character"), "person"),
    **dict.fromkeys(("enemy", "monster"), "foe"),
    **dict.fromkeys(("goal", "quest", "vow"), "thread"),
    **dict.fromkeys(("oracle", "question"), "ask"),
    **dict.fromkeys(("remove", "delete"), "forget"),
    **dict.fromkeys(("test", "skill"), "check"),
    **{name: f"recap {name}" for name in ("people", "threads", "foes", "items", "clocks")},
    **{"attack": "fight", "thing": "item", "chaos": "unrest", "mark": "progress", "list": "recap"},
}
_OURS = [name for name in COMMANDS if name not in ("vars", "set", "jump", "force")]


def hint_for(state: State, line: str, verbs: Collection[str]) -> str:
    """What to say once `line` is in the story. Raises Refused if it is surely not meant to be."""
    word, rest = first_word(line)
    word = word.rstrip(":")
    is_sentence = plain(line).rstrip("\"')").endswith((".", "!", "?", "…"))
    if re.fullmatch(r"\d*d\d+\S*", plain(line)):
        raise _did_you_mean(f"roll {line}")
    if line.isdecimal() and len(line) == 1:
        raise Refused(f'There is no option {line} now. To add it to the story, begin with "write".')
    meant = _command_like(state, word.lower(), verbs)
    is_shaped = not is_sentence or ":" in line  # like a command
    if meant and word.islower() and is_shaped:
        is_slip = word not in (*_MEANT, *_OURS) and not meant.startswith("check ")
        if is_slip or len(rest.split()) < FEW_WORDS or ":" in line:
            raise _did_you_mean(meant + " by itself" * (word in _OURS))
    if meant and (word.islower() or (is_shaped and word.lower() == meant)):
        return f'That went into the story. If you meant the command, undo and begin with "{meant}".'
    if plain(line).endswith("?") and word[:1].isalpha():
        return 'That went into the story. To put it to the oracle, undo and begin with "ask".'
    return ""


def _command_like(state: State, word: str, verbs: Collection[str]) -> str | None:
    commands = [*verbs, "recap", *state.ruleset.commands, *_OURS]
    if word in commands or word in _MEANT:
        return _MEANT.get(word, word)
    if word in check_words(state.adventure):
        return f"check {word}"
    swapped = (name for name in commands if len(name) > 2 and sorted(name) == sorted(word))
    same_start = [name for name in commands if name[:1] == word[:1]]
    near = nearest(word, same_start, SURELY_A_SLIP) if len(word) > 3 else None
    return near or next((name for name in swapped if name[0] == word[0]), None)


def _did_you_mean(command: str) -> Refused:
    return Refused(
        f'Did you mean {command}? To write this as it stands, begin with a capital, or "write".'
    )
