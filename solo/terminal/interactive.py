"""The interactive face: a scrolling transcript, with a status bar, completion and history."""

import asyncio
from collections.abc import Callable, Iterable

from prompt_toolkit import ANSI, PromptSession, print_formatted_text
from prompt_toolkit.application import get_app
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.renderer import CPR_Support
from prompt_toolkit.styles import Style
from wcwidth import width

from rules.events import Voice
from solo.play import sheet
from solo.play.commands import Reply
from solo.play.completion import completions
from solo.play.playthrough import Playthrough
from solo.script.prose import harmless
from solo.terminal.layout import Layout

SEPARATOR = " · "
POLL = 0.2  # seconds between looks at the files, under --watch
MENU_LINES = 4  # kept free below the prompt, for completions


class InteractiveFace:
    def __init__(self, game: Playthrough) -> None:
        self._game = game
        self._layout = Layout(styled=True)
        self._typed: str | None = None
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
        lines = self._layout.passage(reply.words)
        if reply.error:
            lines = self._layout.error(reply.error) + lines
        if self._typed is not None:
            first = reply.words[0] if reply.words else None
            echoed = first and (first.voice is Voice.ANSWER or first.text == self._typed)
            lines = lines[1:] if echoed else self._layout.echo(self._typed) + lines
        if reply.moved:
            lines += self._layout.prompt(self._game.view)
        print_formatted_text(ANSI("\n".join([*lines, ""])), include_default_pygments_style=False)

    def read(self, interrupt: Callable[[], bool] | None = None) -> str | None:
        editor, interrupted = self.editor, False

        async def look_out() -> None:
            nonlocal interrupted
            while interrupt and not interrupt():
                await asyncio.sleep(POLL)
            if interrupted := editor.app.is_running and not editor.app.is_done:
                editor.app.exit(result=editor.default_buffer.text)

        def start() -> None:
            editor.app.create_background_task(look_out())

        line = editor.prompt(default=self._unsent, pre_run=start if interrupt else None)
        self._typed, self._unsent = (None, line) if interrupted else (line, "")
        return self._typed

    def _before_the_line(self) -> StyleAndTextTuples:
        """A terminal that does not report its cursor can have no toolbar, so the status is here."""
        renderer = self.editor.app.renderer
        has_toolbar = renderer.height_is_known or renderer.cpr_support is CPR_Support.SUPPORTED
        status = [] if has_toolbar else [("reverse", f"{self.status_bar()} "), ("", "\n")]
        return [*status, ("bold", "> ")]

    def status_bar(self) -> str:
        """As many lines as it takes, so that no Condition is ever cut off."""
        state, columns = self._game.story.state, get_app().output.get_size().columns
        facts = [state.hero.name, *sheet.status(state)] if state.begun else []
        lines = [""]
        for fact in map(harmless, facts or [state.adventure.header.title]):
            if not lines[-1]:
                lines[-1] = f" {fact}"
            elif width(lines[-1] + SEPARATOR + fact) < columns:
                lines[-1] += SEPARATOR + fact
            else:
                lines.append(f" {fact}")
        return "\n".join(lines)


class _Completer(Completer):
    def __init__(self, game: Playthrough) -> None:
        self._game = game

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterable[Completion]:
        typed = document.text_before_cursor.lstrip()
        for replaced, text, meaning in completions(self._game, typed):
            yield Completion(harmless(text), -len(replaced), display_meta=harmless(meaning))
