"""The back and forth that every face shares: show a reply, read a line, until the player stops."""

from contextlib import suppress
from typing import Protocol

from solo import Reply, Session


class Face(Protocol):
    def show(self, reply: Reply) -> None: ...

    def read(self) -> str | None:
        """Raises EOFError at the end. It may give None as soon as the game is stale."""


def converse(game: Session, face: Face) -> None:
    with suppress(EOFError, KeyboardInterrupt):  # every answer is saved, and nothing is chosen
        face.show(game.reply)
        while not game.reply.quit:
            line = face.read()
            face.show(game.refresh() if line is None else game.send(line))
