"""Links in a stranger's folder, and failures of the system."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.kit import ROOT, SOLO, Player, home, run, solo, write

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs links, signals and a shell")

COUNTER = """
    [vars]
    n = 0
    [scene.start.choice]
    up = { text = "Up", do = "n += 1" }
    stop = { text = "Stop", goto = "end" }
    [scene.end]
    ending = "win"
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = write(COUNTER, name="gift/test.toml").parent
    monkeypatch.chdir(folder)
    return folder


@pytest.mark.parametrize("command", [["map", "."], ["map", ".", "--out", "test-map.html"]])
def test_a_map_is_never_written_through_a_link_to_the_saves(folder, command):
    Player(folder).types("up")
    (folder / "test-map.html").symlink_to(home() / "saves.db")
    assert run(*command).exit_code == 1
    assert Player(folder).vars["n"] == 1


def test_a_map_leaves_alone_another_name_for_the_file_that_it_replaces(folder, tmp_path):
    (tmp_path / "diary").write_text("Dear diary")
    (folder / "test-map.html").hardlink_to(tmp_path / "diary")
    assert run("map", ".").exit_code == 0
    assert (tmp_path / "diary").read_text() == "Dear diary"


@pytest.mark.parametrize("link", ["walkthroughs", "walkthroughs/trip.toml"])
def test_walkthroughs_are_neither_written_nor_read_outside_the_folder(folder, tmp_path, link):
    (outside := tmp_path / "outside").mkdir()
    (outside / "secret.toml").write_text("hush hush")
    (folder / link).parent.mkdir(exist_ok=True)
    (folder / link).symlink_to(outside if link == "walkthroughs" else outside / "secret.toml")
    assert "link" in Player(folder).types("up").tries("record trip").error
    run("playtest", ".", "--runs", 5, "--record")
    tested = run("test", ".")
    assert (tested.exit_code, "link" in tested.output, "hush" in tested.output) == (1, True, False)
    assert [(file.name, file.read_text()) for file in outside.iterdir()] == [
        ("secret.toml", "hush hush")
    ]


def test_a_walkthrough_may_have_the_name_of_a_windows_device(folder):
    assert "nul_.toml" in Player(folder).types("up", "record nul").text


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("solo check . >/dev/full", "No space left"),
        ("solo --help >/dev/full", "No space left"),
        ("solo play . --json >/dev/full", "No space left"),
        ("solo play . <&-", "input is closed"),
        ("solo check . >&-", "output is closed"),
        ("mkdir gone && cd gone && rmdir ../gone && solo new story", "deleted"),
        ("ln -s loop.toml loop.toml && solo check .", "symbolic links"),
        (f"solo new {'x' * 300}", "too long"),
        (f"solo play . --hero {'x' * 300}", "too long"),
        (f"solo map . --out {'x' * 300}", "too long"),
        ("solo play . && solo saves delete $(printf '\\377') main", "no saves|UTF-8"),
    ],
)
def test_a_failure_of_the_system_is_one_line(folder, line, said):
    script = f'solo() {{ "{SOLO[0]}" -m solo "$@"; }}; {line}'
    done = subprocess.run(script, shell=True, capture_output=True, text=True, input="")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    assert any(words in done.stderr for words in said.split("|"))


@pytest.mark.parametrize("stop", ["SIGHUP", "SIGTERM", "SIGKILL"])
def test_when_the_terminal_is_closed_the_one_file_has_every_game(folder, stop):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*SOLO, "play", ".", "--json"], text=True, **pipes) as process:
        print("up", file=process.stdin, flush=True)
        assert [json.loads(process.stdout.readline())["vars"]["n"] for _ in "12"] == [0, 1]
        process.send_signal(getattr(signal, stop))
        assert process.stderr.read() == ""
    assert [file.name for file in home().iterdir()] == ["saves.db"]
    assert Player(folder).vars["n"] == 1


def leave_a_log(tmp_path):
    """The first version's saves as a closed terminal left them: the last note is in the log."""
    source = shutil.copy(ROOT / "tests/fixtures/saves-0.1.0.db", tmp_path / "old.db")
    with closing(sqlite3.connect(source)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("INSERT INTO notes (turn, text) SELECT head, 'In the log.' FROM slots")
        db.commit()
        home().mkdir(exist_ok=True)
        shutil.copy(f"{source}-wal", home() / "saves.db-wal")
        return source.read_bytes()


def test_the_first_versions_log_is_taken_in(tmp_path):
    saves = leave_a_log(tmp_path)
    (home() / "saves.db").write_bytes(saves)
    assert "In the log." in solo("journal", "low-water").stdout
    assert [file.name for file in home().iterdir()] == ["saves.db"]


def test_a_log_whose_database_was_moved_away_is_kept(folder, tmp_path):
    leave_a_log(tmp_path)
    log = (home() / "saves.db-wal").read_bytes()
    Player(folder).types("up")
    assert (home() / "saves.db-wal.stray").read_bytes() == log


def test_a_log_that_is_not_a_backups_own_does_not_change_it(folder, tmp_path):
    Player(folder).types("up")
    Player.close_all()
    leave_a_log(tmp_path)
    assert Player(folder).vars["n"] == 1
