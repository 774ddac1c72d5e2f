"""Low Water and Perishable stay winnable, and keep the referee busy.

The careful bot's practice takes minutes, so here it goes unpractised along a sensible route.
"""

from statistics import mean

import pytest

from solo.adventure.model import Source
from solo.loading.sources import bundled
from solo.playtest.bots.careful import Careful, Lessons
from solo.playtest.games import play
from solo.playtest.study import Plan, setting_for
from solo.playtest.tally import Tally

GAMES = 200
# Three standard errors of that many games. Bargains in a game vary by about 1.3.
WINS_MARGIN, BARGAINS_MARGIN = 0.1, 0.28

ROUTES = {
    ("low-water", "nance"): """
        doorstep.boots slipway.boots flats.rhyme soft_ground.haul gutter.coax long_way.on
        wreck.feed halfway.on reef.cross perch.take foot.stamp certificate.ask fret.milking
        cocklers.confess flood.both landing.name""",
    ("perishable", "ganna"): """
        ice_house.rope gate.loaf steps.climb slip.dive treeline.remember january.dogs
        windfall.lever pines.on burn.names inn.refuse supper.draw night.sleep gorge.pay weir.air
        mill.work salt.steer tracks.endure cistern.tell dyke.on causeway.fight gaol.listen
        registry.fill court.hold witness.on answer.stare""",
    ("perishable", "emeric"): """
        ice_house.fleece gate.loaf steps.scree slip.watch treeline.remember january.dogs
        windfall.lever pines.on burn.names inn.deal supper.draw night.sleep gorge.pay weir.air
        mill.ask salt.steer tracks.fleece cistern.tell dyke.on causeway.cart gaol.rope
        registry.fill court.charm witness.on answer.argue""",
}


@pytest.mark.parametrize(("name", "hero"), ROUTES)
def test_a_hero_wins_45_to_85_percent_and_meets_two_bargains_a_game(name, hero):
    policy = f'[[rule]]\nprompt = "choice"\ntake = {ROUTES[name, hero].split()}'
    setting = setting_for(Plan(path=bundled()[name], policy=Source("route.toml", policy)))
    games = [
        play(setting, Careful(Lessons()), seed, hero).count_in(Tally()) for seed in range(GAMES)
    ]
    wins, bargains = (mean(game.get(key, 0) for game in games) for key in ("win", "story_bargains"))
    assert 0.45 - WINS_MARGIN <= wins <= 0.85 + WINS_MARGIN
    assert bargains >= 2 - BARGAINS_MARGIN
