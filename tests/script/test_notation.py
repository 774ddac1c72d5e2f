from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import Dice
from solo.loading.load import load_ruleset
from solo.script.notation import DiceSpec
from solo.script.roll import roll
from solo.script.scope import Flaws
from solo.script.totals import totals_of
from solo.story.state import new_state
from tests.kit import play, problems, write

GO = '[vars]\nx = 0\nrow = ""\n[scene.start.choice.go]\ntext = "Go"\n'


def rolling(dice, **request):
    return play(f"{GO}do = \"x = roll('{dice}')\"", **request).types("go")


def table(dice, rolls):
    rows = ", ".join(f'{{ text = "{roll}", roll = "{roll}" }}' for roll in rolls.split("|"))
    return f'{GO}do = "row = table(\'t\')"\n[table.t]\ndice = "{dice}"\nrows = [{rows}]'


@pytest.mark.parametrize(
    ("dice", "faces", "total", "shown"),
    [
        ("2d6+1", [3, 4], 8, "2d6+1: 3 + 4 + 1 = 8"),
        ("D66", [3, 5], 35, "1d66: 35"),
        ("d666+1", [1, 2, 3], 124, "1d666+1: 123 + 1 = 124"),
        ("d066", [17], 17, "1d066: 17"),
        ("2d6 + 1d4", [3, 4, 2], 9, "2d6+1d4: (3 + 4) + 2 = 9"),
        ("1d8−２ｄ４", [1, 2, 3], -4, "1d8-2d4: 1 - (2 + 3) = -4"),
        ("10-d4", [3], 7, "-1d4+10: -3 + 10 = 7"),
        ("d%", [100], 100, "1d100: 100"),
        ("1d6+-1", [1], 0, "1d6-1: 1 - 1 = 0"),
        *(
            (dice, [6, 1, 5, 3], 14, "4d6kh3: 6 + 5 + 3 = 14, dropping 1")
            for dice in ("4d6kh3", "4D6K3", "4d6dl1", "4d6 dl", "4d6d1")
        ),
        ("2d20kl", [17, 4], 4, "2d20kl1: 4, dropping 17"),
        ("4d6dh2", [6, 2, 2, 2], 4, "4d6kl2: 2 + 2 = 4, dropping 6 and 2"),
        ("4dF+2", [3, 1, 2, 3], 3, "4dF+2: [+] [-] [0] [+] + 2 = 3"),
        ("2d6!", [6, 2, 6, 1], 15, "2d6!: 6! + 6! + 1 + 2 = 15"),
        ("2d6!!kh1", [5, 6, 3], 9, "2d6!kh1: 6! + 3 = 9, dropping 5"),
        ("2d6×10", [1, 3], 40, "2d6×10: (1 + 3) × 10 = 40"),
        ("10*d6+1", [2], 21, "1d6×10+1: 2 × 10 + 1 = 21"),
        ("(2d6+6) x 5", [1, 3], 50, "(2d6+6)×5: (1 + 3 + 6) × 5 = 50"),
    ],
)
def test_dice_are_read_as_books_write_them_and_the_sum_can_be_checked(dice, faces, total, shown):
    player = rolling(dice, rolls=faces)
    assert (player.vars["x"], f"Roll {shown}" in player.text.splitlines()) == (total, True)
    assert DiceSpec.read(shown.partition(":")[0]) == DiceSpec.read(dice)


@pytest.mark.parametrize(
    ("dice", "said"),
    [
        *((dice, "2d6+1") for dice in ("", "7", "d", "0d6", "d0", "2d6+", "2d6*0", "d6*d6", "(d6")),
        ("2d6k3", "keep 3 of 2"),
        ("2d6dl2", "keep 0 of 2"),
        ("d1!", "cannot explode"),
        ("4dF!", "cannot explode"),
        ("4d6 1d2", "between its parts"),
        ("60d6+41d4", "100 dice"),
        ("51d66", "100 dice"),
        ("d1000001", "1,000,000 sides"),
        ("d6*1000000000000000", "10^15"),
    ],
)
def test_what_is_not_dice_is_refused_at_load(dice, said):
    [problem] = problems(write(f"{GO}do = \"x = roll('{dice}')\""))
    assert said in problem.message


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.sampled_from([*"d016%f!kl+-x() ", "66", "d6", "9" * 5000])).map("".join))
def test_any_text_is_refused_or_reads_back_from_how_it_is_shown(text):
    try:
        dice = DiceSpec.read(text)
    except Flaws as error:
        assert error.found[0].message
    else:
        assert DiceSpec.read(str(dice)) == dice


def test_a_die_explodes_at_most_twenty_times():
    assert rolling("d6!", rolls=[6] * 30).vars["x"] == 126


def test_simple_dice_are_recorded_as_stopped_games_expect():
    state = new_state(load_ruleset("d6"), Dice(0, [3, 4]))
    assert list(roll(state, DiceSpec.read("2 D6-1"))) == []
    dice = {"count": 2, "sides": 6, "bonus": -1}
    assert state.events[0].record() == {"event": "dice_rolled", "dice": dice, "faces": [3, 4]}


@pytest.mark.parametrize(
    ("dice", "sides"),
    [
        ("d66", [6, 6]),
        ("d666-d2", [6, 6, 6, 2]),
        ("2d66kl1", [6] * 4),
        ("3d4kh2*3-2dF", [4, 4, 4, 3, 3]),
        ("(d3*10-d4*2+1)*7", [3, 4]),
    ],
)
def test_the_possible_totals_are_those_that_every_fall_of_the_dice_gives(dice, sides):
    spec, state, rolled = DiceSpec.read(dice), new_state(load_ruleset("d6"), Dice(0)), set()
    for faces in product(*(range(1, each + 1) for each in sides)):
        state.dice.queued = list(faces)
        list(roll(state, spec))
        rolled.add(state.events.pop().total())
    assert {n for first, last in totals_of(spec).runs for n in range(first, last + 1)} == rolled


@pytest.mark.parametrize(("dice", "keep"), [("2d3!", sum), ("2d3!kh1", max), ("2d3!kl1", min)])
def test_the_possible_totals_of_exploding_dice_are_those_of_every_chain(dice, keep):
    one = [3 * tops + last for tops in range(21) for last in (1, 2)] + [63]
    runs = totals_of(DiceSpec.read(dice)).runs
    assert {n for a, b in runs for n in range(a, b + 1)} == set(map(keep, product(one, one)))


@pytest.mark.parametrize(
    ("dice", "typed", "total"),
    [
        ("2d10", ["0 00"], 20),
        ("d%", ["00"], 100),
        ("d%", ["00 0"], 100),
        ("d100", ["07"], 7),
        ("d%", ["40 7"], 47),
        ("d%", ["7, 00"], 7),
        ("2d%", ["40 7"], 47),
        ("4dF", ["+ - 0 +"], 1),
        ("4dF", ["−−", "-1 +1"], -2),
        ("d66", ["35"], 35),
        ("d66", ["３", "5"], 35),
        ("2d6!+d4", ["6 2", "6", "1", "4"], 19),
    ],
)
def test_real_dice_are_typed_as_they_show_and_survive_a_restart(dice, typed, total):
    player = rolling(dice, real_dice=True)
    for line in typed:
        player = player.resumed().types(line)
    assert player.resumed().vars["x"] == total


@pytest.mark.parametrize(
    ("dice", "typed"), [("4dF", "2"), ("2dF", "+++"), ("d66", "17"), ("d%", "45 7"), ("2d6", "12")]
)
def test_what_real_dice_cannot_show_is_refused(dice, typed):
    player = rolling(dice, real_dice=True).tries(typed)
    assert (player.prompt, bool(player.error)) == ("dice", True)


@pytest.mark.parametrize(
    ("dice", "rolls", "faces", "rows"),
    [
        ("d%", "01–90|91-00", [90, 91, 100], "01–90|91-00|91-00"),
        ("d100", "01-99|00", [99, 100], "01-99|00"),
        ("d100", "00-09|10-99", [100, 9, 10], "00-09|00-09|10-99"),
        ("d100-1", "00|01-99", [1, 100], "00|01-99"),
        ("d10", "1-8|9-0", [10], "9-0"),
        ("d6", "1,3|2 or 4|5+", [3, 4, 6], "1,3|2 or 4|5+"),
        ("d6", "2 or less|3 to 4|5 Or More", [1, 4, 5], "2 or less|3 to 4|5 Or More"),
        ("2d6", "6-|7—9|≥10", [3, 3, 4, 5, 6, 4], "6-|7—9|≥10"),
        ("d6", "under 3|3|>3", [2, 3, 4], "under 3|3|>3"),
        ("2dF", "−2 to −1|0|+1-+2", [1, 2, 1, 3, 3, 3], "−2 to −1|0|+1-+2"),
        ("d66", "11-26|31-49|51-66", [2, 6, 3, 1, 5, 1], "11-26|31-49|51-66"),
        ("d66", "11-30|27-66", [2, 6, 3, 1], "11-30|27-66"),
        ("d6!", "1-5|7-11|13+", [6, 1, 6, 6, 6, 2], "7-11|13+"),
        ("d3*10", "10|20|30", [2], "20"),
    ],
)
def test_a_range_is_read_as_books_print_it(dice, rolls, faces, rows):
    player = play(table(dice, rolls), rolls=faces)
    assert [player.types("go").vars["row"] for _ in rows.split("|")] == rows.split("|")


@pytest.mark.parametrize(
    ("dice", "rolls", "said"),
    [
        ("d66", "1-33|34-66", 'write dice = "1d066"'),
        ("d66", "11-16|17|21-66", "never give 17"),
        ("d66", "11-16|22-66", "roll of 21"),
        ("d6!", "1-5|7-12", 'end with roll = "13+"'),
        ("d6", "1,2|2+", "roll of 2 is in this row and another"),
        ("d6", "1-3|6-4", "backward"),
        ("d6", "1-6|7+", "1 to 6"),
        ("d6", "1-3|high", "not a range"),
        ("d1000000*2", "2+", "too many"),
    ],
)
def test_rows_are_held_to_the_totals_that_the_dice_can_give(dice, rolls, said):
    [problem] = problems(write(table(dice, rolls)))
    assert said in problem.message


def test_a_table_of_66_rows_and_no_dice_has_one_die():
    rows = [str(number) for number in range(1, 67)]
    player = play(f"{GO}do = \"row = table('t')\"\n[table.t]\nrows = {rows}", rolls=[17])
    assert player.types("go").vars["row"] == "17"
