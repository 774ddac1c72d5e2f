"""Lines as players really type them."""

import pytest

from tests.table.test_campaign import both, prose, through
from tests.table.test_table import table


def proposing():
    player = table(rolls=[2, 3], seed=1).types("person Hobb", "check lore hard")
    return player, player.table["proposal"]["text"]


@pytest.mark.parametrize("answer", ["yes", "Yes.", "y", "ok", "accept it", "Accept"])
def test_any_yes_takes_a_proposal(answer):
    player, proposed = proposing()
    assert player.types(answer).table["proposal"] is None
    assert proposed in prose()


@pytest.mark.parametrize(
    ("line", "said"), [("no", "Waved away"), ("No thanks", "Waved away"), ("I go.", "Dropped")]
)
def test_a_proposal_is_never_dropped_in_silence(line, said):
    player, proposed = proposing()
    assert f"{said}: {proposed}" in player.types(line).text
    assert proposed not in prose()


def test_half_an_answer_leaves_the_proposal_standing():
    player, proposed = proposing()
    assert "rewrite" in player.tries("no he is drunk").error
    assert player.table["proposal"]["text"] == proposed


def test_the_name_of_a_thread_stands_apart_in_a_proposal():
    player = table(seed=1).types("thread Who did it?", "clock doom 1", "tick")
    assert player.table["proposal"]["text"].startswith("As for “Who did it?”, ")


@pytest.mark.parametrize(
    ("line", "chance"),
    [
        ("Is it locked? likely", 75),
        ("is it locked? Very unlikely.", 10),
        ("Is it locked (unlikely)", 25),
        ("is it locked, likely", 75),
        ("is it locked 70%", 70),
        ("is it locked 50/50", 50),
        ("60% is it locked", 60),
        ("almost certain: is it locked?", 90),
    ],
)
def test_the_odds_of_a_question_come_first_or_last(line, chance):
    text = table(rolls=[1]).types(f"ask {line}").text
    assert text.startswith(f"Is it locked?\n\nRoll 1d100: 1, for a yes on {chance} or less")


@pytest.mark.parametrize("line", ["likley is it?", "is it locked likely", "likely is it? 10%"])
def test_odds_that_are_unclear_are_not_ignored(line):
    assert "odds" in table().tries(f"ask {line}").error


def test_a_question_that_is_not_for_yes_or_no_gets_an_idea():
    text = table().types("ask who sent them?").text
    assert ("idea person" in text, "1d100" in text) == (True, False)


def test_an_action_comes_with_its_theme():
    assert (
        table(seed=1).types("idea action theme").text
        == table(seed=1, new=True).types("idea action").text
    )


def test_a_fuller_name_makes_no_twin_unless_the_player_says_so():
    player = table().types("person Hobb", "person Old Hobb: drinks").resumed()
    assert player.types("", "people").text == "Old Hobb: drinks"
    player.types("undo", "person Old Hobb", "another")
    assert player.types("people").text.split("\n\n") == ["Old Hobb", "Hobb"]


def test_a_check_makes_no_twin_and_a_wife_is_not_her_husband():
    player = table().types("person Hobb", "person HOBB: drinks", "person Hobb's wife")
    assert 'Did you mean "Hobb"' in player.tries("check persuade vs Captain Hobb").error
    assert player.types("people").text.split("\n\n") == ["Hobb's wife", "Hobb: drinks"]


@pytest.mark.parametrize(
    "line", ["Hobb: a drunk", "Hobb - a drunk", "Hobb is a drunk", "Hobb, a drunk"]
)
def test_a_description_follows_a_name_in_any_usual_way(line):
    assert table().types(f"person {line}", "people").text == "Hobb: a drunk"


@both
@pytest.mark.parametrize("terms", ["persuade hobb", "sneak past Hobb", "lie vs. Old Hobb"])
def test_a_known_name_in_a_check_is_the_opponent(ruleset, terms):
    assert "against Old Hobb" in table(ruleset).types("person Old Hobb", f"check {terms}").text


@pytest.mark.parametrize(
    ("terms", "pool"),
    [
        ("stealth", "Stealth 2d6 at 4+"),
        ("hard stealth", "Stealth 2d6 at 5+"),
        ("sneak +fog", "Stealth 3d6 at 4+"),
        ("agility climbing", "Athletics 2d6 at 4+"),
    ],
)
def test_a_d6_check_needs_only_what_is_rolled(terms, pool):
    assert pool in table("d6").types(f"check {terms}").text


@both
def test_strangers_need_no_setting_up(ruleset):
    player = table(ruleset, seed=1).types("fight 2 wreckers")
    assert [foe["id"] for foe in player.foes] == ["wrecker", "wrecker_2"]
    assert "takes the wrecker to be ordinary" in player.text
    player = through(player.resumed().types("undo"), "check persuade vs toll keeper")
    assert player.types("people").text == "The toll keeper"
    assert "no foes" in player.types("foes").text


@both
def test_a_companion_fights_unless_the_hero_is_alone(ruleset):
    player = table(ruleset, seed=1).types("person Sill, deadly", "join Sill")
    through(through(player, "fight a weak rat"), "rest full", "fight rat alone")
    fights = [line.partition(".")[0] for line in prose(ruleset).split("\n") if "You fight" in line]
    assert fights == ["You fight the rat, with Sill beside you", "You fight the rat"]
    assert player.types("part with Sill").hero["party"] == []


@pytest.mark.parametrize("line", ["give the compass to Dov", "give dov my compass"])
def test_a_thing_is_handed_over(line):
    player = table().types("person Dov", "item a compass", line)
    assert (player.text, player.hero["items"]) == ("You give the compass to Dov.", [])


def test_coin_and_harm_have_plain_words():
    player = table("d6").types("coin +5", "coin -2")
    assert player.hero["coin"] == 3
    assert "only 3" in player.tries("coin -4").error
    assert "-2 Health" in player.types("hurt 2").text
    assert "+1 Health" in player.types("heal 1").text


def test_the_name_of_a_list_shows_it():
    assert "action, person" in table().types("tables").text


def test_undo_says_what_it_undid():
    player = table().types("It rains.", "person Hobb").resumed()
    assert player.types("undo").text.startswith("Undone: “person Hobb”.")
    assert player.types("undo").text.startswith("Undone: “It rains”.")


def test_a_command_in_the_middle_of_a_check_is_told_to_wait():
    player = table("d6").types("check stealth")
    assert "ask must wait" in player.tries("ask is he awake?").error
    assert "Undone: “check stealth”" in player.types("cancel").text
