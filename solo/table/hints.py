"""Telling a line of the story from a command that has gone a little wrong."""

import re
from collections.abc import Collection

from rules.names import has_stop, nearest
from rules.prompts import Refused
from rules.spelling import first_word, plain
from solo.adventure.lore import COMMANDS
from solo.story.state import State
from solo.table.checks import check_words, other_words
from solo.table.deeds import AS_STORY
from solo.table.ideas import table_called

SURELY_A_SLIP = 75  # how near a first word must be to a command, out of 100
FEW_WORDS = 3

# What other games and tools call the same things.
_JARGON = {
    "npc": "person",
    **dict.fromkeys(("enemy", "monster"), "foe"),
    **dict.fromkeys(("goal", "quest", "vow"), "thread"),
    **dict.fromkeys(("oracle", "fate"), "ask"),
    **dict.fromkeys(("table", "generate", "meaning"), "idea"),
    **{name: f"recap {name}" for name in ("threads", "foes", "items", "clocks", "tables")},
    **dict.fromkeys(("npcs", "characters"), "recap people"),
    **dict.fromkeys(("gold", "money", "coins"), "coin"),
    **{"delete": "forget", "skill": "check", "chaos": "unrest", "xp": "do hero.xp += N"},
    **{"stats": "sheet", "status": "sheet", "summary": "recap"},
}
# These may as well begin a sentence.
_MEANT = {
    **_JARGON,
    **{"character": "person", "question": "ask", "remove": "forget", "test": "check"},
    **{"attack": "fight", "thing": "item", "mark": "progress", "list": "recap"},
    **{"people": "recap people", "take": "item", "get": "item", "buy": "item", "lose": "drop"},
    **{"pay": "coin", "spend": "coin", "wound": "hurt", "damage": "hurt", "cancel": "undo"},
    **{"kill": "person NAME, dead", "edit": "erase", "strike": "erase"},
}
_SAME = {
    r"Scene( \d+:|:) ?(.*)": r"scene\1 \2",
    r"Thread: ?(.*)": r"thread \1",
    r"Title: ?(.*)": r"title \1",
    r"mark progress\b(.*)": r"progress\1",
    r"(?:take|suffer|lose) (\d+) (?i:damage|harm|health|hp)": r"hurt \1",
}
# Too many words are a letter away from these for that to be taken as a slip.
_EVERYDAY = ("give", "drop", "join", "part", "coin", "hurt", "heal", "title")
_TERMS = re.compile(r":| vs | [+!-]\S")
_OURS = [name for name in COMMANDS if name not in ("vars", "set", "jump", "force")]


def as_command(state: State, line: str) -> str:
    """A line that can only mean one command, as that command is spelled. Any other is unchanged."""
    word, rest = first_word(line)
    if word == "roll" and not table_called(state, rest):
        skill = _command_like(state, first_word(rest)[0], ()) or ""
        return f"check {rest}" if skill.startswith("check ") else line
    found = ((re.fullmatch(shape, line), command) for shape, command in _SAME.items())
    return next((same.expand(command) for same, command in found if same), line)


def hint_for(state: State, line: str, verbs: Collection[str]) -> str:
    """What to say once `line` is in the story. Raises Refused if it is surely not meant to be."""
    word, rest = first_word(line)
    word = word.rstrip(":,")
    is_sentence = has_stop(plain(line))
    if re.fullmatch(r"\d*d\d+\S*", plain(line)):
        raise _did_you_mean(f"roll {line}")
    if line.isdecimal() and len(line) == 1:
        raise Refused(f'There is no option {line} now. To add it to the story, begin with "write".')
    if plain(line) in ("stats", "statistics"):
        stats = f"solo stats {state.adventure.header.rules}"
        raise Refused(f"sheet shows your hero. For the campaign's figures, quit and run: {stats}")
    if plain(line) in ("end scene", "new scene", "next scene"):
        raise Refused("A scene ends when you begin the next, with: scene TITLE")
    meant = _command_like(state, word.lower(), verbs)
    is_shaped = not is_sentence or ":" in line  # like a command
    if meant and word.islower():
        is_english = word in (*_MEANT, *_OURS) or meant.startswith("check ")
        is_sure = not is_english or len(rest.split()) < FEW_WORDS or _TERMS.search(line)
        if (is_shaped and (is_sure or word in _JARGON)) or (meant == "ask" and line.endswith("?")):
            whole = f"{meant} {rest}".strip()
            is_whole = meant.split()[0] in verbs and meant.islower()
            raise _did_you_mean(whole if is_whole else meant + " by itself" * (word in _OURS))
    if line.isalpha() and line.islower():
        raise Refused(f'"{line}" is not a command; help lists them. {AS_STORY}')
    if meant and (word.islower() or (is_shaped and (word.lower() == meant or not rest))):
        return (
            f"That went into the story. If you meant {meant}, undo and type that, in small letters."
        )
    if plain(line).endswith("?") and word[:1].isalpha():
        return 'That went into the story. To put it to the oracle, undo and begin with "ask".'
    if line.islower() and not is_sentence and len(line.split()) < FEW_WORDS:
        return "That went into the story. If you meant a command, undo, and type help."
    return ""


def _command_like(state: State, word: str, verbs: Collection[str]) -> str | None:
    commands = [*verbs, "recap", *state.ruleset.commands, *_OURS]
    if word in commands or word in _MEANT:
        return word if word in commands else _MEANT[word]
    if word in check_words(state.adventure) or word in other_words(state.adventure):
        return f"check {word}"
    swapped = (name for name in commands if len(name) > 2 and sorted(name) == sorted(word))
    same_start = [name for name in commands if name[:1] == word[:1] and name not in _EVERYDAY]
    near = nearest(word, same_start, SURELY_A_SLIP) if len(word) > 3 else None
    return near or next((name for name in swapped if name[0] == word[0]), None)


def _did_you_mean(command: str) -> Refused:
    how = 'To write this as it stands, begin with a capital, or "write".'
    return Refused(f"Did you mean {command.removesuffix('?')}? {how}")
