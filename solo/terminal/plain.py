"""The plain face: lines of text with no colour and no redrawing, for pipes and screen readers."""

from rules.events import Voice, Words
from solo.play import sheet
from solo.play.commands import Reply
from solo.play.playthrough import Playthrough
from solo.terminal.layout import Layout
from solo.terminal.stdin import is_typed, read_line


class PlainFace:
    def __init__(self, game: Playthrough) -> None:
        self._game = game
        self._layout = Layout(styled=False)
        self._status: list[str] = []

    def show(self, reply: Reply) -> None:
        lines = ["", *self._layout.error(reply.error)] if reply.error else []
        lines += self._layout.passage([*reply.words, *self._changed_status()])
        if reply.moved:
            lines += self._layout.prompt(self._game.view)
        print(*lines, sep="\n", flush=True)

    def read(self, _interrupt: object = None) -> str:
        if is_typed():
            print("\n> ", end="", flush=True)
        return read_line()

    def _changed_status(self) -> list[Words]:
        """There is no status bar, so the status is said whenever it is news."""
        state = self._game.story.state
        status = [] if state.ending else sheet.status(state)
        changed, self._status = status != self._status, status
        return [Words(Voice.NOTICE, f"Status: {', '.join(status)}.")] if changed and status else []
