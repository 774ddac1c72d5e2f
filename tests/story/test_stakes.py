import pytest

from tests.kit import check, problems, write

LORE = 'skill = "lore", difficulty = 14'
WORLD = """
[clock.alarm]
size = 3
text = "When it fills, the guard comes"
[clock.doom]
size = 3
hidden = true
[person.ada]
[scene.secret_door]
ending = "loss"
[scene.ambush]
fight.foes = "wolf"
victory = "secret_door"
defeat = "secret_door"
"""
HERO = 'effort = 0\ncoin = 5\nitems = "sword"'


def risk(failure, more=""):
    return check(LORE, hero=HERO, choice=f"failure = {failure}\n{more}", more=WORLD).option("try")[
        "risk"
    ]


@pytest.mark.parametrize(
    ("do", "told"),
    [
        ("wound(2)", "a light wound"),
        ("wound(roll('1d2'))", "a wound"),
        ("wound(9)", "being taken out"),
        ("inflict('shaken')", "becoming Shaken"),
        ("tick('alarm', 2)", "+2 Alarm"),
        ("tick('alarm', 3)", "Alarm fills"),
        ("take('sword')", "losing a sword"),
        ("hero.coin -= 9", "losing 5 coin"),
        ("relate('ada', -1)", "losing the goodwill of Ada"),
        ("tick('alarm', roll('1d2') - 1)", None),
        ("tick('doom')", None),
        ("take('bow')", None),
        ("flag = true", None),
        ("give('bow')", None),
    ],
)
def test_an_option_tells_what_its_failure_is_certain_to_take(do, told):
    assert risk(f'{{ do = "{do}" }}') == told


def test_a_fight_is_told_but_no_scene_is_given_away():
    assert (risk('"ambush"'), risk('"secret_door"')) == ("a fight", None)


def test_the_writer_can_word_the_risk_or_keep_it_secret():
    hurt = '{ do = "wound(1)" }'
    assert risk(hurt, 'risk = "{hero.name} will be seen"') == "H will be seen"
    assert risk(hurt, "risk = false") is None


def test_telling_the_stakes_changes_nothing_and_the_bargain_tells_them_again():
    failure = """failure = { do = ["wound(2)", "tick('alarm')", "flag = true"] }"""
    player = check(LORE, [6, 7], choice=failure, more=WORLD).types("odds", "try")
    assert "If you fail: a light wound and +1 Alarm." in player.text
    assert (player.hero["wounds"]["light"], player.clocks["alarm"], player.vars["flag"]) == (
        0,
        0,
        False,
    )


def test_a_clock_says_what_it_counts_once_and_a_hidden_one_says_nothing():
    player = check(LORE, more=WORLD, effects={"tick": ["tick('alarm')", "tick('doom')"]})
    assert "the guard comes" in player.types("tick").text
    assert "the guard comes" not in player.types("tick").text
    assert "the guard comes" in player.types("sheet").text
    assert "Doom" not in player.text + player.types("journal").text + str(player.game.reply.status)


def test_a_hidden_clock_cannot_be_at_stake():
    [problem] = problems(
        write('[clock.doom]\nsize = 2\nhidden = true\nstake = true\n[scene.start]\nending = "win"')
    )
    assert "hidden" in problem.message


def test_a_cost_is_told_as_a_sentence_at_the_end():
    choice = (
        'cost.pack = { text = "Drop it", told = "You dropped the pack." }\nsuccess = "secret_door"'
    )
    player = check(LORE, [6, 7], choice=choice, more=WORLD).types("try", "cost:pack")
    assert "This is what it cost you. You dropped the pack." in player.text
