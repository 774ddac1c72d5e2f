import re
from collections import Counter

import pytest

from tests.kit import check, edit, play

LORE = 'skill = "lore", difficulty = 14'
GOLD = """
    [vars]
    gold = 0
    luck = 0
    [scene.start]
    enter = "gold += roll('1d100')"
    choice.again = { text = "Again", goto = "start" }
    choice.other = { text = "Other", do = "luck = roll('3d1000+1')" }
"""


def test_a_seed_gives_these_very_dice_on_every_python():
    player = play(GOLD, seed=7)
    assert [player.vars["gold"], player.types("other").vars["luck"]] == [24, 2037]


def test_looking_quitting_and_resuming_change_no_roll():
    straight = play(GOLD, slot="straight").types("again").vars
    player = play(GOLD)
    first = player.vars
    assert player.types("look", "sheet", "odds").resumed().vars == first
    assert player.resumed().types("again").vars == straight


def test_a_roll_elsewhere_or_a_new_roll_shifts_no_other():
    expected = play(GOLD).types("again").vars["gold"]
    assert play(GOLD).types("other", "again").vars["gold"] == expected
    player = play(GOLD)
    edit(
        player.path,
        "enter = \"gold += roll('1d100')\"",
        "enter = \"luck = roll('1d6'); gold += roll('1d100')\"",
    )
    assert player.resumed().types("again").vars["gold"] == expected


def test_each_face_comes_up_about_as_often():
    player = play(
        "[vars]\nx = 0\n[scene.start.choice.go]\ntext = 'Go'\ndo = \"x = roll('100d12')\""
    )
    faces = Counter()
    for _ in range(60):
        faces.update(re.search(r": (.*) =", player.types("go").text)[1].split(" + "))
    chi_squared = sum((faces[str(face)] - 500) ** 2 / 500 for face in range(1, 13))
    assert chi_squared < 31.3  # 11 degrees of freedom, one chance in a thousand


def test_listed_faces_come_first_survive_a_restart_and_then_the_seed_takes_over():
    seeded = play(GOLD, slot="seeded").types("again")
    before = seeded.vars["gold"]
    third = seeded.types("again").vars["gold"] - before
    player = play(GOLD, rolls=[5, 6]).resumed().types("again")
    assert player.vars["gold"] == 11
    assert player.types("again").vars["gold"] == 11 + third


def test_a_listed_face_that_the_die_lacks_is_refused():
    player = check(LORE, [13]).tries("try")
    assert "13" in player.error
    assert player.prompt == "choice"


def test_real_dice_are_asked_for_at_every_roll():
    player = check(
        'skill = "lore", against = 0',
        hero="skills.lore = 2",
        before=["flag = roll('d6') == 6"],
        real_dice=True,
    )
    assert (player.prompt, "1d6" in player.text) == ("dice", True)
    player.resumed().types("6", "try", "roll", "2, 3")
    player = player.resumed()
    assert "2d12 for the other side" in player.text
    player.types("5", " 5 ", "flashback", "I read up")
    assert "1d12" in player.text
    assert player.types("12").vars == {"result": "success", "flag": True}


@pytest.mark.parametrize("typed", ["", "13 1", "0 4", "1 2 3", "seven", "-1 2", "1.5 2", "½"])
def test_faces_that_cannot_be_are_refused(typed):
    player = check(LORE, real_dice=True).types("try").tries(typed)
    assert (player.prompt, bool(player.error)) == ("dice", True)


def test_real_dice_can_be_taken_up_and_put_down_in_the_middle_of_a_bargain():
    player = check(LORE, [6, 7]).types("try").resumed(real_dice=True)
    assert player.types("fail", "try").prompt == "dice"
    player = player.resumed(real_dice=False)
    assert player.types("12 12", "try").prompt != "dice"
