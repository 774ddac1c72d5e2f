"""The interactive face: a scrolling transcript, with a status bar, completion and history."""

import asyncio
from collections.abc import Iterable

from prompt_toolkit import ANSI, PromptSession, print_formatted_text
from prompt_toolkit.application import get_app
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.renderer import CPR_Support
from prompt_toolkit.styles import Style
from wcwidth import width

from solo import Reply, Session, Voice
from solo.terminal.layout import Layout

SEPARATOR = " · "
POLL = 0.2  # seconds between looks at the files, under --watch
MENU_LINES = 4  # kept free below the prompt, for completions


class InteractiveFace:
    def __init__(self, game: Session) -> None:
        self._game = game
        self._layout = Layout(styled=True)
        self._unsent = ""  # what was being typed when a reload came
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

    def show(self, reply: Reply) -> None:
        lines = self._layout.passages(reply.passages)
        if reply.error:
            lines = self._layout.error(reply.error) + lines
        first = reply.passages[0] if reply.passages else None
        if first and (first.voice is Voice.ANSWER or first.text == reply.typed):
            del lines[0]
        else:
            lines = self._layout.echo(reply.typed) + lines
        if reply.moved:
            lines += self._layout.prompt(reply)
        print_formatted_text(ANSI("\n".join([*lines, ""])), include_default_pygments_style=False)

    def read(self) -> str | None:
        editor, interrupted = self.editor, False

        async def look_out() -> None:
            nonlocal interrupted
            while not self._game.is_stale():
                await asyncio.sleep(POLL)
            if interrupted := editor.app.is_running and not editor.app.is_done:
                editor.app.exit(result=editor.default_buffer.text)

        def start() -> None:
            editor.app.create_background_task(look_out())

        line = editor.prompt(
            default=self._unsent, pre_run=start if self._game.is_watching else None
        )
        self._unsent = line if interrupted else ""
        return None if interrupted else line

    def _before_the_line(self) -> StyleAndTextTuples:
        """A terminal that does not report its cursor can have no toolbar, so the status is here."""
        renderer = self.editor.app.renderer
        has_toolbar = renderer.height_is_known or renderer.cpr_support is CPR_Support.SUPPORTED
        status = [] if has_toolbar else [("reverse", f"{self.status_bar()} "), ("", "\n")]
        return [*status, ("bold", "> ")]

    def status_bar(self) -> str:
        """As many lines as it takes, so that no Condition is ever cut off."""
        reply, columns = self._game.reply, get_app().output.get_size().columns
        lines = [""]
        for fact in [reply.hero["name"], *reply.status] if reply.hero else [reply.title]:
            if not lines[-1]:
                lines[-1] = f" {fact}"
            elif width(lines[-1] + SEPARATOR + fact) < columns:
                lines[-1] += SEPARATOR + fact
            else:
                lines.append(f" {fact}")
        return "\n".join(lines)


class _Completer(Completer):
    def __init__(self, game: Session) -> None:
        self._game = game

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterable[Completion]:
        typed = document.text_before_cursor.lstrip()
        for replaced, text, meaning in self._game.completions(typed):
            yield Completion(text, -len(replaced), display_meta=meaning)
