import json
import sqlite3
import subprocess

import pytest

from tests.kit import SOLO, TOLL_BRIDGE, home, solo, write

COUNTER = '[vars]\nn = 0\n[scene.start.choice.up]\ntext = "Up"\ndo = "n += 1"'


def sql(statement):
    db = sqlite3.connect(home() / "saves.db")
    with db:
        db.execute(statement)
    db.close()


def overwrite(data):
    (home() / "saves.db").write_bytes(data)


def truncate():
    overwrite((home() / "saves.db").read_bytes()[:6000])


def someone_elses():
    overwrite(b"")
    sql("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (lambda: overwrite(b"Dear diary, " * 99), "damaged"),
        (truncate, "damaged"),
        (someone_elses, "not a file of Solo's"),
        (lambda: sql("UPDATE turns SET body = replace(body, 'Ysa', 'Isa')"), "damaged"),
        (lambda: sql("DELETE FROM turns WHERE id = 1"), "damaged"),
        (lambda: sql("INSERT INTO _sqlite_migrations VALUES (99, 'solo', 'm999', '')"), "newer"),
        (lambda: (home() / "saves.db").chmod(0o444), "read-only"),
    ],
)
def test_a_database_that_cannot_be_used_is_named_and_left_as_it_was(harm, said):
    solo("play", TOLL_BRIDGE, lines=["remember"])
    harm()
    before = (home() / "saves.db").read_bytes()
    done = solo("play", TOLL_BRIDGE, "--json", lines=["rope"])
    assert (done.returncode, done.stdout) == (1, "")
    assert said in done.stderr
    assert str(home() / "saves.db") in done.stderr
    assert (home() / "saves.db").read_bytes() == before


def test_a_home_that_is_a_file_gets_a_message():
    home().write_text("")
    done = solo("saves")
    assert (done.returncode, "SOLO_HOME" in done.stderr, "Traceback" in done.stderr) == (
        1,
        True,
        False,
    )


def start(path):
    command = [*SOLO, "play", str(path), "--json"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_two_processes_racing_on_one_slot_store_just_the_answers_that_they_confirm():
    path = write(COUNTER)
    solo("play", path)
    processes = [start(path), start(path)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.write("up\n" * 60)
        process.stdin.flush()
    lines = [
        json.loads(line) for process in processes for line in process.communicate()[0].splitlines()
    ]
    taken = sorted(line["vars"]["n"] for line in lines if not line["error"])
    assert taken == list(range(1, len(taken) + 1))
    assert json.loads(solo("play", path, "--json").stdout)["vars"]["n"] == len(taken) >= 60
