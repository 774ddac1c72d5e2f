"""`solo odds`, against every way that the dice of play can fall."""

import html
import json
import re
from collections import Counter
from itertools import product

import pytest

from rules.dice import Dice
from rules.prompts import DICE
from rules.rolls import PASSES
from solo import load
from solo.script.notation import DiceSpec
from solo.script.roll import roll
from solo.story.checks import CheckStakes
from solo.story.state import new_state
from tests.kit import edit, run, write

END = '[scene.end]\nending = "win"\n'
SMALL = "[house_rules]\nroll.sides = 4\nroll.critical_margin = 5\nharm.impact_step = 2\n"
WAYS = ("odds_at_cost", "odds_spending_before", "odds_spending_after", "odds_at_best")


def data(*args):
    done = run("odds", *args, "--json")
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def rules_file(text):
    return write(text, header="", name="rules.toml")


def at_the_start(adventure):
    state = new_state(adventure, Dice(0, real=True))
    state.hero = adventure.ruleset.new_sheet(adventure.rulebook, *adventure.heroes.values())
    return state


def replay(adventure, begin, answers):
    """The state after these answers, and the next prompt or else the result."""
    procedure = begin(state := at_the_start(adventure))
    try:
        prompt = next(procedure)
        for answer in answers:
            prompt = procedure.send(answer)
    except StopIteration as done:
        return state, None, done.value
    return state, prompt, None


def throws(prompt):
    count, sides = re.match(r"Roll (\d+)d(\w+)", prompt.worded()).groups()
    faces = "-0+" if sides == "F" else [*map(str, range(1, int(sides) + 1))]
    return [" ".join(each) for each in product(faces, repeat=int(count))]


def brute_force(dice, least=1e-9):
    adventure, spec = load(write(END.replace("end]", "start]"))), DiceSpec.read(dice)
    chances, pending = Counter(), [((), 1.0)]
    while pending:
        answers, chance = pending.pop()
        _, prompt, total = replay(adventure, lambda state: roll(state, spec), answers)
        if prompt is None:
            chances[str(total)] += chance
        elif chance > least:
            ways = throws(prompt)
            pending += [((*answers, way), chance / len(ways)) for way in ways]
    return chances


@pytest.mark.parametrize(
    "dice",
    ["2d6+1", "4d4kh3", "3d6kl1", "4d3dh1", "d66", "2d66kl1", "d666", "4dF", "3dFkh2", "d%", "1d1",
     "1d8-1d4", "2x2d4-3", "(2d4+1)x5", "0-2d3x2+1d2"],
)  # fmt: skip
def test_dice_have_the_odds_that_rolling_gives(dice):
    assert data(dice) == pytest.approx(brute_force(dice))


def test_an_exploding_die_stops_where_it_does_in_play():
    assert data("1d2!") == pytest.approx(brute_force("1d2!", least=0))


@pytest.mark.parametrize("dice", ["2d4!", "2d4!kh1", "3d4!kl2"])
def test_dice_explode_before_any_is_dropped(dice):
    rolled, exact = brute_force(dice, least=1e-4), data(dice)
    unexplored = 1 - sum(rolled.values())
    assert unexplored < 0.02
    assert all(-1e-12 <= exact[total] - rolled[total] <= unexplored for total in exact)


@pytest.mark.parametrize(
    ("dice", "mean"), [("100d6", "350.00"), ("10d10!", "61.11"), ("4dF", "0.00")]
)
def test_a_chart_of_many_dice_is_short_and_has_the_mean(dice, mean):
    text = run("odds", dice).stdout
    assert f"The mean is {mean}" in text
    assert "at least" in text
    assert len(text.splitlines()) < 50


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["100d1000"], "too long"),
        (["100d100!kh50"], "too"),
        (["1d1000000"], "too many totals"),
        (["3d1000kh2"], "too many faces"),
        (["2d6+"], "is not dice"),
        (["2d6", "--versus", "x.toml"], "no rule changes"),
        (["kaernest", "--force", 3], "--against"),
        (["kaernest", "--blow", "--against", 1, "--effort", 1], "a blow"),
        (["kaernest", "--foe", "wolf"], "--hero"),
        (["low-water", "--foe", "wlof"], '"wolf"'),
        (["low-water", "--foe", "wolf", "--range", "moon"], "moon"),
        (["low-water", "--range", "far"], "--foe"),
    ],
)
def test_a_question_that_cannot_be_answered_is_told_why(args, said):
    done = run("odds", *args)
    assert (done.exit_code, said in done.stderr) == (2, True), done.stderr


def best_play(adventure, allowed, answers=()):
    """The chance of success for a player who answers as well as can be, from what is `allowed`."""
    trial = adventure.scenes["start"].choice["try"]

    def begin(state):
        return state.ruleset.check(state, trial.check.terms, CheckStakes(state, trial))

    _, prompt, verdict = replay(adventure, begin, answers)
    if prompt is None:
        return float(verdict.result in PASSES)
    if prompt.kind == DICE:
        ways = throws(prompt)
        return sum(best_play(adventure, allowed, (*answers, way)) for way in ways) / len(ways)
    return max(
        best_play(adventure, allowed, (*answers, option.id))
        for option in prompt.options
        if option.id in ("roll", "fail") or f"{prompt.kind} {option.id}".startswith(allowed)
    )


def checking(terms, hero, more="", rules=SMALL):
    choice = f'text = "Try it"\ncheck = {{ {terms} }}\nsuccess = "end"\nfailure = "end"\n{more}'
    return write(
        f'{rules}[hero.h]\nname = "Hob"\n{hero}\n[scene.start.choice.try]\n{choice}\n{END}'
    )


@pytest.mark.parametrize(
    ("terms", "hero", "more"),
    [
        ("difficulty = 8", "effort = 3", ""),
        ("difficulty = 9", "effort = 1\nbirth_month = 2", ""),
        ("difficulty = 8, effort = false", "effort = 3", ""),
        ("difficulty = 12, modifier = 3", "effort = 3", ""),
        ('difficulty = 8, minor = "dark"', "effort = 2", ""),
        ('difficulty = 7, penalty = "mud"', "effort = 1", ""),
        ("difficulty = 8", "effort = 1", "counter = false"),
        ('difficulty = 8, major = "ice"', "effort = 1", 'counter = false\ncost.a = { text = "A", weight = 2 }'),
        ("against = 1", "effort = 1", ""),
    ],
)  # fmt: skip
def test_effort_and_a_bargain_count_as_they_do_in_play(terms, hero, more):
    path = checking(f'skill = "lore", {terms}', hero, more)
    cost, before, after = "bargain cost", "prepare effort", "bargain effort"
    played = [best_play(load(path), each) for each in (cost, before, after, (cost, before, after))]
    [check] = data(path)
    assert [check[way] for way in WAYS] == pytest.approx(played)


def test_bare_numbers_give_the_odds_of_a_hero_who_has_them():
    [check] = data(
        checking('skill = "lore", difficulty = 18', "effort = 2\nskills.lore = 3", rules="")
    )
    bare = data("kaernest", "--bonus", 3, "--difficulty", 18, "--effort", 2)
    assert [bare[way] for way in WAYS] == [check[way] for way in WAYS]
    assert bare["odds_at_cost"] == pytest.approx(check["odds"] + bare["near_miss"])


def test_a_push_counts_as_it_does_in_play():
    rules = 'rules = "d6"\n[house_rules]\nroll.explode = false\n'
    path = checking('attribute = "brawn", successes = 2', "attributes.brawn = 2", rules=rules)
    played = [best_play(load(path), ("bargain cost", *push)) for push in ((), ("prepare push",))]
    [check] = data(path)
    assert [check["odds_at_cost"], check["odds_at_best"]] == pytest.approx(played)
    bare = data(
        "d6", "--dice", 2, "--successes", 2, "--push", "--house-rules", rules_file(rules[13:])
    )
    assert bare["odds_spending_before"] == pytest.approx(played[1])


def first_blows(adventure, dice, sides, answers):
    """What the first attack of a real fight deals, over every fall of its dice."""
    scene, dealt = adventure.scenes["start"], Counter()
    for faces in product(range(1, sides + 1), repeat=dice):
        state = at_the_start(adventure)
        state.dice = Dice(0, faces, real=True)
        fight = state.ruleset.fight(state, scene.fight, CheckStakes(state, scene))
        prompt, script = next(fight), iter(answers)
        while state.dice.used < dice or prompt.kind == "bargain":
            try:
                prompt = fight.send("fail" if prompt.kind == "bargain" else next(script))
            except StopIteration:
                break
        struck = [event for event in state.events if event.kind == "struck"]
        amounts = [getattr(event, "impact", getattr(event, "damage", None)) for event in struck]
        dealt[str(amounts[0]) if amounts else "miss"] += 1 / sides**dice
    return dealt


def arena(rules, hero, foe, band):
    fight = f'fight = {{ foes = "foe", range = "{band}" }}\nvictory = "end"\ndefeat = "end"\n'
    return write(f"{rules}[hero.h]\n{hero}\n[foe.foe]\n{foe}\n[scene.start]\n{fight}{END}")


@pytest.mark.parametrize("tactics", ["direct", "terror"])
def test_a_blows_impact_is_spread_as_in_a_fight(tactics):
    hero = 'effort = 0\nbirth_month = 2\nitems = "sword"\nskills = { melee = 1, endurance = 1 }'
    foe = f'tactics = "{tactics}"\nitems = "club"\nskills = {{ melee = 2, evasion = 1, endurance = 2 }}'
    path = arena(SMALL, hero, foe, "close")
    ours, theirs = (each["spread"] for each in data(path, "--foe", "foe"))
    assert ours == pytest.approx(first_blows(load(path), 4, 4, ["first", "attack"]))
    assert theirs == pytest.approx(first_blows(load(path), 4, 4, ["last"]))
    numbers = ["--bonus", 1, "--against", 1, "--force", 3, "--mitigation", 2, "--birth-month", 2]
    assert data("kaernest", *numbers, "--house-rules", rules_file(SMALL)) == ours


def test_a_blows_damage_is_spread_as_in_a_fight():
    rules = "[house_rules]\nroll = { explode = false, sides = 4, tn = 3 }\n"
    foe = 'armor = 1\nitems = "wooden_shield"'
    path = arena(f'rules = "d6"\n{rules}', 'attributes.brawn = 3\nitems = "sword"', foe, "engaged")
    ours = data(path, "--foe", "foe")[0]["spread"]
    assert ours == pytest.approx(first_blows(load(path), 4, 4, ["attack"]))
    numbers = ["--dice", 3, "--against", 1, "--shield", 1, "--armor", 1]
    assert data("d6", *numbers, "--house-rules", rules_file(rules)) == ours


def test_a_reader_gets_names_and_json_gets_ids():
    path = checking('skill = "lore", difficulty = 6', "")
    text = run("odds", path).stdout
    assert ("Try it" in text, "Hob" in text, "start.try" in text) == (True, True, False)
    assert [(each["check"], each["hero"]) for each in data(path)] == [("start.try", "h")]


@pytest.mark.parametrize(
    "args",
    [
        ["kaernest", "--difficulty", 12],
        ["kaernest", "--difficulty", "10,12", "--bonus", "0..1", "--effort", 1],
        ["kaernest", "--against", 0, "--force", 5],
        ["kaernest", "--against", "0..1", "--force", 5],
        ["low-water"],
        ["low-water", "--foe", "wolf"],
    ],
)
def test_versus_sets_any_odds_beside_those_under_other_rules(args):
    file = rules_file("[house_rules]\nroll.sides = 8")
    both = data(*args, "--versus", file)
    variants = {"as it is": data(*args), "rules.toml": data(*args, "--house-rules", file)}
    assert both["variants"] == variants
    first = [
        each[0] if isinstance(each, list) else each
        for each in (*variants.values(), both["difference"])
    ]
    before, after, change = (each.get("spread", each) for each in first)
    key = next(key for key in ("miss", "success", "odds") if key in change)
    assert change[key] == after[key] - before[key] != 0
    assert "points" in run("odds", *args, "--versus", file).stdout


def test_long_words_are_wrapped_in_the_terminal_and_whole_on_the_page():
    words = "Climb the <b>north</b> face of the tower, by the ivy, while the watch is changing"
    edit(path := checking('skill = "lore", difficulty = 8', ""), "Try it", words)
    lines = run("odds", path).stdout.splitlines()
    assert (max(map(len, lines)) <= 80, "changing" in "".join(lines)) == (True, True)
    assert html.escape(words) in run("odds", path, "--html", "-").stdout


def test_versus_says_when_nothing_changes_and_what_may_be_a_slip():
    file = rules_file("[house_rules]\ndifficulties.moderat = 3")
    done = run("odds", "kaernest", "--difficulty", "moderate", "--versus", file)
    assert "makes no difference" in done.stdout
    assert 'Did you mean "moderate"?' in done.stderr
