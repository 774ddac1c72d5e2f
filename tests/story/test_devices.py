"""Draws, clocks, tables, include, ask and text variation."""

from collections import Counter

import pytest

from tests.kit import check, edit, play, problems, write

LORE = 'skill = "lore", difficulty = 14'
ROAD = """
    [vars]
    night = false
    [scene]
    start.choice.go = { text = "Go", goto = { draw = "Road", else = "camp" } }
    inn = { tags = ["road"], weight = 3, if = "chose('start.go') < 400", choice.on = { text = "On", goto = "start" } }
    ford = { tags = "road", if = "chose('start.go') < 400", choice.on = { text = "On", goto = "start" } }
    troll = { tags = "road", once = true, choice.on = { text = "On", goto = "start" } }
    owl = { tags = "road", if = "night", goto = "start" }
    camp.ending = "win"
"""


def test_a_draw_goes_by_weight_among_the_eligible_and_is_the_same_after_undo():
    player, drawn = play(ROAD, seed=2), Counter()
    first = player.types("go").scene
    assert player.types("undo", "go").scene == first
    while not player.ending:
        drawn[player.scene] += 1
        player.types("on", "go")
    assert (drawn["troll"], drawn["owl"], player.scene) == (1, 0, "camp")
    assert drawn["inn"] / drawn["ford"] == pytest.approx(3, abs=0.8)


CLOCK = '[clock.alarm]\nsize = 2\nstake = true\nfull = { say = "Bells.", goto = "cell" }\n[scene.cell.choice.wait]\ntext = "Wait"\ndo = "tick(\'alarm\')"\n[scene.cell.choice.reset]\ntext = "Reset"\ndo = "reset(\'alarm\')"'


def test_a_full_clock_runs_once_after_the_text_skips_the_check_and_can_be_armed_again():
    player = check(LORE, choice='do = "tick(\'alarm\', 5)"\nsay = "Clang."', more=CLOCK).types(
        "try"
    )
    assert (player.scene, player.vars["result"], player.clocks) == ("cell", "", {"alarm": 2})
    assert player.text.endswith("Clang.\n\nBells.")
    assert "Bells" not in player.resumed().types("wait").text
    assert "Bells" in player.resumed().types("reset", "wait", "wait").text


def test_a_tick_can_be_offered_and_the_clock_wins_over_the_outcome():
    choice = 'success = { say = "Done.", goto = "start" }'
    player = check(LORE, [6, 6], choice=choice, more=CLOCK, before=["tick('alarm')"]).types(
        "try", "counter"
    )
    assert "Alarm fills" in player.option("clock:alarm")["note"]
    assert (player.types("clock:alarm").scene, player.text.endswith("Done.\n\nBells.")) == (
        "cell",
        True,
    )


def test_a_clock_that_fills_itself_is_stopped():
    clock = "[clock.c]\nsize = 1\nfull.do = [\"reset('c')\", \"tick('c')\"]"
    assert (
        "keeps filling" in check(LORE, effects={"go": ["tick('c')"]}, more=clock).tries("go").error
    )


TABLE = (
    '[vars]\nrow = ""\n[scene.start.choice.go]\ntext = "Go"\ndo = "row = table(\'t\')"\n[table.t]\n'
)


@pytest.mark.parametrize(
    ("table", "rolls", "rows"),
    [
        (
            'dice = "2d6"\nrows = [{ text = "c", roll = "8-12" }, { text = "a", roll = "2-6" }, { text = "b", roll = 7 }]',
            [1, 1, 3, 3, 3, 4, 4, 4, 6, 6],
            "aabcc",
        ),
        ('rows = ["a", { text = "b", weight = 2 }, "c"]', [1, 2, 3, 4], "abbc"),
    ],
)
def test_the_row_shown_is_the_row_rolled(table, rolls, rows):
    player = play(TABLE + table, rolls=rolls)
    assert "".join(player.types("go").vars["row"] for _ in rows) == rows


@pytest.mark.parametrize(
    ("second", "said"),
    [
        (', roll = "5-6"', "No row covers a roll of 4"),
        (', roll = "3-6"', "another"),
        ("", "needs a range"),
        (', roll = "4-9"', "range"),
        (', roll = "4-5"', "6"),
    ],
)
def test_a_gap_an_overlap_or_no_range_is_an_error_at_that_row(second, said):
    [problem] = problems(
        write(
            f'{TABLE}dice = "1d6"\nrows = [\n{{ text = "a", roll = "1-3" }},\n{{ text = "b"{second} }},\n]'
        )
    )
    assert (problem.line, said in problem.message) == (14, True)


def test_included_choices_follow_a_scenes_own_and_are_spent_everywhere():
    player = play("""
        [scene]
        start = { include = "pack", choice.on = { text = "On", goto = "next" } }
        next.include = ["pack", "next"]
        pack = { include = "always", choice.eat = { text = "Eat", once = true } }
        always.choice.sit.text = "Sit"
    """)
    assert player.ids == ["on", "eat", "sit"]
    assert (player.types("eat").scene, player.types("on").ids) == ("start", ["sit"])


def test_ask_fills_a_variable_before_do_and_the_answer_stays_text():
    player = play(
        '[vars]\nname = ""\n[scene.start.choice.sign]\ntext = "Sign"\nask = "name"\ndo = "name += \'!\'"\nsay = "Hi {name}"'
    )
    assert player.types("sign").resumed().types("  *{name}*\x1b ").text == "Hi *{name}*!"


def test_text_varies_by_visit_and_never_shifts_a_roll():
    body = "[vars]\nx = 0\n[scene.start]\nenter = \"x = roll('1d999')\"\ntext = \"<{cycle a|b|c}{sequence 1|{if true}2{end}}>\"\nchoice.go = { text = 'Go', goto = 'start' }"
    player = play(body)
    seen = [player.types("go").types("look").text for _ in range(3)]
    assert seen == ["<b2>", "<c2>", "<a2>"]
    roll = player.types("go").vars["x"]
    edit(player.path, "<", "{random p|q|{cycle r|s}}<")
    player = player.resumed().types("undo", "go")
    assert player.vars["x"] == roll
    assert player.types("look").text == player.resumed().types("look").text
    assert len({player.types("go", "look").text[0] for _ in range(40)}) == 4
