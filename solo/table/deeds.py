"""What the table's verbs share: their type, and the parts of a line."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from attrs import define, field

from rules.events import Event, Voice, Words
from rules.prompts import Procedure
from rules.spelling import plain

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

    def words(self) -> Iterable[Words]:
        return [Words(self.voice, self.text)] if self.text else []


def at_colon(line: str) -> tuple[str, str]:
    colon = next((char for char in line if plain(char) == ":"), ":")
    before, _, after = line.partition(colon)
    return before.strip(), after.strip()


def last_word(line: str) -> tuple[str, str]:
    """What comes before it, as it was typed, and the word made plain."""
    rest, word = ["", "", *line.rsplit(maxsplit=1)][-2:]
    return rest, plain(word)
