"""`make bench`: prints the tables of docs/performance.md."""

import argparse
import compileall
import os
import tempfile
from pathlib import Path

from tests.bench import page, peers, shapes
from tests.bench.answers import long_game
from tests.bench.timing import SOLO, run

PARTS = ("peers", "itself", "game", "commands", "shapes", "files", "page")
SMALL_AND_LARGE = (
    ("odds kaernest --bonus 4 --difficulty 18", "odds d6 --dice 1..30 --against 1..30"),
    ("fight kaernest bandit", "fight kaernest knight wolf wolf wolf wolf --runs 10000"),
    ("playtest low-water", "playtest while-she-lives --bot careful"),
)


def commands(folder, sizes):
    yield "Command", "Seconds"
    for line in (line for pair in SMALL_AND_LARGE for line in pair):
        yield f"`{line}`", f"{run(SOLO, *line.split()).seconds:.2f}"
    roads = [peers.written("road", size, folder)[0] for size in sizes]
    for name, *options in (["odds"], ["map", "-o", "-"]):
        times = (f"{run(SOLO, name, road, *options).seconds:.2f}" for road in roads)
        yield f"`{name}` at {' / '.join(f'{size:,}' for size in sizes)} scenes", " / ".join(times)


def show(rows):
    for number, row in enumerate(rows):
        print(f"| {' | '.join(row)} |", flush=True)
        if not number:
            print("|---" * len(row) + "|")
    print()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--scenes", type=int, nargs="+", default=[200, 2000, 10000])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--turns", type=int, default=50_000)
    parser.add_argument("--shapes", nargs="+", choices=shapes.SHAPES, default=list(shapes.SHAPES))
    parser.add_argument("--size", type=int, default=500, help="of each shape, beside ten times it")
    args = parser.parse_args()
    peers.PEERS.mkdir(parents=True, exist_ok=True)
    if {"peers", "itself"} & set(args.parts):
        peers.install()
    for package in ("solo", "rules", "saves"):  # as pip does, for Solo and for the peers
        compileall.compile_dir(package, quiet=1)
    for part in args.parts:
        with tempfile.TemporaryDirectory(dir=peers.PEERS) as scratch:  # /tmp may not be a disk
            os.environ["SOLO_HOME"], folder = scratch, Path(scratch)
            if part == "game":
                show(long_game(folder, args.turns))
            elif part == "commands":
                show(commands(folder, args.scenes))
            elif part == "page":
                show(page.speed(folder, args.rounds))
            elif part == "shapes":
                show(shapes.growth(folder, args.shapes, args.size))
            elif part == "files":
                show(shapes.growth_with_files(folder, args.size))
            else:
                table = peers.against_peers if part == "peers" else peers.against_itself
                show(table(folder, args.scenes, args.rounds))


if __name__ == "__main__":
    main()
