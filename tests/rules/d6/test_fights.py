from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import Dice
from solo.loading.load import load_adventure, load_ruleset
from solo.story.story import Story
from tests import kit
from tests.kit import Player, play, rule, write

D6 = 'rules = "d6"'
fight = partial(kit.fight, header=D6, band="engaged", stepwise=True)
MISS = [2, 2]  # one die to attack, and one to defend
BIG = "attributes = { brawn = 3, vigor = 9 }"


def dying(*faces, vigor=2):
    body = f'{D6}\n[hero.h]\nattributes.vigor = {vigor}\n[scene.start]\nenter = "damage(99)"\nchoice.on.text = "On"'
    return play(body, rolls=faces)


@rule("D22", "D24", "D25")
@pytest.mark.parametrize(
    ("foe", "faces", "damage"),
    [
        ("", [4, 4, 4, 2], 4),
        ("", [4, 4, 2, 5], 2),
        ("", [4, 2, 2, 5], 0),
        ("armor = 2", [4, 4, 2, 2], 1),
        ('items = "mail"', [4, 2, 2, 2], 0),
        ('items = "wooden_shield"', [4, 4, 4, 4], 2),
        ('items = "steel_shield"', [4, 4, 4, 4], 0),
        ('items = "steel_shield"', [4, 4, 4, 2], 4),
    ],
)
def test_damage_is_one_plus_net_successes_less_armor(foe, faces, damage):
    player = fight([*faces, *MISS], hero=BIG, foe=f"attributes.vigor = 9\n{foe}")
    assert player.types("").foes[0]["health"] == 20 - damage
    assert "Round 2" in player.text


@rule("D23", "D26")
def test_one_band_is_free_and_more_take_a_check():
    player = fight(band="far").types("advance")
    assert (player.foes[0]["range"], player.default) == ("near", "end")
    assert fight([4], band="far").types("dash").default == "attack"
    assert (
        fight([4], band="far", terms='terrain = "difficult"').types("dash").foes[0]["range"]
        == "near"
    )
    assert fight([4], band="distant").types("dash").foes[0]["range"] == "far"
    assert fight(band="distant").types("flee").scene == "fled"
    assert "attack" in fight(hero='items = "bow"', band="far").ids
    assert "too close" in fight(hero='items = "bow"\nattributes.agility = 4').types("odds").text


@rule("D8", "D18")
def test_pushing_and_special_moves_in_a_fight():
    pushed = fight([4, 4, 2, *MISS], foe=BIG.replace("3", "1")).types("push")
    assert (pushed.foes[0]["health"], pushed.hero["stamina"]) == (17, 2)
    heavy = fight([4, 2, *MISS], hero='moves = "heavy_blow"', foe=BIG.replace("3", "1")).types(
        "move:heavy_blow"
    )
    assert (heavy.foes[0]["health"], heavy.hero["stamina"]) == (16, 2)


@rule("D27", "D29")
def test_further_reactions_cost_two_four_and_six():
    player = fight(
        MISS * 4 + [2], hero="attributes = { brawn = 4, vigor = 4 }", foes=repr(["foe"] * 5)
    ).types("end")
    prices = []
    while player.prompt == "reaction":
        prices.append(player.option("defend")["note"].partition(";")[0])
        player = player.resumed().types("defend")
    assert prices == ["2 Stamina", "4 Stamina", "4 Stamina and 2 Health"]
    assert (player.hero["stamina"], player.hero["health"]) == (0, 14)


@rule("D30")
def test_foes_fall_at_zero_health_or_lose_heart():
    assert fight([4, 4, 4, 2], hero=BIG).types("attack").scene == "victory"
    assert "gives in" in fight([4, 2, 2, 2], hero=BIG, foe='morale = "wary"').types("attack").text
    assert "round 60" in fight(hero="armor = 20", foe="armor = 20").types("auto").text


@rule("D32", "D33", "D36")
def test_in_a_fight_the_hero_saves_each_turn_and_a_second_hit_knocks_out():
    down = [4, 4, 4, 2]
    player = fight([*down, 6, 2, 2, 2, 4, 2, 2, 2, 5], foe="attributes.brawn = 3").types("end")
    assert (player.hero["health"], player.hero["conditions"], "push" in player.ids) == (
        0,
        ["critical"],
        False,
    )
    assert "2 critical" in player.types("odds").text
    player.types("attack")
    assert ("knocked out" in player.text, "Bleed is 1" in player.text) == (True, True)
    assert (player.hero["health"], player.hero["bleed"], player.hero["conditions"]) == (1, 0, [])
    assert fight([*down, 1], foe="attributes.brawn = 3").types("end").scene == "defeat"


@rule("D33", "D34", "D35")
def test_outside_a_fight_death_saves_are_made_at_once():
    assert dying(1, 2).ending == "loss"
    partial_, failure, success, critical = [1, 4], [2, 2], [2, 4], [4, 4]
    player = dying(*partial_, *success, *failure, *failure, 6, 2, *failure, *critical)
    assert player.text.count("lose a Death die") == 1
    assert (player.hero["health"], player.hero["bleed"], player.ending) == (1, 0, None)
    assert "4 4 = 2 successes" in player.text


@pytest.mark.parametrize(("vigor", "percent"), list(enumerate([71, 69, 92, 94, 98, 99], 1)))
def test_how_often_each_vigor_survives(vigor, percent):
    body = f'{D6}\n[hero.h]\nattributes.vigor = {vigor}\n[scene.start]\nenter = "damage(99)"\nending = "win"'
    adventure = load_adventure(write(body))
    survived = sum(Story.start(adventure, Dice(seed)).state.ending == "win" for seed in range(4000))
    assert survived / 40 == pytest.approx(percent, abs=2)


@settings(max_examples=30)
@given(
    foes=st.lists(st.sampled_from(list(load_ruleset("d6").rulebook.foes)), min_size=1, max_size=3),
    rng=st.randoms(use_true_random=True),
)
def test_any_fight_ends_with_a_possible_sheet_and_resuming_changes_nothing(foes, rng):
    hero = """attributes = { brawn = 3, agility = 3, intellect = 2, vigor = 2 }
foundations = { combat = 2, magic = 2 }
items = ["sword", "bow", "wooden_shield"]
gift = "open"
spells = ["spark", "mend"]
moves = "heavy_blow\""""
    options = {"hero": hero, "foes": repr(foes), "terms": 'allies = "hound"', "band": "distant"}
    straight, broken = (fight(slot=slot, seed=len(foes), **options) for slot in "ab")
    for turn in range(2000):
        if straight.ending:
            break
        answer = rng.choice(
            [
                each
                for each in straight.ids
                if each not in ("surrender", "auto", "flee") or turn > 20
            ]
        )
        broken = broken.resumed(slot="b") if rng.random() < 0.2 else broken
        assert broken.types(answer).line == straight.types(answer).line
        sheet = straight.hero
        assert (
            0 <= sheet["health"] <= 10,
            0 <= sheet["stamina"] <= 10,
            0 <= sheet["mana"] <= 8,
        ) == (True,) * 3
        assert not (sheet["health"] and (sheet["bleed"] or "unconscious" in sheet["conditions"]))
    assert straight.ending
    Player.close_all()


def test_fleeing_needs_a_roll_from_any_band_but_the_last():
    assert "odds" in fight(band="far").option("flee")
    assert fight(band="distant").types("flee").scene == "fled"


def test_a_paid_reaction_shows_the_chance_of_escaping_the_blow():
    player = fight(MISS, foes='["foe", "foe"]').types("end")
    assert player.prompt == "reaction"
    assert player.option("take")["odds"] == pytest.approx(0.5)
    assert 0.5 < player.option("defend")["odds"] < 1
