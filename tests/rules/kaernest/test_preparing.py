from itertools import permutations

import pytest

from tests.kit import check, rule

DARK = 'skill = "deceive", difficulty = 14, minor = ["bad light"]'
GIFTS = """
[gift]
mask = { burn = 1, advantage = "deceive" }
veil = { burn = 1, advantage = "deceive" }
storm = { burn = 2, advantage = "deceive" }
knack = { burn = 1, modifies = "deceive", modifier = 1 }
"""


def facing(terms, effort, *gifts, **request):
    hero = f"effort = {effort}\ngifts = {list(gifts)}"
    return check(terms, [7] * 3, hero=hero, more=GIFTS, **request).types("try")


@rule("C33", "G2")
@pytest.mark.parametrize(
    ("effort", "gifts", "mix"),
    [
        (1, ["mask"], ["effort", "gift:mask"]),
        (0, ["mask", "veil"], ["gift:mask", "gift:veil"]),
    ],
)
def test_spends_that_better_the_roll_only_together_are_offered_in_any_order(effort, gifts, mix):
    for order in permutations(mix):
        player = facing(DARK, effort, *gifts)
        assert player.ids == ["roll", *mix]
        assert "bonus die" in player.types(*order).types("why").text


@rule("C33", "G4")
def test_a_mix_that_cannot_be_paid_for_is_not_offered():
    assert facing(DARK, 0, "mask", "storm").prompt != "prepare"
    assert facing(DARK, 0, "mask", "veil", "storm").ids == ["roll", "gift:mask", "gift:veil"]
    assert facing(DARK, 1, "knack").ids == ["roll", "gift:knack"]


@rule("C33")
def test_an_advantage_that_house_rules_make_free_is_offered_with_no_effort():
    free = "[house_rules]\neffort.advantage_price = 0"
    assert facing('skill = "lore", difficulty = 9', 0, header=free).ids == ["roll", "effort"]
