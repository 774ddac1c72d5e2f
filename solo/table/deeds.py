"""What the table's verbs share: their type, and the parts of a line."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from attrs import define, field

from rules.events import Event, Voice, Words
from rules.prompts import Procedure
from rules.spelling import plain
from solo.story.state import State

Deed: TypeAlias = Callable[[], Procedure[object] | None]

AS_STORY = "To add this to the story, begin with a capital."


@define(eq=False)
class Noted(Event):
    """Something in the campaign has changed. `aside` is how a journal in prose tells of it."""

    kind = "noted"
    what: str
    text: str = field(eq=False)
    aside: str = ""
    voice: Voice = field(default=Voice.GAIN, eq=False)
    about: str = ""  # the id of the entry that `aside` introduces

    def words(self) -> Iterable[Words]:
        return [Words(self.voice, self.text)] if self.text else []


@define(eq=False)
class Erased(Event):
    """A journal leaves out the latest line before this that has these words."""

    kind = "erased"
    line: str

    def words(self) -> Iterable[Words]:
        yield Words(Voice.NOTICE, f"Erased from the journal: {self.line}")


@define(eq=False)
class Mentioned(Event):
    """Words with no record. A line that was left half done must replay with the same records."""

    kind = "told"
    said: Sequence[Words] = field(eq=False)

    def words(self) -> Iterable[Words]:
        return self.said


def advise(state: State, hint: str) -> None:
    """It is shown with the next question, and so stays out of the journal."""
    state.notebook.hints.append(hint)


def at_colon(line: str) -> tuple[str, str]:
    colon = next((char for char in line if plain(char) == ":"), ":")
    before, _, after = line.partition(colon)
    return before.strip(), after.strip()


def last_word(line: str) -> tuple[str, str]:
    """What comes before it, as it was typed, and the word made plain."""
    rest, word = ["", "", *line.rsplit(maxsplit=1)][-2:]
    return rest, plain(word)
