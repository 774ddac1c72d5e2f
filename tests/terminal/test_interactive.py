"""The real prompt, driven by keystrokes."""

import io
import re
from contextlib import contextmanager

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

from solo.terminal.interactive import InteractiveFace
from solo.terminal.transcript import converse
from tests.kit import TOLL_BRIDGE, Player, check, play

ENTER, UP, CTRL_C, CTRL_D = "\r", "\x1b[A", "\x03", "\x04"


@contextmanager
def terminal():
    screen = io.StringIO()
    output = Vt100_Output(
        screen, lambda: Size(24, 80), "xterm", ColorDepth.from_env(), enable_cpr=False
    )
    with create_pipe_input() as keyboard, create_app_session(keyboard, output):
        yield keyboard, screen


def press(player, keys):
    """What the terminal was sent."""
    with terminal() as (keyboard, screen):
        keyboard.send_text(keys)
        converse(player.types("/look").game, InteractiveFace(player.game))
    return screen.getvalue()


def read_line(face, keyboard, keys, ready):
    """Completion and history are loaded in the background, so Enter waits until the line is `ready`."""

    tries = iter(range(1000))

    def type_on(app):
        if app.current_buffer.text.casefold() == ready.casefold() or next(tries, None) is None:
            app.after_render -= type_on
            keyboard.send_text(ENTER)
        else:
            keyboard.send_text("\x15" + keys)  # Ctrl-U clears the line first

    face.editor.app.after_render += type_on
    return face.read().casefold()


def test_a_bargain_is_struck_from_the_keyboard():
    player = Player(TOLL_BRIDGE, rolls=[5, 6])
    shown = press(player, f"4{ENTER}{ENTER}pakc\x7f\x7fck{ENTER}quit{ENTER}")
    for expected in (
        "Locked: The toll is five.",
        "54%",
        "> Let your pack fall",
        "but your clothes",
    ):
        assert expected in shown
    assert player.resumed().ending == "win"


def test_the_up_arrow_recalls_the_last_line():
    player = play('[vars]\nn = 0\n[scene.start.choice.up]\ntext = "Up"\ndo = "n += 1"')
    with terminal() as (keyboard, _):
        face = InteractiveFace(player.game)
        keyboard.send_text(f"up{ENTER}")
        assert face.read() == "up"
        assert read_line(face, keyboard, UP, "up") == "up"


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("cli", "climb"),
        ("tell h", "Tell him what the toll has done to the ferries"),
        ("/sh", "/sheet"),
        ("load c", "load camp"),
    ],
)
def test_tab_completes_options_commands_and_saves(typed, completed):
    player = Player(TOLL_BRIDGE).types("save camp")
    with terminal() as (keyboard, _):
        face = InteractiveFace(player.game)
        assert read_line(face, keyboard, f"{typed}\t", completed) == completed.casefold()


@pytest.mark.parametrize("key", [CTRL_C, CTRL_D])
@pytest.mark.parametrize(
    ("answers", "kind"),
    [
        ([], "choice"),
        (["try"], "prepare"),
        (["try", "roll"], "dice"),
        (["try", "roll", "6 6"], "bargain"),
        (["try", "roll", "6 6", "counter"], "counter"),
        (["try", "roll", "6 6", "flashback"], "ask"),
    ],
)
def test_leaving_at_any_prompt_chooses_nothing(key, answers, kind):
    player = check('skill = "lore", difficulty = 15', hero="skills.lore = 2", real_dice=True)
    press(player.types(*answers), key)
    assert player.resumed().state == player.state
    assert player.prompt == kind


def test_no_color_is_honoured(monkeypatch):
    colour = re.compile(r"\x1b\[[\d;]*\b[39][0-8][;m]")
    assert colour.search(press(Player(TOLL_BRIDGE), CTRL_D))
    monkeypatch.setenv("NO_COLOR", "1")
    assert not colour.search(press(Player(TOLL_BRIDGE), CTRL_D))


def test_the_status_bar_shows_effort_harm_and_conditions():
    player = check('skill = "lore", difficulty = 15', hero="", before=["wound(3)"])
    with terminal():
        assert (
            "Effort 3 · Strain 0/2 · Wounds 1/4 · Shaken"
            in InteractiveFace(player.game).status_bar()
        )


def tall_game():
    """The result of `go` is followed by a scene that fills the window by itself."""
    prose = "\\n\\n".join(f"Paragraph {number}." for number in range(8))
    return play(
        f"""
        [scene.start.choice.go]
        text = "Go"
        say = "The result.\\n\\nMore of it."
        goto = "next"
        [scene.next]
        title = "Next"
        text = "{prose}"
        choice.stop = {{ text = "Stop", goto = "end" }}
        [scene.end]
        ending = "win"
        """
    )


def at_the_pause(player, keys):
    """What was shown before the pause, and all that was. `keys` are pressed only once it shows."""
    before = []

    class Screen(io.StringIO):
        def write(self, text):
            if "More:" in text and not before:
                before.append(self.getvalue())
                keyboard.send_text(keys)
            return super().write(text)

    screen = Screen()
    output = Vt100_Output(screen, lambda: Size(24, 80), "xterm", enable_cpr=False)
    with create_pipe_input() as keyboard, create_app_session(keyboard, output):
        keyboard.send_text(f"go{ENTER}")
        converse(player.game, InteractiveFace(player.game))
    return before[0], screen.getvalue()


@pytest.mark.parametrize("key", [ENTER, " ", "\t"])
def test_a_tall_reply_pauses_before_the_next_heading(key):
    player = tall_game()
    before, shown = at_the_pause(player, key + CTRL_D)
    assert "More of it." in before
    assert "Next" not in before
    assert "1. Stop" in shown
    assert player.resumed().scene == "next"


@pytest.mark.parametrize("keys", [f"stop{ENTER}", f"\x1b[200~stop\x1b[201~{ENTER}"])
def test_a_line_typed_or_pasted_at_a_pause_is_taken_whole(keys):
    player = tall_game()
    at_the_pause(player, keys + CTRL_D)
    assert player.resumed().ending == "win"


def test_ctrl_c_leaves_at_a_pause():
    player = tall_game()
    assert "1. Stop" not in at_the_pause(player, CTRL_C)[1]
    assert player.resumed().scene == "next"


def test_whoever_has_typed_ahead_is_not_paused_for():
    player = tall_game()
    assert "More:" not in press(player, f"go{ENTER}stop{ENTER}{CTRL_D}")
    assert player.resumed().ending == "win"
