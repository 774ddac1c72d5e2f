import pytest

from solo import Session, load
from tests.kit import run, write

WALL = """
[scene.start.choice.climb]
text = "Climb the wall"
check = { CHECK }
success = "over"
failure = "over"
MORE
[scene.start.choice.wait]
text = "Wait"
[scene.over]
ending = "win"
"""


def wall(more="", check='skill = "athletics", difficulty = 14', rules="kaernest"):
    return write(f'rules = "{rules}"\n' + WALL.replace("CHECK", check).replace("MORE", more))


def sent(line, path, **options):
    with Session(load(path), **{"rolls": [9, 9, 9], "brisk": True, **options}) as game:
        return game.send(line)


@pytest.mark.parametrize(
    "line", ["1+", "1 +", "+1", "climb+", "1 effort", "Climb the wall with Effort", "１＋"]
)
def test_a_roll_and_its_effort_are_chosen_in_one_line(line):
    reply = sent(line, wall())
    assert (reply.ending, reply.hero["effort"], len(reply.rolls[0].faces)) == ("win", 2, 3)


def test_a_person_is_not_asked_twice_but_a_script_is():
    reply = sent("1", wall())
    assert (reply.ending, reply.hero["effort"]) == ("win", 3)
    assert sent("1", wall(), brisk=False).prompt == "prepare"
    for face, asked in (("--plain", False), ("--json", True)):
        played = run("play", wall(), face, "--new", "--rolls", "9,9", lines=["1"]).output
        assert ("Put Effort into it" in played) == asked


@pytest.mark.parametrize(
    ("line", "ids"), [("1", ["roll", "effort", "prepared:pegs"]), ("1+", ["roll", "prepared:pegs"])]
)
def test_where_there_is_more_than_effort_to_offer_the_prompt_stays(line, ids):
    reply = sent(line, wall('prepared.pegs = { text = "You brought pegs" }'))
    assert [option.id for option in reply.options] == ids


def test_a_plus_that_can_buy_nothing_is_refused():
    assert sent("2+", wall()).error == "There is nothing to add to that. Type 2 by itself."


def test_the_odds_shown_for_a_boost_are_those_that_it_buys():
    with Session(load(wall())) as game:
        boost = game.reply.options[0].boost
        bought = game.send("1").options[1]
    assert (boost.id, boost.odds, boost.at_cost) == (bought.id, bought.odds, bought.odds_at_cost)


def test_a_push_is_bought_in_the_same_way():
    path = wall(check='attribute = "brawn"', rules="d6")
    plain, pushed = (sent(line, path, rolls=[4] * 9) for line in ("1", "1 push"))
    assert len(pushed.rolls[0].faces) == len(plain.rolls[0].faces) + 1


@pytest.mark.parametrize(("line", "effort"), [("3", 2), ("3+", 1)])
def test_a_flashback_and_effort_are_chosen_in_one_line_too(line, effort):
    path = wall('prepared.pegs = { text = "You brought pegs" }')
    with Session(load(path), rolls=[9, 9, 9], brisk=True) as game:
        game.send("1")
        reply = game.send(line)
    assert (reply.ending, reply.hero["effort"]) == ("win", effort)
