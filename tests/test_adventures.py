"""What every bundled adventure is held to."""

import json
import re

import pytest

from solo.loading.load import load_adventure
from solo.loading.sources import bundled
from tests.kit import run

pytestmark = pytest.mark.parametrize("name", bundled())
MYSTERY = "number-please"
SOLVED = {"line_four", "general_ring", "lantern", "tracks"}


def playtest(name, bot, runs):
    return json.loads(run("playtest", name, "--bot", bot, "--runs", runs, "--json").stdout)


def test_check_is_silent(name):
    assert run("check", name, "--json").stdout == "[]\n"
    assert load_adventure(bundled()[name]).header.id == name


def test_the_explorer_reaches_every_scene_with_no_failure(name):
    found = playtest(name, "explorer", 1000)
    if name == MYSTERY:  # a bot cannot read clues, so its walkthroughs go the rest of the way
        found["scenes_unseen"] = sorted({*found["scenes_unseen"]} - SOLVED)
    assert (found["scenes_unseen"], found["failures"], found["wandered"]) == ([], [], 0)


def test_a_walkthrough_reaches_each_ending(name):
    assert run("test", name).exit_code == 0
    written = "".join(
        file.read_text("utf-8") for file in (bundled()[name] / "walkthroughs").iterdir()
    )
    reached = set(re.findall(r'scene = "(.*)"\n(?:vars = .*\n)?ending =', written))
    assert reached == {
        scene.id for scene in load_adventure(bundled()[name]).scenes.values() if scene.ending
    }


def test_guessing_seldom_wins(name):
    """How often good play wins is held by each adventure's own test."""
    for hero, figures in playtest(name, "random", 600)["heroes"].items():
        assert figures["measures"]["win"]["high"] < (0.03 if name == MYSTERY else 0.4), hero
