"""A save that is carried to another computer."""

import os

import pytest

from saves import archive
from tests.kit import Player, home, play, run

STORY = """
    [achievement.bold]
    text = "Go left."
    [scene.start.choice]
    left = { text = "Left", do = "achieve('bold')", goto = "cave" }
    right = { text = "Right", goto = "road" }
    [scene]
    cave.ending = "win"
    road.ending = "loss"
"""


def test_the_endings_and_achievements_that_were_found_go_with_a_save(tmp_path):
    player = play(STORY).types("left", "undo", "right")
    run("saves", "export", "test", "main", tmp_path / "save.json")
    Player.close_all()
    (home() / "saves.db").unlink()
    run("saves", "import", tmp_path / "save.json")
    carried = player.resumed()
    assert ("found 2 of 2 endings" in carried.text, carried.achievements) == (True, ["bold"])


@pytest.mark.skipif(os.name == "nt", reason="needs /dev/zero")
def test_a_stream_with_no_end_is_read_only_as_far_as_the_limit(monkeypatch):
    monkeypatch.setattr(archive, "MOST_BYTES", 3_000_000)
    done = run("saves", "import", "/dev/zero")
    assert (done.exit_code, "more than a save holds" in done.stderr) == (1, True)
