"""What the rules tell a player, a writer and a designer."""

import json

import pytest

from tests.kit import check, run, write

CLIMB = 'skill = "athletics", difficulty = 14'
D6 = {"header": 'rules = "d6"', "hero": "attributes.intellect = 2"}


def test_the_sheet_counts_each_time_that_a_cost_was_paid():
    cost = 'cost.seen = { text = "You are seen", repeat = true }'
    player = check(CLIMB, [6, 7] * 2, choice=cost).types("try", "cost:seen")
    assert "Cost paid: You are seen.\n" in player.types("sheet").text + "\n"
    assert "You are seen. That happened twice." in player.types("try", "cost:seen", "sheet").text


@pytest.mark.parametrize(
    ("difficulty", "said"), [(13, "Try: 54%"), (24, "Try: under 1%"), (3, "Try: over 99%")]
)
def test_odds_are_rounded_but_never_to_a_certainty(difficulty, said):
    assert said in check(f'skill = "lore", difficulty = {difficulty}').types("odds").text


def test_a_lost_tie_says_so():
    player = check('skill = "lore", against = 0', [6, 6, 6, 6]).types("try", "fail")
    assert "a tie goes to the other side" in player.text


def test_a_d6_check_says_its_outcome_and_how_many_it_needed_if_more_than_one():
    one = check('attribute = "intellect"', [4, 2], **D6).types("try").text
    assert ("Success." in one, "needed" in one) == (True, False)
    two = check('attribute = "intellect", successes = 2', [4, 2], **D6).types("try").text
    assert ("Failure." in two, "of 2 needed" in two) == (True, True)


def test_kaernest_odds_take_a_difficulty_or_an_opponent_but_not_both():
    assert json.loads(run("odds", "kaernest", "--difficulty", 13, "--json").output)
    both = run("odds", "kaernest", "--difficulty", 13, "--against", 1)
    assert "Give --difficulty or --against" in both.output


@pytest.mark.parametrize(("gifts", "warned"), [("[]", True), ('["sorcery"]', False)])
def test_a_check_is_not_called_impossible_for_a_hero_with_gifts(gifts, warned):
    body = f"""
        [hero.h]
        gifts = {gifts}
        [scene.start]
        check = {{ skill = "lore", difficulty = 30, modifier = -5, effort = false }}
        success = "end"
        failure = "end"
        [scene.end]
        ending = "mixed"
    """
    assert ("impossible-check" in run("check", write(body), "--json").output) == warned
