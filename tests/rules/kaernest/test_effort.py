import pytest

from tests.kit import check, play, rule

LORE = 'skill = "lore", difficulty = 14'
NOTES = 'prepared.notes = { text = "You made notes", do = "flag = true", say = "Ink." }'
EXPERT = "skills.lore = 2"

DRIVEN = """
    [drive]
    kin = { kind = "Loyalty", text = "My kin." }
    gold = { kind = "ambition", text = "Gold." }
    [hero.h]
    drives = "kin"
    [scene.start.choice]
    kin = { text = "For kin", plays = "kin" }
    gold = { text = "For gold", plays = "gold" }
    full = { text = "Fill up", do = "hero.effort += 99" }
    shut = { text = "Withdraw", do = "inflict('withdrawn')" }
"""


@rule("C31", "C32")
def test_playing_a_drive_that_the_hero_has_earns_effort_once():
    player = play(DRIVEN)
    assert "+1 Effort" in player.option("kin")["note"]
    assert [player.types(step).hero["effort"] for step in ("gold", "kin", "kin")] == [3, 4, 4]
    assert "note" not in player.option("kin")


@rule("C32", "H11")
@pytest.mark.parametrize(("first", "effort"), [("full", 6), ("shut", 3)])
def test_no_effort_comes_past_six_or_from_a_loyalty_while_withdrawn(first, effort):
    assert play(DRIVEN).types(first, "kin").hero["effort"] == effort


@rule("C33")
def test_effort_before_the_roll_buys_an_advantage_and_shows_its_odds():
    player = check(LORE, [1, 7, 8], hero="").types("try")
    assert (player.prompt, player.ids, player.default) == ("prepare", ["roll", "effort"], "roll")
    assert player.option("effort")["odds"] > player.option("roll")["odds"] == 66 / 144
    player.types("effort")
    assert (player.vars["result"], player.hero["effort"]) == ("success", 2)


@rule("C33")
@pytest.mark.parametrize(
    ("reasons", "effort", "choice", "offered"),
    [
        (', advantages = "a"', 3, NOTES, ["roll", "effort", "prepared:notes"]),
        (', advantages = ["a", "b", "c"]', 3, NOTES, None),
        (', minor = "m"', 3, "", None),
        (', minor = "m"', 1, NOTES, ["roll", "prepared:notes"]),
        (', minor = "m"', 2, NOTES, ["roll", "effort", "prepared:notes"]),
        (', penalty = "p"', 1, "", ["roll", "effort"]),
        ("", 0, NOTES, None),
    ],
)
def test_a_spend_that_could_do_no_good_is_not_offered(reasons, effort, choice, offered):
    player = check(LORE + reasons, [8, 8, 8], hero=f"effort = {effort}", choice=choice).types("try")
    assert (player.ids if player.prompt == "prepare" else None) == offered


@rule("C34")
def test_effort_after_the_roll_adds_one_twice_at_most():
    player = check(LORE, [6, 5], hero="effort = 6").types("try", "", "effort", "effort")
    assert "+ 2 Effort = 13" in player.text
    assert (player.ids, player.hero["effort"]) == (["fail", "cost:offer", "counter"], 4)


@rule("C12")
def test_effort_counts_toward_the_cap():
    player = check(f"{LORE}, modifier = 3", [4, 5], hero="").types("try", "roll", "effort")
    assert player.ids == ["fail", "cost:offer", "counter"]


@rule("C35")
def test_a_writer_can_bar_plain_effort_but_not_flashbacks():
    player = check(f"{LORE}, effort = false", [6, 5], hero=EXPERT, choice=NOTES).types("try")
    assert player.ids == ["roll", "prepared:notes"]
    assert player.types("roll").ids[:3] == ["fail", "flashback", "prepared:notes"]


@rule("C36", "C37")
def test_a_prepared_flashback_is_better_than_effort_and_comes_once_a_game():
    player = check(LORE, [1, 7, 8], hero="", choice=NOTES).types("try")
    assert player.option("prepared:notes")["odds_at_cost"] > player.option("effort")["odds_at_cost"]
    player.types("prepared:notes")
    assert "Ink." in player.text
    player.types("roll")
    assert (player.vars, player.hero["effort"]) == ({"result": "success", "flag": True}, 2)
    assert player.types("again", "try").ids == ["roll", "effort"]


@rule("C37")
def test_after_the_roll_a_flashback_rolls_the_third_die():
    player = check(LORE, [2, 6, 9], hero="", choice=NOTES).types("try", "roll")
    assert player.ids == ["fail", "prepared:notes"]
    assert player.option("prepared:notes")["odds"] == 5 / 12
    assert "Roll, bonus die: 6 + 9" in player.types("prepared:notes").text
    assert player.vars["result"] == "success"


@rule("C37")
@pytest.mark.parametrize(
    ("reasons", "faces"),
    [
        ('minor = "m"', [6, 6]),
        ('advantages = ["a", "b", "c"]', [6, 6, 6]),
        ('advantages = "a"', [6, 7, 1]),
    ],
)
def test_no_flashback_follows_a_roll_that_it_would_not_help(reasons, faces):
    player = check(f"{LORE}, {reasons}, modifier = -2, effort = false", faces, hero=EXPERT).types(
        "try"
    )
    assert (player.prompt, "flashback" in player.ids) == ("bargain", False)


@rule("C37")
def test_with_the_bonus_die_already_won_a_late_flashback_is_a_spare_advantage():
    player = check(f'{LORE}, advantages = "a"', [1, 5, 6], hero="effort = 1", choice=NOTES)
    player.types("try", "roll")
    assert "counter" not in player.ids
    assert (
        "for a cost of weight 2 or more, given 1 spare advantage"
        in player.types("prepared:notes").text
    )


@rule("C37")
def test_a_late_flashback_sets_aside_the_penalty_die():
    player = check(f'{LORE}, penalty = "p"', [7, 8, 1], hero="", choice=NOTES).types("try", "roll")
    assert player.types("prepared:notes").vars["result"] == "success"


def test_the_third_die_is_the_same_whether_bought_before_the_roll_or_after():
    player = check('skill = "lore", against = 6', hero="", choice=NOTES, seed=4)
    before = player.types("try", "prepared:notes", "roll").game.reply.rolls[0].faces
    player.types("undo", "try", "roll", "prepared:notes", "why")
    assert "{}, {} and {}".format(*before) in player.text


@rule("C38")
def test_the_players_own_flashback_is_told_in_a_line_once_a_scene():
    player = check(LORE, [2, 6, 9, 6, 5, 6, 5], hero=f"{EXPERT}\neffort = 4")
    assert player.types("try", "roll", "flashback").prompt == "ask"
    player.types("look at *my* {notes}")
    assert (player.vars["result"], player.hero["effort"]) == ("success", 2)
    for command in ("journal", "sheet"):
        assert ": look at *my* {notes}" in player.resumed().types(command).text
    assert "flashback" not in player.types("try", "roll").ids
    assert "flashback" in player.types("fail", "again", "try", "roll").ids


@rule("C38")
@pytest.mark.parametrize(("typed", "number"), [("", 0), ("2", 1), ("idea:3", 2)])
def test_a_suggested_flashback_can_be_picked_and_is_not_suggested_again(typed, number):
    player = check(LORE, [2, 6, 9] * 2, hero=f"{EXPERT}\neffort = 4").types(
        "try", "roll", "flashback"
    )
    idea = player.options[number]["text"]
    assert idea in player.types(typed).text
    player.types("again", "try", "roll", "flashback")
    assert idea not in [option["text"] for option in player.options]


@rule("C38")
def test_the_players_own_flashback_takes_rank_two():
    player = check(LORE, [6, 6], hero="skills.lore = 1").types("try", "roll")
    assert (player.prompt, "flashback" in player.ids) == ("bargain", False)


PLAYED = """
    [scene.start]
    enter = "inflict('dissociated')"
    choice.back = { text = "Remember", flashback = "past", effort = 2 }
    choice.long = { text = "Remember more", flashback = "past", effort = 4 }
    choice.wait = { text = "Wait" }
    [scene.past]
    text = "{if not suffers('dissociated')}You were well.{end}"
    choice.think = { text = "Think", check = { skill = "lore", difficulty = 14 }, success = {}, failure = {} }
    choice.fall = { text = "Fall", do = ["wound(9)", "inflict('catatonic')", "give('bow')"], return = true }
"""


@rule("C39")
def test_a_played_flashback_costs_effort_and_is_played_once():
    player = play(PLAYED)
    assert "4 Effort" in player.option("long")["locked"]
    assert (player.types("back").scene, player.hero["effort"]) == ("past", 1)
    assert (player.types("fall").scene, player.ids) == ("start", ["long", "wait"])


@rule("C39")
def test_the_past_has_none_of_the_presents_conditions_and_cannot_take_the_hero_out():
    player = play(PLAYED).types("back")
    assert "You were well." in player.text
    assert "major" not in player.resumed().option("think")["note"]
    player.types("fall")
    assert player.ending is None
    assert (player.hero["conditions"], player.hero["items"]) == (["dissociated"], ["bow"])
