"""Killing `solo play` at random moments: `python -m tests.reliability.kills KILLS [SEED]`.

Each game is played twice, once in peace and once between kills. After every kill, the save must
stand where the peaceful game stood at the last reply printed, or at the one that was due.
"""

import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tests.kit import SOLO, Player, home, run

ADVENTURES = ("low-water", "number-please", "perishable", "while-she-lives")
LONGEST_GAME = 120  # lines


def living_in(folder):
    return patch.dict(os.environ, SOLO_HOME=str(folder))


def state_of(line):
    return {key: value for key, value in line.items() if key not in ("text", "error")}


def stored_turn():
    slots = json.loads(run("saves", "--json").stdout)
    return slots[0]["turn"] if slots else 0


def play_in_peace(adventure, seed):
    """Random lines, the turn and state before and after each, and the journal that they leave."""
    rng, player = random.Random(seed), Player(adventure, seed=seed)
    lines, stands = [], [(0, player.state)]
    while player.prompt != "ended" and len(lines) < LONGEST_GAME:
        offered = [each for each in player.open_ids if each != "custom"]
        line = "undo" if rng.random() < 0.05 else rng.choice(offered or ["Robin"])
        if not player.tries(line).error:
            lines.append(line)
            stands.append((stored_turn(), player.state))
    Player.close_all()
    return lines, stands, run("journal", adventure).stdout


def replies_before_a_kill(command, lines, rng):
    """The whole lines printed, of which the first is the opening, and whether the kill was in time."""
    typed = home().parent / "typed.txt"
    typed.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    printed = []
    with (
        typed.open() as stdin,
        subprocess.Popen([*SOLO, *command], stdin=stdin, stdout=subprocess.PIPE) as process,
    ):
        if not (home() / "saves.db").exists():  # while the database is being made
            while process.poll() is None and not (home() / "saves.db").exists():
                time.sleep(0.001)
            time.sleep(rng.uniform(0, 0.03))
        elif rng.random() < 0.15:  # while it starts, and recovers from the last kill
            time.sleep(rng.uniform(0.1, 0.5))
        else:
            printed = [process.stdout.readline() for _ in range(rng.randint(1, 12))]
            time.sleep(rng.uniform(0, 0.003))
        killed = process.poll() is None
        process.kill()
        printed += process.stdout.readlines()
    assert killed or process.returncode == 0, f"{command} failed by itself"
    replies = [json.loads(line) for line in printed if line.endswith(b"\n")]
    return replies, process.returncode != 0


def stand_on_resuming(command):
    """Read from a copy, so that the next process to be killed has the recovery to do as well."""
    with (
        TemporaryDirectory() as scratch,
        living_in(shutil.copytree(home(), Path(scratch, "copy"))),
    ):
        resumed = run(*command)
        assert resumed.exit_code == 0, resumed.output
        with closing(sqlite3.connect(home() / "saves.db")) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return stored_turn(), state_of(json.loads(resumed.stdout))


def play_between_kills(folder, adventure, seed, most_kills, tally):
    with living_in(folder / "peace"):
        lines, stands, journal = play_in_peace(adventure, seed)
    command = ["play", adventure, "--json", "--seed", str(seed)]
    rng, done = random.Random(seed), 0
    with living_in(folder / "kills"):
        while done < len(lines) and tally["kills"] < most_kills:
            replies, killed = replies_before_a_kill(command, lines[done:], rng)
            where = f"{adventure} with seed {seed}, {len(replies)} replies after line {done}"
            expected = [state for _, state in stands[done : done + len(replies)]]
            assert list(map(state_of, replies)) == expected, where
            answered = max(len(replies) - 1, 0)
            shown, stand = done + answered, stand_on_resuming(command)
            assert stand in stands[shown : shown + 2], f"the resumed game differs: {where}"
            done = stands.index(stand, shown)
            tally["kills"] += killed
            tally["kills before the first prompt"] += killed and not replies
            tally["kills between a save and its reply"] += done > shown
            tally["answers shown"] += answered
        run(*command, lines=lines[done:])
        assert run("journal", adventure).stdout == journal, f"{adventure} with seed {seed}"
    tally["games"] += 1


def survive(kills, seed=0):
    """The seed fixes the games and the delays. Where a delay ends is up to the machine."""
    rng, tally = random.Random(seed), Counter()
    while tally["kills"] < kills:
        with TemporaryDirectory() as folder:
            adventure, game_seed = rng.choice(ADVENTURES), rng.randrange(10**6)
            play_between_kills(Path(folder), adventure, game_seed, kills, tally)
    return tally


if __name__ == "__main__":
    for what, count in survive(*map(int, sys.argv[1:] or [500])).items():
        print(f"{count:6,} {what}")
    print("No answer that was shown was lost.")
