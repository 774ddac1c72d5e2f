"""What the table's commands need of the game as a whole, and not only of its state."""

from collections.abc import Mapping
from itertools import islice

from rules.events import Voice, Words, details
from rules.prompts import Refused
from rules.spelling import comparable, words_in
from solo.play.playthrough import Playthrough
from solo.story.story import ASIDE
from solo.table.deeds import AS_STORY
from solo.table.fights import with_companions
from solo.table.finding import named_in
from solo.table.grammar import quoted
from solo.table.loop import LAST_LINE
from solo.table.recap import LISTS, recap
from solo.table.verbs import GROUPS

MOST_RECALLED = 5  # lines
_DEEDS = (Voice.PROSE, Voice.LOSS)
_HOW = "Type the story, or a command in small letters. For more on one: help check."


def help_in_groups(usage: Mapping[str, tuple[str, str]], topic: str) -> list[Words]:
    """`usage` has the argument and the help of each command that can be given now."""
    if topic:
        names = list(usage) if topic == "all" else [comparable(topic)]
        if names[0] not in usage:
            raise Refused(f'There is no command "{topic}" now. Type help, or help all. {AS_STORY}')
        return [*details(f"{f'{n} {usage[n][0]}'.strip()}: {usage[n][1]}" for n in names)]
    grouped = {name for names in GROUPS.values() for name in names}
    groups = {**GROUPS, "More": sorted(usage.keys() - grouped)}
    lines = [
        f"{group}: {'; '.join(f'{name} {usage[name][0]}'.strip() for name in names)}"
        for group, names in groups.items()
        if usage.keys() >= set(names)
    ]
    return [Words(Voice.NOTICE, _HOW), *details(lines)]


def undo(game: Playthrough, _: str) -> list[Words]:
    """It names the line, and does not show the scene again, as if that had begun afresh."""
    line = game.story.state.notebook.setting(LAST_LINE).removeprefix("/")
    rest = game.undo()[1:]
    notice = f"Undone: {quoted(line)}." if line else "Undone: your last line."
    notices = [words for words in rest if words.voice is Voice.NOTICE]
    return [Words(Voice.NOTICE, f"{notice} The dice will fall as they did."), *notices]


def aside(game: Playthrough, line: str) -> list[Words]:
    """A line of the story, in the midst of a check, a fight or any other question."""
    notice = Words(Voice.NOTICE, "That is in the story. The question still stands.")
    return [*game.answer(ASIDE + line), notice]


def recap_of(game: Playthrough, topic: str) -> list[Words]:
    """Of one person or foe, it adds the last that the story has said of them."""
    state = game.story.state
    entry = recap(state, topic)
    if topic in LISTS or not (who := named_in(state, topic)[:1]):
        return entry
    story = (words for words in reversed(game.journal()) if words.voice in _DEEDS)
    own = (words for words in story if who[0] in named_in(state, words.text))
    return [*entry, *details([words.text for words in islice(own, MOST_RECALLED)][::-1])]


def fight(game: Playthrough, foes: str) -> list[Words]:
    return game.answer(f"fight {with_companions(game.story.state, foes)}")


def erase(game: Playthrough, typed: str) -> list[Words]:
    """A whole line comes before a later one that only has the words."""
    wanted = words_in(comparable(typed))
    story = [words.text for words in reversed(game.journal()) if words.voice is Voice.PROSE]
    lines = [(line, words_in(comparable(line))) for line in story]
    found = [line for line, words in lines if words == wanted]
    found += [line for line, words in lines if wanted and set(wanted) <= set(words)]
    if not found:
        raise Refused(f'No line of the story has the words "{typed}". {AS_STORY}')
    return game.answer(f"erase {found[0]}")


ANSWERS = {"fight": fight, "erase": erase}
