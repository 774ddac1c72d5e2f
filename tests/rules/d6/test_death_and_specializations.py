import pytest

from solo.authoring.review import review
from tests.kit import check, play, rule

D6 = 'rules = "d6"'
ON = 'choice.on.text = "On"'
OVER = '[scene.over]\nending = "win"'


def dead(after):
    """A 1 on the only Death die kills."""
    body = f'{D6}\ntaken_out = "after"\n[scene.start]\nenter = "damage(99)"\ngoto = "over"\n'
    return play(f"{body}[scene.after]\n{after}\n{OVER}", rolls=[1])


@rule("D38")
@pytest.mark.parametrize(
    "after",
    [
        ON,
        f"enter = \"rest('full')\"\n{ON}",
        f'enter = "heal(0)"\n{ON}',
        'check.foundation = "lore"\nsuccess = "over"\nfailure = "over"',
        'fight.foes = "hound"\nvictory = "over"\ndefeat = "over"',
    ],
)
def test_a_hero_who_is_still_dead_when_there_is_something_to_do_has_lost(after):
    player = dead(after)
    assert (player.ending, "nothing has brought you back" in player.text) == ("loss", True)
    assert player.resumed(new=False).types("sheet").hero["health"] == 0


@rule("D38")
def test_the_writer_can_bring_a_hero_back_or_give_the_dead_an_ending():
    player = dead(f'enter = "heal(2)"\n{ON}')
    assert (player.ids, player.hero["health"], "back to life" in player.text) == (["on"], 2, True)
    assert dead(f'{ON}\nchoice.on.if = "not suffers(\'dead\')"\nelse = "over"').ending == "win"


@rule("D37")
@pytest.mark.parametrize(
    ("terms", "house", "counts"),
    [
        ('foundation = "athletics", specialization = "swimming"', "", True),
        ('foundation = "lore", specialization = "swimming"', "", False),
        ('attribute = "brawn", specialization = "swimming"', "", True),
        ('foundation = "lore", specialization = "frost"', "", True),
        ('foundation = "lore", specialization = "frost"', 'specializations.frost = "magic"', False),
        ('foundation = "magic", specialization = "frost"', 'specializations.frost = "magic"', True),
    ],
)
def test_a_specialization_helps_only_under_its_own_foundation(terms, house, counts):
    hero = "specializations = { swimming = 3, frost = 3 }"
    player = check(terms, hero=hero, header=D6, more=f"[house_rules]\n{house}")
    assert ("4d6" if counts else "1d6") in player.option("try")["note"]
    warned = any("adds nothing" in each.message for each in review(player.path).problems)
    assert (warned, "adds nothing" in player.types("try").text) == (not counts, not counts)


@rule("D37")
def test_the_writer_is_warned_of_a_weapon_or_an_opponent_with_the_wrong_specialization():
    terms = 'foundation = "lore", against = { foe = "hound", specialization = "tracking" }'
    oar = '[item.oar]\nreach = "near"\nspecialization = "swimming"'
    player = check(terms, hero='items = "oar"', header=D6, more=oar)
    said = " ".join(each.message for each in review(player.path).problems)
    assert "Tracking comes under Survival, so it adds nothing to Lore" in said
    assert "Swimming comes under Athletics, so it adds nothing to Combat" in said
