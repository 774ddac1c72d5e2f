"""Tags and shared menus, as they are played."""

import pytest

from tests.bench import shapes
from tests.kit import Player, play, problems, write


def test_a_deck_of_many_storylets_deals_each_once_even_across_a_resume():
    player = Player(write(shapes.as_toml("deck", 150), header=""), new=True, seed=1)
    seen = [player.scene]
    for turn in range(150):
        player = player.resumed() if turn == 70 else player
        seen.append(player.types("on").scene)
    assert (len(set(seen)), seen[-1]) == (151, "end")


def test_a_storylet_that_was_entered_by_goto_leaves_a_deck_that_is_in_use():
    player = play("""
        [scene]
        start.choice.draw = { text = "Draw", goto = { draw = "t", else = "end" } }
        start.choice.go = { text = "Go", goto = "b" }
        a = { tags = "t", once = true, goto = "start" }
        b = { tags = "t", once = true, if = "visits('a')", goto = "start" }
        end.ending = "win"
    """)
    assert player.types("draw", "go", "draw").scene == "end"


def test_a_menus_locked_choice_is_shown_beside_the_scenes_own():
    player = play("""
        [scene]
        start = { include = "menu", choice.wait.text = "Wait" }
        menu.choice.buy = { text = "Buy", needs = "hero.coin > 0" }
    """)
    assert (player.ids, player.open_ids) == (["wait", "buy"], ["wait"])


@pytest.mark.parametrize(
    ("includes", "clash"),
    [
        ('start.include = ["a", "b"]', True),
        ('start.include = "a"\na.include = "c"\nc.include = ["start", "b"]', True),
        ('start.include = ["a", "c"]\nc.include = "a"', False),
        ('start.include = "a"\nc.include = "b"', False),
    ],
)
def test_two_choices_with_one_id_clash_only_where_both_are_offered(includes, clash):
    path = write(f'[scene]\na.choice.x.text = "X"\nb.choice.X.text = "X"\n{includes}')
    assert {problem.code for problem in problems(path)} == ({"duplicate"} if clash else set())
