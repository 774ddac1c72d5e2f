"""What the tests share: small adventures, and a player who sees what the JSON face shows."""

import os
import re
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner

from solo import Session, Unplayable, load
from solo.cli import main

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
TOLL_BRIDGE = DATA / "toll-bridge.toml"
SOLO = [sys.executable, "-m", "solo"]
HEADER = '[adventure]\nid = "test"\ntitle = "Test"\nstart = "start"\n'

rule = pytest.mark.rule


def home():
    return Path(os.environ["SOLO_HOME"])


def write(body, header=HEADER, name="test.toml"):
    """An adventure file. Keys before the body's first table belong to [adventure]."""
    path = home().parent / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(header + dedent(body).lstrip("\n"), encoding="utf-8")
    return path


def guide_so_far():
    """The guide's one file, as it stands after each example. Its second part changes the rules."""
    parts = (ROOT / "docs/writing.md").read_text("utf-8").split("## Part two")
    text, stages = "", []
    for part in parts:
        text = text.replace('rules = "none"', 'rules = "kaernest"')
        for block in re.findall(r"```toml\n(.*?)```", part, re.DOTALL):
            stages.append(text := f"{text}{block}\n")
    return stages


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def problems(path):
    try:
        load(path)
    except Unplayable as error:
        return error.problems
    return []


def solo(*args, lines=(), **options):
    """Run the real command in a process of its own."""
    typed = "".join(f"{line}\n" for line in lines)
    command = [*SOLO, *map(str, args)]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", **options)


def run(*args, lines=()):
    """Run a command in this process."""
    return CliRunner().invoke(
        main, list(map(str, args)), "".join(f"{line}\n" for line in lines), catch_exceptions=False
    )


class Player:
    """Each key of the last JSON line is an attribute."""

    games = []

    def __init__(self, path, house_rules=None, **options):
        self.path = path
        self.game = Session(
            load(path, house_rules=house_rules), saves=home() / "saves.db", **options
        )
        self.games.append(self.game)
        self.line = self.game.reply.as_json()

    @classmethod
    def close_all(cls):
        while cls.games:
            cls.games.pop().close()

    def __getattr__(self, key):
        return self.line[key]

    def tries(self, typed):
        self.line = self.game.send(typed).as_json()
        return self

    def types(self, *lines):
        for typed in lines:
            assert self.tries(typed).error is None, f"{typed}: {self.error}"
        return self

    def resumed(self, **request):
        return Player(self.path, **request)

    @property
    def ids(self):
        return [option["id"] for option in self.options]

    @property
    def open_ids(self):
        return [option["id"] for option in self.options if "locked" not in option]

    def option(self, option_id):
        return next(option for option in self.options if option["id"] == option_id)

    @property
    def state(self):
        """All that the line says, but for its words."""
        return {key: value for key, value in self.line.items() if key not in ("text", "error")}


def play(body, **request):
    return Player(write(body), **{"new": True, "seed": 1, **request})


def check(terms, rolls=(), *, hero="effort = 0", choice="", before=(), more="", **request):
    """A player who faces the check `try`. Its outcome is kept in `result`.

    `before` is a list of effects to run first, and the choice `fx` runs those in `then`.
    """
    outcomes = "\n".join(
        f"{result} = {{ do = \"result = '{result}'\" }}"
        for result in ("success", "failure", "critical_success", "critical_failure", "partial")
        if f"\n{result} =" not in f"\n{choice}"
    )
    effects = "\n".join(
        f'[scene.start.choice.{name}]\ntext = "{name}"\ndo = {list(lines)!r}'
        for name, lines in request.pop("effects", {}).items()
    )
    body = f"""{request.pop("header", "")}
[vars]
result = ""
flag = false
[hero.h]
{hero}
[scene.start]
enter = {list(before)!r}
[scene.start.choice.try]
text = "Try"
retry = true
check = {{ {terms} }}
{outcomes}
{choice}
{effects}
[scene.start.choice.again]
text = "Again"
goto = "start"
{more}
"""
    return play(body, rolls=rolls, **request)


def fight(
    rolls=(),
    *,
    hero="",
    foe="",
    foes='"foe"',
    band="close",
    terms="",
    fled=True,
    before=(),
    more="",
    header="",
    stepwise=False,
    **request,
):
    """A player at the first prompt of a fight. Each way that it can end leads to a scene of that name."""
    ends = ["victory", "defeat", *["fled"] * fled]
    effort = "" if "effort" in hero or header else "effort = 0"
    body = f"""{header}
[hero.h]
{effort}
{hero}
[foe.foe]
name = "Foe"
{foe}
[scene.start]
enter = {list(before)!r}
fight = {{ foes = {foes}, range = "{band}", {terms} }}
"""
    body += "".join(f'{end} = "{end}"\n' for end in ends)
    body += "".join(f'[scene.{end}]\nending = "mixed"\n' for end in ends)
    if stepwise:
        request["house_rules"] = write("fight.stepwise = true", "[house_rules]\n", "pace.toml")
    return play(body + more, rolls=rolls, **request)
