"""Making a hero, and improving one."""

import tomllib

import pytest

from tests.kit import check, play, run

BUILD = 'custom_heroes = true\n{}\n[hero.h]\n[scene.start.choice.on]\ntext = "On"\n'


@pytest.mark.parametrize(
    ("ruleset", "name", "item"), [("kaernest", "Dunstan", "dagger"), ("d6", "Cass", "sword")]
)
def test_a_seed_goes_on_making_the_same_hero_since_saves_replay_it(ruleset, name, item):
    made = run("hero", ruleset, "--random", "--seed", 3, "-o", "-").stdout
    [hero] = tomllib.loads(made)["hero"].values()
    assert (hero["name"], hero["items"][0]) == (name, item)


@pytest.mark.parametrize(("cost", "offered"), [(0, True), (99, False)])
def test_only_a_gift_that_the_points_will_buy_is_offered(cost, offered):
    player = play(BUILD.format(f"[gift.knack]\ncost = {cost}"), hero="custom")
    while player.prompt != "gift":
        player.types("")
    assert ("knack" in player.ids) == offered


def test_a_d6_builder_counts_the_picks_of_a_kind_that_takes_several():
    player = play(BUILD.format('rules = "d6"'), hero="custom")
    while player.prompt != "specialization":
        player.types("")
    assert "(1 of " in player.text


def test_xp_raises_a_skill_to_its_cap_and_no_further():
    hero = "xp = 500\nskills.lore = 2"
    player = check(
        'skill = "lore", difficulty = 9', hero=hero, more="[house_rules.advancement]\nskill_cap = 3"
    )
    assert "skill:lore" not in player.types("advance", "skill:lore").ids
    assert "Lore is now 3" in player.text
