import pytest

from solo.authoring.review import review
from tests.kit import check, fight, play, problems, rule, write

SORCERY = 'skill = "sorcery", difficulty = 14'
RITUAL = 'skill = "ritual", difficulty = 14'
ENDS = '[scene.start]\nending = "win"'


def warnings(player):
    return [each.message for each in review(player.path).problems if each.code != "never-true"]


@rule("G3")
@pytest.mark.parametrize(
    ("hero", "terms", "locked"),
    [
        ("skills.sorcery = 3", "", True),
        ('gifts = "sorcery"', "", False),
        ('species = "hollin"\nitems = "staff"', "", False),
        ("", ", permission = true", False),
    ],
)
def test_sorcery_takes_the_gift_and_the_writer_is_warned_if_nobody_has_it(hero, terms, locked):
    staff = '[gift.lent]\nkind = "enchantment"\nopens = "sorcery"\n[item.staff]\ngifts = "lent"'
    player = check(SORCERY + terms, hero=hero, more=staff if "staff" in hero else "")
    reason = player.option("try").get("locked")
    assert reason == ("This takes the Gift of Sorcery." if locked else None)
    assert any("no hero has it" in text for text in warnings(player)) == locked


@rule("G3")
def test_sorcery_without_its_gift_cannot_be_raised_or_fought_with():
    hero = 'species = "hollin"\nskills.sorcery = 1\nxp = 9'
    player = check(SORCERY, hero=hero)
    assert any("another skill" in text for text in warnings(player))
    assert "Sorcery 1 (no use without its Gift)" in player.types("sheet").text
    assert "skill:sorcery" not in player.types("advance").ids
    wand = '[item.wand]\nskill = "sorcery"\nforce = 9'
    for gifts, used in (("[]", False), ('"sorcery"', True)):
        player = fight([9, 9, 1, 1], hero=f'items = "wand"\ngifts = {gifts}', more=wand)
        assert ("with wand" in player.types("first", "attack", "why").text) == used


@rule("G3")
def test_a_scholar_of_a_species_with_no_sorcerers_spends_those_points_elsewhere():
    player = play(f"custom_heroes = true\n{ENDS}", hero="custom").types("Oak", "hollin", "scholar")
    assert "You have 13 points" in player.types("will 3").text


@rule("G7")
@pytest.mark.parametrize("gift", ["", ', gift = "warding"'])
def test_a_ritual_takes_someone_able_whose_skill_adds_to_it(gift):
    def rite(ada):
        hero, more = (
            'gifts = "warding"',
            f"[house_rules]\nritual.skill_alone = false\n[person.ada]\n{ada}",
        )
        return check(RITUAL + gift, hero=hero, before=["join('ada')"], more=more)

    bystander = rite("skills.lore = 4")
    assert "nobody with you has the Ritual skill" in bystander.option("try")["locked"]
    assert any("can take part" in text for text in warnings(bystander))
    assert ("locked" not in rite('gifts = "warding"').option("try")) == bool(gift)
    for rank, adds in ((1, 1), (2, 1), (3, 2)):
        player = rite(f"skills.ritual = {rank}")
        assert f"+{adds} Ada takes part" in player.types("odds").text
        assert not any("can take part" in text for text in warnings(player))


@rule("G7")
def test_the_ritual_skill_can_be_rolled_alone_but_a_ritual_cannot():
    assert "locked" not in check(RITUAL).option("try")
    assert "locked" in check(f'{RITUAL}, gift = "warding"', hero='gifts = "warding"').option("try")


@rule("G8")
@pytest.mark.parametrize(
    ("items", "force"), [('"sword", "belt"', 7), ('"belt"', 4), ('"greataxe", "charmed_knife"', 4)]
)
def test_force_works_for_whoever_carries_it_but_a_weapons_is_its_own(items, force):
    more = """[gift.might]\nkind = "enchantment"\nforce = 4\n[item.belt]\ngifts = "might"
    [item.charmed_knife]\nforce = -3\ngifts = "might"\n"""
    player = fight([9, 9, 5, 5], hero=f"items = [{items}]", more=more)
    assert f"+ {force} Force" in player.types("first", "attack", "why").text


@rule("B7")
def test_a_legacy_gift_takes_spent_xp_and_not_points():
    hero = '[hero.h]\npoint_buy = true\ngifts = "old_campaigner"\n'
    [problem] = problems(write(hero + ENDS))
    assert (problem.line, "12 for Old Campaigner" in problem.message) == (7, True)
    skills = "skills = { melee = 4, lore = 4, craft = 4, notice = 4, stealth = 4 }\n"
    veteran = play(f"{hero}{skills}xp_spent = 14\n{ENDS}")
    assert "2 of that left for legacy Gifts" in veteran.types("sheet").text
    assert problems(write(hero.replace("true", "false") + ENDS)) == []


@rule("P8")
@pytest.mark.parametrize(
    ("reputation", "renown", "ada", "shown"),
    [
        (2, 1, "", "Advantage: Ada has heard well of you"),
        (-2, 1, "", "Minor disadvantage: Ada has heard ill of you"),
        (1, 5, "", "No advantage"),
        (5, 0, "", "No advantage"),
        (2, 0, "heard_at = 0", "heard well"),
        (2, 2, "heard_at = 3", "No advantage"),
    ],
)
def test_reputation_bears_on_a_person_whom_renown_has_reached(reputation, renown, ada, shown):
    hero, more = f"reputation = {reputation}\nrenown = {renown}", f"[person.ada]\n{ada}"
    player = check('skill = "persuade", against = "ada"', hero=hero, more=more)
    assert shown in player.types("odds").text
