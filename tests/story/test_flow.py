import pytest

from tests.kit import check, play

LORE = 'skill = "lore", difficulty = 14'


def test_choices_are_hidden_locked_or_spent():
    player = play("""
        [vars]
        key = false
        [scene.start.choice]
        find = { text = "Find", once = true, do = "key = true" }
        hide = { text = "Hidden", if = "key" }
        door = { text = "Door", needs = "key", locked = "No key, {hero.name}." }
    """)
    assert player.ids == ["find", "door"]
    assert player.tries("door").error == player.option("door")["locked"] == "No key, You."
    assert player.types("find").open_ids == ["hide", "door"]


def test_effects_come_before_words_and_then_takes_the_first_branch_that_holds():
    player = play("""
        [vars]
        n = 0
        [scene.start]
        enter = "n += 1"
        text = "Entered {n}."
        [scene.start.choice.go]
        text = "Go"
        do = "n += 1"
        say = "Now {n}."
        then = [{ if = "n > 3", say = "Enough.", goto = "end" }, { if = "n > 1", goto = "start" }, "end"]
        [scene.end]
        ending = "mixed"
    """)
    assert player.types("go").text == "Now 2.\n\nEntered 3."
    assert player.types("go").text.startswith("Now 4.\n\nEnough.")
    assert (player.prompt, player.ending, player.options) == ("ended", "mixed", [])


CALLS = """
    [scene.start]
    text = "Hall {visits('start')}."
    choice.shop = { text = "Shop", call = "shop" }
    choice.try = { text = "Try", check = { skill = "lore", difficulty = 2, effort = false }, success = {}, failure = {} }
    choice.anew = { text = "Anew", goto = "start" }
    choice.back = { text = "Back", return = true }
    [scene.shop]
    goto = "counter"
    [scene.counter]
    choice.done = { text = "Done", return = true }
    choice.flee = { text = "Flee", leave = "start" }
"""


def test_a_call_returns_to_the_callers_choices_without_entering_it():
    player = play(CALLS).types("try", "shop").resumed().types("done")
    assert (player.scene, player.text, "try" in player.ids) == ("start", "", False)
    assert "try" in player.types("anew").ids


def test_leave_abandons_every_call():
    player = play(CALLS).types("shop", "flee")
    assert player.text == "Hall 2."
    assert "nowhere to return to" in player.tries("back").error


def test_else_runs_when_no_choice_can_be_taken():
    player = play("""
        [scene.start]
        else = { say = "Nothing left.", goto = "end" }
        choice.one = { text = "One", once = true }
        choice.shut = { text = "Shut", needs = false }
        [scene.end]
        ending = "loss"
    """)
    assert (player.types("one").scene, "Nothing left." in player.text) == ("end", True)


def test_criticals_fall_back_on_the_plain_outcomes_and_a_scene_can_roll_at_once():
    scene = """
        [hero.h]
        effort = 0
        [scene]
        start = { check = { skill = "lore", difficulty = 14 }, success = "won", failure = "lost" }
        won.ending = "win"
        lost.ending = "loss"
    """
    assert play(scene, rolls=[12, 12]).ending == "win"
    assert play(scene, rolls=[1, 1]).ending == "loss"


@pytest.mark.parametrize(
    ("cost", "success", "scene"),
    [
        ('do = "wound(9)", goto = "b"', '"c"', "a"),
        ('goto = "b"', '"c"', "b"),
        ("weight = 2", '"c"', "c"),
        ("weight = 2", "{}", "d"),
    ],
)
def test_the_order_in_which_destinations_win(cost, success, scene):
    player = play(
        f"""
        taken_out = "a"
        [hero.h]
        effort = 0
        [scene.start.choice.try]
        text = "Try"
        check = {{ {LORE} }}
        cost.it = {{ text = "It", {cost} }}
        success = {success}
        failure = {{}}
        goto = "d"
        [scene]
        a.ending = "win"
        b.ending = "win"
        c.ending = "win"
        d.ending = "win"
        """,
        rolls=[6, 7],
    )
    assert player.types("try", "cost:it").scene == scene


def test_a_costs_outcome_runs_before_success():
    choice = 'success = { say = "Won." }\ncost.it = { text = "It", say = "Paid." }'
    text = check(LORE, [6, 7], choice=choice).types("try", "cost:it").text
    assert text.index("Paid.") < text.index("Won.")


def test_several_heroes_are_offered_and_none_gives_a_plain_one():
    scene = '[scene.start.choice.wait]\ntext = "Wait"\n'
    heroes = '[hero.ada]\ncoin = 1\n[hero.bo]\nname = "Big Bo"\n'
    player = play(scene + heroes)
    assert (player.prompt, player.ids, player.hero) == ("hero", ["ada", "bo"], None)
    assert player.resumed().types("big").hero["name"] == "Big Bo"
    assert play(scene + heroes, hero="ADA").hero["coin"] == 1
    assert play(scene).hero["effort"] == 3


@pytest.mark.parametrize(
    ("scenes", "said"),
    [
        ('bad.goto = "worse"\nworse.goto = "bad"', '"bad", "worse"'),
        ('bad.call = "bad"', 'waiting for a return, in "bad"'),
        ('bad.choice.no = { text = "No", if = false }', "no choice is left"),
        ('bad = { else = {}, choice.no = { text = "No", if = false } }', "10,000 steps"),
        ('bad = { text = "{1 / (n - 1)}", ending = "win" }', "divided by zero"),
        ('bad = { enter = "n = n * 1000", goto = "bad" }', "10^15"),
        ('bad = { enter = "s = s + s", goto = "bad" }', "100,000 characters"),
        ('bad = { enter = "s = s + s", text = "{s}{s}{s}", goto = "bad" }', "100,000 characters"),
        ('bad = { enter = "wound(-n)", ending = "win" }', "0 or more"),
        (
            'bad.choice.x = { text = "X", success = {}, failure = {}, '
            'check = { skill = "lore", difficulty = 9, modifier = "1 / (n - 1)" } }',
            "divided by zero",
        ),
    ],
)
def test_a_fault_stops_that_answer_names_the_scene_and_leaves_the_save_sound(scenes, said):
    player = play(
        '[vars]\nn = 0\ns = "x"\n[scene]\n'
        'start.choice.go = { text = "Go", do = "n += 1", goto = "bad" }\n'
        f'start.choice.wait = {{ text = "Wait" }}\n{scenes}'
    )
    before = player.state
    assert said in player.tries("go").error
    assert '"bad"' in player.error
    assert player.state == player.resumed().state == before
    assert player.types("wait").vars["n"] == 0


def test_a_label_with_a_variable_is_worded_afresh_at_each_prompt():
    player = play('[vars]\nn = 0\n[scene.start.choice.up]\ntext = "Up from {n}"\ndo = "n += 1"')
    labels = [player.types("up").option("up")["text"] for _ in range(2)]
    assert labels == ["Up from 1", "Up from 2"]


def test_a_clock_that_fills_as_the_hero_is_taken_out_never_rings():
    player = play("""
        taken_out = "bed"
        [clock.alarm]
        size = 1
        full = { say = "Bells.", goto = "start" }
        [scene.start.choice.go]
        text = "Go"
        do = ["tick('alarm')", "take_out()"]
        [scene.bed]
        enter = "hero.coin += 1"
        choice.lie = { text = "Lie", do = "hero.coin += 1" }
    """)
    said = player.types("go").text + player.types("lie").text
    assert (player.scene, "Bells" in said) == ("bed", False)
