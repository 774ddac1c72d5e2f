"""A long campaign at the table beside a new one, in CPU time: `python -m tests.bench.campaign`."""

import sys
import tempfile
from statistics import median
from time import process_time

from solo import Session, load

LINES, PEOPLE = 10_000, 500
TIMED = ("I wait for Dweller 3.", "check stealth vs Dweller 2", "person Dweller 4: back", "recap")


def send(game, line):
    reply = game.send(line)
    assert reply.error is None, reply.error
    while reply.prompt != "choice":
        assert reply.error is None, reply.error
        ids = [option.id for option in reply.options if not option.locked]
        reply = game.send(
            next(each for each in ("fail", *ids) if each in ids) if ids else "A bruise"
        )


def line_at(number):
    if number % (LINES // PEOPLE) == 0:
        return f"person Dweller {number // (LINES // PEOPLE)}: lives by the quay"
    others = {1: f"scene Day {number}", 2: "check stealth", 3: "ask Is it so?", 4: "idea person"}
    return others.get(number % 20, f"On day {number} I walk by the water, and think it over.")


def milliseconds(action, *arguments):
    times = []
    for _ in range(21):
        start = process_time()
        action(*arguments)
        times.append(process_time() - start)
    return f"{1000 * median(times):.1f} ms"


def measure(ruleset, lines):
    adventure = load(f"table:{ruleset}")
    with tempfile.TemporaryDirectory() as saves:
        with Session(adventure, saves=saves, seed=1, hero="random") as game:
            for number in range(lines):
                send(game, line_at(number))
            for line in (*TIMED, "undo"):
                print(f"{ruleset}, {lines:,} lines: {line}: {milliseconds(send, game, line)}")
        resuming = milliseconds(lambda: Session(adventure, saves=saves).close())
        print(f"{ruleset}, {lines:,} lines: resuming: {resuming}")


if __name__ == "__main__":
    for lines in (100, LINES):
        measure(sys.argv[1] if sys.argv[1:] else "kaernest", lines)
