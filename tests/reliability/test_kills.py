from tests.kit import play
from tests.reliability.kills import survive


def test_a_game_played_between_kills_is_the_game_played_in_peace():
    tally = survive(kills=6, seed=1)
    assert tally["kills"] == 6
    assert tally["answers shown"] > 0


def test_resuming_keeps_a_change_that_is_only_one_of_order():
    player = play("""
        [scene.start]
        enter = ["inflict('poised')", "inflict('shaken')"]
        choice.again = { text = "Again", do = ["cure('poised')", "inflict('poised')"] }
    """).types("again")
    assert player.resumed().hero["conditions"] == player.hero["conditions"] == ["shaken", "poised"]
