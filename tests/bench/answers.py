"""One long game: the time of each answer, and of the commands that read its saves."""

import json
import os
import random
import time

import solo
from tests.bench import road
from tests.bench.timing import SOLO, run

TIMED = 1000  # answers


def answer_times(story, answers):
    """Milliseconds from each typed line to its line of JSON, with its odds and its save."""
    rng, times = random.Random(1), []
    with solo.Session(solo.load(story), saves=os.environ["SOLO_HOME"]) as game:
        for _ in range(answers):
            answer = rng.choice([option.id for option in game.reply.options if not option.locked])
            start = time.perf_counter()
            reply = game.send(answer)
            json.dumps(reply.as_json())
            times.append((time.perf_counter() - start) * 1000)
            assert reply.error is None, reply.error
    return times


def long_game(folder, turns):
    """A road that leads back to its start, played for a tenth of `turns` and then for the rest."""
    story = folder / "ring.toml"
    story.write_text(road.as_toml(road.road(2000)).replace('= "ending"', '= "s0"'), "utf-8")
    columns, played = [], 0
    for total in (TIMED, turns // 10, turns):
        times = sorted(answer_times(story, total - played)[-TIMED:])
        played = total
        size = sum(file.stat().st_size for file in folder.glob("**/saves.db*"))
        columns.append(
            {
                "Turns played": f"{total:,}",
                "An answer, ms: median": f"{times[len(times) // 2]:.2f}",
                "An answer, ms: 99th percentile": f"{times[len(times) * 99 // 100]:.2f}",
                "Database, MB": f"{size / 1e6:.1f}",
                "Resuming, s": _seconds("play", story),
                "Resuming and `undo`, s": _seconds("play", story, typed="undo\n"),
                "`saves`, s": _seconds("saves"),
                "`journal`, s": _seconds("journal", story, "-o", "-"),
                "`stats`, s": _seconds("stats"),
            }
        )
    return [(name, *(column[name] for column in columns)) for name in columns[0]]


def _seconds(*arguments, typed=""):
    return f"{run(SOLO, *arguments, typed=typed).seconds:.2f}"
