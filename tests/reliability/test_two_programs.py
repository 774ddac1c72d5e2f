"""One program changes the saves while another waits at a prompt."""

import json
import subprocess
from contextlib import contextmanager

import pytest

from tests.kit import SOLO, Player, run, write

COUNTER = '[vars]\nn = 0\n[scene.start.choice.up]\ntext = "Up"\ndo = "n += 1"'


@contextmanager
def waiting(path):
    run("play", path, lines=["up"])
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*SOLO, "play", str(path), "--json"], text=True, **pipes) as process:
        assert json.loads(process.stdout.readline())["vars"]["n"] == 1
        yield process


@pytest.mark.parametrize("line", ["up", "undo", "journal", "note Hello.", "save copy"])
def test_a_deleted_game_is_not_taken_for_a_damaged_database(line):
    with waiting(write(COUNTER)) as process:
        run("saves", "delete", "test", "main")
        printed, said = process.communicate(f"{line}\n")
    assert (process.returncode, printed) == (1, "")
    assert said.startswith("Another program has deleted")
    assert json.loads(run("saves", "--json").stdout) == []


def test_a_renamed_game_is_whole_under_its_new_name():
    path = write(COUNTER)
    with waiting(path) as process:
        run("saves", "rename", "test", "main", "night")
        _, said = process.communicate("up\n")
    assert process.returncode == 1
    assert 'renamed the slot "main"' in said
    assert Player(path, slot="night").vars["n"] == 1


def test_a_program_whose_game_was_deleted_and_begun_again_catches_up():
    path = write(COUNTER)
    with waiting(path) as process:
        run("saves", "delete", "test", "main")
        run("play", path, lines=["up"] * 5)
        printed, _ = process.communicate("undo\nup\n")
    refused, taken = map(json.loads, printed.splitlines())
    assert "Another program" in refused["error"]
    assert (refused["vars"]["n"], taken["vars"]["n"]) == (5, 6)
