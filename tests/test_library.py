"""Solo inside another program."""

import gc
import json
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from graphlib import TopologicalSorter
from types import CellType, FunctionType, MappingProxyType, MethodType

import attrs
import grimp
import pytest

import solo
from solo.loading.sources import bundled
from tests.kit import ROOT, TOLL_BRIDGE, home, run, write

PAGE = (ROOT / "docs/embedding.md").read_text("utf-8")


def random_game(adventure, seed, turns=60):
    rng, lines = random.Random(seed), []
    with solo.Session(adventure, seed=seed) as game:
        while len(lines) < turns and not game.reply.ending:
            ids = [option.id for option in game.reply.options if not option.locked]
            lines.append(game.send(rng.choice(ids) if ids else game.reply.default or "Word"))
    return lines


@pytest.mark.parametrize("example", re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL))
def test_each_example_runs_and_saves_nothing_unasked(example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(example, {})
    assert not home().exists()


def test_the_page_names_all_that_is_public():
    names = [*solo.__all__, *attrs.fields_dict(solo.Reply), *attrs.fields_dict(solo.Option)]
    names += [name for name in vars(solo.Session) if not name.startswith("_")]
    assert [name for name in names if not re.search(rf"`[\w.]*\b{name}\b", PAGE)] == []
    assert all(getattr(solo, name) for name in solo.__all__)


def test_a_reply_is_the_line_that_the_json_face_prints():
    lines = ["climb", "roll", "what", "why", "fail"]
    printed = run("play", TOLL_BRIDGE, "--json", "--seed", 1, "--rolls", "5,6", lines=lines).stdout
    with solo.Session(solo.load(TOLL_BRIDGE), seed=1, rolls=[5, 6]) as game:
        replies = [game.reply, *map(game.send, lines)]
    assert [reply.as_json() for reply in replies] == [*map(json.loads, printed.splitlines())]
    assert [(roll.skill, roll.faces, roll.result) for reply in replies for roll in reply.rolls] == [
        ("athletics", (5, 6), "failure")
    ]


def test_eight_threads_that_load_and_share_an_adventure_play_as_each_does_alone():
    with ThreadPoolExecutor(8) as pool:
        shared, *_ = pool.map(solo.load, ["while-she-lives"] * 4)
        together = list(pool.map(partial(random_game, shared), range(8)))
    assert together == [random_game(solo.load("while-she-lives"), seed) for seed in range(8)]


def parts_of(thing, seen):
    """All that can be reached from it, short of code."""
    if id(thing) in seen or isinstance(thing, type):
        return
    seen[id(thing)] = thing
    yield thing
    if isinstance(thing, MappingProxyType):
        inner = [*thing, *thing.values()]
    elif isinstance(thing, FunctionType):
        inner = thing.__closure__ or ()
    elif isinstance(thing, partial):
        inner = thing.args
    elif attrs.has(type(thing)) and hasattr(thing, "__dict__"):  # which Python 3.13 would count
        inner = vars(thing).values()
    else:
        walked = tuple | frozenset | MethodType | CellType
        inner = (
            gc.get_referents(thing) if isinstance(thing, walked) or attrs.has(type(thing)) else ()
        )
    for each in inner:
        yield from parts_of(each, seen)


@pytest.mark.parametrize("name", [*bundled(), "table:d6"])
def test_an_adventure_is_frozen_throughout_and_play_adds_nothing_to_it(name):
    adventure = solo.load(name)
    before = list(parts_of(adventure, {}))
    assert [each for each in before if isinstance(each, dict | list | set)] == []
    for each in {type(each): each for each in before if attrs.has(type(each))}.values():
        with pytest.raises(attrs.exceptions.FrozenError):
            setattr(each, attrs.fields(type(each))[0].name, None)
    random_game(adventure, 1)
    assert list(map(id, parts_of(adventure, {}))) == list(map(id, before))


def test_playing_changes_nothing_about_the_process_and_needs_no_native_package():
    broken = write('[scene.start]\ngoto = "strat"\nenter = "x = 1if true else \'\\\\d\'"')
    program = f"""
import gc, os, signal, sys, warnings
sys.modules["toml_rs"] = None
os.environ["RAPIDFUZZ_IMPLEMENTATION"] = "python"
def process():
    return gc.isenabled(), gc.get_threshold(), gc.get_freeze_count(), signal.getsignal(2), sys.stdout.errors, [*warnings.filters]
before = process()
import solo
with solo.Session(solo.load("perishable")) as game:
    assert game.send("wrogn").error and not game.send("1").error
try:
    solo.load({str(broken)!r})
except solo.Unplayable as error:
    print(error.problems[0].code, process() == before)
"""
    done = subprocess.run(
        [sys.executable, "-Wdefault", "-c", program], capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("unknown-name True\n", "")


def test_no_module_imports_itself_by_any_road():
    graph = grimp.build_graph("solo", "rules", "saves", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)
