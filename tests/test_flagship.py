"""That the flagship's decisions matter.

The careful bot practises for too long to be run here, so Bruno is played by a plan: he goes for
the wards and the child, takes the top percentage elsewhere, and spends as the rules advise.
"""

from functools import cache
from statistics import fmean

import pytest

from rules.bargain import Haggled
from solo.adventure.scenes import Ending
from solo.loading.load import load_adventure
from solo.loading.sources import bundled
from solo.play.locations import extras_from
from solo.playtest.bots.simple import on_advice
from solo.playtest.games import Setting, play
from solo.playtest.policy import BEST_ODDS, Policy, Rule
from tests.kit import write

FLAGSHIP = bundled()["while-she-lives"]
GAMES = 150  # the standard error of a difference in wins is under 6 points
# What a scene without a roll leaves to decide. Both players agree on these.
ERRANDS = (
    "shore.ask eve.sit eve.eel hair.hush doctor.open thaw.work monday.go tuesday.alone"
    " sarre_gone.on caught.fight arrival.soup pudding.run slip.hold overrun.go"
)
WARDS = "black_ice.listen causeway.haul sunday.command soup.scold fish.bone meat.silence"


def games(choices, house_rules=None):
    adventure = load_adventure(FLAGSHIP, extras_from(house_rules))
    policy = Policy({"plan": Rule(prompt="choice", take=(*choices.split(), BEST_ODDS))})
    setting = Setting(adventure, ["bruno"], policy=policy)
    return [play(setting, on_advice, seed, "bruno").state for seed in range(GAMES)]


@cache
def as_planned():
    return games(f"{WARDS} {ERRANDS}")


def wins(states):
    return fmean(state.ending == Ending.WIN for state in states)


def test_the_top_percentage_wins_15_points_less_often_than_a_plan():
    assert wins(games(ERRANDS)) <= wins(as_planned()) - 0.15


@pytest.mark.parametrize("rules", ["effort.start = 0\neffort.most = 0", "roll.near_miss = 0"])
def test_taking_away_effort_or_bargains_costs_wins(rules):
    file = write(rules, header="[house_rules]\n", name="house.toml")
    assert wins(games(f"{WARDS} {ERRANDS}", file)) <= wins(as_planned()) - 0.03


def test_a_game_has_about_six_bargains_outside_fights():
    peaceful = [state for state in as_planned() if not state.count("caught.fight")]
    assert fmean(sum(type(e) is Haggled for e in state.events) for state in peaceful) >= 5.3
