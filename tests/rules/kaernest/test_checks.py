import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.kit import check, play, rule

LORE = 'skill = "lore", difficulty = 14'
ONLY_WRITERS = "counter = false"  # with no costs of the writer's, so a miss is never bargained


def result(terms, rolls, **options):
    options.setdefault("choice", ONLY_WRITERS)
    return check(terms, rolls, **options).types("try").vars["result"]


@rule("C1")
@pytest.mark.parametrize(("faces", "expected"), [((4, 5), "success"), ((4, 4), "failure")])
def test_dice_plus_attribute_plus_skill_must_meet_the_difficulty(faces, expected):
    hero = "effort = 0\nattributes.wits = 2\nskills.lore = 3"
    assert result(LORE, faces, hero=hero) == expected


@rule("C2")
def test_a_check_may_replace_the_usual_attribute_or_use_one_alone():
    hero = "effort = 0\nattributes = { wits = 1, will = 3 }\nskills.lore = 2"
    both = check(f'{LORE}, attribute = "Will"', [9, 1], hero=hero).types("try")
    alone = check('attribute = "will", difficulty = 10', [9, 1], hero=hero).types("try")
    assert "9 + 1 + 3 Will + 2 Lore = 15" in both.text
    assert "9 + 1 + 3 Will = 13" in alone.text


@rule("C3")
@pytest.mark.parametrize(
    ("name", "number"),
    list(
        zip(
            [
                "Trivial",
                "routine",
                "MODERATE",
                "hard",
                "severe",
                "extreme",
                "legendary",
                "miraculous",
            ],
            [10, 14, 18, 22, 26, 30, 34, 38],
            strict=True,
        )
    ),
)
def test_named_difficulties(name, number):
    terms = f'skill = "lore", difficulty = "{name}", permission = true'
    hero = f"effort = 0\nskills.lore = {number - 10}"
    assert result(terms, [5, 5], hero=hero) == "success"
    assert result(terms, [5, 4], hero=hero) == "failure"


@rule("C4", "C5")
@pytest.mark.parametrize(
    ("against", "faces", "expected"),
    [
        ("2", [6, 6, 5, 5], "failure"),
        ("2", [6, 7, 5, 5], "success"),
        ('"sage"', [6, 7, 5, 5], "failure"),  # Wits 1 and Lore 2 make it a tie
        ('"sage"', [7, 7, 5, 5], "success"),
        ('{ foe = "sage", skill = "resolve" }', [7, 7, 5, 5], "failure"),  # Will 4
    ],
)
def test_the_other_side_rolls_second_and_wins_ties(against, faces, expected):
    sage = "[foe.sage]\nattributes = { wits = 1, will = 4 }\nskills.lore = 2"
    assert result(f'skill = "lore", against = {against}', faces, more=sage) == expected


@rule("C6", "C7", "C8", "C9", "C10", "C11")
@pytest.mark.parametrize(
    ("reasons", "kept"),
    [
        ('advantages = "a"', "6 + 12"),
        ('advantages = ["a", "b", "c"]', "6 + 12"),
        ('advantages = { text = "a", if = "flag" }', "2 + 6"),
        ('advantages = "a", minor = "m"', "2 + 6"),
        ('minor = ["m", "n"]', "2 + 6"),
        ('advantages = ["a", "b"], minor = ["m", "n", "o"]', "6 + 12"),
        ('advantages = "a", major = "m"', "6 + 12"),
        ('advantages = ["a", "b"], penalty = "p"', "2 + 6"),
    ],
)
def test_which_dice_are_rolled(reasons, kept):
    text = check(f"{LORE}, {reasons}", [2, 6, 12]).types("try").text
    assert f": {kept} +" in text
    assert ("bonus die" in text) == (kept == "6 + 12")


@rule("C6")
@pytest.mark.parametrize(
    "reasons", ['penalty = ["p", "q"]', 'penalty = "p", advantages = "a", minor = "m"']
)
def test_a_penalty_die_keeps_the_lowest_two(reasons):
    assert "Roll, penalty die: 6 + 2 +" in check(f"{LORE}, {reasons}", [12, 6, 2]).types("try").text


@rule("C7", "H11")
@pytest.mark.parametrize(
    ("before", "helped"),
    [
        ([], False),
        (["join('ada')"], True),
        (["join('ada')", "part('ada')"], False),
        (["join('ada')", "inflict('withdrawn')"], False),
    ],
)
def test_a_person_helps_while_along(before, helped):
    player = check(f'{LORE}, help = "ada"', before=before, more="[person.ada]")
    assert ("bonus die" in player.option("try")["note"]) == helped


@rule("C12")
@pytest.mark.parametrize(("modifier", "total"), [(3, 13), (9, 14), (-9, 6), ('"2 + 5"', 14)])
def test_flat_modifiers_are_cut_to_four(modifier, total):
    assert (
        f"modifier = {total}," in check(f"{LORE}, modifier = {modifier}", [5, 5]).types("try").text
    )


def test_modifiers_can_have_reasons_and_conditions():
    listed = '[{ text = "Mud", amount = -3 }, { text = "Luck", amount = 2, if = "flag" }]'
    text = check(f"{LORE}, modifier = {listed}", [5, 5]).types("try", "why").text
    assert "Modifier: -3 Mud." in text
    assert "- 3 modifier = 7" in text


@rule("C13", "C15")
@pytest.mark.parametrize(
    ("terms", "locked"),
    [
        ("difficulty = 30", False),
        ("difficulty = 31", True),
        ('difficulty = "legendary", permission = "flag"', True),
        ('difficulty = "legendary", permission = "not flag"', False),
        ("difficulty = 30, group = 50", False),
        ("difficulty = 10, group = 51", True),
        ("difficulty = 10, group = 51, permission = true", False),
    ],
)
def test_what_is_past_mortal_reach_needs_a_permission(terms, locked):
    player = check(f'skill = "lore", {terms}')
    assert ("locked" in player.option("try")) == locked
    assert bool(player.tries("try").error) == locked


@rule("C13")
def test_a_scenes_own_check_fails_without_the_permission():
    player = play("""
        [hero.h]
        skills.lore = 50
        [scene.start]
        check = { skill = "lore", difficulty = 34 }
        success = "won"
        failure = "lost"
        [scene]
        won.ending = "win"
        lost.ending = "loss"
    """)
    assert player.ending == "loss"
    assert "No mortal" in player.text


@rule("C14", "C15")
@pytest.mark.parametrize(
    ("size", "adds"), [(1, 0), (2, 2), (4, 2), (5, 4), (10, 4), (11, 6), (20, 6), (21, 8), (500, 8)]
)
def test_a_group_raises_the_difficulty(size, adds):
    player = check(f"{LORE}, group = {size}, permission = true", [1, 2]).types("try")
    assert f"against {14 + adds}" in player.text


@rule("C16")
@pytest.mark.parametrize(
    ("group", "faces", "expected"),
    [
        (2, [8, 8], "partial"),
        (2, [9, 9], "partial"),
        (2, [9, 10], "success"),
        (1, [7, 7], "success"),
    ],
)
def test_a_narrow_success_against_a_group_is_partial(group, faces, expected):
    assert result(f"{LORE}, group = {group}", faces) == expected


@rule("C19")
def test_a_bought_or_birth_month_success_has_margin_zero():
    bought = check(f"{LORE}, group = 2", [7, 8]).types("try", "cost:offer")
    assert bought.vars["result"] == "partial"
    assert result(f"{LORE}, group = 2", [5, 5], hero="effort = 0\nbirth_month = 5") == "partial"


@rule("C17", "C21")
@pytest.mark.parametrize(
    ("faces", "plain", "under_major"),
    [
        ([12, 12], "critical_success", "success"),
        ([12, 11], "success", "success"),
        ([2, 3], "failure", "critical_failure"),
        ([2, 2], "critical_failure", "critical_failure"),
    ],
)
def test_degrees_turn_on_a_margin_of_ten(faces, plain, under_major):
    assert result(LORE, faces) == plain
    assert result(f'{LORE}, major = "Fire"', faces) == under_major


@rule("C18")
@pytest.mark.parametrize(
    ("month", "reasons", "faces", "expected"),
    [
        (1, "", [1, 1], "failure"),
        (4, "", [4, 4], "success"),
        (8, "", [8, 8], "critical_success"),
        (5, "", [4, 4], "failure"),
        (4, ', advantages = "a"', [4, 4, 4], "failure"),
        (4, ', advantages = "a", penalty = "p"', [4, 4], "success"),
    ],
)
def test_birth_month_doubles_lift_a_plain_roll(month, reasons, faces, expected):
    assert result(LORE + reasons, faces, hero=f"effort = 0\nbirth_month = {month}") == expected


@rule("C20")
@pytest.mark.parametrize(
    ("terms", "faces", "condition"),
    [
        (LORE, [12, 12], "poised"),
        (LORE, [1, 2], "distracted"),
        ('skill = "notice", difficulty = 14', [1, 2], "exposed"),
        (f'{LORE}, condition = "Off Balance"', [1, 2], "off_balance"),
    ],
)
def test_a_critical_brings_a_condition(terms, faces, condition):
    assert check(terms, faces).types("try").hero["conditions"] == [condition]


@rule("H11")
@pytest.mark.parametrize(
    ("condition", "skill", "shown"),
    [
        ("shaken", "brawn", "Minor disadvantage: Shaken"),
        ("distracted", "lore", "Minor disadvantage: Distracted"),
        ("off balance", "stealth", "Penalty: Off Balance"),
        ("injured", "notice", "Major disadvantage: Injured"),
        ("dissociated", "deceive", "Major disadvantage: Dissociated"),
        ("prone", "lore", "Minor disadvantage: Prone"),
        ("poised", "lore", "Advantage: Poised"),
        ("shaken", "lore", "No advantage or penalty"),
        ("off balance", "brawn", "No advantage or penalty"),
        ("exposed", "evasion", "No advantage or penalty"),
    ],
)
def test_conditions_bear_on_their_own_rolls(condition, skill, shown):
    player = check(f'skill = "{skill}", difficulty = 14', before=[f"inflict('{condition}')"])
    assert shown in player.types("odds").text


@rule("H11")
def test_poised_lasts_for_one_check():
    player = check(LORE, [12, 12, 1, 7, 8]).types("try", "try")
    assert "Roll, bonus die: 7 + 8" in player.text
    assert player.hero["conditions"] == []


@given(
    faces=st.lists(st.integers(1, 12), min_size=3, max_size=3),
    rank=st.integers(-2, 6),
    modifier=st.integers(-6, 6),
    miss=st.integers(-1, 3),
    extra=st.sampled_from(["", ', advantages = "a"', ', penalty = "p"']),
)
def test_a_printed_roll_adds_up_to_the_total_that_decided_it(faces, rank, modifier, miss, extra):
    kept = sorted(faces)[1:] if "adv" in extra else sorted(faces)[:2] if extra else faces[:2]
    difficulty = sum(kept) + rank - 1 + max(-4, min(modifier, 4)) + miss
    terms = f'skill = "craft", difficulty = {difficulty}, modifier = {modifier}, permission = true'
    hero = f"attributes.wits = -1\nskills.craft = {rank}"
    player = check(terms + extra, faces, hero=hero, choice=ONLY_WRITERS).types("try")
    text = player.text
    while player.prompt != "choice":
        player.types(
            "roll" if player.prompt == "prepare" else "effort" if "effort" in player.ids else "fail"
        )
        text += player.text
    for terms, total in re.findall(r"Roll[^:]*: (.*) = (-?\d+), against", text):
        assert sum(map(int, re.findall(r"-?\d+", terms.replace("- ", "-")))) == int(total)
    assert (player.vars["result"] == "success") == (int(total) >= difficulty)


def test_why_explains_the_last_roll_rule_by_rule_even_after_a_restart():
    terms = f'{LORE}, advantages = "Notes", minor = "Gloom", major = "Fire", modifier = 7'
    player = check(terms, [4, 4], hero="effort = 0\nbirth_month = 4")
    assert player.tries("why").error == "No dice have been rolled yet."
    why = player.types("try", "again").resumed().types("why").text
    for rule_used in ("Notes", "Gloom", "cancels the bonus die", "cut to 4", "birth month", "Fire"):
        assert rule_used in why
    assert why.endswith("Result: success.")
