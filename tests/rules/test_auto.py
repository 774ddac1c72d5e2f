"""`auto` uses what a hero knows when that pays, and not otherwise."""

import pytest

from tests.kit import fight

D6 = {"header": 'rules = "d6"', "band": "engaged"}
BRUISER = "point_buy = false\nattributes = { brawn = 4, agility = 2, vigor = 3 }\n"
SORCERER = 'gifts = ["sorcery", "witchfire"]\nitems = ["sword"]\n'


def first_blow(text, verbs):
    return min((verb for verb in verbs if verb in text), key=text.index)


def test_auto_uses_a_special_move_but_is_never_exhausted_by_it():
    wall = 'morale = "fearless"\narmor = 2\nattributes = { brawn = 1, agility = 1, vigor = 6 }'
    hero = BRUISER + 'armor = 20\nmoves = ["heavy_blow"]'
    text = fight(hero=hero, foe=wall, **D6).types("auto").text
    assert text.count("You use Heavy Blow") in range(1, 5)  # of 10 Stamina, at 2 each
    assert "Exhausted" not in text


def test_auto_leaves_a_move_alone_that_adds_nothing():
    more = "[house_rules]\nmoves.heavy_blow.damage = 0"
    text = fight(hero=BRUISER + 'moves = ["heavy_blow"]', more=more, **D6).types("auto").text
    assert "You lash out" in text
    assert "Heavy Blow" not in text


@pytest.mark.parametrize(("intellect", "verb"), [(1, "You lash out"), (6, "You throw a spark")])
def test_auto_casts_a_spell_only_if_it_does_more_than_a_blow(intellect, verb):
    hero = (
        BRUISER.replace("}", f", intellect = {intellect} }}") + 'gift = "open"\nspells = ["spark"]'
    )
    text = fight(hero=hero, foe="attributes.vigor = 6", **D6).types("auto").text
    assert first_blow(text, ["You lash out", "You throw a spark"]) == verb


@pytest.mark.parametrize("band", ["close", "near"])
@pytest.mark.parametrize(("skills", "casts"), [("sorcery = 5", True), ("melee = 5", False)])
def test_auto_calls_on_a_gift_only_if_it_does_more_than_the_sword(skills, casts, band):
    player = fight(hero=f"{SORCERER}skills = {{ {skills} }}", band=band)
    assert ("call on Witchfire" in player.types("first", "auto").text) == casts
