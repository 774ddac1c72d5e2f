"""Whole turns: what one decision does, what it shows, and where it stops."""

from bisect import bisect_left
from itertools import product

import pytest

from tests.kit import fight, rule

MISS, FUMBLE, HIT = [4, 4, 6, 6], [1, 1, 12, 12], [7, 1, 1, 1]
THREE = '["foe", "foe", "foe"]'
MINION = 'minion = true\nmorale = "fearless"\ntactics = "cautious"'
WITCH = 'attributes.will = 1\nskills.sorcery = 8\ngifts = ["sorcery", "witchfire"]'


@rule("F21")
def test_one_attack_closes_in_and_spends_the_whole_turn():
    player = fight(MISS * 5, band="near").types("first")
    assert player.option("attack")["note"].startswith("close in, 2 blows")
    text = player.types("").text
    assert text.startswith("Closing in, you lash out at Foe, 8 to 12: a miss.")
    assert (text.lower().count("you lash"), "Round 2" in text) == (2, True)
    assert player.types("why").text.count("Roll:") >= 5


@rule("F21")
def test_a_foe_too_far_off_is_advanced_on_with_every_action():
    player = fight(band="distant", foe="skills.evasion = 1").types("first")
    assert (player.default, player.option("advance")["note"]) == ("advance", "3 actions; to close")


@rule("F21")
def test_the_turn_stops_when_the_hero_gains_a_condition():
    player = fight(FUMBLE).types("first", "attack")
    assert ("Round 1. You have 2 actions" in player.text, "shake:exposed" in player.ids) == (
        True,
    ) * 2


@rule("F21", "F22")
def test_the_turn_goes_on_to_a_like_foe_and_stops_for_another_kind():
    player = fight(HIT * 3, foe=MINION, foes=THREE).types("first")
    assert [name for name in player.ids if name.startswith("attack")] == ["attack:foe"]
    assert "Three Foes: close" in player.text
    assert player.types("").scene == "victory"
    mixed = fight(HIT, foe=MINION, foes='["foe", "bandit"]').types("first", "attack:foe")
    assert "Round 1. You have 2 actions" in mixed.text


@rule("F21")
def test_step_by_step_asks_at_every_action_and_offers_every_foe():
    player = fight(MISS, foes=THREE).types("first", "step")
    assert ("attack:foe_3" in player.ids, "step" in player.ids) == (True, False)
    assert "Round 1. You have 2 actions" in player.types("attack:foe_3").text


@rule("F22")
def test_of_like_foes_the_most_hurt_is_the_target():
    player = fight([*HIT, *MISS * 9], foes=THREE).types("first", "step", "attack:foe_2", "end")
    assert player.types("step").default == "attack:foe_2"


@rule("F21", "H9")
def test_armour_is_asked_about_once_and_again_before_it_breaks():
    hero = 'items = "light_armour"\nattributes.vigor = 12'
    player = fight(HIT * 9, hero=hero, foe="attributes.vigor = 1").types("last")
    assert player.types("absorb").prompt == "action"
    assert "this breaks it" in player.types("end").option("absorb")["note"]


@rule("F22")
@pytest.mark.parametrize("foe", ["minion = true\nskills.endurance = 14", 'items = "light_armour"'])
def test_the_chance_to_fell_is_that_of_the_rolls_that_do(foe):
    def facing(rolls=()):
        hero = 'attributes.vigor = 12\nitems = "greataxe"'
        return fight(rolls, hero=hero, foe=foe, stepwise=True).types("first")

    def fells(margin):
        own, theirs = (2 + margin, 2)
        player = facing([own // 2, own - own // 2, theirs // 2, theirs // 2]).types("attack")
        return player.scene == "victory"

    margins = [a + b - c - d for a, b, c, d in product(range(1, 13), repeat=4)]
    least = bisect_left(range(23), True, lo=1, key=fells)
    chance = sum(margin >= least for margin in margins) / len(margins)
    assert f"{chance:.0%} to fell" in facing().option("attack")["note"]


@rule("F23")
def test_an_archer_who_keeps_stepping_back_runs_out_of_ground():
    hero, foe = 'items = "bow"\nskills.evasion = 99', "skills.evasion = 99"
    player = fight(hero=hero, foe=foe, band="far", terms='terrain = "difficult"').types("first")
    for _ in range(2):
        player.types("withdraw", "attack")
    assert "withdraw" not in player.ids
    assert "lashes out at you" in player.types("end", "end").text


@rule("F24")
def test_a_foe_casts_until_it_can_bear_no_more_burn():
    player = fight(hero="skills.evasion = 99", foe=WITCH, band="far").types("last")
    assert "Foe hurls fire at you" in player.text
    player.types("end", "end", "end", "journal")
    assert (player.text.count("hurls fire"), player.foes[0]["burn"]) == (3, 3)


@rule("F24")
def test_a_gift_that_helps_an_attack_can_be_called_on_by_anyone():
    gift, own = '[gift.fury]\nburn = 1\nadvantage = "unarmed"', 'gifts = "fury"'
    player = fight(MISS * 20, hero=own, foe=own, more=gift).types("first")
    assert player.option("gift:fury")["odds"] > player.option("attack")["odds"]
    assert "Foe calls on Fury" in player.types("end").text


@rule("F25")
def test_a_fights_advantages_bear_on_the_heros_rolls_while_they_hold():
    ambush = 'advantages = { text = "Ambush", if = "fight_round() == 1" }'
    player = fight([6, 6, 6, 6, 6] * 3, terms=ambush).types("first")
    first = player.option("attack")["odds"]
    assert "Ambush" in player.types("end", "why").text
    assert player.option("attack")["odds"] < 0.5 < first
    assert fight(terms=f'{ambush}, minor = "Dark"').types("first").option("attack")["odds"] < 0.5
