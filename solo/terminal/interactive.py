"""The interactive face: a scrolling transcript, with a status bar, completion and history."""

import asyncio
from collections.abc import Iterable, Sequence
from itertools import pairwise

from prompt_toolkit import ANSI, PromptSession, print_formatted_text
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.renderer import CPR_Support
from prompt_toolkit.styles import Style
from wcwidth import width

from solo import Reply, Session, Voice
from solo.terminal.layout import SEPARATOR, Layout
from solo.terminal.pages import pages
from solo.terminal.primer import Primer

POLL = 0.2  # seconds between looks at the files, under --watch
MENU_LINES = 4  # kept free below the prompt, for completions
MORE = " More: Enter or Space goes on, Tab shows all "
ALL = "\t"  # what a pause gives when no more pauses are wanted


class InteractiveFace:
    def __init__(self, game: Session) -> None:
        self._game = game
        self._layout = Layout(styled=True)
        self._primer = Primer()
        self._unsent = ""  # what was being typed at a pause, or when a reload came
        self.editor: PromptSession[str] = PromptSession(
            self._before_the_line,
            completer=_Completer(game),
            complete_while_typing=False,
            reserve_space_for_menu=MENU_LINES,
            bottom_toolbar=self.status_bar,
            style=Style.from_dict({"bottom-toolbar": "reverse"}),
            include_default_pygments_style=False,
            erase_when_done=True,  # the transcript shows the option that was meant, not "2"
            enable_suspend=True,
        )
        self.editor.app.renderer.cpr_not_supported_callback = None  # it would print a warning
        self._pauser = _pauser()

    def show(self, reply: Reply) -> None:
        lines, headings = self._lines(reply)
        below = 2 + len(self.status_bar().splitlines())  # with a blank line and the prompt
        room, pausing = self.editor.output.get_size().rows - below, True
        echo = lines.index("") + 1 if reply.typed and not reply.error and "" in lines else 0
        *earlier, last = pages(lines, headings, room, known=min(echo, 2))
        for page in earlier:
            _print(page)
            pausing = pausing and self._pause()
        _print([*last, ""])

    def read(self) -> str | None:
        line, interrupted = self._ask(self.editor, self._unsent)
        self._unsent = line if interrupted else ""
        return None if interrupted else line

    def _lines(self, reply: Reply) -> tuple[list[str], set[int]]:
        """With the place of the blank line before each heading."""
        layout, first = self._layout, reply.passages[0] if reply.passages else None
        echoed = first and (first.voice is Voice.ANSWER or first.text == reply.typed)
        lines = layout.error(reply.error) if reply.error else []
        lines = lines if echoed else layout.echo(reply.typed) + lines
        starts = [n for n, each in enumerate(reply.passages) if n and each.voice is Voice.HEADING]
        headings = set()
        for start, end in pairwise([0, *starts, None]):
            headings.add(len(lines))
            section = layout.passages(reply.passages[start:end])
            lines += section[1:] if echoed and not lines else section
        if reply.moved:
            lines += layout.prompt(reply) + layout.passages(self._primer.news(reply))
        return lines, headings

    def _pause(self) -> bool:
        """Wait for a key, and say whether to wait again. Whoever has typed ahead is not kept."""
        keyboard = self.editor.input
        with keyboard.raw_mode():
            keys = get_typeahead(keyboard) + keyboard.read_keys()
        if ahead := [key for key in keys if key.key != Keys.CPRResponse]:
            store_typeahead(keyboard, ahead)
            return False
        typed, interrupted = self._ask(self._pauser, "")
        if typed == ALL or interrupted:
            return False
        self._unsent = (self._unsent + typed).lstrip()
        return True

    def _ask(self, editor: PromptSession[str], default: str) -> tuple[str, bool]:
        """What was typed, and whether an edit to the adventure cut it short."""
        interrupted = False

        async def look_out() -> None:
            nonlocal interrupted
            while not self._game.is_stale():
                await asyncio.sleep(POLL)
            if interrupted := editor.app.is_running and not editor.app.is_done:
                editor.app.exit(result=editor.default_buffer.text)

        def start() -> None:
            editor.app.create_background_task(look_out())

        line = editor.prompt(default=default, pre_run=start if self._game.is_watching else None)
        return line, interrupted

    def _before_the_line(self) -> StyleAndTextTuples:
        """A terminal that does not report its cursor can have no toolbar, so the status is here."""
        renderer = self.editor.app.renderer
        has_toolbar = renderer.height_is_known or renderer.cpr_support is CPR_Support.SUPPORTED
        status = [] if has_toolbar else [("reverse", f"{self.status_bar()} "), ("", "\n")]
        return [*status, ("bold", "> ")]

    def status_bar(self) -> str:
        """As many lines as it takes, so that no Condition is ever cut off."""
        reply, columns = self._game.reply, self.editor.output.get_size().columns
        lines = [""]
        name = reply.hero["name"] if reply.hero else "You"
        for fact in dict.fromkeys([reply.title if name == "You" else name, *reply.status]):
            if not lines[-1]:
                lines[-1] = f" {fact}"
            elif width(lines[-1] + SEPARATOR + fact) < columns:
                lines[-1] += SEPARATOR + fact
            else:
                lines.append(f" {fact}")
        return "\n".join(lines)


def _print(lines: Sequence[str]) -> None:
    print_formatted_text(ANSI("\n".join(lines)), include_default_pygments_style=False)


def _pauser() -> PromptSession[str]:
    """A prompt that ends at the first key, and gives whatever that key would have typed."""
    keys = KeyBindings()

    @keys.add("tab")
    def show_all(event: KeyPressEvent) -> None:
        event.app.exit(result=ALL)

    def go_on(_: object) -> None:
        if pauser.default_buffer.text and pauser.app.is_running and not pauser.app.is_done:
            pauser.app.exit(result=pauser.default_buffer.text)

    pauser: PromptSession[str] = PromptSession(
        [("reverse", MORE)],
        key_bindings=keys,
        include_default_pygments_style=False,
        erase_when_done=True,
        enable_suspend=True,
    )
    pauser.default_buffer.on_text_insert += go_on
    pauser.app.renderer.cpr_not_supported_callback = None
    return pauser


class _Completer(Completer):
    def __init__(self, game: Session) -> None:
        self._game = game

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterable[Completion]:
        typed = document.text_before_cursor.lstrip()
        for replaced, text, meaning in self._game.completions(typed):
            yield Completion(text, -len(replaced), display_meta=meaning)
