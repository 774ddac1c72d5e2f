"""A rule that names a score follows the rulebook, and so do the words about it."""

import pytest

from tests.kit import check, fight, run, write

D6 = 'rules = "d6"'


def ruled(*rules):
    return "\n".join(["[house_rules]", *rules])


def house_rules(*rules):
    return write(ruled(*rules), "", "house.toml")


@pytest.mark.parametrize(
    ("lost", "said"),
    [(0, "Push."), (1, "Push, and physical rolls lose a die."), (3, "lose 3 dice.")],
)
def test_exhaustion_says_how_many_dice_it_takes(lost, said):
    more, before = ruled(f"stamina.exhausted_dice = {lost}"), ["hero.stamina = 0"]
    assert said in check('attribute = "brawn"', header=D6, hero="", before=before, more=more).text


def test_the_pools_and_rest_can_go_by_another_attribute():
    player = check(
        'attribute = "brawn"',
        header=D6,
        hero="attributes = { agility = 2, intellect = 4 }",
        effects={"tire": ["hero.stamina = 1", "rest('short')"]},
        more=ruled('pools.shared = "intellect"', 'rest.attribute = "intellect"'),
    )
    assert player.hero["stamina"] == (2 + 4) * 2
    assert player.types("tire").hero["stamina"] == 1 + 4


@pytest.mark.parametrize(("sways", "swayed"), [("influence", False), ("lore", True)])
def test_the_rulebook_says_on_which_rolls_a_liking_counts(sways, swayed):
    more = f"[person.ada]\nrelationship = 3\n{ruled(f'people.sways = {sways!r}')}"
    player = check('foundation = "lore", against = "ada"', header=D6, hero="", more=more)
    assert ("Ada likes you" in player.types("odds").text) is swayed


@pytest.mark.parametrize(("shooting", "reaches"), [('"ranged"', False), ('"throwing"', True)])
def test_a_new_skill_can_shoot(shooting, reaches):
    rules = ruled('skills.throwing = "agility"', f"fight.shooting = {shooting}")
    more = f'[item.dart]\nname = "a dart"\nforce = 1\nskill = "throwing"\n{rules}'
    player = fight(hero='items = "dart"', band="far", more=more).types("first")
    assert ("close in" not in player.option("attack")["note"]) is reaches


def test_the_hero_builder_names_the_attributes_that_set_the_pools():
    rules = house_rules('pools.health = "vigor"', 'pools.shared = "brawn"')
    asked = " ".join(run("hero", "d6", "--name", "Bo", "--house-rules", rules).output.split())
    assert "Vigor sets your Health" in asked
    assert "Brawn adds to all three" in asked


@pytest.mark.parametrize(
    ("ruleset", "topic", "rule", "said"),
    [
        ("d6", "checks", "roll.explode = false", "is a success. The usual"),
        ("d6", "rests", 'rest.healer = "nature"', "a companion have Nature"),
        ("d6", "death", 'critical.death_dice = "brawn"', "your Brawn in dice"),
        ("kaernest", "fights", 'fight.initiative = "notice"', "The highest Notice sets"),
        ("kaernest", "boxes", 'harm.mental.attribute = "wits"', "Wits your trauma boxes"),
    ],
)
def test_a_topic_follows_the_house_rules(ruleset, topic, rule, said):
    page = run("rules", ruleset, topic, "--house-rules", house_rules(rule)).output
    assert said in " ".join(page.split())
