import pytest

from tests.kit import check, play, rule
from tests.rules.kaernest.test_harm import harmed, marks

BED = 'taken_out = "bed"'
FILL = ("wound(1)", "wound(1)", "wound(2)", "wound(3)")  # every box of Vigor 0
CLIMB = 'skill = "athletics", difficulty = 14'


def felled(bed, effect="wound(9)", **request):
    body = f'{BED}\n[hero.h]\neffort = 0\n[scene.start]\nenter = "{effect}"\nending = "win"\n'
    return play(f"{body}[scene.bed]\n{bed}", **request)


@rule("H21")
@pytest.mark.parametrize(
    ("effects", "vigor", "left"),
    [
        (FILL, 0, "injured"),
        (["wound(9)"], 0, "injured"),
        (["trauma(9)"], 0, "dissociated"),
        (["trauma(5)"], 6, "dissociated"),
        (["inflict('catatonic')"], 0, "dissociated"),
    ],
)
def test_a_hero_whom_harm_took_out_comes_round_worse_for_it_and_is_told(effects, vigor, left):
    player = harmed(*effects, vigor=vigor, header=BED)
    assert f"You stay {left.title()} until it is treated" in player.text
    conditions = player.hero["conditions"]
    assert (conditions[-1], "catatonic" in conditions) == (left, False)
    assert "come round" not in player.resumed().types("wait").text


@rule("H21")
def test_a_lost_fight_leaves_the_hero_injured_through_rests_until_treated():
    body = """
    [hero.h]
    effort = 0
    skills.chirurgeon = 20
    [foe.ogre]
    attributes = { vigor = 12, agility = 50 }
    skills.leadership = 1
    [scene.start]
    fight = { foes = "ogre", range = "close" }
    victory = "after"
    defeat = "after"
    [scene.after.choice.sleep]
    text = "Sleep"
    do = "recover(30)"
    """
    player = play(body).types("sleep")
    assert player.hero["conditions"] == ["injured"]
    assert "injured" not in player.types("treat").hero["conditions"]


@rule("H21")
def test_the_hero_comes_round_before_a_check_or_a_rest_but_not_for_an_ending():
    over = 'success = "end"\nfailure = "end"\n[scene.end]\nending = "loss"'
    text = felled(f"check = {{ {CLIMB} }}\n{over}", rolls=[9, 9]).text
    assert text.index("You come round") < text.index("9 + 9")
    nursed = felled('enter = "recover(9, \'tended\')"\nchoice.up.text = "Up"')
    assert ("You come round" in nursed.text, nursed.hero["conditions"]) == (True, [])
    assert "come round" not in felled('ending = "loss"').text


@rule("H21")
def test_the_writer_can_spare_the_hero_and_can_read_the_condition_in_a_choice():
    assert felled('enter = "cure(\'injured\')"\nchoice.up.text = "Up"').hero["conditions"] == []
    assert felled('choice.up.text = "Up"', "take_out()").hero["conditions"] == []
    choices = 'choice.up.text = "Up"\nchoice.limp = { text = "Limp", if = "suffers(\'injured\')" }'
    assert felled(choices).ids == ["up", "limp"]


@rule("H4")
@pytest.mark.parametrize("harm", ["wound(1)", "trauma(1)"])
def test_any_wound_clears_strain_that_was_a_cost(harm):
    player = check(CLIMB, [6, 7], effects={"hit": [harm]}).types("try", "counter", "strain")
    assert player.hero["strain"] == 1
    assert player.types("hit").hero["strain"] == 0


@rule("H14")
@pytest.mark.parametrize(
    ("before", "wounds"),
    [(["wound(1)"], "10000"), (["wound(2)", "wound(2)", "wound(3)", "wound(4)"], "02110")],
)
def test_overflow_from_the_mind_is_strain_when_no_bruise_can_be_spared(before, wounds):
    player = harmed(*before, "trauma(4, 'overflow')", vigor=2)
    assert (marks(player), player.hero["strain"], player.prompt) == (wounds, 1, "choice")


@rule("H18", "P1")
@pytest.mark.parametrize(
    ("skill", "joins", "wounds", "trauma"),
    [
        ("chirurgeon", True, "10000", "01000"),
        ("counsel", True, "01000", "10000"),
        ("lore", True, "01000", "01000"),
        ("chirurgeon", False, "01000", "01000"),
    ],
)
def test_a_trained_companion_who_is_along_tends_the_hero(skill, joins, wounds, trauma):
    before = [*["join('ada')"] * joins, "wound(2)", "trauma(2)", "recover(2)"]
    player = check(CLIMB, before=before, more=f"[person.ada]\nskills.{skill} = 1")
    assert (marks(player), marks(player, "trauma")) == (wounds, trauma)
    assert ("Ada tends your" in player.text) == (wounds != trauma)
