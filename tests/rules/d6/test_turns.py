"""Whole turns, the five outcomes, the hero's guard, and what foes can do."""

from functools import partial

import pytest

from tests import kit
from tests.kit import rule

fight = partial(kit.fight, header='rules = "d6"', band="engaged")
MISS = [2, 2]
TOUGH = "attributes.vigor = 9"
PAIR = "attributes = { brawn = 2, agility = 2, vigor = 9 }"


@rule("D40")
def test_an_attack_closes_one_band_and_like_foes_are_one_target():
    player = fight([4, 2, *MISS], foes='["foe", "foe"]', band="near")
    assert [name for name in player.ids if name.startswith("attack")] == ["attack:foe"]
    assert player.option("attack:foe")["note"].startswith("close in; 2 damage")
    assert player.types("").text.startswith("Closing in, you lash out at Foe, 1 to 0:")


@rule("D40")
def test_a_move_that_leaves_nothing_to_do_ends_the_turn():
    assert "Round 2" in fight([2], band="distant").types("advance").text


@rule("D41")
@pytest.mark.parametrize(
    ("faces", "mine", "theirs"),
    [([4, 4], 2, 1), ([4, 2], 2, 2), ([4, 1], 1, 2), ([2, 2], 2, 2), ([2, 1], 1, 2)],
)
def test_a_critical_or_a_partial_takes_a_die_from_the_next_roll(faces, mine, theirs):
    player = fight([*faces, *[2] * 6], hero=PAIR, foe=PAIR).types("attack")
    reply = player.game.reply.rolls[-1]
    assert (len(reply.their_faces), len(reply.faces)) == (mine, theirs)


@rule("D41")
@pytest.mark.parametrize(
    ("faces", "band", "state"),
    [([4, 4], "engaged", "charging"), ([4, 1], "engaged", "off guard"), ([2, 1], "far", "stumble")],
)
def test_a_dash_has_five_outcomes(faces, band, state):
    player = fight(faces, hero=PAIR, band="far", stepwise=True).types("dash")
    assert (player.foes[0]["range"], state in player.text) == (band, True)


@rule("D41")
@pytest.mark.parametrize(("faces", "struck"), [([4, 4, 1, 1], True), ([4, 4, 2, 2], False)])
def test_a_partial_success_at_fleeing_takes_a_parting_blow(faces, struck):
    player = fight([*faces, 2, 2, 2, 2, 2], hero="attributes.agility = 4", band="near").types(
        "flee"
    )
    assert (player.scene, "lashes out at you" in player.text) == ("fled", struck)


@rule("D42")
def test_push_is_offered_on_every_physical_roll_but_once_in_a_round():
    player = fight([4, 2, 2], hero=PAIR, band="far")
    for name in ("dash", "flee"):
        assert player.option(f"push:{name}")["odds"] > player.option(name)["odds"]
    assert ("push" in player.types("push:dash").ids, player.hero["stamina"]) == (False, 20)
    guarded = fight([2] * 20, hero=PAIR, foes='["foe", "foe"]').types("guard", "push", "end")
    assert (guarded.text.count("to Push"), guarded.hero["stamina"]) == (1, 18)


@rule("D43")
@pytest.mark.parametrize(("guard", "stamina"), [("defend", 8), ("take", 20)])
def test_the_first_paid_reaction_sets_the_guard(guard, stamina):
    player = fight([2] * 20, hero=TOUGH, foes='["foe", "foe", "foe"]').types("end", guard)
    assert (player.types("end").prompt, player.hero["stamina"]) == ("action", stamina)


@rule("D43")
def test_a_blow_that_could_fell_the_hero_is_asked_about():
    player = fight(foe="attributes.brawn = 9").types("end")
    assert (player.prompt, player.ids) == ("reaction", ["defend", "push"])
    assert "to fell you" in player.option("defend")["note"]


@rule("D44")
def test_foes_dash_and_ground_runs_out():
    assert "lashes out at you" in fight([4, 2, 2, 2], band="far").types("end").text
    player = fight([2] * 30, hero='items = "bow"', band="far").types("withdraw", "withdraw")
    assert ("Round 3" in player.text, "withdraw" in player.ids) == (True, False)


@rule("D45")
def test_foes_use_their_spells_and_moves():
    mage = (
        'gift = "open"\nspells = ["spark", "mend"]\nmorale = "fearless"\nattributes.intellect = 2'
    )
    player = fight([2] * 3, foe=mage, band="far").types("end")
    assert ("throws a spark at you" in player.text, player.foes[0]["mana"]) == (True, 4)
    hurt = fight([4, 2], foe=mage).types("attack")
    assert ("uses Mend" in hurt.text, hurt.foes[0]["health"]) == (True, 4)
    assert "hammers at you" in fight(MISS, hero=TOUGH, foe='moves = "heavy_blow"').types("end").text


@rule("D45")
def test_a_fights_advantages_and_disadvantages_change_the_heros_pool():
    def odds(terms):
        return fight(hero=PAIR, terms=terms).option("attack")["odds"]

    assert odds('disadvantages = "Dark"') < odds("") < odds('advantages = "High ground"')
    assert odds('advantages = ["Sun", "sun"], disadvantages = "Dark"') == odds("")
