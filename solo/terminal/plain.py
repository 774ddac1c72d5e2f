"""The plain face: lines of text with no colour and no redrawing, for pipes and screen readers."""

from solo import Passage, Reply, Span, Voice
from solo.terminal.layout import Layout
from solo.terminal.primer import Primer
from solo.terminal.stdin import is_typed, read_line


class PlainFace:
    def __init__(self) -> None:
        self._layout = Layout(styled=False)
        self._primer = Primer()
        self._status: tuple[str, ...] = ()

    def show(self, reply: Reply) -> None:
        lines = ["", *self._layout.error(reply.error)] if reply.error else []
        lines += self._layout.passages([*reply.passages, *self._changed_status(reply)])
        if reply.moved:
            lines += self._layout.prompt(reply) + self._layout.passages(self._primer.news(reply))
        print(*lines, sep="\n", flush=True)

    def read(self) -> str:
        if is_typed():
            print("\n> ", end="", flush=True)
        return read_line()

    def _changed_status(self, reply: Reply) -> list[Passage]:
        """There is no status bar, so the status is said whenever it is news."""
        status = () if reply.ending else reply.status
        changed, self._status = status != self._status, status
        said = Passage(Voice.NOTICE, (Span(f"Status: {', '.join(status)}."),))
        return [said] if changed and status else []
