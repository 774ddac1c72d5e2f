import pytest

from tests.kit import check, play

ROOM = """
    [vars]
    took = ""
    [scene.start]
    text = "A room."
    [scene.start.choice]
    door = { text = "Open the café door", do = "took = 'door'" }
    Far-Window = { text = "Open the window", do = "took = 'window'" }
    look = { text = "Peer about", do = "took = 'look'" }
    boy = { text = "Save the boy", do = "took = 'boy'" }
    hashi = { text = "橋を渡る", do = "took = 'hashi'" }
"""


@pytest.mark.parametrize(
    ("typed", "took"),
    [
        ("1", "door"),
        (" 2. ", "window"),
        ("\uff12", "window"),
        ("DOOR\r", "door"),
        ("far window", "window"),
        ("cafe", "door"),
        ("open win", "window"),
        ("look", "look"),
        ("save the boy", "boy"),
        ("渡る", "hashi"),
        ("/look", ""),
        ("save boy", ""),
        ("HELP", ""),
    ],
)
def test_a_line_is_read_as_the_player_meant_it(typed, took):
    assert play(ROOM).types(typed).vars["took"] == took


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("open", "could mean 1 (Open the café door) or 2"),
        ("9", "no option 9"),
        ("widnow", '"window"'),
        ("shete", '"sheet"'),
        ("/shete", "/sheet"),
        ("", "number"),
        ("o", "not an option"),
        ("save", "save NAME"),
        ("load nothing", "no save called"),
        ("x" * 2001, "2,000 characters"),
        ("\x1b[2J", "not an option"),
    ],
)
def test_a_line_that_is_not_taken_says_why_and_changes_nothing(typed, said):
    player = play(ROOM)
    before = player.state
    assert said in player.tries(typed).error
    assert "\x1b" not in player.error
    assert player.state == before


def test_an_id_that_is_a_number_is_that_options_number():
    player = play(
        '[scene.start.choice]\n2 = { text = "A", say = "a" }\nb = { text = "B", say = "b" }'
    )
    assert [player.types(typed).text for typed in ("2", "1")] == ["a", "b"]


def test_at_an_ask_only_a_slash_makes_a_command():
    player = check('skill = "lore", difficulty = 15', [6, 6, 12], hero="skills.lore = 2")
    assert player.types("try", "roll", "flashback", "/sheet").prompt == "ask"
    assert "It comes back to you: undo" in player.types("undo").text


def test_the_journal_holds_the_story_and_the_notes_in_order():
    player = play(ROOM.replace("took = 'door'\"", "took = 'door'\", say = 'It opens.'"))
    player.types("note before", "door", "note *after*")
    assert (
        player.resumed().types("journal").text
        == "A room.\n\nNote: before\n\nIt opens.\n\nNote: *after*"
    )


def test_help_lists_the_rulesets_own_commands_too():
    text = play(ROOM).types("?").text
    assert "breathe:" in text
    assert "save NAME:" in text
