"""Solo beside inkcpp and Bardic, which are installed in .peers. Compiling ink takes npm."""

import json
import shutil
import sys
from pathlib import Path
from statistics import median

from tests.bench import road, town
from tests.bench.timing import SOLO, megabytes, run, seconds_to_prompt

PEERS = Path(".peers").resolve()
DRIVE = (PEERS / "bin/python", Path(__file__).with_name("drive.py"))
INK_COMPILER = PEERS / "node_modules/inkjs/bin/inkjs-compiler.js"
STORIES = {"road": (road, road.road), "town": (town, town.town)}
GAMES = 4000
LIBRARIES = "import prompt_toolkit, attrs, tomli, sqlite_utils"


def install():
    if not shutil.which("npm"):
        sys.exit("The benchmark needs npm, to compile the story for inkcpp.")
    if not INK_COMPILER.exists():
        run(sys.executable, "-m", "venv", PEERS)
        run(PEERS / "bin/pip", "install", "inkcpp-py==0.1.12", "bardic==0.10.2")
        run("npm", "install", "--prefix", PEERS, "inkjs@2.4.0")


def written(story, size, folder):
    module, scenes = STORIES[story]
    writers = {"toml": module.as_toml, "ink": module.as_ink, "bard": module.as_bardic}
    for kind, write in writers.items():
        (folder / f"{story}{size}.{kind}").write_text(write(scenes(size)), encoding="utf-8")
    return [folder / f"{story}{size}.{kind}" for kind in writers]


def playtest(adventure, games, jobs=1):
    return run(SOLO, "playtest", adventure, "--runs", games, "--jobs", jobs, "--json")


def one_round(toml, ink, bard):
    """Solo's figure and the peer's: choices a CPU second, first prompt, check, and memory."""
    loading, playing = playtest(toml, 1), playtest(toml, GAMES)
    rate = json.loads(playing.output)["choices"] / (playing.cpu - loading.cpu)
    starts = (SOLO, "play", toml, "--new", "--json"), (*DRIVE, "bardic", bard, 0)
    checks = run(SOLO, "check", toml), run(PEERS / "bin/bardic", "lint", bard)
    return [
        (rate, float(run(*DRIVE, "inkcpp", f"{ink}.json", 3).output)),
        tuple(run(*each).seconds for each in starts),
        tuple(each.seconds for each in checks),
        tuple(megabytes(*each) for each in starts),
    ]


def against_peers(folder, sizes, rounds):
    yield "Story", "Choices a CPU second", "First prompt, s", "Check, s", "Memory, MB"
    for story in STORIES:
        for size in sizes:
            toml, ink, bard = written(story, size, folder)
            run("node", INK_COMPILER, "-o", f"{ink}.json", ink)
            taken = [one_round(toml, ink, bard) for _ in range(rounds)]
            yield f"{story}, {size:,}", *(_pair(each) for each in zip(*taken, strict=True))


def against_itself(folder, sizes, rounds):
    yield "Measure", "Seconds"
    for name in ("low-water", "perishable", "while-she-lives"):
        taken = [
            (seconds_to_prompt(name), run(sys.executable, "-c", LIBRARIES).seconds)
            for _ in range(3 * rounds)
        ]
        yield f"`{name}` to its first prompt / importing the four libraries", _pair(taken)
    toml = written("road", min(sizes), folder)[0]
    taken = [[playtest(toml, 4 * GAMES, jobs).seconds for jobs in (1, 2)] for _ in range(rounds)]
    yield f"{4 * GAMES:,} games of the road with one job / with two", _pair(taken)


def _pair(rounds):
    ours, theirs = map(median, zip(*rounds, strict=True))
    shown = [f"{value:,.0f}" if theirs > 14 else f"{value:.2f}" for value in (ours, theirs)]
    return f"{shown[0]} / {shown[1]} = {ours / theirs:.2f}"
