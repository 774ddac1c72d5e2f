import pytest

from tests.kit import TOLL_BRIDGE, Player


@pytest.mark.parametrize(
    ("rolls", "answers", "ending", "said"),
    [
        ([], ["remember", "coin", "pay"], "win", "You are across."),
        ([9, 9, 2, 3], ["plead", "roll"], "win", "steps aside"),
        ([2, 3, 4, 4], ["plead", "roll", "fail", "look"], None, "He has not forgotten you."),
        ([7, 7], ["climb", "roll"], "win", "birth month"),
        ([1, 8, 9], ["climb", "effort", "prepared:pegs"], "win", "bonus die: 8 + 9"),
        ([1, 8, 9], ["remember", "rope", "climb", "effort", "roll"], "win", "bonus die: 8 + 9"),
        ([5, 6], ["climb", "roll", "cost:pack"], "win", "across, with nothing but your clothes."),
        ([6, 6], ["climb", "roll", "cost:seen"], "win", "sees your face"),
        ([5, 6], ["climb", "roll", "effort", "effort"], "win", "2 Effort = 18"),
        (
            [5, 6],
            ["climb", "roll", "counter", "item:dagger", "cost:offer"],
            "win",
            "Lost: a dagger",
        ),
        ([2, 6, 9], ["remember", "rope", "climb", "", "flashback", "Chalk"], "win", "Chalk"),
        ([2, 3], ["climb", "roll"], "loss", "a light wound"),
    ],
)
def test_a_route_across_the_toll_bridge(rolls, answers, ending, said):
    player = Player(TOLL_BRIDGE, rolls=rolls).types(*answers)
    assert (player.ending, said in player.text) == (ending, True), player.text
