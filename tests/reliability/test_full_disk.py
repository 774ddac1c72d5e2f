"""A cap on the size of the files that one process may write stands in for a full disk."""

import json
import os

import pytest

from tests.kit import Player, run, solo, write

resource = pytest.importorskip("resource")

COUNTER = '[vars]\nn = 0\n[scene.start.choice.up]\ntext = "Up"\ndo = "n += 1"'


def with_room(size, *args, lines=()):
    def cap():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    done = solo(*args, lines=lines, preexec_fn=cap, env=env)
    assert "Traceback" not in done.stderr
    return done


@pytest.mark.parametrize("room", [0, 5000, 30_000])
def test_a_first_game_with_no_room_says_so_and_starts_once_there_is(room):
    path = write(COUNTER)
    done = with_room(room, "play", path, "--json")
    assert (done.returncode, done.stdout, "disk full" in done.stderr) == (1, "", True)
    assert Player(path).types("up").vars["n"] == 1


def test_a_disk_that_fills_in_play_keeps_just_the_answers_that_were_confirmed():
    path = write(COUNTER)
    run("play", path)
    done = with_room(50_000, "play", path, "--json", lines=["up"] * 30 + ["save x", "look"])
    _, *answers, saving, look = map(json.loads, done.stdout.splitlines())
    refusals = [reply["error"] for reply in [*answers, saving] if reply["error"]]
    taken = sum(not reply["error"] for reply in answers)
    assert 0 < taken < 30
    assert all("disk full" in said and "Nothing has changed" in said for said in refusals)
    assert (look["error"], look["vars"]["n"]) == (None, taken)
    assert Player(path).types("up").vars["n"] == taken + 1


def test_an_import_that_does_not_fit_leaves_the_slot_as_it_was(tmp_path):
    path, file = write(COUNTER), tmp_path / "save.json"
    run("play", path, lines=["up"] * 300)
    run("saves", "export", "test", "main", file)
    before = run("saves", "--json").stdout
    done = with_room(40_000, "saves", "import", file)
    assert (done.returncode, "disk full" in done.stderr) == (1, True)
    assert run("saves", "--json").stdout == before


def test_a_walkthrough_that_does_not_fit_leaves_no_file_to_block_the_next_try():
    path = write(COUNTER)
    done = with_room(10, "play", path, "--at", "start", "--json", lines=["up", "record trip"])
    assert "was not written" in json.loads(done.stdout.splitlines()[-1])["error"]
    assert "Recorded" in Player(path).types("up", "record trip").text


def test_an_export_or_a_new_adventure_that_does_not_fit_can_be_tried_again(tmp_path):
    run("play", write(COUNTER))
    for command in (["saves", "export", "test", "main", tmp_path / "out"], ["new", tmp_path / "x"]):
        assert with_room(100, *command).returncode == 1
        assert run(*command).exit_code == 0
