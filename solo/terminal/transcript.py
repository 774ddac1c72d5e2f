"""The back and forth that every face shares: show a reply, read a line, until the player stops."""

from collections.abc import Callable
from typing import Protocol

from attrs import evolve

from rules.events import Words
from solo.play.commands import Reply, respond
from solo.play.playthrough import Playthrough
from solo.play.watching import Watch


class Face(Protocol):
    def show(self, reply: Reply) -> None: ...

    def read(self, interrupt: Callable[[], bool] | None) -> str | None:
        """Raises EOFError at the end. It may give None as soon as `interrupt` is true."""


def converse(
    game: Playthrough, opening: list[Words], face: Face, watch: Watch | None = None
) -> None:
    reply = Reply(opening, moved=True)
    try:
        face.show(reply)
        while not reply.quit:
            line = face.read(watch.changed if watch else None)
            news = (watch.reload(game) if watch else None) or Reply()
            reply = Reply() if line is None else respond(game, line)
            words, moved = news.words + reply.words, news.moved or reply.moved
            face.show(evolve(reply, words=words, moved=moved))
    except (EOFError, KeyboardInterrupt):
        return  # every answer is saved already, and nothing is chosen for the player
