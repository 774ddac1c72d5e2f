"""The back and forth that every face shares: show a reply, read a line, until the player stops."""

from typing import Protocol

from rules.events import Words
from solo.play.commands import Reply, respond
from solo.play.playthrough import Playthrough


class Face(Protocol):
    def show(self, reply: Reply) -> None: ...

    def read(self) -> str:
        """Raises EOFError at the end of the input."""


def converse(game: Playthrough, opening: list[Words], face: Face) -> None:
    reply = Reply(opening, moved=True)
    try:
        face.show(reply)
        while not reply.quit:
            reply = respond(game, face.read())
            face.show(reply)
    except (EOFError, KeyboardInterrupt):
        return  # every answer is saved already, and nothing is chosen for the player
